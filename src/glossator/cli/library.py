"""The commands that fill a library and ask it questions."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from glossator.cli.documents import Cluster, DeviceOption, Documents, JurisdictionOption, Models, Paths, Workers
from glossator.cli.streams import complain
from glossator.errors import LibraryError
from glossator.language import Language
from glossator.library.records import State
from glossator.writers import json
from glossator.writers.wording import printable

if TYPE_CHECKING:
    from glossator.library.library import Library
    from glossator.writers.terminal import Screen

Answer = TypeVar("Answer")


def _parse_date(text: str) -> date:
    try:
        return datetime.strptime(text, "%Y-%m-%d").date()
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a date written year first, such as 2024-08-01") from None


LibraryFile = Annotated[
    Path | None,
    typer.Option("--library", metavar="FILE", help="Default: $GLOSSATOR_LIBRARY, else one in your data folder."),
]
On = Annotated[date | None, typer.Option(parser=_parse_date, metavar="DATE", help="YYYY-MM-DD. Default: today.")]
Day = Annotated[date | None, typer.Option(parser=_parse_date, metavar="DATE", help="YYYY-MM-DD.")]
Format = Annotated[Literal["text", "json", "jsonl"], typer.Option("--format", "-f")]
Query = Annotated[str, typer.Argument(help='A number or a name, such as 45/2019/QH14 or "luat dat dai 2024".')]
EventId = Annotated[str, typer.Argument(metavar="EVENT", help="The id that `status` shows.")]
Note = Annotated[str | None, typer.Option(help="Why; shown in the history.")]

event = typer.Typer(no_args_is_help=True, help="Confirm, reject or add an event in a document's history.")


def open_library(path: Path | None, create: bool = False, language: Language = "en") -> "Library":
    from glossator.library.library import Library

    return Library(path, create=create, language=language)


def _print(answers: Iterable[Answer], form: str, single: bool, write: Callable[[Answer, "Screen"], None]) -> None:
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
    """Analyse documents and keep them in a library. Adding a file again replaces its entry."""
    batch = Documents(paths, jurisdiction, models, workers=workers, cluster=cluster, device=device)
    outcomes: Counter[str] = Counter()
    with open_library(library_file, create=True) as library, batch:
        batch.leave_out(library.path)
        for file, lines in batch.lines_by_file():
            failed, sources = batch.failed, []
            for document in map(json.decode, lines):
                outcomes[library.add(document)] += 1
                sources.append(document.source)
                if document.jurisdiction == "vn" and not document.identity.enacted and document.effects:
                    complain(
                        f"{document.source}: kept, but it changes no status: not an enacted text with a number and date"
                    )
            if batch.failed == failed and file != Path("-"):
                library.remove(file, keep=sources)  # rows that a bulk file no longer has
        counts = [f"{outcomes[outcome]} {outcome}" for outcome in ("added", "replaced", "unchanged")]
        print(printable(f"{', '.join(counts)}, {batch.failed} failed; {len(library)} in {library.path}"))
    raise typer.Exit(bool(batch.failed))


def refresh(library_file: LibraryFile = None, models: Models = None) -> None:
    """Analyse the library's stored texts again, with this release's models. Corrections are kept."""
    from glossator.analyzer import Analyzer

    analyzer = Analyzer(models=models or ())
    with open_library(library_file) as library:
        outcomes = Counter(library.add(analyzer.again(library.document(source))) for source in library.sources())
    print(f"{outcomes['replaced']} changed, {outcomes['unchanged']} unchanged")


def remove(
    targets: Annotated[list[str], typer.Argument(metavar="PATH|QUERY...", help="Files, folders, numbers or names.")],
    library_file: LibraryFile = None,
) -> None:
    """Take documents out of the library. The files themselves are not touched."""
    failed = False
    with open_library(library_file) as library:
        for target in targets:
            try:
                removed = library.remove(target)
                if not removed:
                    raise LibraryError(f"{target}: the library knows of this document, but does not hold its text")
                print(*(f"removed {printable(source)}" for source in removed), sep="\n")
            except LibraryError as error:
                complain(str(error))
                failed = True
    raise typer.Exit(failed)


def status(
    queries: Annotated[
        list[str], typer.Argument(metavar="QUERY...", help="Numbers, names or provisions, each in quotes.")
    ],
    on: On = None,
    library_file: LibraryFile = None,
    form: Format = "text",
) -> None:
    """Say whether a document or provision is in force on a date, and what changed it."""
    from glossator.cli import views

    with open_library(library_file) as library:
        _print((library.status(query, on) for query in queries), form, len(queries) == 1, views.write_status)


def check(
    paths: Paths, on: On = None, library_file: LibraryFile = None, form: Format = "text", models: Models = None
) -> None:
    """List the law that a Vietnamese text cites, with its status. Exits 1 for dead law, and 3 if some is unsettled."""
    from glossator.cli import views

    batch = Documents(paths, models=models)
    checks = []
    with open_library(library_file) as library, batch:
        for document in batch:
            if document.jurisdiction == "vn":
                checks.append(library.check(document, on))
            else:
                batch.fail(f"{document.source}: only Vietnamese texts can be checked")
    _print(checks, form, batch.one_file and len(checks) == 1, views.write_check)
    verdicts = {result.verdict for result in checks}
    raise typer.Exit(1 if batch.failed or "dead" in verdicts else 3 if "unsettled" in verdicts else 0)


def search(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD...]", help="Accents are optional.")] = None,
    kind: Annotated[str | None, typer.Option("--type", help="Such as law, decree, circular or judgment.")] = None,
    since: Day = None,
    until: Day = None,
    state: Annotated[State | None, typer.Option("--status", help="On the date of --on.")] = None,
    roles: Annotated[
        list[str] | None, typer.Option("--role", help="Only sentences of this role, such as RATIO.")
    ] = None,
    on: On = None,
    limit: Annotated[int, typer.Option(min=1)] = 20,
    library_file: LibraryFile = None,
    form: Format = "text",
) -> None:
    """Search the library's full text. --since and --until are dates of issue."""
    from glossator.cli import views

    with open_library(library_file) as library:
        query = " ".join(words or ())
        hits = library.search(
            query, type=kind, since=since, until=until, status=state, roles=roles or (), on=on, limit=limit
        )
    _print(hits, form, False, views.write_hit)
    if not hits:
        complain("nothing found")


def show(query: Query, library_file: LibraryFile = None, form: Format = "text") -> None:
    """List a document's outgoing and incoming relations."""
    from glossator.cli import views

    with open_library(library_file) as library:
        _print([library.show(query)], form, True, views.write_relations)


def export(
    output: Annotated[Path, typer.Option("--output", "-o", help="A file for graphml, a folder for neo4j.")],
    form: Annotated[Literal["graphml", "neo4j"], typer.Option("--format", "-f")] = "graphml",
    library_file: LibraryFile = None,
) -> None:
    """Write the citation graph as GraphML, or as CSV files that Neo4j imports."""
    with open_library(library_file) as library:
        library.export(output, form)


@event.command()
def confirm(
    query: Query, event_id: EventId, on: Day = None, note: Note = None, library_file: LibraryFile = None
) -> None:
    """Make an event count, from the date of --on if the text gives none."""
    with open_library(library_file) as library:
        print(f"confirmed {library.confirm(query, event_id, on, note).id}")


@event.command()
def reject(query: Query, event_id: EventId, note: Note = None, library_file: LibraryFile = None) -> None:
    """Stop an event from counting."""
    with open_library(library_file) as library:
        print(f"rejected {library.reject(query, event_id, note).id}")


@event.command("add")
def add_event(
    query: Query,
    action: Annotated[Literal["starts", "ends", "suspends", "continues", "amends"], typer.Argument()],
    on: Annotated[date, typer.Option(parser=_parse_date, metavar="DATE", help="YYYY-MM-DD.")],
    until: Day = None,
    note: Note = None,
    library_file: LibraryFile = None,
) -> None:
    """Record an event that no text in the library gives. The query may name provisions."""
    with open_library(library_file) as library:
        print(f"added {library.add_event(query, action, on, until, note).id}")


@event.command()
def undo(event_id: EventId, library_file: LibraryFile = None) -> None:
    """Take back a confirmation, a rejection or an added event."""
    with open_library(library_file) as library:
        library.undo(event_id)
    print(f"undone {printable(event_id)}")
