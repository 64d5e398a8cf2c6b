"""`glossator check` and `glossator watch`."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TextIO, get_args

import typer

from glossator.checks import Check, worst
from glossator.cli.documents import Documents, Models, Paths
from glossator.cli.library import LibraryFile, On, open_library, open_library_or_catalogue, parse_date
from glossator.cli.streams import Output, complain, format_of, open_output, refuse_terminal
from glossator.document import Document, Failure
from glossator.errors import NotFoundError
from glossator.language import Language
from glossator.writers import json
from glossator.writers.wording import printable

if TYPE_CHECKING:
    from glossator.library.library import Library

watch = typer.Typer(no_args_is_help=True, help="Keep contracts' citations, and be told when new law affects them.")
Report = Literal["text", "json", "jsonl", "csv", "html"]
ReportOrCopy = Literal["text", "json", "jsonl", "csv", "html", "docx"]
_FORMAT = typer.Option("--format", "-f", help="Default: by the suffix of --output, else text.")
Dated = Annotated[
    date | None, typer.Option(parser=parse_date, metavar="DATE", help="The text's own date. Default: read from it.")
]
ReportLanguage = Annotated[Language, typer.Option(help="Of the report.")]


def check(
    paths: Paths,
    on: On = None,
    dated: Dated = None,
    form: Annotated[ReportOrCopy | None, _FORMAT] = None,
    output: Output = None,
    language: ReportLanguage = "en",
    waive: Annotated[list[str] | None, typer.Option(metavar="ID", help="Accept this finding from now on.")] = None,
    note: Annotated[str | None, typer.Option(help="Why it is waived.")] = None,
    unwaive: Annotated[list[str] | None, typer.Option(metavar="ID", help="Take a waiver back.")] = None,
    library_file: LibraryFile = None,
    models: Models = None,
) -> None:
    """Check the Vietnamese and Indian law that a text cites. Exits 1 for dead law, and 3 if some is unsettled."""
    form = format_of(output, form, get_args(ReportOrCopy))
    if bool(waive) != bool(note):
        raise typer.BadParameter("give it together with --note", param_hint="--waive")
    batch = Documents(paths, "vn", models, output)
    if form == "docx":
        refuse_terminal(output, "Word")
        if not batch.one_file or not paths[0].is_file():
            raise _not_one_word_file()
    writes = bool(waive or unwaive)
    opened = (
        open_library(library_file, not library_file, language)
        if writes
        else open_library_or_catalogue(library_file, language)
    )
    checks, documents = list[Check](), list[Document]()
    with opened as library, batch:
        for document in batch:
            checks.append(library.check(document, on, dated=dated))
            documents += [document] * (writes or form == "docx")
        if writes:
            _waive(library, checks, waive or (), note or "", unwaive or ())
            checks = [library.check(document, on, dated=dated) for document in documents]
    if form == "docx" and checks:
        from glossator.writers import check_docx

        copy = check_docx.commented(_original(paths[0], documents), documents[0], checks[0], language)
        with open_output(output) as stream:
            stream.buffer.write(copy)
    elif form != "docx" and (checks or not output):
        _report(checks, form, output, language, single=batch.one_file and len(checks) == 1)
    raise typer.Exit(1 if batch.failed else _exit_code(checks))


def _not_one_word_file() -> typer.BadParameter:
    return typer.BadParameter("comments go into a copy of one Word file; name that file", param_hint="PATH")


def _original(path: Path, documents: Sequence[Document]) -> bytes:
    """The file itself, or the one that it holds packed."""
    from glossator.readers import Reader

    if len(documents) == 1:
        for one in Reader().split_file(path):
            if not isinstance(one, Failure) and one.name == documents[0].source:
                return one.data
    raise _not_one_word_file()


def _waive(library: "Library", checks: Sequence[Check], ids: Sequence[str], note: str, undone: Sequence[str]) -> None:
    findings = {finding.id: finding for result in checks for finding in result.findings}
    if missing := [one for one in ids if one not in findings]:
        raise NotFoundError(f"this check has no finding {', '.join(missing)}; its report gives the ids")
    with library.transaction(write=True):
        for one in ids:
            library.waive(findings[one], note)
        for one in undone:
            library.unwaive(one)


def _exit_code(checks: Sequence[Check]) -> int:
    return {"dead": 1, "unsettled": 3, "ok": 0}[worst(result.verdict for result in checks)]


def _report(checks: Sequence[Check], form: Report, output: Path | None, language: Language, single: bool) -> None:
    from glossator.writers import check_csv

    with open_output(output, check_csv.ENCODING if form == "csv" else "utf-8") as stream:
        _write(checks, form, stream, language, single)


def _write(checks: Sequence[Check], form: Report, stream: TextIO, language: Language, single: bool) -> None:
    from glossator.writers import check_csv, check_terminal

    match form:
        case "json":
            json.write(checks, stream, single)
        case "jsonl":
            json.write_lines(map(json.encode, checks), stream)
        case "csv":
            check_csv.write(checks, stream, language)
        case "html":
            from glossator.writers import html

            stream.buffer.write(html.render_checks(checks, language))
        case _:
            check_terminal.write(checks, stream, language)


@watch.command("add")
def watch_add(paths: Paths, dated: Dated = None, library_file: LibraryFile = None, models: Models = None) -> None:
    """Keep what these contracts cite. Their text is not kept."""
    from glossator.cli import views

    batch = Documents(paths, "vn", models)
    with open_library(library_file, create=True) as library, batch:
        for document in batch:
            views.print_watched(library.watch(document, dated=dated))
    raise typer.Exit(bool(batch.failed))


@watch.command("list")
def watch_list(
    on: On = None,
    form: Annotated[Report | None, _FORMAT] = None,
    output: Output = None,
    language: ReportLanguage = "en",
    library_file: LibraryFile = None,
) -> None:
    """Check every watched contract again. The exit codes are those of `check`."""
    form = format_of(output, form, get_args(Report))
    with open_library(library_file, language=language) as library:
        checks = library.watched(on)
    _report(checks, form, output, language, single=False)
    if not checks:
        complain("no contract is watched; use `glossator watch add`")
    raise typer.Exit(_exit_code(checks))


@watch.command("remove")
def watch_remove(
    names: Annotated[list[str], typer.Argument(metavar="PATH...", help="As `watch list` names them.")],
    library_file: LibraryFile = None,
) -> None:
    """Stop watching contracts. The files themselves are not touched."""
    with open_library(library_file) as library, library.transaction(write=True):
        for name in names:
            library.unwatch(name)
    for name in names:
        print(f"no longer watching {printable(name)}")
