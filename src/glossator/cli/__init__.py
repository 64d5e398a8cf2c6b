"""The `glossator` command. Each command imports what it needs when it runs, so that all start quickly."""

import io
import signal
import sys
from collections.abc import Callable
from importlib import metadata
from typing import Annotated

import typer

from glossator.cli import (
    aliases,
    analyze,
    brief,
    check,
    copies,
    corpus,
    evaluate,
    events,
    experiment,
    export,
    library,
    mcp,
    search,
    serve,
    texts,
    training,
)
from glossator.cli.importing import importing
from glossator.cli.streams import complain
from glossator.errors import GlossatorError
from glossator.processes import collect_less_often

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
_COMMANDS: list[Callable[..., None]] = [
    *(analyze.analyze, brief.brief, library.add, library.status, texts.text, texts.diff, check.check),
    *(library.changes, search.search, library.show, library.remove, library.refresh, export.export),
    *(serve.serve, mcp.mcp, experiment.experiment),
]
for command in _COMMANDS:
    app.command()(command)
app.add_typer(check.watch, name="watch")
app.add_typer(events.event, name="event")
app.add_typer(copies.copies, name="copies")
app.add_typer(aliases.alias, name="alias")
app.add_typer(importing, name="import")
app.add_typer(corpus.corpus, name="corpus")
app.add_typer(training.train, name="train")
app.add_typer(evaluate.evaluate, name="evaluate")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"glossator {metadata.version('glossator')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Read Vietnamese legislation and Indian judgments: what they cite, and what each sentence is for."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows would use a code page for a pipe
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that partial files are removed
    collect_less_often()
    try:
        app(prog_name="glossator")
    except GlossatorError as error:
        complain(str(error))
        sys.exit(1)
    except UnicodeEncodeError as error:  # bytes from the command line that the terminal did not send as text
        complain(f"{error.object[:80]}: is not valid UTF-8")
        sys.exit(2)
    except OSError as error:
        complain(f"{error.filename or 'output'}: {error.strerror or error}")
        sys.exit(1)
