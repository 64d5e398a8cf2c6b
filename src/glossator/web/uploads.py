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
from glossator.web.fields import MOST_DOCUMENTS, read_fields
from glossator.web.guard import UPLOAD_BYTES
from glossator.web.refusals import RequestError
from glossator.writers import json

_READER = Reader()


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


async def read_uploads(request: Request) -> list[Upload]:
    """The files and the text of a form, the "text" of a JSON object, or else the body itself."""
    fields = await read_fields(request)
    if fields is None:
        uploads = [Upload("upload", body)] if (body := await request.body()) else []
    elif not any(name in ("file", "text") for name, _ in fields):
        raise RequestError(422, 'the body has no "text" and no "file"')
    else:
        files = [file for name, file in fields if name == "file" and isinstance(file, UploadFile) and file.filename]
        names = upload_names.of_files([file.filename or "" for file in files])
        uploads = [Upload(name, await file.read()) for name, file in zip(names, files, strict=True)]
        texts = (text for name, text in fields if name == "text" and isinstance(text, str) and text.strip())
        uploads += [Upload(upload_names.of_text(text), text.encode("utf-8-sig", "replace")) for text in texts]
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
            results.append(unread if isinstance(unread, Failure) else recipe(unread, json.encode))
    return results


def word_files(uploads: Iterable[Upload]) -> dict[str, bytes]:
    """By source, also from archives. Any may be checked, and Word's comments go into a copy of the file itself."""
    files, room = {}, UPLOAD_BYTES
    for upload in (one for one in uploads if one.name.lower().endswith((".docx", ".zip", ".gz", ".tar", ".tgz"))):
        for unread in _READER.split_bytes(upload.name, upload.data):
            if isinstance(unread, Failure) or len(unread.data) > room:
                continue
            if unread.name.lower().endswith((".docx", ".docx.gz")):
                files[unread.name], room = unread.data, room - len(unread.data)
    return files


@cache
def _recipe(jurisdiction: Jurisdiction | None, models: tuple[Path, ...]) -> Recipe:
    return Recipe.of(jurisdiction, models, "cpu")


def for_keeping(document: Document) -> Document:
    """Two uploads with one name are two documents, so the source also says which text it is."""
    return replace(document, source=f"upload:{text_digest(document)}/{document.source}")
