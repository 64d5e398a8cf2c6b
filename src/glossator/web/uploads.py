"""Uploads: taken from a request, analysed in another process, and held in memory until they are kept or forgotten."""

import asyncio
import multiprocessing
import re
import secrets
import signal
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request

from glossator.analyzer import Analyzer
from glossator.document import Document, Failure, Jurisdiction
from glossator.errors import ReadError
from glossator.library.store import text_digest
from glossator.web.guard import UPLOAD_BYTES

MOST_DOCUMENTS = 50
"""In one request."""
_HELD_CHARACTERS = 30_000_000
_PASTED = "pasted text"


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


async def read_uploads(request: Request) -> list[Upload]:
    """The files or the text of a form, the "text" of a JSON object, or else the body itself."""
    kind = request.headers.get("content-type", "")
    if kind.startswith("multipart/form-data"):
        async with request.form(max_files=MOST_DOCUMENTS, max_part_size=UPLOAD_BYTES) as form:
            files = [file for file in form.getlist("file") if isinstance(file, UploadFile) and file.filename]
            # The name is only ever shown. No file is opened by it.
            uploads = [Upload(re.split(r"[/\\]", file.filename or "")[-1][:200], await file.read()) for file in files]
            text = form.get("text")
    elif kind.startswith("application/json"):
        try:
            uploads, text = [], (await request.json())["text"]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise HTTPException(422, 'the body is not a JSON object with a "text"') from None
    else:
        uploads, text = [Upload("upload", body)] if (body := await request.body()) else [], None
    if not uploads and isinstance(text, str) and text.strip():
        uploads = [Upload(_PASTED, text.encode("utf-8-sig", "replace"))]
    if not uploads:
        raise HTTPException(422, "choose a file or paste some text")
    return uploads


class Workshop:
    """Analyses in a process of its own, so that a slow document never holds up a page."""

    def __init__(self, models: Sequence[Path]) -> None:
        self._models = tuple(models)
        self._pool = self._start()

    def _start(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(2, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))

    async def analyze(
        self, uploads: Sequence[Upload], jurisdiction: Jurisdiction | None = None
    ) -> list[Document | Failure]:
        results: list[Document | Failure] = []
        for upload in uploads:
            pool = self._pool
            try:
                results += await asyncio.wrap_future(pool.submit(_analyze, upload, jurisdiction, self._models))
            except BrokenExecutor:
                self._pool = self._start() if pool is self._pool else self._pool
                results.append(Failure(upload.name, ReadError("its analysis crashed")))
            if len(results) > MOST_DOCUMENTS:
                raise HTTPException(413, f"over the limit of {MOST_DOCUMENTS} documents at once; use `glossator add`")
        return results

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _analyze(upload: Upload, jurisdiction: Jurisdiction | None, models: tuple[Path, ...]) -> list[Document | Failure]:
    return list(islice(_analyzer(jurisdiction, models).stream_bytes(upload.name, upload.data), MOST_DOCUMENTS + 1))


@cache
def _analyzer(jurisdiction: Jurisdiction | None, models: tuple[Path, ...]) -> Analyzer:
    return Analyzer(jurisdiction, models)


def for_keeping(document: Document) -> Document:
    """Two uploads with one name are two documents, so the source also says which text it is."""
    return replace(document, source=f"upload:{text_digest(document)}/{document.source}")


class Tray:
    """The latest results, which no one has asked to keep. Each is found by a token that cannot be guessed."""

    def __init__(self) -> None:
        self._batches: OrderedDict[str, Sequence[Document | Failure]] = OrderedDict()

    def put(self, results: Sequence[Document | Failure]) -> str:
        token = secrets.token_hex(16)
        self._batches[token] = results
        while len(self._batches) > 1 and (len(self._batches) > 100 or self._characters() > _HELD_CHARACTERS):
            self._batches.popitem(last=False)
        return token

    def batch(self, token: str) -> Sequence[Document | Failure]:
        if (results := self._batches.get(token)) is None:
            raise HTTPException(404, "this upload is no longer held; drop the file again")
        return results

    def documents(self, token: str) -> dict[str, Document]:
        return {f"{token}-{i}": result for i, result in enumerate(self.batch(token)) if isinstance(result, Document)}

    def document(self, token: str) -> Document:
        if document := self.documents(token.partition("-")[0]).get(token):
            return document
        raise HTTPException(404, "this upload is no longer held; drop the file again")

    def _characters(self) -> int:
        return sum(len(one.text) for batch in self._batches.values() for one in batch if isinstance(one, Document))
