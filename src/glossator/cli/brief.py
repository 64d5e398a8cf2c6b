"""`glossator brief`."""

from itertools import chain, islice
from typing import Annotated, Literal, get_args

import msgspec
import typer

from glossator.briefs import FEWEST_WORDS, WORDS, Brief
from glossator.cli.documents import Cluster, DeviceOption, Documents, Models, Paths, Workers
from glossator.cli.runs import HtmlLanguage, Skip, resumable_run, skipped_by
from glossator.cli.streams import Output, format_of
from glossator.stages import allows_brief

Format = Literal["text", "markdown", "html", "json", "jsonl"]


def brief(
    paths: Paths,
    form: Annotated[
        Format | None, typer.Option("--format", "-f", help="Default: by the suffix of --output, else text.")
    ] = None,
    words: Annotated[
        int, typer.Option(min=FEWEST_WORDS, metavar="N", help="The most words that the extracts have together.")
    ] = WORDS,
    jurisdiction: Annotated[Literal["in"] | None, typer.Option(help="Take the text for an Indian judgment.")] = None,
    models: Models = None,
    output: Output = None,
    language: HtmlLanguage = "en",
    workers: Workers = None,
    cluster: Cluster = None,
    device: DeviceOption = "cpu",
    skip: Skip = None,
) -> None:
    """Put a judgment on one page, in its own sentences: facts, issues, holdings, arguments, reasoning and ruling.

    If a run with --output is interrupted, the same command resumes it.
    """
    from glossator.writers import brief as writer
    from glossator.writers import html, json

    form, skipped = format_of(output, form, get_args(Format)), skipped_by(skip)
    if not allows_brief(skipped):
        raise typer.BadParameter("a brief needs roles and treatment", param_hint="--skip")
    batch = Documents(
        paths, jurisdiction, models, output, workers=workers, cluster=cluster, device=device, skip=skipped, words=words
    )
    with resumable_run(batch, output) as (lines, stream):
        briefs = (msgspec.json.decode(line, type=Brief) for line in lines)
        if form == "jsonl":
            json.write_lines(lines, stream)
        elif form == "json":
            opening = list(islice(briefs, 2))
            json.write(chain(opening, briefs), stream, single=batch.one_file and len(opening) == 1)
        elif form == "html":
            html.write_briefs(list(briefs), stream, language)
        else:
            for one in briefs:
                (writer.write_markdown if form == "markdown" else writer.write_terminal)(one, stream)
    raise typer.Exit(bool(batch.failed))
