"""Columns of running text that were drawn row by row, across the page.

A gap down the middle does not make columns: letterheads, signature blocks, cause titles and tables have one too. What
does is that sentences wrap on both sides of it.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from glossator.readers.layout.boxes import Box, Row

# Widths are in units of the size of the type.
_GUTTER = 0.9
_NARROWEST = 10
_LEAST_WRAPS = 2
_WORD = re.compile(r"[^\W\d]{2}")
_ITEM = re.compile(r"\(?(?:\d{1,3}(?:\.\d+)*|[a-zđ]|[ivx]{2,4})[.)]")


class Placed(NamedTuple):
    row: Row
    margin: float | None = None
    """Where its column ends, if it is in one."""


def in_reading_order(rows: Sequence[Row]) -> Iterator[Placed]:
    """Each later column is moved under the first, so that a paragraph may run on into it."""
    done = at = 0
    while at < len(rows):
        runs = [_run(rows, done, at, gap) for gap in _gaps(rows[at])]
        found = next((run for run in runs if _is_prose(rows[run.start : run.end], run.gutter)), None)
        if found:
            yield from map(Placed, rows[done : found.start])
            yield from _columns(rows[found.start : found.end], found.gutter)
            done = at = found.end
        else:
            at = max(at + 1, min((run.end for run in runs), default=0))
    yield from map(Placed, rows[done:])


class _Run(NamedTuple):
    """Rows that follow one another down the page, and the middle of a strip that none of them touches."""

    start: int
    end: int
    gutter: float


def _gaps(row: Row) -> list[tuple[float, float]]:
    return [
        (before.right, after.left)
        for before, after in pairwise(row)
        if after.left - before.right > _GUTTER * after.size and after.left - row[0].left > _NARROWEST * after.size
    ]


def _run(rows: Sequence[Row], floor: int, at: int, gap: tuple[float, float]) -> _Run:
    start, end, size = at, at + 1, rows[at][0].size
    while end < len(rows) and _step(rows, end) > -size and (free := _free(rows[end], gap, size)):
        end, gap = end + 1, free
    while start > floor and 0 < _step(rows, start) < 2 * size and (free := _free(rows[start - 1], gap, size)):
        start, gap = start - 1, free
    # A heading on the left, set off below both columns, belongs to what follows them.
    last_right = max(i for i in range(start, end) if rows[i][-1].left > gap[0])
    if last_right + 2 == end < len(rows) and _step(rows, end - 1) > 1.8 * size > _step(rows, end) - size:
        end -= 1
    return _Run(start, end, sum(gap) / 2)


def _step(rows: Sequence[Row], to: int) -> float:
    return rows[to][0].baseline - rows[to - 1][0].baseline


def _free(row: Row, gap: tuple[float, float], size: float) -> tuple[float, float] | None:
    """The rightmost part of a gap that a row leaves open, since a column's left edge is the straight one."""
    edges = [gap[0], *(edge for box in row for edge in (box.left, box.right)), gap[1]]
    parts = [(max(left, gap[0]), min(right, gap[1])) for left, right in zip(edges[::2], edges[1::2], strict=True)]
    return next((part for part in reversed(parts) if part[1] - part[0] > _GUTTER * size), None)


def _sides(rows: Sequence[Row], gutter: float) -> tuple[list[Row], list[Row]]:
    left = ([box for box in row if box.left < gutter] for row in rows)
    right = ([box for box in row if box.left >= gutter] for row in rows)
    return [*filter(None, left)], [*filter(None, right)]


def _edges(column: Sequence[Row]) -> tuple[float, float]:
    return min(row[0].left for row in column), max(row[-1].right for row in column)


def _is_prose(rows: Sequence[Row], gutter: float) -> bool:
    """Judged by the rows that cross the gutter, since cells that were drawn one by one are in order already."""
    left, right = _sides([row for row in rows if row[0].left < gutter <= row[-1].left], gutter)
    if not left or not _wraps(left):
        return False
    (start, end), (other_start, other_end) = _edges(left), _edges(right)
    if _wraps(right) and 0.55 < (end - start) / (other_end - other_start) < 1.8:
        return True
    # The right side may itself be two columns.
    return other_end - other_start > 1.5 * (end - start) and any(placed.margin for placed in in_reading_order(right))


def _wraps(column: Sequence[Row]) -> bool:
    """Whether many lines were ended in the middle of a sentence, and few hold figures or several cells."""
    (start, end), size = _edges(column), column[0][0].size
    wraps = sum(len(row) > 2 and _is_full(row, below, end) and _runs_on(below) for row, below in pairwise(column))
    cells = sum(
        not any(_WORD.search(box.text) for box in row) or any(b.left - a.right > 3 * size for a, b in pairwise(row[1:]))
        for row in column
    )
    return end - start > _NARROWEST * size and wraps >= max(_LEAST_WRAPS, len(column) / 5) and cells <= len(column) / 5


def _is_full(row: Row, below: Row, margin: float) -> bool:
    return row[-1].right + below[0].right - below[0].left + 2 * row[0].size > margin


def _runs_on(row: Row) -> bool:
    return row[0].text[:1].islower() and not _ITEM.fullmatch(row[0].text)


def _columns(rows: Sequence[Row], gutter: float) -> Iterator[Placed]:
    sides = _sides(rows, gutter)
    (start, end), (other_start, other_end) = map(_edges, sides)
    shift, cuts = other_start - start, _level_starts(rows, *sides)
    for first, last in pairwise([0, *cuts, len(rows)]):
        left, right = _sides(rows[first:last], gutter)
        # Columns that keep level do not run on into each other.
        yield from (Placed(row, math.inf if cuts and row is left[-1] else end) for row in left)
        moved = [[box._replace(left=box.left - shift, right=box.right - shift) for box in row] for row in right]
        yield from (Placed(row, margin or other_end - shift) for row, margin in in_reading_order(moved))


def _level_starts(rows: Sequence[Row], left: Sequence[Row], right: Sequence[Row]) -> list[int]:
    """The rows at which both sides start afresh, as a contract's two languages do at each clause.

    Each clause is then read with its twin, as in a table. In a gazette, paragraphs are level only by chance.
    """
    leading = median(_step(side, i) for side in (left, right) for i in range(1, len(side)))
    lefts, rights = _starts(left, leading), _starts(right, leading)
    level = [i for i, row in enumerate(rows) if row[0] in lefts and not rights.isdisjoint(row)]
    if 4 * len(level) > len(lefts) + len(rights):
        return level
    return [i for i in level if _step(rows, i) > 3 * leading]


def _starts(column: Sequence[Row], leading: float) -> set[Box]:
    """The first word of each paragraph but the first."""
    _, end = _edges(column)
    return {
        row[0]
        for above, row in pairwise(column)
        if not _runs_on(row)
        and (
            row[0].baseline - above[0].baseline > 1.15 * leading
            or not _is_full(above, row, end)
            or _ITEM.fullmatch(row[0].text)
        )
    }
