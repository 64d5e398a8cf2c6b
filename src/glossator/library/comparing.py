"""The differences between a text on two dates."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from glossator.texts import Change, Comparison, DatedText, Difference, TextNode

_OF_WHOLE_NODES = ("replace_provision", "insert_provision", "repeal")


def compare(before: DatedText, after: DatedText) -> Comparison:
    """Nodes are matched by id. A side without a text has none of them."""
    recent = {index: change for index, change in enumerate(after.changes) if change.date and change.date > before.on}
    has_text = before.text is not None or after.text is not None
    known = before if after.text is None and before.text is not None else after
    # One instruction may fail for another reason on each date; the later reason is kept.
    unapplied = {replace(change, reason=None): change for change in (*before.unapplied, *after.unapplied)}
    return Comparison(
        query=after.query,
        key=known.key,
        provision=known.provision,
        start=before.on,
        end=after.on,
        statuses=(before.status, after.status),
        complete=before.complete and after.complete,
        differences=tuple(_Trees(before.nodes, after.nodes, recent).differences()) if has_text else None,
        changes=tuple(recent.values()),
        unapplied=tuple(unapplied.values()),
        reason=before.reason if before.text is None and after.text is not None else after.reason,
        document=known.document,
        candidates=known.candidates,
    )


class _Trees:
    def __init__(self, before: Sequence[TextNode], after: Sequence[TextNode], recent: dict[int, Change]) -> None:
        self._roots = before, after
        self._old = {node.id: node for node in _descend(before)}
        self._new = {node.id: node for node in _descend(after)}
        self._recent = recent
        self._places = {index: place for place, index in enumerate(recent)}

    def differences(self) -> Iterator[Difference]:
        for root in self._merged(*self._roots):
            yield from self._within(root, None, self._above(root))

    def _above(self, root: TextNode) -> list[int]:
        """The changes to the provisions that hold a root, which are not in the tree and are known only by citation."""
        whole = {index: change for index, change in self._recent.items() if change.operation in _OF_WHOLE_NODES}
        holding = [index for index, change in whole.items() if f" {root.citation}".endswith(f" {change.provision}")]
        # A citation does not name its chapter, and something must have taken the root away.
        return holding if holding or root.id in self._new else list(whole)

    def _merged(self, before: Sequence[TextNode], after: Sequence[TextNode]) -> Iterator[TextNode]:
        """The later siblings, with each that is gone put back behind the one that it followed."""
        staying = {node.id for node in after}
        gone: dict[str | None, list[TextNode]] = defaultdict(list)
        previous = None
        for node in before:
            if node.id in staying:
                previous = node.id
            elif node.id not in self._new:  # else it has moved, and is compared where it now stands
                gone[previous].append(node)
        yield from gone[None]
        for node in after:
            yield node
            yield from gone[node.id]

    def _within(self, node: TextNode, provision: str | None, inherited: list[int]) -> Iterator[Difference]:
        old, new = self._old.get(node.id), self._new.get(node.id)
        provision = node.citation or provision
        own = [index for index in new.changes if index in self._recent] if new else []
        before, after = _line(old), _line(new)
        if before != after:
            causes = {*(own or inherited), *(_marks_in_line(new) if new else ())}
            yield Difference(
                node.id,
                provision,
                "inserted" if before is None else "removed" if after is None else "changed",
                before,
                after,
                tuple(sorted(self._places[index] for index in causes if index in self._places)),
            )
        if node.kind != "row":
            inherited = [index for index in own if self._recent[index].operation in _OF_WHOLE_NODES] or inherited
            for child in self._merged(old.children if old else (), new.children if new else ()):
                yield from self._within(child, provision, inherited)


def _descend(nodes: Iterable[TextNode]) -> Iterator[TextNode]:
    return (inner for node in nodes for inner in node.walk())


def _line(node: TextNode | None) -> str | None:
    if node is None or node.repealed:
        return None
    line = node.lines[0] if node.kind == "row" else node.line
    return line if line.strip() else None


def _marks_in_line(node: TextNode) -> Iterator[int]:
    yield from (words.change for words in node.words if words.change is not None)
    for part in _descend(node.children if node.kind == "row" else ()):
        yield from part.changes
        yield from (words.change for words in part.words if words.change is not None)
