"""A model on disk: a folder with `model.json` and its ONNX graphs."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from glossator.errors import ModelError

FORMAT = 1
MANIFEST = "model.json"
SHIPPED = Path(__file__).parent / "shipped"

Device = Literal["cpu", "cuda"]


def read_manifest(folder: Path, task: str | None = None) -> dict[str, Any]:
    """The folder's `model.json`, once its format and task are known to be right."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        version, found = int(manifest["format"]), manifest["task"]
    except FileNotFoundError:
        raise ModelError(f"{folder}: not a model folder (no {MANIFEST}); `glossator train` makes one") from None
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{folder}: {MANIFEST} is damaged; copy or train the model again") from error
    if version > FORMAT:
        raise ModelError(f"{folder}: the model has format {version}, from a newer Glossator; upgrade to load it")
    if task not in (None, found):
        raise ModelError(f"{folder}: holds a model for {found}, not for {task}")
    return manifest


@contextmanager
def open_manifest(folder: Path, task: str) -> Iterator[dict[str, Any]]:
    """The manifest, for a block in which a missing field means that the file is damaged."""
    manifest = read_manifest(folder, task)
    try:
        yield manifest
    except (KeyError, TypeError) as error:
        raise ModelError(f"{folder}: {MANIFEST} is damaged; copy or train the model again") from error


def write_manifest(folder: Path, task: str, **fields: object) -> None:
    manifest = json.dumps({"format": FORMAT, "task": task, **fields}, ensure_ascii=False, separators=(",", ":"))
    (folder / MANIFEST).write_text(manifest + "\n", encoding="utf-8")
