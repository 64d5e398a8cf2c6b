"""A user's verdict on an event."""

from typing import Annotated, Literal

from fastapi import Form
from fastapi.responses import Response

from glossator.library.finding import Name
from glossator.web.context import Context
from glossator.web.days import OptionalDay
from glossator.web.pages import common
from glossator.web.pages.common import Citation, page_router

router = page_router()


@router.post("/event")
def judge_event(
    context: Context,
    q: Citation,
    event: Annotated[list[str], Form()],
    verdict: Annotated[Literal["confirm", "reject", "undo"], Form()],
    day: Annotated[OptionalDay, Form()] = None,
    back: Annotated[str, Form()] = "",
) -> Response:
    """Several events are judged together where a timeline shows them as one."""
    with context.library() as library, library.transaction(write=True):
        for judged in dict.fromkeys(event):
            if verdict == "confirm":
                library.confirm(Name(q), judged, day)
            elif verdict == "reject":
                library.reject(Name(q), judged)
            else:
                library.undo(judged)
    return common.back(context, back)
