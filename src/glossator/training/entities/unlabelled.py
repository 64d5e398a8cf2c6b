"""Unlabelled judgments as one array of words, from which sentences are drawn."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from glossator.india.structure.sentences import split
from glossator.models.passage import Indices
from glossator.training.entities.examples import SHAPE_IN_CAPITALS, TAG
from glossator.training.entities.vocabulary import ID, Vocabulary, Words

_LONGEST, _MANY_NAMES = 120, 6


@dataclass(frozen=True)
class Unlabelled:
    words: Words
    sentences: Sequence[tuple[int, int]]
    weights: Sequence[float]

    @classmethod
    def of(cls, texts: Sequence[str], vocabulary: Vocabulary) -> Self:
        parts, sentences, at = [np.empty((0, SHAPE_IN_CAPITALS), dtype=np.int32)], [], 0
        for text in texts:
            words, tokens = vocabulary.lexicon.encode(text)
            bounds = at + np.searchsorted(tokens[:, 0], np.reshape(split(text), (-1, 2)))
            sentences += [(start, end) for start, end in bounds.tolist() if 0 < end - start <= _LONGEST]
            parts.append(words.astype(np.int32))
            at += len(words)
        whole = np.concatenate(parts)
        names = (float(vocabulary.names(whole[start:end, ID])) for start, end in sentences)
        return cls(whole, sentences, [0.05 + min(count, _MANY_NAMES) ** 1.5 for count in names])

    def draw(self, count: int, generator: random.Random) -> list[Indices]:
        """Sentences, mostly with names, as examples in which nothing is tagged."""
        drawn = generator.choices(self.sentences, self.weights, k=min(count, len(self.sentences)))
        spare = (0, 0), (0, TAG + 1 - SHAPE_IN_CAPITALS)
        return [np.pad(self.words[start:end], spare).astype(np.int64) for start, end in drawn]
