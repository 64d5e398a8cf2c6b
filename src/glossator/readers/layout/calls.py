"""A footnote's call in text that has lost its superscripts: "Electricity1", "Indian Penal Code, 18603"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

_NUMBER = re.compile(r"(?<!\d)\d++(?![A-Z_/]|[a-z]{1,2}\b|[.,:]\d|-(?![a-z]{6})\w)")
_WORD = re.compile(r"[^\W\d_]++")
# The words whose own number follows them, with a space or without.
_OWN_NUMBER = re.compile(
    r"\b(?:(?:nos?|rs|(?<!\b\w\.)(?:ss?|pp?|(?-i:[ADR]))|secs?|arts?|paras?|pg|cls?|vol"
    r"|exh?s?|exts?|dt|[pdc]\.?ws?|m\.?os?|sl|sr)"
    r"(?:\(s\))?\.?|sections?|articles?|rules?|paragraphs?|pages?|clauses?"
    r"|annexure|chapter|entry|form|dated|covid)\s*\Z",
    re.IGNORECASE,
)
_AFTER_WORD = re.compile(
    r"(?:[^\W\d_]{2}[.,;:?]{0,2}|[A-Z]\.[,;]|\.[A-Z]\.|[)\]”’\"'…][.,;:?]?|(?<!\d)(?:1[89]|20)\d\d[.,;])\Z"
)
_YEAR = re.compile(r"(?:1[89]|20)\d\d(?=\d{1,3}$)")
_BEFORE_LOOSE = re.compile(
    r"(?:(?:\w\.|[a-z.][,;:?]|[)”’]\.?|\b[A-Z][A-Za-z]{2,}|\b(?:1[89]|20)\d\d)\s{1,3}|[a-z] *\n *|[A-Z]\.?|\d;|/-)\Z"
)
_AFTER_NUMBER = re.compile(r"[A-Za-z,] +\d+[A-Z]?\.\Z")
# "…of a suit 34, even". A number that is the writer's own follows a small word, or one that measures.
_BEFORE_PAUSE = re.compile(r"\b(?!(?:about|above|below|than|from|with|were|only|aged?|number|item|till)\b)[a-z]{4,} \Z")
_PAUSE = re.compile(r"[,;.](?!\s*+\d)")
_BEFORE_SENTENCE = re.compile(r" *+\n|\s++[A-Z][a-z ]")
# The number counts something, or is a volume.
_COUNTS = re.compile(r"\s*+(?:(?:to|and|or|of|&|,)\s*+\d|%|[A-Z]\.?[A-Z]|Supp|(?:cm|day|month|year|lakh|crore)s?\b)")
_CASE = re.compile(r"\b(?:case\s+of|[Vv]s?\.)(?:\s++(?:[A-Z(&][\w.()]*+|of|and)){1,8}\Z")
_IN_REPORT = re.compile(r"\bSCC\s+\Z")
NEIGHBOUR = 16  # characters of the word before a number
_LONGEST_NAME = 150
_DIGITS = 3  # of a call, at most


class Sign(IntEnum):
    """How surely a number is a call."""

    LOOSE = 1
    """It could be the writer's own, and is a call only if its note has no other."""
    YEAR = 2
    WORD = 3


class Call(NamedTuple):
    start: int
    end: int
    sign: Sign


def find_calls(text: str) -> dict[int, list[Call]]:
    """Each number that may be a call, with its places."""
    calls: defaultdict[int, list[Call]] = defaultdict(list)
    for number in _NUMBER.finditer(text):
        call = _as_call(text, *number.span())
        if call and text[call.start] != "0":
            calls[int(text[call.start : call.end])].append(call)
    return calls


def _as_call(text: str, start: int, end: int) -> Call | None:
    year = _YEAR.match(text[start:end]) if end - start > _DIGITS + 1 else None
    if end - start > _DIGITS and not year:
        return None
    before = text[max(0, start - NEIGHBOUR) : start]
    if year:
        is_serial = before.rstrip().endswith(("No.", "Nos.", "No", "Rs."))
        return None if is_serial else Call(start + year.end(), end, Sign.YEAR)
    if before.rstrip(" ").endswith("\n") and text[end : end + 1] in ".)":
        return None  # a paragraph's number
    if _AFTER_WORD.search(before):
        sign = Sign.WORD
    elif _BEFORE_LOOSE.search(before) and not _COUNTS.match(text, end):
        sign = Sign.LOOSE
    elif _AFTER_NUMBER.search(before) and _BEFORE_SENTENCE.match(text, end):
        sign = Sign.LOOSE  # "under Section 48.15 Finally"
    elif _PAUSE.match(text, end) and _BEFORE_PAUSE.search(before):
        sign = Sign.LOOSE
    else:
        return None
    if takes_number(before):  # "No.2" and "PW2" are usual, but a whole word has a space before its own number
        return Call(start, end, Sign.LOOSE) if before[-4:].isalpha() else None
    return Call(start, end, sign)


def takes_number(before: str) -> bool:
    return bool(_OWN_NUMBER.search(before))


def choose(labels: Sequence[int], calls: dict[int, list[Call]], stop: int) -> dict[int, Call]:
    """The call before `stop` of each note that has one. Calls come in the order of their notes."""
    chosen: dict[int, Call] = {}
    at = 0
    for label in labels:
        if sure := [call for call in calls.get(label, ()) if call.sign > Sign.LOOSE and call.end <= stop]:
            chosen[label] = max(sure, key=lambda call: (call.start >= at, call.sign))
            at = chosen[label].end
    for label in labels:
        after = chosen[label - 1].end if label - 1 in chosen else 0
        before = chosen[label + 1].start if label + 1 in chosen else stop
        loose = [call for call in calls.get(label, ()) if after <= call.start < before]
        if label not in chosen and len(loose) == 1:
            chosen[label] = loose[0]
    return chosen


def in_number(label: int, note: str, body: str) -> Call | None:
    """A call that was written against a number: "Section 829", whose note has "82", or "6 SCC 2413"."""
    glued = list(re.finditer(rf"(?<=[^\d.,/])([1-9]\d{{0,3}}?)({label})(?![\w/-]|[.,]\d)", body))
    before = {one: body[max(0, one.start() - NEIGHBOUR) : one.start()] for one in glued}
    numbers = set(re.findall(r"\d+", note))
    named = [one for one in glued if one[1] in numbers and one[0] not in numbers]
    # No volume of SCC has a thousand pages.
    cited = [one for one in glued if len(one[0]) > _DIGITS and _IN_REPORT.search(before[one])]
    # A label of two digits seldom ends a provision's number by chance.
    long = [one for one in glued if label > 99 or (label > 9 and takes_number(before[one]))]
    found = named or cited or long
    return Call(*found[0].span(2), Sign.LOOSE) if len(found) == 1 else None


def repeated(text: str, calls: dict[int, list[Call]], subjects: dict[int, set[str]]) -> Iterator[Call]:
    """Further calls of a note, after a case or a word of the name that it is about: "in Asian Resurfacing1"."""
    for label, places in calls.items():
        for call in places if label in subjects else ():
            name = text[max(0, call.start - _LONGEST_NAME) : call.start]
            if call.sign == Sign.WORD and (
                subjects[label].intersection(_WORD.findall(name)[-1:]) or _CASE.search(name)
            ):
                yield call


def names_near(call: Call, note: str, text: str) -> set[str]:
    """The words by which a note's subject may be named again: those of the note, and of the name before its call."""
    words = _WORD.findall(f"{note} {text[max(0, call.start - _LONGEST_NAME) : call.start]}")
    return {word for word in words if word[0].isupper()} | {"case", "supra", *words[-1:]}
