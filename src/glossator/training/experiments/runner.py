"""Run a table's rows. A finished row is kept by its settings and data, so other tables and later runs reuse it."""

import hashlib
import json
import shutil
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, Protocol

from rich.console import Console

from glossator.errors import GlossatorError
from glossator.training.changes import changed
from glossator.training.experiments import report
from glossator.training.experiments.outcome import Outcome
from glossator.training.experiments.tables import Table
from glossator.training.loop import Run
from glossator.training.references.trial import ReferenceTrials
from glossator.training.roles.baswani.trial import RoleTrials
from glossator.writers.files import write_whole


class Trials(Protocol):
    """One task's systems on one corpus."""

    defaults: Any
    """The dataclass of the task's settings."""

    def data(self, settings: Any) -> object:
        """All that a run would read."""

    def run(self, run: Run, settings: Any) -> Outcome: ...


TASKS: dict[str, Callable[[Path, Path], Trials]] = {"references": ReferenceTrials, "roles": RoleTrials}


def run_table(table: Table, corpus: Path, output: Path, device: str, console: Console, command: str) -> Path:
    """Returns the Markdown file."""
    trials = TASKS[table.task](corpus, output / "cache")
    all_settings = [changed(trials.defaults, row.settings) for row in table.rows]
    if len(set(all_settings)) < len(all_settings) or len({row.name for row in table.rows}) < len(table.rows):
        raise GlossatorError(f"{table.name}: two rows have the same name or settings; does --set undo what they vary?")
    outcomes = []
    for number, (row, settings) in enumerate(zip(table.rows, all_settings, strict=True), start=1):
        fingerprint = hashlib.sha256(repr((settings, trials.data(settings))).encode()).hexdigest()[:16]
        folder, result = output / "runs" / fingerprint, output / "runs" / f"{fingerprint}.json"
        console.print(f"{table.name}, row {number} of {len(table.rows)}: {row.name}" + " (done)" * result.exists())
        if not result.exists():
            outcome = trials.run(Run.start(folder, settings.seed, device, console, fingerprint), settings)
            with write_whole(result) as file:
                json.dump({"settings": asdict(settings), "outcome": asdict(outcome)}, file)
            shutil.rmtree(folder)
        outcomes.append(Outcome(**json.loads(result.read_bytes())["outcome"]))
        for column in table.columns:
            outcomes[-1].samples(column)  # a misspelt column is reported before the other rows are trained
    return report.write(table, outcomes, output, command)
