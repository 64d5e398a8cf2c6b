"""The command that writes a library out for other programs."""

import sys
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from glossator.cli.library import LibraryFile, open_library, parse_date
from glossator.cli.streams import complain
from glossator.errors import LibraryError
from glossator.provisions import ExportFormat
from glossator.writers.wording import printable


def export(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .jsonl, .parquet or .graphml file, a folder for neo4j, or -.")
    ],
    query: Annotated[
        str | None, typer.Argument(help="For provisions: one document, or a provision of it. Default: every document.")
    ] = None,
    form: Annotated[
        ExportFormat | None,
        typer.Option("--format", "-f", help="Default: provisions for a .jsonl or .parquet file, else graphml."),
    ] = None,
    on: Annotated[
        date | None,
        typer.Option(
            parser=parse_date, metavar="DATE", help="For provisions: as they read on this day. Default: all versions."
        ),
    ] = None,
    library_file: LibraryFile = None,
) -> None:
    """Write articles and paragraphs as JSON Lines or Parquet, or the citation graph as GraphML or for Neo4j."""
    from glossator.library.export import STANDARD_OUTPUT, format_for
    from glossator.writers import graphml, json

    try:
        form = format_for(output, form, is_narrowed=on is not None or query is not None)
    except LibraryError as error:
        raise typer.BadParameter(printable(str(error))) from None
    with open_library(library_file) as library:
        if output != STANDARD_OUTPUT:
            library.export(output, form, on=on, query=query)
        elif form == "provisions":
            json.write_lines(map(json.encode, library.provisions(query, on)), sys.stdout)
        else:
            graphml.write(library.edges(), sys.stdout.buffer)
    if on:
        complain(f"the provisions are as they read on {on}")
