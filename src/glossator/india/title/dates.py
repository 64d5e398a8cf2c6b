"""The day on which a judgment was given."""

import re
from collections.abc import Iterator
from datetime import date

from glossator.india.grammar import LEXICON, rule, tokenize
from glossator.india.title.lines import Title
from glossator.text.rules import Match
from glossator.text.tokens import Tokens

_GAP = "(MARK | NEWLINE){0,4}"
_DAY = (
    "(day:NUMBER ('.' | '/' | '-') month:NUMBER ('.' | '/' | '-')"
    f" | day_first:NUMBER <draft.ordinal>? <draft.day_of>? {_GAP} <draft.months> {_GAP}"
    f" | <draft.months> {_GAP} day_last:NUMBER <draft.ordinal>? {_GAP}) year:NUMBER"
)
_DATE = rule(_DAY)
_LABELLED = [rule(f"<title.dated.{label}> {_GAP} <the>? {_DAY}") for label in ("decided", "headed")]
_MONTH = LEXICON.table("draft.months")
_PROSE = re.compile(r"[a-z]{2} [a-z]{2,}+ [a-z]{2}")
_SENTENCE_END = re.compile(r"\.\n")
_CLOSING, _BESIDE = 400, 30  # characters: those of the signatures, and those that show a date to be in a sentence
_YEARS = range(1800, 2100)


def read_date(title: Title, text: str) -> date | None:
    """`text` ends with the signatures, under which the Supreme Court dates a judgment."""
    return next(filter(None, _dates(title, text)), None)


def _dates(title: Title, text: str) -> Iterator[date | None]:
    tokens = title.tokens
    if title.kanoon and (found := _DATE.at(tokens, title.kanoon.start("date"))):
        yield _day(tokens, found)
    for label in _LABELLED:
        yield from (_day(tokens, found) for found in label.all(tokens))
    closing = tokenize(text[-_CLOSING:])
    for found in reversed(list(_DATE.all(closing))):
        start, end = closing.offsets(*found.span())
        above, below = closing.text[max(0, start - _BESIDE) : start], closing.text[end : end + _BESIDE]
        if not (_PROSE.search(_SENTENCE_END.split(above)[-1]) or _PROSE.search(_SENTENCE_END.split(below)[0])):
            yield _day(closing, found)


def _day(tokens: Tokens, found: Match) -> date | None:
    day = next(tokens.word(found.start(group)) for group in ("day", "day_first", "day_last") if found[group])
    named = _MONTH.search(tokens, *found.span())
    month = str(named.lastgroup)[1:] if named else tokens.word(found.start("month"))
    try:
        read = date(int(tokens.word(found.start("year"))), int(month), int(day))
    except (ValueError, OverflowError):
        return None
    return read if read.year in _YEARS else None
