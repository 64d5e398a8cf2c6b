"""Split a paragraph of legislation into sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import rule

_STOP = rule("NEWLINE <units.article>? NUMBER '.' | stop:('.' | '?' | '!') '\"'? &WORD")
_ABBREVIATION = rule("<structure.abbreviations>")


def breaks(tokens: Tokens) -> Iterator[int]:
    """Where a sentence starts within a line."""
    for mark in (mark for mark in _STOP.all(tokens) if mark["stop"]):
        before = tokens.word(mark.start() - 1)
        is_abbreviated = before[:1].isupper() and (len(before) == 1 or _ABBREVIATION.before(tokens, mark.start()))
        if tokens.word(mark.end())[0].isupper() and not tokens.is_glued(mark.end()) and not is_abbreviated:
            yield mark.end()


def split(breaks: Sequence[int], start: int, stop: int) -> Iterator[tuple[int, int]]:
    """The sentences of a paragraph whose words, after any label, start at `start`."""
    return pairwise([start, *breaks[bisect_right(breaks, start) : bisect_left(breaks, stop)], stop])
