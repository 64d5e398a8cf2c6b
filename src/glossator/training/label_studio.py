"""Label Studio exports, the form in which BUILD (Kalamkar et al., 2022) and InLegalNER are published.

Whatever is left out of a file is logged: a fault with its line, and the rest as a count.
"""

import logging
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from glossator.errors import CorpusError, ReadError
from glossator.readers.formats.label_studio import Fields, other_results, regions, submitted
from glossator.training.json_lines import read_values

_ADDRESS = re.compile(r"https?://\S+")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LabelledText:
    text: str
    spans: tuple[tuple[int, int], ...]
    labels: tuple[str, ...]
    category: str | None = None
    place: str = field(default="", repr=False, compare=False)
    """Its file and line."""
    judgment: str = field(default="", repr=False, compare=False)
    """The address of the judgment that it is from, where the corpus gives one."""
    id: str | None = field(default=None, repr=False, compare=False)
    is_submitted: bool = field(default=True, repr=False, compare=False)
    """Otherwise its lack of labels says nothing: nobody finished the task."""

    @property
    def key(self) -> str:
        return "".join(self.text.split())


def tasks(file: Path) -> Iterator[tuple[str, Fields]]:
    """Each task of an export, and where it stands. Exports are often one line, so that has its number too."""
    for number, (line, task) in enumerate(read_values(file), start=1):
        place = f"{file}:{line}: task {number}"
        if not isinstance(task, dict) or not isinstance(task.get("data"), dict):
            raise CorpusError(f'{place}: has no "data"; export from Label Studio as JSON, and not as JSON-MIN')
        yield place, task


def text_of(task: Fields) -> str:
    """A project may give its one field of text any name."""
    texts = {name: value for name, value in task["data"].items() if isinstance(value, str)}
    if "text" not in texts and (len(texts) != 1 or "text" in task["data"]):
        raise ReadError('no "text" field that holds text')
    return texts.get("text", next(iter(texts.values()))).encode(errors="replace").decode()


@contextmanager
def naming(place: str) -> Iterator[None]:
    """What the readers refuse in this block is a fault of the corpus at that place."""
    try:
        yield
    except ReadError as error:
        raise CorpusError(f"{place}: {error}") from error


def why_unsubmitted(task: Fields) -> str:
    if task.get("annotations") or task.get("completions") or task.get("cancelled_annotations"):
        return "skipped tasks"
    return "tasks with only a draft" if task.get("drafts") else "tasks that nobody labelled"


def count_aloud(file: Path, left_out: Counter[str]) -> None:
    if +left_out:
        log.warning("%s: left out: %s", file, ", ".join(f"{what} ({count:,})" for what, count in (+left_out).items()))


def read_tasks(path: Path, split: str, known: Collection[str] | None = None) -> list[LabelledText]:
    """A JSON file, or the files of a folder that have the split's name in theirs: train.json, NER_DEV_PREAMBLE.json."""
    files = sorted(file for file in path.rglob("*.json") if split in file.name.lower()) if path.is_dir() else [path]
    texts = []
    for file in files:
        left_out = Counter[str]()
        for place, task in tasks(file):
            with naming(place):
                texts.append(_labelled(place, task, known, left_out))
        count_aloud(file, left_out)
    if not any(text.labels for text in texts):
        wanted = f' in a JSON file named "{split}"' if path.is_dir() else ""
        raise CorpusError(f"{path}: holds no labelled texts{wanted}")
    return texts


def read_all(path: Path, split: str, known: Collection[str] | None = None) -> list[LabelledText]:
    return [text for text in read_tasks(path, split, known) if text.is_submitted]


def read_split(path: Path, split: str, known: Collection[str] | None = None) -> list[LabelledText]:
    return distinct(read_all(path, split, known))


def distinct(texts: Iterable[LabelledText]) -> list[LabelledText]:
    """Of copies of one text, the first that has labels."""
    kept: dict[str, LabelledText] = {}
    for text in texts:
        if not text.key:
            log.warning("%s: has no text; left out", text.place)
        elif first := kept.get(text.key):
            kept[text.key], copy = (first, text) if first.labels else (text, first)
            log.warning("%s: a copy of %s; left out", copy.place, kept[text.key].place)
        else:
            kept[text.key] = text
    return list(kept.values())


def with_labels(texts: Sequence[LabelledText]) -> list[LabelledText]:
    """For roles, which every sentence has, a text without labels is one that nobody labelled."""
    for text in texts:
        if not text.labels:
            log.warning("%s: has no labels; left out", text.place)
    return [text for text in texts if text.labels]


def _labelled(place: str, task: Fields, known: Collection[str] | None, left_out: Counter[str]) -> LabelledText:
    """A task with one annotation: its ground truth, or else the first that was submitted."""
    text, annotations, name = text_of(task), submitted(task), None if task.get("id") is None else str(task["id"])
    if not annotations:
        left_out[why_unsubmitted(task)] += 1
        return LabelledText(text, (), (), place=place, id=name, is_submitted=False)
    left_out["cancelled annotations"] += len(task.get("annotations") or annotations) - len(annotations)
    left_out["further annotations of a task"] += len(annotations) - 1
    left_out.update(f"results of the type {kind[:40]!r}" for kind in other_results(annotations[0]))
    labelled = []
    for region in regions(annotations[0], text):
        start, end, labels = region.start, region.end, region.labels or region.choices
        left_out["choices on a labelled span"] += bool(region.labels and region.choices)
        if labels and known is not None and labels[0] not in known:
            raise CorpusError(
                f"{place}: the span {start} to {end} has the unknown label {labels[0]!r}; there are {', '.join(known)}"
            )
        if not labels or not text[start:end].strip():
            log.warning("%s: the span %d to %d has no %s; left out", place, start, end, "text" if labels else "label")
            continue
        if len(labels) > 1:
            log.warning("%s: the span %d to %d has several labels; the first is used", place, start, end)
        labelled.append(((start, end), labels[0]))
    labelled.sort()
    spans, labels = tuple(span for span, _ in labelled), tuple(label for _, label in labelled)
    meta = task["meta"] if isinstance(task.get("meta"), dict) else {}
    address = _ADDRESS.search(str(meta.get("source")))
    return LabelledText(text, spans, labels, meta.get("group"), place, address[0].rstrip("/") if address else "", name)
