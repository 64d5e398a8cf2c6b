"""Label Studio exports, the form in which BUILD (Kalamkar et al., 2022) and InLegalNER are published.

Whatever is left out of a file is logged with its line.
"""

import json
import logging
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from glossator.errors import CorpusError

_BETWEEN_TASKS = re.compile(r"\s*[\[,]\s*")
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

    @property
    def key(self) -> str:
        return "".join(self.text.split())


def tasks(file: Path) -> Iterator[tuple[str, Any]]:
    """Each task of an export, and where it stands. Exports are often one line, so that has its number too."""
    try:
        source = file.read_text(encoding="utf-8-sig")
        if not isinstance(whole := json.loads(source), list):
            raise CorpusError(f"{file}:1: not a list of Label Studio tasks")
    except OSError as error:
        raise CorpusError(f"{file}: {error.strerror}") from error
    except ValueError as error:
        raise CorpusError(f"{file}:{getattr(error, 'lineno', 1)}: not JSON in UTF-8 ({error})") from error
    line, start, end = 1, 0, 0
    for number, task in enumerate(whole, start=1):
        gap = _BETWEEN_TASKS.match(source, end)
        assert gap  # the source is a JSON list
        line, start = line + source.count("\n", start, gap.end()), gap.end()
        _, end = json.JSONDecoder().raw_decode(source, start)
        yield f"{file}:{line}: task {number}", task


def read_all(path: Path, split: str, known: Container[str] | None = None) -> list[LabelledText]:
    """A JSON file, or the files of a folder that have the split's name in theirs: train.json, NER_DEV_PREAMBLE.json."""
    files = sorted(file for file in path.rglob("*.json") if split in file.name.lower()) if path.is_dir() else [path]
    texts = [_labelled(place, task, known) for file in files for place, task in tasks(file)]
    if not any(text.labels for text in texts):
        wanted = f' in a JSON file named "{split}"' if path.is_dir() else ""
        raise CorpusError(f"{path}: holds no labelled texts{wanted}")
    return texts


def read_split(path: Path, split: str, known: Container[str] | None = None) -> list[LabelledText]:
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


def _labelled(place: str, task: Any, known: Container[str] | None) -> LabelledText:
    """A task with its first annotation."""
    try:
        text, labelled = task["data"]["text"], []
        for value in (result["value"] for annotation in task["annotations"][:1] for result in annotation["result"]):
            start, end, labels = value["start"], value["end"], value["labels"]
            if not 0 <= start <= end <= len(text):
                raise CorpusError(f"{place}: the span {start} to {end} lies outside its text")
            if labels and known is not None and labels[0] not in known:
                raise CorpusError(f"{place}: the span {start} to {end} has the unknown label {labels[0]!r}")
            if not labels or not text[start:end].strip():
                log.warning(
                    "%s: the span %d to %d has no %s; left out", place, start, end, "text" if labels else "label"
                )
                continue
            if len(labels) > 1:
                log.warning("%s: the span %d to %d has several labels; the first is used", place, start, end)
            labelled.append(((start, end), labels[0]))
        labelled.sort()
        spans, labels = tuple(span for span, _ in labelled), tuple(label for _, label in labelled)
        meta = task.get("meta") or {}
        address = _ADDRESS.search(str(meta.get("source")))
        return LabelledText(text, spans, labels, meta.get("group"), place, address[0].rstrip("/") if address else "")
    except (KeyError, TypeError, AttributeError) as error:
        raise CorpusError(f"{place}: not in Label Studio's form ({error!r})") from error
