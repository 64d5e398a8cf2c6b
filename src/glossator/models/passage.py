"""What the reference model reads, and how it becomes arrays. Training and analysis share this code."""

import struct
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

PADDING, UNKNOWN = 0, 1
Indices = NDArray[np.int64]
Scalar = TypeVar("Scalar", bound=np.generic)


class Segment(IntEnum):
    """Where a word comes from. References are found in the body; the rest is context."""

    TITLE = 1
    HEADING = 2
    LEAD_IN = 3
    BODY = 4


class Case(IntEnum):
    LOWER = 0
    CAPITALISED = 1
    UPPER = 2


class Word(NamedTuple):
    """A syllable, a run of digits or a punctuation mark."""

    text: str
    folded: str
    segment: Segment
    in_title: bool = False
    """Part of a phrase that the document's own title holds, as the name of an amended law is."""

    @property
    def form(self) -> str:
        """Numbers count by their length alone, so that the law of any year looks the same."""
        return "0" * min(len(self.folded), 5) if self.folded.isdigit() else self.folded

    @property
    def case(self) -> Case:
        if self.text[0].islower():
            return Case.LOWER
        # Digits and punctuation count as UPPER, so that every word of a text in capitals has the same case.
        return Case.CAPITALISED if self.text[1:].islower() else Case.UPPER


Passage = list[Word]


class Vocabulary:
    """The word forms that a model knows."""

    def __init__(self, forms: Sequence[str]) -> None:
        self.forms = list(forms)
        self._ids = {form: i for i, form in enumerate(forms, start=UNKNOWN + 1)}
        self._cached_row = lru_cache(maxsize=2**16)(self._row)  # so that a word met before costs no Python

    def __len__(self) -> int:
        return len(self.forms) + UNKNOWN + 1

    def encode(self, passage: Passage) -> Indices:
        """One row a word: its form, segment, case and whether the title holds it."""
        return np.frombuffer(bytearray().join(map(self._cached_row, passage)), dtype=np.int64).reshape(-1, 4)

    def _row(self, word: Word) -> bytes:
        return struct.pack("4q", self._ids.get(word.form, UNKNOWN), word.segment, word.case, word.in_title)


def pad(rows: Sequence[NDArray[Scalar]], value: int = PADDING) -> NDArray[Scalar]:
    """Stack arrays that differ in length."""
    shape = map(max, zip(*(row.shape for row in rows), strict=True))
    padded = np.full((len(rows), *shape), value, dtype=rows[0].dtype)
    for target, row in zip(padded, rows, strict=True):
        target[tuple(map(slice, row.shape))] = row
    return padded


def batches_by_length(lengths: Sequence[float], budget: int) -> Iterator[list[int]]:
    """Group indices of similar length, so that a padded batch holds about `budget` words at most."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
