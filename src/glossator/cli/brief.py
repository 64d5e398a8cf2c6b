"""`glossator brief`."""

from typing import Annotated, Literal, get_args

import typer

from glossator.briefs import FEWEST_WORDS, WORDS
from glossator.cli.documents import Documents, Models, Paths
from glossator.cli.streams import Output, format_of, open_output
from glossator.errors import JurisdictionError

Format = Literal["text", "markdown", "html", "json"]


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
) -> None:
    """Put a judgment on one page, in its own sentences: facts, issues, holdings, arguments, reasoning and ruling."""
    from glossator.analyzer import Analyzer
    from glossator.writers import brief as writer
    from glossator.writers import html, json

    form = format_of(output, form, get_args(Format))
    analyzer, briefs = Analyzer(models=models or ()), []
    with Documents(paths, jurisdiction, models, output) as batch:
        for document in batch:
            try:
                briefs.append(analyzer.brief(document, words))
            except JurisdictionError as error:
                batch.fail(str(error))
    if briefs:
        with open_output(output) as stream:
            if form == "html":
                html.write_briefs(briefs, stream)
            elif form == "json":
                json.write(briefs, stream, single=batch.one_file and len(briefs) == 1)
            else:
                for one in briefs:
                    (writer.write_markdown if form == "markdown" else writer.write_terminal)(one, stream)
    raise typer.Exit(bool(batch.failed))
