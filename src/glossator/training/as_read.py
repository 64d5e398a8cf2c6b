"""Labelled text in the layout in which a model meets it in use."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from glossator.analyzer import Analyzer
from glossator.document import Document, Source
from glossator.errors import CorpusError, ReadError
from glossator.readers import TEXT_NAME, read_text
from glossator.training.label_studio import LabelledText

Spans = Sequence[tuple[int, int]]
_PIECE = re.compile(r"[^\W\d_]+|\S")  # a footnote's call may be cut from a number, so each digit stands alone


def read(text: str) -> Source:
    try:
        return read_text(text)
    except ReadError:
        return Source("", text)


def analyzed(analyzer: Analyzer, text: str, place: str = "") -> Document:
    """A judgment of a corpus. If it is refused, it is named by its place, or else by its first words."""
    try:
        return analyzer.analyze_text(text)
    except ReadError as error:
        name = place or f"the judgment that starts {' '.join(text[:80].split())!r}"
        raise CorpusError(f"{name}: {str(error).removeprefix(f'{TEXT_NAME}: ')}") from error


def as_read(labelled: LabelledText) -> LabelledText:
    """The text as Glossator's reader lays it out for the model, with its spans moved to match."""
    text = read(labelled.text).text
    if "".join(text.split()) != "".join(labelled.text.split()):  # furniture was dropped, so offsets cannot be carried
        text = labelled.text
    return LabelledText(text, carried(labelled.spans, labelled.text, text), labelled.labels)


def carried(spans: Spans, given: str, text: str) -> tuple[tuple[int, int], ...]:
    """Spans of one text in a copy that is spaced otherwise, or cleaned, without the spaces at their ends."""
    if text == given and all(start < end and text[start:end] == text[start:end].strip() for start, end in spans):
        return tuple(spans)
    if "".join(text.split()) != "".join(given.split()):
        return moved(spans, given, text)
    before, after = ([ink.start() for ink in re.finditer(r"\S", one)] for one in (given, text))
    inks = ((bisect_left(before, start), bisect_left(before, end)) for start, end in spans)
    return tuple((after[first], after[stop - 1] + 1) if first < stop else (0, 0) for first, stop in inks)


def moved(spans: Spans, given: str, text: str) -> tuple[tuple[int, int], ...]:
    """Spans of one text in a cleaned copy. One of which nothing is left is empty."""
    before, after = (list(_PIECE.finditer(one)) for one in (given, text))
    edits = Levenshtein.opcodes([piece[0] for piece in before], [piece[0] for piece in after], score_hint=1)
    kept = [(same.a + step, same.b + step) for same in edits.as_matching_blocks() for step in range(same.size)]
    starts = [before[old].start() for old, _ in kept]
    held = (kept[bisect_left(starts, start) : bisect_left(starts, end)] for start, end in spans)
    return tuple((after[pieces[0][1]].start(), after[pieces[-1][1]].end()) if pieces else (0, 0) for pieces in held)
