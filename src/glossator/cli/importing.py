"""`glossator import`: the national register, and a user's own."""

import logging
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from glossator.cli import library as library_commands
from glossator.cli.documents import Workers
from glossator.cli.library import Day, Format, LibraryFile, open_library, parse_date, print_answers
from glossator.cli.streams import complain
from glossator.writers.wording import printable

if TYPE_CHECKING:
    from glossator.importing.national import Progress
    from glossator.importing.reporting import Imported
    from glossator.library.library import Library
    from glossator.library.register import Register
    from glossator.library.store import Outcome
    from glossator.writers.terminal import Screen

importing = typer.Typer(no_args_is_help=True, help="Import the national register, or a spreadsheet of your own.")
_SECONDS_BETWEEN_LINES = 60


def _as_of(default: str) -> object:
    explanation = f"The day for which it speaks. Default: {default}."
    return typer.Option("--as-of", parser=parse_date, metavar="DATE", help=explanation)


@importing.command()
def vbpl(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[FOLDER]", help="The data set, or a file of its metadata. Default: download it."),
    ] = None,
    types: Annotated[
        list[str] | None,
        typer.Option("--type", metavar="TYPE", help='Such as law, decree or "Thông tư". May be repeated.'),
    ] = None,
    issuers: Annotated[
        list[str] | None,
        typer.Option("--issuer", metavar="WORDS", help='Words of its name, such as "bo tai chinh". May be repeated.'),
    ] = None,
    years: Annotated[list[int] | None, typer.Option("--year", metavar="YEAR", help="May be repeated.")] = None,
    since: Day = None,
    until: Day = None,
    metadata_only: Annotated[bool, typer.Option("--metadata-only", help="The rows, without the texts.")] = False,
    as_of: Annotated[date | None, _as_of("its newest date of issue")] = None,
    workers: Workers = None,
    library_file: LibraryFile = None,
) -> None:
    """Import vbpl.vn's data set. Run it again to resume or update. --year, --since and --until are of issue."""
    from glossator.importing.national import import_vbpl

    logging.disable(logging.WARNING)  # the hub's client logs each retry of what is then reported in one line
    with open_library(library_file, create=True) as library:
        with _progress() as progress:
            imported = import_vbpl(
                library,
                folder,
                types=types or (),
                issuers=issuers or (),
                years=years or (),
                since=since,
                until=until,
                metadata_only=metadata_only,
                as_of=as_of,
                workers=workers,
                notify=complain,
                progress=progress,
            )
        if since or until:
            print(f"issued{f' from {since}' * bool(since)}{f' up to {until}' * bool(until)}")
        _conclude(library, imported)


@importing.command()
def table(
    file: Annotated[Path, typer.Argument(help="A .csv, .tsv, .xlsx, .xls or .ods file.", readable=False)],
    as_of: Annotated[date | None, _as_of("the day on which the file was last changed")] = None,
    name: Annotated[str | None, typer.Option(help="What answers call it. Default: the file's name.")] = None,
    library_file: LibraryFile = None,
) -> None:
    """Import a spreadsheet of numbers, dates and statuses, in place of its earlier rows."""
    from glossator.importing.spreadsheet import import_table

    with open_library(library_file, create=True) as library:
        _conclude(library, import_table(library, file, as_of=as_of, name=name, notify=complain))


@importing.command("list")
def list_imported(library_file: LibraryFile = None, form: Format = "text") -> None:
    """List the imported registers."""
    from glossator.importing.held import list_registers

    with open_library(library_file) as library:
        registers = list_registers(library)
    print_answers(registers, form, False, _write_register)
    if not registers:
        complain("no register has been imported")


@importing.command()
def remove(
    name: Annotated[str, typer.Argument(help="vbpl, or a spreadsheet's name.")],
    texts: Annotated[bool, typer.Option("--texts", help="Also the texts that came only from vbpl.")] = False,
    library_file: LibraryFile = None,
) -> None:
    """Take a register's rows out of the library."""
    from glossator.importing.held import remove_register

    with open_library(library_file) as library:
        rows, removed = remove_register(library, name, texts=texts)
    print(printable(f"removed {name}: {rows:,} rows{f' and {removed:,} texts' * texts}"))


def _write_register(register: "Register", _: "Screen") -> None:
    print(printable(f"{register.name}: {register.rows:,} rows as of {register.as_of}, from {register.origin}"))


def _conclude(library: "Library", imported: "Imported") -> None:
    parts = [f"rows: {_outcomes(imported.rows)}{f', {imported.removed:,} removed' * bool(imported.removed)}"]
    parts += [f"texts: {_outcomes(imported.texts)}"] * bool(imported.texts)
    print(
        printable(f"{imported.register} as of {imported.as_of}; {'; '.join(parts)}; {len(imported.failures):,} failed")
    )
    library_commands.tell_of_watched(library)
    raise typer.Exit(bool(imported.failures))


def _outcomes(outcomes: "Counter[Outcome]") -> str:
    return f"{outcomes['added']:,} added, {outcomes['replaced']:,} replaced, {outcomes['unchanged']:,} unchanged"


@contextmanager
def _progress() -> Iterator["Progress"]:
    """A bar on a terminal; otherwise a line each minute, for the log of a long run."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True, soft_wrap=True)
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, speed_estimate_period=300)
    told = time.monotonic()

    def draw(stage: str, done: int, total: int) -> None:
        if not bar.task_ids:
            bar.add_task(stage, total=total)
            bar.start()
        bar.update(bar.task_ids[0], completed=done)
        if done == total:  # a download may follow, which draws a bar of its own
            bar.stop()
            bar.remove_task(bar.task_ids[0])

    def log(stage: str, done: int, total: int) -> None:
        nonlocal told
        if time.monotonic() - told > _SECONDS_BETWEEN_LINES:
            told = time.monotonic()
            complain(f"{stage.lower()}: {done:,} of {total:,}")

    try:
        yield draw if sys.stderr.isatty() else log
    finally:
        if bar.task_ids:
            bar.stop()
