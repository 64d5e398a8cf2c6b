"""The references that the model finds in a text."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from glossator.models.references import Extractor, Label
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.passages import windows
from glossator.vietnam.grammar import tokenize

_WINDOWS_AT_ONCE = 256  # bounds the memory that a very long document takes


class Extracted(NamedTuple):
    start: int
    stop: int
    label: Label
    confidence: float


class Found(NamedTuple):
    """The same, with offsets in characters."""

    start: int
    end: int
    label: Label
    confidence: float


def extract_from(text: str, model: Extractor) -> Iterator[Found]:
    """The model's own answer, for training and for comparing models."""
    tokens = tokenize(text)
    return (
        Found(*tokens.offsets(span.start, span.stop), span.label, span.confidence) for span in extract(tokens, model)
    )


def extract(tokens: Tokens, model: Extractor) -> Iterator[Extracted]:
    """References in the order in which they start."""
    remaining = windows(tokens, model.window)
    while group := list(islice(remaining, _WINDOWS_AT_ONCE)):
        for window, predictions in zip(group, model.predict([window.passage for window in group]), strict=True):
            for first, last, label, confidence in predictions:
                if first in window.owned:
                    yield Extracted(window.body[first], window.body[last] + 1, label, confidence)
