"""`glossator analyze`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TextIO, get_args

import typer

from glossator.cli.documents import Cluster, DeviceOption, Documents, JurisdictionOption, Models, Paths, Workers
from glossator.cli.streams import Output, complain, format_of, is_replaceable, open_output, refuse_terminal
from glossator.document import Document
from glossator.language import Language
from glossator.writers import build, csv, json

if TYPE_CHECKING:
    from glossator.archives.journal import Journal

Format = Literal["text", "json", "jsonl", "csv", "html", "parquet", "build"]


def analyze(
    paths: Paths,
    form: Annotated[
        Format | None, typer.Option("--format", "-f", help="Default: by the suffix of --output, else text.")
    ] = None,
    jurisdiction: JurisdictionOption = None,
    models: Models = None,
    output: Output = None,
    language: Annotated[Language, typer.Option(help="Of the labels in HTML.")] = "en",
    workers: Workers = None,
    cluster: Cluster = None,
    device: DeviceOption = "cpu",
) -> None:
    """Find the references in legislation, and the role of each sentence in a judgment.

    If a run with --output is interrupted, the same command resumes it.
    """
    form = format_of(output, form, get_args(Format))
    if form == "parquet":
        refuse_terminal(output, "Parquet")
    batch = Documents(paths, jurisdiction, models, output, workers=workers, cluster=cluster, device=device)
    write = _writer(form, language, batch.one_file, models)
    with ExitStack() as stack:
        journal = stack.enter_context(_resumable(output)) if output and is_replaceable(output) else None
        # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
        encoding = "utf-8-sig" if form == "csv" else "utf-8"
        stream = stack.enter_context(open_output(output, encoding, None if journal is None else journal.folder))
        lines = stack.enter_context(batch).lines(journal)
        first = next(lines, None)
        if first is None:
            raise typer.Exit(1)  # leaves an earlier output file as it was
        if write:
            write(map(json.decode, chain([first], lines)), stream)
        else:
            json.write_lines(chain([first], lines), stream)
    raise typer.Exit(bool(batch.failed))


@contextmanager
def _resumable(output: Path) -> Iterator["Journal"]:
    from glossator.archives.journal import open_journal

    with open_journal(output) as journal:
        if done := len(journal):
            complain(
                f"an interrupted run had done {done:,} documents; those with the same bytes and options are reused"
            )
        try:
            yield journal
        except BaseException:
            if done := len(journal):
                complain(f"stopped after {done:,} documents, kept in {journal.folder}; the same command resumes")
            raise


def _writer(
    form: Format, language: Language, one_file: bool, models: Models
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

            def write_json(documents: Iterator[Document], stream: TextIO) -> None:
                first = next(documents)
                json.write(chain([first], documents), stream, single=one_file and first.record is None)

            return write_json
    return None
