"""Score an entity model. An entity is right with its exact span and label."""

from collections.abc import Sequence

from glossator.models.entities import EntityModel
from glossator.training.label_studio import LabelledText
from glossator.training.metrics import Report, Score, by_label


def evaluate(model: EntityModel, texts: Sequence[LabelledText]) -> Report:
    gold, chunks, at = set(), [], 0
    for labelled in texts:
        gold |= {
            (at + start, at + end, label) for (start, end), label in zip(labelled.spans, labelled.labels, strict=True)
        }
        chunks.append((at, at + len(labelled.text)))
        at += len(labelled.text)
    found = set(model.predict("".join(labelled.text for labelled in texts), chunks))
    return {"overall": {"micro": Score.of(gold, found)}, "by label": by_label(gold, found, lambda item: item[2])}
