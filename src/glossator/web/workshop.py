"""Every handler runs in a worker process, since only a process can be stopped whatever it is doing.

The server's own process receives bodies, holds the tray and keeps the time.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp

from glossator.processes import CrashError
from glossator.web import worker
from glossator.web.answered import Answered
from glossator.web.lanes import FullError, Lane
from glossator.web.languages import language_of
from glossator.web.refusals import RequestError
from glossator.web.tray import Tray
from glossator.web.uploads import read_uploads

SMALL_BYTES = 256 * 2**10
LARGE_WORKERS, LARGE_PLACES = 4, 8
_WORKERS, _PLACES = 6, 64
_BODIES_BYTES = 400 * 2**20  # of all requests together
_PATIENCE = 30  # seconds, for a worker or for the next piece of a body
_RETRY = {"Retry-After": "10"}
_CLOSE = {"Connection": "close"}
_SCOPE = ("type", "http_version", "method", "scheme", "server", "root_path", "path", "query_string", "headers")


class WorkerRoute(APIRoute):
    """In the server, hands the request to a worker. In that worker, runs the handler."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()
        takes_uploads = any(dependency.call is read_uploads for dependency in self.dependant.dependencies)

        async def route(request: Request) -> Response:
            workshop: Workshop | None = request.app.state.workshop
            return await (workshop.answer(request, takes_uploads) if workshop else handler(request))

        return route


class Workshop:
    """Queries, small uploads and large ones each have a lane, so that none waits for a slower kind.

    Args:
        app: Gives the app in a worker, to which it is sent by pickle.
    """

    def __init__(self, app: Callable[[], ASGIApp], library: Path, time_limit: float) -> None:
        self._app, self._time_limit = app, time_limit
        self._patience = min(_PATIENCE, time_limit / 2)
        self._queries = Lane(_WORKERS, _PLACES, self._patience)
        self._small = Lane(_WORKERS, _PLACES, self._patience)
        self._large = Lane(LARGE_WORKERS, LARGE_PLACES, self._patience)
        self._tray, self._answered = Tray(), Answered(library)
        self._deadlines: set[asyncio.Timeout] = set()
        self._body_bytes = 0
        self._closed = False

    async def answer(self, request: Request, takes_uploads: bool) -> Response:
        try:
            async with self._deadline() as deadline, self._body(request) as body:
                disconnection = asyncio.ensure_future(request.receive())  # the only message that follows a body
                disconnection.add_done_callback(lambda _: self._stop(deadline))
                try:
                    return await self._forward(request, body, takes_uploads)
                finally:
                    disconnection.cancel()
        except ClientDisconnect:
            return Response(status_code=400)  # which no one reads
        except FullError:
            raise RequestError(503, "the server is busy; try again shortly", headers=_RETRY) from None
        except CrashError:
            raise RequestError(500, "the process that worked on this request crashed") from None
        except worker.FaultError as fault:
            logging.getLogger(__name__).error("%s", fault)
            raise RequestError(500, "a fault in Glossator stopped this request; the server's log has more") from None
        except TimeoutError:
            if self._closed:
                raise RequestError(503, "the server is stopping", headers=_RETRY) from None
            raise RequestError(
                504,
                "the request took over the limit of {seconds:g} seconds, and was stopped; "
                "use the command line, such as `glossator analyze`, or raise `glossator serve --time-limit`",
                headers=_CLOSE,
                seconds=self._time_limit,
            ) from None

    async def prepare(self, rehearse: Callable[[], None]) -> None:
        """Start a worker ahead of need. Whatever goes wrong here is reported when a request meets it."""
        with suppress(Exception):
            async with self._deadline():
                await self._queries.call(rehearse)

    def close(self) -> None:
        """Stop every request, and refuse any more."""
        self._closed = True
        for deadline in self._deadlines:
            self._stop(deadline)
        for lane in (self._queries, self._small, self._large):
            lane.close()

    async def _forward(self, request: Request, body: bytes, takes_uploads: bool) -> Response:
        batches = self._tray.named(request.path_params.get("token") or request.path_params.get("batch", ""))
        size = len(body) + sum(batch.uploaded_bytes for batch in batches.values())
        lane = self._large if size > SMALL_BYTES else self._small if takes_uploads or batches else self._queries
        scope = {key: request.scope[key] for key in _SCOPE if key in request.scope}
        work = partial(lane.call, worker.respond, self._app, scope, body, batches)
        if request.method == "GET" and not (body or batches):
            answer = await self._answered.recall((scope["path"], scope["query_string"], language_of(request)), work)
        else:
            answer = await work()
            self._answered.forget_outdated()  # the pages of a document go with it
        self._tray.update(answer.batches)
        response = Response(answer.body, answer.status)
        response.raw_headers = list(answer.headers)
        return response

    @asynccontextmanager
    async def _deadline(self) -> AsyncIterator[asyncio.Timeout]:
        if self._closed:
            raise TimeoutError
        async with asyncio.timeout(self._time_limit) as deadline:
            self._deadlines.add(deadline)
            try:
                yield deadline
            finally:
                self._deadlines.remove(deadline)

    def _stop(self, deadline: asyncio.Timeout) -> None:
        if deadline in self._deadlines and not deadline.expired():
            deadline.reschedule(0)

    @asynccontextmanager
    async def _body(self, request: Request) -> AsyncIterator[bytes]:
        """It counts against the memory for bodies until its request ends. A small one always has room."""
        size, pieces, stream = 0, [], request.stream()
        try:
            while piece := await self._next_piece(stream):
                size += len(piece)
                self._body_bytes += len(piece)
                if size > SMALL_BYTES and self._body_bytes > _BODIES_BYTES:
                    raise FullError
                pieces.append(piece)
            body = b"".join(pieces)
            pieces.clear()
            yield body
        finally:
            self._body_bytes -= size

    async def _next_piece(self, stream: AsyncIterator[bytes]) -> bytes:
        try:
            async with asyncio.timeout(self._patience):
                return await anext(stream, b"")
        except TimeoutError:
            raise RequestError(
                408,
                "the upload stalled for over the limit of {seconds:g} seconds",
                headers=_CLOSE,
                seconds=self._patience,
            ) from None
