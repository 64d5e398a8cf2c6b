"""The labels of a list's items, and the numbers by which a court refers to its issues."""

import re
from string import ascii_lowercase

from glossator.india.grammar import LEXICON, rule
from glossator.text.tokens import Tokens

_NUMERAL = r"\d{1,3}(?:\.\d{1,2}){0,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}"
LABEL = re.compile(
    rf"(?:[(\[] ?(?P<enclosed>{_NUMERAL}) ?[)\]]\.?|(?P<bare>{_NUMERAL})(?:[)\]]|\.(?![\d.]|[a-zA-Z]\.)|(?<=\.\d) ))"
)
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv", "xvi", "xvii")
_SERIES = {"i": _ROMAN, "a": tuple(ascii_lowercase)}
_ONE = "('(' (NUMBER | WORD) ')' | NUMBER | <issue.numeral>)"
_NAMED = rule(
    f"<issue.noun> MARK? <issue.number>? labels:({_ONE} ((',' | '&' | <and> | <to>) {_ONE}){{0,8}})"
    " | ordinals:(<issue.ordinal> (<and> <the>? <issue.ordinal>)?) WORD? <issue.noun>"
)
_RANGE = rule("<to>")
_HIGHEST = 30


def label_of(found: re.Match[str]) -> str | None:
    """Without its brackets: "12", "iv", "B"."""
    return found["enclosed"] or found["bare"]


def place(label: str | None) -> int:
    """In its list, from 1; 0 if it is no label."""
    return min((place for _, place in _places(label)), default=0)


def follows(label: str | None, earlier: str | None, skipping: int = 0) -> bool:
    """It is the next of the same series, or comes after at most `skipping` others."""
    before = dict(_places(earlier))
    return any(series in before and 0 < at - before[series] <= 1 + skipping for series, at in _places(label))


def issues_named(tokens: Tokens) -> set[int]:
    """As in "Issues (i) and (ii)", "points 1 to 3" or "the second question"."""
    numbers: set[int] = set()
    for found in _NAMED.all(tokens):
        words = list(map(tokens.folded, range(*found.span(found.lastgroup or 0))))
        if found["ordinals"]:
            numbers.update(n for n, word in enumerate(LEXICON.phrases("issue.ordinal"), start=1) if word in words)
        elif listed := [number for number in map(place, words) if 0 < number <= _HIGHEST]:
            is_range = _RANGE.search(tokens, *found.span("labels"))
            numbers.update(range(min(listed), max(listed) + 1) if is_range else listed)
    return numbers


def _places(label: str | None) -> list[tuple[str, int]]:
    """Each series in which a label may stand, with its place there: "i" is the first numeral and the ninth letter."""
    if not label or not re.fullmatch(_NUMERAL, label):
        return []
    if label[0].isdecimal():
        parent, _, number = label.rpartition(".")
        return [(f"{parent}.1", int(number))]
    return [
        (first.upper() if label.isupper() else first, labels.index(label.lower()) + 1)
        for first, labels in _SERIES.items()
        if label.lower() in labels
    ]
