"""One history from the copies of an acting document.

A copy that is silent on an event does not cancel it, since it may be an extract or a poor scan. Where copies give one
event different dates or extents, what they all imply counts, and the rest is disputed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from glossator.answers import COUNTING, Event
from glossator.language import Translator
from glossator.library.resolver import Held
from glossator.vietnam.front import Provision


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
    if len(copies) == 1 or not any(held.speaks for held in copies):  # the second is the catalogue's word
        return [one.event for one in told]
    by_copy = {held.copy: [one.event for one in told if one.held == held] for held in copies}
    speaking = {held.copy: by_copy[held.copy] for held in copies if held.speaks}
    said = {copy: {fact for event in events for fact in _facts(event)} for copy, events in speaking.items()}
    upheld = {
        copy: {fact for event in events if event.standing != "void" for fact in _facts(event)}
        for copy, events in speaking.items()
    }
    events = []
    for event in _fullest(_merged(speaking)):
        facts, among = _facts(event), said if event.standing == "void" else upheld
        saying = tuple(copy for copy in sorted(said) if facts <= among[copy])
        events.append(replace(event, copies=saying if len(saying) < len(said) else ()))
    against = {saying: _said_against(saying, events) for saying in {event.copies for event in events} if saying}
    settled = [_settled(event, against[event.copies], say) if event.copies else event for event in events]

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


def _fullest(events: Sequence[Event]) -> Iterator[Event]:
    """Without those that another copy has with more provisions, or with the date that they lack."""
    by_provision: dict[tuple[str, str, str], list[Event]] = {}
    for event in events:
        for provision in event.provisions or [""]:
            by_provision.setdefault((event.action, event.standing, provision), []).append(event)
    for event in events:
        alike = by_provision[event.action, event.standing, next(iter(event.provisions), "")]
        others = (other for other in alike if set(other.copies).isdisjoint(event.copies))
        if event.verdict or not any(_says_more(other, event) for other in others):
            yield event


def _says_more(other: Event, event: Event) -> bool:
    theirs, ours = _facts(other), _facts(event)
    return ours < theirs or (not event.date and bool(other.date) and ours <= {f._replace(day=None) for f in theirs})


class _Against(NamedTuple):
    """What the other copies say."""

    facts: list[tuple[_Fact, bool]]
    """Those that these copies do not have, and whether a user confirmed each."""
    has_ending: bool


def _said_against(copies: tuple[str, ...], events: Sequence[Event]) -> _Against:
    counting = [event for event in events if event.standing in COUNTING]
    own = {fact for event in counting if set(copies) <= set(event.copies or copies) for fact in _facts(event)}
    others = [event for event in counting if not event.copies or not set(event.copies) <= set(copies)]
    facts = [(fact, bool(event.verdict)) for event in others for fact in _facts(event) - own]
    return _Against(facts, any(event.action == "ends" for event in others))


def _settled(event: Event, against: _Against, say: Translator) -> Event:
    if event.standing not in COUNTING:
        return event
    rivals = [
        (ours, theirs, confirmed)
        for ours in _facts(event)
        for theirs, confirmed in against.facts
        if theirs.rivals(ours)
    ]
    is_overruled = any(confirmed for _, _, confirmed in rivals)
    if event.verdict and not is_overruled:
        return event
    if is_overruled and not event.verdict:
        return replace(event, standing="void", note=say("you confirmed what another copy says"))
    # To leave out an exception is to say that the whole ends.
    unsaved = event.action == "continues" and not rivals and against.has_ending
    if unsaved or not all(theirs.implies(ours) for ours, theirs, _ in rivals):
        return replace(event, standing="disputed", note=say("another copy says otherwise"))
    return event
