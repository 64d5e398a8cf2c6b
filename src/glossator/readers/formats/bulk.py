"""Files of many documents: JSON Lines, CSV and Parquet with a text column, and BUILD or Label Studio JSON."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, BinaryIO, TextIO

from glossator.document import Failure, Source
from glossator.errors import ReadError, needs_extra
from glossator.language import Message
from glossator.readers import limits
from glossator.readers.draft import Unread
from glossator.readers.formats import label_studio, plain

Rows = Iterator[Unread | Failure]
_TEXT_COLUMNS = ("text", "content", "body", "nội dung")
_ROWS_ABOVE_HEADER = 10


def _json_rows(name: str, stream: BinaryIO) -> Rows:
    """JSON Lines, a line at a time; or one array or object, which has to be read whole."""
    size = _size(stream)
    with plain.open_text(stream) as text:
        first = next((line.strip() for line in _lines(text) if line.strip()), None)
        if first is None:
            raise ReadError("the file is empty")
        text.seek(0)
        may_be_lines = name.lower().endswith((".jsonl", ".ndjson"))
        if not (first.startswith("{") and first.endswith("}")) and (size <= limits.FILE_BYTES or not may_be_lines):
            limits.check_bytes(size, limits.FILE_BYTES, Message("a JSON file that is not JSON Lines"))
            try:
                whole = json.loads("".join(_lines(text)))
            except json.JSONDecodeError as error:
                if error.msg != "Extra data" and not may_be_lines:
                    raise ReadError("damaged JSON: {cause}", cause=error) from error
                text.seek(0)
            else:
                yield from _unread(name, whole if isinstance(whole, list) else [whole])
                return
        for number, line in enumerate(_lines(text), start=1):
            if line.strip():
                yield Unread(f"{name}#{number}", line.encode(), "row")


def _csv_rows(name: str, stream: BinaryIO) -> Rows:
    csv.field_size_limit(limits.FILE_BYTES)
    with plain.open_text(stream) as text:
        lines = _lines(text)
        header, delimiter = _csv_header(lines)
        rows = (row for row in csv.reader(lines, delimiter=delimiter, strict=True) if "".join(row).strip())
        number = 0
        try:
            for number, row in enumerate(rows, start=1):
                if "".join(row[len(header) :]).strip():
                    yield Failure(f"{name}#{number}", ReadError("more cells than the header has; is the text quoted?"))
                else:
                    yield from _unread(name, [{k: v for k, v in zip(header, row, strict=False) if k}], number)
        except csv.Error as error:
            raise ReadError(
                "damaged CSV in row {row} ({cause}); the rest is unread", row=number + 1, cause=error
            ) from error


def _csv_header(lines: Iterator[str]) -> tuple[list[str], str]:
    """The delimiter is whichever gives a row with a text column; a title or Excel's "sep=" may stand above it."""
    for line in islice(lines, _ROWS_ABOVE_HEADER):
        for delimiter in ",;\t|":
            header = next(csv.reader([line[:100_000]], delimiter=delimiter), [])
            if _text_column(header) and (len(header) > 1 or delimiter == "|"):
                return [column.strip() for column in header], delimiter if len(header) > 1 else ","
    raise ReadError('no header row with a column named "text"')


def _parquet_rows(name: str, stream: BinaryIO) -> Rows:
    with needs_extra("parquet", "Reading Parquet"):
        import pyarrow.parquet
    file = pyarrow.parquet.ParquetFile(stream, buffer_size=limits.MEGABYTE, pre_buffer=False)
    column = _text_column(file.schema_arrow.names)
    if not column or "binary" in str(file.schema_arrow.field(column).type):
        raise ReadError('no column named "text" that holds text')
    # Python's own dates and times cannot hold all of Arrow's.
    schema = pyarrow.schema(
        f.with_type(pyarrow.string()) if pyarrow.types.is_temporal(f.type) else f for f in file.schema_arrow
    )
    batches = file.iter_batches(batch_size=16, use_threads=False)
    yield from _unread(name, (row for batch in batches for row in batch.cast(schema).to_pylist()))


ROWS = {"json": _json_rows, "csv": _csv_rows, "parquet": _parquet_rows}


def _size(stream: BinaryIO) -> int:
    at, size = stream.tell(), stream.seek(0, io.SEEK_END)
    stream.seek(at)
    return size


def _lines(text: TextIO) -> Iterator[str]:
    most = _size(text.buffer)  # a file that grows as it is read, such as this run's own output, must still end
    try:
        while most > 0 and (line := text.readline(limits.FILE_BYTES + 1)):
            most -= len(line)
            limits.check_bytes(len(line), limits.FILE_BYTES, Message("one line of the file"))
            yield line
    except UnicodeDecodeError as error:
        raise ReadError(
            "not wholly in {encoding}, in which it starts; the rest is unread", encoding=error.encoding.upper()
        ) from error


def _text_column(columns: Iterable[str]) -> str | None:
    named = {column.strip().lower(): column for column in columns}
    return next((named[column] for column in _TEXT_COLUMNS if column in named), None)


def _unread(name: str, rows: Iterable[Any], first: int = 1) -> Rows:
    for number, row in enumerate(rows, start=first):
        yield Unread(f"{name}#{number}", _to_json(row, errors="surrogatepass"), "row")


def _to_json(value: Any, errors: str) -> bytes:
    return json.dumps(value, ensure_ascii=False, default=str).encode(errors=errors)  # str for dates and bytes


def read_row(unread: Unread, read_text: Callable[[str, str], Source]) -> Source:
    name = unread.name
    try:
        row = json.loads(unread.data.decode(errors="surrogatepass"), parse_constant=lambda _: None)  # NaN
    except json.JSONDecodeError as error:
        raise ReadError(
            "damaged JSON: {cause} at column {column}", cause=error.msg.removesuffix(" at"), column=error.colno
        ) from error
    is_task = isinstance(row, dict) and isinstance(row.get("data"), dict) and not _text_column(row)  # Label Studio's
    fields: Any = row["data"] if is_task else row
    column = _text_column(fields) if isinstance(fields, dict) else None
    if column is None or not isinstance(text := fields[column], str):
        raise ReadError('no "text" field that holds text')
    limits.check(len(text), limits.CHARACTERS, Message("characters"))
    others = {key: value for key, value in fields.items() if key != column}
    if is_task:
        beside = {key: value for key, value in row.items() if key not in ("data", "annotations", "predictions")}
        others = beside | ({"data": others} if others else {})
    record = json.loads(_to_json(others, errors="replace"))  # half a surrogate pair cannot be written out
    if is_task and (sentences := label_studio.given_sentences(row, text)):
        # Left uncleaned, so that the given offsets still hold.
        return Source(name, text.encode(errors="replace").decode(), sentences=sentences, record=record)
    return replace(read_text(name, text), record=record)
