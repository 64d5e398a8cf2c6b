"""The events in a document's life, worked out from what other documents say of it and from users' corrections."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from glossator.document import Effect, Target, from_json
from glossator.language import Translator
from glossator.library.catalogue import Catalogue
from glossator.library.records import Event, Instrument, Standing
from glossator.vietnam.keys import Rank, rank
from glossator.vietnam.provisions import WHOLE, Provision

COUNTING: tuple[Standing, ...] = ("explicit", "confirmed", "added")


@dataclass(frozen=True, slots=True)
class _Claim:
    """An effect that some document claims to have on the one in question."""

    actor: Instrument
    effect: Effect
    quote: str
    certain: bool


class Historian:
    """Remembers what it has worked out, so it lasts for one transaction."""

    def __init__(self, catalogue: Catalogue, say: Translator) -> None:
        self._say = say
        self._catalogue = catalogue
        self._connection = catalogue.connection
        self._events: dict[tuple[str, str], list[Event]] = {}

    def history(self, key: str) -> list[Event]:
        """Every event, by date; those without one come last."""
        events = self._events_of(key, "%")
        return sorted(events, key=lambda event: (event.date or date.max, event.action != "starts", event.id))

    def start(self, key: str, provision: Provision = WHOLE) -> Event | None:
        """The event that starts a document or one of its provisions. The latest word on the matter holds."""
        starts = [event for event in self._events_of(key, "starts") if event.standing in COUNTING and not event.partial]
        particular = [
            event for event in starts if any(provision in Provision.parse(early) for early in event.provisions)
        ]
        return max(particular or [event for event in starts if not event.provisions], key=_recency, default=None)

    def _events_of(self, key: str, action: str) -> list[Event]:
        if (key, action) not in self._events:
            claims = self._claims(key, action)
            events = {event.id: event for event in (self._event(key, claim, claims) for claim in reversed(claims))}
            direct = {event.by.key for event in events.values() if event.by and event.standing != "reported"}
            events = {i: e for i, e in events.items() if not (e.standing == "reported" and e.by and e.by.key in direct)}
            # A heading that announces amendments says nothing that its items do not.
            itemised = {event.by for event in events.values() if event.provisions and event.action != "starts"}
            events = {i: e for i, e in events.items() if e.action != "amends" or e.provisions or e.by not in itemised}
            self._events[key, action] = list(self._corrected(key, action, events))
        return self._events[key, action]

    def _claims(self, key: str, action: str) -> list[_Claim]:
        handles = self._catalogue.handles(key)
        rows = self._connection.execute(
            f"SELECT key, effect, quote FROM effects JOIN entries ON entry = id WHERE preferred"
            f" AND handle IN ({', '.join('?' * len(handles))}) AND action LIKE ? ORDER BY key, effects.rowid",
            [*handles, action],
        )
        claims = []
        for actor_key, values, quote in rows.fetchall():
            actor, effect = self._catalogue.instrument(actor_key), from_json(Effect, json.loads(values))
            keys, certain = self.meaning(effect.target, actor)
            if key in keys:
                claims.append(_Claim(actor, effect, quote, certain))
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
        effect, actor = claim.effect, claim.actor
        standing, note = self._standing(key, claim, claims)
        day = self._date(claim) if not effect.reported_of else None
        if effect.reported_of:
            amender = self._catalogue.resolve(effect.reported_of).keys[:1]
            actor = self._catalogue.instrument(amender[0]) if amender else actor
        identity = json.dumps(
            [
                actor.key,
                key,
                effect.action,
                effect.target.provisions,
                effect.partial,
                None if effect.reported_of else effect.provision,
            ]
        )
        return Event(
            hashlib.sha256(identity.encode()).hexdigest()[:8],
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
        year = self._catalogue.year(key)
        if actor.issued and year and (target.issued or date(year, 1, 1)) > actor.issued and claim.actor.key != key:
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
        starts = [self.start(claim.actor.key, Provision.parse(effect.provision or ""))]
        if effect.on_behalf_of and (hosts := self._catalogue.resolve(effect.on_behalf_of).keys):
            starts += filter(None, [self.start(hosts[0])])
        days = [start.date for start in starts if start and start.date]
        return max(days) if len(days) == len(starts) else None

    def _corrected(self, key: str, action: str, events: dict[str, Event]) -> Iterator[Event]:
        rows = self._connection.execute("SELECT event, verdict, detail FROM corrections WHERE key = ?", [key])
        for event_id, verdict, detail in rows.fetchall():
            stored = from_json(Event, json.loads(detail))
            if verdict == "added" and action in ("%", stored.action):
                yield stored
            elif event := events.pop(event_id, None):
                yield replace(event, standing=verdict, date=stored.date or event.date, note=stored.note)
        yield from events.values()


def _recency(event: Event) -> tuple[date, str]:
    """A user's word is the latest."""
    return (event.by.identity.issued or date.min if event.by and event.standing == "explicit" else date.max), event.id
