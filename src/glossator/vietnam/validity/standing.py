"""Whether what one document claims to do to another counts, and from when: the doctrine of rank and time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from glossator.answers import COUNTING, Event, Instrument, Standing, event_id
from glossator.document import Identity, ReplaceWords, Target
from glossator.vietnam.citations.dates import find_date
from glossator.vietnam.citations.keys import Rank, may_change, rank
from glossator.vietnam.grammar import tokenize
from glossator.vietnam.structure.labels import order
from glossator.vietnam.structure.provisions import WHOLE, Provision, Unit
from glossator.vietnam.validity.holdings import Claim, Holdings


def rank_of(identity: Identity) -> Rank:
    return rank(identity.type, identity.number)


def meaning(holdings: Holdings, target: Target, citing: Instrument) -> tuple[Sequence[str], bool]:
    """The documents that a citation may mean, and whether it is certain which."""
    resolution = holdings.resolve(target)
    if resolution.certain or target.number or target.year:
        return resolution.keys, resolution.certain
    # A name alone means the law in force when the citing document starts.
    others = [key for key in resolution.keys if key != citing.key]
    day = citing.identity.effective or citing.identity.issued
    chosen = _edition_on(holdings, others, day) if day else None
    return ([chosen] if chosen else others), False


def _edition_on(holdings: Holdings, keys: Sequence[str], day: date) -> str | None:
    """Of the laws that have borne one name, the one in force on a day, if their dates settle it."""
    earlier = []
    for key in keys:
        effective, year = holdings.instrument(key).identity.effective, holdings.year(key)
        if effective is None and (year is None or day.year - 1 <= year <= day.year):
            return keys[0] if len(keys) == 1 else None  # it may or may not have started
        if (started := effective or date(year or 1, 12, 31)) <= day:
            earlier.append((started, key))
    return max(earlier)[1] if earlier else None


def start_of(holdings: Holdings, key: str, provision: Provision = WHOLE, copy: str | None = None) -> Event | None:
    """The event that starts a document or one of its provisions. The latest word on the matter holds.

    Where copies disagree it is the latest of their starts, unless it is asked as one `copy` has it.
    """
    starts = [
        event
        for event in holdings.events(key, "starts")
        if not event.partial and (event.standing in COUNTING or (event.standing == "disputed" and copy in event.copies))
    ]
    particular = [event for event in starts if any(provision in Provision.parse(own) for own in event.provisions)]
    return max(particular or [event for event in starts if not event.provisions], key=_recency, default=None)


def _recency(event: Event) -> tuple[date, bool, str]:
    """A user's word is the latest."""
    said = event.by.identity.issued or date.min if event.by and not event.verdict else date.max
    return said, event.standing == "disputed", event.id


def moved_starts(holdings: Holdings, key: str, starts: Sequence[Claim]) -> Iterator[Claim]:
    """To replace the date in the provision that starts a document is to move that start."""
    own = [claim.effect for claim in starts if claim.actor.key == key and claim.effect.takes_effect]
    for claim in holdings.claims(key, "amends") if own else ():
        places = list(map(Provision.parse, claim.effect.target.provisions))
        touched = [start for start in own if any(Provision.parse(start.provision or "") in place for place in places)]
        contents = holdings.contents(claim.actor.key) if touched and claim.effect.partial else None
        operations = (one for one in (contents.operations if contents else ()) if one.start == claim.effect.start)
        days = {_day_in(one.old): _day_in(one.new) for one in operations if isinstance(one, ReplaceWords)}
        for start in touched:
            if day := days.get(start.takes_effect):
                moved = replace(start, start=claim.effect.start, end=claim.effect.end, provision=claim.effect.provision)
                yield replace(claim, effect=replace(moved, explicit=claim.effect.explicit, takes_effect=day))


def _day_in(words: str) -> date | None:
    found = find_date(tokenize(words))
    return found.day if found else None


def provision_order(citation: str) -> tuple[object, ...]:
    """Sorts as a law does: Điều 2 before Điều 10, an article before its clauses, and annexes last."""
    steps = Provision.parse(citation).steps
    is_annexed = any(unit == Unit.ANNEX for unit, _ in steps)
    return is_annexed, [(unit, order(label)) for unit, label in steps]


def event_of(holdings: Holdings, key: str, claim: Claim, rivals: Sequence[Claim]) -> Event:
    """`rivals` are all the claims on the document."""
    effect, actor = claim.effect, holdings.instrument(claim.actor.key)
    standing, note = _standing(holdings, key, claim, rivals)
    day, latest = _when(holdings, claim)
    if effect.reported_of:
        amender = holdings.resolve(effect.reported_of).keys[:1]
        actor, day = holdings.instrument(amender[0]) if amender else actor, None
    place = None if effect.reported_of else effect.provision
    return Event(
        event_id(actor.key, key, effect.action, effect.target.provisions, effect.partial, place),
        effect.action,
        day,
        standing,
        actor,
        effect.provision,
        _without_addresses(holdings, key, effect.target.provisions),
        effect.partial,
        effect.replaces,
        effect.until,
        effect.exception,
        claim.quote,
        note,
        latest=latest,
        why_that_day=_why_that_day(holdings, claim, day),
    )


def _without_addresses(holdings: Holdings, key: str, cited: tuple[str, ...]) -> tuple[str, ...]:
    """In "Điều 4, Chương II" the chapter only says where the article is, if the text has it there."""
    addresses = set()
    for inner, outer in pairwise(map(Provision.parse, cited)):
        if Unit.ANNEX < outer.unit < Unit.ARTICLE <= inner.unit:
            article, holder = holdings.outline(key).span(inner.article), holdings.outline(key).span(outer)
            addresses.update([str(outer)] if article and holder and article.start in holder else [])
    return tuple(provision for provision in cited if provision not in addresses)


def _standing(holdings: Holdings, key: str, claim: Claim, rivals: Sequence[Claim]) -> tuple[Standing, str | None]:
    say = holdings.say
    effect, actor, target = claim.effect, claim.actor.identity, holdings.instrument(key).identity
    if effect.reported_of:
        return "reported", say("as {document} reports", document=claim.actor.short_label)
    acting_rank = rank_of(actor)
    target_rank = rank(target.type or effect.target.type, target.number or effect.target.number)
    if not may_change(acting_rank, actor.type, target_rank):
        return "void", say("a body cannot change a higher body's document")
    issued = holdings.first_issued(key)
    if actor.issued and issued and issued > actor.issued and claim.actor.key != key:
        return "void", say("it is older than the document that it would change")
    if claim.actor.key != key and acting_rank == target_rank >= Rank.PEOPLES_COUNCIL and actor.place != target.place:
        return "possible", say("it comes from another locality")
    if effect.action == "ends" and (rewritten := _rewritten(holdings, claim, rivals)):
        return rewritten
    if not effect.explicit:
        return "possible", say("the wording does not settle it")
    # An amending law that names its target without a number means the one that is then in force.
    by_name_alone = not effect.target.number and (effect.action != "ends" or effect.target.provisions)
    if not claim.certain and not (by_name_alone and len(meaning(holdings, effect.target, claim.actor)[0]) == 1):
        return "possible", say("the citation may mean another document")
    return "explicit", None


def _rewritten(holdings: Holdings, claim: Claim, rivals: Sequence[Claim]) -> tuple[Standing, str] | None:
    """An ending does not happen as written if its own provision was changed before it took effect."""
    (day, _), place = _when(holdings, claim), Provision.parse(claim.effect.provision or "")
    for other in rivals:
        behalf = other.effect.on_behalf_of
        if not behalf or other is claim or other.effect.action != "ends":
            continue
        in_time = not day or (other.actor.identity.issued or day) <= day
        is_its_text = other.actor.key != claim.actor.key or other.copy == claim.copy
        if in_time and is_its_text and claim.actor.key in holdings.resolve(behalf).keys:
            return "void", holdings.say("{document} rewrote this provision", document=other.actor.short_label)
    for action in ("amends", "ends", "suspends") if day else ():
        for other in holdings.claims(claim.actor.key, action):
            effect = other.effect
            is_whole = not effect.target.provisions and effect.action != "amends"
            touches = is_whole or (place and any(place in Provision.parse(own) for own in effect.target.provisions))
            has_rank = rank_of(other.actor.identity) <= rank_of(claim.actor.identity)
            counts = has_rank and other.actor.key != claim.actor.key and effect.explicit and not effect.partial
            changed = _when(holdings, other)[0] if touches and counts else None
            if day and changed and changed <= day:
                message = "{document} changed this provision before it took effect"
                return "possible", holdings.say(message, document=other.actor.short_label)
    return None


def _when(holdings: Holdings, claim: Claim) -> tuple[date | None, date | None]:
    """Its day; and if no text gives that, the last on which it can be."""
    if not claim.effect.with_start:
        return claim.effect.takes_effect, claim.effect.latest
    starts = [start for _, start in _awaited(holdings, claim)]
    days = [start.date for start in starts if start and start.date]
    if len(days) == len(starts):
        return max(days), None
    return None, starts[0].latest if starts[0] and len(starts) == 1 else None


def _awaited(holdings: Holdings, claim: Claim) -> Iterator[tuple[str, Event | None]]:
    """The starts that it waits for, each with the key of the document that starts."""
    effect, acting = claim.effect, Provision.parse(claim.effect.provision or "")
    own = start_of(holdings, claim.actor.key, acting, claim.copy)
    # "Quy định về … tại khoản 9 Điều 1" most likely describes all that the instruction does.
    for start in holdings.events(claim.actor.key, "starts") if effect.action != "starts" else ():
        if start.partial and start.standing in COUNTING and any(acting in Provision.parse(p) for p in start.provisions):
            own = start if start.date else own
    yield claim.actor.key, own
    hosts = holdings.resolve(effect.on_behalf_of).keys[:1] if effect.on_behalf_of else ()
    yield from ((host, found) for host in hosts if (found := start_of(holdings, host)))


def _why_that_day(holdings: Holdings, claim: Claim, day: date | None) -> str | None:
    """Whoever reads only the acting document would find another day there."""
    for key, start in _awaited(holdings, claim) if day and claim.effect.with_start else ():
        if not start or start.date != day or (start.by and start.by.key == key):
            continue
        own = (e for e in holdings.events(key, "starts") if e.by and e.by.key == key and not e.partial)
        if enacted := next((e.date for e in own if e.provisions in ((), start.provisions) and e.date != day), None):
            return holdings.say(
                "That is the day on which {document} starts, which {who} moved from {enacted}.",
                document=holdings.instrument(key).short_label,
                who=start.actor(holdings.say),
                enacted=enacted,
            )
    return None
