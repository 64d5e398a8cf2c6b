"""`glossator analyze`."""

from itertools import chain
from typing import Annotated, Literal

import typer

from glossator.cli.streams import Documents, JurisdictionOption, Models, Output, Paths, format_of, open_output
from glossator.document import Document
from glossator.language import Language
from glossator.writers import build, csv, json

Format = Literal["text", "json", "jsonl", "csv", "html", "build"]
_BY_SUFFIX: dict[str, Format] = {".json": "json", ".jsonl": "jsonl", ".csv": "csv", ".html": "html", ".htm": "html"}


def analyze(
    paths: Paths,
    form: Annotated[
        Format | None, typer.Option("--format", "-f", help="Default: by the suffix of --output, else text.")
    ] = None,
    jurisdiction: JurisdictionOption = None,
    models: Models = None,
    output: Output = None,
    language: Annotated[Language, typer.Option(help="Of the labels in HTML.")] = "en",
) -> None:
    """Find the references in legislation, and the role of each sentence in a judgment."""
    form = form or format_of(output, _BY_SUFFIX, "text")
    batch = Documents(paths, jurisdiction, models, output)
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    with open_output(output, "utf-8-sig" if form == "csv" else "utf-8") as stream:
        remaining = iter(batch)
        first = next(remaining, None)
        if first is None:
            raise typer.Exit(1)  # leaves an earlier output file as it was
        documents = chain([first], remaining)
        match form:
            case "text":
                from glossator.writers import terminal

                terminal.write(documents, stream)
            case "json":
                json.write(map(Document.to_dict, documents), stream, single=batch.one_file and first.record is None)
            case "jsonl":
                json.write_lines(map(Document.to_dict, documents), stream)
            case "csv":
                csv.write(documents, stream)
            case "html":
                from glossator.writers import html

                html.write(documents, stream, language)
            case "build":
                json.write(map(build.task, documents), stream)
    raise typer.Exit(bool(batch.failed))
