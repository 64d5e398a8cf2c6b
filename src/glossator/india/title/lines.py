"""A cause title cut into lines, each of one kind. A PDF's own line breaks do not part them all."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, starmap
from typing import Literal

from glossator.india.grammar import LEXICON, rule, tokenize
from glossator.text.rules import Match
from glossator.text.tokens import Tokens

Kind = Literal[
    "court", "judge", "number", "matter", "counsel", "between", "in_re", "versus", "and", "petitioner", "respondent",
    "words",
]  # fmt: skip
""""petitioner" and "respondent" are labels. "words" are all else, among them the parties' names and addresses."""

_LEADER = re.compile(r"(?:[.…] ?){2,}+|…|::|[_=*-]{3,}+")
_SPACED_OUT = re.compile(r"(?<![\w.])(?:[A-Za-z] ){3,}+[A-Za-z](?![\w.])|\bA N D\b")
_COLUMN_RULE = re.compile(r"(?<![\dA-Za-z])[)\]}]")

_ROLE = "(<title.role> <title.plural>?)"
_LABEL = rule(
    f"(<title.standing> MARK?)? role:{_ROLE}"
    f" ('/' ~':'{{1,12}} &':' | (('/' | '-') ({_ROLE} | <title.standing>))*)"
    " (<title.number_sign> NUMBER ((MARK | <and> | <to>) NUMBER)*)?"
)
_SIDE = LEXICON.table("title.role")
_VERSUS = rule(
    "('-' | '/' | ':' | '…'){0,4} (<title.versus> | short:<title.short_versus>) ('.' | '-' | '/' | ':' | '…')*"
)
_STARTS_A_LINE = rule("<title.starts_a_line>")
_MARKS = rule("MARK*")
_NAME_FOLLOWS = rule("':' | CAPITAL | NUMBER")
_OF_CASE = rule("<in> | '('")
_OPENING = rule("MARK* (between:<title.between> | in_re:<title.in_re> | and:<and> &(':' | MARK* $)) (':' | '-' | '.')*")
_DOCKET = rule(
    "(~(<title.particulars> | <title.address>)* (<of> | '/') YEAR (('-' | '/') NUMBER)?"
    " | !(ANY* <title.address>) MARK*+ NUMBER? (WORD | '.' | '(' | ')'){1,12} <title.number_sign>"
    " MARK*+ WORD? MARK? NUMBER (MARK | NUMBER | WORD NUMBER)*) ('(' ANY{0,5}? ')')? (')' | ']' | '.')* <title.batch>?"
)
_FIELD = rule("!(<title.particulars> | <title.address> | <title.state>) (WORD | '.' | '/'){1,6} ':' ~NEWLINE")
_NAME_RUN_IN = rule("ANY* (YEAR | ':') MARK* &CAPITAL")
_COURT = rule(
    "(MARK | NUMBER)* (<title.court.before> (<title.court.supreme> | WORD{0,3} <court.high>)"
    " | <title.court.of> | (WORD | MARK){1,8} <title.court.tribunal>)"
)
_JUDGE = rule(
    "MARK* (<judge.coram> | <judge.listed>)"
    " | (WORD ':')? (MARK | <and>)* <the>? (<judge.honourable> | <judge.chief> | <judge.courtesy>? <judge.justice>)"
    " | ANY* ',' <judge.office> MARK* $"
)
_MATTER = rule(
    "(MARK | NUMBER)* (<title.matter> | <title.connected> MARK* $ | ANY{0,12} (<title.jurisdiction> | <title.charged>)"
    " | (WORD | MARK){0,6} <title.proceeding> (MARK | WORD){0,4} <title.number_sign>)"
    " | YEAR (MARK? WORD MARK? NUMBER | <report.series>)"
)
_APPEARANCE = rule("MARK* <title.appearance>")
_COUNSEL = rule("<title.appearing> | (',' | <judge.courtesy> ANY{1,12}?) WORD? '.'? <title.counsel>")
_IN_COURT = rule("MARK* (<in> | <title.court.of>)")
_WORD = rule("WORD")
_GOVERNS = rule("<of> | <the> | <title.on>")
_EDITORIAL = rule("NEWLINE <title.editorial>")
_KANOON = rule(
    "(~<title.versus>{0,8} <title.court.any> ~<title.versus>{0,8} NEWLINE)?"
    " petitioner:(ANY{1,50}? (NEWLINE ANY{0,20}?)??) <title.versus> respondent:(ANY{0,50}? (NEWLINE ANY{0,30}?)??)"
    " <title.on> NEWLINE? date:(NUMBER NEWLINE? <draft.months> ',' NEWLINE? YEAR) &NEWLINE"
)


@dataclass(frozen=True, slots=True)
class Line:
    kind: Kind
    start: int
    stop: int


@dataclass(frozen=True, slots=True)
class Title:
    tokens: Tokens
    lines: tuple[Line, ...]
    kanoon: Match | None
    """Indian Kanoon's own line, "A vs B on 5 May, 2020", which is none of `lines`."""


def read_title(text: str) -> Title:
    text = _SPACED_OUT.sub(lambda word: word[0].replace(" ", ""), _LEADER.sub(_as_leader, text))
    # Every line, even the first, has a break before it for a rule to start from.
    text = "".join(f"\n{line}" for line in map(_without_rule, text.splitlines()) if line)
    tokens = tokenize(text)
    if editorial := _EDITORIAL.search(tokens):
        tokens = tokenize(text[: tokens.starts[editorial.start()]])
    kanoon = _KANOON.at(tokens, 1)
    lines = [
        line
        for printed in tokens.lines()
        if not (kanoon and printed.stop > kanoon.start("petitioner") and printed.start < kanoon.end())
        for part in _parted(tokens, printed)
        for line in _cut(tokens, part)
    ]
    return Title(tokens, tuple(_with_courts_as_parties(tokens, lines)), kanoon)


def _with_courts_as_parties(tokens: Tokens, lines: Iterable[Line]) -> Iterator[Line]:
    """A court that is named below this court and its case number is a party."""
    has_court = has_number = False
    for line in lines:
        is_party = line.kind == "court" and has_number and not _IN_COURT.at(tokens, line.start)
        yield replace(line, kind="words") if is_party else line
        has_number |= has_court and line.kind == "number"
        has_court |= line.kind == "court"


def _without_rule(line: str) -> str:
    """Some courts draw the margin with a closing bracket on every line."""
    return (line if "(" in line or "[" in line else _COLUMN_RULE.sub("", line)).strip()


def _as_leader(dots: re.Match[str]) -> str:
    """The stop of "Ltd. ..... Appellant" belongs to the name."""
    is_stop = dots[0].startswith(". ") and dots.string[dots.start() - 1 : dots.start()].isalpha()
    return ". … " if is_stop else " … "


def _parted(tokens: Tokens, printed: range) -> Iterator[range]:
    """The reader joins a line to the one above if that looks unfinished."""
    starts = [found.start() for found in _STARTS_A_LINE.all(tokens, printed.start + 1, printed.stop)]
    return starmap(range, pairwise([printed.start, *starts, printed.stop]))


def _cut(tokens: Tokens, printed: range) -> Iterator[Line]:
    at = printed.start
    for versus in _VERSUS.all(tokens, printed.start, printed.stop):
        is_alone = versus.span() == (printed.start, printed.stop)
        if is_alone or not versus["short"] or tokens.word(versus.start("short")).islower():
            yield from _with_name(tokens, list(_cut_at_labels(tokens, at, versus.start())))
            yield Line("versus", *versus.span())
            at = versus.end()
    yield from _cut_at_labels(tokens, at, printed.stop)


def _cut_at_labels(tokens: Tokens, at: int, stop: int) -> Iterator[Line]:
    if opening := _OPENING.at(tokens, at, stop):
        yield Line("between" if opening["between"] else "in_re" if opening["in_re"] else "and", *opening.span())
        at = opening.end()
    for label in _LABEL.all(tokens, at, stop):
        if label.start() >= at and _is_label(tokens, label, at, stop):
            yield from _with_name(tokens, list(_classed(tokens, at, label.start())))
            side = _SIDE.at(tokens, label.start("role"))
            at = stop if _OF_CASE.at(tokens, label.end(), stop) else _MARKS.after(tokens, label.end(), stop)
            yield Line("petitioner" if side and side.lastgroup == "petitioner" else "respondent", label.start(), at)
    yield from _classed(tokens, at, stop)


def _with_name(tokens: Tokens, lines: list[Line]) -> list[Line]:
    """A name stands before "versus" or a label, even if it has run into a date or a case number."""
    if not lines or lines[-1].kind not in ("court", "matter"):
        return lines
    *above, last = lines
    name = _NAME_RUN_IN.after(tokens, last.start, last.stop)
    return [*above, replace(last, stop=name), Line("words", name, last.stop)] if name > last.start else lines


def _is_label(tokens: Tokens, label: Match, start: int, stop: int) -> bool:
    """A role is also named in "Mr. Rao for the Appellant", and in the name "Director of Prosecution"."""
    if tokens.word(label.start() - 1) == "…":
        return True
    is_last = _MARKS.fills(tokens, label.end(), stop)
    if _MARKS.fills(tokens, start, label.start()) or tokens.word(label.start() - 1).isdecimal():
        return bool(is_last or _NAME_FOLLOWS.at(tokens, label.end(), stop))
    is_governed = _GOVERNS.before(tokens, label.start(), start) or _COUNSEL.search(tokens, start, stop)
    return bool(is_last) and tokens.word(label.start())[0].isupper() and not is_governed


def _classed(tokens: Tokens, start: int, stop: int) -> Iterator[Line]:
    if not _WORD.search(tokens, start, stop):
        return
    if _COURT.at(tokens, start, stop):
        yield Line("court", start, stop)
    elif _APPEARANCE.at(tokens, start, stop):
        yield Line("counsel", start, stop)
    elif _JUDGE.at(tokens, start, stop):
        yield Line("judge", start, stop)
    elif docket := _DOCKET.at(tokens, start, stop):
        yield Line("number", *docket.span())
        if _WORD.search(tokens, docket.end(), stop):
            is_name = not (_DOCKET.at(tokens, docket.end(), stop) or _MATTER.at(tokens, docket.end(), stop))
            yield Line("words" if is_name else "number", docket.end(), stop)
    elif _MATTER.at(tokens, start, stop) or _FIELD.at(tokens, start, stop):
        yield Line("matter", start, stop)
    else:
        yield Line("counsel" if _COUNSEL.search(tokens, start, stop) else "words", start, stop)
