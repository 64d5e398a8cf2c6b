"""A second judgment in one text, whose holdings and outcome would be taken for the first one's."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rapidfuzz import fuzz

from glossator.document import Identity, Source
from glossator.india.citations.reports import find_citations
from glossator.india.grammar import rule, tokenize
from glossator.india.structure.extent import find_body_start, find_prose
from glossator.india.structure.judges import among
from glossator.india.title.identity import read_identity, title_dockets

_COURT = rule(
    "NEWLINE MARK* name:(<title.court.before> (<title.court.supreme> | WORD{0,3} <court.high>) | <title.archived>)"
)
_IN_CAPITALS = re.compile(r"\n[^a-z\n]{8}.*")
_KANOON = re.compile(r"(?m)^.{0,80}\n.{1,200} vs .{1,200} on \d\d? [A-Z][a-z]+, \d{4}$")
_MARGINAL = re.compile(r"(?i)\W*(?:(?:non\W*)?reportable|\d{4}\W+[A-Z]+\W+\d+)\W*")
_RUN_ON = re.compile("IN THE SUPREME COURT OF INDIA")
_ABOVE_COURT = 200  # characters
_SAME_NAME = 80  # of 100


def second_judgment(source: Source) -> tuple[int, str] | None:
    """Where the cause title of another case starts, and its name.

    The court itself puts in one file the opinions, the later orders and the registry's record of one case, and what it
    decided on that day in the cases that were heard with it.
    """
    return _in_body(source.body) or _in_footnotes(source)


def _in_body(text: str) -> tuple[int, str] | None:
    if not (starts := list(_titles(text))):
        return None
    own = text[: starts[0]]
    heading = own[: find_body_start(own)]
    first, dockets = _identity(own), set(title_dockets(own))
    for start, end in pairwise([*starts, len(text)]):
        other = _identity(text[start:end])
        neutral = [{one for one in identity.citations if "INSC" in one} for identity in (first, other)]
        if all(neutral):
            is_another = neutral[0].isdisjoint(neutral[1])
        else:
            is_connected = _sat_together(first, other) or dockets.intersection(title_dockets(text[start:end]))
            is_another = bool(first.parties) and not is_connected and not _names_all(heading, other)
        if is_another:
            return start, other.name or other.key or other.number or ""
    return None


def _in_footnotes(source: Source) -> tuple[int, str] | None:
    """Where no page ends between them, the first one's last note runs on into the second one's title."""
    if not (court := _RUN_ON.search(source.text, len(source.body))):
        return None
    own, above = _identity(source.body).citations, source.text[max(0, court.start() - _ABOVE_COURT) : court.start()]
    others = (one.normal for one in find_citations(above) if "INSC" in one.normal and one.normal not in own)
    return next(((court.start(), other) for other in others), None)


def _titles(text: str) -> Iterator[int]:
    """Each that follows some of a judgment's own prose."""
    body = find_prose(text, find_body_start(text))
    # Most judgments have no other title, which a few of their lines are enough to show.
    lines = _IN_CAPITALS.findall(text, max(0, text.rfind("\n", 0, body)))
    starts = _courts(text) if any(_courts(line + "\n") for line in lines) else []
    for start in sorted([*starts, *(found.start() for found in _KANOON.finditer(text))]):
        if start > body:
            top = start
            while top > body and _MARGINAL.fullmatch(text, above := text.rfind("\n", 0, top - 1) + 1, top):
                top = above
            yield top
            body = max(start, find_prose(text, start))


def _courts(text: str) -> list[int]:
    tokens = tokenize(text)
    courts = (found.span("name") for found in _COURT.all(tokens))
    return [tokens.starts[start] for start, stop in courts if tokens.written(start, stop).isupper()]


def _identity(text: str) -> Identity:
    return read_identity(text, find_body_start(text), ())


def _sat_together(first: Identity, other: Identity) -> bool:
    """The day or the bench shows it, and the other does not deny it."""
    signs = []
    if first.issued and other.issued:
        signs.append(first.issued == other.issued)
    if first.judges and other.judges:
        signs.append(any(among(judge, first.judges) for judge in other.judges))
    return bool(signs) and all(signs)


def _names_all(heading: str, other: Identity) -> bool:
    return all(fuzz.partial_ratio(party.name.lower(), heading.lower()) >= _SAME_NAME for party in other.parties)
