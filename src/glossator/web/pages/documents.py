"""From a query to the page of the document that it names."""

from fastapi.responses import Response

from glossator.answers import INDIAN_TYPES
from glossator.web.context import Context
from glossator.web.pages import judgments, legislation
from glossator.web.pages.common import Citation, Day, page_router, see, unresolved
from glossator.web.refusals import RequestError
from glossator.writers.marking import anchor

router = page_router()


@router.get("/document")
def document(context: Context, q: Citation, on: Day = None) -> Response:
    with context.library() as library, library.transaction():
        answer = library.status(q, on)
        if not answer.document:
            return unresolved(context, answer)
        if answer.provisions and not library.find(q):
            raise RequestError(404, "{reason}", reason=answer.reason)
        if answer.document.identity.type == "statute":  # its relations are those of the sections asked for
            return see(f"/relations?{context.request.url.query}")
        if not answer.document.source:
            return see(context.address(answer.document, "/relations"))
        if answer.provisions:  # the page's banner is of the whole document, and its notes of the provisions
            return see(f"{context.address(answer.document)}#{anchor(answer.provisions[0])}")
        page = judgments.page if answer.document.identity.type in INDIAN_TYPES else legislation.page
        return page(context, library, answer.document, answer)
