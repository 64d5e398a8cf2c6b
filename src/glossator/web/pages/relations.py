"""What others do to a law, a case or a section, and what it does to them."""

from typing import Annotated

from fastapi import Query
from fastapi.responses import Response

from glossator.answers import INDIAN_TYPES, spelt_out
from glossator.library.finding import Name
from glossator.web.context import Context, Result
from glossator.web.days import OptionalDay
from glossator.web.pages.common import Citation, page_router, unresolved

router = page_router()


@router.get("/relations")
def relations(
    context: Context, q: Citation, on: OptionalDay = None, provision: Annotated[list[Citation] | None, Query()] = None
) -> Response:
    asked = [words.strip() for words in provision or () if words.strip()]
    with context.library() as library, library.transaction():
        answer = library.status(q, on, provisions=asked)
        if not (document := answer.document):
            return unresolved(context, answer, next(iter(asked), ""))
        subject = f"{spelt_out(', '.join(answer.provisions))} {document.label}".strip()
        values: dict[str, object] = {"answer": answer, "subject": subject}
        result = Result(subject, answer.on)
        if document.identity.type == "statute":  # it cites nothing, and its status has all that cite it
            return context.render("statute.html", 200, result=result, **values)
        values["relations"] = library.show(Name(q), provisions=asked)
        if document.identity.type in INDIAN_TYPES:
            return context.render("case.html", 200, result=result, **values)
        return context.render("relations.html", 200, result=result, whole=library.query_for(document), **values)
