"""Labelled text in the layout in which a model meets it in use."""

import re

from glossator.errors import ReadError
from glossator.readers import read_text
from glossator.training.label_studio import LabelledText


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
