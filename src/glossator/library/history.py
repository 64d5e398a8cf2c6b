"""The events in a document's life, worked out from what other documents say of it and from users' corrections."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby

from glossator.answers import COUNTING, Event, Instrument, Standing, event_id
from glossator.document import Effect, Target, from_json
from glossator.language import Translator
from glossator.library.catalogue import Catalogue, Held
from glossator.library.corrector import Corrector
from glossator.library.reconciling import Told, reconcile
from glossator.vietnam.keys import Rank, rank
from glossator.vietnam.provisions import WHOLE, Provision


@dataclass(frozen=True, slots=True)
class _Claim:
    """An effect that one copy of some document claims to have on the one in question."""

    actor: Instrument
    held: Held
    effect: Effect
    quote: str
    certain: bool


class Historian:
    """Remembers what it has worked out, so it lasts for one transaction."""

    def __init__(self, catalogue: Catalogue, say: Translator) -> None:
        self._say = say
        self._catalogue = catalogue
        self._connection = catalogue.connection
        self.corrector = Corrector(catalogue, say)
        self._events: dict[tuple[str, str], list[Event]] = {}

    def history(self, key: str) -> list[Event]:
        """Every event, by date; those without one come last."""
        events = self._events_of(key, "%")
        return sorted(events, key=lambda event: (event.date or date.max, event.action != "starts", event.id))

    def start(self, key: str, provision: Provision = WHOLE, copy: str | None = None) -> Event | None:
        """The event that starts a document or one of its provisions. The latest word on the matter holds.

        Where copies disagree it is the latest of their starts, unless it is asked as one `copy` has it.
        """
        starts = [
            event
            for event in self._events_of(key, "starts")
            if not event.partial
            and (event.standing in COUNTING or (event.standing == "disputed" and copy in event.copies))
        ]
        particular = [
            event for event in starts if any(provision in Provision.parse(early) for early in event.provisions)
        ]
        return max(particular or [event for event in starts if not event.provisions], key=_recency, default=None)

    def _events_of(self, key: str, action: str) -> list[Event]:
        if (key, action) not in self._events:
            told, apart = self.corrector.apply(key, action, self._told(key, action))
            events = [one.event for one in told if one.reported]
            direct = [one for one in told if not one.reported]
            for actor, group in groupby(sorted(direct, key=lambda one: one.actor), key=lambda one: one.actor):
                events += reconcile(list(group), self._catalogue.copies(actor), self._say)
            self._events[key, action] = _with_own_ids([*apart, *events])
        return self._events[key, action]

    def _told(self, key: str, action: str) -> list[Told]:
        """Each event that each copy of each document gives."""
        claims = self._claims(key, action, unchosen=True)
        speaking = [claim for claim in claims if claim.held.speaks]
        found: dict[tuple[str | None, str], Told] = {}
        for claim in claims:
            effect, event = claim.effect, self._event(key, claim, speaking)
            reported = bool(effect.reported_of)
            if claim.held.speaks or not reported:
                told = Told(event, claim.held, range(effect.start, effect.end), reported)
                found.setdefault((None if reported else claim.held.copy, event.id), told)
        direct = {one.actor for one in found.values() if not one.reported}
        kept = [one for one in found.values() if not (one.reported and one.actor in direct)]
        # A heading that announces amendments says nothing that its items do not.
        itemised = {one.actor for one in kept if one.event.provisions and one.event.action != "starts"}
        return [
            one for one in kept if one.event.action != "amends" or one.event.provisions or one.actor not in itemised
        ]

    def _claims(self, key: str, action: str, unchosen: bool = False) -> list[_Claim]:
        handles = self._catalogue.handles(key)
        rows = self._connection.execute(
            f"SELECT key, entry, effect, quote FROM effects JOIN entries ON entry = id"
            f" WHERE handle IN ({', '.join('?' * len(handles))}) AND action LIKE ?"
            " ORDER BY key, preferred DESC, copy, effects.rowid",
            [*handles, action],
        )
        claims = []
        for actor_key, entry, values, quote in rows.fetchall():
            held = next(held for held in self._catalogue.copies(actor_key) if held.entry == entry)
            actor = Instrument(actor_key, held.identity)  # one copy's wrong date must not void another's claim
            effect = from_json(Effect, json.loads(values))
            keys, certain = self.meaning(effect.target, actor)
            if key in keys and (held.speaks or unchosen):
                claims.append(_Claim(actor, held, effect, quote, certain))
        return claims

    def meaning(self, target: Target, citing: Instrument) -> tuple[Sequence[str], bool]:
        """The documents that a citation may mean, and whether it is certain which."""
        resolution = self._catalogue.resolve(target)
        if resolution.certain or target.number or target.year:
            return resolution.keys, resolution.certain
        # A name alone means the law in force when the citing document starts.
        others = [key for key in resolution.keys if key != citing.key]
        chosen = self._catalogue.latest_before(others, citing.identity.effective or citing.identity.issued)
        return ([chosen] if chosen else others), False

    def _event(self, key: str, claim: _Claim, claims: Sequence[_Claim]) -> Event:
        effect, actor = claim.effect, self._catalogue.instrument(claim.actor.key)
        standing, note = self._standing(key, claim, claims)
        day = self._date(claim) if not effect.reported_of else None
        if effect.reported_of:
            amender = self._catalogue.resolve(effect.reported_of).keys[:1]
            actor = self._catalogue.instrument(amender[0]) if amender else actor
        place = None if effect.reported_of else effect.provision
        return Event(
            event_id(actor.key, key, effect.action, effect.target.provisions, effect.partial, place),
            effect.action,
            day,
            standing,
            actor,
            effect.provision,
            effect.target.provisions,
            effect.partial,
            effect.replaces,
            effect.until,
            effect.exception,
            claim.quote,
            note,
        )

    def _standing(self, key: str, claim: _Claim, claims: Sequence[_Claim]) -> tuple[Standing, str | None]:
        say = self._say
        effect, actor, target = claim.effect, claim.actor.identity, self._catalogue.instrument(key).identity
        if effect.reported_of:
            return "reported", say("as {document} reports", document=claim.actor.short_label)
        acting_rank = rank(actor.type, actor.number)
        target_rank = rank(target.type or effect.target.type, target.number or effect.target.number)
        if acting_rank > target_rank and not (
            target_rank == Rank.CONSTITUTION == acting_rank - 1 and actor.type == "resolution"
        ):
            return "void", say("a body cannot change a higher body's document")
        issued = self._catalogue.first_issued(key)
        if actor.issued and issued and issued > actor.issued and claim.actor.key != key:
            return "void", say("it is older than the document that it would change")
        if (
            claim.actor.key != key
            and acting_rank == target_rank >= Rank.PEOPLES_COUNCIL
            and actor.place != target.place
        ):
            return "possible", say("it comes from another locality")
        if effect.action == "ends" and (rewritten := self._rewritten(claim, claims)):
            return rewritten
        if not effect.explicit:
            return "possible", say("the wording does not settle it")
        # An amending law that names its target without a number means the one that is then in force.
        by_name_alone = not effect.target.number and (effect.action != "ends" or effect.target.provisions)
        if not claim.certain and not (by_name_alone and len(self.meaning(effect.target, claim.actor)[0]) == 1):
            return "possible", say("the citation may mean another document")
        return "explicit", None

    def _rewritten(self, claim: _Claim, claims: Sequence[_Claim]) -> tuple[Standing, str] | None:
        """An ending does not happen as written if its own provision was changed before it took effect."""
        day, place = self._date(claim), Provision.parse(claim.effect.provision or "")
        for other in claims:
            behalf = other.effect.on_behalf_of
            in_time = other is not claim and (not day or (other.actor.identity.issued or day) <= day)
            if (
                behalf
                and in_time
                and other.effect.action == "ends"
                and (other.actor.key != claim.actor.key or other.held == claim.held)
                and claim.actor.key in self._catalogue.resolve(behalf).keys
            ):
                return "void", self._say("{document} rewrote this provision", document=other.actor.short_label)
        for other in [
            *self._claims(claim.actor.key, "amends"),
            *self._claims(claim.actor.key, "ends"),
            *self._claims(claim.actor.key, "suspends"),
        ]:
            effect = other.effect
            whole = not effect.target.provisions and effect.action != "amends"
            touches = place and any(place in Provision.parse(cited) for cited in effect.target.provisions)
            changed = self._date(other)
            outranked = rank(other.actor.identity.type, other.actor.identity.number) > rank(
                claim.actor.identity.type, claim.actor.identity.number
            )
            if (
                (whole or touches)
                and effect.explicit
                and not effect.partial
                and not outranked
                and day
                and changed
                and changed <= day
                and other.actor.key != claim.actor.key
            ):
                return "possible", self._say(
                    "{document} changed this provision before it took effect", document=other.actor.short_label
                )
        return None

    def _date(self, claim: _Claim) -> date | None:
        effect = claim.effect
        if not effect.with_start:
            return effect.takes_effect
        starts = [self.start(claim.actor.key, Provision.parse(effect.provision or ""), claim.held.copy)]
        if effect.on_behalf_of and (hosts := self._catalogue.resolve(effect.on_behalf_of).keys):
            starts += filter(None, [self.start(hosts[0])])
        days = [start.date for start in starts if start and start.date]
        return max(days) if len(days) == len(starts) else None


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


def _recency(event: Event) -> tuple[date, bool, str]:
    """A user's word is the latest."""
    said = event.by.identity.issued or date.min if event.by and not event.verdict else date.max
    return said, event.standing == "disputed", event.id
