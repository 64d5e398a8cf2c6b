"""From a query to the page of the document that it names."""

from fastapi.responses import Response

from glossator.answers import INDIAN_TYPES, Instrument, Status
from glossator.library.library import Library
from glossator.web.context import Context
from glossator.web.days import OptionalDay
from glossator.web.pages import judgments, legislation
from glossator.web.pages.common import Citation, page_router, see, unresolved
from glossator.web.refusals import RequestError

router = page_router()


@router.get("/document")
def document(context: Context, q: Citation, provision: Citation = "", on: OptionalDay = None) -> Response:
    with context.library() as library, library.transaction():
        answer = library.status(q, on, provisions=[provision] if provision else [])
        if not (named := answer.document):
            return unresolved(context, answer, provision)
        if answer.provisions and not library.find(q):
            raise RequestError(404, "{reason}", reason=answer.reason)
        if provision or answer.provisions:
            return _provision(context, library, named, answer)
        if not named.source:
            return see(context.address(named, "/relations"))
        page = judgments.page if named.identity.type in INDIAN_TYPES else legislation.page
        return page(context, library, named, answer)


def _provision(context: Context, library: Library, named: Instrument, answer: Status) -> Response:
    """Its place in the text, or why it has none. Without a text, its own status and history."""
    if placed := next((one for one in answer.provisions if library.place(named, one, answer.on)), None):
        return see(context.address(named, provision=placed))
    if answer.provisions and not named.source:
        return see(context.addresses.url("/relations", q=library.query_for(named), provision=answer.provisions))
    listed = ", ".join(answer.provisions)
    title = context.say("{provision} of {document}", provision=listed, document=named.short_label)
    return context.render("provision.html", title=title if listed else named.label, answer=answer)
