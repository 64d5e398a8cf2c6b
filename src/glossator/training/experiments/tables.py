"""A table as its TOML file declares it. docs/experiments.md describes the form."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path
from typing import Any

from glossator.errors import GlossatorError
from glossator.training.references.settings import PRESETS

_FOLDER = Path(__file__).parent
_KEYS = {"title", "task", "columns", "against", "settings", "rows", "grid"}
_ROW_KEYS = {"name", "settings", "paper"}


@dataclass(frozen=True)
class Row:
    name: str
    settings: Mapping[str, Any]
    published: Mapping[str, float]
    """The paper's figure for each column that it has."""


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    task: str
    preset: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    against: str | None
    """The row from which the others' difference in the first column is measured."""


def names() -> list[str]:
    return sorted(file.stem for file in (_FOLDER / "presets").glob("*.toml"))


def load(name: str, preset: str = "small", changes: Mapping[str, Any] | None = None) -> Table:
    """A shipped table by name, or a file of the same form. Later settings win: preset, table, row, `changes`."""
    path = _FOLDER / "presets" / f"{name}.toml" if name in names() else Path(name)
    if not path.is_file():
        raise GlossatorError(f"{name}: neither an experiment nor a TOML file; `glossator experiment --list` names them")
    budgets = tomllib.loads((_FOLDER / "budgets.toml").read_text(encoding="utf-8"))
    budgets["references"]["paper"] = asdict(PRESETS["paper"])
    try:
        given = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        unknown = (given.keys() - _KEYS).union(*(row.keys() - _ROW_KEYS for row in given.get("rows", [])))
        if unknown:
            raise KeyError(min(unknown))
        shared = budgets[given["task"]][preset] | given.get("settings", {})
        rows = tuple(
            Row(row["name"], {**shared, **row.get("settings", {}), **(changes or {})}, row.get("paper", {}))
            for row in [*given.get("rows", []), *_grid(given.get("grid", {}))]
        )
        table = Table(
            path.stem, given["title"], given["task"], preset, tuple(given["columns"]), rows, given.get("against")
        )
    except (ValueError, TypeError, AttributeError) as error:
        raise GlossatorError(f"{path}: not an experiment ({error})") from error
    except KeyError as error:
        raise GlossatorError(f"{path}: {error} is missing or unknown") from error
    if not rows or not table.columns or table.against not in (None, *(row.name for row in rows)):
        raise GlossatorError(f"{path}: it needs rows and columns, and `against` must name a row")
    return table


def _grid(axes: Mapping[str, list[Any]]) -> Iterator[dict[str, Any]]:
    for values in product(*axes.values()) if axes else ():
        settings = dict(zip(axes, values, strict=True))
        yield {"name": ", ".join(f"{name} {value}" for name, value in settings.items()), "settings": settings}
