"""Dates in a request, read as the command reads them."""

from datetime import date
from typing import Annotated

from pydantic import BeforeValidator
from pydantic_core import PydanticKnownError

from glossator.dates import parse_day
from glossator.errors import GlossatorError


def _read(value: object) -> date | None:
    if not value:  # a form sends its empty fields too
        return None
    try:
        return parse_day(str(value))
    except GlossatorError as error:
        raise PydanticKnownError("date_parsing", {"error": str(error)}) from None


Day = Annotated[date, BeforeValidator(_read)]
OptionalDay = Annotated[date | None, BeforeValidator(_read)]
