"""Score entities. One is right with its exact span and label."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from glossator.models.entities import EntityModel
from glossator.training.as_read import carried
from glossator.training.label_studio import LabelledText
from glossator.training.metrics import Report, Score, by_label
from glossator.training.predictions import Prediction, Span


def predict(model: EntityModel, texts: Sequence[LabelledText]) -> list[Prediction]:
    starts = list(accumulate((len(labelled.text) for labelled in texts), initial=0))
    found: list[list[Span]] = [[] for _ in texts]
    for start, end, label in model.predict("".join(labelled.text for labelled in texts), list(pairwise(starts))):
        at = bisect_right(starts, start) - 1
        found[at].append(Span(start - starts[at], end - starts[at], label=label))
    return [Prediction(text=one.text, entities=tuple(spans)) for one, spans in zip(texts, found, strict=True)]


def score(texts: Sequence[LabelledText], predictions: Sequence[Prediction | None]) -> Report:
    gold: set[tuple[int, tuple[int, int], str]] = set()
    found: set[tuple[int, tuple[int, int], str]] = set()
    for at, (labelled, prediction) in enumerate(zip(texts, predictions, strict=True)):
        trimmed = carried(labelled.spans, labelled.text, labelled.text)
        gold |= {(at, span, label) for span, label in zip(trimmed, labelled.labels, strict=True)}
        if prediction and prediction.entities:
            spans = prediction.spans_in(labelled.text, prediction.entities)
            found |= {(at, span, str(one.label)) for span, one in zip(spans, prediction.entities, strict=True)}
    return {"overall": {"micro": Score.of(gold, found)}, "by label": by_label(gold, found, lambda item: item[2])}


def evaluate(model: EntityModel, texts: Sequence[LabelledText]) -> Report:
    return score(texts, predict(model, texts))
