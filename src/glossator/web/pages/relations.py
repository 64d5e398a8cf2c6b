"""What others do to a document, and what it does to them."""

from typing import Annotated

from fastapi import Query
from fastapi.responses import Response

from glossator.library.finding import Name
from glossator.web.context import Context
from glossator.web.pages.common import Citation, Day, page_router, unresolved

router = page_router()


@router.get("/relations")
def relations(context: Context, q: Citation, on: Day = None, limit: Annotated[int, Query(ge=1)] = 25) -> Response:
    with context.library() as library, library.transaction():
        answer = library.status(q, on)
        if not answer.document:
            return unresolved(context, answer)
        return context.render("relations.html", answer=answer, relations=library.show(Name(q)), limit=limit)
