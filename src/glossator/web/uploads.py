"""Uploads: taken from a request and analysed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated

from fastapi import Depends
from starlette.datastructures import UploadFile
from starlette.requests import Request

from glossator.archives.recipe import Recipe
from glossator.document import Document, Failure, Jurisdiction
from glossator.library.store import text_digest
from glossator.readers import Reader
from glossator.web import upload_names
from glossator.web.guard import UPLOAD_BYTES
from glossator.web.refusals import RequestError

MOST_DOCUMENTS = 50
"""In one request."""
_READER = Reader()


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


async def read_uploads(request: Request) -> list[Upload]:
    """The files and the text of a form, the "text" of a JSON object, or else the body itself."""
    kind = request.headers.get("content-type", "")
    if kind.startswith("multipart/form-data"):
        async with request.form(max_files=MOST_DOCUMENTS, max_part_size=UPLOAD_BYTES) as form:
            files = [file for file in form.getlist("file") if isinstance(file, UploadFile) and file.filename]
            names = upload_names.of_files([file.filename or "" for file in files])
            uploads = [Upload(name, await file.read()) for name, file in zip(names, files, strict=True)]
            text = form.get("text")
    elif kind.startswith("application/json"):
        try:
            uploads, text = [], (await request.json())["text"]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise RequestError(422, 'the body is not a JSON object with a "text"') from None
    else:
        uploads, text = [Upload("upload", body)] if (body := await request.body()) else [], None
    if isinstance(text, str) and text.strip():
        uploads.append(Upload(upload_names.of_text(text), text.encode("utf-8-sig", "replace")))
    if not uploads:
        raise RequestError(422, "choose a file or paste some text")
    return uploads


Uploads = Annotated[list[Upload], Depends(read_uploads)]


def analyze_uploads(
    uploads: Iterable[Upload], jurisdiction: Jurisdiction | None, models: tuple[Path, ...]
) -> list[bytes | Failure]:
    """Each document as JSON."""
    recipe = _recipe(jurisdiction, models)
    results: list[bytes | Failure] = []
    for upload in uploads:
        for unread in _READER.split_bytes(upload.name, upload.data):
            if len(results) == MOST_DOCUMENTS:
                raise RequestError(
                    413, "over the limit of {limit} documents at once; use `glossator add`", limit=MOST_DOCUMENTS
                )
            results.append(unread if isinstance(unread, Failure) else recipe(unread))
    return results


@cache
def _recipe(jurisdiction: Jurisdiction | None, models: tuple[Path, ...]) -> Recipe:
    return Recipe.of(jurisdiction, models, "cpu")


def for_keeping(document: Document) -> Document:
    """Two uploads with one name are two documents, so the source also says which text it is."""
    return replace(document, source=f"upload:{text_digest(document)}/{document.source}")
