"""What `analyze` and `brief` share: their options, and a run that resumes if it is interrupted."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from glossator.cli.documents import Documents
from glossator.cli.streams import complain, is_replaceable, open_output
from glossator.document import Stage
from glossator.language import Language
from glossator.stages import left_out

if TYPE_CHECKING:
    from glossator.archives.journal import Journal

HtmlLanguage = Annotated[Language, typer.Option(help="Of the labels in HTML.")]
Skip = Annotated[
    list[str] | None,
    typer.Option(metavar="STAGE,...", help="Leave out of judgments: entities, treatment, or roles (and so treatment)."),
]


def skipped_by(option: Sequence[str] | None) -> tuple[Stage, ...]:
    try:
        return left_out(option or ())
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--skip") from None


@contextmanager
def resumable_run(
    batch: Documents, output: Path | None, encoding: str = "utf-8"
) -> Iterator[tuple[Iterator[bytes], TextIO]]:
    """The results as lines of JSON, of which there is at least one, and where to write them."""
    with ExitStack() as stack:
        journal = stack.enter_context(_journal_for(output)) if output and is_replaceable(output) else None
        stream = stack.enter_context(open_output(output, encoding, None if journal is None else journal.folder))
        lines = stack.enter_context(batch).lines(journal)
        first = next(lines, None)
        if first is None:
            raise typer.Exit(1)  # leaves an earlier output file as it was
        yield chain([first], lines), stream


@contextmanager
def _journal_for(output: Path) -> Iterator["Journal"]:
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
