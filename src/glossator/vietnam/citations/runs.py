"""Phrases that cite provisions: "các điểm a, c và đ khoản 2 Điều 24b", "từ Điều 5 đến Điều 9"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import rule, tokenize
from glossator.vietnam.structure.labels import POINTS, UNIT, normal_label, read_ordinal, serial, unit_named
from glossator.vietnam.structure.provisions import THIS, WHOLE, Provision, Unit

_MAY_CITE = rule(
    "(<units.article> | <units.clause> | <units.point>) (<following>? ':')? <number_sign>?"
    " (NUMBER | <letters> | <this>)"
    " | <units.section> | <units.subsection> | <units.chapter> | <units.part> | <units.annex>"
)
_OTHER_WORD = rule("<citations.before_no_unit>")
_NUMBER_SIGN = rule("<number_sign>")
_PLURAL, _COLON = rule("<plural>"), rule("<following>? ':'")
_THIS = rule("<this>")
_QUANTITY = rule("<citations.measures> !NUMBER")
_NO_LABEL = rule("<citations.no_label>")
_NEXT_LABEL = rule("',' <and_or>? | <and_or> | range:(<to> | '-')")
_NEXT_GROUP = rule(
    "')'? (range:<time.up_to> | apart:((',' | ';')? (<and_or> | <including>) | ',' | ';') | <citations.within>)?"
    " each:<plural>? (<units> &<from>)? <from>?"
)
_NUMERAL = r"\d{1,12}(?:[a-zđ](?![^\W\d]))?(?:\.\d{1,2}(?:[a-zđ]\b)?)*"
_END = r"(?![\d%]|\s?/\s?\d|[.,]\d{3})"
_DIVISION_LABEL = re.compile(rf"(?i)(?:{_NUMERAL}|[ivxl]{{1,7}}[a-dđ]?\b|(?-i:[A-H]\b)){_END}")
_LABELS = {
    Unit.ARTICLE: re.compile(rf"(?i){_NUMERAL}{_END}"),
    Unit.CLAUSE: re.compile(rf"(?i){_NUMERAL}{_END}"),
    Unit.POINT: re.compile(rf"(?i)(?:[a-zđð](?:\.?\d{{1,2}})?\b|{_NUMERAL}){_END}"),
}
_YEAR = re.compile(r"(?:19|20)\d\d")
_LONGEST_RANGE = 700
"""A longer one is not spelt out, and has the one label "1–99999"."""
_MOST_GROUPS, _MOST_PAIRS = 300, 2000
_NUMBERED_WITHIN = (Unit.SECTION, Unit.SUBSECTION, Unit.CLAUSE, Unit.POINT)


@dataclass(frozen=True, slots=True)
class Run:
    """A phrase that cites provisions."""

    start: int
    stop: int
    provisions: tuple[Provision, ...]

    @property
    def says_this(self) -> bool:
        return any(label == THIS for provision in self.provisions for _, label in provision.steps)


@dataclass
class _Group:
    unit: Unit
    labels: list[str] = field(default_factory=list)
    apart: bool = False
    """A comma or "và" parts it from the group before."""
    each: bool = False
    """The group before lies in each of its labels: "khoản 2 các Điều 3, 4 và 5"."""


def find_runs(tokens: Tokens, start: int, stop: int) -> Iterator[Run]:
    while word := _MAY_CITE.search(tokens, start, stop):
        groups, end = ([], 0) if _OTHER_WORD.before(tokens, word.start()) else _read_groups(tokens, word.start(), stop)
        if groups:
            yield Run(word.start(), end, _provisions(groups))
        start = max(end, word.start() + 1)


def cited_in(text: str) -> list[Provision]:
    tokens = tokenize(text)
    return [provision for run in find_runs(tokens, 0, len(tokens)) for provision in run.provisions]


def _read_groups(tokens: Tokens, at: int, stop: int) -> tuple[list[_Group], int]:
    groups: list[_Group] = []
    end, link = at, None
    while len(groups) < _MOST_GROUPS and (word := UNIT.at(tokens, at, stop)):
        unit = unit_named(word.lastgroup)
        at = _COLON.after(tokens, word.end(), stop) if _PLURAL.before(tokens, at) else word.end()  # "các Điều: 3, 4"
        if not (label := _read_label(tokens, unit, _NUMBER_SIGN.after(tokens, at, stop), stop)):
            break
        in_range = bool(link and link["range"] and groups[-1].unit == unit)
        if not in_range:
            apart = bool(link and (link["apart"] or link["range"]))
            groups.append(_Group(unit, apart=apart, each=bool(link and link["each"]) and not apart))
        while label:
            labels, (text, end) = groups[-1].labels, label
            labels += _from_to(labels.pop(), text, unit, _LONGEST_RANGE - len(labels)) if in_range else [text]
            more = _NEXT_LABEL.at(tokens, end, stop)
            label = more and _read_label(tokens, unit, more.end(), stop)
            in_range = bool(more and more["range"])
            if label and in_range and not tokens.word(end).isalpha() and _YEAR.fullmatch(label[0]):
                in_range = False  # in "Điều 5 - 2015" the dash leads to a year
        link = _NEXT_GROUP.at(tokens, end, stop)
        at = link.end() if link else end
    return groups, end


def _read_label(tokens: Tokens, unit: Unit, at: int, stop: int) -> tuple[str, int] | None:
    if found := tokens.read(_LABELS.get(unit, _DIVISION_LABEL), at, stop):
        is_word = _QUANTITY.at(tokens, found[1], stop) or _NO_LABEL.at(tokens, at, stop)
        return None if is_word else (normal_label(unit, found[0][0]), found[1])
    if this := _THIS.at(tokens, at, stop):
        return THIS, this.end()
    ordinal = read_ordinal(tokens, at, stop) if unit < Unit.ARTICLE else None
    return ordinal and (normal_label(unit, str(ordinal[0])), ordinal[1])


def _from_to(first: str, last: str, unit: Unit, most: int) -> list[str]:
    """The labels from `first` to `last`, or one label for the range if there would be over `most`."""
    if unit == Unit.POINT and first in POINTS and last in POINTS:
        return [first, *POINTS[POINTS.index(first) + 1 : POINTS.index(last)], last]
    if THIS in (first, last) or first[0].islower() or last[0].islower():
        return [first, last]
    low, high = serial(first), serial(last)
    if high - low > max(most, 1):
        return [f"{low}–{high}"]
    inner = range(low + 1, high + (not last.isdecimal() and last[0].isdecimal()))
    return [first, *(normal_label(unit, str(value)) for value in inner), last]


def _as_ranges(labels: Sequence[str]) -> list[str]:
    """Each stretch of consecutive numbers as one label."""
    numbers = sorted({int(label) for label in labels if label.isdecimal()})
    stretches = ([n for _, n in group] for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]))
    ranges = ("–".join(dict.fromkeys([str(stretch[0]), str(stretch[-1])])) for stretch in stretches)
    return [*ranges, *(label for label in labels if not label.isdecimal())]


def _provisions(groups: list[_Group]) -> tuple[Provision, ...]:
    """Units are cited from small to large, so each group lies in the nearest larger one to its right."""
    if groups[0].unit <= Unit.ARTICLE < groups[-1].unit and not groups[1].apart:
        # "Điều 5 khoản 2", as people say it.
        gaps = [group.apart for group in groups[1:]]
        groups = [_Group(g.unit, g.labels, apart) for g, apart in zip(groups[::-1], [False, *gaps[::-1]], strict=True)]
    found: list[list[Provision]] = []
    containers = [WHOLE]
    for before, group in zip([None, *groups[:-1]][::-1], groups[::-1], strict=True):
        labels = _as_ranges(group.labels) if len(group.labels) * len(containers) > _MOST_PAIRS else group.labels
        provisions = list(dict.fromkeys(outer.child(group.unit, label) for label in labels for outer in containers))
        containers = provisions[: _LONGEST_RANGE if group.each else len(containers)]
        # "khoản 2, Điều 5" names one clause, not a clause and its whole article; "Điều 4, Chương II" may name both.
        holds_before = before and before.unit > group.unit and (not group.apart or before.unit in _NUMBERED_WITHIN)
        found.append(provisions[len(containers) :] if holds_before else provisions)
        if not holds_before and group.unit <= Unit.ARTICLE:
            containers = (
                containers[:1] if group.unit == Unit.ARTICLE or (before and before.unit == group.unit) else [WHOLE]
            )
    return tuple(dict.fromkeys(provision for provisions in reversed(found) for provision in provisions))
