"""Run the entity model: a BiLSTM-CRF over the words of a preamble or of a few sentences."""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from glossator.models.folder import Graph, load_graph, open_manifest
from glossator.models.passage import UNKNOWN, Indices, batches_by_length, pad

TOKEN = re.compile(r"[^\W\d_]+|\d+|\.{3,}|[-_=*]{3,}|\S")
BUCKETS = 4096
"""Of each hashed feature: prefix, suffix and shape."""
GAPS = 3
"""What precedes a word: nothing, a space or a line break."""
_QUOTES = str.maketrans("“”‘’`–—", "\"\"'''--")
_BATCH_WORDS = 4096

Span = tuple[int, int]


def form(word: str) -> str:
    return (
        "0" * min(len(word), 5) if word.isdigit() else word.lower().translate(_QUOTES)[: 20 if word[0].isalpha() else 3]
    )


@lru_cache(maxsize=2**16)
def _features(word: str) -> tuple[str, int, int, int]:
    lowered = form(word)
    shape = re.sub(
        r"(.)\1{3,}", r"\1\1\1", re.sub(r"[a-z]", "x", re.sub(r"[A-Z]", "X", word if word.isalpha() else lowered))
    )
    prefix, suffix, outline = (
        zlib.crc32(part.encode(errors="replace")) % BUCKETS for part in (lowered[:3], lowered[-3:], shape)
    )
    return lowered, prefix, suffix, outline


def encode(text: str, tokens: Sequence[Span], words: Mapping[str, int]) -> Indices:
    """One row a word: its form, prefix, suffix, shape and the gap before it."""
    rows: list[tuple[int, ...]] = []
    previous = tokens[0][0]
    for start, end in tokens:
        lowered, *hashes = _features(text[start:end])
        gap = 2 if "\n" in text[previous:start] else 1 if previous < start or not rows else 0
        rows.append((words.get(lowered, UNKNOWN), *hashes, gap))
        previous = end
    return np.array(rows, dtype=np.int64)


def number_words(known: Sequence[str]) -> dict[str, int]:
    return {word: i for i, word in enumerate(known, start=UNKNOWN + 1)}


@dataclass(frozen=True)
class EntityModel:
    words: Mapping[str, int]
    labels: Sequence[str]
    """Label i has the tags 2i + 1 (begins) and 2i + 2 (inside); tag 0 is outside."""
    network: Graph

    @classmethod
    def load(cls, folder: Path) -> Self:
        with open_manifest(folder, "entities") as manifest:
            return cls(number_words(manifest["words"]), manifest["labels"], load_graph(folder / "network.onnx"))

    def predict(self, text: str, chunks: Sequence[Span]) -> list[tuple[int, int, str]]:
        """The entities in some stretches of a text, each stretch read on its own."""
        found: list[tuple[int, int, str]] = []
        for group in batches_by_length([end - start for start, end in chunks], 5 * _BATCH_WORDS):
            passages = [
                tokens for i in group if (tokens := [token.span() for token in TOKEN.finditer(text, *chunks[i])])
            ]
            if passages:
                emissions, transitions = self.network({"words": pad([encode(text, p, self.words) for p in passages])})
                for tokens, tags in zip(
                    passages, viterbi(emissions, transitions, list(map(len, passages))), strict=True
                ):
                    found += self._spans(tokens, tags)
        return sorted(found)

    def _spans(self, tokens: Sequence[Span], tags: Indices) -> Iterator[tuple[int, int, str]]:
        for first in np.flatnonzero(tags[: len(tokens)] % 2).tolist():
            last = first
            while last + 1 < len(tokens) and tags[last + 1] == tags[first] + 1:
                last += 1
            yield tokens[first][0], tokens[last][1], self.labels[tags[first] // 2]


def viterbi(emissions: NDArray[np.float32], transitions: NDArray[np.float32], lengths: Sequence[int]) -> Indices:
    """The best sequence of tags for each row of a padded batch."""
    rows, steps, _ = emissions.shape
    scores = np.empty_like(emissions)
    scores[:, 0] = emissions[:, 0] + transitions[0]  # as if after a word outside any entity
    for step in range(1, steps):
        scores[:, step] = (scores[:, step - 1, :, None] + transitions).max(axis=1) + emissions[:, step]
    tags, last = np.zeros((rows, steps + 1), dtype=np.int64), np.array(lengths)[:, None] - 1
    for step in reversed(range(steps)):
        onward = np.where(step < last, transitions[:, tags[:, step + 1]].T, 0)
        tags[:, step] = (scores[:, step] + onward).argmax(axis=1)
    return tags[:, :-1]
