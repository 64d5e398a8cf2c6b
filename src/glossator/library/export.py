"""Which format a name asks for, and the writer of each."""

from collections.abc import Iterable
from pathlib import Path
from typing import get_args

from glossator.errors import LibraryError, OutputError
from glossator.provisions import ExportFormat, ProvisionRow
from glossator.writers import graphml, json, neo4j
from glossator.writers.files import SUFFIXES, check_output, write_whole
from glossator.writers.graph_columns import Graph

STANDARD_OUTPUT = Path("-")


def format_for(path: Path, given: ExportFormat | None, is_narrowed: bool) -> ExportFormat:
    """The one given, or else the one that the name asks for. `is_narrowed` is by a date or a query."""
    table = next((form for form in ("jsonl", "parquet") if path.suffix.lower() in SUFFIXES[form]), None)
    form = given or ("provisions" if table else "graphml")
    if form not in (known := get_args(ExportFormat)):
        raise LibraryError("no format is called {form}; there are {known}", form=form, known=", ".join(known))
    if form != "provisions" and is_narrowed:
        raise LibraryError("{form} is the whole graph; only the format provisions takes a date or a query", form=form)
    is_stream = path == STANDARD_OUTPUT or (path.exists() and not (path.is_file() or path.is_dir()))
    if form == "provisions" and not (table or is_stream):
        raise LibraryError("{path}: for provisions, end the name with .jsonl or .parquet", path=path)
    if form == "neo4j" and is_stream:
        raise LibraryError("{path}: neo4j is two files; name a folder", path=path)
    try:
        check_output(path, (table or "jsonl") if form == "provisions" else form)
    except OutputError as error:
        raise LibraryError("{cause}", cause=error) from None
    return form


def write_rows(rows: Iterable[ProvisionRow], path: Path) -> None:
    with write_whole(path) as file:
        if path.suffix.lower() in SUFFIXES["parquet"]:
            from glossator.writers import parquet

            parquet.write_provisions(rows, file.buffer)
        else:
            json.write_lines(map(json.encode, rows), file)


def write_graph(graph: Graph, path: Path, form: ExportFormat) -> None:
    if form == "neo4j":
        neo4j.write(graph, path)
        return
    with write_whole(path) as file:
        graphml.write(graph, file.buffer)
