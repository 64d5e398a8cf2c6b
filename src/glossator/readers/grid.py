"""Tables as a format gives them: marks between the pieces of its text, which change nothing in that text."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

Continues = Literal["left", "above"]
_COUNT = re.compile(r"\s*\+?0*([0-9]{1,9})")  # more digits are past every limit


@dataclass(slots=True)
class GridCell:
    columns: int = 1
    rows: int = 1
    continues: Continues | None = None
    """Word keeps each place that a merged cell covers as a cell, which continues its neighbour."""
    lines: range = range(0)


@dataclass(slots=True)
class GridRow:
    skipped: int = 0
    """The columns before its first cell."""
    cells: list[GridCell] = field(default_factory=list)


@dataclass(slots=True)
class Grid:
    first_line: int = 0
    rows: list[GridRow] = field(default_factory=list)


class End(Enum):
    CELL = auto()
    ROW = auto()
    GRID = auto()


Mark = Grid | GridRow | GridCell | End
"""A grid, a row or a cell stands where it starts."""


def count(written: str | None, default: int = 1) -> int:
    """A span as a file writes it. One that cannot be read is no reason to lose the document."""
    return int(digits[1]) if (digits := _COUNT.match(written or "")) else default


@dataclass(slots=True)
class _Open:
    grid: Grid
    row: GridRow | None = None
    cell: GridCell | None = None


class Grids:
    """Gathers marks into grids. Those of a web page may be out of place, and any mark may follow any other."""

    def __init__(self) -> None:
        self.ended: list[Grid] = []
        """In the order of their ends, so each follows those inside it."""
        self._open: list[_Open] = []

    def add(self, mark: Mark, line: int) -> None:
        """`line` is the index of the first line whose words follow the mark."""
        if isinstance(mark, Grid):
            mark.first_line = line
            self._open.append(_Open(mark))
            return
        if not self._open:
            return
        inner = self._open[-1]
        if inner.cell:
            inner.cell.lines, inner.cell = range(inner.cell.lines.start, line), None
        match mark:
            case GridRow():
                inner.grid.rows.append(mark)
                inner.row = mark
            case GridCell():
                if not inner.row:
                    inner.row = GridRow()
                    inner.grid.rows.append(inner.row)
                inner.row.cells.append(mark)
                mark.lines, inner.cell = range(line, line), mark
            case End.ROW:
                inner.row = None
            case End.GRID:
                self.ended.append(self._open.pop().grid)
