"""Score a reference model on tagged documents (section 5.1)."""

from collections.abc import Sequence

from glossator.models.references import ReferenceModel
from glossator.training.metrics import Report, Score, by_label
from glossator.training.references.corpus import TaggedDocument
from glossator.vietnam.extraction import extract


def evaluate(model: ReferenceModel, documents: Sequence[TaggedDocument]) -> Report:
    """A reference is right with its exact span and type; jointly, with one of the paper's seven relations too."""
    gold, found = set(), set()
    for i, document in enumerate(documents):
        body = document.title_end
        gold |= {(i, r.start, r.end, r.type, r.relation) for r in document.references if r.start >= body}
        found |= {
            (i, r.start, r.end, r.label.type, r.label.relation)
            for r in extract(document.text, model)
            if r.start >= body
        }
    gold_spans, found_spans = {item[:4] for item in gold}, {item[:4] for item in found}
    return {
        "overall": {"references": Score.of(gold_spans, found_spans), "joint": Score.of(gold, found)},
        "by type": by_label(gold_spans, found_spans, lambda item: item[3]),
        "by relation": by_label(gold, found, lambda item: item[4]),
    }
