"""What started, ended or was amended in a period, and what is to come."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby
from operator import attrgetter
from typing import Annotated, NamedTuple

from fastapi import Query
from fastapi.responses import Response

from glossator.answers import INDIAN_TYPES, VERBS, Development
from glossator.document import Action
from glossator.language import N_
from glossator.web.addresses import Addresses
from glossator.web.context import Context, Result
from glossator.web.days import OptionalDay
from glossator.web.law_links import LawLinks
from glossator.web.pages.common import BlankIsNone, Citation, page_router
from glossator.web.refusals import RequestError

router = page_router()
_RECENT = timedelta(365)
_FIRST, _MORE = 50, 200
Shown = Annotated[int, Query(ge=1)]


class Stretch(NamedTuple):
    name: str
    """Also that of the parameter which says how many to show."""
    title: str
    developments: Sequence[Development]
    limit: int | None


@router.get("/changes")
def changes(
    context: Context,
    q: Citation = "",
    since: OptionalDay = None,
    until: OptionalDay = None,
    action: Annotated[Action | None, BlankIsNone] = None,
    coming: Shown = _FIRST,
    past: Shown = _FIRST,
    undated: Shown = _FIRST,
) -> Response:
    """With no first day, it is the year to the last day or to today, or all of one law's life."""
    today, q = date.today(), q.strip()
    first = since or (date.min if q else max(min(until or today, today), date.min + _RECENT) - _RECENT)
    with context.library() as library, library.transaction():
        answer = library.status(q) if q else None
        if answer and answer.document and answer.document.identity.type in INDIAN_TYPES:
            raise RequestError(422, "changes are listed only for Vietnamese legislation")
        is_unsettled = answer is not None and answer.document is None
        found = [] if is_unsettled else library.changes(q or None, since=first, until=until)
        chosen = [one for one in found if action in (None, one.action)]
        dated = [(one.date, one) for one in chosen if one.date]
        stretches = [
            Stretch("coming", N_("To come"), [one for day, one in dated if day > today], coming),
            Stretch("past", N_("Already happened"), [one for day, one in reversed(dated) if day <= today], past),
            Stretch("undated", N_("Date not given"), [one for one in chosen if not one.date], undated),
        ]
        return context.render(
            "changes.html",
            404 if answer and is_unsettled and not answer.candidates else 200,
            result=None if is_unsettled else Result(context.say("Changes in the law"), today),
            answer=answer,
            since=first if first > date.min else None,
            until=until,
            given={"q": q, "since": since or "", "until": until or "", "action": action or ""},
            counts=Counter(one.action for one in found),
            stretches=[one._replace(limit=None) if context.saving else one for one in stretches if one.developments],
            step=_MORE,
            by_day=lambda developments: groupby(developments, attrgetter("date")),
            VERBS=VERBS,
            on_day=lambda day: Addresses(library, day, finds_places=False),  # or each law is replayed for each day
            comparison=_comparison,
        )


def _comparison(one: Development) -> str | None:
    """Of the day before with the day itself, if words changed in a text that is held."""
    is_reworded = one.action in ("amends", "inserts", "corrects") or (one.action == "ends" and one.provisions)
    if not (is_reworded and one.date and one.document.source):
        return None
    return LawLinks(Addresses(None, None), one.document).change(one.date)
