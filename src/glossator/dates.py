"""A date as a user types it."""

import re
from contextlib import suppress
from datetime import date

from glossator.errors import GlossatorError

_YEAR_FIRST = re.compile(r"(?P<year>[0-9]{4})([-/.])(?P<month>[0-9]{1,2})\2(?P<day>[0-9]{1,2})")
_DAY_FIRST = re.compile(r"(?P<day>[0-9]{1,2})([-/.])(?P<month>[0-9]{1,2})\2(?P<year>[0-9]{4})")
_SHORT_YEAR = re.compile(r"[0-9]{1,2}([-/.])[0-9]{1,2}\1[0-9]{2}")


def parse_day(text: str) -> date:
    """Day first, as Vietnam and India write it, or year first. The month never comes first, and a year is whole."""
    if parts := _DAY_FIRST.fullmatch(text.strip()) or _YEAR_FIRST.fullmatch(text.strip()):
        with suppress(ValueError):
            return date(int(parts["year"]), int(parts["month"]), int(parts["day"]))
    if _SHORT_YEAR.fullmatch(text.strip()):
        raise GlossatorError(
            "the year in “{text}” needs four digits; write day/month/year, such as 31/12/2024", text=text.strip()
        )
    raise GlossatorError(
        "“{text}” is not a real date written as day/month/year, such as 31/12/2024, or as 2024-12-31", text=text[:40]
    )


def could_be_month_first(text: str) -> bool:
    """Whether someone who puts the month first would mean another day by it."""
    parts = _DAY_FIRST.fullmatch(text.strip())
    return bool(parts and int(parts["month"]) != int(parts["day"]) <= 12)
