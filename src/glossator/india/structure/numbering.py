"""Which numbered lines open an opinion's own paragraphs, where their sequence breaks. No number beats a wrong one."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

LONGEST_STEP = 3
"""A number or two may be missing, or lost within a line."""
_SHORTEST_RUN = 3


@dataclass(frozen=True, slots=True)
class NumberedLine:
    start: int
    number: int
    style: str
    """The marks round its number, which tell a paragraph from a sub-section or a footnote."""
    standing: Literal["in_sequence", "quoted", "stray"]


def own_paragraphs(lines: Sequence[NumberedLine], end: int) -> Iterator[tuple[int, int, int]]:
    """The start, limit and number of each. It stops at the next, or at one that may have been missed."""
    own = [line for line in lines if line.standing == "in_sequence"]
    if not own:
        return
    [(style, _)] = Counter(line.style for line in own).most_common(1)
    others = [line for line in lines if line.standing != "in_sequence" and line.style == style]
    own = _resumed(own, [line for line in others if line.standing == "stray"])
    for line, following in zip(own, [*own[1:], None], strict=True):
        limit = following.start if following else end
        within = others[_count_before(others, line.start) : _count_before(others, limit)]
        missed = (
            other.start
            for other in within
            if other.number > line.number
            and (other.number < following.number if following else other.standing == "stray")
        )
        yield line.start, next(missed, limit), line.number


def _resumed(own: list[NumberedLine], strays: Sequence[NumberedLine]) -> list[NumberedLine]:
    """The sequence goes on with the longest run that outlasts it. One that it outlasts was quoted without marks."""
    runs, floor = _runs(strays), 0

    def gain(first: NumberedLine) -> int:
        run, kept = runs[first], _count_before(own, first.start)
        goes_on = kept > floor and first.number > own[kept - 1].number and run.last.start > own[-1].start
        return run.length - (len(own) - kept) if goes_on else 0

    while (first := max(strays, key=gain, default=None)) and gain(first) >= _SHORTEST_RUN:
        own = [*own[: _count_before(own, first.start)], first]
        while following := runs[own[-1]].following:
            own.append(following)
        floor = len(own) - 1
    return own


@dataclass(frozen=True, slots=True)
class _Run:
    length: int
    following: NumberedLine | None
    last: NumberedLine


def _runs(strays: Sequence[NumberedLine]) -> dict[NumberedLine, _Run]:
    """The longest that each line starts."""
    runs: dict[NumberedLine, _Run] = {}
    nearest: dict[int, NumberedLine] = {}
    for line in reversed(strays):
        later = filter(None, (nearest.get(line.number + step) for step in range(1, LONGEST_STEP + 1)))
        best = max(later, key=lambda one: runs[one].length, default=None)
        runs[line] = _Run(runs[best].length + 1, best, runs[best].last) if best else _Run(1, None, line)
        nearest[line.number] = line
    return runs


def _count_before(lines: Sequence[NumberedLine], offset: int) -> int:
    return bisect_left(lines, offset, key=lambda line: line.start)
