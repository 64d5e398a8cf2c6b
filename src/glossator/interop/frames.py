"""Results as a pandas frame."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Literal, get_args, get_origin

from glossator.document import Document, Failure, as_json
from glossator.errors import needs_extra
from glossator.interop.columns import Column
from glossator.interop.tables import TABLES, Row, tables_for
from glossator.records import Serializable
from glossator.stages import require

if TYPE_CHECKING:
    import pandas

_DTYPES: dict[Any, str] = {str: "string", int: "int64", float: "float64", bool: "bool", date: "datetime64[s]"}
_WITH_GAPS: dict[Any, str] = _DTYPES | {int: "Int64", bool: "boolean"}


def to_pandas(results: Serializable | Iterable[Serializable | Failure], table: str | None = None) -> "pandas.DataFrame":
    """A tidy frame of one result or many. Only its rows are kept, so a stream need not fit in memory.

    Args:
        results: Documents, briefs, a library's answers, or parts of any of them.
        table: What a row is, such as "references" or "findings". By default, each of the results; but a
            brief gives its extracts, and a search its hits.

    A `Failure` has no row. It is named in a warning, and listed in the frame's `attrs["failures"]`.
    """
    with needs_extra("pandas", "Making a frame"):
        import pandas

    if table is not None and table not in TABLES:
        raise ValueError(f"there is no table {table!r}; there are {', '.join(TABLES)}")
    failures: list[Failure] = []
    records = _records(results, failures)
    if table is None:
        opening = list(islice(records, 1))
        if not (opening or failures):
            raise ValueError('there are no results to take the columns from; name the table, such as "hits"')
        table, records = _fitting(opening[0])[0] if opening else "documents", chain(opening, records)
    columns = list(TABLES[table].columns())
    cells: list[list[Any]] = [[] for _ in columns]
    for record in records:
        rows = _rows(record, table)
        for column, values in zip(columns, cells, strict=True):
            values += map(column.read, rows)
    frame = pandas.DataFrame({one.name: _series(one, values) for one, values in zip(columns, cells, strict=True)})
    frame.attrs["failures"] = list(map(str, failures))
    if failures:
        warnings.warn(
            f'{len(failures):,} failed, and are in attrs["failures"]; the first is {failures[0]}', stacklevel=2
        )
    return frame


def _records(results: object, failures: list[Failure]) -> Iterator[object]:
    for result in results if isinstance(results, Iterable) and not isinstance(results, str) else [results]:
        if isinstance(result, Failure):
            failures.append(result)
        else:
            yield result


def _fitting(record: object) -> list[str]:
    if not (names := tables_for(record)):
        raise TypeError(f"no table is made of a {type(record).__name__}; give documents, briefs or answers")
    return names


def _rows(record: object, table: str) -> list[Row]:
    if not isinstance(record, tuple(TABLES[table].kinds)):
        raise TypeError(f"a {type(record).__name__} has no {table}; it gives {', '.join(_fitting(record))}")
    if table == "entities" and isinstance(record, Document):
        require(record, "entities")
    return list(TABLES[table].rows(record))


def _series(column: Column, values: Sequence[Any]) -> "pandas.Series[Any]":
    import pandas

    if get_origin(column.hint) is Literal:
        categories = dict.fromkeys([*get_args(column.hint), *(value for value in values if value is not None)])
        return pandas.Series(values, dtype=pandas.CategoricalDtype(list(categories)))
    dtype = (_WITH_GAPS if column.optional else _DTYPES).get(column.hint)
    return pandas.Series(values, dtype=dtype) if dtype else pandas.Series(as_json(values), dtype=object)
