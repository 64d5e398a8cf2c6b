"""What every request must pass: the right host, the same origin, the token if there is one, and a size limit."""

import ipaddress
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from glossator.web.refusals import RequestError
from glossator.web.sessions import COOKIE, Sessions, matches

UPLOAD_BYTES = 50 * 2**20
_OPEN_PATHS = ("/sign-in", "/sign-out", "/static/reader.css", "/static/reader.js")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
    "img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def _too_large() -> RequestError:
    return RequestError(413, "the upload is over the limit of {limit} MB", limit=UPLOAD_BYTES // 2**20)


class Guard:
    def __init__(
        self, app: ASGIApp, sessions: Sessions | None, refuse: Callable[[Request, RequestError], Response]
    ) -> None:
        self.app, self.sessions, self.refuse = app, sessions, refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request, received = Request(scope), 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > UPLOAD_BYTES:
                raise _too_large()
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache" if scope["path"].startswith("/static/") else "no-store")
            await send(message)

        refusal = self._refusal(request)
        await (self.refuse(request, refusal) if refusal else self.app)(scope, counted, with_headers)

    def _refusal(self, request: Request) -> RequestError | None:
        headers = request.headers
        host = headers.get("host", "")
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        # A web site can point its own name at 127.0.0.1; it cannot make the browser send another Host.
        if not self.sessions and not is_loopback(name.lower()):
            return RequestError(403, "this server answers only to localhost; start it with a token to use another name")
        foreign_origin = headers.get("origin", f"//{host}").partition("//")[2] != host
        followed_link = request.method == "GET" and headers.get("sec-fetch-mode") == "navigate"
        if foreign_origin or (headers.get("sec-fetch-site") in ("cross-site", "same-site") and not followed_link):
            return RequestError(403, "requests from another web site are refused")
        if self.sessions and request.scope["path"] not in _OPEN_PATHS:
            bearer = matches(headers.get("authorization", ""), f"Bearer {self.sessions.token}")
            if not bearer and not self.sessions.admits(request.cookies.get(COOKIE, "")):
                return RequestError(401, "this server needs its token", headers={"WWW-Authenticate": "Bearer"})
        length = headers.get("content-length", "0")
        return _too_large() if length.isdecimal() and int(length) > UPLOAD_BYTES else None
