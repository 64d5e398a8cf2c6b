"""Files of many documents: JSON Lines, CSV and Parquet with a text column, and BUILD or Label Studio JSON."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from glossator.document import Failure, Sentence, Source
from glossator.errors import GlossatorError, ReadError, needs_extra
from glossator.readers import cleaning, limits, plain

Rows = Iterator[Source | Failure]
_TEXT_COLUMNS = ("text", "content", "body", "nội dung")
_ROWS_ABOVE_HEADER = 10


def read_json(name: str, text: str) -> Rows:
    """One array or object, or JSON Lines."""
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" and not name.lower().endswith((".jsonl", ".ndjson")):
            raise ReadError(f"damaged JSON: {error}") from error
    else:
        yield from _sources(name, enumerate(whole if isinstance(whole, list) else [whole], start=1))
        return
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        try:
            yield from _sources(name, [(number, json.loads(line))] if line.strip() else [])
        except json.JSONDecodeError as error:
            yield Failure(
                f"{name}#{number}", ReadError(f"damaged JSON: {error.msg.removesuffix(' at')} at column {error.colno}")
            )


def read_csv(name: str, text: str) -> Rows:
    csv.field_size_limit(limits.FILE_BYTES)
    # The delimiter is whichever gives a row with a text column; a title or Excel's "sep=" may stand above it.
    for skipped, line in enumerate(text[:100_000].splitlines()[:_ROWS_ABOVE_HEADER]):
        for delimiter in ",;\t|":
            header = next(csv.reader([line], delimiter=delimiter), [])
            if _text_column(header) and (len(header) > 1 or delimiter == "|"):
                stream = io.StringIO(text, newline="")
                for _ in range(skipped + 1):
                    stream.readline()
                rows = csv.reader(stream, delimiter=delimiter if len(header) > 1 else ",", strict=True)
                yield from _csv_rows(name, [column.strip() for column in header], rows)
                return
    raise ReadError('no header row with a column named "text"')


def _csv_rows(name: str, header: list[str], rows: Iterable[list[str]]) -> Rows:
    try:
        for number, row in enumerate((row for row in rows if "".join(row).strip()), start=1):
            if "".join(row[len(header) :]).strip():
                yield Failure(f"{name}#{number}", ReadError("more cells than the header has; is the text quoted?"))
            else:
                yield from _sources(name, [(number, {k: v for k, v in zip(header, row, strict=False) if k})])
    except csv.Error as error:
        raise ReadError(f"damaged CSV: {error}") from error


def read_parquet(name: str, data: bytes) -> Rows:
    with needs_extra("parquet", "Reading Parquet"):
        import pyarrow.parquet
    file = pyarrow.parquet.ParquetFile(io.BytesIO(data))
    if not _text_column(file.schema_arrow.names):
        raise ReadError('no column named "text"')
    rows = (row for batch in file.iter_batches(batch_size=16, use_threads=False) for row in batch.to_pylist())
    yield from _sources(name, enumerate(rows, start=1))


def _text_column(columns: Iterable[str]) -> str | None:
    named = {column.strip().lower(): column for column in columns}
    return next((named[column] for column in _TEXT_COLUMNS if column in named), None)


def _sources(name: str, rows: Iterable[tuple[int, Any]]) -> Rows:
    for number, row in rows:
        try:
            yield _source(f"{name}#{number}", row)
        except GlossatorError as error:
            yield Failure(f"{name}#{number}", error)


def _source(name: str, row: Any) -> Source:
    fields: Any = row.get("data") if isinstance(row, dict) and isinstance(row.get("data"), dict) else row
    column = _text_column(fields) if isinstance(fields, dict) else None
    if column is None or not isinstance(text := fields[column], str):
        raise ReadError('no "text" field that holds text')
    limits.check(len(text), limits.CHARACTERS, "characters")
    others = {key: value for key, value in row.items() if key not in (column, "data", "annotations", "predictions")}
    record = json.loads(json.dumps(others, default=str), parse_constant=lambda _: None)  # dates, bytes and NaN
    if sentences := _given_sentences(row, text):
        # Left uncleaned, so that the given offsets still hold.
        return Source(name, text.encode(errors="replace").decode(), sentences=sentences, record=record)
    return replace(cleaning.finish(name, plain.read(text)), record=record)


def _given_sentences(task: Mapping[str, Any], text: str) -> tuple[Sentence, ...]:
    """Label Studio spans are sentences when they cover the text; entities do not."""
    try:
        results = [result for annotation in (task.get("annotations") or [])[:1] for result in annotation["result"]]
        spans = [
            Sentence(int(result["value"]["start"]), int(result["value"]["end"]), id=result.get("id"))
            for result in results
            if "start" in result.get("value", {})
        ]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ReadError(f"its annotations are not in Label Studio's form ({error!r})") from error
    if not all(0 <= span.start <= span.end <= len(text) for span in spans):
        raise ReadError("an annotation lies outside the text")
    covered = sum(len("".join(text[span.start : span.end].split())) for span in spans)
    return tuple(sorted(spans, key=lambda span: span.start)) if covered > 0.8 * len("".join(text.split())) else ()
