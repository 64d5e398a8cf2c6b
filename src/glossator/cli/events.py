"""`glossator event`: a user's corrections."""

from datetime import date
from typing import Annotated, Literal

import typer

from glossator.cli.library import (
    Day,
    Format,
    LibraryFile,
    OptionalQuery,
    Query,
    open_library,
    parse_date,
    print_answers,
)
from glossator.cli.streams import complain
from glossator.writers.wording import printable

EventId = Annotated[str, typer.Argument(metavar="EVENT", help="The id that `status` or `event list` shows.")]
Note = Annotated[str | None, typer.Option(help="Why; shown in the history.")]

event = typer.Typer(no_args_is_help=True, help="List your corrections, or confirm, reject or add an event.")


@event.command("list")
def list_corrections(query: OptionalQuery = None, library_file: LibraryFile = None, form: Format = "text") -> None:
    """List all your corrections, or those of one document, and mark any that no longer fits."""
    from glossator.cli import views

    with open_library(library_file) as library:
        corrections = library.corrections(query)
    print_answers(corrections, form, False, views.write_correction)
    if not corrections:
        complain("no corrections")


@event.command()
def confirm(
    query: Query, event_id: EventId, on: Day = None, note: Note = None, library_file: LibraryFile = None
) -> None:
    """Make an event count, from the date of --on if the text gives none."""
    with open_library(library_file) as library:
        print(f"confirmed {library.confirm(query, event_id, on, note).id}")
    _tell_of_dates(on)


@event.command()
def reject(query: Query, event_id: EventId, note: Note = None, library_file: LibraryFile = None) -> None:
    """Stop an event from counting."""
    with open_library(library_file) as library:
        print(f"rejected {library.reject(query, event_id, note).id}")


@event.command("add")
def add_event(
    query: Query,
    action: Annotated[Literal["starts", "ends", "suspends", "continues", "amends"], typer.Argument()],
    on: Annotated[date, typer.Option(parser=parse_date, metavar="DATE", help="31/12/2024 or 2024-12-31.")],
    until: Day = None,
    note: Note = None,
    library_file: LibraryFile = None,
) -> None:
    """Record an event that no text in the library gives. The query may name provisions."""
    with open_library(library_file) as library:
        print(f"added {library.add_event(query, action, on, until, note).id}")
    _tell_of_dates(on, until)


@event.command()
def undo(event_id: EventId, library_file: LibraryFile = None) -> None:
    """Take back a confirmation, a rejection or an added event."""
    with open_library(library_file) as library:
        library.undo(event_id)
    print(f"undone {printable(event_id)}")


def _tell_of_dates(first: date | None, last: date | None = None) -> None:
    """Not on standard output, from which a script takes the id."""
    if first:
        complain(f"the event counts from {first}" + f" to {last}" * bool(last))
