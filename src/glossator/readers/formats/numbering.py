"""Automatic numbering. Word processors store "Điều 5." and "a)" as counters, and provisions are cited by them."""

import re
from dataclasses import dataclass, field
from typing import Literal, get_args

Style = Literal["1", "01", "a", "A", "i", "I", "bullet", ""]
STYLES: dict[str, Style] = {style: style for style in get_args(Style)}
"""By the names that HTML and OpenDocument use."""
_PLACE = re.compile(r"%([1-9])")
_ROMAN = dict(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)


@dataclass(frozen=True)
class Level:
    pattern: str
    """The label, with %1 for the number of the first level, and so on."""
    style: Style = "1"
    start: int = 1
    restarted_by: int = 9
    """How many levels, from the top, start its count again. None does for articles that run through chapters."""
    legal: bool = False
    """Every number in its label is written in figures: "2.1" under "II"."""


@dataclass
class Counters:
    """The running numbers of one list."""

    values: dict[int, int] = field(default_factory=dict)

    def restart(self, depth: int, at: int) -> None:
        self.values[depth] = at - 1

    def label(self, levels: dict[int, Level], depth: int) -> str:
        """Count an item at `depth` (from 0) and return what precedes its text."""
        if depth not in levels:
            return ""
        self.values = {
            d: value
            for d, value in self.values.items()
            if d <= depth or (d in levels and depth >= levels[d].restarted_by)
        }
        for outer in levels.keys() & range(depth):
            self.values.setdefault(outer, levels[outer].start)
        self.values[depth] = self.values.get(depth, levels[depth].start - 1) + 1
        if levels[depth].style == "bullet":
            return "+ " if levels[depth].pattern == "+" else "- "

        def number(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            if at > depth or at not in levels:
                return ""
            in_figures = levels[depth].legal and levels[at].style != "01"
            return _spell(self.values[at], "1" if in_figures else levels[at].style)

        return _PLACE.sub(number, levels[depth].pattern[:100]) + " "


def _spell(value: int, style: Style) -> str:
    if style in ("bullet", ""):
        return ""
    if style in ("1", "01") or not 0 < value < 4000:
        return str(value).zfill(len(style))
    if style in ("a", "A"):
        return chr(ord(style) + (value - 1) % 26) * ((value - 1) // 26 + 1)
    numeral = ""
    for size, letters in _ROMAN.items():
        count, value = divmod(value, size)
        numeral += letters * count
    return numeral.upper() if style == "I" else numeral


class WordLists:
    """Word's lists, in .doc and .docx alike: instances of a definition share its counters, unless they restart."""

    def __init__(self) -> None:
        self._counters: dict[object, Counters] = {}
        self._instances: dict[object, tuple[Counters, dict[int, Level], dict[int, int]]] = {}

    def define(self, instance: object, definition: object, levels: dict[int, Level], restarts: dict[int, int]) -> None:
        self._instances[instance] = self._counters.setdefault(definition, Counters()), levels, restarts

    def label(self, instance: object, depth: int) -> str:
        if instance not in self._instances:
            return ""
        counters, levels, restarts = self._instances[instance]
        if depth in restarts:
            counters.restart(depth, restarts.pop(depth))
        return counters.label(levels, depth)
