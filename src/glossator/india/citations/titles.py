"""The full names of cases: "Kapoor & Ors. v. State of Bihar", and "In re Kerala Fisheries"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from glossator.india.citations.clues import Clues, settle
from glossator.india.citations.extents import (
    CITED,
    ENDS_NAME,
    FIRST_PARTY,
    LONGEST_NAME,
    SHORT_NAME,
    SUBJECT,
    SUPRA,
    first_party,
    seam,
    second_party,
)
from glossator.india.citations.parties import read_parties
from glossator.india.grammar import rule
from glossator.text.rules import Match
from glossator.text.tokens import NEWLINE, Tokens

_VERSUS = rule(
    "(','? ')' &(<case.versus> '(') | '-')? word:<case.versus> ('.' | ',' | ':'){0,2} ('-' | '(' &CAPITAL)? NEWLINE?"
)
_IN_RE = rule("(<case.in_re> | &CAPITAL <case.re>) ('.' | ':' | ',' | '-'){0,2} NEWLINE?")
_LIST_ITEM = rule("NEWLINE (fourth:<case.fourth> | <case.versus>) '.'")
_TRAILING = rule("(',' | '-' | NEWLINE | <report.reported> | <case.case>){1,3}")
_INITIAL = rule("<case.letter> '.'?")
_MISREAD_INITIAL = re.compile(r"\bsection (?=[A-Z])")


class Title(NamedTuple):
    start: int
    stop: int
    name: str


def find_titles(tokens: Tokens, start: int, clues: Clues) -> list[Title]:
    """`tokens` has its citations blanked. Names may overlap; they are in order."""
    marks = list(_VERSUS.all(tokens, start))
    items = list(_LIST_ITEM.all(tokens, start))
    fifths = {item.start() + 1 for before, item in pairwise(items) if before["fourth"]}
    # "V." is also an initial, and "v." also numbers the item after "iv.".
    doubtful = {
        mark.start(): mark for mark in marks if tokens.written(*mark.span("word")) == "V" or mark.start() in fifths
    }
    titles = list(_opposed(tokens, [mark for mark in marks if mark.start() not in doubtful], start, clues))
    rest = tokens.blanked((range(title.start, title.stop) for title in titles), NEWLINE)
    for mark in doubtful.values():
        if _VERSUS.at(rest, mark.start()):
            titles += (
                title for title in _opposed(rest, [mark], start, clues) if _is_borne_out(rest, title, mark, clues)
            )
    return sorted([*titles, *_in_re(rest, start, clues)], key=lambda title: (title.start, -title.stop))


def _is_borne_out(tokens: Tokens, title: Title, mark: Match, clues: Clues) -> bool:
    first, second = read_parties(title.name)
    is_cited = bool(CITED.at(tokens, title.stop) or clues.call_within(mark.end(), title.stop))
    is_tagged = bool(clues.precedent_at(mark.start()))
    if _INITIAL.before(tokens, mark.start()) and not first.is_institution:
        return False
    are_parties = first.is_institution or second.is_institution or ENDS_NAME.search(tokens, title.start, title.stop)
    return bool(first.words) and is_cited + is_tagged + bool(are_parties) >= 2


def _opposed(tokens: Tokens, marks: Sequence[Match], limit: int, clues: Clues) -> Iterator[Title]:
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        tagged = clues.precedent_at(mark.start())
        earliest = max(limit, mark.start() - LONGEST_NAME, clues.call_before(mark.start()))
        call = clues.call_within(mark.end(), mark.end() + LONGEST_NAME)
        first = first_party(tokens, earliest, mark.start())
        second = second_party(tokens, mark.end(), seam(tokens, mark.end(), following, tagged, call), call)
        if first and second:
            sure, widest = range(first[0], second[0]), range(first[1], second[1])
            start, stop = settle(tokens, sure, widest, tagged)
            while tokens.symbols[stop - 1] == NEWLINE:
                stop -= 1
            parties = tokens.plain(start, mark.start()).rstrip(", "), tokens.plain(mark.end(), stop)
            yield Title(start, stop, _MISREAD_INITIAL.sub("S. ", " v. ".join(parties)))
            limit = stop


def _in_re(tokens: Tokens, start: int, clues: Clues) -> Iterator[Title]:
    """Judgments also head their parts "Re: Limitation", so such a name needs a citation or the model's word."""
    for mark in _IN_RE.all(tokens, start):
        stop = SUBJECT.after(tokens, mark.end())
        stop = clues.call_within(mark.end(), stop) or stop
        if not (CITED.at(tokens, stop) or clues.call_within(stop - 1, stop)):
            stop = SHORT_NAME.after(tokens, mark.end())
            is_named = clues.precedent_at(mark.end()) or SUPRA.at(tokens, stop) or CITED.at(tokens, stop)
            stop = stop if is_named else mark.end()
        stop = found.start() if (found := _TRAILING.before(tokens, stop, mark.end())) else stop
        if stop > mark.end():
            yield Title(mark.start(), stop, f"In re {tokens.plain(mark.end(), stop)}")
        elif tokens.word(mark.start() - 1) == ",":  # "Kerala Fisheries, In re"
            subject = FIRST_PARTY.before(tokens, mark.start(), max(start, mark.start() - LONGEST_NAME))
            if subject and mark.end() > mark.start() + 1:
                name = f"In re {tokens.plain(subject.start(), mark.start() - 1)}"
                yield Title(subject.start(), mark.start() + 2, name)
