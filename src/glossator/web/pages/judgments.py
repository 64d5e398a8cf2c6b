"""A judgment that the library holds."""

from fastapi.responses import Response

from glossator.answers import Instrument, Status
from glossator.library.library import Library
from glossator.web.context import Context
from glossator.web.pages.common import page_router
from glossator.writers.document_view import view

router = page_router()


def page(context: Context, library: Library, held: Instrument, answer: Status) -> Response:
    stored, copies = library.document(held), library.copies(held)
    shown = view(stored, context.say, context.analyzer.overview, context.link)
    return context.render("judgment.html", answer=answer, view=shown, copies=copies)
