"""Files of many documents: JSON Lines and Parquet with a text field, and BUILD or Label Studio JSON."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TextIO

from glossator.document import Failure, Source
from glossator.errors import ReadError, needs_extra
from glossator.language import Message
from glossator.readers import limits
from glossator.readers.draft import File, Unread
from glossator.readers.formats import columns, label_studio, plain

Rows = Iterator[Unread | Failure]


def json_rows(file: File) -> Rows:
    """JSON Lines, a line at a time; or one array or object, which has to be read whole."""
    name, size = file.name, file.size
    with file.open() as stream, plain.open_text(stream) as text:
        first = next((line.strip() for line in lines(text, size) if line.strip()), None)
        if first is None:
            raise ReadError("the file is empty")
        text.seek(0)
        may_be_lines = name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson"))
        if not (first.startswith("{") and first.endswith("}")) and (size <= limits.FILE_BYTES or not may_be_lines):
            limits.check_bytes(size, limits.FILE_BYTES, Message("a JSON file that is not JSON Lines"))
            try:
                whole = json.loads("".join(lines(text, size)))
            except json.JSONDecodeError as error:
                if error.msg != "Extra data" and not may_be_lines:
                    raise ReadError(
                        "damaged JSON at line {line}, column {column}", line=error.lineno, column=error.colno
                    ) from error
                text.seek(0)
            else:
                yield from numbered(name, whole if isinstance(whole, list) else [whole])
                return
        for number, line in enumerate(lines(text, size), start=1):
            if line.strip():
                yield Unread(f"{name}#{number}", line.encode(), "row")


def parquet_rows(file: File) -> Rows:
    with needs_extra("parquet", "Reading Parquet"):
        import pyarrow.parquet
    with file.open() as stream:
        table = pyarrow.parquet.ParquetFile(stream, buffer_size=limits.MEGABYTE, pre_buffer=False)
        texts = [column for column in table.schema_arrow if columns.is_text(column.name)]
        if not texts:
            raise columns.no_text_column(table.schema_arrow.names)
        if all("binary" in str(column.type) for column in texts):
            raise ReadError('no column named "text" that holds text')
        # Python's own dates and times cannot hold all of Arrow's.
        schema = pyarrow.schema(
            f.with_type(pyarrow.string()) if pyarrow.types.is_temporal(f.type) else f for f in table.schema_arrow
        )
        batches = table.iter_batches(batch_size=16, use_threads=False)
        yield from numbered(file.name, (row for batch in batches for row in batch.cast(schema).to_pylist()))


def lines(text: TextIO, most: int) -> Iterator[str]:
    """A file that grows as it is read, such as this run's own output, must still end."""
    try:
        while most > 0 and (line := text.readline(limits.FILE_BYTES + 1)):
            most -= len(line)
            limits.check_bytes(len(line), limits.FILE_BYTES, Message("one line of the file"))
            yield line
    except UnicodeDecodeError as error:
        raise ReadError(
            "not wholly in {encoding}, in which it starts; the rest is unread", encoding=error.encoding.upper()
        ) from error


def numbered(name: str, rows: Iterable[Any]) -> Rows:
    return (unread_row(f"{name}#{number}", row) for number, row in enumerate(rows, start=1))


def unread_row(name: str, row: Any, place: tuple[str, int] | None = None) -> Unread:
    return Unread(name, _to_json(row, errors="surrogatepass"), "row", place)


def _to_json(value: Any, errors: str) -> bytes:
    return json.dumps(value, ensure_ascii=False, default=str).encode(errors=errors)  # str for dates and bytes


def read_row(unread: Unread, read_text: Callable[[str, str], Source]) -> Source:
    name = unread.name
    try:
        row = json.loads(unread.data.decode(errors="surrogatepass"), parse_constant=lambda _: None)  # NaN
    except json.JSONDecodeError as error:
        raise ReadError("damaged JSON at column {column}", column=error.colno) from error
    is_task = (
        isinstance(row, dict) and isinstance(row.get("data"), dict) and not any(map(columns.is_text, row))
    )  # Label Studio's
    fields: Any = row["data"] if is_task else row
    column = columns.text_field(fields if isinstance(fields, dict) else {})
    text = fields[column]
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
