"""Label Studio exports, the form in which BUILD (Kalamkar et al., 2022) and InLegalNER are published."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from glossator.errors import CorpusError


@dataclass(frozen=True)
class LabelledText:
    text: str
    spans: tuple[tuple[int, int], ...]
    labels: tuple[str, ...]


def read(files: Iterable[Path]) -> list[LabelledText]:
    """Every text with its first annotation. Duplicates count once."""
    texts: dict[str, LabelledText] = {}
    for file in files:
        try:
            for task in json.loads(file.read_bytes()):
                text = task["data"]["text"]
                values = [result["value"] for annotation in task["annotations"][:1] for result in annotation["result"]]
                labelled = sorted(
                    ((value["start"], value["end"]), value["labels"][0])
                    for value in values
                    if value["labels"] and text[value["start"] : value["end"]].strip()
                )
                spans, labels = tuple(span for span, _ in labelled), tuple(label for _, label in labelled)
                key = "".join(text.split())
                if key and not (key in texts and texts[key].labels):
                    texts[key] = LabelledText(text, spans, labels)
        except OSError as error:
            raise CorpusError(f"{file}: {error.strerror}") from error
        except (ValueError, KeyError, TypeError) as error:
            raise CorpusError(f"{file}: not Label Studio JSON ({error!r})") from error
    return list(texts.values())


def read_split(path: Path, split: str) -> list[LabelledText]:
    """A JSON file, or the files of a folder that have the split's name in theirs: train.json, NER_DEV_PREAMBLE.json."""
    files = sorted(file for file in path.rglob("*.json") if split in file.name.lower()) if path.is_dir() else [path]
    texts = read(files)
    if not any(text.labels for text in texts):
        raise CorpusError(
            f"{path}: holds no labelled texts" + (f' in a JSON file named "{split}"' if path.is_dir() else "")
        )
    return texts
