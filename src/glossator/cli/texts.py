"""`glossator text` and `glossator diff`."""

import sys
from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, Annotated, Literal, TextIO, get_args

import typer

from glossator.cli.library import LibraryFile, On, Queries, Query, open_library, parse_date
from glossator.cli.streams import Output, complain, format_of, open_output, refuse_terminal
from glossator.language import Language
from glossator.writers import json

if TYPE_CHECKING:
    from glossator.texts import Comparison, DatedText

TextFormat = Literal["text", "json", "jsonl", "html", "docx", "akn"]
DiffFormat = Literal["text", "json", "jsonl", "html"]
_FORMAT = typer.Option("--format", "-f", help="Default: by the suffix of --output, else text.")
_RECORDS = ("json", "jsonl")


def text(
    queries: Queries,
    on: On = None,
    form: Annotated[TextFormat | None, _FORMAT] = None,
    output: Output = None,
    language: Annotated[Language, typer.Option(help="Of the notes and labels. Word is always Vietnamese.")] = "en",
    library_file: LibraryFile = None,
) -> None:
    """Give a Vietnamese law or provision as it read on a date. Exits 1 if a text is missing, and 3 if incomplete."""
    form = format_of(output, form, get_args(TextFormat))
    if form == "akn" and len(queries) > 1:
        raise typer.BadParameter("Akoma Ntoso holds one document; give one query", param_hint="QUERY")
    if form == "docx":
        refuse_terminal(output, "Word")
        language = "vi"
    with open_library(library_file, language=language) as library, library.transaction():
        answers = [library.text(query, on) for query in queries]
    missing = [answer for answer in answers if answer.text is None]
    if form in _RECORDS:
        with open_output(output) as stream:
            _write_records(answers, form, stream)
    else:
        if held := [answer for answer in answers if answer.text is not None]:
            with open_output(output) as stream:
                _write_texts(held, form, language, stream)
        for answer in missing:
            _tell_missing(answer)
    raise typer.Exit(_exit_code(bool(missing), all(answer.complete for answer in answers)))


def diff(
    query: Query,
    start: Annotated[date, typer.Option("--from", parser=parse_date, metavar="DATE", help="31/12/2024 or 2024-12-31.")],
    end: Annotated[date, typer.Option("--to", parser=parse_date, metavar="DATE", help="31/12/2024 or 2024-12-31.")],
    form: Annotated[DiffFormat | None, _FORMAT] = None,
    output: Output = None,
    language: Annotated[Language, typer.Option(help="Of the notes and labels.")] = "en",
    library_file: LibraryFile = None,
) -> None:
    """Show how a law or provision changed between two dates. Exits 1 if it has no text, and 3 if one is incomplete."""
    form = format_of(output, form, get_args(DiffFormat))
    if start > end:
        raise typer.BadParameter(f"{start} is after --to {end}", param_hint="--from")
    with open_library(library_file, language=language) as library:
        comparison = library.diff(query, start, end)
    missing = comparison.differences is None
    if form in _RECORDS:
        with open_output(output) as stream:
            _write_records([comparison], form, stream)
    elif missing:
        _tell_missing(comparison)
    else:
        with open_output(output) as stream:
            _write_comparison(comparison, form, language, stream)
    raise typer.Exit(_exit_code(missing, comparison.complete))


def _tell_missing(answer: "DatedText | Comparison") -> None:
    from glossator.cli.views import write_candidates
    from glossator.writers.terminal import Screen

    complain(f"{answer.query}: {answer.reason}")
    write_candidates(answer.candidates, Screen(sys.stderr))


def _exit_code(missing: bool, complete: bool) -> int:
    return 1 if missing else 0 if complete else 3


def _write_records(answers: Sequence[object], form: str, stream: TextIO) -> None:
    if form == "json":
        json.write(answers, stream, single=len(answers) == 1)
    else:
        json.write_lines(map(json.encode, answers), stream)


def _write_texts(texts: Sequence["DatedText"], form: str, language: Language, stream: TextIO) -> None:
    match form:
        case "html":
            from glossator.writers import html

            stream.buffer.write(html.render_texts(texts, language))
        case "docx":
            from glossator.writers import docx

            stream.buffer.write(docx.render(texts))
        case "akn":
            from glossator.writers import akn

            stream.buffer.write(akn.render(texts[0], language))
        case _:
            from glossator.writers import terminal_texts

            terminal_texts.write_texts(texts, stream, language)


def _write_comparison(comparison: "Comparison", form: str, language: Language, stream: TextIO) -> None:
    if form == "html":
        from glossator.writers import html

        stream.buffer.write(html.render_comparison(comparison, language))
    else:
        from glossator.writers import terminal_texts

        terminal_texts.write_comparison(comparison, stream, language)
