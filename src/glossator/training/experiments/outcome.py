"""What one system's run gave, in enough detail to work out any column and its interval later."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from glossator.errors import GlossatorError

Counts = list[tuple[int, int, int]]
"""For each document: how many items were right, were found, and are gold."""
_RESAMPLES = 1000


@dataclass
class Outcome:
    setting: str
    """The encoder, the data and the epochs, in words."""
    counts: dict[str, Counts] = field(default_factory=dict)
    facts: dict[str, float] = field(default_factory=dict)
    distributions: dict[str, dict[str, int]] = field(default_factory=dict)
    confusion: dict[str, dict[str, int]] = field(default_factory=dict)
    """By gold label, then by the label found."""

    def samples(self, column: str) -> NDArray[np.float64]:
        """A column's value, then its value in each bootstrap resample of the documents. A fact has no resamples.

        Every system gets the same resamples, so the difference between two is a paired bootstrap.
        """
        if column in self.facts:
            return np.array([self.facts[column]], dtype=np.float64)
        measure, _, statistic = column.rpartition(" ")
        if measure not in self.counts or statistic not in ("precision", "recall", "F1"):
            known = ", ".join([*self.facts, *(f"{name} F1" for name in self.counts)])
            raise GlossatorError(f"no column {column!r}; there are {known}, and precision and recall for each F1")
        counts, size = np.array(self.counts[measure]), len(self.counts[measure])
        draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), _RESAMPLES)
        right, found, gold = (np.vstack([np.ones(size), draws]) @ counts).T
        total = {"precision": found, "recall": gold, "F1": (found + gold) / 2}[statistic]
        return np.asarray(100 * right / np.maximum(total, 0.5))
