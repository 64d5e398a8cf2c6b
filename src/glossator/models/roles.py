"""Run the role model: sentence vectors, an ensemble of BiLSTMs over the whole judgment, and their CRFs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from glossator.models.calibration import Calibration
from glossator.models.folder import Device, open_manifest
from glossator.models.graphs import Graph, load_graph
from glossator.models.passage import Indices, batches_by_length, pad
from glossator.models.sentence_features import terms, traits

_BATCH_TERMS = 8192
_NEVER = -50.0


@dataclass(frozen=True)
class RoleModel:
    terms: Mapping[str, int]
    roles: Sequence[str]
    encoder: Graph
    network: Graph
    calibration: Calibration = Calibration()  # noqa: RUF009 (immutable)

    @classmethod
    def load(cls, folder: Path, device: Device = "cpu") -> Self:
        with open_manifest(folder, "roles") as manifest:
            return cls(
                number_terms(manifest["terms"]),
                manifest["roles"],
                load_graph(folder / "encoder.onnx", device),
                load_graph(folder / "network.onnx", device),
                Calibration(*manifest.get("calibration", ())),
            )

    def predict(self, sentences: Sequence[str], longest_preamble: int | None = None) -> list[tuple[str, float]]:
        """The role of each sentence of one judgment, and the chance that it is right."""
        if not sentences:
            return []
        vectors = np.hstack([encode(sentences, self.terms, self.encoder), traits(sentences)])
        emissions, transitions = self.network({"sentences": vectors})
        if longest_preamble is not None and "PREAMBLE" in self.roles:
            # In a judgment far longer than any that it learnt from, the model takes an early part for a headnote.
            emissions[:, longest_preamble:, self.roles.index("PREAMBLE")] = _NEVER
        probabilities = marginals(emissions, transitions).mean(axis=0)
        return [(self.roles[row.argmax()], self.calibration(row.max())) for row in probabilities]


def number_terms(known: Sequence[str]) -> dict[str, int]:
    return {term: i for i, term in enumerate(known, start=1)}  # 0 pads


def encode(sentences: Sequence[str], known: Mapping[str, int], encoder: Graph) -> NDArray[np.float32]:
    """A vector for each sentence, from its rows of (term, count)."""
    bags = [_bag(terms(sentence), known) for sentence in sentences]
    vectors: dict[int, NDArray[np.float32]] = {}
    for batch in batches_by_length([len(bag) for bag in bags], _BATCH_TERMS):
        vectors.update(zip(batch, encoder({"terms": pad([bags[i] for i in batch])})[0], strict=True))
    return np.stack([vectors[i] for i in range(len(bags))])


def _bag(counts: Mapping[str, int], known: Mapping[str, int]) -> Indices:
    rows = np.array([list(map(known.get, counts, repeat(0))), list(counts.values())], dtype=np.int64).T
    return rows[rows[:, 0] > 0] if rows[:, 0].any() else np.zeros((1, 2), dtype=np.int64)


def marginals(emissions: NDArray[np.float32], transitions: NDArray[np.float32]) -> NDArray[np.float64]:
    """The forward-backward algorithm for several CRFs at once: (CRF, sentence, role) scores to probabilities."""
    evidence = np.exp(emissions - emissions.max(axis=2, keepdims=True), dtype=np.float64)
    moves = np.exp(transitions, dtype=np.float64)
    forward, backward = evidence.copy(), np.ones_like(evidence)
    for step in range(1, evidence.shape[1]):
        forward[:, step] *= (forward[:, step - 1, None] @ moves)[:, 0]
        forward[:, step] /= forward[:, step].sum(axis=1, keepdims=True)
        backward[:, -step - 1] = (moves @ (backward[:, -step] * evidence[:, -step])[..., None])[..., 0]
        backward[:, -step - 1] /= backward[:, -step - 1].sum(axis=1, keepdims=True)
    joint = forward * backward
    return np.asarray(joint / joint.sum(axis=2, keepdims=True))
