"""Put the server together."""

import gc
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from urllib.parse import urlencode

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException

from glossator.analyzer import Analyzer
from glossator.errors import AmbiguousError, GlossatorError, NotFoundError
from glossator.library.library import Library
from glossator.web import TIME_LIMIT, api, assets, worker
from glossator.web.context import RequestContext
from glossator.web.explanations import explain
from glossator.web.guard import Guard
from glossator.web.pages import (
    access,
    changes,
    checks,
    documents,
    events,
    holdings,
    judgments,
    legislation,
    previews,
    relations,
    search,
    uploads,
    waivers,
    watched,
)
from glossator.web.sessions import Sessions
from glossator.web.workshop import Workshop

_PARTS = (
    access,
    api,
    assets,
    changes,
    checks,
    documents,
    events,
    holdings,
    judgments,
    legislation,
    previews,
    relations,
    search,
    uploads,
    waivers,
    watched,
)
_STATUSES: dict[type[Exception], int] = {NotFoundError: 404, AmbiguousError: 409}


def create_app(
    library: Path | None = None, token: str | None = None, models: Sequence[Path] = (), time_limit: float = TIME_LIMIT
) -> FastAPI:
    """Without a token, the app answers only requests that are addressed to this machine.

    A request that takes over `time_limit` seconds is stopped.
    """
    Analyzer(models=models)  # a wrong folder is reported now, not at the first upload
    with Library(library) as opened:
        path = opened.path.resolve()
    settings = (path, token, tuple(folder.absolute() for folder in map(Path, models)))
    app = _assemble(*settings)
    app.state.workshop = Workshop(partial(_worker_app, *settings), path, time_limit)
    app.state.rehearse = partial(_rehearse, *settings)
    app.state.sessions = Sessions(token) if token else None
    app.include_router(access.own_router)
    app.add_middleware(Guard, sessions=app.state.sessions, refuse=_explain)
    return app


@cache
def _worker_app(library: Path, token: str | None, models: tuple[Path, ...]) -> FastAPI:
    """It has no workshop, so it runs the handlers itself."""
    app = _assemble(library, token, models)
    gc.freeze()  # or every full collection would go through all that was imported
    return app


def _rehearse(library: Path, token: str | None, models: tuple[Path, ...]) -> None:
    """A worker's first judgment waits a second for the brief's model and rules, so it opens one unasked."""
    with Library(library, create=False) as opened:
        newest = opened.search(type="judgment", limit=1)
    for hit in newest:
        query = urlencode({"q": hit.document.key}).encode()
        scope = {"type": "http", "method": "GET", "path": "/document", "query_string": query, "headers": []}
        worker.respond(partial(_worker_app, library, token, models), scope, b"", {})


def _assemble(library: Path, token: str | None, models: tuple[Path, ...]) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the network.
    app = FastAPI(
        title="Glossator", version=metadata.version("glossator"), lifespan=_lifespan, docs_url=None, redoc_url=None
    )
    app.state.library, app.state.token, app.state.models, app.state.workshop = library, token, models, None
    for part in _PARTS:
        app.include_router(part.router)
    for kind in (HTTPException, RequestValidationError, GlossatorError):
        app.add_exception_handler(kind, _explain)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.workshop.close()


def _explain(request: Request, error: Exception) -> Response:
    """Every error names its cause: as {"detail": …} for programs, and as a page for people."""
    context, is_api = RequestContext(request), request.scope["path"].startswith("/api/")
    status, headers = _STATUSES.get(type(error), 503 if error.__cause__ else 422), None
    if isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
    elif isinstance(error, RequestValidationError):
        status = 422
    message = explain(error, context.say, to_program=is_api)
    message = message.replace(str(request.app.state.library), context.say("the library"))
    if is_api or "text/html" not in request.headers.get("accept", ""):
        return JSONResponse({"detail": message}, status, headers)
    if status == 401:
        return access.form(context, context.here)
    page = context.render(
        "message.html", status, title=context.say("That did not work"), message=message, candidates=()
    )
    page.headers.update(headers or {})
    return page
