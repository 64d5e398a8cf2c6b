"""A judgment that the library holds, and the brief by itself of any judgment."""

from datetime import date

from fastapi.responses import Response

from glossator.answers import Instrument, Status
from glossator.document import Document
from glossator.library.library import Library
from glossator.web.context import Context, Result
from glossator.web.days import OptionalDay
from glossator.web.pages.common import Citation, page_router, see, unresolved
from glossator.web.refusals import RequestError
from glossator.writers.document_view import view

router = page_router()


def page(context: Context, library: Library, held: Instrument, answer: Status) -> Response:
    shown = view(library.document(held), context.say, context.analyzer.overview, context.link)
    result = Result(held.label, answer.on)
    return context.render("judgment.html", result=result, answer=answer, view=shown, copies=library.copies(held))


@router.get("/brief")
def stored_brief(context: Context, q: Citation, on: OptionalDay = None) -> Response:
    with context.library() as library, library.transaction():
        answer = library.status(q, on)
        if not (held := answer.document):
            return unresolved(context, answer)
        if not held.source:
            return see(context.address(held, "/relations"))
        return _brief(context, library.document(held), context.address(held), answer)


@router.get("/upload/{token}/brief")
def uploaded_brief(context: Context, token: str) -> Response:
    return _brief(context, context.tray.document(token), f"/upload/{token}")


def _brief(context: Context, judgment: Document, whole: str | None, answer: Status | None = None) -> Response:
    if judgment.jurisdiction != "in":
        raise RequestError(404, "Only a judgment has a brief.")
    brief, _ = context.analyzer.overview(judgment)
    result = Result(f"{context.say('Brief')} {brief.identity.title or ''}", answer.on if answer else date.today())
    return context.render("judgment_brief.html", result=result, briefs=[brief], whole=whole, answer=answer)
