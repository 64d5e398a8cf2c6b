"""A replayed text cut into its articles, and into what stands between them, so that each line is in one portion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from glossator.answers import COUNTING, Event
from glossator.texts import TextNode
from glossator.vietnam.structure.provisions import Provision, Unit
from glossator.vietnam.structure.tree import KINDS, Addresses

_DIVISIONS = frozenset(kind for unit, kind in KINDS.items() if unit <= Unit.ARTICLE)


@dataclass(frozen=True, slots=True)
class Portion:
    node: TextNode
    """Without the portions that it holds."""
    holders: tuple[TextNode, ...] = ()
    """The annex, part, chapter and section around it."""

    @property
    def changes(self) -> list[int]:
        """Those that made its words, as indexes in the changes of its text."""
        found = {index for holder in self.holders for index in holder.changes}
        for node in self.node.walk():
            found.update(node.changes, (words.change for words in node.words if words.change is not None))
        return sorted(found)


def portions(node: TextNode, holders: tuple[TextNode, ...] = ()) -> Iterator[Portion]:
    """In reading order. An article that an amendment quotes has no citation, and stays in the one that quotes it."""
    inner: list[TextNode] = []
    own = node if node.kind == "article" else _without_portions(node, inner)
    if inner and inner[0].kind == "front":
        yield Portion(inner.pop(0))
    if own.lines:
        yield Portion(own, holders)
    for child in inner:
        yield from portions(child, (*holders, node) if node.citation else holders)


def _without_portions(node: TextNode, taken: list[TextNode]) -> TextNode:
    kept = []
    for child in node.children:
        is_frame = node.kind == "document" and child.kind in ("front", "closing")
        if is_frame or (child.citation and child.kind in _DIVISIONS):
            taken.append(child)
        else:
            kept.append(_without_portions(child, taken) if child.children else child)
    return replace(node, children=tuple(kept))


def inserted_articles(history: Sequence[Event]) -> Iterator[TextNode]:
    """Without words: those that an event inserts, or may, whether or not the library has their text."""
    for event in history:
        if event.action == "inserts" and (event.standing in COUNTING or event.is_doubtful):
            for provision in map(Provision.parse, event.provisions):
                if provision and provision.unit == Unit.ARTICLE and not provision.is_range:
                    yield TextNode(_id_of(provision), "article", str(provision))


def _id_of(provision: Provision) -> str:
    addresses, address = Addresses(), ""
    for unit, label in provision.steps:
        address = addresses.next(KINDS[unit], label, address)
    return address
