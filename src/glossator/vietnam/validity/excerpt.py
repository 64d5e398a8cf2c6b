"""The part of a replayed text that was asked for, as frozen records."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import cast

from glossator.answers import State
from glossator.document import DeleteWords, InsertWords, ReplaceWords
from glossator.texts import Change, ChangeKind, TextNode, Words
from glossator.vietnam.structure.provisions import Provision, Unit
from glossator.vietnam.structure.tree import Addresses
from glossator.vietnam.validity.draft import Draft
from glossator.vietnam.validity.editing import REPEALED
from glossator.vietnam.validity.replay import Outcome, Replay


@dataclass(frozen=True, slots=True)
class Excerpt:
    nodes: tuple[TextNode, ...]
    changes: tuple[Change, ...]
    unapplied: tuple[Change, ...]
    drafts: Mapping[str, Draft]
    """What each node that has words was made from, by its id."""


def excerpt(replay: Replay, provisions: Sequence[Provision], states: Mapping[Provision, State]) -> Excerpt:
    """`states` has the provisions whose status is not that of what was asked."""
    editor = replay.editor
    asked = list(dict.fromkeys(node for provision in provisions for node in editor.find(provision)))
    around = [*asked, *(editor.nearest(provision) for provision in provisions if not editor.find(provision))]
    marks = {index for node in around for outer in (node, *node.ancestors()) for index in outer.changes}
    marks.update(
        words.change for node in asked for line in node.walk() for words in line.words if words.change is not None
    )
    inside = set(asked)
    applied = [
        index
        for index, outcome in enumerate(replay.outcomes)
        if not outcome.reason
        and (
            index in marks
            or not inside.isdisjoint(outcome.holders)
            or any(outcome.step.provision in provision for provision in provisions)
        )
    ]
    doubts = sorted({index for provision in provisions for index in replay.doubts_on(provision)})
    freezer = _Freezer(applied, doubts, states)
    return Excerpt(
        tuple(map(freezer.freeze, asked)),
        tuple(change_of(replay.outcomes[index]) for index in applied),
        tuple(change_of(replay.outcomes[index]) for index in doubts),
        freezer.drafts,
    )


def change_of(outcome: Outcome) -> Change:
    step, event, operation = outcome.step, outcome.step.event, outcome.step.operation
    kind = operation.__struct_config__.tag if operation else "repeal" if step.is_repeal else "unparsed"
    is_reported = event.standing == "reported"
    return Change(
        cast(ChangeKind, kind),
        str(step.provision) or None,
        event.date or (None if outcome.reason else event.latest),
        event.by,
        None if is_reported else event.acting_provision,
        None if is_reported else event.quote,
        event.id,
        operation.old if isinstance(operation, ReplaceWords | DeleteWords) else None,
        operation.new if isinstance(operation, ReplaceWords | InsertWords) else None,
        outcome.reason,
        operation.part if operation else None,
    )


class _Freezer:
    def __init__(self, applied: Sequence[int], doubts: Sequence[int], states: Mapping[Provision, State]) -> None:
        self._changes = {index: place for place, index in enumerate(applied)}
        self._doubts = {index: place for place, index in enumerate(doubts)}
        self._states = states
        self.drafts: dict[str, Draft] = {}

    def freeze(self, node: Draft) -> TextNode:
        """What replaced or repealed the provisions around it did so to it too."""
        addresses, parent_id = Addresses(), ""
        for outer in reversed(list(node.ancestors())):
            parent_id = addresses.next(outer.kind, outer.label, parent_id)
        inherited = [index for outer in node.ancestors() for index in outer.changes]
        return self._frozen(node, addresses, parent_id, sorted([*inherited, *node.changes]))

    def _frozen(self, node: Draft, addresses: Addresses, parent_id: str, changes: Sequence[int]) -> TextNode:
        address = addresses.next(node.kind, node.label, parent_id)
        words, children = self._words(node), node.children
        if node.repealed:  # a chapter keeps the numbers of its articles
            is_outer = node.unit is not None and Unit.ANNEX < node.unit < Unit.ARTICLE
            words, children = (Words(REPEALED),), [child for child in children if is_outer and child.is_heading]
        elif words:
            self.drafts[address] = node
        is_provision = node.is_provision
        return TextNode(
            address or "document",
            node.kind,
            str(node.address) if is_provision else None,
            node.number,
            words,
            tuple(self._frozen(child, addresses, address, child.changes) for child in children),
            tuple(self._changes[index] for index in changes if index in self._changes),
            tuple(self._doubts[index] for index in node.doubts if index in self._doubts),
            node.repealed,
            self._states.get(node.address) if is_provision and self._states else None,
            *((node.cell.columns, node.cell.rows) if node.cell else ()),
        )

    def _words(self, node: Draft) -> tuple[Words, ...]:
        return tuple(
            Words("".join(run.text for run in runs), None if step is None else self._changes.get(step))
            for step, runs in groupby(node.words, lambda run: run.change)
        )
