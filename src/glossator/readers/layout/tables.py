"""From the grids that a format marked to tables, whose cells are spans of the clean text."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from glossator.document import Cell, Table
from glossator.readers import limits
from glossator.readers.grid import Continues, Grid, GridRow


class Written(NamedTuple):
    """Where the words of one of a draft's lines are in the text."""

    line: int
    start: int
    end: int


@dataclass(slots=True)
class _Cell:
    words: tuple[int, int] | None
    columns: int
    rows: int = 1
    continues: Continues | None = None


def place(grids: Iterable[Grid], written: Sequence[Written]) -> tuple[Table, ...]:
    """A grid of one column is only a frame, and one that holds a table is page layout. Neither is a table."""
    tables = []
    last_first_line = -1
    for grid in grids:
        holds_table = grid.first_line <= last_first_line
        if not holds_table and (table := _table(_merge_down(_merge_across(row, written) for row in grid.rows))):
            tables.append(table)
            last_first_line = grid.first_line
    return tuple(tables)


def _words(lines: range, written: Sequence[Written]) -> tuple[int, int] | None:
    first, stop = (bisect_left(written, line, key=lambda words: words.line) for line in (lines.start, lines.stop))
    return (written[first].start, written[stop - 1].end) if first < stop else None


def _merge_across(row: GridRow, written: Sequence[Written]) -> list[_Cell]:
    cells = [_Cell(None, row.skipped)] if row.skipped else []
    for given in row.cells:
        words = _words(given.lines, written)
        # Merged, a cell with words of its own would leave them in no cell.
        cell = _Cell(words, max(1, given.columns), max(1, given.rows), None if words else given.continues)
        if cells and cell.continues == "left":
            cells[-1].columns += cell.columns
        else:
            cells.append(cell)
    return cells


def _merge_down(rows: Iterable[list[_Cell]]) -> list[list[_Cell]]:
    merged: list[list[_Cell]] = []
    above: dict[tuple[int, int], _Cell] = {}
    for row in rows:
        merged.append([])
        covering, column = {}, 0
        for cell in row:
            columns, column = (column, cell.columns), column + cell.columns
            if cell.continues == "above" and columns in above:
                covering[columns] = above[columns]
                covering[columns].rows += 1
            else:
                covering[columns] = cell
                merged[-1].append(cell)
        above = covering
    return merged


def _table(rows: Sequence[Sequence[_Cell]]) -> Table | None:
    filled = [cell.words for row in rows for cell in row if cell.words]
    if not filled or all(len(row) < 2 for row in rows):
        return None
    table_end = next_words = filled[-1][1]
    placed = []
    # Backwards, since an empty cell starts where the next words do.
    for rows_left, row in enumerate(reversed(rows), start=1):
        cells = []
        for cell in reversed(row):
            next_words, end = cell.words or (next_words, next_words)
            cells.append(Cell(next_words, end, min(cell.columns, limits.CELL_COLUMNS), min(cell.rows, rows_left)))
        placed.append(tuple(reversed(cells)))
    return Table(filled[0][0], table_end, tuple(reversed(placed)))
