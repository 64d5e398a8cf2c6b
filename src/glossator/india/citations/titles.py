"""The full names of cases: "Kapoor & Ors. v. State of Bihar", and "In re Kerala Fisheries".

The tokens given here have their citations blanked, so QUOTED in a rule is a citation.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from glossator.india.citations.parties import read_party
from glossator.india.grammar import rule
from glossator.text.tokens import NEWLINE, Tokens

_SHORTENED = "((&CAPITAL <case.letter> | <case.abbreviated>) '.' NEWLINE?)"
_BRACKET = "('(' (<case.remark> | !(<case.prose> | <case.versus>) CAPITAL) (WORD | '.' | '&' | ',' | '-'){0,8}+ ')')"
_WORD = (
    f"(<case.messrs> | <case.numbered> | {_SHORTENED} | <case.misread_initial> NEWLINE?"
    " | !<case.prose> (CAPITAL | <case.trade>))"
)
_ANY_WORD = "(!<case.prose> !<case.versus> WORD)"
_LINK = "(NEWLINE? <case.joiner> NEWLINE? | ('-' | '/') NEWLINE? | <case.possessive>)"
_COMMA = "(',' NEWLINE? !<case.judge>)"
_OTHERS = "((NUMBER &(<and> | '&'))? ','? NEWLINE? ((<and> | '&') NEWLINE?)? <case.others>)"
_FIRST = f"(!<case.no_start> &(CAPITAL | <case.messrs> | <case.misread_initial>) {_WORD})"


def _party(link: str, word: str = _WORD, first: str = _FIRST) -> str:
    return f"{first} ({link}? {word} | NEWLINE? {_BRACKET} | '-' {_ANY_WORD}){{0,20}}+ ({_OTHERS} {_BRACKET}?){{0,3}}+"


# A name is read three ways: as far as is sure, on past commas, and as widely as it could go.
_WIDE_LINK = f"({_LINK} | {_COMMA} <case.joiner>? | '.'? NEWLINE | '.')"
_WIDE_WORD = f"({_WORD} | {_ANY_WORD})"
SHORT_NAME = rule(_party(_LINK))
NAMES = rule(_party(f"({_LINK} | {_COMMA} <and>?)"))
_TO_VERSUS = "NUMBER? ('(' (~('(' | ')' | QUOTED | <case.supra>)){1,14}+ ')'){0,2} ('.' | ',' | '''){0,2} NEWLINE?"
_FIRST_PARTY = rule(f"{_party(f'({_LINK} | {_COMMA})')} {_ANY_WORD}? {_TO_VERSUS}")
_UNBROKEN_FIRST_PARTY = rule(f"{_party(f'({_LINK} | {_COMMA})', _WIDE_WORD)} {_TO_VERSUS}")
_WIDEST_FIRST_PARTY = rule(f"{_party(_WIDE_LINK, _WIDE_WORD)} {_TO_VERSUS}")
_OPENS_SECOND = f"(<case.article> ('.' | ','){{0,2}} NEWLINE?)? (NUMBER (WORD | '.' NEWLINE?)? &CAPITAL)? {_WIDE_WORD}"
_SECOND_PARTY = rule(_party(_LINK, first=_OPENS_SECOND))
_PLACED_SECOND_PARTY = rule(_party(f"({_LINK} | {_COMMA})", first=_OPENS_SECOND))
_WIDEST_SECOND_PARTY = rule(_party(_WIDE_LINK, _WIDE_WORD, _OPENS_SECOND))

_VERSUS = rule(
    "(','? ')' &(<case.versus> '(') | '-')? word:<case.versus> ('.' | ',' | ':'){0,2} ('-' | '(' &CAPITAL)? NEWLINE?"
)
_IN_RE = rule("(<case.in_re> | &CAPITAL <case.re>) ('.' | ':' | ',' | '-'){0,2} NEWLINE?")
_SUBJECT = rule(f"&(CAPITAL | <the>) ({_SHORTENED} | WORD | NUMBER | ',' | '-' | '&' | ''' | {_BRACKET}){{1,30}}+")
_CITED = rule("('.' | ',' | ':' | '\"' | ''' | '(' | '[' | '-' | <report.reported>){0,5} QUOTED | ','? '(' NUMBER ')'")
_SUPRA = rule("(<case.possessive>? <case.case>)? ','? '('? <case.supra>")
_ENDS_PHRASE = rule("',' | '.' | ';' | ':' | ')' | ']' | '\"' | NEWLINE")
_ENDS_NAME = rule("<case.others> | <case.company> '.'?")
_NEW_SENTENCE = rule("<case.company> '.' &(NEWLINE? CAPITAL)")
_BEFORE_NAME = rule("<case.before_name>")
_SEAMS = [rule(seam) for seam in ("NEWLINE", "',' <and>", "<and> !(<case.others> | <case.trade>)", "','")]
_TO_NEXT = rule(_TO_VERSUS)
_TRAILING = rule("(',' | '-' | NEWLINE | <report.reported> | <case.case>){1,3}")
_INITIAL = rule("<case.letter> '.'?")
_AND = rule("<and>")
INTRODUCED = rule("<case.introduces> ('\"' | ''')? NEWLINE?")
_OPENS_SENTENCE = re.compile(r"[A-Z][a-z]{3,}(?:ly|ing|ed)")
_MISREAD_INITIAL = re.compile(r"\bsection (?=[A-Z])")
LONGEST_NAME = 48  # tokens


class Title(NamedTuple):
    start: int
    stop: int
    name: str


@dataclass(frozen=True, slots=True)
class Clues:
    """What is known of a text's names apart from its words. Both are in order."""

    precedents: Sequence[range]
    """What the entity model takes for a case."""
    calls: Sequence[int]
    """The token before which each footnote is called."""

    def precedent_at(self, at: int) -> range | None:
        nearest = bisect_right(self.precedents, at, key=lambda span: span.start) - 1
        return self.precedents[nearest] if nearest >= 0 and at in self.precedents[nearest] else None

    def call_within(self, start: int, stop: int) -> int | None:
        """The first after `start`, up to and including `stop`."""
        nearest = bisect_right(self.calls, start)
        return self.calls[nearest] if nearest < len(self.calls) and self.calls[nearest] <= stop else None


def find_titles(tokens: Tokens, start: int, clues: Clues) -> list[Title]:
    marks = list(_VERSUS.all(tokens, start))
    titles = list(_opposed(tokens, [mark for mark in marks if not _is_doubtful(tokens, mark)], start, clues))
    rest = tokens.blanked((range(title.start, title.stop) for title in titles), NEWLINE)
    for mark in marks:
        if _is_doubtful(tokens, mark) and _VERSUS.at(rest, mark.start()):
            titles += (
                title for title in _opposed(rest, [mark], start, clues) if _is_borne_out(rest, title, mark, clues)
            )
    return list(_apart(sorted([*titles, *_in_re(rest, start, clues)], key=lambda title: (title.start, -title.stop))))


def _is_doubtful(tokens: Tokens, mark: re.Match[str]) -> bool:
    """ "V." is also an initial, and "v." at the start of a line also numbers an item."""
    at = mark.start("word")
    if tokens.folded(at) != "v" or mark.end("word") > at + 1:
        return False
    return tokens.word(at) == "V" or (tokens.opens_line(at) and not _ENDS_NAME.before(tokens, at - 1))


def _is_borne_out(tokens: Tokens, title: Title, mark: re.Match[str], clues: Clues) -> bool:
    first, second = map(read_party, title.name.split(" v. ", 1))
    is_cited = bool(_CITED.at(tokens, title.stop) or clues.call_within(mark.end(), title.stop))
    is_tagged = bool(clues.precedent_at(mark.start()))
    if tokens.word(mark.start("word")) == "v":
        return is_cited or is_tagged or bool(_SUPRA.at(tokens, title.stop))
    if _INITIAL.before(tokens, mark.start()) and not first.is_institution:
        return False
    are_parties = first.is_institution or second.is_institution or _ENDS_NAME.search(tokens, title.start, title.stop)
    return bool(first.words) and is_cited + is_tagged + bool(are_parties) >= 2


def _opposed(tokens: Tokens, marks: Sequence[re.Match[str]], limit: int, clues: Clues) -> Iterator[Title]:
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        tagged = clues.precedent_at(mark.start())
        first = _first_party(tokens, max(limit, mark.start() - LONGEST_NAME), mark.start())
        second = _second_party(tokens, mark.end(), _seam(tokens, mark.end(), following, tagged), clues)
        if first and second:
            sure, widest = range(first[0], second[0]), range(first[1], second[1])
            start, stop = _settle(tokens, sure, widest, tagged)
            while tokens.symbols[stop - 1] == NEWLINE:
                stop -= 1
            parties = tokens.plain(start, mark.start()).rstrip(", "), tokens.plain(mark.end(), stop)
            yield Title(start, stop, _MISREAD_INITIAL.sub("S. ", " v. ".join(parties)))
            limit = stop


def _settle(tokens: Tokens, sure: range, widest: range, tagged: range | None) -> tuple[int, int]:
    """Where the grammar and the entity model disagree. The model may take a name as far as the grammar thinks possible.

    It often drops a title or an "& Ors.", so it shortens a name only by a sentence's first word, or by a second case.
    """
    start, stop = sure.start, sure.stop
    if not tagged:
        return start, stop
    if widest.start <= tagged.start < start and SHORT_NAME.at(tokens, tagged.start):
        start = tagged.start
    elif _OPENS_SENTENCE.fullmatch(tokens.plain(start, tagged.start).rstrip(",")):
        start = start if INTRODUCED.before(tokens, start) else tagged.start
    if stop < tagged.stop <= widest.stop and tokens.word(tagged.stop - 1).isalpha():
        stop = (
            SHORT_NAME.after(tokens, tagged.stop - 1, widest.stop) if tokens.word(tagged.stop) == "." else tagged.stop
        )
    elif tagged.stop < stop and _AND.at(tokens, tagged.stop) and _SUPRA.at(tokens, stop):
        stop = stop if _ENDS_NAME.before(tokens, stop) else tagged.stop
    return start, stop


def _first_party(tokens: Tokens, limit: int, stop: int) -> tuple[int, int] | None:
    """Where it surely starts, and where it may."""
    if not (widest := _WIDEST_FIRST_PARTY.before(tokens, stop, limit)):
        return None
    limit = widest.start()
    unbroken, sure = _UNBROKEN_FIRST_PARTY.before(tokens, stop, limit), _FIRST_PARTY.before(tokens, stop, limit)
    if unbroken and (not sure or INTRODUCED.before(tokens, unbroken.start())):
        sure = unbroken
    elif sure and (lead := _BEFORE_NAME.search(tokens, sure.start(), stop)):
        sure = _FIRST_PARTY.before(tokens, stop, lead.end()) or sure
    return (sure or widest).start(), widest.start()


def _second_party(tokens: Tokens, start: int, limit: int, clues: Clues) -> tuple[int, int] | None:
    """Where it surely ends, and where it may."""
    widest = _WIDEST_SECOND_PARTY.after(tokens, start, limit)
    if widest == start:
        return None
    if call := clues.call_within(start, widest):
        return call, call
    if _CITED.at(tokens, widest):
        return widest, widest
    placed = _PLACED_SECOND_PARTY.after(tokens, start, limit)
    is_closed = _ENDS_PHRASE.at(tokens, placed) or _ENDS_NAME.before(tokens, placed) or placed == limit
    sure = placed if is_closed else _SECOND_PARTY.after(tokens, start, limit)
    company = _NEW_SENTENCE.search(tokens, start, sure)
    return company.end() if company else sure, widest


def _seam(tokens: Tokens, start: int, following: re.Match[str] | None, tagged: range | None) -> int:
    """Where a second party must end, if it runs into the next name: "A v. B and C v. D"."""
    stop = following.start() if following else len(tokens)
    if not following or not _TO_NEXT.fills(tokens, _WIDEST_SECOND_PARTY.after(tokens, start, stop), stop):
        return stop
    if tagged and start < tagged.stop < stop - 1 and any(seam.at(tokens, tagged.stop) for seam in _SEAMS):
        return tagged.stop
    for seam in _SEAMS:
        if found := [found for found in seam.all(tokens, start + 1, stop) if found.end() < stop]:
            return found[-1].start()
    return stop


def _in_re(tokens: Tokens, start: int, clues: Clues) -> Iterator[Title]:
    """Judgments also head their parts "Re: Limitation", so such a name needs a citation or the model's word."""
    for mark in _IN_RE.all(tokens, start):
        stop = _SUBJECT.after(tokens, mark.end())
        stop = clues.call_within(mark.end(), stop) or stop
        if not (_CITED.at(tokens, stop) or stop in clues.calls[bisect_left(clues.calls, stop) :][:1]):
            stop = SHORT_NAME.after(tokens, mark.end())
            is_named = clues.precedent_at(mark.end()) or _SUPRA.at(tokens, stop) or _CITED.at(tokens, stop)
            stop = stop if is_named else mark.end()
        stop = found.start() if (found := _TRAILING.before(tokens, stop, mark.end())) else stop
        if stop > mark.end():
            yield Title(mark.start(), stop, f"In re {tokens.plain(mark.end(), stop)}")
        elif tokens.word(mark.start() - 1) == ",":  # "Kerala Fisheries, In re"
            subject = _FIRST_PARTY.before(tokens, mark.start(), max(start, mark.start() - LONGEST_NAME))
            if subject and mark.end() > mark.start() + 1:
                name = f"In re {tokens.plain(subject.start(), mark.start() - 1)}"
                yield Title(subject.start(), mark.start() + 2, name)


def _apart(titles: Sequence[Title]) -> Iterator[Title]:
    stop = 0
    for title in titles:
        if title.start >= stop:
            stop = title.stop
            yield title
