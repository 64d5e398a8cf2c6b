"""Parquet: one row a document or a provision, with the keys of its JSON form as the columns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import is_dataclass, replace
from datetime import date
from types import UnionType
from typing import Any, BinaryIO, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec

from glossator.document import Document, Operation
from glossator.errors import needs_extra
from glossator.provisions import ProvisionRow

with needs_extra("parquet", "Writing Parquet"):
    import pyarrow
    import pyarrow.parquet

Item = TypeVar("Item")
# Documents are small in Arrow's form, and a row group is held in that form until it is written.
_BATCH_CHARACTERS, _GROUP_BYTES = 200_000, 16 * 2**20
_SCALARS = {str: "string", int: "int64", float: "float64", bool: "bool", date: "date32"}


def write(documents: Iterable[Document], stream: BinaryIO) -> None:
    _write(Document, map(_row, documents), stream)


def write_provisions(rows: Iterable[ProvisionRow], stream: BinaryIO) -> None:
    _write(ProvisionRow, map(_builtins, rows), stream)


def _write(record: type, rows: Iterable[dict[str, Any]], stream: BinaryIO) -> None:
    """The schema comes from the record's fields, and so is the same whatever the rows hold."""
    schema = pyarrow.schema(_fields(record))
    runs = _runs(rows, lambda row: len(row["text"] or "") + 1, _BATCH_CHARACTERS)
    batches = (pyarrow.RecordBatch.from_pylist(run, schema) for run in runs)
    # Statistics would stay in memory, for each row group, until the file is closed.
    with pyarrow.parquet.ParquetWriter(stream, schema, compression="zstd", write_statistics=False) as writer:
        for group in _runs(batches, lambda batch: batch.nbytes, _GROUP_BYTES):
            writer.write_table(pyarrow.Table.from_batches(group))


def _runs(items: Iterable[Item], size_of: Callable[[Item], int], least: int) -> Iterator[list[Item]]:
    run, size = [], 0
    for item in items:
        run.append(item)
        size += size_of(item)
        if size >= least:
            yield run
            run, size = [], 0
    if run:
        yield run


def _row(document: Document) -> dict[str, Any]:
    row = _builtins(replace(document, record=None))
    return row | {"record": None if document.record is None else msgspec.json.encode(document.record).decode()}


def _builtins(record: Document | ProvisionRow) -> dict[str, Any]:
    return dict(msgspec.to_builtins(record, builtin_types=[date]))


def _fields(record: Any) -> list[tuple[str, Any]]:
    return [(name, _arrow_type(hint)) for name, hint in get_type_hints(record).items()]


def _arrow_type(hint: Any) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint == Operation:  # one struct with the fields of every kind
        fields = {name: arrow_type for kind in arguments for name, arrow_type in _fields(kind)}
        return pyarrow.struct({"kind": pyarrow.string(), **fields})
    if origin in (Union, UnionType):  # every column may be null
        return _arrow_type(arguments[0])
    if origin is tuple:
        return pyarrow.list_(_arrow_type(arguments[0]))
    if is_dataclass(hint):
        return pyarrow.struct(_fields(hint))
    # What is left with an origin is a choice of words, or a row's own fields, which have no one shape and stay JSON.
    return pyarrow.type_for_alias(_SCALARS[str if origin else hint])
