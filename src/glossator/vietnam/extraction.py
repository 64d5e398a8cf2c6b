"""The references that the model finds in a text, as offsets."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from glossator.models.references import Extractor, Label
from glossator.vietnam.passages import windows
from glossator.vietnam.spelling import Spellings

_WINDOWS_AT_ONCE = 256  # bounds the memory that a very long document takes


class Extracted(NamedTuple):
    start: int
    end: int
    label: Label
    confidence: float


def extract(spellings: Spellings, model: Extractor) -> Iterator[Extracted]:
    """References in the order in which they start."""
    remaining = windows(spellings, model.window)
    while group := list(islice(remaining, _WINDOWS_AT_ONCE)):
        for window, predictions in zip(group, model.predict([window.passage for window in group]), strict=True):
            for first, last, label, confidence in predictions:
                if first in window.owned:
                    yield Extracted(window.offsets[first][0], window.offsets[last][1], label, confidence)
