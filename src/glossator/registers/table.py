"""A user's own spreadsheet of numbers, dates and statuses."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from glossator.document import TYPE_WORDS, Failure, Identity, Target
from glossator.errors import ReadError
from glossator.readers.formats.columns import ROWS_ABOVE_HEADER, Cells, without_remarks
from glossator.readers.formats.workbook import Sheet
from glossator.registers import cells, identities, sheets, vocabulary
from glossator.registers.rows import Row
from glossator.vietnam.citations.heads import read_head
from glossator.vietnam.front import parse_number, parse_query
from glossator.vietnam.grammar import loose_rule, rule, tokenize

_DATES = ("issued", "effective", "ended", "last_day")
_NAMING, _OF_VALIDITY = {"number", "title"}, {"status", "effective", "ended", "last_day", "force"}
_OPENS_TITLE = loose_rule("(<title_words> | <verbs.amend> | <verbs.repeal>) !<day>")
_MORE_OR_LESS = rule("NUMBER '/' | <in_part> | <except>")
_AMENDS = loose_rule("<verbs.amend>")
_ENGLISH_TYPE = re.compile(r"(?i)([a-z]+(?: [a-z]+)??) (?:no\.? ?)?(?=\d)")


def read(path: Path, notify: Callable[[str], None]) -> Iterator[Row | Failure]:
    """A row with a cell that cannot be read gives a failure. If that is its status, it also gives an unknown row."""
    try:
        filled = [sheet for sheet in sheets.read(path, _count_headings) if any(map(_has_words, sheet.rows))]
    except ReadError as error:
        raise ReadError(f"{path}: {error}") from error
    tops = {sheet.name: None if sheet.is_hidden else _header_row(sheet) for sheet in filled}
    if all(top is None for top in tops.values()):
        raise ReadError(
            f'{path}: no header row; it needs a column such as "Số hiệu" or "Number", and one such as'
            ' "Tình trạng", "Status" or "Ngày hết hiệu lực"'
        )
    for sheet in filled:
        place, top = f"{path}, sheet {sheet.name}" if len(filled) > 1 else str(path), tops[sheet.name]
        if top is None:
            notify(f"{place}: not read, since it {'is hidden' if sheet.is_hidden else 'has no header row'}")
        else:
            yield from _rows(place, sheet.rows, top, notify)


def _has_words(row: Cells) -> bool:
    return any(map(cells.words, row))


def _field(heading: str) -> str | None:
    return vocabulary.meaning("columns", without_remarks(heading))


def _count_headings(row: Cells) -> int:
    fields = set(map(_field, row)) - {None}
    return len(fields) if fields & (_NAMING | {"ordinal"}) and fields & _OF_VALIDITY else 0


def _header_row(sheet: Sheet) -> int | None:
    opening = enumerate(islice(sheet.rows, ROWS_ABOVE_HEADER))
    return next((at for at, row in opening if _count_headings(row)), None)


def _rows(place: str, rows: Sequence[Cells], top: int, notify: Callable[[str], None]) -> Iterator[Row | Failure]:
    header = [cells.words(heading) for heading in rows[top]]
    body = [
        (number, row)
        for number, row in enumerate(rows[top + 1 :], top + 2)
        if _has_words(row) and list(map(cells.words, row)) != header
    ]
    columns = _columns(place, header, [row for _, row in body])
    if unread := [heading for heading in header if heading and not _field(heading)]:
        notify(f"{place}: columns that are not read: {', '.join(unread)}")
    headings = {field: header[at] for field, at in columns.items()}
    records = [
        (number, row, {field: cells.words(row[at]) if at < len(row) else "" for field, at in columns.items()})
        for number, row in body
    ]
    _refuse_month_first(place, [(number, record) for number, _, record in records])
    captions = []
    for number, row, record in records:
        where = f"{place}, row {number}"
        if _is_caption(row, record):
            captions.append(number)
        elif _has_words(row[len(header) :]):
            yield Failure(where, ReadError("more cells than the header has; is a comma in a title quoted?"))
        else:
            try:
                read_row = _row(record, headings)
            except ReadError as error:
                yield Failure(where, error)
                continue
            if cells.state(read_row.wording) is None:
                unknown = f'{headings["status"]}: "{read_row.wording}" is not understood, so the status is unknown'
                yield Failure(where, ReadError(unknown))
            yield read_row
    if captions:
        notify(f"{place}: rows taken for captions or notes: {', '.join(map(str, captions))}")


def _columns(place: str, header: Sequence[str], body: Sequence[Cells]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, heading in enumerate(header):
        field, below = _field(heading), [cells.words(row[at]) for row in body if at < len(row)]
        written = [cell for cell in below if cell]
        if field == "force":
            field = "effective" if 2 * sum(map(_is_date, written)) > len(written) else "status"
        elif field in ("ordinal", "number"):  # "No." and "Số" head either
            has_numbers = any(identities.is_whole(None, identities.number_in(cell)) for cell in written)
            counts = bool(written) and all(cell.rstrip(".").isdecimal() for cell in written)
            field = "number" if has_numbers or (field == "number" and not counts) else None
        if field in ("title", "number") and field in columns and "title" not in columns:
            field = "title"  # "Số hiệu", then "Văn bản"
        if field and field in columns and field != "title":
            raise ReadError(f'{place}: the columns "{header[columns[field]]}" and "{heading}" say the same; rename one')
        if field:
            columns.setdefault(field, at)
    if not _NAMING & columns.keys():
        raise ReadError(f'{place}: no column of numbers or names; head it "Số hiệu" or "Number"')
    return columns


def _is_date(cell: str) -> bool:
    with suppress(ReadError):
        return cells.day(cell) is not None
    return False


def _refuse_month_first(place: str, records: Sequence[tuple[int, Mapping[str, str]]]) -> None:
    """In such a file 01/02/2024 would be misread without a sign."""
    written = ((number, record.get(field, "")) for number, record in records for field in _DATES)
    days = [(number, cell, figures) for number, cell in written if (figures := cells.figures(cell))]
    if not any(first > 12 >= second for _, _, (first, second) in days):
        for number, cell, (first, second) in days:
            if first <= 12 < second <= 31:
                raise ReadError(
                    f'{place}, row {number}: "{cell}" has the month first, and the other dates may too;'
                    " write them as 31/12/2024 or 2024-12-31"
                )


def _is_caption(row: Cells, record: Mapping[str, str]) -> bool:
    """Such as "I. Thuế" above a group of rows, or "Tổng cộng: 12" below the last."""
    if any(record.get(field) for field in ("status", *_DATES)):
        return False
    return not any(identities.is_whole(None, identities.number_in(cells.words(cell))) for cell in row)


def _row(record: Mapping[str, str], headings: Mapping[str, str]) -> Row:
    days: dict[str, date | None] = {}
    for field in _DATES:
        try:
            days[field] = cells.day(record.get(field))
        except ReadError as error:
            raise ReadError(f"{headings[field]}: {error}") from error
    identity = _identity(record, days["issued"], days["effective"])
    ended = days["ended"] or (days["last_day"] and days["last_day"] + timedelta(1))
    if ended and identity.issued and ended < identity.issued:
        raise ReadError(f"it would end on {ended}, before it was issued on {identity.issued}")
    wording = record.get("status", "")
    return Row(identity, cells.state(wording) or "unknown", wording, ended)


def _identity(record: Mapping[str, str], issued: date | None, effective: date | None) -> Identity:
    written, title, issuer = (record.get(field, "") for field in ("number", "title", "issuer"))
    kind = identities.type_of(record.get("type", ""))
    is_numbered = written.startswith("#") or not vocabulary.is_listed("absent", "number", written)
    if not (is_numbered or title):
        raise ReadError("it has neither a number nor a title")
    cited, rest = _cited(written, kind) if is_numbered else _cited_by_title(title, kind)
    number = parse_number(cited.number) if cited.number else None
    if issued and cited.issued and issued != cited.issued:
        raise ReadError(f"it has two dates of issue, {cited.issued} and {issued}")
    issued = issued or cited.issued
    if issued and cited.year and abs(issued.year - cited.year) > 1:
        raise ReadError(f'"{written or title}" cannot have been issued on {issued}')
    title = (title if is_numbered else "") or cited.name or rest
    if not (kind := kind or cited.type) and (head := read_head(tokenize(title), 0)):
        kind = head.type  # 43/2013/QH13 is both a law and a resolution
    place = identities.place_of(issuer) or cited.place
    return identities.identity_of(kind, number, title, issuer, issued, effective, place=place, year=cited.year)


def _cited(cell: str, kind: str | None) -> tuple[Target, str]:
    """The one whole document that a cell names, and any title that follows its number."""
    citation = cell.lstrip("'`")
    if (english := _ENGLISH_TYPE.match(citation)) and (named := vocabulary.meaning("types", english[1])):
        citation = f"{TYPE_WORDS[named]} {citation[english.end() :]}"
    # The dates, numbers and provisions in a title are those of other documents.
    tokens = tokenize(citation[:1000])
    title = _OPENS_TITLE.search(tokens) if identities.number_in(citation) else None
    cut = tokens.starts[title.start()] if title else 1000
    query = parse_query(citation[:cut])
    target, after = query.target, tokenize(query.after)
    if target.provisions:
        raise ReadError(f'"{cell}" names a provision, and a row must be about a whole document')
    if target.number:
        is_whole = identities.is_whole(target.type or kind, parse_number(target.number))
        is_read = is_whole and not _MORE_OR_LESS.search(after) and vocabulary.plain(query.before) in ("", "so")
    else:
        is_read = bool(target.name and read_head(tokenize(citation), 0))
    if not is_read:
        raise ReadError(f"\"{cell}\" is not one document's whole number, such as 15/2020/NĐ-CP, or a law's name")
    return target, (citation[cut:] or query.after).strip(" ,:-")


def _cited_by_title(title: str, kind: str | None) -> tuple[Target, str]:
    """A title may start with its document's number or name. One further on is another document's."""
    tokens = tokenize(title)
    head = read_head(tokens, 0)
    if identities.number_in(title) or _ENGLISH_TYPE.match(title):
        return _cited(title, kind)
    cited = parse_query(title[:1000]).target
    is_named = head and cited.name and not cited.provisions and not _AMENDS.search(tokens)
    return (cited, "") if is_named else (Target(None), title)
