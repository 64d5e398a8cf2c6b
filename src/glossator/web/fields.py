"""The named fields of a request's body, whichever way a client encodes them."""

import re
from collections.abc import Callable, Coroutine, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from fastapi.routing import APIRoute
from starlette.requests import Request
from starlette.responses import Response

from glossator.web.guard import UPLOAD_BYTES
from glossator.web.refusals import RequestError

MOST_DOCUMENTS = 50
"""In one request."""
_MULTIPART, _JSON, _URL_ENCODED = "multipart/form-data", "application/json", "application/x-www-form-urlencoded"
_FIRST_FIELD = re.compile(rb"[a-z_]+=")


async def read_fields(request: Request) -> Sequence[tuple[str, object]] | None:
    """None if the body is itself a document. `curl --data-binary` labels even that as a URL-encoded form."""
    kind = _kind(request)
    if kind == _MULTIPART:
        return (await request.form(max_files=MOST_DOCUMENTS, max_part_size=UPLOAD_BYTES)).multi_items()
    body = await request.body()
    if kind == _JSON and body:
        try:
            return list((await request.json()).items())
        except (ValueError, AttributeError, RecursionError):
            raise RequestError(422, 'the body is not a JSON object with a "text"') from None
    if kind == _URL_ENCODED and _FIRST_FIELD.match(body):
        try:  # Starlette's parser would take letters that are not percent-encoded for Latin-1
            return parse_qsl(body.decode(), keep_blank_values=True, errors="strict")
        except UnicodeDecodeError:
            raise RequestError(422, "the form is not in UTF-8") from None
    return None


def _kind(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


class FieldsRoute(APIRoute):
    """Takes a parameter from the body as well as from the address, so that a date in a form is never passed over."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()
        parameters = {parameter.alias for parameter in self.dependant.query_params}

        async def route(request: Request) -> Response:
            fields = await read_fields(request) or ()
            strays = [name for name, _ in fields if name not in parameters and name != "text"]
            if strays and _kind(request) == _URL_ENCODED:  # most likely the rest of a text, after a bare "&"
                raise RequestError(
                    422, "the form has an unknown field, “{name}”; write & in a text as %26", name=strays[0][:40]
                )
            given = [(name, value) for name, value in fields if name in parameters and value not in ("", None)]
            request.scope["query_string"] = b"&".join([urlencode(given).encode(), request.scope["query_string"]])
            return await handler(request)

        return route
