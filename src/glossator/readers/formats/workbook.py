"""The cells of an Excel or OpenDocument workbook, through calamine."""

import io
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from typing import NamedTuple

from glossator.readers.formats import foreign
from glossator.readers.formats.columns import Cells


class Sheet(NamedTuple):
    name: str
    """Empty for delimited text."""
    rows: Sequence[Cells]
    is_hidden: bool = False


def sheets(data: bytes) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from glossator.readers.formats.package import Package

    if data.startswith(b"PK"):
        Package(data)  # to refuse one that is too large or encrypted
    else:
        foreign.check_compound(data)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for sheet in (sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet):
        # A formula's failure must not pass for an empty cell.
        cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
            skip_empty_area=False, preserve_errors=True
        )
        yield Sheet(sheet.name, [list(map(_shown, row)) for row in cells], sheet.visible != SheetVisibleEnum.Visible)


def _shown(cell: object) -> str:
    """As a spreadsheet shows a cell that has no format of its own, but with a date's year first."""
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            return f"{cell:.15g}"  # all the digits that a spreadsheet keeps, and none of binary arithmetic's
        case datetime() if cell.time() == time():
            return str(cell.date())
    return str(getattr(cell, "value", cell))
