"""`glossator analyze`."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal, TextIO, get_args

import typer

from glossator.cli.documents import Cluster, DeviceOption, Documents, JurisdictionOption, Models, Paths, Workers
from glossator.cli.runs import HtmlLanguage, Skip, resumable_run, skipped_by
from glossator.cli.streams import Output, format_of, refuse_terminal
from glossator.document import Document
from glossator.language import Language
from glossator.stages import allows_brief
from glossator.writers import build, csv, json

Format = Literal["text", "json", "jsonl", "csv", "html", "parquet", "build"]


def analyze(
    paths: Paths,
    form: Annotated[
        Format | None, typer.Option("--format", "-f", help="Default: by the suffix of --output, else text.")
    ] = None,
    jurisdiction: JurisdictionOption = None,
    models: Models = None,
    output: Output = None,
    language: HtmlLanguage = "en",
    workers: Workers = None,
    cluster: Cluster = None,
    device: DeviceOption = "cpu",
    skip: Skip = None,
) -> None:
    """Find the references in legislation, and the role of each sentence in a judgment.

    If a run with --output is interrupted, the same command resumes it.
    """
    form = format_of(output, form, get_args(Format))
    if form == "parquet":
        refuse_terminal(output, "Parquet")
    skipped = skipped_by(skip)
    if form == "html" and not allows_brief(skipped):
        raise typer.BadParameter("the page shows a brief, which needs roles and treatment", param_hint="--skip")
    if form == "build" and "roles" in skipped:
        raise typer.BadParameter("the build format holds nothing but roles", param_hint="--skip")
    batch = Documents(
        paths, jurisdiction, models, output, workers=workers, cluster=cluster, device=device, skip=skipped
    )
    write = _writer(form, language, paths[0] if batch.one_file else None, models)
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    with resumable_run(batch, output, "utf-8-sig" if form == "csv" else "utf-8") as (lines, stream):
        if write:
            write(map(json.decode, lines), stream)
        else:
            json.write_lines(lines, stream)
    raise typer.Exit(bool(batch.failed))


def _writer(
    form: Format, language: Language, one_file: Path | None, models: Models
) -> Callable[[Iterator[Document], TextIO], None] | None:
    """None for JSON Lines, which is the form in which the documents come."""
    match form:
        case "text":
            from glossator.writers import terminal

            return terminal.write
        case "html":
            from glossator.analyzer import Analyzer
            from glossator.writers import html

            overview = Analyzer(models=models or ()).overview
            return lambda documents, stream: html.write(documents, stream, overview, language)
        case "parquet":
            from glossator.writers import parquet

            return lambda documents, stream: parquet.write(documents, stream.buffer)
        case "csv":
            return csv.write
        case "build":
            return lambda documents, stream: json.write(map(build.task, documents), stream)
        case "json":
            from glossator.readers import name_of

            def write_json(documents: Iterator[Document], stream: TextIO) -> None:
                first = next(documents)
                is_whole_file = one_file is not None and first.source == name_of(one_file)  # not a row or a member
                json.write(chain([first], documents), stream, single=is_whole_file)

            return write_json
    return None
