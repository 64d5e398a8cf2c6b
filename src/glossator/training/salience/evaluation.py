"""Score whole briefs against headnotes, by the pairs of words that they share (ROUGE-2, without stemming)."""

from collections.abc import Sequence

from glossator.analyzer import Analyzer
from glossator.models.word_pairs import count_pairs
from glossator.training.metrics import Report, Score
from glossator.training.salience.corpus import Reported


def rouge_2(summary: str, headnote: str) -> Score:
    ours, theirs = (
        {(pair, n) for pair, count in count_pairs(text).items() for n in range(count)} for text in (summary, headnote)
    )
    return Score.of(theirs, ours)


def evaluate(analyzer: Analyzer, judgments: Sequence[Reported]) -> Report:
    scores = []
    for judgment in judgments:
        sections = analyzer.brief(analyzer(judgment.text)).sections
        summary = " ".join(extract.text for section in sections for extract in section.extracts)
        scores.append(rouge_2(summary, judgment.headnote))
    return {"overall": {"ROUGE-2": Score.mean(scores)}}
