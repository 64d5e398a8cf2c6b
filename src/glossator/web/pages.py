"""The pages of the reader."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response
from pydantic import BaseModel, BeforeValidator, Field
from starlette.exceptions import HTTPException

from glossator.answers import State, Status
from glossator.document import Failure
from glossator.library.finding import Name
from glossator.web import annotations, guard
from glossator.web.context import Context
from glossator.web.uploads import Uploads
from glossator.web.workshop import WorkerRoute
from glossator.writers.html import view
from glossator.writers.marking import anchor

router = APIRouter(include_in_schema=False, route_class=WorkerRoute)

_BlankIsNone = BeforeValidator(lambda value: value or None)  # a form sends its empty fields too
Day = Annotated[date | None, _BlankIsNone]
Citation = Annotated[str, Query(max_length=500)]


class SearchForm(BaseModel):
    q: str = Field("", max_length=500)
    type: str = ""
    status: Annotated[State | None, _BlankIsNone] = None
    role: str = ""
    since: Day = None
    until: Day = None
    limit: int = Field(20, ge=1, le=5000)


def _see(address: str | None) -> RedirectResponse:
    return RedirectResponse(address or "/", 303)


@router.get("/")
def start(context: Context, form: Annotated[SearchForm, Query()]) -> Response:
    with context.library() as library, library.transaction():
        roles = [form.role] if form.role else []
        filters = {"type": form.type, "since": form.since, "until": form.until, "status": form.status}
        hits = library.search(
            form.q,
            type=form.type,
            since=form.since,
            until=form.until,
            status=form.status,
            roles=roles,
            limit=form.limit,
        )
        called = library.find(form.q) if form.q and not roles and not any(filters.values()) else []
        hits = sorted(hits, key=lambda hit: hit.document not in called)
        called = [one for one in called if one not in [hit.document for hit in hits]]
        size = len(library)
    return context.render("start.html", size=size, form=form, hits=hits, called=called, mark=annotations.highlighted)


def _unresolved(context: Context, answer: Status) -> Response:
    values = {"title": answer.query, "message": answer.reason, "candidates": answer.candidates, "sign_in": False}
    return context.render("message.html", 200 if answer.candidates else 404, **values)


@router.get("/document")
def document(context: Context, q: Citation, on: Day = None) -> Response:
    with context.library() as library, library.transaction():
        answer = library.status(q, on)
        if not answer.document:
            return _unresolved(context, answer)
        if answer.provisions and not library.find(q):
            raise HTTPException(404, answer.reason)
        if answer.document.identity.type == "statute":  # its relations are those of the sections asked for
            return _see(f"/relations?{context.request.url.query}")
        if not answer.document.source:
            return _see(context.address(answer.document, "/relations"))
        if answer.provisions:  # the page's banner is of the whole document, and its notes of the provisions
            return _see(f"{context.address(answer.document)}#{anchor(answer.provisions[0])}")
        stored, copies = library.document(answer.document), library.copies(answer.document)
    changes = annotations.changes(stored, answer)
    doubts = [
        event
        for event in answer.history
        if event.standing in ("unmatched", "disputed")
        or (
            event.action in ("ends", "suspends")
            and (
                event.standing in ("possible", "confirmed", "rejected")
                or (event.standing == "explicit" and not event.date)
            )
        )
    ]
    shown = view(stored, context.say, context.analyzer.overview, context.address)
    marks = {"changes": changes.by_paragraph, "ended": changes.ended, "doubts": doubts}
    return context.render("stored.html", 200, answer=answer, view=shown, copies=copies, **marks)


@router.get("/relations")
def relations(context: Context, q: Citation, on: Day = None, limit: Annotated[int, Query(ge=1)] = 25) -> Response:
    with context.library() as library, library.transaction():
        answer = library.status(q, on)
        if not answer.document:
            return _unresolved(context, answer)
        return context.render("relations.html", answer=answer, relations=library.show(Name(q)), limit=limit)


@router.get("/preview")
def preview(context: Context, q: Citation, provision: Citation = "", on: Day = None) -> Response:
    with context.library() as library, library.transaction():
        provisions = [provision] if provision else []
        answer = library.status(q, on, provisions=provisions)
        dated = library.text(q, on, provisions=provisions) if provision else None
        return context.render("preview.html", answer=answer, dated=dated)


@router.post("/event")
def judge_event(
    context: Context,
    q: Citation,
    event: Annotated[str, Form()],
    verdict: Annotated[Literal["confirm", "reject", "undo"], Form()],
    day: Annotated[Day, Form()] = None,
) -> Response:
    with context.library() as library:
        instrument = library.instrument(Name(q))
        if verdict == "confirm":
            library.confirm(Name(q), event, day)
        elif verdict == "reject":
            library.reject(Name(q), event)
        else:
            library.undo(event)
    return _see(context.address(instrument))


@router.post("/copy")
def judge_copy(
    context: Context,
    copy_id: Annotated[str, Form()],
    verdict: Annotated[Literal["choose", "unchoose", "remove"], Form()],
) -> Response:
    with context.library() as library:
        instrument = library.instrument(Name(copy_id))
        {"choose": library.choose, "unchoose": library.unchoose, "remove": library.remove}[verdict](Name(copy_id))
        return _see(context.address(instrument) if library.find(instrument.key) else "/")


@router.post("/upload")
@router.post("/check")
def receive(request: Request, uploads: Uploads, context: Context) -> Response:
    purpose = request.url.path
    results = context.analyze(uploads, "vn" if purpose == "/check" else None)  # a contract may be in English
    if all(isinstance(result, Failure) for result in results):
        raise HTTPException(422, "; ".join(map(str, results)))
    token = context.tray.put(results, sum(len(upload.data) for upload in uploads))
    address = f"{purpose}/{token}-0" if len(results) == 1 else f"/uploads/{token}?purpose={purpose[1:]}"
    return JSONResponse({"location": address}) if "json" in request.headers.get("accept", "") else _see(address)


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
    return _see(context.address(kept))


@router.post("/uploads/{batch}/keep")
def keep_all(context: Context, batch: str) -> Response:
    kept = context.keep(*context.tray.documents(batch).values())
    if not context.notices:
        return _see("/")
    message = ". ".join(notice.removesuffix(".") for notice in context.notices)
    return context.render("message.html", title=context.say("Kept"), message=message, candidates=kept, sign_in=False)


@router.get("/check")
def check_form(context: Context) -> Response:
    with context.library():  # for the banner of a stale one
        return context.render("check.html", check=None)


@router.get("/check/{token}")
def check(context: Context, token: str, on: Day = None) -> Response:
    contract = context.tray.document(token)
    with context.library() as library:
        result = library.check(contract, on)
    shown = view(
        contract,
        context.say,
        context.analyzer.overview,
        marks=annotations.finding_marks(result, context.say, context.address),
    )
    return context.render("check.html", check=result, view=shown)


@router.post("/sign-in")
def sign_in(request: Request, token: Annotated[str, Form()]) -> Response:
    expected = request.app.state.token
    if not expected or not guard.matches(token, expected):
        raise HTTPException(401, "that is not this server's token")
    response = _see("/")
    secure = request.url.scheme == "https"
    response.set_cookie(guard.COOKIE, guard.cookie_value(expected), httponly=True, samesite="lax", secure=secure)
    return response
