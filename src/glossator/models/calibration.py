"""Platt scaling, which turns a network's own probability into the chance that its answer is right."""

import math
from typing import NamedTuple

_NEAREST = 1e-4  # to 0 or 1


def log_odds(probability: float) -> float:
    probability = min(max(probability, _NEAREST), 1 - _NEAREST)
    return math.log(probability / (1 - probability))


class Calibration(NamedTuple):
    slope: float = 1.0
    shift: float = 0.0

    def __call__(self, probability: float) -> float:
        return (1 + math.tanh((self.slope * log_odds(probability) + self.shift) / 2)) / 2
