"""Files that were dropped, until they are kept."""

from fastapi.responses import Response

from glossator.web.context import Context
from glossator.web.pages.common import page_router, see
from glossator.web.pages.receiving import receive
from glossator.web.uploads import Uploads
from glossator.writers.document_view import view

router = page_router()


@router.post("/upload")
def receive_documents(context: Context, uploads: Uploads) -> Response:
    return receive(context, uploads, "/upload", "/uploads")


@router.get("/uploads/{batch}")
def uploads(context: Context, batch: str) -> Response:
    documents, failures = context.tray.documents(batch), context.tray.failures(batch)
    return context.render("uploads.html", documents=documents, failures=failures, batch=batch, purpose="upload")


@router.get("/upload/{token}")
def upload(context: Context, token: str) -> Response:
    held = context.tray.document(token)
    with context.library() as library, library.transaction():
        is_copy = any(one.source and one.key == held.identity.key for one in library.find(held.identity.key or ""))
        shown = view(held, context.say, context.analyzer.overview, context.link)
    return context.render("upload.html", view=shown, token=token, is_copy=is_copy)


@router.post("/upload/{token}/keep")
def keep(context: Context, token: str) -> Response:
    (kept,) = context.keep(context.tray.document(token))
    return see(context.address(kept))


@router.post("/uploads/{batch}/keep")
def keep_all(context: Context, batch: str) -> Response:
    kept = context.keep(*context.tray.documents(batch).values())
    if not context.notices:
        return see("/")
    message = ". ".join(notice.removesuffix(".") for notice in context.notices)
    return context.render("message.html", title=context.say("Kept"), message=message, candidates=kept)
