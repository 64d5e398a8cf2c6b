"""A spreadsheet's cells, from a workbook or from delimited text."""

import csv
import io
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from glossator.errors import ReadError
from glossator.language import Message
from glossator.processes import CrashError, Processes
from glossator.readers import formats, limits
from glossator.readers.formats import plain

ROWS_ABOVE_HEADER = 30
Cells = Sequence[object]


class Sheet(NamedTuple):
    name: str
    """Empty for delimited text."""
    rows: Sequence[Cells]
    is_hidden: bool = False


def read(path: Path, headings_in: Callable[[Cells], int]) -> list[Sheet]:
    """The delimiter of a text is the one that gives a row the most headings."""
    try:
        limits.check_bytes(path.stat().st_size, limits.FILE_BYTES, Message("the file"))
        data = path.read_bytes()
    except OSError as error:
        raise ReadError((error.strerror or str(error)).lower()) from error
    if not data.strip():
        raise ReadError("the file is empty")
    kind = formats.detect(path.name, data)
    if kind in ("zip", "doc"):
        try:
            return Processes(limits.READER_MEMORY, limits.READER_SECONDS).call(_workbook, data)
        except (CrashError, TimeoutError, MemoryError) as error:
            raise ReadError("its reader crashed or ran out of time; the workbook may be damaged") from error
    if kind not in ("csv", "text"):
        raise ReadError("not a table; save it as .xlsx or .csv")
    return [Sheet("", _delimited(plain.decode(data).removeprefix("\ufeff"), headings_in))]


def _delimited(text: str, headings_in: Callable[[Cells], int]) -> list[Cells]:
    def most_headings(delimiter: str) -> int:
        opening = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=delimiter, skipinitialspace=True)
        return max(map(headings_in, islice(opening, ROWS_ABOVE_HEADER)), default=0)

    rows: list[Cells] = []
    try:
        delimiter = max(",;\t|", key=most_headings)
        # Strictly, or a quotation mark that is left open would swallow the rows after it.
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True):
            rows.append(row)
    except csv.Error as error:
        raise ReadError(f"damaged CSV in row {len(rows) + 1} ({error}); look at its quotation marks") from error
    return rows


def _workbook(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

    sheets = []
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in (sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet):
            cells = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False, preserve_errors=True)
            # A formula's failure must not pass for an empty cell.
            rows = [[cell.value if isinstance(cell, CellError) else cell for cell in row] for row in cells]
            sheets.append(Sheet(sheet.name, rows, sheet.visible != SheetVisibleEnum.Visible))
    except CalamineError as error:
        raise ReadError(f"not a workbook that can be read ({error})") from error
    return sheets
