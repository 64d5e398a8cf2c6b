"""Watched contracts: looking at them, which changes nothing, and watching, acknowledging and stopping."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Literal

from fastapi import Form
from fastapi.responses import Response

from glossator.checks import Review, Watch
from glossator.errors import AmbiguousError, NotFoundError
from glossator.library.library import Library
from glossator.web import upload_checks
from glossator.web.context import Context, Result
from glossator.web.days import OptionalDay
from glossator.web.pages import common
from glossator.web.pages.checks import OwnDates, date_field
from glossator.web.pages.common import page_router, see
from glossator.writers import check_notes

router = page_router()
Field = Annotated[str, Form(max_length=2000)]


def find(library: Library, handle: str) -> Watch:
    for watch in library.watches():
        if watch.handle == handle:
            return watch
    raise NotFoundError("this contract is no longer watched")


@router.get("/watched")
def watched(context: Context, on: OptionalDay = None, format: Literal["csv"] | None = None) -> Response:
    on = on or date.today()
    with context.library() as library, library.transaction():
        reviews = [library.review(watch, on) for watch in library.watches()]
        reviews.sort(key=_urgency)
        result = Result(context.say("Watched contracts"), on)
        if format == "csv":
            return upload_checks.as_csv(result, [review.check for review in reviews], context.say)
        return context.render("watched.html", result=result, reviews=reviews)


def _urgency(review: Review) -> tuple[object, ...]:
    return not review.changed, check_notes.gravity(review.check), review.watch.name


@router.post("/check/{token}/watch")
def watch_one(
    context: Context,
    token: str,
    name: Field = "",
    overwrite: Annotated[bool, Form()] = False,
    dated: OptionalDay = None,
) -> Response:
    contract = context.tray.document(token)
    with context.library() as library:
        try:
            library.watch(contract, dated=dated, name=name, overwrite=overwrite)
        except AmbiguousError:
            return context.render("watch_name.html", 409, taken=name.strip(), token=token, given=dated)
        text = upload_checks.text_source(contract)
        (watch,) = (watch for watch in library.watches() if watch.text == text)
    return see(f"/watched#watch-{watch.handle}")


@router.post("/checks/{batch}/watch")
def watch_all(context: Context, batch: str, own_dates: OwnDates, back: Field = "") -> Response:
    """One whose name another text has is left, and the batch's page says so."""
    with context.library() as library, library.transaction(write=True):
        texts = {watch.text for watch in library.watches()}
        for token, contract in context.tray.documents(batch).items():
            if upload_checks.text_source(contract) not in texts:
                with suppress(AmbiguousError):
                    library.watch(contract, dated=own_dates.get(date_field(token)), name=contract.source)
    return common.back(context, back)


@router.post("/watched/{handle}/acknowledge")
def acknowledge(context: Context, handle: str, standing: Field, back: Field = "") -> Response:
    with context.library() as library:
        library.acknowledge(find(library, handle), standing)
    return common.back(context, back)


@router.get("/watched/{handle}/stop")
def ask_to_stop(context: Context, handle: str) -> Response:
    with context.library() as library:
        return context.render("watch_stop.html", watch=find(library, handle))


@router.post("/watched/{handle}/stop")
def stop(context: Context, handle: str) -> Response:
    with context.library() as library:
        library.unwatch(find(library, handle).source)
    return see("/watched")
