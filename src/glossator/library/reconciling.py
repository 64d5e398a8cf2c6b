"""One history from the copies of an acting document.

A copy that is silent on an event does not cancel it, since it may be an extract or a poor scan. Where copies give one
event different dates or extents, what they all imply counts, and the rest is disputed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from glossator.language import Translator
from glossator.library.catalogue import Held
from glossator.library.records import COUNTING, Event
from glossator.vietnam.provisions import Provision


@dataclass(frozen=True, slots=True)
class Told:
    """An event as one copy of a document tells it."""

    event: Event
    held: Held
    span: range
    """Of its sentence, in that copy."""
    reported: bool
    """The copy only reports it of another document."""

    @property
    def actor(self) -> str:
        return self.event.by.key if self.event.by else ""


class _Fact(NamedTuple):
    """What an event does to one provision."""

    action: str
    provision: Provision
    partial: bool
    day: date | None
    until: date | None

    def rivals(self, other: "_Fact") -> bool:
        meets = (
            self.provision == other.provision if self.action == "starts" else self.provision.overlaps(other.provision)
        )
        return self.action == other.action and meets

    def implies(self, other: "_Fact") -> bool:
        return (
            other.provision in self.provision
            and self.partial <= other.partial
            and (self.day or date.min) <= (other.day or date.max)
            and (self.until or date.max) >= (other.until or date.max)
        )


def reconcile(told: Sequence[Told], copies: Sequence[Held], say: Translator) -> list[Event]:
    """`told` is of one acting document, and `copies` are all of that document's."""
    if len(copies) == 1:
        return [one.event for one in told]
    by_copy = {held.copy: [one.event for one in told if one.held == held] for held in copies}
    speaking = {held.copy: by_copy[held.copy] for held in copies if held.speaks}
    said = {copy: {fact for event in events for fact in _facts(event)} for copy, events in speaking.items()}
    voided = {
        copy: said[copy] - {fact for event in events if event.standing != "void" for fact in _facts(event)}
        for copy, events in speaking.items()
    }
    merged = _merged(speaking)
    events = []
    for event in merged:
        if not any(_says_more(other, event) for other in merged):
            voiding = voided if event.standing != "void" else {}
            saying = tuple(copy for copy in sorted(said) if _facts(event) <= said[copy] - voiding.get(copy, set()))
            events.append(replace(event, copies=saying if len(saying) < len(said) else ()))
    settled = [_settled(event, events, say) for event in events]

    heard = set().union(*said.values())
    judged = {event.id for event in events if event.verdict}
    for event in _merged({copy: events for copy, events in by_copy.items() if copy not in speaking}):
        if event.verdict and event.id not in judged:
            settled.append(event)
        elif not event.verdict and not _facts(event) <= heard:
            settled.append(replace(event, standing="void", note=say("only a copy that you did not choose says so")))
    return settled


def _facts(event: Event) -> set[_Fact]:
    provisions = map(Provision.parse, event.provisions or [""])
    return {_Fact(event.action, provision, event.partial, event.date, event.until) for provision in provisions}


def _merged(by_copy: dict[str, list[Event]]) -> list[Event]:
    """Each event once, with the copies that tell it. Two sentences of one copy stay two events."""
    alike: dict[frozenset[_Fact], list[Event]] = {}
    for copy, events in by_copy.items():
        for event in sorted(events, key=_firmness):
            twins = alike.setdefault(frozenset(_facts(event)), [])
            free = [i for i, twin in enumerate(twins) if copy not in twin.copies]
            if free:
                i = min(free, key=lambda i: (twins[i].id != event.id, twins[i].quote != event.quote))
                twins[i] = replace(min(twins[i], event, key=_firmness), copies=(*twins[i].copies, copy))
            else:
                twins.append(replace(event, copies=(copy,)))
    return [event for twins in alike.values() for event in twins]


def _firmness(event: Event) -> tuple[bool, bool, bool]:
    return not event.verdict, event.standing != "explicit", event.standing != "possible"


def _says_more(other: Event, event: Event) -> bool:
    """Another copy has the same event with more provisions, or with the date that this one lacks."""
    alike = (other.action, other.standing) == (event.action, event.standing)
    if not alike or not set(other.copies).isdisjoint(event.copies) or event.verdict:
        return False
    theirs, ours = _facts(other), _facts(event)
    return ours < theirs or (not event.date and bool(other.date) and ours <= {f._replace(day=None) for f in theirs})


def _settled(event: Event, events: Sequence[Event], say: Translator) -> Event:
    if event.standing not in COUNTING or not event.copies:
        return event
    counting = [other for other in events if other.standing in COUNTING]
    own = {
        fact for other in counting if set(event.copies) <= set(other.copies or event.copies) for fact in _facts(other)
    }
    others = [other for other in counting if not other.copies or not set(other.copies) <= set(event.copies)]
    rivals = [
        (other, theirs.implies(ours))
        for other in others
        for theirs in _facts(other) - own
        for ours in _facts(event)
        if theirs.rivals(ours)
    ]
    if event.verdict and not any(other.verdict for other, _ in rivals):
        return event
    if not event.verdict and any(other.verdict for other, _ in rivals):
        return replace(event, standing="void", note=say("you confirmed what another copy says"))
    # To leave out an exception is to say that the whole ends.
    unsaved = event.action == "continues" and not rivals and any(other.action == "ends" for other in others)
    if unsaved or not all(implied for _, implied in rivals):
        return replace(event, standing="disputed", note=say("another copy says otherwise"))
    return event
