"""Fit a model's calibration on answers that it did not learn from."""

from collections.abc import Sequence

from sklearn.linear_model import LogisticRegression

from glossator.models.calibration import Calibration, log_odds
from glossator.training.metrics import Judged

_LEAST = 10  # right answers, and wrong ones


def fit_calibration(answers: Sequence[Judged]) -> Calibration:
    right = [answer.is_right for answer in answers]
    if min(right.count(True), right.count(False)) < _LEAST:
        return Calibration()
    fitted = LogisticRegression().fit([[log_odds(answer.confidence)] for answer in answers], right)
    return Calibration(float(fitted.coef_[0, 0]), float(fitted.intercept_[0]))
