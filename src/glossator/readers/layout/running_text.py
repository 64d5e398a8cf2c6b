"""Lines read as one text, from which spans can be cut whatever line breaks they hold."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from glossator.readers.draft import Line


class Cut(NamedTuple):
    start: int
    end: int
    anchor: str = ""
    """What takes its place."""


class RunningText:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.text = "\n".join([line.text for line in lines])
        self.starts = [0, *accumulate(len(line.text) + 1 for line in lines)]

    def line_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def cut(self, cuts: Iterable[Cut]) -> None:
        """Rewrite the lines. A line that is cut out wholly is left empty."""
        pieces = []
        done = 0
        for start, end, anchor in sorted(cuts):
            kept = self.text[done:start]
            if anchor:  # it holds on to its word, even from the next line, and so does a comma after it
                stop = self.text[end : end + 1] if self.text.startswith(tuple(".,;:"), end) else ""
                words = kept.rstrip()
                kept, end = words + anchor + stop + kept[len(words) :], end + len(stop)
            pieces += [kept, "\n" * self.text.count("\n", max(start, done), end)]
            done = max(done, end)
        if pieces:
            for line, text in zip(self.lines, ("".join(pieces) + self.text[done:]).split("\n"), strict=True):
                line.text = text
