"""Sums over all the ways to tag a sequence: the forward-backward algorithm, scaled as in Rabiner (1989)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
_LEAST = -25  # of a logarithm; products of smaller numbers leave the range in which a processor is fast


@dataclass(frozen=True)
class Paths:
    """By step, row and tag. A run of tags is as likely as `before`, times its `moves` and `words`, times `after`."""

    before: Scores
    """The paths that lead up to a step, by their last tag. It has one step more than the others."""
    moves: Scores
    words: Scores
    after: Scores
    """The paths that lead on from a step's tag."""

    @classmethod
    def of(cls, emissions: Scores, transitions: Scores, lengths: Sequence[int]) -> Self:
        words = np.exp((emissions - emissions.max(axis=2, keepdims=True)).clip(min=_LEAST)).transpose(1, 0, 2).copy()
        moves = np.exp(transitions.clip(min=_LEAST))
        steps, rows, tags = words.shape
        before, after = np.zeros((steps + 1, rows, tags), dtype=np.float32), np.ones_like(words)
        before[0, :, 0] = 1  # as if after a word outside any entity
        summing = np.ones((tags, 1), dtype=np.float32)
        for step in range(steps):
            reached = before[step] @ moves
            words[step] /= (reached * words[step]) @ summing
            np.multiply(reached, words[step], out=before[step + 1])
        within = np.arange(steps)[:, None, None] < np.array(lengths)[:, None]
        for step in reversed(range(1, steps)):
            np.copyto(after[step - 1], (words[step] * after[step]) @ moves.T, where=within[step])
        return cls(before, moves, words, after)

    def likeliest_tags(self) -> NDArray[np.intp]:
        """By row and step."""
        return np.asarray((self.before[1:] * self.after).argmax(axis=2).T)

    def chance(self, row: int, steps: range, begins: int, inside: int, length: int) -> float:
        """That a span takes up these very steps of a sequence of this length: one tag begins it and another goes on."""
        tag, chance = begins, self.before[steps.start + 1, row, begins]
        for step in steps[1:]:
            tag, chance = inside, chance * self.moves[tag, inside] * self.words[step, row, inside]
        onward = self.after[steps[-1], row, tag]
        if steps.stop < length:
            longer = steps.stop, row, inside
            onward -= self.moves[tag, inside] * self.words[longer] * self.after[longer]
        return max(0.0, float(chance * onward))
