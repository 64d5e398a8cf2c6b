"""Labelled text in the layout in which a model meets it in use."""

import re
from bisect import bisect_left

from rapidfuzz.distance import Levenshtein

from glossator.document import Source
from glossator.errors import ReadError
from glossator.readers import read_text
from glossator.training.label_studio import LabelledText

_PIECE = re.compile(r"[^\W\d_]+|\S")  # a footnote's call may be cut from a number, so each digit stands alone


def read(text: str) -> Source:
    try:
        return read_text(text)
    except ReadError:
        return Source("", text)


def as_read(labelled: LabelledText) -> LabelledText:
    """The text as Glossator's reader lays it out for the model, with its spans moved to match."""
    text = read(labelled.text).text
    if "".join(text.split()) != "".join(labelled.text.split()):  # furniture was dropped, so offsets cannot be carried
        text = labelled.text
    place = dict(zip(*([ink.start() for ink in re.finditer(r"\S", t)] for t in (labelled.text, text)), strict=True))
    inks = ([place[at] for at in range(*span) if at in place] for span in labelled.spans)
    return LabelledText(text, tuple((ink[0], ink[-1] + 1) for ink in inks), labelled.labels)


def moved(labelled: LabelledText, text: str) -> LabelledText:
    """Its spans in a cleaned copy of its text. One of which nothing is left is empty."""
    before, after = (list(_PIECE.finditer(one)) for one in (labelled.text, text))
    edits = Levenshtein.opcodes([piece[0] for piece in before], [piece[0] for piece in after], score_hint=1)
    kept = [(same.a + step, same.b + step) for same in edits.as_matching_blocks() for step in range(same.size)]
    starts = [before[old].start() for old, _ in kept]
    spans = []
    for start, end in labelled.spans:
        pieces = kept[bisect_left(starts, start) : bisect_left(starts, end)]
        spans.append((after[pieces[0][1]].start(), after[pieces[-1][1]].end()) if pieces else (0, 0))
    return LabelledText(text, tuple(spans), labelled.labels)
