"""What an event's own words leave open, for both the status and the text."""

from collections.abc import Iterator
from datetime import date, timedelta

from glossator.answers import COUNTING, Event
from glossator.vietnam.citations.runs import cited_in
from glossator.vietnam.grammar import rule, tokenize
from glossator.vietnam.structure.labels import serial
from glossator.vietnam.structure.provisions import Provision
from glossator.vietnam.validity.holdings import Holdings
from glossator.vietnam.validity.standing import start_of

_RANGE = rule("(NUMBER | <letters>) (<time.up_to> <units>? | '-') (NUMBER | <letters>)")
_MAY_END = rule("(<verbs.repeal> | <verbs.delete> | <merges> | <renumbers>) <plural>? <units>")
_USUAL_WAIT = timedelta(183)  # from the issue of a document to its start


def other_days(holdings: Holdings, event: Event) -> Iterator[date]:
    """Those on which it may take effect instead: its year may be a misprint, or its matter may start on its own day."""
    if event.by and (meant := a_year_later(event)):
        start = start_of(holdings, event.by.key)
        yield from [] if start and start.verdict else [meant]
    if not event.by or not (event.provisions or event.partial or event.action != "ends") or event.verdict:
        return
    acting = Provision.parse(event.acting_provision or "")
    for start in holdings.events(event.by.key, "starts"):
        holds = not start.provisions or any(acting.overlaps(Provision.parse(own)) for own in start.provisions)
        if start.partial and holds and start.standing in COUNTING:
            yield start.date or date.max
            ordinary = start_of(holdings, event.by.key, acting) if start.provisions else None
            yield from [ordinary.date] if ordinary and ordinary.date else []


def a_year_later(event: Event) -> date | None:
    """The day that may be meant by one long before its document's issue, since the old year is an easy slip."""
    day, issued = event.date, event.by.identity.issued if event.by else None
    if event.verdict or not (day and issued and day < issued):
        return None
    later = date(day.year + 1, day.month, 1) + timedelta(day.day - 1)
    return later if issued <= later <= issued + _USUAL_WAIT else None


def lies_in_range(event: Event, provision: Provision) -> bool:
    """A range is spelt out in whole numbers, so "từ Điều 5 đến Điều 7" does not list Điều 5a."""
    for depth, (unit, label) in enumerate(provision.steps):
        if label[0].isdecimal() and not label.isdecimal():
            neighbours = (Provision((*provision.steps[:depth], (unit, str(serial(label) + n)))) for n in (0, 1))
            if all(str(one) in event.provisions for one in neighbours) and _RANGE.search(tokenize(event.quote or "")):
                return True
    return False


def may_end(event: Event, provision: Provision) -> bool:
    """Of an instruction that was not read: it repeals, merges or renumbers, and names the provision."""
    quote = event.quote or ""
    if not _MAY_END.search(tokenize(quote)):
        return False
    return any(provision in cited for cited in cited_in(quote))
