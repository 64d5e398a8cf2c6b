"""Words with their places on a page, as a PDF or OCR gives them."""

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
    """A word, in points. Its text runs rightwards, and heights grow downwards."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False


Row = list[Box]


def in_rows(boxes: Iterable[Box]) -> list[Row]:
    """Group words that follow one another on a baseline."""
    rows: list[Row] = []
    tallest = Box("", 0, 0, float("inf"), 0)
    for box in boxes:
        size = max(box.size, tallest.size)
        if abs(box.baseline - tallest.baseline) > 0.6 * size or box.left < rows[-1][-1].left - size:
            rows.append([])
            tallest = box
        rows[-1].append(box)
        tallest = max(tallest, box, key=lambda word: word.size)
    return rows
