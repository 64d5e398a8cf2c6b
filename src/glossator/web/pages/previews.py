"""What a reference shows before it is followed."""

from fastapi.responses import Response

from glossator.web.context import Context
from glossator.web.pages.common import Citation, Day, page_router

router = page_router()


@router.get("/preview")
def preview(context: Context, q: Citation, provision: Citation = "", on: Day = None) -> Response:
    with context.library() as library, library.transaction():
        provisions = [provision] if provision else []
        answer = library.status(q, on, provisions=provisions)
        dated = library.text(q, on, provisions=provisions) if provision else None
        return context.render("preview.html", answer=answer, dated=dated)
