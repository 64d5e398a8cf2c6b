"""Judgments with labelled cases: a line of JSON for each, with its `text` and its `cases`."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from glossator.document import Document, Reference, Treatment
from glossator.errors import CorpusError
from glossator.training.json_lines import read_lines

Label = Literal["referred"] | Treatment
_CONTEXTS = (60, 24, 10)  # characters by which a place is found again, the surest first


class Labelled(msgspec.Struct, frozen=True):
    at: tuple[int, ...]
    """Offsets in the text, each within a mention of the case."""
    treatment: Label
    evidence: tuple[int, ...] = ()
    """Offsets within the sentences that give the verdict, if they are known."""


class Row(msgspec.Struct, frozen=True):
    text: str
    cases: tuple[Labelled, ...] = ()


class ModelLabels(msgspec.Struct, frozen=True):
    judgment: str
    """The `checksum` of its text."""
    cases: tuple[Labelled, ...]


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def read_rows(corpus: Path, split: str) -> list[Row]:
    """A file, or a folder's file of that split."""
    rows = []
    for place, row in read_lines(corpus, split, Row):
        if not all(0 <= offset < len(row.text) for case in row.cases for offset in (*case.at, *case.evidence)):
            raise CorpusError(f"{place}: an offset lies outside the text")
        rows.append(row)
    if not any(row.cases for row in rows):
        raise CorpusError(f"{corpus}: holds no labelled cases")
    return rows


def read_texts(paths: Iterable[Path]) -> list[str]:
    """The judgments of some folders of .txt files, and of some files of rows."""
    return [row.text for path in paths for row in (read_folder(path) if path.is_dir() else read_rows(path, "train"))]


def read_folder(folder: Path) -> Iterator[Row]:
    """Each text as its file has it, since labels know a judgment by that."""
    for file in sorted(folder.glob("*.txt")):
        try:
            yield Row(file.read_bytes().decode())
        except OSError as error:
            raise CorpusError(f"{file}: {error.strerror}") from error
        except UnicodeDecodeError as error:
            raise CorpusError(f"{file}: not UTF-8; save the file as UTF-8") from error


def model_labels() -> dict[str, tuple[Labelled, ...]]:
    lines = Path(__file__).with_name("labels.jsonl").read_bytes()
    return {one.judgment: one.cases for one in msgspec.json.Decoder(ModelLabels).decode_lines(lines)}


class Locator:
    """Finds places of one text in another that is the same but for its spacing, page marks and order of footnotes."""

    def __init__(self, given: str, other: str) -> None:
        self._given, self._given_places = _ink(given)
        self._other, self._other_places = _ink(other)

    def __call__(self, offsets: Sequence[int]) -> Iterator[int]:
        for at in np.searchsorted(self._given_places, offsets).tolist():
            expected = at * len(self._other) // len(self._given)
            for words in (self._given[at : at + length] for length in _CONTEXTS):
                if places := [found.start() for found in re.finditer(re.escape(words), self._other)] if words else []:
                    yield int(self._other_places[min(places, key=lambda place: abs(place - expected))])
                    break


def _ink(text: str) -> tuple[str, Sequence[int]]:
    places = [place for place, character in enumerate(text) if not character.isspace()]
    return "".join(text.split()), places


def references_to(document: Document, offsets: Sequence[int]) -> list[Reference]:
    """All those to the case that is mentioned at the first of the offsets that any case is."""
    cases = [reference for reference in document.references if reference.type == "case"]
    here = next((one for offset in offsets for one in cases if one.start <= offset < one.end), None)
    return [reference for reference in cases if here and reference.targets == here.targets]
