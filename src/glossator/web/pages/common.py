"""What the pages share: their fields, and where they lead when there is nothing to show."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import RedirectResponse, Response
from pydantic import BeforeValidator

from glossator.answers import Status
from glossator.web.context import Context, within_site
from glossator.web.workshop import WorkerRoute
from glossator.writers.timeline import without_ids

BlankIsNone = BeforeValidator(lambda value: value or None)  # a form sends its empty fields too
Citation = Annotated[str, Query(max_length=500)]


def page_router() -> APIRouter:
    return APIRouter(include_in_schema=False, route_class=WorkerRoute)


def see(address: str | None) -> RedirectResponse:
    return RedirectResponse(address or "/", 303)


def back(context: Context, address: str) -> RedirectResponse:
    """To the page that a form was on, as its `back` field gives it."""
    return see(within_site(address) if address else context.here)


def unresolved(context: Context, answer: Status, provision: str = "") -> Response:
    provisions = [*answer.provisions, *filter(None, [provision])]
    reason = without_ids(answer.reason, answer.history, context.say)
    values = {"title": answer.query, "message": reason, "candidates": answer.candidates}
    return context.render(
        "message.html", 200 if answer.candidates else 404, result=None, provisions=provisions, **values
    )
