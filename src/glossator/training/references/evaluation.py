"""Score references on tagged documents (section 5.1)."""

from collections.abc import Sequence

from msgspec.structs import replace

from glossator.models.references import Extractor
from glossator.training.metrics import Judged, Report, Score, by_label
from glossator.training.predictions import Prediction, Span
from glossator.training.references.corpus import TYPES, TaggedDocument
from glossator.vietnam.citations.extraction import extract_from

Match = tuple[int, int, int, str, str]
"""The document's index, the span, the type and one of the paper's seven relations."""


def predict(model: Extractor, documents: Sequence[TaggedDocument]) -> list[Prediction]:
    def references(text: str) -> tuple[Span, ...]:
        return tuple(
            Span(start, end, type=label.type, relation=label.relation, confidence=float(confidence))
            for start, end, label, confidence in extract_from(text, model)
        )

    return [Prediction(text=document.text, references=references(document.text)) for document in documents]


def score(documents: Sequence[TaggedDocument], predictions: Sequence[Prediction | None]) -> tuple[Report, list[Judged]]:
    """A reference is right with its exact span and type; jointly, with its relation too."""
    gold, confidences = _matches(documents, predictions)
    found = set(confidences)
    gold_spans, found_spans = {item[:4] for item in gold}, {item[:4] for item in found}
    report = {
        "overall": {"references": Score.of(gold_spans, found_spans), "joint": Score.of(gold, found)},
        "by type": by_label(gold_spans, found_spans, lambda item: item[3]),
        "by relation": by_label(gold, found, lambda item: item[4]),
    }
    judged = [Judged(sure, match in gold) for match, sure in confidences.items() if sure is not None]
    return report, judged if len(judged) == len(found) else []


def evaluate(model: Extractor, documents: Sequence[TaggedDocument]) -> tuple[Report, list[Judged]]:
    return score(documents, predict(model, documents))


def gold_and_found(model: Extractor, documents: Sequence[TaggedDocument]) -> tuple[set[Match], set[Match]]:
    gold, found = _matches(documents, predict(model, documents))
    return gold, set(found)


def _matches(
    documents: Sequence[TaggedDocument], predictions: Sequence[Prediction | None]
) -> tuple[set[Match], dict[Match, float | None]]:
    """The corpus labels neither its titles nor other types than its nine, so nothing found there is wrong."""
    gold: set[Match] = set()
    found: dict[Match, float | None] = {}
    for i, (document, prediction) in enumerate(zip(documents, predictions, strict=True)):
        body = document.title_end
        gold |= {(i, r.start, r.end, r.type, r.relation) for r in document.references if r.start >= body}
        if prediction and (references := [one for one in prediction.references or () if one.type in TYPES]):
            spans = replace(prediction, text=prediction.text.replace("_", " ")).spans_in(document.text, references)
            for (start, end), one in zip(spans, references, strict=True):
                if start >= body or start == end:  # an empty span is wrong, wherever it lies
                    found[i, start, end, str(one.type), str(one.relation)] = one.confidence
    return gold, found
