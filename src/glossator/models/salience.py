"""Run the salience model: how much of each sentence a law reporter's headnote would use."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from glossator.models.folder import Device, open_manifest
from glossator.models.graphs import Graph, load_graph
from glossator.models.passage import Indices
from glossator.models.roles import number_terms
from glossator.models.word_pairs import WordPairs

_PART_SENTENCES = 1000
"""The network reads so many at a time, which bounds its memory. Few judgments have more."""


class Coverage:
    """What each sentence of a judgment would add to a summary, given those that the summary has taken.

    The number of times that a headnote has a pair of words is taken to be geometric. So the chance that it has the
    pair at all is also the factor by which each use of the pair lowers the worth of the next.
    """

    def __init__(self, pair_at: Indices, lengths: Indices, uses: NDArray[np.float32]) -> None:
        expected = np.bincount(pair_at, uses)
        self._pairs = np.split(pair_at, np.cumsum(lengths)[:-1])
        self._chance = expected / (1 + expected)
        self._taken = np.zeros(len(expected))
        sentence_at = np.repeat(np.arange(len(lengths)), lengths)
        self.saliences: list[float] = (np.bincount(sentence_at, uses, len(lengths)) / np.maximum(1, lengths)).tolist()
        """For each sentence, the share of it that the headnote is expected to use."""

    def gain(self, sentence: int) -> float:
        """How many more of the headnote's pairs the summary is expected to have with this sentence."""
        pairs, counts = np.unique(self._pairs[sentence], return_counts=True)
        chance = self._chance[pairs]
        return float((chance ** (1 + self._taken[pairs]) * (1 - chance**counts) / (1 - chance)).sum())

    def repeated(self, sentence: int) -> float:
        """The share of its pairs that the summary has already."""
        return float((self._taken[self._pairs[sentence]] > 0).mean())

    def take(self, sentence: int) -> None:
        np.add.at(self._taken, self._pairs[sentence], 1)


@dataclass(frozen=True)
class SalienceModel:
    terms: Mapping[str, int]
    network: Graph

    @classmethod
    def load(cls, folder: Path, device: Device = "cpu") -> Self:
        with open_manifest(folder, "salience") as manifest:
            return cls(number_terms(manifest["terms"]), load_graph(folder / "network.onnx", device))

    def read(self, sentences: Sequence[str]) -> Coverage:
        """`sentences` are those of one judgment, in order."""
        words = WordPairs(sentences or [""])
        uses = [self.network(part)[0] for part in _parts(words.inputs(self.terms))]
        return Coverage(words.pair_at, words.lengths, np.concatenate(uses))


def _parts(inputs: Mapping[str, NDArray[Any]]) -> Iterator[dict[str, NDArray[Any]]]:
    for first in range(0, len(inputs["sentence_traits"]), _PART_SENTENCES):
        words = slice(*np.searchsorted(inputs["sentence_at"], [first, first + _PART_SENTENCES]))
        yield {
            "terms": inputs["terms"][words],
            "word_traits": inputs["word_traits"][words],
            "sentence_at": inputs["sentence_at"][words] - first,
            "sentence_traits": inputs["sentence_traits"][first : first + _PART_SENTENCES],
        }
