"""Fit users' corrections to the events that the library's texts give now."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from glossator.answers import Event
from glossator.language import Translator
from glossator.library import corrections, store
from glossator.library.corrections import Stored
from glossator.library.reconciling import Told
from glossator.library.resolver import Resolver
from glossator.vietnam.front import Provision

_CHANGES_OF_TEXT = {"amends", "inserts", "corrects"}


class Corrector:
    """Remembers what it has read, so it lasts for one transaction."""

    def __init__(self, resolver: Resolver, say: Translator) -> None:
        self._resolver, self._say = resolver, say
        self._places: dict[tuple[str, int], list[range]] = {}

    def apply(self, key: str, action: str, told: Sequence[Told]) -> tuple[list[Told], list[Event]]:
        """The events with their verdicts; and, apart, an event for each correction that judges none of them."""
        judging: dict[Told, list[Stored]] = {}
        apart = []
        for stored in corrections.near(self._resolver, key):
            if action not in ("%", stored.event.action):
                continue
            keys, certain = corrections.meaning(self._resolver, stored.target)
            if key not in keys:
                continue
            judged = list(self._judged_by(stored, told))
            for one in judged:
                judging.setdefault(one, []).append(stored)
            if not judged:
                is_its = key == stored.target.key or (certain and self._is_in_time(key, stored))
                apart.append(self._by_itself(stored) if is_its else self.unmatched(stored))
        if not judging:
            return list(told), apart
        return [
            replace(one, event=part) for one in told for part in self._parts(one.event, judging.get(one, []))
        ], apart

    def unmatched(self, stored: Stored) -> Event:
        why = self._say("your correction no longer fits anything in this library")
        note = f"{why}; {stored.note}" if stored.note else why
        return replace(self._as_stored(stored), standing="unmatched", note=note)

    def _by_itself(self, stored: Stored) -> Event:
        """A user's reading of a text holds for as long as the library has that text, whatever the parser finds."""
        event = self._as_stored(stored)
        held = [one.copy for one in self._resolver.copies(event.by.key)] if event.by else []
        stands = stored.verdict == "added" or (stored.verdict == "confirmed" and set(held) & set(stored.copies))
        return event if stands else self.unmatched(stored)

    def _as_stored(self, stored: Stored) -> Event:
        by = None
        if stored.actor:
            by = self._resolver.instrument(stored.actor.key or "")
            by = replace(by, identity=replace(by.identity, number=by.identity.number or stored.actor.number))
        return _judged(replace(stored.event, by=by), stored)

    def _is_in_time(self, key: str, stored: Stored) -> bool:
        """A name without a year may now fit a later law than the one that the user meant."""
        issued = self._resolver.instrument(key).identity.issued
        return bool(stored.target.year) or not (issued and stored.day and stored.day < issued)

    def _judged_by(self, stored: Stored, told: Sequence[Told]) -> Iterator[Told]:
        if not stored.actor:
            return
        actors, was = corrections.meaning(self._resolver, stored.actor)[0], stored.event
        related = [
            one
            for one in told
            if one.actor in actors
            and one.reported == (was.standing == "reported")
            and (one.event.action == was.action or {one.event.action, was.action} <= _CHANGES_OF_TEXT)
            and any(_covers(was, one.event, provision) for provision in one.event.provisions or [""])
        ]
        closer: list[Callable[[Event], bool]] = [
            lambda event: event.action == was.action,
            lambda event: {*event.provisions} == {*was.provisions} and event.partial == was.partial,
            lambda event: {*event.provisions} == {*was.provisions} and event.acting_provision == was.acting_provision,
        ]
        for held in dict.fromkeys(one.held for one in related):
            fitting = self._with_its_words(stored, [one for one in related if one.held == held])
            for is_closer in closer:
                fitting = [one for one in fitting if is_closer(one.event)] or fitting
            yield from fitting

    def _with_its_words(self, stored: Stored, told: list[Told]) -> list[Told]:
        """Of one copy's events, those that stand where the judged passage does."""
        if stored.passage is None or not told[0].event.quote:
            return told
        if same := [one for one in told if corrections.passage_of(one.event) == stored.passage]:
            return same
        entry = told[0].held.entry
        if (stored.id, entry) not in self._places:
            text = store.load(self._resolver.connection, entry).text
            self._places[stored.id, entry] = stored.passage.places_in(text)
        return [one for one in told if any(_is_at(one.span, place) for place in self._places[stored.id, entry])]

    def _parts(self, event: Event, judging: Sequence[Stored]) -> Iterator[Event]:
        """A verdict reaches only the provisions that the user saw, so an event that has gained others is split."""
        groups: dict[tuple[Stored, ...], list[str]] = {}
        for provision in event.provisions or [""]:
            covering = tuple(stored for stored in judging if _covers(stored.event, event, provision))
            groups.setdefault(covering, []).extend(filter(None, [provision]))
        for covering, provisions in groups.items():
            part = replace(event, provisions=tuple(provisions))
            if len({(stored.verdict, stored.day) for stored in covering}) > 1:
                note = self._say("your corrections contradict each other")
                yield from (replace(_judged(part, stored), standing="possible", note=note) for stored in covering)
            else:
                yield from [_judged(part, stored) for stored in covering] or [part]


def _judged(event: Event, stored: Stored) -> Event:
    verdict = stored.verdict
    event = replace(event, why_that_day=None) if stored.day else event
    return replace(
        event, id=stored.id, standing=verdict, verdict=verdict, date=stored.day or event.date, note=stored.note
    )


def _covers(judged: Event, event: Event, provision: str) -> bool:
    """Whether what an event does to one provision, or with "" to the whole, is within what the user judged."""
    within = any(Provision.parse(provision) in Provision.parse(outer) for outer in judged.provisions or [""])
    return within and (event.partial or not judged.partial or provision not in (judged.provisions or [""]))


def _is_at(span: range, place: range) -> bool:
    """Most of the shorter lies in the longer."""
    return 2 * (min(span.stop, place.stop) - max(span.start, place.start)) > min(len(span), len(place))
