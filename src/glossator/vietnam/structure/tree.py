"""The provision tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from glossator.document import Cell, Division, NodeKind
from glossator.text.tokens import Tokens
from glossator.vietnam.structure.provisions import WHOLE, Provision, Unit

KINDS: dict[Unit, NodeKind] = {
    Unit.ANNEX: "annex",
    Unit.PART: "part",
    Unit.CHAPTER: "chapter",
    Unit.SECTION: "section",
    Unit.SUBSECTION: "subsection",
    Unit.ARTICLE: "article",
    Unit.CLAUSE: "clause",
    Unit.POINT: "point",
}
_PREFIXES = {
    "chapter": "chp",
    "section": "sec",
    "subsection": "subsec",
    "article": "art",
    "clause": "cl",
    "point": "pt",
    "paragraph": "para",
    "quotation": "quote",
}
_LONGEST_HEADING = 100  # tokens; a longer first line is the text of an article that has no heading


@dataclass(slots=True, eq=False)
class Node:
    """A provision or a paragraph, with the tokens of its first line; or something that only holds others."""

    kind: NodeKind
    start: int
    body: int
    """Where its words start, after its number or bullet."""
    stop: int
    unit: Unit | None = None
    label: str = ""
    provision: Provision = WHOLE
    """The smallest of the document's own provisions that holds it. Quoted ones are another document's."""
    children: list["Node"] = field(default_factory=list)
    governor: "Node | None" = None
    """The heading, lead-in or instruction in the light of which it is read."""
    quotation: "Node | None" = None
    """The new text that it introduces."""
    quoted: bool = False
    attached: bool = False
    """It follows the signature, in an annex or an attached regulation."""
    continues_heading: bool = False
    cell: Cell | None = None

    @property
    def is_heading(self) -> bool:
        return self.continues_heading or (self.unit is not None and self.unit <= Unit.ARTICLE)

    @property
    def is_bullet(self) -> bool:
        return self.kind == "paragraph" and self.body > self.start

    @property
    def end(self) -> int:
        """Of its last line."""
        return self.children[-1].end if self.children else self.stop

    def governors(self) -> Iterator["Node"]:
        """From the nearest outwards."""
        governor = self.governor
        while governor:
            yield governor
            governor = governor.governor

    def walk(self) -> Iterator["Node"]:
        """Itself and all below it, in reading order."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)


class Addresses:
    """Gives each node of one document, in reading order, an id that no other has.

    A provision's id follows from its citation, so inserting another changes none. A second "Điều 5" is "art_5_2".
    """

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def next(self, kind: NodeKind, label: str, parent: str) -> str:
        if kind == "document":
            return ""
        if kind == "article" and "quote_" not in parent:
            parent = parent.partition("__")[0] if parent.startswith("annex") else ""
        address = f"{parent}__{_step(kind, label)}" if parent else _step(kind, label)
        self._uses[address] = uses = self._uses.get(address, 0) + 1
        return f"{address}_{uses}" if uses > 1 or not (label or kind in ("front", "closing")) else address


@lru_cache(maxsize=4096)
def _step(kind: NodeKind, label: str) -> str:
    return "_".join(filter(None, [_PREFIXES.get(kind, kind), label.replace("đ", "dd").replace(".", "-")]))


def divisions(tokens: Tokens, root: Node) -> tuple[Division, ...]:
    """The document's own provisions."""
    addresses, found = Addresses(), []

    def list_below(parent: Node, parent_id: str) -> None:
        for node in parent.children:
            if node.unit is not None:
                address = addresses.next(node.kind, node.label, parent_id)
                start, end = tokens.offsets(node.start, node.end)
                heading = _heading(tokens, node) if node.unit <= Unit.ARTICLE else None
                found.append(Division(start, end, node.kind, node.label, str(node.provision), heading, address))
                list_below(node, address)

    list_below(root, "")
    return tuple(found)


def _heading(tokens: Tokens, node: Node) -> str | None:
    if node.stop - node.body > _LONGEST_HEADING:
        return None
    lines = [node, *(child for child in node.children if child.continues_heading)]
    return " ".join(tokens.written(line.body, line.stop) for line in lines).strip() or None
