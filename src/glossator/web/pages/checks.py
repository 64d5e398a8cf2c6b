"""The check of a contract or a draft, or of several."""

from datetime import date
from typing import Annotated, Literal, NamedTuple

from fastapi import Depends, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from pydantic import TypeAdapter, ValidationError

from glossator.checks import Check
from glossator.web import upload_checks
from glossator.web.context import Context, Result
from glossator.web.days import OptionalDay
from glossator.web.finding_marks import finding_marks
from glossator.web.pages.common import page_router
from glossator.web.pages.receiving import receive
from glossator.web.refusals import RequestError
from glossator.web.uploads import Uploads
from glossator.writers import check_notes
from glossator.writers.document_view import view

router = page_router()
_DAYS = TypeAdapter(dict[str, OptionalDay])


def _own_dates(request: Request) -> dict[str, date]:
    """Each text of a batch has a field of its own, by its number: `dated-3`."""
    try:
        given = _DAYS.validate_python(
            {key: day for key, day in request.query_params.items() if key.startswith("dated-")}
        )
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
    return {key: day for key, day in given.items() if day}


OwnDates = Annotated[dict[str, date], Depends(_own_dates)]


def date_field(token: str) -> str:
    return f"dated-{token.partition('-')[2]}"


class Checked(NamedTuple):
    token: str
    check: Check
    date_field: str
    is_watched: bool


@router.get("/check")
def check_form(context: Context) -> Response:
    with context.library():  # for the banner of a stale one
        return context.render("check_form.html", text="")


@router.get("/check/{token}/edit")
def edit(context: Context, token: str) -> Response:
    """The form is emptied once it is sent, so Back does not bring a pasted draft back."""
    return context.render("check_form.html", text=context.tray.document(token).text)


@router.post("/check")
def receive_contracts(context: Context, uploads: Uploads) -> Response:
    return receive(context, uploads, "/check", "/checks", "vn")  # a contract may be in English


@router.get("/check/{token}")
def one(
    context: Context,
    token: str,
    on: OptionalDay = None,
    dated: OptionalDay = None,
    format: Literal["csv", "docx"] | None = None,
) -> Response:
    contract, batch = context.tray.document(token), token.partition("-")[0]
    original = context.tray.original(batch, contract.source)
    with context.library() as library, library.transaction():
        check = upload_checks.check_upload(library, contract, on, dated)
        text = upload_checks.text_source(contract)
        watch = next((watch for watch in library.watches() if watch.text == text), None)
        result = Result(context.say("Check of {name}", name=check.source), check.on)
        if format == "csv":
            return upload_checks.as_csv(result, [check], context.say)
        if format == "docx":
            if original is None:
                raise RequestError(422, "only a .docx can have comments")
            return upload_checks.as_word(result, original, contract, check, context.say)
        marks, notes = finding_marks(check, context.say, context.addresses)
        return context.render(
            "check.html",
            result=result,
            check=check,
            view=view(contract, context.say, context.analyzer.overview, marks=marks, pins=notes),
            token=token,
            batch=batch if len(context.tray.batch(batch)) > 1 else None,
            date_field=date_field(token),
            given=dated,
            watch=watch,
            has_word=original is not None,
        )


@router.get("/checks/{batch}")
def several(
    context: Context, batch: str, own_dates: OwnDates, on: OptionalDay = None, format: Literal["csv"] | None = None
) -> Response:
    on, checked, failures = on or date.today(), list[Checked](), context.tray.failures(batch)
    with context.library() as library, library.transaction():
        watches = library.watches()
        texts, names = {watch.text for watch in watches}, {watch.name for watch in watches if watch.text}
        for token, contract in context.tray.documents(batch).items():
            check = upload_checks.check_upload(library, contract, on, own_dates.get(date_field(token)))
            checked.append(Checked(token, check, date_field(token), upload_checks.text_source(contract) in texts))
        checked.sort(key=lambda one: check_notes.gravity(one.check))
        result = Result(context.say("Check of several texts"), on)
        if format == "csv":
            return upload_checks.as_csv(result, [one.check for one in checked], context.say, failures)
        values = {"checked": checked, "failures": failures, "own_dates": own_dates, "watched_names": names}
        return context.render("check_batch.html", 200, result=result, batch=batch, **values)
