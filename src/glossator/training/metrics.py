"""Precision, recall and F1 over sets of labelled things, and how far confidences can be trusted."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeVar

Item = TypeVar("Item", bound=Hashable)


@dataclass(frozen=True)
class Score:
    """Percentages, and the number of gold items behind them."""

    precision: float
    recall: float
    f1: float
    support: int

    @classmethod
    def of(cls, gold: Set[Item], found: Set[Item]) -> Self:
        right = 100 * len(gold & found)
        return cls(
            right / max(1, len(found)), right / max(1, len(gold)), 2 * right / max(1, len(gold) + len(found)), len(gold)
        )

    @classmethod
    def mean(cls, scores: list[Self]) -> Self:
        return cls(
            sum(score.precision for score in scores) / len(scores),
            sum(score.recall for score in scores) / len(scores),
            sum(score.f1 for score in scores) / len(scores),
            sum(score.support for score in scores),
        )


Report = dict[str, dict[str, Score]]
"""Sections, such as "overall" and "by relation", each with its rows."""


def by_label(gold: Set[Item], found: Set[Item], label_of: Callable[[Item], str]) -> dict[str, Score]:
    return {
        label: Score.of(*({item for item in items if label_of(item) == label} for items in (gold, found)))
        for label in sorted({label_of(item) for item in gold | found})
    }


class Judged(NamedTuple):
    confidence: float
    is_right: bool


def calibration_error(answers: Sequence[Judged]) -> float:
    """The expected calibration error: the mean gap between confidence and accuracy in ten bins, in points."""
    gaps: defaultdict[int, float] = defaultdict(float)
    for confidence, is_right in answers:
        gaps[min(int(10 * confidence), 9)] += confidence - is_right
    return 100 * sum(map(abs, gaps.values())) / max(1, len(answers))
