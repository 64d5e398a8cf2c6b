"""Signing in and out."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request
from fastapi.responses import Response

from glossator.web.context import Context, within_site
from glossator.web.pages.common import page_router, see
from glossator.web.refusals import RequestError
from glossator.web.sessions import COOKIE, Sessions, matches

router = page_router()
# Its handlers run in the server's own process, which alone knows the sessions that have ended.
own_router = APIRouter(include_in_schema=False)


def form(context: Context, back: str, refused: bool = False) -> Response:
    """It stands in for the page at `back`."""
    action = f"/sign-in?{urlencode({'back': within_site(back)})}"
    page = context.render("sign_in.html", 401, action=action, refused=refused, signed_out=True)
    page.headers["WWW-Authenticate"] = "Bearer"
    return page


@router.get("/sign-in")
def ask(context: Context, back: str = "/", refused: bool = False) -> Response:
    return form(context, back, refused) if context.request.app.state.token else see(within_site(back))


@router.post("/sign-in")
def sign_in(request: Request, token: Annotated[str, Form()] = "", back: str = "/") -> Response:
    expected = request.app.state.token
    # A token that was pasted often brings a space along.
    if not expected or not (matches(token, expected) or matches(token.strip(), expected)):
        if "text/html" in request.headers.get("accept", ""):
            return see(f"/sign-in?{urlencode({'back': back, 'refused': 1})}")
        raise RequestError(401, "that is not this server's token")
    response = see(within_site(back))
    response.set_cookie(COOKIE, Sessions(expected).begin(), httponly=True, samesite="lax", secure=_is_tls(request))
    return response


@own_router.post("/sign-out")
async def sign_out(request: Request) -> Response:
    if sessions := request.app.state.sessions:
        sessions.end(request.cookies.get(COOKIE, ""))
    response = see("/")
    response.delete_cookie(COOKIE, httponly=True, secure=_is_tls(request))
    return response


def _is_tls(request: Request) -> bool:
    """A proxy need not say that it speaks TLS, but a browser names its page's scheme in every POST."""
    return request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
