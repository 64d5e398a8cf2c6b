"""The tool `search`."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta

from glossator.answers import State
from glossator.document import Outcome
from glossator.hits import Hit
from glossator.india.front import Excerpter, mention_of
from glossator.library.search_filters import Filters
from glossator.mcp.citing import NOT_GOOD_LAW
from glossator.mcp.desk import ENGLISH, Desk, jurisdiction_of
from glossator.mcp.forms import Answer, On, Request, Row, Short, day_or_none, day_or_today, remarked
from glossator.writers.wording import whose

Several = Annotated[tuple[Short, ...], Meta(max_length=20)]
Issued = Annotated[Short, Meta(description="A bound on the date of issue or decision.")]
_WORDS = 'All must occur; accents are optional. OR joins two words or "quoted phrases". Or a name or a citation.'


class SearchRequest(Request, frozen=True, kw_only=True):
    query: Annotated[Short, Meta(description=_WORDS)] = ""
    like: Annotated[str, Meta(max_length=5_000, description="Rank by likeness to this description of facts.")] = ""
    type: Annotated[Short, Meta(description="Such as law, code, decree, circular or judgment.")] = ""
    on: On = ""
    status: Annotated[State | Literal[""], Meta(description="Of legislation, on that date.")] = ""
    since: Issued = ""
    until: Issued = ""
    court: Annotated[Several, Meta(description='Such as "SC" or "Delhi High Court".')] = ()
    judge: Several = ()
    statute: Annotated[Several, Meta(description='Only what cites each: "Section 302 IPC".')] = ()
    outcome: tuple[Outcome, ...] = ()
    roles: Annotated[Several, Meta(description="Only in sentences of these roles: RATIO, RPC, ISSUE, FAC.")] = ()
    limit: Annotated[int, Meta(ge=1, le=100)] = 10
    skip: Annotated[int, Meta(ge=0, le=900, description="Leave out so many of the best hits.")] = 0


class Found(Row, frozen=True, kw_only=True):
    id: Annotated[str, Meta(description="Of the article, if the hit is one. Give it as the query of another call.")]
    document: str
    heading: str | None = None
    issued: date | None = None
    status: State | None = None
    outcome: Outcome | None = None
    place: str | None = None
    quote: str | None = None
    at: Annotated[int | None, Meta(description="Give it to `paragraphs`.")] = None
    caution: str | None = None


class SearchAnswer(Answer, frozen=True, kw_only=True):
    on: date
    since: date | None = None
    until: date | None = None
    matches: Annotated[int | None, Meta(description="In the whole library; null if there are more, uncounted.")]
    hits: tuple[Found, ...] = ()


def search(desk: Desk, asked: SearchRequest) -> SearchAnswer:
    """Find Vietnamese legislation and Indian judgments, best first. It matches words and not meanings: use a few, in
    the documents' own language. A hit is only a snippet, so read on with `text` or `paragraphs`."""
    on, since, until = day_or_today(asked.on), day_or_none(asked.since), day_or_none(asked.until)
    filters = Filters(
        type=asked.type or None,
        since=since,
        until=until,
        status=asked.status or None,
        roles=asked.roles,
        court=asked.court,
        judge=asked.judge,
        statute=asked.statute,
        outcome=asked.outcome,
    )
    is_empty, last = not len(desk.library), asked.skip + asked.limit
    found = desk.library.results(asked.query, filters, like=asked.like or None, catalogue=is_empty, on=on, limit=last)
    hits = found.hits[asked.skip :]
    unsure = sum(hit.complete is False for hit in hits)
    gaps = [
        "No text is held, so only the names of the catalogue's laws were searched." if is_empty else None,
        None if found.hits else "Nothing has these words and fits the filters. The law may use other words.",
        f"More hits follow these; skip={last} gives them." if found.has_more else None,
        f"Hits whose wording on the date is not sure: {unsure}." if unsure else None,
    ]
    jurisdictions = [jurisdiction_of(hit.document) for hit in hits] or ["vn", "in"]
    limits = [NOT_GOOD_LAW] if any(hit.status is None for hit in hits) else []
    return SearchAnswer(
        on=on,
        since=since,
        until=until,
        matches=found.total,
        hits=tuple(_found(desk, hit) for hit in hits),
        completeness=desk.completeness(jurisdictions, gaps, limits),
    )


def _found(desk: Desk, hit: Hit) -> Found:
    document, place, at = hit.document, hit.pinpoint or hit.provision, None
    if document.source and jurisdiction_of(document) == "in":
        judgment = desk.library.document(document)
        at = hit.start or 0
        place = mention_of(judgment, at, Excerpter(judgment)).place
    return Found(
        id=hit.query or desk.id_of(document),
        document=document.label,
        heading=hit.heading,
        issued=document.identity.issued,
        status=hit.status,
        outcome=document.identity.outcome,
        place=place,
        quote=hit.snippet or None,
        at=at,
        caution=remarked(
            *(edge.tell(ENGLISH) for edge in hit.negative[:1]),
            whose(hit.opinion, ENGLISH),
            hit.note,
            hit.changed and "Amended since it was enacted, or may have been.",
            hit.complete is False and "Its wording on the date is not sure; `text` says why.",
            not document.source and "The library does not hold its text.",
        ),
    )
