"""Tables saved as text, with commas, semicolons, tabs or bars between their cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from glossator.errors import ReadError
from glossator.readers import limits
from glossator.readers.formats import columns
from glossator.readers.formats.columns import Cells

OPENING = 200_000
"""The characters in which a header is looked for."""
_DELIMITERS = ",;\t|"
_NO_HEADING = re.compile(r"\d\.|[.:;,)]\s*\Z|^Điều \d")
_TITLE = 200  # the most characters that may stand above a header whose table does not show itself otherwise
_OPENING_ROWS = 2 * columns.ROWS_ABOVE_HEADER


def rows(lines: Iterable[str], delimiter: str) -> Iterator[Cells]:
    """Strictly, or a quotation mark that is left open would swallow the rows after it."""
    csv.field_size_limit(limits.FILE_BYTES)
    count = 0
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            count += 1
            yield row
    except csv.Error as error:
        raise ReadError(
            "damaged CSV from row {row} on, which is unread; look at its quotation marks", row=count + 1
        ) from error


def opening_rows(opening: str, delimiter: str) -> list[Cells]:
    """Up to any broken quoting. The opening may end inside a cell, which is then closed."""
    found: list[Cells] = []
    with suppress(ReadError):
        found += islice(rows(chain(io.StringIO(opening[:OPENING], newline=""), '"'), delimiter), _OPENING_ROWS)
    return found


def delimiter_of(opening: str, merit: Callable[[Sequence[Cells]], int]) -> str:
    """The one that gives the first rows the most merit."""
    return max(_DELIMITERS, key=lambda delimiter: merit(opening_rows(opening, delimiter)[: columns.ROWS_ABOVE_HEADER]))


def table_delimiter(opening: str) -> str | None:
    """None unless the text has the shape of a table of documents. A contract that contains a table has not."""
    for delimiter in _DELIMITERS:
        found = [row for row in opening_rows(opening, delimiter) if columns.filled(row)]
        if delimiter == "|" and not all(row[0] for row in found):  # Markdown's, which stands inside a document
            continue
        if _opens_with_header(found) or _quotes_documents(found, delimiter) or _lines_up(found):
            return delimiter
    return None


def _is_header(row: Cells) -> bool:
    """Unlike the parts of a sentence, or "Điều 1", "a)" and "Bên A:" before a tab."""
    if any(len(cell) > columns.LONGEST_HEADING for cell in row):
        return False
    return any(map(columns.is_text, row)) or not any(_NO_HEADING.search(columns.without_remarks(cell)) for cell in row)


def _opens_with_header(found: Sequence[Cells]) -> bool:
    is_named = bool(found) and _is_header(found[0]) and any(map(columns.is_text, found[0]))
    return is_named and all(len(row) > 1 for row in found[:2])


def _quotes_documents(found: Sequence[Cells], delimiter: str) -> bool:
    """Nearly all is in rows with a long quoted cell. An amending law quotes much, but has its own words between."""

    def is_document(cell: str) -> bool:
        return len(cell) >= columns.SHORTEST_DOCUMENT and any(mark in cell for mark in ("\n", "\r", delimiter))

    holders = [at for at, row in enumerate(found) if any(map(is_document, row))]
    if not holders:
        return False
    above, body = found[: holders[0]], found[holders[0] :]
    header = above[-1] if above and _is_header(above[-1]) else []
    if len(header) <= 1 and all(len(row) == 1 for row in body):  # a single column
        is_named = len(above) == 1 and any(map(columns.is_text, header))
        return is_named or (len(holders) == len(body) > 1 and _length(above) < _TITLE)
    width = max(len(header), len(body[0]))
    fitting = {at for at, row in enumerate(found) if len(row) == width and len(columns.filled(row)) > 1}
    if (header or not above) and len(body[-1][-1]) > OPENING // 10:
        fitting.add(len(found) - 1)  # the opening ended within this row, which lacks its last cells
    # A stray quotation mark makes one cell of all the prose after it.
    if width == 1 or not fitting or (len(holders) == 1 and above and not _is_header(found[min(fitting)])):
        return False
    if len(found) == 1 and _length(found) <= OPENING // 10:  # a sentence with a quotation
        return False
    prose = [row for at, row in enumerate(above) if at not in fitting]
    return _length(prose) < 2 * _TITLE and _length([found[at] for at in fitting]) >= 0.8 * _length(found)


def _lines_up(found: Sequence[Cells]) -> bool:
    """Documents of one line each need no quotation marks. Only a title may stand above their header."""
    for top, header in enumerate(found[:-2]):
        if _length(found[:top]) >= _TITLE:
            break
        body = found[top + 1 :]
        widths = set(map(len, body[: max(2, len(body) - 1)]))  # the last row may be a total, or cut short
        if len(columns.filled(header)) > 1 and _is_header(header) and widths == {len(header)}:
            return columns.holds_documents(body[:-1])
    return False


def _length(found: Sequence[Cells]) -> int:
    return sum(len(cell) for row in found for cell in row)
