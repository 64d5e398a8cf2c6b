"""`glossator copies`: several texts of one document."""

from typing import Annotated

import typer

from glossator.cli.library import Format, LibraryFile, OptionalQuery, Query, open_library, print_answers
from glossator.cli.streams import complain
from glossator.writers.wording import printable

copies = typer.Typer(no_args_is_help=True, help="List the copies of a document, or choose the one that speaks.")


@copies.command("list")
def list_copies(query: OptionalQuery = None, library_file: LibraryFile = None, form: Format = "text") -> None:
    """List the copies of a document, or of each that has several, with their differences."""
    from glossator.cli import views

    with open_library(library_file) as library:
        held = library.copies(query)
    print_answers(held, form, False, views.write_copy)
    if not held:
        complain("the library does not hold its text" if query else "no document has several copies")


@copies.command()
def choose(
    copy: Annotated[str, typer.Argument(help="Its id, such as copy:1f0c3a9e5b7d24, or its file.")],
    library_file: LibraryFile = None,
) -> None:
    """Make one copy the only one that speaks for its document."""
    with open_library(library_file) as library:
        chosen = library.choose(copy)
    print(printable(f"chose {chosen.id} for {chosen.key}"))


@copies.command()
def unchoose(query: Query, library_file: LibraryFile = None) -> None:
    """Let every copy of a document speak again."""
    with open_library(library_file) as library:
        library.unchoose(query)
    print(printable(f"every copy of {query} speaks"))
