"""The tools `status` and `changes`."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Annotated

from msgspec import Meta

from glossator.answers import RUNNING, Development, Event, Standing, State, Status, spelt_out
from glossator.dates import parse_day
from glossator.document import Action
from glossator.library.finding import Name
from glossator.mcp.citing import NOT_GOOD_LAW, Citing, citing_row
from glossator.mcp.desk import Desk, jurisdiction_of
from glossator.mcp.forms import (
    Answer,
    DatedRequest,
    Day,
    Evidence,
    Named,
    Request,
    Row,
    Short,
    day_or_none,
    day_or_today,
    listed,
    remarked,
)
from glossator.mcp.paging import abridged

_OF_WORDS = ("amends", "inserts", "corrects")
_LONGEST_QUOTE = 300  # in a list of changes; `status` has it whole


class ChangesRequest(Request, frozen=True, kw_only=True):
    since: Day
    until: Annotated[Short, Meta(description="The last day. Default: all that is to come.")] = ""
    query: Annotated[Short, Meta(description="One law or provision. Default: all.")] = ""
    actions: Annotated[tuple[Action, ...], Meta(description="Only these. Default: all.")] = ()


class Deed(Evidence, frozen=True, kw_only=True):
    date: Annotated[datetime.date | None, Meta(description="Absent if no text gives it.")] = None
    action: Action
    provisions: Annotated[str | None, Meta(description="Absent if the whole document, or not known.")] = None
    some_matters_only: bool = False
    until: datetime.date | None = None
    note: str | None = None


class Happening(Deed, frozen=True, kw_only=True):
    id: Annotated[str | None, Meta(description="Of an event in doubt, as `reason` names it.")] = None
    standing: Annotated[Standing, Meta(description="Only explicit, confirmed and added events count.")] = "explicit"
    exception: str | None = None


class Change(Deed, frozen=True, kw_only=True):
    document: str
    id: str
    doubtful: bool = False


class Candidate(Row, frozen=True, kw_only=True):
    id: str
    name: str


class StatusAnswer(Answer, frozen=True, kw_only=True):
    document: Named | None = None
    provision: str | None = None
    on: date
    status: State
    reason: str
    replaced_by: tuple[Named, ...] = ()
    candidates: Annotated[tuple[Candidate, ...], Meta(description="What the query may mean.")] = ()
    negative_treatment: tuple[Citing, ...] = ()
    history: tuple[Happening, ...] = ()


class ChangesAnswer(Answer, frozen=True, kw_only=True):
    document: Named | None = None
    since: date
    until: date | None = None
    counts: Annotated[dict[Action, int], Meta(description="Of `changes`, by action.")]
    changes: tuple[Change, ...] = ()


def status(desk: Desk, asked: DatedRequest) -> StatusAnswer:
    """Whether a Vietnamese law or provision is in force on a date, what replaced it, and the words that started,
    amended or ended it. For a section of the IPC, CrPC or Evidence Act: whether it is replaced, and its counterpart.
    For an Indian case the status is always "unknown", with any negative treatment. "unknown" never means in force."""
    on = day_or_today(asked.on)
    found = desk.library.status(asked.query, on, provisions=desk.provisions(asked.query, asked.provision))
    limits = ["“In force” means only that nothing that was consulted ends it."] * (found.status in RUNNING)
    meant = [found.document] if found.document else found.candidates
    return StatusAnswer(
        document=desk.named(found.document) if found.document else None,
        provision=listed(*found.provisions, separator=", "),
        on=on,
        status=found.status,
        reason=found.reason,
        replaced_by=tuple(map(desk.named, found.replaced_by)),
        candidates=tuple(Candidate(id=desk.id_of(one), name=desk.about(one, on)) for one in found.candidates),
        negative_treatment=tuple(citing_row(desk, edge) for edge in found.treatment if edge.is_negative),
        history=tuple(_history(desk, found)),
        completeness=desk.completeness([*map(jurisdiction_of, meant)] or ["vn", "in"], _gaps(found), limits),
    )


def changes(desk: Desk, asked: ChangesRequest) -> ChangesAnswer:
    """What Vietnamese legislation started, ended, was suspended or was amended in a period, or will be, by date.
    Each quotes the opening of the first instruction that says so; `diff` gives the wording."""
    since, until = parse_day(asked.since), day_or_none(asked.until)
    document = desk.identify(asked.query)[0] if asked.query else None
    found = desk.library.changes(Name(asked.query) if document else None, since=since, until=until)
    found = [one for one in found if one.action in asked.actions or not asked.actions]
    doubtful, undated = sum(one.doubtful for one in found), sum(not one.date for one in found)
    gaps = [
        f"Changes that are in doubt: {doubtful}." if doubtful else None,
        f"Changes whose day no text gives, and which may lie outside the period: {undated}." if undated else None,
    ]
    if document and jurisdiction_of(document) == "in":
        gaps.append("Changes to Indian law are not followed; use `status` or `citing_cases`.")
    elif document and not document.source:
        gaps.append("The library does not hold its text.")
    return ChangesAnswer(
        document=desk.named(document) if document else None,
        since=since,
        until=until,
        counts=dict(Counter(one.action for one in found)),
        changes=tuple(_change(desk, one) for one in found),
        completeness=desk.completeness(["vn"], gaps),
    )


def _gaps(found: Status) -> Iterator[str]:
    if not found.document:
        yield "The query does not name one document that is known."
    elif found.document.identity.type in ("judgment", "case"):
        yield NOT_GOOD_LAW
    else:
        if found.status == "unknown":
            yield "The status could not be settled; `reason` says why."
        if not found.document.source:
            yield "The library does not hold its text."
    if doubtful := sum(event.is_doubtful or event.awaits_verdict for event in found.history):
        yield f"Events that are in doubt, or have no date: {doubtful}; see `history`."
    if lacking := listed(*(one.short_label for one in found.amended_by if not one.source)):
        yield f"It was amended by documents that the library does not hold: {lacking}."
    if found.disagreeing:
        yield "Copies of a document in the library disagree."
    if found.contested:
        yield "A register disagrees with the texts, or with another register."


def _history(desk: Desk, found: Status) -> Iterator[Happening]:
    """What is done to the whole comes first. Of a whole law, one day's rewordings by one amender are one row."""
    rows: dict[object, list[Event]] = {}
    for event in sorted(found.history, key=lambda event: bool(event.provisions)):
        is_folded = event.action in _OF_WORDS and event.standing == "explicit" and not found.provisions
        rows.setdefault((event.date, event.action, event.by) if is_folded else event, []).append(event)
    return (_happening(desk, events) for events in rows.values())


def _happening(desk: Desk, events: Sequence[Event]) -> Happening:
    first = events[0]
    if first.standing == "reported":  # its words and their place are of the document that reports it
        first = replace(first, quote=None, acting_provision=None)
    return Happening(
        date=first.date,
        action=first.action,
        provisions=_provisions([provision for event in events for provision in event.provisions]),
        some_matters_only=first.partial and first.action not in _OF_WORDS,
        until=first.until,
        id=first.id if first.standing != "explicit" or first.awaits_verdict else None,
        standing=first.standing,
        exception=first.exception,
        note=remarked(
            first.note,
            first.why_that_day,
            first.by and first.by.catalogued and not events[0].quote and "from the built-in catalogue",
            first.copies and "not in every copy",
            len(events) > 1 and f"the first of {len(events)} instructions is quoted",
        ),
        **desk.quoted(first.quote, first.by, first.acting_provision),
    )


def _change(desk: Desk, one: Development) -> Change:
    catalogued = one.by and one.by.catalogued and not one.quote and "from the built-in catalogue"
    return Change(
        date=one.date,
        action=one.action,
        document=one.document.label,
        id=desk.id_of(one.document),
        provisions=_provisions(one.provisions),
        some_matters_only=one.partial,
        until=one.until,
        doubtful=one.doubtful,
        note=f"as the register {one.register} lists it" if one.register else listed(catalogued),
        **desk.quoted(one.quote and abridged(one.quote, _LONGEST_QUOTE), one.by, one.acting_provision),
    )


def _provisions(cited: Sequence[str]) -> str | None:
    return listed(*map(spelt_out, cited), separator=", ")
