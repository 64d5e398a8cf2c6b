"""Tables as .doc and RTF have them, with no start: paragraphs say how deep they lie, and rows where their cells end."""

from bisect import bisect_right
from dataclasses import dataclass, field

from glossator.readers.grid import Continues, End, Grid, GridCell, GridRow, Mark

_DEEPEST = 10


@dataclass
class RowLayout:
    left: int = 0
    rights: list[int] = field(default_factory=list)
    """The right edge of each cell."""
    continues: dict[int, Continues] = field(default_factory=dict)


@dataclass
class _Table:
    rows: list[tuple[GridRow, int, list[tuple[GridCell, int]]]] = field(default_factory=list)
    """Each row that has ended, with its left edge, and its cells with their right edges."""
    row: GridRow | None = None
    cells: list[GridCell] = field(default_factory=list)
    """The cells of `row` that have ended."""
    cell: GridCell | None = None


class WordTables:
    """Follows the body. A place in it is the number of pieces of text before that place."""

    def __init__(self) -> None:
        self._marks: list[tuple[int, Mark]] = []
        self._open: list[_Table] = []
        self._paragraph_start = 0

    def end_paragraph(self, place: int, depth: int, ends_cell: bool) -> None:
        depth = max(int(ends_cell), min(depth, _DEEPEST))
        # A text box's paragraphs are in no table, and yet do not end the row that holds the box.
        while len(self._open) > depth and (ends_cell or not self._open[-1].cells):
            self._end_table()
        for level in range(depth):
            self._enter_cell(level)
        if ends_cell and (cell := self._open[-1].cell):
            self._open[-1].cells.append(cell)
            self._open[-1].cell = None
            self._marks.append((place, End.CELL))
        self._paragraph_start = place

    def end_row(self, place: int, layout: RowLayout) -> None:
        if self._open and (row := (table := self._open[-1]).row):
            for i, cell in enumerate(table.cells):
                cell.continues = layout.continues.get(i)
            table.rows.append((row, layout.left, list(zip(table.cells, layout.rights, strict=False))))
            table.row, table.cells, table.cell = None, [], None
        self._paragraph_start = place

    def finish(self) -> list[tuple[int, Mark]]:
        """Each mark with its place, in order."""
        while self._open:
            self._end_table()
        return self._marks

    def _enter_cell(self, level: int) -> None:
        if level == len(self._open):
            self._open.append(_Table())
            self._marks.append((self._paragraph_start, Grid()))
        table = self._open[level]
        if not table.row:
            table.row = GridRow()
            self._marks.append((self._paragraph_start, table.row))
        if not table.cell:
            table.cell = GridCell()
            self._marks.append((self._paragraph_start, table.cell))

    def _end_table(self) -> None:
        """A wide cell is given only by its edges, so it spans the columns that end within it in any row."""
        rows = self._open.pop().rows
        edges = sorted({right for _, _, cells in rows for _, right in cells})
        for row, left, cells in rows:
            column = row.skipped = bisect_right(edges, left)
            for cell, right in cells:
                cell.columns = max(1, bisect_right(edges, right) - column)
                column += cell.columns
        self._marks.append((self._paragraph_start, End.GRID))
