"""The start page, which searches the library."""

import os
import shlex
from datetime import date
from pathlib import Path
from typing import Annotated

from fastapi import Query
from fastapi.responses import Response
from pydantic import BaseModel, Field

from glossator.answers import STALE, State
from glossator.errors import LibraryError
from glossator.hits import Results
from glossator.library.library import Library
from glossator.library.search_filters import Filters
from glossator.web import snippets
from glossator.web.context import Context, Result
from glossator.web.days import OptionalDay
from glossator.web.pages.common import BlankIsNone, page_router, see

router = page_router()

MOST_HITS = 5000
"""On one page, a saved one too. Each has its status worked out."""


class SearchForm(BaseModel):
    q: str = ""
    like: str = ""
    type: str = ""
    status: Annotated[State | None, BlankIsNone] = None
    since: OptionalDay = None
    until: OptionalDay = None
    year: str = ""
    court: str = ""
    judge: str = ""
    statute: str = ""
    outcome: str = ""
    role: str = ""
    on: OptionalDay = None
    catalogue: bool = False
    limit: int = Field(20, ge=1, le=MOST_HITS)

    @property
    def filters(self) -> Filters:
        """A name may have a comma, so semicolons part several."""
        listed = (self.role, self.court, self.judge, self.year, self.statute, self.outcome)
        several = (tuple(filter(None, map(str.strip, field.split(";")))) for field in listed)
        return Filters(self.type or None, self.since, self.until, self.status, *several)

    @property
    def is_narrowed(self) -> bool:
        return self.filters != Filters() or bool(self.like.strip())


@router.get("/")
def start(context: Context, form: Annotated[SearchForm, Query()]) -> Response:
    results = refusal = None
    with context.library() as library, library.transaction():
        cited = None if form.is_narrowed else library.provision_cited(form.q, form.on)
        if cited and len(cited.provisions) == 1:
            return see(context.address(cited.document, provision=cited.provisions[0]))
        size = len(library)
        in_catalogue = form.catalogue or not size
        try:
            results = _search(library, form, in_catalogue, MOST_HITS if context.saving else form.limit)
        except LibraryError as error:
            if error.__cause__:  # the library's file is at fault, not the form
                raise
            refusal = context.say.of(error)
        # Behind a proxy every client seems to be on this machine, so with a token none is told the path.
        path = None if context.request.app.state.token else _quoted(library.path)
        stale = context.say(STALE, count=context.stale)  # which has a banner of its own
        name = " ".join([context.say("Search"), form.q])
        return context.render(
            "start.html",
            422 if refusal else 200,
            result=Result(name, form.on or date.today()) if results and results.hits else None,
            form=form,
            results=results,
            refusal=refusal,
            notices=[notice for notice in dict.fromkeys(context.notices) if notice != stale],
            size=size,
            in_catalogue=in_catalogue,
            path=path,
            mark=snippets.highlighted,
            MOST_HITS=MOST_HITS,
        )


def _search(library: Library, form: SearchForm, catalogue: bool, limit: int) -> Results:
    like = form.like.strip() or None
    return library.results(form.q, form.filters, like=like, catalogue=catalogue, on=form.on, limit=limit)


def _quoted(path: Path) -> str:
    """For this machine's shell. On Windows no path has a double quote."""
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
