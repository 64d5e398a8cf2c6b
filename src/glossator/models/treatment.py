"""Run the treatment model: it reads all that a judgment says of a case, and weighs each remark as the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from glossator.models.calibration import Calibration
from glossator.models.folder import Device, open_manifest
from glossator.models.graphs import Graph, load_graph
from glossator.models.passage import UNKNOWN, Indices, batches_by_length, pad

THIS_CASE, OTHER_CASE = "<this>", "<other>"
"""The first two words of every vocabulary."""
ZONES = 9
"""A word's zone says which case was named last before it and which is next: none, this or another."""
_CASES = {THIS_CASE: 1, OTHER_CASE: 2}
_BATCH_WORDS, _BATCH_CASES = 2048, 64


class Wording(NamedTuple):
    """A sentence, with one word in the place of each case. Beside each word is the kind of cue that it is part of."""

    words: tuple[str, ...]
    cues: tuple[str, ...]


class Remark(NamedTuple):
    """A sentence that may be about a case."""

    wording: Wording
    traits: tuple[str, ...]
    """Who speaks, and how the sentence lies to the case's mentions."""
    is_courts: bool
    """Only such a sentence can give a verdict. The others are its context."""


Discussion = Sequence[Remark]


class Features:
    """The words, cues and traits that a model knows. It passes over any others."""

    def __init__(self, words: Sequence[str], cues: Sequence[str], traits: Sequence[str]) -> None:
        self.words = {word: i for i, word in enumerate(words, start=UNKNOWN + 1)}
        self.cues = {cue: i for i, cue in enumerate(cues, start=1)}
        self.traits = {trait: i for i, trait in enumerate([*cues, *traits])}

    def of_wording(self, wording: Wording) -> Indices:
        """For each word: its form, its cue and its zone."""
        words = wording.words
        columns = map(self.words.get, words, repeat(UNKNOWN)), map(self.cues.get, wording.cues, repeat(0))
        zones = [
            3 * last + coming for last, coming in zip(_last_case(words), _last_case(words[::-1])[::-1], strict=True)
        ]
        return np.array([*map(list, columns), zones], dtype=np.int64).T

    def of_discussion(self, discussion: Discussion) -> NDArray[np.float32]:
        """A row for each remark. Its last two columns say that it is no padding, and whether it is the court's."""
        rows = np.zeros((len(discussion), len(self.traits) + 2), dtype=np.float32)
        for row, remark in zip(rows, discussion, strict=True):
            row[[self.traits[name] for name in self.traits.keys() & {*remark.traits, *remark.wording.cues}]] = 1
            row[-2:] = 1, remark.is_courts
        return rows


def _last_case(words: Sequence[str]) -> list[int]:
    last = 0
    return [last := _CASES.get(word, last) for word in words]


@dataclass(frozen=True)
class TreatmentModel:
    features: Features
    treatments: Sequence[str]
    encoder: Graph
    network: Graph
    negative: Calibration = Calibration()  # noqa: RUF009 (immutable)
    positive: Calibration = Calibration()  # noqa: RUF009

    @classmethod
    def load(cls, folder: Path, device: Device = "cpu") -> Self:
        with open_manifest(folder, "treatment") as manifest:
            return cls(
                Features(manifest["words"], manifest["cues"], manifest["traits"]),
                manifest["treatments"],
                load_graph(folder / "encoder.onnx", device),
                load_graph(folder / "network.onnx", device),
                Calibration(*manifest["negative"]),
                Calibration(*manifest["positive"]),
            )

    def predict(self, discussions: Sequence[Discussion]) -> list[NDArray[np.float32]]:
        """For each case, the chance that each remark gives each treatment. What is left of 1 is for none."""
        wordings = list(dict.fromkeys(remark.wording for discussion in discussions for remark in discussion))
        vectors: dict[Wording, NDArray[np.float32]] = {}
        for batch in batches_by_length([len(wording.words) for wording in wordings], _BATCH_WORDS):
            words = pad([self.features.of_wording(wordings[i]) for i in batch])
            vectors.update(zip((wordings[i] for i in batch), self.encoder({"words": words})[0], strict=True))
        chances: list[NDArray[np.float32]] = []
        for start in range(0, len(discussions), _BATCH_CASES):
            group = discussions[start : start + _BATCH_CASES]
            sentences = pad([np.stack([vectors[remark.wording] for remark in discussion]) for discussion in group])
            (found,) = self.network(
                {"sentences": sentences, "traits": pad(list(map(self.features.of_discussion, group)))}
            )
            chances += (rows[: len(discussion)] for rows, discussion in zip(found, group, strict=True))
        return chances
