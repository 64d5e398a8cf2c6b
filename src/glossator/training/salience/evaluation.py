"""Score whole briefs against headnotes, by the pairs of words that they share (ROUGE-2, without stemming)."""

from collections.abc import Sequence

from glossator.models.word_pairs import count_pairs
from glossator.training.metrics import Report, Score
from glossator.training.predictions import Prediction
from glossator.training.salience.corpus import Reported


def rouge_2(summary: str, headnote: str) -> Score:
    ours, theirs = (
        {(pair, n) for pair, count in count_pairs(text).items() for n in range(count)} for text in (summary, headnote)
    )
    return Score.of(theirs, ours)


def score(judgments: Sequence[Reported], predictions: Sequence[Prediction | None]) -> Report:
    summaries = ((prediction and prediction.summary) or "" for prediction in predictions)
    scores = [rouge_2(summary, judgment.headnote) for judgment, summary in zip(judgments, summaries, strict=True)]
    return {"overall": {"ROUGE-2": Score.mean(scores)}}
