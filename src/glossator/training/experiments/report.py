"""A table's results as JSON, Markdown and plots."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from glossator.training.experiments import plots
from glossator.training.experiments.outcome import Outcome
from glossator.training.experiments.tables import Table
from glossator.writers.files import write_whole


@dataclass(frozen=True)
class Cell:
    value: float
    interval: tuple[float, float] | None
    """The middle 95% of the bootstrap resamples."""
    paper: float | None

    @classmethod
    def of(cls, samples: NDArray[np.float64], paper: float | None = None) -> Self:
        low, high = np.percentile(samples, [2.5, 97.5]).round(2).tolist()
        return cls(round(float(samples[0]), 2), (low, high) if len(samples) > 1 else None, paper)

    def __str__(self) -> str:
        if self.interval:
            return f"{self.value:.1f} ({self.interval[0]:.1f} to {self.interval[1]:.1f})"
        return f"{self.value:,.2f}".removesuffix(".00")


def write(table: Table, outcomes: Sequence[Outcome], output: Path, command: str) -> Path:
    named = {row.name: outcome for row, outcome in zip(table.rows, outcomes, strict=True)}
    cells = {
        row.name: {
            column: Cell.of(named[row.name].samples(column), row.published.get(column)) for column in table.columns
        }
        for row in table.rows
    }
    first = table.columns[0]
    for name, outcome in named.items() if table.against else ():
        cells[name][f"gain over {table.against}"] = Cell.of(
            outcome.samples(first) - named[table.against or ""].samples(first)
        )

    rows = [
        {"name": row.name, "setting": outcome.setting, "settings": row.settings}
        | {"columns": {column: asdict(cell) for column, cell in cells[row.name].items()}}
        | {"distributions": outcome.distributions, "confusion": outcome.confusion}
        for row, outcome in zip(table.rows, outcomes, strict=True)
    ]
    with write_whole(output / f"{table.name}.json") as file:
        json.dump({"title": table.title, "preset": table.preset, "command": command, "rows": rows}, file, indent=1)
    path = output / f"{table.name}.md"
    with write_whole(path) as file:
        file.write(f"# {table.title}\n\n`{command}`\n\n{_markdown(cells, named)}")

    points = {name: (row[first].value, row[first].interval, row[first].paper) for name, row in cells.items()}
    plots.scores(points, first, output / f"{table.name}.png")
    for kind in outcomes[0].distributions:
        by_row = {name: outcome.distributions[kind] for name, outcome in named.items()}
        plots.distribution(by_row, kind, output / f"{table.name}-{kind.replace(' ', '-')}.png")
    best = max(cells, key=lambda name: cells[name][first].value)
    if named[best].confusion:
        plots.confusion(named[best].confusion, best, output / f"{table.name}-confusion.png")
    return path


def _markdown(cells: dict[str, dict[str, Cell]], outcomes: dict[str, Outcome]) -> str:
    columns = list(next(iter(cells.values())))
    published = {column for row in cells.values() for column, cell in row.items() if cell.paper is not None}
    lines = [
        ["", *(title for column in columns for title in [column, "paper"][: 1 + (column in published)]), "setting"]
    ]
    lines.append(["---"] * len(lines[0]))
    for name, row in cells.items():
        line = [name]
        for column, cell in row.items():
            line += [str(cell), "" if cell.paper is None else f"{cell.paper:,}"][: 1 + (column in published)]
        lines.append([*line, outcomes[name].setting])
    return "".join(f"| {' | '.join(text.replace('|', '/') for text in line)} |\n" for line in lines)
