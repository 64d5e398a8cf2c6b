"""Why the server does not answer a request, in words that can be translated."""

from collections.abc import Mapping

from starlette.exceptions import HTTPException

from glossator.language import Message


class RequestError(HTTPException):
    """A refusal with its status. The message and its values are those of a `GlossatorError`."""

    def __init__(
        self, status: int, template: str, /, *, headers: Mapping[str, str] | None = None, **values: object
    ) -> None:
        self.message = Message(template, **values)
        super().__init__(status, str(self.message), headers)
