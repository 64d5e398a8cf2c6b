"""Files that were dropped, until they are kept."""

from typing import Literal

from fastapi import Request
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException

from glossator.document import Failure
from glossator.web.context import Context
from glossator.web.pages.common import page_router, see
from glossator.web.uploads import Uploads
from glossator.writers.document_view import view

router = page_router()


@router.post("/upload")
@router.post("/check")
def receive(request: Request, uploads: Uploads, context: Context) -> Response:
    purpose = request.url.path
    results = context.analyze(uploads, "vn" if purpose == "/check" else None)  # a contract may be in English
    if all(isinstance(result, Failure) for result in results):
        raise HTTPException(422, "; ".join(map(str, results)))
    token = context.tray.put(results, sum(len(upload.data) for upload in uploads))
    address = f"{purpose}/{token}-0" if len(results) == 1 else f"/uploads/{token}?purpose={purpose[1:]}"
    return JSONResponse({"location": address}) if "json" in request.headers.get("accept", "") else see(address)


@router.get("/uploads/{batch}")
def uploads(context: Context, batch: str, purpose: Literal["upload", "check"] = "upload") -> Response:
    failures = [result for result in context.tray.batch(batch) if isinstance(result, Failure)]
    return context.render(
        "uploads.html", documents=context.tray.documents(batch), failures=failures, batch=batch, purpose=purpose
    )


@router.get("/upload/{token}")
def upload(context: Context, token: str) -> Response:
    held = context.tray.document(token)
    with context.library() as library:
        is_copy = any(one.source and one.key == held.identity.key for one in library.find(held.identity.key or ""))
    return context.render(
        "upload.html",
        view=view(held, context.say, context.analyzer.overview, context.address),
        token=token,
        is_copy=is_copy,
    )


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
    return context.render("message.html", title=context.say("Kept"), message=message, candidates=kept, sign_in=False)
