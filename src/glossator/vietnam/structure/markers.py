"""The number that opens a line: "Chương II", "Điều 5.", "2." or "a)"."""

import re
from typing import NamedTuple

from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import rule
from glossator.vietnam.structure.labels import UNIT, normal_label, read_ordinal, unit_named
from glossator.vietnam.structure.provisions import Unit

_NOTE = r"(?:\[\d+\])?"  # a consolidated text's call to a footnote
_DIVISION_LABEL = re.compile(r"(?i)(?:\d{1,2}[a-dđ]?|[ivxl]{1,7}[a-dđ]?)\b(?![.,]\d)")
_ARTICLE_LABEL = re.compile(r"(?i)\d{1,4}[a-zđ]?\b(?![.,]\d)")
_CLAUSE_OR_POINT = re.compile(
    rf"(?i)(?P<clause>\d{{1,3}}[a-zđ]?)\s?[./)–-](?!\d){_NOTE}"
    rf"|(?P<point>[a-zđ]\.\d{{1,2}}(?=[).]\s)|[a-zđðаеорсх]\d{{0,2}}(?=\s?[)]|\s?[./]\s?\D)|\d{{1,2}}(?:\.\d{{1,2}}){{1,9}}(?=[.)]?\s))(?:\s?[)./])?{_NOTE}"
)
_NUMBERED = rule("<number_sign>")
_STOPS = rule("('.' | ':' | '-')++")
_GOES_ON_AS_CITATION = rule("<structure.after_a_citation> | MARK")
_ENDS_ANNEX_LABEL = rule("('.' | ':' | '-')++ | &'(' | $")
BULLET = rule("'\"'? ('-' | '+' | '•' | '*')")


class Marker(NamedTuple):
    unit: Unit
    label: str
    """Empty for an annex that has no number."""
    body: int
    """Where the words after it start."""


def read_marker(tokens: Tokens, start: int, stop: int) -> Marker | None:
    word = UNIT.at(tokens, start, stop)
    if (
        word and (unit := unit_named(word.lastgroup)) <= Unit.ARTICLE and tokens.word(word.end() - 1) != "."
    ):  # "đ." is a point here
        return (_annex if unit == Unit.ANNEX else _heading)(tokens, unit, word.end(), stop)
    if not (found := tokens.read(_CLAUSE_OR_POINT, start, stop)):
        return None
    (clause, point), body = found[0].groups(), found[1]
    unit = Unit.CLAUSE if clause else Unit.POINT
    return Marker(unit, normal_label(unit, clause or point), body)


def _heading(tokens: Tokens, unit: Unit, at: int, stop: int) -> Marker | None:
    if found := tokens.read(_ARTICLE_LABEL if unit == Unit.ARTICLE else _DIVISION_LABEL, at, stop):
        label, at = found[0][0], found[1]
    elif unit < Unit.ARTICLE and (ordinal := read_ordinal(tokens, at, stop)):
        label, at = str(ordinal[0]), ordinal[1]
    else:
        return None
    body = _STOPS.after(tokens, at, stop)
    # With no stop after its number, a heading goes on with a capital: "Điều 5 quy định" is a sentence.
    if body == at < stop and (tokens.word(at)[0].islower() or _GOES_ON_AS_CITATION.at(tokens, at, stop)):
        return None
    return Marker(unit, normal_label(unit, label), body)


def _annex(tokens: Tokens, unit: Unit, at: int, stop: int) -> Marker | None:
    at = _NUMBERED.after(tokens, at, stop)
    found = tokens.read(_DIVISION_LABEL, at, stop)
    end = _ENDS_ANNEX_LABEL.at(tokens, found[1] if found else at, stop)
    return end and Marker(unit, normal_label(unit, found[0][0]) if found else "", end.end())
