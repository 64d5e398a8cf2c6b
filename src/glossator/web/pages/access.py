"""Signing in."""

from typing import Annotated

from fastapi import Form, Request
from fastapi.responses import Response

from glossator.web import guard
from glossator.web.pages.common import page_router, see
from glossator.web.refusals import RequestError

router = page_router()


@router.post("/sign-in")
def sign_in(request: Request, token: Annotated[str, Form()]) -> Response:
    expected = request.app.state.token
    if not expected or not guard.matches(token, expected):
        raise RequestError(401, "that is not this server's token")
    response = see("/")
    secure = request.url.scheme == "https"
    response.set_cookie(guard.COOKIE, guard.cookie_value(expected), httponly=True, samesite="lax", secure=secure)
    return response
