"""The `search` command."""

from typing import Annotated

import typer

from glossator.answers import State
from glossator.cli.library import Day, Format, LibraryFile, On, open_library, print_answers
from glossator.cli.streams import complain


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
    print_answers(hits, form, False, views.write_hit)
    if not hits:
        complain("nothing found")
