"""`glossator experiment`."""

import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer

from glossator.cli.training import Changes, Device, console
from glossator.errors import needs_extra
from glossator.training.changes import parse


def experiment(
    name: Annotated[str | None, typer.Argument(help="An experiment, or a TOML file of your own.")] = None,
    corpus: Annotated[Path | None, typer.Argument(exists=True, help="VNLegalText or BUILD.")] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="For the results. The same command resumes a run.")
    ] = Path("experiments"),
    preset: Annotated[
        Literal["small", "converged", "paper", "smoke"], typer.Option(help="small suits two cores; paper needs a GPU.")
    ] = "small",
    changes: Changes = None,
    device: Device = "auto",
    listing: Annotated[bool, typer.Option("--list", help="Name every experiment and its systems.")] = False,
) -> None:
    """Run one of the papers' tables, and write JSON, Markdown and plots. Needs the [train] extra."""
    from glossator.training.experiments import tables

    if listing:
        for table in map(tables.load, tables.names()):
            parts = dict.fromkeys(part for row in table.rows for part in row.name.split(", "))
            print(f"{table.name}: {table.title}\n    {', '.join(parts)}")
        return
    if name is None or corpus is None:
        raise typer.BadParameter("give an experiment and its corpus, or --list")
    table = tables.load(name, preset, parse(changes or ()))
    with needs_extra("train", "An experiment"):
        from glossator.training.experiments.runner import run_table
    options = [f"--preset={preset}", *(f"--set={change}" for change in changes or ())]
    command = shlex.join(["glossator", "experiment", name, corpus.name, *options])
    print(run_table(table, corpus, output, device, console(), command).read_text(encoding="utf-8"), end="")
