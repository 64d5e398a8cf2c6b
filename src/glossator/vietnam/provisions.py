"""Provisions, and the phrases that cite them: "các điểm a, c và đ khoản 2 Điều 24b", "từ Điều 5 đến Điều 9"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from itertools import groupby, takewhile
from typing import Self

from glossator.vietnam.spelling import any_of, fold


class Unit(IntEnum):
    ANNEX = 0
    PART = 1
    CHAPTER = 2
    SECTION = 3
    SUBSECTION = 4
    ARTICLE = 5
    CLAUSE = 6
    POINT = 7


WORDS = dict(zip(Unit, ("Phụ lục", "Phần", "Chương", "Mục", "Tiểu mục", "Điều", "khoản", "điểm"), strict=True))
POINTS = "abcdđeghiklmnopqrstuvxy"
THIS = "này"
ORDINALS = ["nhất", "hai", "ba", "tư", "năm", "sáu", "bảy", "tám", "chín", "mười"]
_UNITS = {word.lower(): unit for unit, word in WORDS.items()} | {
    "phu luc": Unit.ANNEX,
    "chuong": Unit.CHAPTER,
    "muc": Unit.SECTION,
    "dieu": Unit.ARTICLE,
    "khoan": Unit.CLAUSE,
    "diem": Unit.POINT,
    "đ.": Unit.ARTICLE,
}
_UNIT_WORD = any_of(_UNITS, not_after=(r"\w", "tài ", "thời ", "địa "))
_UNIT = re.compile(rf"({_UNIT_WORD})(?:(?<!đ\.)\s?(?:số )?|(?=\d))")
_END = r"(?![\w%]|\s?/\s?\d|[.,]\d{3}|\s(?:ngày|tháng|năm|triệu|tỷ|đồng)\b(?! \d))"
_NUMERAL = r"\d{1,12}[a-zđ]?(?:\.\d{1,2})*"
_DIVISION = re.compile(rf"(?:{_NUMERAL}|[ivxl]{{1,7}}[a-d]?|thứ (?:{'|'.join(ORDINALS)})|này){_END}")
_LABELS = {
    Unit.ARTICLE: re.compile(rf"(?:{_NUMERAL}|này){_END}"),
    Unit.CLAUSE: re.compile(rf"(?:{_NUMERAL}|này){_END}"),
    Unit.POINT: re.compile(rf"(?:[a-zđ](?:\.?\d{{1,2}})?|{_NUMERAL}|này){_END}"),
}
_NEXT_LABEL = re.compile(r"\s?(?:,\s?(?:và |hoặc )?|và |hoặc |(?P<range>đến |-\s?))")
_NEXT_GROUP = re.compile(
    r"\)?\s?(?:(?P<range>đến (?:hết )?)|(?P<apart>(?:[,;]\s?)?(?:và |hoặc |(?:bao )?gồm )|[,;]\s?)|của |thuộc |tại )?"
    r"(?P<each>các )?(?:(?:điều|khoản|điểm) (?=từ))?(?:từ )?"
)
_LONGEST_RANGE = 700
"""A longer one is not spelt out, and has the one label "1–99999"."""
_RANGE_LABEL = re.compile(r"(\d+)[^\W\d]?(?:–(\d+))?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_MOST_GROUPS, _MOST_PAIRS = 300, 2000
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}


@dataclass(frozen=True, order=True, slots=True)
class Provision:
    steps: tuple[tuple[Unit, str], ...] = ()
    """From the largest unit to the smallest. No steps is the whole document."""

    @classmethod
    def parse(cls, citation: str) -> Self:
        """The reverse of `str`."""
        steps = re.findall(rf"({'|'.join(WORDS.values())}) (\S+)", citation)
        return cls(tuple((_UNITS[word.lower()], label) for word, label in reversed(steps)))

    @classmethod
    def around(cls, provisions: Sequence[Self]) -> Self:
        """The smallest provision that holds them all."""
        levels = zip(*(provision.steps for provision in provisions), strict=False)
        return cls(tuple(steps[0] for steps in takewhile(lambda steps: len(set(steps)) == 1, levels)))

    def __str__(self) -> str:
        return " ".join(f"{WORDS[unit]} {label}" for unit, label in reversed(self.steps))

    def __bool__(self) -> bool:
        return bool(self.steps)

    def __contains__(self, other: Self) -> bool:
        steps = other.steps[: len(self.steps)]
        return steps == self.steps or (
            self.is_range and len(steps) == len(self.steps) and all(map(_covers, self.steps, steps))
        )

    def overlaps(self, other: Self) -> bool:
        """Whether they have any words in common."""
        return all(map(_meets, self.steps, other.steps))

    @property
    def is_range(self) -> bool:
        return any("–" in label for _, label in self.steps)

    @property
    def unit(self) -> Unit:
        return self.steps[-1][0]

    @property
    def is_located(self) -> bool:
        """A clause or point is nowhere until its article is known."""
        return self.steps[0][0] <= Unit.ARTICLE

    def child(self, unit: Unit, label: str) -> Self:
        """Articles are numbered through the whole document, so their chapters are no part of their address."""
        outer = [step for step in self.steps if step[0] < unit]
        if unit == Unit.ARTICLE:
            outer = [step for step in outer if step[0] == Unit.ANNEX]
        return type(self)((*outer, (unit, label)))

    def seen_from(self, place: Self) -> Self | None:
        """Fill in "Điều này" and a missing article from the provision in which the citation stands."""
        own = dict(place.steps)
        located = type(self)(tuple(step for step in place.steps if not self.is_located and step[0] < self.steps[0][0]))
        for unit, label in self.steps:
            if label == THIS and unit not in own:
                return None
            located = located.child(unit, own[unit] if label == THIS else label)
        return located if located.is_located else None


WHOLE = Provision()


def _numbers(label: str) -> range:
    """Those that a label stands for. Điều 3a counts as 3, since a range that passes 3 takes it in."""
    found = _RANGE_LABEL.fullmatch(label)
    return range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)


def _covers(outer: tuple[Unit, str], inner: tuple[Unit, str]) -> bool:
    if outer[0] != inner[0] or "–" not in outer[1]:
        return outer == inner
    wide, narrow = _numbers(outer[1]), _numbers(inner[1])
    return bool(narrow) and narrow[0] in wide and narrow[-1] in wide


def _meets(one: tuple[Unit, str], other: tuple[Unit, str]) -> bool:
    if one[0] != other[0] or "–" not in one[1] + other[1]:
        return one == other
    first, second = _numbers(one[1]), _numbers(other[1])
    return max(first.start, second.start) < min(first.stop, second.stop)


@dataclass(frozen=True, slots=True)
class Run:
    """A phrase that cites provisions."""

    start: int
    end: int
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


@lru_cache(maxsize=4096)
def normal_label(unit: Unit, label: str) -> str:
    """No leading zeros; chapters and parts in Roman numerals, whichever way they were cited."""
    if label == THIS:
        return label
    label = str(ORDINALS.index(label[4:]) + 1) if label.startswith("thứ ") else label.lstrip("0") or "0"
    if unit in (Unit.PART, Unit.CHAPTER, Unit.ANNEX) and label.isdecimal() and 0 < int(label) < 40:
        tens, ones = divmod(int(label), 10)
        return "X" * tens + ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"][ones]
    return re.sub("^[ivxl]+", lambda numeral: numeral[0].upper(), label) if unit < Unit.ARTICLE else label


def find_runs(folded: str, start: int, end: int) -> Iterator[Run]:
    while unit := _UNIT.search(folded, start, end):
        groups, start = _read_groups(folded, unit.start(), end)
        if groups:
            yield Run(unit.start(), start, _provisions(groups))
        start = max(start, unit.end())


def cited_in(text: str) -> list[Provision]:
    return [provision for run in find_runs(fold(text), 0, len(text)) for provision in run.provisions]


def _read_groups(folded: str, at: int, limit: int) -> tuple[list[_Group], int]:
    groups: list[_Group] = []
    end, link = at, None
    while len(groups) < _MOST_GROUPS and (word := _UNIT.match(folded, at, limit)):
        unit = _UNITS[word[1]]
        pattern = _LABELS.get(unit, _DIVISION)
        label = pattern.match(folded, word.end(), limit)
        if not label:
            break
        in_range = bool(link and link["range"] and groups[-1].unit == unit)
        if not in_range:
            apart = bool(link and (link["apart"] or link["range"]))
            groups.append(_Group(unit, apart=apart, each=bool(link and link["each"]) and not apart))
        while label:
            labels, text = groups[-1].labels, normal_label(unit, label[0])
            labels += _from_to(labels.pop(), text, unit, _LONGEST_RANGE - len(labels)) if in_range else [text]
            end = label.end()
            more = _NEXT_LABEL.match(folded, end, limit)
            label = pattern.match(folded, more.end(), limit) if more else None
            # In "Điều 5 - 2015" the dash leads to a year.
            in_range = bool(more and more["range"] and label and not ("-" in more[0] and _YEAR.fullmatch(label[0])))
        link = _NEXT_GROUP.match(folded, end, limit)
        at = link.end() if link else end
    return groups, end


def _from_to(first: str, last: str, unit: Unit, most: int) -> list[str]:
    """The labels from `first` to `last`, or one label for the range if there would be over `most`."""
    if unit == Unit.POINT and first in POINTS and last in POINTS:
        return [first, *POINTS[POINTS.index(first) + 1 : POINTS.index(last)], last]
    low, high = _value(first), _value(last)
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


def _value(label: str) -> int:
    if digits := re.match(r"\d+", label):
        return int(digits[0])
    values = [_ROMAN[letter] for letter in label if letter in _ROMAN]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=False))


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
        holds_before = before and before.unit > group.unit and (not group.apart or before.unit > Unit.ARTICLE)
        found.append(provisions[len(containers) :] if holds_before else provisions)
        if not holds_before and group.unit <= Unit.ARTICLE:
            containers = containers[:1] if group.unit == Unit.ARTICLE else [WHOLE]
    return tuple(dict.fromkeys(provision for provisions in reversed(found) for provision in provisions))
