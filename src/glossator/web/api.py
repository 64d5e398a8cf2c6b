"""The JSON API."""

from dataclasses import replace
from datetime import date
from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from glossator.briefs import Brief
from glossator.document import Document, Failure, Jurisdiction, as_json
from glossator.india.brief import brief
from glossator.library.records import Check, Hit, Instrument, Relations, State, Status
from glossator.web.context import Context, only_one
from glossator.web.uploads import Uploads
from glossator.web.workshop import WorkerRoute
from glossator.writers import json

router = APIRouter(prefix="/api", route_class=WorkerRoute)

Citation = Annotated[str, Query(max_length=500, description="A key, a number, a name or a citation.")]
On = Annotated[date | None, Query(description="Default: today.")]
_TEXT = {"text": {"type": "string"}}
_FILE = {"type": "string", "format": "binary"}
_ONE_DOCUMENT = {
    "requestBody": {
        "required": True,
        "content": {
            "multipart/form-data": {"schema": {"type": "object", "properties": {"file": _FILE, **_TEXT}}},
            "application/json": {"schema": {"type": "object", "properties": _TEXT, "required": ["text"]}},
            "application/octet-stream": {"schema": _FILE},
        },
    }
}


def _answer(value: object, status_code: int = 200) -> JSONResponse:
    return JSONResponse(_without_folders(as_json(value)), status_code)


def _without_folders(value: Any) -> Any:
    """Clients see the name of a file, and not where the server keeps it."""
    if isinstance(value, list):
        return list(map(_without_folders, value))
    if not isinstance(value, dict):
        return value
    if isinstance(value.get("source"), str):  # nothing inside such a record has a source, but a check's findings
        value = value | {"source": PurePath(value["source"]).name}
        return value | {"findings": _without_folders(value["findings"])} if "findings" in value else value
    return {key: _without_folders(item) for key, item in value.items()}


def _document(uploads: Uploads, context: Context, jurisdiction: Jurisdiction | None = None) -> Document:
    results = context.analyze(uploads, jurisdiction)
    if len(results) != 1:
        raise HTTPException(422, f"send one document a request; this has {len(results)}")
    if isinstance(results[0], Failure):
        raise HTTPException(422, str(results[0]))
    return json.decode(results[0])


@router.post("/analyze", response_model=Document, openapi_extra=_ONE_DOCUMENT)
def analyze(uploads: Uploads, context: Context, jurisdiction: Jurisdiction | None = None) -> JSONResponse:
    """Analyse a document. It is not kept."""
    return _answer(_document(uploads, context, jurisdiction))


@router.post("/check", response_model=Check, openapi_extra=_ONE_DOCUMENT)
def check(uploads: Uploads, context: Context, on: On = None) -> JSONResponse:
    """The status of every law and provision that a Vietnamese text cites. It is not kept."""
    document = _document(uploads, context)
    with context.library() as library:
        return _answer(library.check(document, on))


@router.get("/status", response_model=Status)
def status(context: Context, q: Citation, on: On = None) -> JSONResponse:
    """Whether a document or provision is in force on a date, with its history."""
    with context.library() as library:
        return _answer(library.status(q, on))


@router.get("/search", response_model=list[Hit])
@router.get("/documents", response_model=list[Hit])
def search(
    context: Context,
    q: Annotated[str, Query(max_length=500, description="With no words, the newest documents are listed.")] = "",
    type: str | None = None,
    since: date | None = None,
    until: date | None = None,
    status: State | None = None,
    role: Annotated[list[str] | None, Query()] = None,
    on: On = None,
    limit: Annotated[int, Query(ge=1, le=500)] = 20,
) -> JSONResponse:
    """Search the library's full text, ignoring accents."""
    with context.library() as library:
        return _answer(
            library.search(q, type=type, since=since, until=until, status=status, roles=role or (), on=on, limit=limit)
        )


@router.post("/documents", response_model=Instrument, status_code=201, openapi_extra=_ONE_DOCUMENT)
def add(uploads: Uploads, context: Context, jurisdiction: Jurisdiction | None = None) -> JSONResponse:
    """Analyse a document and keep it in the library."""
    (kept,) = context.keep(_document(uploads, context, jurisdiction))
    return _answer(kept, 201)


@router.get("/documents/{key:path}", response_model=Document)
def document(context: Context, key: str) -> JSONResponse:
    """A stored document with its analysis, by its key, number, name or citation."""
    with context.library() as library:
        return _answer(library.document(only_one(library, key)))


@router.delete("/documents/{key:path}", status_code=204)
def remove(context: Context, key: str) -> None:
    """Take every copy of a document out of the library."""
    with context.library() as library:
        if not library.remove(only_one(library, key)):
            raise HTTPException(404, f"{key}: the library knows of this document, but does not hold its text")


@router.get("/relations", response_model=Relations)
def relations(context: Context, q: Citation) -> JSONResponse:
    """A document's outgoing and incoming relations, each with its evidence."""
    with context.library() as library:
        return _answer(library.show(only_one(library, q)))


@router.get("/brief", response_model=Brief)
def stored_brief(context: Context, q: Citation) -> JSONResponse:
    """The brief of a stored judgment."""
    with context.library() as library:
        stored = library.document(only_one(library, q))
        return _answer(brief(replace(stored, source=PurePath(stored.source).name)))
