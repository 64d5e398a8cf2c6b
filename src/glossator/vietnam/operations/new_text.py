"""Which lines of a quotation are the new text of which provision."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import rule
from glossator.vietnam.structure.provisions import WHOLE, Provision, Unit
from glossator.vietnam.structure.tree import Node

_OMISSION = rule("'\"'? '('? ('…' | '.' '.' '.' | <unchanged> ((~MARK){0,8} &')')?) ('…' | '.' | ')' | '\"' | ';')*")
_ONLY_MARKS = rule("MARK*")


class NewText:
    """Each line can be taken once. What is left at the end was not accounted for by the instruction."""

    def __init__(self, tokens: Tokens, quotation: Node | None) -> None:
        self._tokens = tokens
        self._top = quotation.children if quotation else []
        self._numbered: dict[tuple[Unit, str], list[tuple[Provision, Node]]] = {}
        for address, node in _addressed(self._top, WHOLE):
            self._numbered.setdefault(address.steps[-1], []).append((address, node))
        self._taken: set[Node] = set()
        self._context: set[Node] = set()
        """Headings and opening lines that are only repeated above what changes."""

    @property
    def top(self) -> list[Provision]:
        return [Provision(((node.unit, node.label),)) for node in self._top if node.unit is not None]

    @property
    def starts_late(self) -> bool:
        """With a number that is not the first."""
        return bool(self._top) and self._top[0].unit is not None and self._top[0].label not in ("1", "a")

    @property
    def is_spent(self) -> bool:
        return all(map(self._is_accounted_for, self._top))

    def of(self, provision: Provision) -> range | None:
        """A provision with its number."""
        node = self._find(provision)
        return self._take([node]) if node else None

    def without_number(self, provision: Provision) -> range | None:
        """All of it, if that can be a provision's words without its number, or an article without its heading."""
        numbered = [node for node in self._top if node.unit is not None]
        has_opening = self._top and (self._top[0].unit is None or provision.unit == Unit.ARTICLE)
        is_from_first = not numbered or numbered[0].label in ("1", "a")
        fits = has_opening and is_from_first and all(node.unit and node.unit > provision.unit for node in numbered)
        fits = fits or (self._top and provision.steps[0][0] == Unit.ANNEX)  # a row of a table
        return self._take(self._top) if fits and not self._taken else None

    def everything(self) -> range | None:
        return self._take(self._top)

    def heading(self, provision: Provision) -> range | None:
        node = self._find(provision) or next((n for n in self._top[:1] if n.kind == "paragraph"), None)
        if not node or node in self._taken:
            return None
        rest = list(takewhile(lambda child: child.continues_heading, node.children))
        self._taken.update(rest)
        self._context.add(node)
        return range(node.start, (rest[-1] if rest else node).stop)

    def paragraphs(self, provision: Provision) -> range | None:
        """The words that open a provision, or the paragraphs that are given without any number."""
        node = self._find(provision)
        below = (child for child in (node.children if node else self._top) if child not in self._context)
        plain = [child for child in takewhile(lambda child: child.unit is None, below) if child not in self._taken]
        if not node or node.is_heading:
            self._context.update([node] if node else [])
            return self._take([child for child in plain if not child.continues_heading])
        self._context.add(node)
        self._taken.update(plain)
        return range(node.start, plain[-1].end if plain else node.stop)

    def _find(self, provision: Provision) -> Node | None:
        steps = set(provision.steps)
        for address, node in self._numbered.get(provision.steps[-1], ()) if provision else ():
            outer = {step for step in address.steps if step[0] >= provision.steps[0][0]}
            if outer <= steps and node not in self._taken:
                return node
        return None

    def _take(self, nodes: Sequence[Node]) -> range | None:
        lines = (line for node in nodes for line in node.walk() if line.start < line.stop)
        if not nodes or any(_OMISSION.fills(self._tokens, line.body, line.stop) for line in lines):
            return None  # it leaves out words that are to stay
        self._taken.update(line for node in nodes for line in node.walk())
        return range(nodes[0].start, nodes[-1].end)

    def _is_accounted_for(self, node: Node) -> bool:
        if node in self._taken or (node.kind == "paragraph" and _ONLY_MARKS.fills(self._tokens, node.start, node.stop)):
            return True
        below = [child for child in node.children if not child.continues_heading]
        # An article's opening words, like its heading, may be repeated above the clause that changes.
        numbered = [child for child in below if child.unit is not None]
        checked = below[below.index(numbered[0]) :] if numbered else below
        return (node in self._context or bool(numbered)) and all(map(self._is_accounted_for, checked))


def _addressed(nodes: Sequence[Node], outer: Provision) -> Iterator[tuple[Provision, Node]]:
    for node in nodes:
        if node.unit is not None:
            yield (address := outer.child(node.unit, node.label)), node
            yield from _addressed(node.children, address)
