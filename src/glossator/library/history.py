"""The events in a document's life, gathered from what other documents say of it and from users' corrections."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from itertools import groupby

import msgspec

from glossator.answers import COUNTING, Event, Instrument, event_id
from glossator.document import Division, Effect, Reference, Target, from_json
from glossator.language import Translator
from glossator.library import catalogue, store
from glossator.library.corrector import Corrector
from glossator.library.reconciling import Told, reconcile
from glossator.library.resolver import Held, Resolver
from glossator.vietnam.front import Claim, Contents, event_of, meaning, moved_starts, provision_order, start_of

_TEXTS_KEPT = 32


class _Divisions(msgspec.Struct):
    outline: tuple[Division, ...] = ()


class _References(msgspec.Struct):
    references: tuple[Reference, ...] = ()


class Historian:
    """The holdings that the doctrine asks about. It remembers what it has read, until the library changes."""

    def __init__(self, resolver: Resolver, say: Translator) -> None:
        self.say, self._resolver = say, resolver
        self.corrector = Corrector(resolver, say)
        self.instrument, self.resolve, self.year = resolver.instrument, resolver.resolve, resolver.year
        self.first_issued, self.outline = resolver.first_issued, resolver.outline
        self.listings = resolver.listings
        self.events, self.history, self.effects_by = cache(self._events), cache(self._history), cache(self._effects_by)
        self.contents, self._filed = lru_cache(_TEXTS_KEPT)(self._contents), cache(self._read_claims)

    def claims(self, key: str, action: str) -> list[Claim]:
        return [claim for claim, held in self._filed(key, action) if held.speaks]

    def guided_by(self, key: str) -> list[Target]:
        query = "SELECT target FROM citations WHERE entry = ? AND relation = 'guides'"
        rows = (
            row for entry in self._resolver.speaking(key) for row in self._resolver.connection.execute(query, [entry])
        )
        return [from_json(Target, json.loads(values)) for (values,) in rows]

    def divisions(self, key: str) -> tuple[Division, ...]:
        entry = self._resolver.entry(key)
        return store.load_as(self._resolver.connection, entry, _Divisions).outline if entry else ()

    def references(self, key: str) -> tuple[Reference, ...]:
        entry = self._resolver.entry(key)
        return store.load_as(self._resolver.connection, entry, _References).references if entry else ()

    def _contents(self, key: str) -> Contents | None:
        entry = self._resolver.entry(key)
        return store.load_as(self._resolver.connection, entry, Contents) if entry else None

    def _effects_by(self, key: str) -> list[Effect]:
        rows = self._resolver.connection.execute(
            "SELECT effect FROM effects WHERE entry = ?", [self._resolver.entry(key)]
        )
        return [msgspec.json.decode(values, type=Effect) for (values,) in rows]

    def _history(self, key: str) -> list[Event]:
        """In the order of their dates, and then of the provisions that they touch."""
        start = start_of(self, key)
        events = (
            replace(self._if_moved(event, start), provisions=tuple(sorted(event.provisions, key=provision_order)))
            for event in self.events(key, "%")
        )
        return sorted(events, key=_place)

    def _if_moved(self, event: Event, start: Event | None) -> Event:
        """A start that a later word has replaced must not read as if it had happened."""
        is_whole = event.action == "starts" and event.standing in COUNTING and not (event.provisions or event.partial)
        if not (is_whole and start and start.date and start.date != event.date):
            return event
        return replace(event, note=event.note or self.say("this start was moved to {day}", day=start.date))

    def _events(self, key: str, action: str) -> list[Event]:
        told, apart = self.corrector.apply(key, action, self._told(key, action))
        events = [one.event for one in told if one.reported]
        direct = [one for one in told if not one.reported]
        for actor, group in groupby(sorted(direct, key=lambda one: one.actor), key=lambda one: one.actor):
            events += reconcile(list(group), self._resolver.copies(actor), self.say)
        return _with_own_ids([*apart, *events])

    def _told(self, key: str, action: str) -> list[Told]:
        """Each event that each copy of each document gives."""
        filed, speaking = list(self._filed(key, action)), self.claims(key, action)
        if action in ("%", "starts"):
            moved = moved_starts(self, key, self.claims(key, "starts"))
            filed += ((claim, self._held(claim.actor.key, claim.copy)) for claim in moved)
        found: dict[tuple[str | None, str], Told] = {}
        for claim, held in filed:
            effect, event = claim.effect, event_of(self, key, claim, speaking)
            reported = bool(effect.reported_of)
            if held.speaks or not reported:
                told = Told(event, held, range(effect.start, effect.end), reported)
                found.setdefault((None if reported else held.copy, event.id), told)
        for one in self._listed_amendments(key) if action in ("%", "amends") else ():
            found.setdefault((None, one.event.id), one)
        direct = {one.actor for one in found.values() if not one.reported}
        return [one for one in found.values() if not (one.reported and one.actor in direct)]

    def _listed_amendments(self, key: str) -> Iterator[Told]:
        """A register names the amending documents, and not what they change."""
        for listing in self.listings(key):
            note = self.say("as {document} reports", document=listing.register)
            for actor in map(self.instrument, listing.amended_by):
                event = Event(event_id(actor.key, key, "amends", (), False, None), "amends", None, "reported", actor)
                yield Told(replace(event, note=note), Held(0, listing.register, True, actor.identity), range(0), True)

    def _held(self, key: str, copy: str) -> Held:
        if copy == catalogue.COPY:
            return Held(0, copy, True, self._resolver.catalogue.laws[key])
        return next(held for held in self._resolver.copies(key) if held.copy == copy)

    def _read_claims(self, key: str, action: str) -> list[tuple[Claim, Held]]:
        """Those of every copy, also of one that the user has not chosen."""
        handles = self._resolver.handles(key)
        rows = self._resolver.connection.execute(
            f"SELECT key, copy, effect, quote FROM effects JOIN entries ON entry = id"
            f" WHERE handle IN ({', '.join('?' * len(handles))}) AND action LIKE ?"
            " ORDER BY key, preferred DESC, copy, effects.rowid",
            [*handles, action],
        )
        said = [(actor, copy, msgspec.json.decode(values, type=Effect), quote) for actor, copy, values, quote in rows]
        said += (
            (actor, catalogue.COPY, effect, None)
            for actor, effect in self._resolver.catalogue.deeds_on(handles)
            if action in ("%", effect.action) and not any(held.speaks for held in self._resolver.copies(actor))
        )
        claims = []
        for actor_key, copy, effect, quote in said:
            held = self._held(actor_key, copy)
            actor = Instrument(actor_key, held.identity)  # one copy's wrong date must not void another's claim
            keys, certain = meaning(self, effect.target, actor)
            if key in keys:
                claims.append((Claim(actor, copy, effect, quote, certain), held))
        return claims


def _place(event: Event) -> tuple[object, ...]:
    touched = [provision_order(cited) for cited in event.provisions]
    acting = (event.by.key if event.by else "", provision_order(event.acting_provision or ""))
    return event.date or date.max, touched, event.action != "starts", acting, event.id


def _with_own_ids(events: list[Event]) -> list[Event]:
    """Copies may give different events in one place. A user's correction keeps the id, or else the one that counts."""
    taken = {event.id for event in events if event.verdict}
    distinct = []
    for event in sorted(events, key=lambda event: event.standing not in COUNTING):
        while event.id in taken and not event.verdict:
            event = replace(event, id=event_id(event.id))
        taken.add(event.id)
        distinct.append(event)
    return distinct
