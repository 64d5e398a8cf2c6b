"""A working copy of a provision tree, on which operations are carried out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from glossator.document import Cell, NodeKind, Table
from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import rule, tokenize
from glossator.vietnam.structure.parsing import parse, parse_wording
from glossator.vietnam.structure.provisions import WHOLE, Provision, Unit
from glossator.vietnam.structure.quotes import QUOTE, depths
from glossator.vietnam.structure.tree import Node
from glossator.vietnam.validity.holdings import Contents

_RULED = re.compile(r"[-–—+*•]{2}")  # "-----" or "***o0o***", whose first mark is no bullet
_LAST_MARKS = rule("mark:'\"' after:('.' | ';' | ',' | '/'){0,4}")


class Origin(NamedTuple):
    """Where words stand in a stored text."""

    key: str
    offset: int

    def after(self, characters: int) -> "Origin":
        return Origin(self.key, self.offset + characters)


class Run(NamedTuple):
    """Words that stood together in one text."""

    text: str
    change: int | None = None
    """The step that wrote them, unless they came with their whole node."""
    origin: Origin | None = None
    """None for what no text has, such as a space that joins two runs."""


@dataclass(slots=True, eq=False)
class Draft:
    kind: NodeKind
    unit: Unit | None = None
    label: str = ""
    number: str = ""
    words: list[Run] = field(default_factory=list)
    children: list["Draft"] = field(default_factory=list)
    cell: Cell | None = None
    parent: "Draft | None" = None
    address: Provision = WHOLE
    """Its own, or that of the provision that holds it."""
    repealed: bool = False
    changes: list[int] = field(default_factory=list)
    doubts: list[int] = field(default_factory=list)
    """Both are indexes of the replay's steps."""
    written_at: int = -1
    """The step since which nothing earlier bears on its words."""

    @property
    def line(self) -> str:
        return "".join(words.text for words in self.words)

    @property
    def is_heading(self) -> bool:
        return self.unit is not None and self.unit <= Unit.ARTICLE

    @property
    def is_provision(self) -> bool:
        """Of this document; not one that it quotes."""
        return self.unit is not None and self.address.steps[-1:] == ((self.unit, self.label),)

    def walk(self) -> Iterator["Draft"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def ancestors(self) -> Iterator["Draft"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def adopt(self, children: Sequence["Draft"], at: slice = slice(None)) -> None:
        """Put nodes in the place of some children, or of all, and give them their addresses."""
        self.children[at] = children
        is_quoted = self.kind == "quotation" or (self.unit is not None and not self.is_provision)
        for child in children:
            child.parent = self
            child.address = (
                self.address if child.unit is None or is_quoted else self.address.child(child.unit, child.label)
            )
            if child.children:
                child.address = WHOLE if child.kind == "quotation" else child.address
                child.adopt(child.children)


def draft_of(key: str, contents: Contents) -> Draft:
    """The text as it was enacted."""
    tokens = tokenize(contents.body)
    root = Draft("document")
    root.adopt([_copied(tokens, Origin(key, 0), node, False) for node in parse(tokens, contents.tables).children])
    root.children = [child for child in root.children if child.kind != "front" or child.children]
    return root


def drafts_of_wording(key: str, contents: Contents, span: Sequence[int]) -> list[Draft]:
    """New text, without the quotation marks around it."""
    start, end = span
    tokens = tokenize(contents.text[start:end])
    tables = [_shifted(table, start) for table in contents.tables if start <= table.start and table.end <= end]
    return [_copied(tokens, Origin(key, start), node, True) for node in parse_wording(tokens, tables)]


def joined(lines: Iterable[Sequence[Run]], change: int | None = None) -> list[Run]:
    """Several lines as one, all written by one step."""
    runs: list[Run] = []
    for line in lines:
        if written := [Run(run.text, change, run.origin) for run in line if run.text]:
            runs += [Run(" ", change), *written] if runs else written
    return runs


def _shifted(table: Table, origin: int) -> Table:
    rows = tuple(tuple(Cell(c.start - origin, c.end - origin, c.columns, c.rows) for c in row) for row in table.rows)
    return Table(table.start - origin, table.end - origin, rows)


def _copied(tokens: Tokens, origin: Origin, node: Node, is_new: bool) -> Draft:
    draft = Draft(node.kind, node.unit, node.label, cell=node.cell)
    if node.is_bullet and _RULED.match(tokens.text, tokens.starts[node.start]):
        node = replace(node, body=node.start)
    lines = [node, *(child for child in node.children if child.continues_heading)]
    if node.start < node.stop:
        start = node.start + (is_new and _opens_wording(tokens, node))
        draft.number = tokens.written(start, node.body) if start < node.body else ""
        draft.words = joined([_words(tokens, origin, line, is_new)] for line in lines)
    draft.children = [_copied(tokens, origin, child, is_new) for child in node.children[len(lines) - 1 :]]
    return draft


def _opens_wording(tokens: Tokens, node: Node) -> bool:
    """Whether the line starts with a quotation mark that is no part of the new text."""
    if not QUOTE.at(tokens, node.start):
        return False
    closing = next((at for at, depth in depths(tokens, range(node.start, node.stop)) if depth == 0), node.stop)
    return node.body > node.start or closing == node.stop or bool(_LAST_MARKS.fills(tokens, closing, node.stop))


def _words(tokens: Tokens, origin: Origin, line: Node, is_new: bool) -> Run:
    start = max(line.body, line.start + (is_new and _opens_wording(tokens, line)))
    last = _LAST_MARKS.before(tokens, line.stop, start) if is_new else None
    if not last or dict(depths(tokens, range(start, line.stop)))[last.start()] == 0:
        words = tokens.text[tokens.starts[start] : tokens.starts[line.stop]].strip() if start < line.stop else ""
    else:  # the stop of the last sentence is often typed after the closing mark
        words = tokens.written(start, last.start())
        words += "." * bool(words[-1:].isalnum() and tokens.word(last.end("mark")) == "." and not line.is_heading)
    return Run(words, None, origin.after(tokens.starts[start]) if words else None)
