"""When an answer about a document may change, and for which provisions it may differ. Both err on the side of more."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta

from glossator.answers import COUNTING, Event
from glossator.vietnam.structure.provisions import Provision
from glossator.vietnam.validity.holdings import Holdings
from glossator.vietnam.validity.question import Question, issue_day
from glossator.vietnam.validity.standing import meaning
from glossator.vietnam.validity.unsure import other_days


def turning_days(holdings: Holdings, key: str) -> list[date]:
    """The first day of each period in which nothing can change a text or a status. The first is `date.min`.

    They are all the days with which `status`, `replay`, `registers` and `spent` compare the date of a question.
    """
    history = holdings.history(key)
    days = {date.min, holdings.instrument(key).identity.issued, *_days_of(holdings, history)}
    for listing in holdings.listings(key):
        days |= {listing.identity.effective, listing.ended, listing.as_of}
    for actor in {event.by.key for event in history if event.by and event.action != "starts"}:
        days |= {event.date for event in holdings.history(actor) if event.action != "starts"}
    for other in _depended_on(holdings, key):
        fates = (e for e in holdings.history(other) if e.action == "continues" or _ends_the_whole(e))
        days.update(_days_of(holdings, fates))
    return sorted(filter(None, days))


def narrowed(question: Question) -> Question:
    """It gets the same ruling on any day, and sooner, since it lacks the events that lie elsewhere in the document."""
    # A register is weighed against all the documents that acted, so each keeps one event.
    witnesses = {e.by and e.by.key: e for e in question.history if e.action != "starts" and e.standing in COUNTING}
    kept = {event.id for event in witnesses.values()}
    return replace(question, history=[e for e in question.history if e.id in kept or question.reach(e)])


def is_singled_out(holdings: Holdings, question: Question) -> bool:
    """All the provisions of a document for which this is false have the same status, on any day."""
    asked = question.provision
    if not asked or len(question.outline.divisions(asked)) != 1:
        return True
    acting = {effect.provision for effect in holdings.effects_by(question.document.key) if effect.provision}
    return any(Provision.parse(place).overlaps(asked) for place in acting) or any(
        event.provisions and question.reach(event) for event in question.history
    )


def _days_of(holdings: Holdings, events: Iterable[Event]) -> Iterator[date | None]:
    for event in events:
        yield from (event.date, event.latest, *other_days(holdings, event))
        if event.until and event.until < date.max:
            yield event.until + timedelta(1)
        if event.by and not event.date:
            yield holdings.first_issued(event.by.key)
            yield issue_day(event) if issue_day(event) < date.max else None


def _depended_on(holdings: Holdings, key: str) -> set[str]:
    """The documents that it guides or amends, with which it may end."""
    document = holdings.instrument(key)
    cited = [*holdings.guided_by(key), *(effect.target for effect in holdings.effects_by(key))]
    targets = {replace(target, provisions=()) for target in cited}
    return {other for target in targets for other in meaning(holdings, target, document)[0]}


def _ends_the_whole(event: Event) -> bool:
    return event.action == "ends" and not event.provisions
