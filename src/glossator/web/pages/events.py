"""A user's verdict on an event."""

from typing import Annotated, Literal

from fastapi import Form
from fastapi.responses import Response

from glossator.library.finding import Name
from glossator.web.context import Context
from glossator.web.pages.common import Citation, Day, page_router, see

router = page_router()


@router.post("/event")
def judge_event(
    context: Context,
    q: Citation,
    event: Annotated[str, Form()],
    verdict: Annotated[Literal["confirm", "reject", "undo"], Form()],
    day: Annotated[Day, Form()] = None,
) -> Response:
    with context.library() as library:
        instrument = library.instrument(Name(q))
        if verdict == "confirm":
            library.confirm(Name(q), event, day)
        elif verdict == "reject":
            library.reject(Name(q), event)
        else:
            library.undo(event)
    return see(context.address(instrument))
