"""Dates as legislation writes them."""

import sys
from datetime import date
from typing import NamedTuple

from glossator.text.rules import Match
from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import loose_rule

DATE = loose_rule(
    "(<day> NEWLINE?)? day:(!YEAR NUMBER) (','? NEWLINE? <month> NEWLINE? | '/' | '.' | '-') month:(!YEAR NUMBER)"
    " (','? NEWLINE? <year> NEWLINE? | '/' | '.' | '-') year:YEAR !'/'"
)


class Dated(NamedTuple):
    day: date | None
    """None if there is no such day."""
    start: int
    stop: int


def read_date(tokens: Tokens, at: int, stop: int = sys.maxsize) -> Dated | None:
    return _dated(tokens, DATE.at(tokens, at, stop))


def find_date(tokens: Tokens, start: int = 0, stop: int = sys.maxsize) -> Dated | None:
    return _dated(tokens, DATE.search(tokens, start, stop))


def day_at(tokens: Tokens, at: int) -> date | None:
    found = read_date(tokens, at)
    return found.day if found else None


def _dated(tokens: Tokens, found: Match | None) -> Dated | None:
    if not found:
        return None
    try:
        day = date(*(int(tokens.word(found.start(part))) for part in ("year", "month", "day")))
    except (ValueError, OverflowError):
        day = None
    return Dated(day, *found.span())
