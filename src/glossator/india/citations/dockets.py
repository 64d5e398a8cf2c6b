"""A case's number in one form: "Civil Appeal No. 500 of 2024" and "C.A. 500/2024" are the same."""

import re
from collections.abc import Iterator

_NUMBERED = re.compile(
    r"(?i)(?:\bnos?\b\.?(?: ?\(s\)\.?)?)?[ :]{0,3}(?<!\d)(?P<serials>\d{1,6}(?: ?(?:[-–,&]|and|to) ?\d{1,6}){0,20})"
    r" ?(?:/|of) ?(?P<year>(?:19|20)\d\d)(?![\d/])"
)
_BEFORE_KIND = re.compile(r"(?i)\n|@|\b(?:arising\s(?:out\sof|from)|with|in)\b")
_SERIALS = re.compile(r"(\d+)(?: ?(?:[-–]|to) ?(\d+))?")
_CRIMINAL = re.compile(r"criminal|crl|cri\b|cr(?=a\b|\b)")
_SHORT_WORDS = frozenset(["writ", "suit", "case", "misc", "civ", "app", "appl", "pet", "rev"])
"""Any other word as short as these is taken for initials."""
_MOST_SERIALS, _MOST_WORDS, _LONGEST_ABBREVIATION = 200, 6, 4


def dockets(number: str | None) -> list[str]:
    """One for each appeal of "Civil Appeal Nos. 4886-88 of 2023"."""
    found = _NUMBERED.search(number or "")
    return _dockets(found.string[: found.start()], found) if found else []


def dockets_in_title(cause_title: str) -> Iterator[str]:
    """Those of the connected appeals too, and of the petitions out of which they arose."""
    for part in _BEFORE_KIND.split(cause_title):
        yield from dockets(part)


def find_dockets(query: str) -> Iterator[tuple[list[str], str]]:
    """Each reading of the number in a query, with the rest of the query. A name may run into the kind of case."""
    if found := _NUMBERED.search(query):
        for word in list(re.finditer(r"(?<![\w.])[A-Za-z]", query[: found.start()]))[-_MOST_WORDS:]:
            yield (
                _dockets(query[word.start() : found.start()], found),
                f"{query[: word.start()]} {query[found.end() :]}",
            )


def _dockets(kind: str, found: re.Match[str]) -> list[str]:
    words = re.findall(r"[a-z]+|\*", _CRIMINAL.sub(" * ", re.sub(r"\(s\)|\b(?:for|to)\b", "", kind.lower())))
    letters = "".join(
        word if len(word) <= _LONGEST_ABBREVIATION and word not in _SHORT_WORDS else word[0] for word in words
    )
    code = "".join(sorted(letters))  # a "Civil Writ Petition" is a "Writ Petition (Civil)"
    return [f"{code} {serial}/{found['year']}" for serial in _serials(found["serials"])] if code else []


def _serials(written: str) -> Iterator[int]:
    for first, last in _SERIALS.findall(written):
        end = int(first[: -len(last)] + last) if last else int(first)
        yield from range(int(first), end + 1) if 0 <= end - int(first) < _MOST_SERIALS else (int(first),)
