"""A spreadsheet's cells, from a workbook or from delimited text."""

from collections.abc import Callable
from io import StringIO
from pathlib import Path
from zipfile import BadZipFile

from glossator.errors import ReadError
from glossator.language import Message
from glossator.processes import CrashError, Processes
from glossator.readers import faults, formats, limits
from glossator.readers.formats import delimited, foreign, plain, workbook
from glossator.readers.formats.columns import Cells
from glossator.readers.formats.workbook import Sheet


def read(path: Path, headings_in: Callable[[Cells], int]) -> list[Sheet]:
    """The delimiter of a text is the one that gives a row the most headings."""
    try:
        limits.check_bytes(path.stat().st_size, limits.FILE_BYTES, Message("the file"))
        data = path.read_bytes()
        if not data.strip():
            raise ReadError("the file is empty")
        foreign.check_signature(data[: formats.HEAD])
        kind = formats.detect(path.name, data)
        if kind in ("zip", "doc"):
            return Processes(limits.READER_MEMORY, limits.READER_SECONDS).call(_workbook, data)
    except (OSError, CrashError) as error:
        raise faults.explained(error) from error
    if kind not in ("csv", "text"):
        raise ReadError("not a table; save it as .xlsx or .csv")
    text = plain.decode(data).removeprefix("\ufeff")
    delimiter = delimited.delimiter_of(text, lambda rows: max(map(headings_in, rows), default=0))
    return [Sheet("", list(delimited.rows(StringIO(text, newline=""), delimiter)))]


def _workbook(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError

    try:
        return list(workbook.sheets(data))
    except (CalamineError, BadZipFile) as error:
        raise ReadError("not a workbook that can be read; save it as .xlsx or .csv") from error
    except Exception as error:
        raise faults.explained(error) from None
