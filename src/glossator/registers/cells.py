"""The value of one cell: words, a date or a status."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from typing import cast

from glossator.answers import State
from glossator.errors import ReadError
from glossator.readers.formats import columns
from glossator.registers import vocabulary
from glossator.vietnam.citations.dates import read_date
from glossator.vietnam.grammar import tokenize

_TIME = re.compile(r"(?i)[ T]\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[AP]M|SA|CH|Z|[+-]\d\d:?\d\d)?$")
_IN_FIGURES = re.compile(r"(\d{1,2})[/.-](\d{1,2})[/.-](\d{4})\b")
_OTHER_FORMS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_YEARS = range(1900, 2200)


def words(cell: object) -> str:
    """In NFC, on one line. A spreadsheet or a data frame keeps a whole number as a float, and no value as NaN."""
    if cell is None or cell != cell:
        return ""
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    return columns.words(text)


def day(cell: object) -> date | None:
    """None if the cell says that there is no date."""
    return _written_day(words(cell))


@lru_cache(maxsize=2**15)
def _written_day(written: str) -> date | None:
    text = _TIME.sub("", written).lstrip("'")
    if not text.startswith("#") and vocabulary.is_listed("absent", "date", text):  # "#N/A" is a formula's failure
        return None
    tokens = tokenize(text)
    dated = read_date(tokens, 0)
    found = dated.day if dated and dated.stop == len(tokens) - 1 else None
    for form in () if dated else _OTHER_FORMS:
        with suppress(ValueError):
            found = datetime.strptime(" ".join(re.split(r"[\s,/.-]+", text)), form).date()
    if not found or found.year not in _YEARS:
        raise ReadError(f'"{written}" is not a date written as 31/12/2024 or 2024-12-31')
    return found


def figures(cell: object) -> tuple[int, int] | None:
    """The first two numbers of a date that ends with its year."""
    found = _IN_FIGURES.match(words(cell))
    return found and (int(found[1]), int(found[2]))


def state(wording: str) -> State | None:
    """None if the wording is not understood."""
    has_doubt = "?" in wording or "#" in wording
    return None if has_doubt else cast(State | None, vocabulary.meaning("states", wording))
