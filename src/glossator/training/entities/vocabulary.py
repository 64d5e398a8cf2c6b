"""What is known of each word before any label is seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from glossator.models.entities import TOKEN, Lexicon, form
from glossator.models.passage import UNKNOWN

ID, SHAPE, GAP = 0, 3, 4
"""Columns of an encoded text."""
Words = NDArray[np.integer]
"""An encoded text. A whole corpus is kept in 32 bits."""


@dataclass(frozen=True)
class Vocabulary:
    lexicon: Lexicon
    capitalised: NDArray[np.float32]
    """For each id, the share of its uses that have a capital: near 1 for a name, and a half for an unknown word."""
    frequency: NDArray[np.float32]
    """For each id, the logarithm of the number of texts that have it."""

    @classmethod
    def of(cls, texts: Sequence[str], size: int) -> Self:
        """A word counts once in a text, or the parties to one long case would crowd out the towns of many."""
        uses: Counter[str] = Counter()
        capitals: Counter[str] = Counter()
        for word, count in Counter(word for text in texts for word in set(TOKEN.findall(text))).items():
            uses[form(word)] += count
            capitals[form(word)] += count * word[0].isupper()
        known = sorted((word for word in uses if uses[word] > 1), key=lambda word: (-uses[word], word))[:size]
        counts = np.array([(0, 0)] * (UNKNOWN + 1) + [(capitals[word], uses[word]) for word in known], dtype=np.float32)
        return cls(Lexicon(known), (counts[:, 0] + 0.5) / (counts[:, 1] + 1), np.log1p(counts[:, 1]))

    def __len__(self) -> int:
        return len(self.frequency)

    def encode(self, text: str) -> Words:
        return self.lexicon.encode(text)[0].astype(np.int32)

    def names(self, ids: Words) -> NDArray[np.float32]:
        """About how many names there are along the last axis."""
        return np.asarray((self.capitalised[ids] ** 4).sum(axis=-1))

    def described(self, vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        """The words' vectors, with their use of capitals and their frequency."""
        return np.column_stack([vectors, 3 * self.capitalised - 1.5, self.frequency / 4 - 1])
