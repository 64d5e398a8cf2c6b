"""Choosing and removing what the library holds."""

from typing import Annotated, Literal

from fastapi import Form
from fastapi.responses import Response

from glossator.library.finding import Name
from glossator.web.context import Context
from glossator.web.pages.common import page_router, see

router = page_router()


@router.post("/copy")
def judge_copy(
    context: Context,
    copy_id: Annotated[str, Form()],
    verdict: Annotated[Literal["choose", "unchoose", "remove"], Form()],
) -> Response:
    with context.library() as library:
        instrument = library.instrument(Name(copy_id))
        {"choose": library.choose, "unchoose": library.unchoose, "remove": library.remove}[verdict](Name(copy_id))
        return see(context.address(instrument) if library.find(instrument.key) else "/")
