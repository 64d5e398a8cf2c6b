"""The dates and years that are in no citation, and yet may tell which edition of a law is meant."""

import re
from collections.abc import Container, Iterator
from datetime import date
from typing import NamedTuple

from glossator.text.tokens import Tokens
from glossator.vietnam.citations.dates import DATE
from glossator.vietnam.citations.numbers import FIRST_YEARS
from glossator.vietnam.contracts.details import ENGLISH_DATE, date_at
from glossator.vietnam.grammar import loose_rule, rule
from glossator.vietnam.structure.labels import serial

_YEAR = rule("before:(<contracts.before> <year>?)? year:YEAR | ''' short:NUMBER")
_IN_A_NUMBER = re.compile(r"\d[/-](?:19|20)\d\d[/-][^\W\d]")
_TERM = loose_rule("<contracts.legislature> term:(NUMBER | WORD) | nth:NUMBER <english.ordinals> <english.assembly>")
_TERM_LABEL = re.compile(r"\d{1,2}|[IVX]+")
_ENACTED = loose_rule("<contracts.enactment> (~('.' | ';' | ',')){0,6} | <contracts.editions> (<year> | <english.of>)?")
_EDITION = rule("<contracts.editions> | <english.types>")
_GAP = rule("(MARK | NEWLINE | <and_or> | <english.and> | <english.attributes> | <year> | YEAR){0,4}")
_CELL_EDGE = rule("NEWLINE | '|'")


class Time(NamedTuple):
    at: int
    value: date | int
    """A day or a year."""
    is_telling: bool
    """It stands right beside a citation, alone in a cell, or with words of enactment; a birthday does not."""


def times_in(tokens: Tokens, read: Container[int]) -> Iterator[Time]:
    """`read` has the tokens of the mentions."""
    days = list(filter(None, (date_at(tokens, at) for dates in (DATE, ENGLISH_DATE) for at in dates.starts(tokens))))
    for dated in days:
        if dated.day and dated.stop - 1 not in read:
            yield Time(dated.start, dated.day, _is_telling(tokens, read, dated.start, dated.stop))
    in_days = {dated.stop - 1 for dated in days}
    for found in _YEAR.all(tokens):
        at, digits = found.end() - 1, tokens.word(found.end() - 1)
        is_own = at in read or at in in_days or _IN_A_NUMBER.match(tokens.text, max(0, tokens.starts[at] - 2))
        if not is_own and (found["year"] or len(digits) == 2):
            year = int(digits) - bool(found["before"]) if found["year"] else 2000 + int(digits)
            yield Time(at, year, _is_telling(tokens, read, *found.span()))
    for found in _TERM.all(tokens):
        label = tokens.word(found.start("term" if found["term"] else "nth"))
        last_year = FIRST_YEARS.get(serial(label) + 1) if _TERM_LABEL.fullmatch(label) else None
        if last_year and found.start() not in read:
            yield Time(found.start(), last_year, True)


def _is_telling(tokens: Tokens, read: Container[int], start: int, stop: int) -> bool:
    gap = _GAP.before(tokens, start)
    beside = [*range(gap.start() - 1 if gap else start, start), *range(stop, _GAP.after(tokens, stop) + 1)]
    is_alone = start > 0 and _CELL_EDGE.at(tokens, start - 1) and _CELL_EDGE.at(tokens, stop)
    is_said = _ENACTED.before(tokens, start) or _EDITION.at(tokens, stop)
    return bool(is_alone or is_said or any(at in read for at in beside))
