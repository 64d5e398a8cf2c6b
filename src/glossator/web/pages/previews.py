"""What a reference shows before it is followed."""

from typing import Annotated

from fastapi import Query
from fastapi.responses import Response
from pydantic import StringConstraints

from glossator.answers import INDIAN_TYPES
from glossator.web.addresses import MOST_CANDIDATES, MOST_PROVISIONS
from glossator.web.context import Context
from glossator.web.days import OptionalDay
from glossator.web.pages.common import Citation, page_router

router = page_router()
_Words = Annotated[str, StringConstraints(max_length=500)]
Provisions = Annotated[list[_Words], Query(default_factory=list, max_length=MOST_PROVISIONS)]
Queries = Annotated[list[_Words], Query(default_factory=list, max_length=MOST_CANDIDATES)]


@router.get("/preview")
def preview(context: Context, q: Citation, provision: Provisions, on: OptionalDay = None) -> Response:
    provisions = list(filter(None, provision))
    with context.library() as library, library.transaction():
        answer = library.status(q, on)
        if not answer.document:
            return context.render("unsettled.html", words=q, provisions=provisions, candidates=answer.candidates)
        ask = library.status if answer.document.identity.type in INDIAN_TYPES else library.text
        parts = {one: ask(q, on, provisions=[one]) for one in provisions}
        return context.render("preview.html", answer=answer, parts=parts)


@router.get("/preview/unsettled")
def unsettled(context: Context, provision: Provisions, candidate: Queries, words: Citation = "") -> Response:
    """The words alone are not looked up again, since the document that they stand in has a say in what they mean."""
    with context.library() as library, library.transaction():
        candidates = [found[0] for found in map(library.find, candidate) if len(found) == 1]
        return context.render("unsettled.html", words=words, provisions=provision, candidates=candidates)
