"""Score a model, or any system's predictions, on a labelled corpus. Neither needs torch."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import replace

from glossator.briefs import Brief
from glossator.document import Document, Failure, as_json
from glossator.errors import CorpusError
from glossator.models.folder import SHIPPED, read_manifest
from glossator.training import trials
from glossator.training.matching import Matcher
from glossator.training.metrics import Report, calibration_error
from glossator.training.prediction_files import from_values, read_predictions
from glossator.training.predictions import Prediction, Task
from glossator.writers import json
from glossator.writers.files import check_output, write_whole

Location = str | os.PathLike[str]
Given = Document | Brief | Failure | Mapping[str, Any]
_TRIALS = {
    "references": trials.references,
    "roles": trials.roles,
    "entities": trials.entities,
    "treatment": trials.treatment,
    "salience": trials.salience,
}


@dataclass(frozen=True, slots=True)
class Evaluation:
    scores: Report
    """By section, such as "overall" and "by role", and then by row."""
    calibration_error: float | None
    """In points; None unless every answer has a confidence."""
    missing: tuple[str, ...]
    """The places in the corpus of the documents that had no prediction. All their labels count as missed."""

    def to_dict(self) -> dict[str, Any]:
        """As `--format json` prints it."""
        beside = {"calibration_error": self.calibration_error, "missing": self.missing or None}
        return dict(as_json(self.scores | {name: value for name, value in beside.items() if value is not None}))


def evaluate(
    task: Task,
    corpus: Location,
    predictions: Location | Iterable[Given] | None = None,
    *,
    model: Location | None = None,
    split: str | None = None,
    save_predictions: Location | None = None,
) -> Evaluation:
    """Precision, recall and F1 on a labelled corpus.

    Args:
        task: "references", "roles", "entities", "treatment" or "salience".
        corpus: A file, or a folder of splits.
        predictions: A file or folder of them; or documents, briefs, or dicts in their JSON form. None runs the model.
        model: A folder written by `glossator train`, in place of the shipped model.
        split: Of a folder of splits. The default is "dev" for roles and entities, and otherwise "test".
        save_predictions: A JSON Lines file for the model's answers, which then score exactly as the model does.

    Raises:
        CorpusError: A prediction is a duplicate, or is for an unknown document or a different text.
    """
    if task not in get_args(Task):
        raise ValueError(f"task must be one of {', '.join(get_args(Task))}, not {task!r}")
    if predictions is not None and (model or save_predictions):
        raise ValueError("predictions are scored without a model, so model and save_predictions do not apply")
    if not Path(corpus).exists():
        raise CorpusError(f"{corpus}: there is no such file or folder")
    if split and task != "references" and not Path(corpus).is_dir():
        raise CorpusError(f"{corpus}: is one file, and has no split named {split}")
    folder = Path(model) if model else SHIPPED / task
    read_manifest(folder, task)
    if save_predictions:
        _check_destination(Path(save_predictions), Path(corpus))
    trial = _TRIALS[task](Path(corpus), folder, split)
    scored = [one for one in trial.listed if one.is_scored]
    found: Sequence[Prediction | None]
    if predictions is None:
        found = [replace(one, id=next(iter(its.ids), None)) for one, its in zip(trial.predict(), scored, strict=True)]
    else:
        found = Matcher(trial.listed)(_read(task, predictions))
    if save_predictions:
        with write_whole(Path(save_predictions)) as file:
            json.write_lines(map(json.encode, found), file)
    scores, judged = trial.score(found)
    missing = tuple(one.place for one, prediction in zip(scored, found, strict=True) if prediction is None)
    return Evaluation(scores, calibration_error(judged) if judged else None, missing)


def _read(task: Task, predictions: Location | Iterable[Given]) -> list[tuple[str, Prediction]]:
    if isinstance(predictions, str | os.PathLike):
        if not (read := list(read_predictions(task, Path(predictions)))):
            raise CorpusError(f"{predictions}: holds no predictions")
        return read
    given = enumerate([predictions] if isinstance(predictions, Document | Brief | Mapping) else predictions, start=1)
    # A stream's failure leaves its document missing.
    return list(
        from_values(task, [(f"prediction {n}", as_json(one)) for n, one in given if not isinstance(one, Failure)])
    )


def _check_destination(path: Path, corpus: Path) -> None:
    check_output(path, "jsonl")
    if path.exists() and path.resolve().is_relative_to(corpus.resolve()):
        raise CorpusError(f"{path}: may be a part of the corpus, and is not written over; give another name")
