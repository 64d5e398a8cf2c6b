"""The `search` command."""

from dataclasses import asdict
from typing import Annotated, get_args

import typer

from glossator.answers import State
from glossator.cli.library import Day, Format, LibraryFile, On, open_library, print_answers
from glossator.cli.streams import complain
from glossator.document import Outcome


def search(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD...]", help='Accents are optional. OR may join words or "quoted phrases".'),
    ] = None,
    like: Annotated[str | None, typer.Option(metavar="FACTS", help="Rank by likeness to this description.")] = None,
    kind: Annotated[str | None, typer.Option("--type", help="Such as law, decree, circular or judgment.")] = None,
    since: Day = None,
    until: Day = None,
    state: Annotated[State | None, typer.Option("--status", help="On the date of --on.")] = None,
    role: Annotated[list[str] | None, typer.Option(help="Only sentences of these roles, such as RATIO,RPC.")] = None,
    court: Annotated[list[str] | None, typer.Option(help='Such as SC or "Delhi High Court".')] = None,
    judge: Annotated[list[str] | None, typer.Option(help="A surname, or a fuller name.")] = None,
    year: Annotated[list[str] | None, typer.Option(help="Such as 2024 or 2019-2024.")] = None,
    statute: Annotated[list[str] | None, typer.Option(help='Only what cites it: IPC, "Section 302 IPC".')] = None,
    outcome: Annotated[list[str] | None, typer.Option(help=f"{', '.join(get_args(Outcome))}.")] = None,
    on: On = None,
    limit: Annotated[int, typer.Option(min=1)] = 20,
    library_file: LibraryFile = None,
    form: Format = "text",
) -> None:
    """Find articles as they read on --on, and judgments, by words or facts. --since and --until are dates of issue."""
    from glossator.cli import views
    from glossator.library.search_filters import Filters

    filters = Filters(kind, since, until, state, role, court, judge, year, statute, outcome)
    with open_library(library_file) as library:
        query = " ".join(words or ())
        if form != "text":
            hits = library.search(query, like=like, **asdict(filters), on=on, limit=limit)
        else:
            results = library.results(query, filters, like=like, on=on, limit=limit)
            hits = list(results.hits)
    if form == "text" and any(hit.on for hit in hits):
        print(f"Laws as they read on {results.on}\n")
    print_answers(hits, form, False, views.write_hit)
    if not hits:
        complain(f"nothing found on {on}" if on else "nothing found")
    elif form == "text" and results.has_more:
        complain(f"the first {limit} of {results.total or f'more than {limit}'}; --limit gives more")
