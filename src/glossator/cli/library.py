"""The commands that fill a library and ask it questions."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from glossator.cli.documents import Cluster, DeviceOption, Documents, JurisdictionOption, Models, Paths, Workers
from glossator.cli.streams import complain
from glossator.dates import could_be_month_first, parse_day
from glossator.errors import GlossatorError, LibraryError
from glossator.language import Language, Translator
from glossator.writers import json
from glossator.writers.wording import printable

if TYPE_CHECKING:
    from glossator.library.library import Library
    from glossator.writers.terminal import Screen

Answer = TypeVar("Answer")


def parse_date(text: str) -> date:
    try:
        day = parse_day(text)
    except GlossatorError as error:
        raise typer.BadParameter(printable(str(error))) from None
    if could_be_month_first(text):
        complain(f"{text.strip()} is read as {day.day} {day:%B} {day.year}")
    return day


LibraryFile = Annotated[
    Path | None,
    typer.Option("--library", metavar="FILE", help="Default: $GLOSSATOR_LIBRARY, else one in your data folder."),
]
On = Annotated[
    date | None, typer.Option(parser=parse_date, metavar="DATE", help="31/12/2024 or 2024-12-31. Default: today.")
]
Day = Annotated[date | None, typer.Option(parser=parse_date, metavar="DATE", help="31/12/2024 or 2024-12-31.")]
Format = Annotated[Literal["text", "json", "jsonl"], typer.Option("--format", "-f")]
Query = Annotated[str, typer.Argument(help='A number or a name, such as 45/2019/QH14 or "luat dat dai 2024".')]
Queries = Annotated[list[str], typer.Argument(metavar="QUERY...", help="Numbers, names or provisions, each in quotes.")]
OptionalQuery = Annotated[str | None, typer.Argument(help="A number or a name. Default: every document.")]


def open_library(path: Path | None, create: bool = False, language: Language = "en") -> "Library":
    from glossator.library.library import Library

    complain_once = lru_cache(1024)(complain)  # each copy of a document would repeat a notice
    return Library(path, create=create, language=language, notify=complain_once)


def open_library_or_catalogue(path: Path | None, language: Language = "en") -> "Library":
    """Before there is a library, the built-in catalogue answers. One that is named must exist."""
    from glossator.library.library import Library, default_path

    if path or default_path().exists():
        return open_library(path, language=language)
    if os.environ.get("GLOSSATOR_LIBRARY"):
        say = Translator(language)
        complain(say("{library}: no library here yet, so only the built-in catalogue answers", library=default_path()))
    return Library(missing_ok=True, language=language)


def print_answers(
    answers: Iterable[Answer], form: str, single: bool, write: Callable[[Answer, "Screen"], None]
) -> None:
    from glossator.writers.terminal import Screen

    if form == "text":
        screen = Screen(sys.stdout)
        for answer in answers:
            write(answer, screen)
    elif form == "json":
        json.write(answers, sys.stdout, single)
    else:
        json.write_lines(map(json.encode, answers), sys.stdout)
    sys.stdout.flush()


def add(
    paths: Paths,
    library_file: LibraryFile = None,
    jurisdiction: JurisdictionOption = None,
    models: Models = None,
    workers: Workers = None,
    cluster: Cluster = None,
    device: DeviceOption = "cpu",
) -> None:
    """Analyse documents and keep them in a library. A file that it already has is not analysed again."""
    batch = Documents(paths, jurisdiction, models, workers=workers, cluster=cluster, device=device)
    with open_library(library_file, create=True) as library, batch:
        outcomes = Counter[str](filed.outcome for filed in batch.filed_in(library))
        counts = [f"{outcomes[outcome]} {outcome}" for outcome in ("added", "replaced", "unchanged")]
        print(printable(f"{', '.join(counts)}, {batch.failed} failed; {len(library)} in {library.path}"))
        _tell_of_unmatched(library)
        tell_of_watched(library)
    raise typer.Exit(bool(batch.failed))


def refresh(library_file: LibraryFile = None, models: Models = None) -> None:
    """Analyse the library's stored texts again, with this release's models. Corrections are kept."""
    from glossator.analyzer import Analyzer

    analyzer = Analyzer(models=models or ())
    with open_library(library_file) as library:
        outcomes = library.refresh(analyzer.again)
        print(f"{outcomes['replaced']} changed, {outcomes['unchanged']} unchanged")
        _tell_of_unmatched(library)
        tell_of_watched(library)


def remove(
    targets: Annotated[
        list[str], typer.Argument(metavar="PATH|QUERY...", help="Files, folders, numbers, names or the ids of copies.")
    ],
    library_file: LibraryFile = None,
) -> None:
    """Take documents out of the library, and erase their words from it. The files themselves are not touched."""
    removed, failed = [], False
    with open_library(library_file) as library:
        with library.transaction(write=True):  # so that the file is rewritten once
            for target in targets:
                try:
                    if not (sources := library.remove(target)):
                        raise LibraryError(f"{target}: the library knows of this document, but does not hold its text")
                    removed += sources
                except LibraryError as error:
                    if error.__cause__:  # the file has failed, not the query
                        raise
                    complain(str(error))
                    failed = True
        for source in removed:
            print(f"removed {printable(source)}")
        _tell_of_unmatched(library)
    raise typer.Exit(failed)


def tell_of_watched(library: "Library") -> None:
    from glossator.cli import views

    print_answers(library.affected(), "text", False, views.write_affected)


def _tell_of_unmatched(library: "Library") -> None:
    if ids := [correction.id for correction in library.corrections() if not correction.fits]:
        complain(f"your correction {', '.join(ids)} no longer fits anything; see `glossator event list`")
    if aliases := [alias.alias for alias in library.aliases() if not alias.fits]:
        complain(f"your alias {'; '.join(aliases)} no longer fits its case; see `glossator alias list`")


def status(
    queries: Queries,
    on: On = None,
    library_file: LibraryFile = None,
    form: Format = "text",
) -> None:
    """Say whether a document or provision is in force on a date, or how judgments have treated a case."""
    from glossator.cli import views

    with open_library_or_catalogue(library_file) as library:
        print_answers((library.status(query, on) for query in queries), form, len(queries) == 1, views.write_status)


def changes(
    since: Annotated[
        date, typer.Option(parser=parse_date, metavar="DATE", help="The first day: 31/12/2024 or 2024-12-31.")
    ],
    query: OptionalQuery = None,
    until: Annotated[
        date | None, typer.Option(parser=parse_date, metavar="DATE", help="The last. Default: all that is to come.")
    ] = None,
    library_file: LibraryFile = None,
    form: Format = "text",
) -> None:
    """List what started, ended or was amended in a period, or will."""
    from glossator.cli import views

    if until and since > until:
        raise typer.BadParameter(f"{since} is after --until {until}", param_hint="--since")
    with open_library_or_catalogue(library_file) as library:
        found = library.changes(query, since=since, until=until)
    period = f"from {since} to {until}" if until else f"from {since} on"
    if found and form == "text":
        print(f"Changes {period}\n")
    print_answers(found, form, False, views.write_development)
    if not found:
        complain(f"no change {period} is known")


def show(query: Query, library_file: LibraryFile = None, form: Format = "text") -> None:
    """List a document's outgoing and incoming relations."""
    from glossator.cli import views

    with open_library(library_file) as library:
        print_answers([library.show(query)], form, True, views.write_relations)
