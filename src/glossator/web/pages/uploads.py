"""Files that were dropped, until they are kept."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Query
from fastapi.responses import Response

from glossator.document import Document, Failure
from glossator.web import keeping
from glossator.web.context import Context, Result
from glossator.web.keeping import Novelty
from glossator.web.pages.common import page_router, see
from glossator.web.pages.receiving import receive
from glossator.web.refusals import RequestError
from glossator.web.uploads import Uploads
from glossator.writers.document_view import view

router = page_router()

Before = Annotated[list[Novelty], Query()]
"""For each document. The library cannot tell afterwards, so the address carries it."""


@router.post("/upload")
def receive_documents(context: Context, uploads: Uploads) -> Response:
    return receive(context, uploads, "/upload", "/uploads")


@router.get("/uploads/{batch}")
def uploads(context: Context, batch: str) -> Response:
    documents, failures = context.tray.documents(batch), context.tray.failures(batch)
    with context.library() as library, library.transaction():
        novelties = {token: keeping.novelty(library, document) for token, document in documents.items()}
    return context.render("uploads.html", documents=documents, novelties=novelties, failures=failures, batch=batch)


@router.get("/upload/{token}")
def upload(context: Context, token: str) -> Response:
    document = context.tray.document(token)
    with context.library() as library, library.transaction():
        novelty = keeping.novelty(library, document)
        shown = view(document, context.say, context.analyzer.overview, context.link)
    values = {"view": shown, "token": token, "held": keeping.as_instrument(document), "novelty": novelty}
    return context.render("upload.html", 200, result=Result(document.source, date.today()), **values)


@router.post("/upload/{token}/keep")
def keep(context: Context, token: str) -> Response:
    return _keep(context, [context.tray.document(token)], f"/upload/{token}/kept")


@router.post("/uploads/{batch}/keep")
def keep_all(context: Context, batch: str) -> Response:
    return _keep(context, context.tray.documents(batch).values(), f"/uploads/{batch}/kept")


@router.get("/upload/{token}/kept")
def kept(context: Context, token: str, was: Before) -> Response:
    return _receipts(context, [context.tray.document(token)], was, ())


@router.get("/uploads/{batch}/kept")
def all_kept(context: Context, batch: str, was: Before) -> Response:
    return _receipts(context, context.tray.documents(batch).values(), was, context.tray.failures(batch))


def _keep(context: Context, documents: Collection[Document], receipts: str) -> Response:
    """All of them or, if the request is stopped, none."""
    with context.library() as library, library.transaction(write=True):
        before = [keeping.keep(library, document) for document in documents]
    return see(f"{receipts}?{urlencode({'was': before}, doseq=True)}")


def _receipts(
    context: Context, documents: Collection[Document], before: Sequence[Novelty], failures: Sequence[Failure]
) -> Response:
    if len(before) != len(documents):
        raise RequestError(404, "this address is not complete")
    with context.library() as library, library.transaction():
        receipts = [keeping.receipt(library, *pair) for pair in zip(documents, before, strict=True)]
        changed = [review for review in map(library.review, library.watches()) if review.changed]
    return context.render("kept.html", receipts=receipts, failures=failures, changed=changed)
