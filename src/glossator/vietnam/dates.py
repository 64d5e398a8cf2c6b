"""Dates as legislation writes them."""

import re
from datetime import date

from glossator.vietnam.spelling import bare_pattern

DATE = bare_pattern(
    r"(?:ngày\s*)?(?<!\d)(?P<day>\d{1,2})\s*+(?:,?\s*tháng|[/.-])\s*(?P<month>\d{1,2})\s*+(?:,?\s*năm|[/.-])\s*"
    r"(?P<year>(?:19|20)\d\d)(?![\d/])"
)


def to_date(match: re.Match[str] | None) -> date | None:
    """The date that DATE matched, if there is such a day."""
    try:
        return date(int(match["year"]), int(match["month"]), int(match["day"])) if match else None
    except ValueError:
        return None
