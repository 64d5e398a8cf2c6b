"""The check of a contract or a draft."""

from fastapi.responses import Response

from glossator.web.context import Context
from glossator.web.finding_marks import finding_marks
from glossator.web.pages.common import Day, page_router
from glossator.web.pages.receiving import receive
from glossator.web.uploads import Uploads
from glossator.writers.document_view import view

router = page_router()


@router.get("/check")
def check_form(context: Context) -> Response:
    with context.library():  # for the banner of a stale one
        return context.render("check.html", check=None)


@router.post("/check")
def receive_contracts(context: Context, uploads: Uploads) -> Response:
    return receive(context, uploads, "/check", "/checks", "vn")  # a contract may be in English


@router.get("/checks/{batch}")
def checks(context: Context, batch: str) -> Response:
    documents, failures = context.tray.documents(batch), context.tray.failures(batch)
    return context.render("uploads.html", documents=documents, failures=failures, batch=batch, purpose="check")


@router.get("/check/{token}")
def check(context: Context, token: str, on: Day = None) -> Response:
    contract = context.tray.document(token)
    with context.library() as library:
        result = library.check(contract, on)
    shown = view(
        contract,
        context.say,
        context.analyzer.overview,
        marks=finding_marks(result, context.say, context.addresses),
    )
    return context.render("check.html", check=result, view=shown)
