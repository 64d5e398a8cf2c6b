"""Run the entity model: a BiLSTM-CRF over the words of a preamble or of a few sentences."""

import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np

from glossator.models.chain import Paths, Scores
from glossator.models.folder import Device, open_manifest
from glossator.models.graphs import Graph, load_graph
from glossator.models.passage import UNKNOWN, Indices, batches_by_length, pad

TOKEN = re.compile(r"[^\W\d_]+|\d+|\.{3,}|[-_=*]{3,}|\S")
_SPACED_TOKEN = re.compile(rf"(?<!\s)\s*+(?:{TOKEN.pattern})")
BUCKETS = 4096
"""Of each hashed feature: prefix, suffix and shape."""
GAPS, LINE_BREAK = 3, 2
"""What precedes a word: nothing, a space or a line break."""
_QUOTES = str.maketrans("“”‘’`–—", "\"\"'''--")
_BATCH_WORDS, _CACHED_WORDS = 2048, 768
"""A processor is fastest while the network's states stay in its cache."""
_FRAGMENT = 0.2  # a less likely span is mostly a piece of one, where neighbouring words' tags disagree
_DECODED_CHARACTERS = 40_000  # each step of decoding is a few calls of NumPy, however many rows it has

Span = tuple[int, int]


def form(word: str) -> str:
    return (
        "0" * min(len(word), 5) if word.isdigit() else word.lower().translate(_QUOTES)[: 20 if word[0].isalpha() else 3]
    )


class Lexicon:
    """The words that a model knows, and how a text becomes its input."""

    def __init__(self, known: Sequence[str]) -> None:
        self.ids = {word: i for i, word in enumerate(known, start=UNKNOWN + 1)}
        self._cached_row = lru_cache(maxsize=2**16)(self._row)  # so that a word met before costs no Python

    def encode(self, text: str) -> tuple[Indices, Indices]:
        """For each word its form, prefix, suffix, shape and the gap before it; and its start and end."""
        tokens = _SPACED_TOKEN.findall(" " + text.strip())
        rows = np.frombuffer(bytearray().join(map(self._cached_row, tokens)), dtype=np.int64).reshape(-1, 7)
        ends = rows[:, 5].cumsum() + len(text) - len(text.lstrip()) - 1
        return rows[:, :5], np.column_stack([ends - rows[:, 6], ends])

    def _row(self, spaced: str) -> bytes:
        word = spaced.lstrip()
        lowered = form(word)
        shape = re.sub(r"[a-z]", "x", re.sub(r"[A-Z]", "X", word if word.isalpha() else lowered))
        parts = lowered[:3], lowered[-3:], re.sub(r"(.)\1{3,}", r"\1\1\1", shape)
        hashes = (zlib.crc32(part.encode(errors="replace")) % BUCKETS for part in parts)
        gap = LINE_BREAK if "\n" in spaced else word != spaced
        return struct.pack("7q", self.ids.get(lowered, UNKNOWN), *hashes, gap, len(spaced), len(word))


@dataclass(frozen=True)
class EntityModel:
    lexicon: Lexicon
    labels: Sequence[str]
    """Label i has the tags 2i + 1 (begins) and 2i + 2 (inside); tag 0 is outside."""
    network: Graph
    least_chance: float = _FRAGMENT
    """An entity is left out if its span and label are less likely than this."""
    batch_words: int = _BATCH_WORDS

    @classmethod
    def load(cls, folder: Path, device: Device = "cpu") -> Self:
        with open_manifest(folder, "entities") as manifest:
            return cls(
                Lexicon(manifest["words"]),
                manifest["labels"],
                load_graph(folder / "network.onnx", device),
                manifest.get("least_chance", _FRAGMENT),
                _CACHED_WORDS if device == "cpu" else _BATCH_WORDS,
            )

    def predict(self, text: str, chunks: Sequence[Span]) -> list[tuple[int, int, str]]:
        """The entities in some stretches of a text, each stretch read on its own."""
        found: list[tuple[int, int, str]] = []
        for group in batches_by_length([end - start for start, end in chunks], _DECODED_CHARACTERS):
            rows, spans = zip(*(self.lexicon.encode(text[slice(*chunks[i])]) for i in group), strict=True)
            if any(map(len, rows)):
                for row, words, label in self._entities(rows):
                    start, end = spans[row][words[0], 0], spans[row][words[-1], 1]
                    offset = chunks[group[row]][0]
                    found.append((offset + int(start), offset + int(end), label))
        return sorted(found)

    def _entities(self, rows: Sequence[Indices]) -> Iterator[tuple[int, range, str]]:
        """Each word takes its likeliest tag. An entity that is likelier than not is then always found."""
        lengths = list(map(len, rows))
        paths = Paths.of(*self._scores(rows), lengths)
        tags = paths.likeliest_tags()
        for row, first in np.argwhere((tags % 2 == 1) & (np.arange(tags.shape[1]) < np.c_[lengths])).tolist():
            begins, stop = int(tags[row, first]), first + 1
            while stop < lengths[row] and tags[row, stop] == begins + 1:
                stop += 1
            if paths.chance(row, range(first, stop), begins, begins + 1, lengths[row]) >= self.least_chance:
                yield row, range(first, stop), self.labels[begins // 2]

    def _scores(self, rows: Sequence[Indices]) -> tuple[Scores, Scores]:
        """The emissions of all the rows, padded, and the transitions."""
        lengths = list(map(len, rows))
        emissions = np.zeros((len(rows), max(lengths), 2 * len(self.labels) + 1), dtype=np.float32)
        for batch in batches_by_length(lengths, self.batch_words):
            if longest := lengths[batch[-1]]:
                emissions[batch, :longest], transitions = self.network({"words": pad([rows[i] for i in batch])})
        return emissions, transitions
