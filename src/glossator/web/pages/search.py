"""The start page, which searches the library."""

from typing import Annotated

from fastapi import Query
from fastapi.responses import Response
from pydantic import BaseModel, Field

from glossator.answers import State
from glossator.web import snippets
from glossator.web.context import Context
from glossator.web.pages.common import BlankIsNone, Day, page_router

router = page_router()


class SearchForm(BaseModel):
    q: str = Field("", max_length=500)
    type: str = ""
    status: Annotated[State | None, BlankIsNone] = None
    role: str = ""
    since: Day = None
    until: Day = None
    limit: int = Field(20, ge=1, le=5000)


@router.get("/")
def start(context: Context, form: Annotated[SearchForm, Query()]) -> Response:
    with context.library() as library, library.transaction():
        roles = [form.role] if form.role else []
        filters = {"type": form.type, "since": form.since, "until": form.until, "status": form.status}
        hits = library.search(
            form.q,
            type=form.type,
            since=form.since,
            until=form.until,
            status=form.status,
            roles=roles,
            limit=form.limit,
        )
        called = library.find(form.q) if form.q and not roles and not any(filters.values()) else []
        hits = sorted(hits, key=lambda hit: hit.document not in called)
        called = [one for one in called if one not in [hit.document for hit in hits]]
        size = len(library)
    return context.render("start.html", size=size, form=form, hits=hits, called=called, mark=snippets.highlighted)
