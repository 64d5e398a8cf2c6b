"""The BUILD corpus (Kalamkar et al., 2022), or any Label Studio export with one role for each sentence."""

import json
from dataclasses import dataclass
from pathlib import Path

from glossator.errors import CorpusError


@dataclass(frozen=True)
class LabelledJudgment:
    text: str
    spans: tuple[tuple[int, int], ...]
    roles: tuple[str, ...]


def read(path: Path, split: str) -> list[LabelledJudgment]:
    """The labelled judgments of a JSON file, or of `<split>.json` in a folder. Duplicates count once."""
    file = path / f"{split}.json" if path.is_dir() else path
    judgments: dict[str, LabelledJudgment] = {}
    try:
        for task in json.loads(file.read_bytes()):
            text = task["data"]["text"]
            values = [result["value"] for annotation in task["annotations"][:1] for result in annotation["result"]]
            labelled = sorted(
                ((value["start"], value["end"]), value["labels"][0])
                for value in values
                if value["labels"] and text[value["start"] : value["end"]].strip()
            )
            if labelled:
                judgments.setdefault("".join(text.split()), LabelledJudgment(text, *zip(*labelled, strict=True)))
    except OSError as error:
        raise CorpusError(f"{file}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise CorpusError(f"{file}: not BUILD or Label Studio JSON ({error!r})") from error
    if not judgments:
        raise CorpusError(f"{file}: holds no labelled judgment")
    return list(judgments.values())
