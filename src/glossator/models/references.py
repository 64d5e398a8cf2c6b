"""Run the joint model of Nguyen et al.: choose the decoder's queries, then read references off its outputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from glossator.models.calibration import Calibration
from glossator.models.folder import Device, open_manifest
from glossator.models.graphs import Graph, load_graph
from glossator.models.passage import Indices, Passage, Segment, Vocabulary, batches_by_length, pad
from glossator.models.subwords import Subwords

NO_REFERENCE = 0
NO_QUERY = -1
_BATCH_WORDS = 512  # a document has few passages, so larger batches would be mostly padding


class Label(NamedTuple):
    type: str
    relation: str
    partial: bool


class Prediction(NamedTuple):
    """A reference, by its first and last word among those of the passage's body."""

    first: int
    last: int
    label: Label
    confidence: float


class Extractor(Protocol):
    """Anything that finds references: the joint model, or a system that it is compared with."""

    @property
    def window(self) -> int:
        """The most words in a passage's body."""

    def predict(self, passages: Sequence[Passage]) -> list[list[Prediction]]: ...


@dataclass(frozen=True)
class ReferenceModel:
    vocabulary: Vocabulary
    labels: Sequence[Label]
    """Label i + 1 of the network; label 0 is "no reference"."""
    queries: int
    window: int
    enhancer: Graph
    network: Graph
    subwords: Subwords | None = None
    calibration: Calibration = Calibration()  # noqa: RUF009 (immutable)

    @classmethod
    def load(cls, folder: Path, device: Device = "cpu") -> Self:
        with open_manifest(folder, "references") as manifest:
            settings = manifest["settings"]
            return cls(
                Vocabulary(manifest["vocabulary"]),
                [Label(*label) for label in manifest["labels"]],
                settings["queries"],
                settings["window"],
                load_graph(folder / "enhancer.onnx", device),
                load_graph(folder / "network.onnx", device),
                Subwords.load(folder / "tokenizer", settings["segment_words"]) if settings["encoder"] else None,
                Calibration(*manifest.get("calibration", ())),
            )

    def encode(self, passages: Sequence[Passage]) -> list[dict[str, Indices]]:
        """The network's inputs for each passage, before padding."""
        encoded = [{"words": self.vocabulary.encode(passage)} for passage in passages]
        for batch in batches_by_length([len(passage) for passage in passages], _BATCH_WORDS):
            words = pad([encoded[i]["words"] for i in batch])
            (scores,) = self.enhancer({"words": words})
            for i, queries in zip(batch, self._choose_queries(words, scores), strict=True):
                encoded[i]["queries"] = queries
                if self.subwords:
                    encoded[i] |= self.subwords.encode(passages[i])
        return encoded

    def predict(self, passages: Sequence[Passage]) -> list[list[Prediction]]:
        encoded = self.encode(passages)
        predictions: list[list[Prediction]] = [[] for _ in passages]
        for batch in batches_by_length([len(passage) for passage in passages], _BATCH_WORDS):
            starts, ends, labels = map(np.exp, self.network(collate([encoded[i] for i in batch])))
            for row, i in enumerate(batch):
                context = int(encoded[i]["words"][:, 1].argmax())  # the body is the last segment
                used = row, slice(len(encoded[i]["queries"]))
                found = decode(starts[used], ends[used], labels[used], self.labels, context)
                predictions[i] = [Prediction(*one[:3], self.calibration(one.confidence)) for one in found]
        return predictions

    def _choose_queries(self, words: Indices, scores: NDArray[np.float32]) -> list[Indices]:
        """The enhancer's top N positions (section 3.3), and more where it sees more starts, so that N loses none."""
        is_body = words[..., 1] == Segment.BODY.value
        counts = np.clip((is_body & (scores > 0)).sum(1), self.queries, is_body.sum(1))
        # Rounded, so that the choice between equal phrases does not hang on the last bit of a sum.
        ranked = np.argsort(np.where(is_body, -scores.round(3), np.inf), kind="stable")
        return [np.sort(row[:count]) for row, count in zip(ranked, counts.tolist(), strict=True)]


def decode(
    starts: NDArray[np.float32],
    ends: NDArray[np.float32],
    labels: NDArray[np.float32],
    names: Sequence[Label],
    context: int = 0,
) -> list[Prediction]:
    """References from each query's probabilities, with the `context` words before the body left uncounted."""
    by_start: dict[int, Prediction] = {}
    for query in np.flatnonzero(labels[:, NO_REFERENCE] < 0.5):
        first = int(starts[query].argmax())  # (6)
        last = first + int(ends[query, first:].argmax())  # (7)
        label = int(labels[query, 1:].argmax())  # (8)
        confidence = float(starts[query, first] * ends[query, last] * labels[query, label + 1])
        if first not in by_start or confidence > by_start[first].confidence:
            by_start[first] = Prediction(first - context, last - context, names[label], confidence)
    return sorted(by_start.values())


def collate(encoded: Sequence[dict[str, Indices]]) -> dict[str, Indices]:
    return {name: pad([row[name] for row in encoded], NO_QUERY if name == "queries" else 0) for name in encoded[0]}
