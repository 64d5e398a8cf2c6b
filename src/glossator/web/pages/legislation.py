"""A law that the library holds."""

from fastapi.responses import Response

from glossator.answers import Instrument, Status
from glossator.library.library import Library
from glossator.web import changed_provisions
from glossator.web.context import Context
from glossator.web.pages.common import page_router
from glossator.writers.document_view import view

router = page_router()


def page(context: Context, library: Library, held: Instrument, answer: Status) -> Response:
    stored, copies = library.document(held), library.copies(held)
    changes = changed_provisions.changes(stored, answer)
    doubts = [
        event
        for event in answer.history
        if event.standing in ("unmatched", "disputed")
        or (
            event.action in ("ends", "suspends")
            and (
                event.standing in ("possible", "confirmed", "rejected")
                or (event.standing == "explicit" and not event.date)
            )
        )
    ]
    shown = view(stored, context.say, context.analyzer.overview, context.link)
    marks = {"changes": changes.by_paragraph, "ended": changes.ended, "doubts": doubts}
    return context.render("legislation.html", 200, result=None, answer=answer, view=shown, copies=copies, **marks)
