"""The dates that a caller gives an import."""

from datetime import date, datetime

from glossator.errors import GlossatorError


def as_day(given: date | None) -> date | None:
    return given.date() if isinstance(given, datetime) else given


def not_ahead(as_of: date | None) -> date | None:
    if (day := as_day(as_of)) and day > date.today():
        raise GlossatorError(f"a register cannot speak for {day}, which is still to come")
    return day
