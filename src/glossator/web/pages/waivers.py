"""Waiving a finding of an upload or of a watched contract, and taking that back."""

from typing import Annotated

from fastapi import Form
from fastapi.responses import Response
from pydantic import BaseModel, Field

from glossator.checks import Check
from glossator.errors import NotFoundError
from glossator.library.library import Library
from glossator.web import upload_checks
from glossator.web.context import Context
from glossator.web.days import OptionalDay
from glossator.web.pages import common, watched
from glossator.web.pages.common import page_router

router = page_router()


class WaiverForm(BaseModel):
    finding: list[str]
    note: str = Field("", max_length=2000)
    undo: bool = False
    back: str = ""


@router.post("/check/{token}/waive")
def of_upload(
    context: Context, token: str, form: Annotated[WaiverForm, Form()], on: OptionalDay = None, dated: OptionalDay = None
) -> Response:
    with context.library() as library, library.transaction(write=True):
        _apply(library, upload_checks.check_upload(library, context.tray.document(token), on, dated), form)
    return common.back(context, form.back)


@router.post("/watched/{handle}/waive")
def of_watched(context: Context, handle: str, form: Annotated[WaiverForm, Form()], on: OptionalDay = None) -> Response:
    with context.library() as library, library.transaction(write=True):
        _apply(library, library.review(watched.find(library, handle), on).check, form)
    return common.back(context, form.back)


def _apply(library: Library, check: Check, form: WaiverForm) -> None:
    findings = {finding.id: finding for finding in check.findings}
    for wanted in dict.fromkeys(form.finding):
        if wanted not in findings:
            raise NotFoundError("this finding has changed since it was shown; look at it again")
        if form.undo:
            library.unwaive(wanted)
        else:
            library.waive(findings[wanted], form.note)
