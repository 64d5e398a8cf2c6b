"""Put what was typed onto a page, as in a form's fields, among the printed words."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from glossator.readers.layout.boxes import Box, Row

_BLANK_OR_WORDS = re.compile(r"(?P<blank>[._…]{2,}|[_…□☐]|^\.$)|(?:(?![._…]{2}|[_…□☐]).)+")
_USUAL_SIZE = 11


class Entry(NamedTuple):
    """A text, and the rectangle in which it was typed."""

    text: str
    left: float
    right: float
    top: float
    bottom: float


def fill(rows: list[Row], entries: Iterable[Entry]) -> list[Row]:
    entries = sorted(entries, key=lambda entry: (entry.top, entry.left))
    if not entries:
        return rows
    sizes = sorted(box.size for row in rows for box in row) or [_USUAL_SIZE]
    size = sizes[len(sizes) // 2]  # whatever its own size, an entry is no footnote
    for entry in entries:
        rows = _with_entry(rows, entry, size)
    return [row for row in rows if row]


def _with_entry(rows: list[Row], entry: Entry, size: float) -> list[Row]:
    paragraphs = [words for line in entry.text.splitlines() if (words := line.split())]
    is_tall = len(paragraphs) > 1 or entry.bottom - entry.top > 3 * size
    baseline = entry.top + size if is_tall else (entry.top + entry.bottom + 0.7 * size) / 2
    level = [row for row in rows if row and abs(row[0].baseline - baseline) < 0.8 * size]
    # A table's cells may be rows of their own, and a label stands on the left.
    own = min(level, key=lambda row: _distance(row, entry) + 5 * abs(row[0].baseline - baseline), default=None)
    if own:
        at, baseline = rows.index(own), own[0].baseline
    else:
        above = [i for i, row in enumerate(rows) if row and row[0].baseline < baseline]
        at = 1 + max(above, key=lambda i: (round(rows[i][0].baseline), i), default=-1)
        rows.insert(at, [])
    for row in rows:
        if row and entry.top < row[0].baseline < entry.bottom + size / 2:
            row[:] = [part for box in row for part in _without_blanks(box, entry)]
    first, *others = (list(_spread(words, entry, baseline + i * size, size)) for i, words in enumerate(paragraphs))
    before = [box for box in rows[at] if box.left + box.right < entry.left + first[-1].right]
    after = rows[at][len(before) :]
    if after and after[0].text[0] in ",;:/)" and after[0].left < entry.right + size:
        first[-1] = first[-1]._replace(text=first[-1].text + after[0].text, right=after.pop(0).right)
    return [*rows[:at], before + first + after, *others, *rows[at + 1 :]]


def _distance(row: Row, entry: Entry) -> float:
    return max(0, entry.left - row[-1].right, 3 * (row[0].left - entry.right))


def _without_blanks(box: Box, entry: Entry) -> Iterator[Box]:
    """The dots, the rule or the empty square under an entry is no longer blank."""
    if box.right < entry.left or box.left > entry.right:
        yield box
        return
    letter = (box.right - box.left) / max(1, len(box.text))
    for part in _BLANK_OR_WORDS.finditer(box.text):
        left, right = box.left + letter * part.start(), box.left + letter * part.end()
        if not (part["blank"] and left < entry.right and right > entry.left):
            yield box._replace(text=part[0], left=left, right=right)


def _spread(words: list[str], entry: Entry, baseline: float, size: float) -> Iterator[Box]:
    """A long text is squeezed into one line, since its wrapping means nothing."""
    letter, left = min(size / 2, (entry.right - entry.left) / len(" ".join(words))), entry.left
    for word in words:
        yield Box(word, left, left + letter * len(word), baseline, size)
        left += letter * (len(word) + 1)
