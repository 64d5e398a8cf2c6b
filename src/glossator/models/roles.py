"""Run the role model: sentence vectors, an ensemble of BiLSTMs over the whole judgment, and their CRFs."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, repeat
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from glossator.models.calibration import Calibration
from glossator.models.folder import Device, open_manifest
from glossator.models.graphs import Graph, load_graph
from glossator.models.passage import Indices, batches_by_length, pad
from glossator.models.sentence_features import terms, traits
from glossator.models.subwords import load_tokenizer

_BATCH = 8192  # terms or pieces
_MOST_PIECES = 128
_SURE = 4
"""Brings a probability to the scale of the linear classifier's scores."""
_NEVER = -50.0


@dataclass(frozen=True)
class Pretrained:
    """A fine-tuned Hugging Face encoder, which gives the chance of each role from the sentence alone."""

    tokenizer: Any
    graph: Graph

    def __call__(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        return _in_batches(self.pieces(self.tokenizer, sentences), lambda rows: self.graph(padded_pieces(rows))[0])

    @staticmethod
    def pieces(tokenizer: Any, sentences: Sequence[str]) -> list[Indices]:
        plain = [" ".join(sentence.split()) for sentence in sentences]
        encoded = tokenizer(plain, truncation=True, max_length=_MOST_PIECES)["input_ids"]
        return [np.array(ids, dtype=np.int64) for ids in encoded]


@dataclass(frozen=True)
class SentenceModel:
    """The first stage: a vector for each sentence."""

    terms: Mapping[str, int]
    marks: Sequence[str]
    encoder: Graph
    pretrained: Pretrained | None = None

    def vectors(self, sentences: Sequence[str], marks: Sequence[Container[str]]) -> NDArray[np.float32]:
        parts = [
            _in_batches(_bags(sentences, self.terms), lambda rows: self.encoder({"terms": pad(rows)})[0]),
            traits(sentences),
            np.array([[mark in found for mark in self.marks] for found in marks], dtype=np.float32),
        ]
        return np.hstack([*parts, _SURE * self.pretrained(sentences)] if self.pretrained else parts)


@dataclass(frozen=True)
class RoleModel:
    sentences: SentenceModel
    roles: Sequence[str]
    network: Graph
    calibration: Calibration = Calibration()  # noqa: RUF009 (immutable)

    @classmethod
    def load(cls, folder: Path, device: Device = "cpu") -> Self:
        with open_manifest(folder, "roles") as manifest:
            known, marks, pretrained = number_terms(manifest["terms"]), manifest.get("marks", ()), None
            if manifest["settings"].get("encoder"):
                graph = load_graph(folder / "pretrained.onnx", device)
                pretrained = Pretrained(load_tokenizer(folder / "tokenizer"), graph)
            return cls(
                SentenceModel(known, marks, load_graph(folder / "encoder.onnx", device), pretrained),
                manifest["roles"],
                load_graph(folder / "network.onnx", device),
                Calibration(*manifest.get("calibration", ())),
            )

    def chances(
        self, sentences: Sequence[str], marks: Sequence[Container[str]], longest_preamble: int | None = None
    ) -> NDArray[np.float64]:
        """The probability of each of the `roles` for each sentence of one judgment, before calibration."""
        emissions, transitions = self.network({"sentences": self.sentences.vectors(sentences, marks)})
        if longest_preamble is not None and "PREAMBLE" in self.roles:
            # In a judgment far longer than any that it learnt from, the model takes an early part for a headnote.
            emissions[:, longest_preamble:, self.roles.index("PREAMBLE")] = _NEVER
        return np.asarray(marginals(emissions, transitions).mean(axis=0))

    def choose(self, chances: NDArray[np.float64]) -> list[tuple[str, float]]:
        """The role of each sentence, and the chance that it is right."""
        return [(self.roles[row.argmax()], self.calibration(row.max())) for row in chances]


def likeliest(
    emissions: NDArray[np.float32], transitions: NDArray[np.float32], roles: Sequence[str]
) -> list[tuple[str, float]]:
    """Each sentence's role and its probability, in the average of the networks."""
    return [(roles[row.argmax()], row.max()) for row in marginals(emissions, transitions).mean(axis=0)]


def padded_pieces(sentences: Sequence[Indices]) -> dict[str, Indices]:
    return {"pieces": pad(sentences), "piece_mask": pad([np.ones_like(pieces) for pieces in sentences])}


def number_terms(known: Sequence[str]) -> dict[str, int]:
    return {term: i for i, term in enumerate(known, start=1)}  # 0 pads


def _in_batches(
    sentences: Sequence[Indices], encode: Callable[[list[Indices]], NDArray[np.float32]]
) -> NDArray[np.float32]:
    vectors: dict[int, NDArray[np.float32]] = {}
    for batch in batches_by_length([len(sentence) for sentence in sentences], _BATCH):
        vectors.update(zip(batch, encode([sentences[i] for i in batch]), strict=True))
    return np.stack([vectors[i] for i in range(len(sentences))])


def _bags(sentences: Sequence[str], known: Mapping[str, int]) -> list[Indices]:
    """For each sentence, a row for each known term: its number and its count. One of zeros stands for none."""
    numbers = [[0, *map(known.get, terms(sentence), repeat(0))] for sentence in sentences]
    owners = np.repeat(np.arange(len(sentences)), list(map(len, numbers)))
    size = len(known) + 1
    keys, counts = np.unique(owners * size + np.fromiter(chain(*numbers), np.int64), return_counts=True)
    rows = np.column_stack([keys % size, counts * (keys % size > 0)])
    edges = [*np.flatnonzero(rows[:, 0] == 0).tolist(), len(rows)]
    return [rows[min(start + 1, stop - 1) : stop] for start, stop in pairwise(edges)]


def marginals(emissions: NDArray[np.float32], transitions: NDArray[np.float32]) -> NDArray[np.float64]:
    """The forward-backward algorithm for several CRFs at once: (CRF, sentence, role) scores to probabilities."""
    evidence = np.exp(emissions - emissions.max(axis=2, keepdims=True), dtype=np.float64)
    moves = np.exp(transitions, dtype=np.float64)
    # The backward pass is the forward one on the judgment reversed, so one loop does both.
    steps = np.concatenate([evidence, evidence[:, ::-1]]).transpose(1, 0, 2)[:, :, None].copy()
    moves = np.concatenate([moves, moves.transpose(0, 2, 1)])
    reached, summing = np.ones_like(steps), np.ones(moves.shape[1:])
    for before, seen, now in zip(reached, steps, reached[1:], strict=False):
        np.matmul(before * seen, moves, out=now)
        now /= now @ summing
    forward, backward = np.split(reached[:, :, 0].transpose(1, 0, 2), 2)
    joint = forward * evidence * backward[:, ::-1]
    return np.asarray(joint / joint.sum(axis=2, keepdims=True))
