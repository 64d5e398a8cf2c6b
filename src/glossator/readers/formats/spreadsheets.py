"""Tables of documents, one to a row: delimited text, and the sheets of a workbook."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from glossator.document import Failure
from glossator.errors import ReadError
from glossator.readers.draft import File
from glossator.readers.formats import bulk, columns, delimited, plain, workbook
from glossator.readers.formats.columns import Cells
from glossator.readers.layout.lost_letters import refuse_lost_letters
from glossator.readers.places import placed

_FULL_CELL = 32_767
_CUT_IN_TEXT = range(_FULL_CELL, _FULL_CELL + 1)
_CUT_IN_WORKBOOK = range(_FULL_CELL - 10, _FULL_CELL + 1)  # Excel's imports stop a little short, and ends are trimmed
_FAILED_FORMULA = re.compile(r"#[A-Z/0_]{3,12}[!?]?")


def text_rows(file: File) -> bulk.Rows:
    with file.open() as stream, plain.open_text(stream) as text:
        opening = "".join(bulk.lines(text, min(file.size, delimited.OPENING)))
        delimiter = delimited.table_delimiter(opening) or delimited.delimiter_of(opening, _merit)
        top = columns.header_in(found := delimited.opening_rows(opening, delimiter))
        if top is None:
            refuse_lost_letters(opening)  # the heading's may be among them
            raise columns.no_text_column(columns.likeliest_header(found))
        text.seek(0)
        rows = delimited.rows(bulk.lines(text, file.size), delimiter)
        hints = int(top > 0 and opening.startswith("sep="))  # Excel shows no row for this line
        yield from _documents(file.name, islice(rows, hints, None), top - hints, _CUT_IN_TEXT)


def _merit(rows: Sequence[Cells]) -> int:
    """A row with a text column counts before any other."""
    if (top := columns.header_in(rows)) is not None:
        return delimited.OPENING + len(rows[top])
    return sum(len(cell) <= columns.LONGEST_HEADING for cell in columns.likeliest_header(rows[:3]))


def workbook_rows(file: File) -> bulk.Rows:
    """Where several sheets hold documents, each is named as a file in a folder is."""
    sheets = [sheet for sheet in workbook.sheets(file.read()) if any(map(columns.filled, sheet.rows))]
    tops = [columns.header_in(sheet.rows) for sheet in sheets]
    if all(top is None for top in tops):
        headings = chain.from_iterable(columns.likeliest_header(sheet.rows) for sheet in sheets)
        raise columns.no_text_column(list(dict.fromkeys(headings)))
    is_alone = tops.count(None) == len(tops) - 1
    for sheet, top in zip(sheets, tops, strict=True):
        name = file.name if is_alone and top is not None else f"{file.name}/{sheet.name}"
        if top is not None and columns.is_price_list(sheet.rows[top], sheet.rows):
            yield Failure(name, ReadError("a price list, not a table of documents"))
        elif top is not None:
            yield from _documents(name, sheet.rows, top, _CUT_IN_WORKBOOK, sheet.name)
        elif columns.holds_documents(sheet.rows):
            yield Failure(name, columns.no_text_column(columns.likeliest_header(sheet.rows)))


def _documents(name: str, rows: Iterable[Cells], top: int, cut_lengths: range, sheet: str = "") -> bulk.Rows:
    """`top` is the index of the header."""
    shown = islice(enumerate(rows, start=1), top, None)
    _, header = next(shown)
    headings = _distinct(header)
    filled = ((at, row) for at, row in shown if columns.filled(row) and row != header)
    for number, (at, row) in enumerate(filled, start=1):
        fields = {heading: cell for heading, cell in zip(headings, row, strict=False) if heading}
        texts = [cell for heading, cell in fields.items() if columns.is_text(heading)]
        if columns.filled(row[len(header) :]):
            cause = ReadError("more cells than the header has; is the text quoted?")
        elif any(_is_cut(text, cut_lengths) for text in texts):
            cause = ReadError(
                "the text was cut at the {limit:,} characters that a cell of Excel holds; give it as a file of its own",
                limit=_FULL_CELL,
            )
        elif failed := next(filter(_FAILED_FORMULA.fullmatch, texts), None):
            cause = ReadError("the formula for its text gives {error}", error=failed)
        else:
            yield bulk.unread_row(f"{name}#{number}", fields, (sheet, at))
            continue
        yield placed(Failure(f"{name}#{number}", cause), (sheet, at))


def _distinct(header: Cells) -> list[str]:
    """A second column of one name must not take the place of the first."""
    headings, times = [], Counter[str]()
    for heading in map(columns.words, header):
        times[heading] += 1
        headings.append(f"{heading} ({times[heading]})" if heading and times[heading] > 1 else heading)
    return headings


def _is_cut(text: str, lengths: range) -> bool:
    """Excel counts in UTF-16, and a line's end may have had two characters when the text was cut."""
    length = len(text.encode("utf-16-le", "surrogatepass")) // 2
    return any(one in lengths for one in (len(text), length, length + text.count("\n"), length - text.count("\r\n")))
