"""The JSON API."""

from dataclasses import dataclass, replace
from json import dumps
from pathlib import PurePath
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse, Response

from glossator.answers import Copy, Correction, Event, Instrument, Relations, State, Status
from glossator.briefs import FEWEST_WORDS, WORDS, Brief
from glossator.checks import Check
from glossator.document import Action, Document, Failure, Jurisdiction, as_json, from_json
from glossator.hits import Hit
from glossator.library.finding import Name
from glossator.texts import Comparison, DatedText
from glossator.vietnam.front import slug
from glossator.web import schemas
from glossator.web.context import Context
from glossator.web.days import Day, OptionalDay
from glossator.web.fields import FieldsRoute
from glossator.web.refusals import RequestError
from glossator.web.upload_checks import check_upload
from glossator.web.uploads import Uploads
from glossator.web.workshop import WorkerRoute
from glossator.writers import akn, docx, html, json
from glossator.writers.files import SUFFIXES


class _Route(WorkerRoute, FieldsRoute):
    """In this order, so that only a worker reads the fields."""


router = APIRouter(prefix="/api", route_class=_Route)

Citation = Annotated[str, Query(max_length=500, description="A key, a number, a name or a citation.")]
OptionalCitation = Annotated[str | None, Query(max_length=500, description="Default: every document.")]
On = Annotated[OptionalDay, Query(description="Default: today.")]
Words = Annotated[int, Query(ge=FEWEST_WORDS, description="The most words that the extracts have together.")]
_DOWNLOADS = {"html": "text/html", "docx": docx.MEDIA_TYPE, "akn": akn.MEDIA_TYPE}
_TEXT = {"text": {"type": "string"}}
_FILE = {"type": "string", "format": "binary"}
_ONE_DOCUMENT = {
    "requestBody": {
        "required": True,
        "content": {
            "multipart/form-data": {"schema": {"type": "object", "properties": {"file": _FILE, **_TEXT}}},
            "application/json": {"schema": {"type": "object", "properties": _TEXT, "required": ["text"]}},
            "application/x-www-form-urlencoded": {"schema": {"type": "object", "properties": _TEXT}},
            "application/octet-stream": {"schema": _FILE},
        },
    }
}
Repeated = Annotated[list[str] | None, Query(max_length=20)]


@dataclass(frozen=True, slots=True)
class Kept(Instrument):
    notices: tuple[str, ...] = ()
    """What `glossator add` would say, such as that its copies disagree."""


def _answer(context: Context, value: object, status_code: int = 200) -> JSONResponse:
    return JSONResponse(_without_folders(as_json(value)), status_code, _staleness(context))


def _staleness(context: Context) -> dict[str, str]:
    return {"Glossator-Stale": str(context.stale)} if context.stale else {}


def _download(context: Context, answer: DatedText, form: str) -> Response:
    answer = from_json(DatedText, _without_folders(as_json(answer)))
    if form == "html":
        content = html.render_texts([answer], context.say.language)
    else:
        content = docx.render([answer]) if form == "docx" else akn.render(answer, context.say.language)
    document = answer.document.short_label if answer.document else ""
    name = slug(f"{answer.provision or ''} {document}")[-100:].strip("-") or "text"  # only a-z, 0-9 and hyphens
    disposition = f'attachment; filename="{name}-{answer.on}{SUFFIXES[form][0]}"'
    return Response(content, 200, {"Content-Disposition": disposition, **_staleness(context)}, _DOWNLOADS[form])


def _without_folders(value: Any) -> Any:
    """Clients see the name of a file, and not where the server keeps it."""
    if isinstance(value, list):
        return list(map(_without_folders, value))
    if not isinstance(value, dict):
        return value
    if "sources" in value:  # a copy
        return value | {"sources": [PurePath(source).name for source in value["sources"]]}
    if isinstance(value.get("source"), str):  # nothing inside such a record has a source, but a check's findings
        value = value | {"source": PurePath(value["source"]).name}
        return value | {"findings": _without_folders(value["findings"])} if "findings" in value else value
    return {key: _without_folders(item) for key, item in value.items()}


def _document(uploads: Uploads, context: Context, jurisdiction: Jurisdiction | None = None) -> Document:
    results = context.analyze(uploads, jurisdiction)
    if len(results) != 1:
        raise RequestError(422, "send one document a request; this has {count}", count=len(results))
    if isinstance(results[0], Failure):
        raise RequestError(422, "{failure}", failure=results[0])
    return json.decode(results[0])


@router.post("/analyze", response_model=schemas.Document, openapi_extra=_ONE_DOCUMENT)
def analyze(uploads: Uploads, context: Context, jurisdiction: Jurisdiction | None = None) -> JSONResponse:
    """Analyse a document. It is not kept."""
    return _answer(context, _document(uploads, context, jurisdiction))


@router.post("/check", response_model=Check, openapi_extra=_ONE_DOCUMENT)
def check(uploads: Uploads, context: Context, on: On = None) -> JSONResponse:
    """Check the Vietnamese and Indian law that a text cites. It is not kept."""
    document = _document(uploads, context, "vn")
    with context.library() as library:
        return _answer(context, check_upload(library, document, on))


@router.get("/status", response_model=Status)
def status(context: Context, q: Citation, on: On = None) -> JSONResponse:
    """Whether a document or provision is in force on a date, with its history."""
    with context.library() as library:
        return _answer(context, library.status(q, on))


@router.get("/text", response_model=DatedText, responses={200: {"content": {kind: {} for kind in _DOWNLOADS.values()}}})
def text(
    context: Context, q: Citation, on: On = None, format: Literal["json", "html", "docx", "akn"] = "json"
) -> Response:
    """A Vietnamese law or provision as it read on a date. Any format but JSON is a file to save."""
    if format == "docx":
        context.say = docx.say  # so that the library's reasons are Vietnamese, like the rest of the file
    with context.library() as library:
        answer = library.text(q, on)
    if format == "json":
        return _answer(context, answer)
    if answer.text is None:
        raise RequestError(404, "{query}: {reason}", query=q, reason=answer.reason)
    return _download(context, answer, format)


@router.get("/diff", response_model=Comparison)
def diff(
    context: Context,
    q: Citation,
    start: Annotated[Day, Query(alias="from")],
    end: Annotated[Day, Query(alias="to")],
) -> JSONResponse:
    """How a Vietnamese law or provision changed between two dates."""
    if start > end:
        raise RequestError(422, "from: {start} is after {end}", start=start, end=end)
    with context.library() as library:
        return _answer(context, library.diff(q, start, end))


@router.get("/search", response_model=list[Hit])
@router.get("/documents", response_model=list[Hit])
def search(
    context: Context,
    q: Annotated[str, Query(max_length=500, description="With no words, the newest documents are listed.")] = "",
    like: Annotated[str | None, Query(description="A description of facts, by which to rank.")] = None,
    type: str | None = None,
    since: OptionalDay = None,
    until: OptionalDay = None,
    status: State | None = None,
    role: Repeated = None,
    court: Repeated = None,
    judge: Repeated = None,
    year: Repeated = None,
    statute: Repeated = None,
    outcome: Repeated = None,
    on: On = None,
    limit: Annotated[int, Query(ge=1, le=500)] = 20,
) -> JSONResponse:
    """Search the library's full text, ignoring accents. The header Glossator-Notices has any warnings, as JSON."""
    with context.library() as library:
        hits = library.search(
            q,
            like=like,
            type=type,
            since=since,
            until=until,
            status=status,
            roles=role,
            court=court,
            judge=judge,
            year=year,
            statute=statute,
            outcome=outcome,
            on=on,
            limit=limit,
        )
    response = _answer(context, hits)
    if context.notices:
        response.headers["Glossator-Notices"] = dumps(context.notices)
    return response


@router.post("/documents", response_model=Kept, status_code=201, openapi_extra=_ONE_DOCUMENT)
def add(uploads: Uploads, context: Context, jurisdiction: Jurisdiction | None = None) -> JSONResponse:
    """Analyse a document and keep it in the library."""
    kept = context.keep(_document(uploads, context, jurisdiction))
    return _answer(context, Kept(kept.key, kept.identity, kept.source, kept.stale, notices=tuple(context.notices)), 201)


@router.get("/documents/{key:path}", response_model=schemas.Document)
def document(context: Context, key: str) -> JSONResponse:
    """A stored document with its analysis, by its key, number, name or citation."""
    with context.library() as library:
        return _answer(context, library.document(Name(key)))


@router.delete("/documents/{key:path}", status_code=204)
def remove(context: Context, key: str) -> None:
    """Take every copy of a document, or the one copy with this id, out of the library."""
    with context.library() as library:
        if not library.remove(Name(key)):
            raise RequestError(
                404, "{query}: the library knows of this document, but does not hold its text", query=key
            )


@router.get("/relations", response_model=Relations)
def relations(context: Context, q: Citation) -> JSONResponse:
    """A document's outgoing and incoming relations, each with its evidence."""
    with context.library() as library:
        return _answer(context, library.show(Name(q)))


@router.get("/brief", response_model=Brief)
def stored_brief(context: Context, q: Citation, words: Words = WORDS) -> JSONResponse:
    """The brief of a stored judgment."""
    with context.library() as library:
        stored = library.document(Name(q))
        return _answer(context, context.analyzer.brief(replace(stored, source=PurePath(stored.source).name), words))


@router.get("/copies", response_model=list[Copy])
def copies(context: Context, q: OptionalCitation = None) -> JSONResponse:
    """The texts held of a document, or of each that has several, with their differences."""
    with context.library() as library:
        return _answer(context, library.copies(None if q is None else Name(q)))


@router.post("/copies/choose", response_model=Copy)
def choose(context: Context, q: Annotated[str, Query(max_length=500, description="A copy's id.")]) -> JSONResponse:
    """Make one copy the only one that speaks for its document."""
    with context.library() as library:
        return _answer(context, library.choose(Name(q)))


@router.post("/copies/unchoose", status_code=204)
def unchoose(context: Context, q: Citation) -> None:
    """Let every copy of a document speak again."""
    with context.library() as library:
        library.unchoose(Name(q))


@router.get("/events", response_model=list[Correction])
def corrections(context: Context, q: OptionalCitation = None) -> JSONResponse:
    """Every correction, or those of one document, with whether it still fits."""
    with context.library() as library:
        return _answer(context, library.corrections(None if q is None else Name(q)))


@router.post("/events", response_model=Event, status_code=201)
def add_event(
    context: Context, q: Citation, action: Action, on: Day, until: OptionalDay = None, note: str | None = None
) -> JSONResponse:
    """Record an event that no text in the library gives. The query may name provisions."""
    with context.library() as library:
        return _answer(context, library.add_event(Name(q), action, on, until, note), 201)


@router.post("/events/{event}/confirm", response_model=Event)
def confirm(context: Context, event: str, q: Citation, on: OptionalDay = None, note: str | None = None) -> JSONResponse:
    """Make an event count, from the date `on` if the text gives none."""
    with context.library() as library:
        return _answer(context, library.confirm(Name(q), event, on, note))


@router.post("/events/{event}/reject", response_model=Event)
def reject(context: Context, event: str, q: Citation, note: str | None = None) -> JSONResponse:
    """Stop an event from counting."""
    with context.library() as library:
        return _answer(context, library.reject(Name(q), event, note))


@router.delete("/events/{event}", status_code=204)
def undo(context: Context, event: str) -> None:
    """Take back a confirmation, a rejection or an added event."""
    with context.library() as library:
        library.undo(event)
