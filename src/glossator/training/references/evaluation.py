"""Score a reference model on tagged documents (section 5.1)."""

from collections.abc import Sequence

from glossator.models.references import Extractor
from glossator.training.metrics import Judged, Report, Score, by_label
from glossator.training.references.corpus import TaggedDocument
from glossator.vietnam.citations.extraction import extract_from

Match = tuple[int, int, int, str, str]
"""The document's index, the span, the type and one of the paper's seven relations."""


def _with_confidences(model: Extractor, documents: Sequence[TaggedDocument]) -> tuple[set[Match], dict[Match, float]]:
    gold: set[Match] = set()
    found: dict[Match, float] = {}
    for i, document in enumerate(documents):
        body = document.title_end
        gold |= {(i, r.start, r.end, r.type, r.relation) for r in document.references if r.start >= body}
        extracted = (r for r in extract_from(document.text, model) if r.start >= body)
        found |= {(i, r.start, r.end, r.label.type, r.label.relation): r.confidence for r in extracted}
    return gold, found


def gold_and_found(model: Extractor, documents: Sequence[TaggedDocument]) -> tuple[set[Match], set[Match]]:
    gold, found = _with_confidences(model, documents)
    return gold, set(found)


def evaluate(model: Extractor, documents: Sequence[TaggedDocument]) -> tuple[Report, list[Judged]]:
    """A reference is right with its exact span and type; jointly, with its relation too."""
    gold, confidences = _with_confidences(model, documents)
    found = set(confidences)
    gold_spans, found_spans = {item[:4] for item in gold}, {item[:4] for item in found}
    report = {
        "overall": {"references": Score.of(gold_spans, found_spans), "joint": Score.of(gold, found)},
        "by type": by_label(gold_spans, found_spans, lambda item: item[3]),
        "by relation": by_label(gold, found, lambda item: item[4]),
    }
    return report, [Judged(confidence, match in gold) for match, confidence in confidences.items()]
