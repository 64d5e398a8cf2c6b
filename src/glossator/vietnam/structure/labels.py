"""The labels of provisions: their shapes, their normal form and their order."""

import re
from functools import cache, lru_cache

from glossator.text.spelling import fold
from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import LEXICON
from glossator.vietnam.structure.provisions import Unit

POINTS = "abcdđeghiklmnopqrstuvxy"
UNIT = LEXICON.table("units")
_ALPHABET = "abcdđefghijklmnopqrstuvwxyz"
_ORDINAL = LEXICON.table("ordinals")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
_ROMAN_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_PIECE = re.compile(r"\d+|[IVXL]+|[^\W\d]")


@cache
def unit_named(name: str | None) -> Unit:
    """For the `lastgroup` of a match of `UNIT`."""
    return Unit[(name or "").upper()]


def read_ordinal(tokens: Tokens, at: int, stop: int) -> tuple[int, int] | None:
    """ "thứ hai" as 2, and the token after it."""
    found = _ORDINAL.at(tokens, at, stop)
    return found and (_ORDINALS.index(found.lastgroup or "") + 1, found.end())


@lru_cache(maxsize=4096)
def normal_label(unit: Unit, written: str) -> str:
    """No leading zeros; chapters, parts and annexes in Roman numerals, whichever way they were cited."""
    label = fold(written).lstrip("0") or "0"
    if unit <= Unit.CHAPTER and label.isdecimal() and 0 < int(label) < 40:
        tens, ones = divmod(int(label), 10)
        return "X" * tens + _ROMAN_ONES[ones]
    return re.sub("^[ivxl]+", lambda numeral: numeral[0].upper(), label) if unit < Unit.ARTICLE else label


@lru_cache(maxsize=4096)
def order(label: str) -> tuple[int, ...]:
    """Sorts labels as a law does: 5, 5a, 6; d, đ, đ1, e; IV, IVa, V."""
    return tuple(map(_value, _PIECE.findall(label)))


def serial(label: str) -> int:
    """5 for "5" and "5a", and 0 for no label."""
    return next(iter(order(label)), 0)


def follows(label: str, previous: str) -> bool:
    """Whether it may come straight after another, or with `previous` empty, first."""
    ours, theirs = order(label), order(previous)
    if label in POINTS and previous[:1] in POINTS and previous:
        return (
            POINTS.find(label) == POINTS.find(previous[0]) + 1 or ours[0] == theirs[0] + 1 or label + previous == "ed"
        )
    return ours > theirs and all(piece <= last + 1 for piece, last in zip(ours[:1], (*theirs, 0), strict=False))


def _value(piece: str) -> int:
    if piece.isdecimal():
        return int(piece)
    if piece[0] not in _ROMAN:
        return _ALPHABET.find(piece) + 1
    values = [_ROMAN[letter] for letter in piece]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
