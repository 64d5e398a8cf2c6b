"""Platt scaling, which turns a network's own probability into the chance that its answer is right."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_NEAREST = 1e-4  # to 0 or 1
_MOST_POWER, _HALVINGS = 1e6, 60


def log_odds(probability: float) -> float:
    probability = min(max(probability, _NEAREST), 1 - _NEAREST)
    return math.log(probability / (1 - probability))


class Calibration(NamedTuple):
    slope: float = 1.0
    shift: float = 0.0

    def __call__(self, probability: float) -> float:
        return (1 + math.tanh((self.slope * log_odds(probability) + self.shift) / 2)) / 2


def tempered(rows: NDArray[np.float64], highest: NDArray[np.float64]) -> NDArray[np.float64]:
    """Distributions, each raised to the power that brings its highest probability to the one given.

    Scaling the others alike would be simpler, but could put a close second first.
    """
    shares = rows / rows.max(axis=1, keepdims=True)
    low, high = np.zeros(len(rows)), np.full(len(rows), _MOST_POWER)
    for _ in range(_HALVINGS):
        power = (low + high) / 2
        raised = shares ** power[:, None]
        is_too_flat = raised.sum(axis=1) * highest > 1
        low, high = np.where(is_too_flat, power, low), np.where(is_too_flat, high, power)
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))
