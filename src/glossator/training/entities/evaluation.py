"""Score an entity model. An entity is right with its exact span and label."""

import re
from collections.abc import Sequence

from glossator.errors import ReadError
from glossator.models.entities import EntityModel
from glossator.readers import read_text
from glossator.training.label_studio import LabelledText
from glossator.training.metrics import Report, Score, by_label


def as_read(labelled: LabelledText) -> LabelledText:
    """The text as Glossator's reader lays it out for the model, with its spans moved to match."""
    try:
        text = read_text(labelled.text).text
    except ReadError:
        text = labelled.text
    if "".join(text.split()) != "".join(labelled.text.split()):  # furniture was dropped, so offsets cannot be carried
        text = labelled.text
    moved = dict(zip(*([ink.start() for ink in re.finditer(r"\S", t)] for t in (labelled.text, text)), strict=True))
    inks = ([moved[at] for at in range(*span) if at in moved] for span in labelled.spans)
    return LabelledText(text, tuple((ink[0], ink[-1] + 1) for ink in inks), labelled.labels)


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
