"""The address of a provision, such as "điểm a khoản 2 Điều 5"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import takewhile
from typing import Self


class Unit(IntEnum):
    ANNEX = 0
    PART = 1
    CHAPTER = 2
    SECTION = 3
    SUBSECTION = 4
    ARTICLE = 5
    CLAUSE = 6
    POINT = 7


# How addresses are stored and printed. The ways in which texts write them are in the lexicon.
WORDS = dict(zip(Unit, ("Phụ lục", "Phần", "Chương", "Mục", "Tiểu mục", "Điều", "khoản", "điểm"), strict=True))
THIS = "này"
_UNITS = {word: unit for unit, word in WORDS.items()}
_STEP = re.compile(rf"({'|'.join(_UNITS)}) (\S+)")
_RANGE_LABEL = re.compile(r"(\d+)[^\W\d]?(?:–(\d+))?")


@dataclass(frozen=True, order=True, slots=True)
class Provision:
    steps: tuple[tuple[Unit, str], ...] = ()
    """From the largest unit to the smallest. No steps is the whole document."""

    @classmethod
    def parse(cls, citation: str) -> Self:
        """The reverse of `str`."""
        return cls(_steps(citation))

    @classmethod
    def around(cls, provisions: Sequence[Self]) -> Self:
        """The smallest provision that holds them all."""
        levels = zip(*(provision.steps for provision in provisions), strict=False)
        return cls(tuple(steps[0] for steps in takewhile(lambda steps: len(set(steps)) == 1, levels)))

    def __str__(self) -> str:
        return _citation(self.steps)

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

    @property
    def article(self) -> Self:
        """Without its clause and point."""
        return type(self)(tuple(step for step in self.steps if step[0] <= Unit.ARTICLE))

    def child(self, unit: Unit, label: str) -> Self:
        """Articles are numbered through the whole document, so their chapters are no part of their address."""
        limit = Unit.PART if unit == Unit.ARTICLE else unit
        outer = self.steps
        while outer and outer[-1][0] >= limit:
            outer = outer[:-1]
        return type(self)((*outer, (unit, label)))

    def under(self, outer: Self) -> Self:
        """With the larger units that it lacks taken from another provision."""
        located = type(self)(tuple(step for step in outer.steps if step[0] < self.steps[0][0]))
        for step in self.steps:
            located = located.child(*step)
        return located

    def seen_from(self, place: Self) -> Self | None:
        """Fill in "Điều này" and a missing article from the provision in which the citation stands."""
        own = dict(place.steps)
        if any(label == THIS and unit not in own for unit, label in self.steps):
            return None
        named = type(self)(tuple((unit, own[unit] if label == THIS else label) for unit, label in self.steps))
        located = named if self.is_located and self.steps[0][1] != THIS else named.under(place)
        return located if located.is_located else None


WHOLE = Provision()
ATTACHMENT = Provision(((Unit.ANNEX, "kèm-theo"),))
"""A regulation or a list that is attached without being called an annex."""


@lru_cache(maxsize=2**14)
def _citation(steps: tuple[tuple[Unit, str], ...]) -> str:
    return " ".join(f"{WORDS[unit]} {label}" for unit, label in reversed(steps))


@lru_cache(maxsize=2**14)
def _steps(citation: str) -> tuple[tuple[Unit, str], ...]:
    return tuple((_UNITS[word], label) for word, label in reversed(_STEP.findall(citation)))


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
