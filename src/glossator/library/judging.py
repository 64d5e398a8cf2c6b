"""Make and list corrections. One that cannot be true is refused."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Literal, get_args

from glossator.answers import INDIAN_TYPES, Correction, Event, Instrument, event_id
from glossator.document import Action
from glossator.errors import LibraryError
from glossator.library import corrections
from glossator.library.citator import Citator
from glossator.library.finding import Named
from glossator.vietnam.front import Provision

_FIRST_DAY = date(1945, 9, 2)
_MOST_YEARS_BACK, _MOST_YEARS_AHEAD = 3, 50


def judge(
    citator: Citator,
    named: Named,
    judged: str,
    verdict: Literal["confirmed", "rejected"],
    on: date | None,
    note: str | None,
) -> Event:
    document, provisions = named.document, named.provisions
    history = citator.historian.history(document.key)
    events = [event for event in history if event.id == judged]
    if not events:
        raise LibraryError("event {event} is not in its history; `status` lists the ids", event=judged)
    event, earlier = events[0], corrections.get(citator.connection, judged) if events[0].verdict else None
    if event.verdict == "added":
        raise LibraryError("event {event} was added by a user; undo it instead", event=judged)
    if event.standing == "unmatched":
        raise LibraryError(
            "correction {event} no longer fits anything; undo it, and use `event add` if it holds", event=judged
        )
    # Copies have the same sentence, so a verdict on one's reading would strike the other's too.
    rivals = (other for other in history if (other.by, other.action) == (event.by, event.action))
    if event.copies and not earlier and (event.standing == "void" or any(e.standing == "disputed" for e in rivals)):
        raise LibraryError(
            "event {event} is what one copy says against another; settle that with `copies choose`", event=judged
        )
    if provisions:
        event = _narrowed(citator, named, event, may_split=not earlier)
    if earlier:
        stored = replace(earlier, verdict=verdict, day=on, note=note)
    else:
        stored = corrections.of(citator.resolver, document.key, event, verdict, on, note)
    day = on or (stored.event.date if earlier and earlier.day else event.date)
    if verdict == "confirmed":
        if day is None:
            raise LibraryError(
                "event {event} has no date in the text; give the date from which it counts", event=judged
            )
        _check_dates(citator, document, event.action, day, event.until)
    corrections.save(citator.connection, stored)
    return replace(event, standing=verdict, verdict=verdict, date=day, note=note)


def _narrowed(citator: Citator, named: Named, event: Event, may_split: bool) -> Event:
    """As far as it acts on the provisions that the query names, and no further."""
    questions = citator.questions(named.document, named.provisions)
    if not all(question.reach(event) for question in questions):
        raise LibraryError(
            "event {event} does not touch {provisions}", event=event.id, provisions=", ".join(named.provisions)
        )
    inside = tuple(cited for cited in event.provisions if any(q.takes_in(Provision.parse(cited)) for q in questions))
    if not inside or (inside != event.provisions and not may_split):
        extent = event.extent(citator.say)
        raise LibraryError(
            "event {event} acts on {extent}; to judge all of that, name the document alone",
            event=event.id,
            extent=extent,
        )
    return replace(event, provisions=inside)


def add(
    citator: Citator,
    named: Named,
    action: Action,
    on: date,
    until: date | None,
    note: str | None,
) -> Event:
    document, provisions = named.document, named.provisions
    if action not in get_args(Action):
        raise LibraryError(
            "no action is called {action}; there are {known}", action=action, known=", ".join(get_args(Action))
        )
    if document.identity.type in (*INDIAN_TYPES, "consolidated_text"):
        raise LibraryError("{document}: has no validity of its own for an event to change", document=document.label)
    if until and action not in ("suspends", "continues"):
        raise LibraryError("only an event that suspends or continues has a last day")
    citator.require(document, provisions, may_be_new=action == "inserts")
    _check_dates(citator, document, action, on, until)
    added = event_id(document.key, action, provisions, str(on))
    event = Event(added, action, on, "added", None, None, provisions, until=until, note=note, verdict="added")
    corrections.save(citator.connection, corrections.of(citator.resolver, document.key, event, "added", on, note))
    return event


def listed(citator: Citator, only: str | None) -> Iterator[Correction]:
    resolver = citator.resolver
    for stored in corrections.near(resolver, only) if only else corrections.every(citator.connection):
        keys, _ = corrections.meaning(resolver, stored.target)
        if only and only not in keys:
            continue
        # It is listed under the key that says most: one whose text is held, or else one with a number.
        named = map(resolver.instrument, resolver.known(sorted(keys)))
        documents = sorted(named, key=lambda one: (not one.source, not one.identity.number))
        for document in documents:
            history = citator.historian.history(document.key)
            if events := [e for e in history if e.id == stored.id and e.verdict and e.standing != "unmatched"]:
                fits = not any(citator.is_misplaced(document, event) for event in events)
                yield Correction(stored.id, stored.verdict, document, fits, tuple(events))
                break
        else:
            document = documents[0] if len(documents) == 1 else resolver.instrument(stored.target.key or "")
            event = citator.historian.corrector.unmatched(stored)
            yield Correction(stored.id, stored.verdict, document, False, (event,))


def _check_dates(citator: Citator, document: Instrument, action: Action, on: date, until: date | None) -> None:
    issued, name = citator.resolver.first_issued(document.key) or _FIRST_DAY, document.short_label
    earliest = date(max(1, issued.year - _MOST_YEARS_BACK), 1, 1) if action == "starts" else issued  # it may reach back
    if on < earliest:
        known = issued if document.identity.issued else issued.year
        raise LibraryError(
            "{name}: was not issued until {known}, so nothing happened to it on {on}", name=name, known=known, on=on
        )
    if on.year > date.today().year + _MOST_YEARS_AHEAD:
        raise LibraryError("{on} is over {years} years away; is the year mistyped?", on=on, years=_MOST_YEARS_AHEAD)
    if until and until < on:
        raise LibraryError("its last day, {until}, is before its first, {on}", until=until, on=on)
