"""`glossator alias`: your own names and citations for cases."""

from typing import Annotated

import typer

from glossator.cli.library import Format, LibraryFile, open_library, print_answers
from glossator.cli.streams import complain
from glossator.writers.wording import printable

alias = typer.Typer(no_args_is_help=True, help="Give a case a short name or a further citation.")
Written = Annotated[str, typer.Argument(metavar="ALIAS", help='Such as "Second Judges" or "(2024) 7 SCC 200".')]


@alias.command()
def add(
    case: Annotated[str, typer.Argument(help="Its citation, name or number.")],
    written: Written,
    library_file: LibraryFile = None,
) -> None:
    """Make a name, a citation or a number mean one case, in queries and in judgments."""
    with open_library(library_file) as library:
        added = library.add_alias(case, written)
    print(printable(f"{added.alias} now means {added.document.label}"))


@alias.command("list")
def list_aliases(
    case: Annotated[str | None, typer.Argument(help="Its citation, name or number. Default: every case.")] = None,
    library_file: LibraryFile = None,
    form: Format = "text",
) -> None:
    """List your aliases, and whether each still fits its case."""
    from glossator.cli import case_views

    with open_library(library_file) as library:
        given = library.aliases(case)
    print_answers(given, form, False, case_views.write_alias)
    if not given:
        complain("you have given no alias")


@alias.command()
def remove(written: Written, library_file: LibraryFile = None) -> None:
    """Take an alias back."""
    with open_library(library_file) as library:
        removed = library.remove_alias(written)
    print(printable(f"{removed.alias} no longer means {removed.document.label}"))
