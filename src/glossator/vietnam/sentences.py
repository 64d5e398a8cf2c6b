"""Split a paragraph of legislation into sentences."""

import re
from collections.abc import Iterator

_STOP = re.compile(r"""[.?!](?<!\b[A-ZĐ].)(?<!\bT[PpM].)(?<!\bKT.)["”]?(?=\s+(\w))""")


def split(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """`start` lies after the paragraph's label, whose full stop ("Điều 1.") ends no sentence."""
    for stop in _STOP.finditer(text, start, end):
        if stop[1].isupper():
            yield start, stop.end()
            start = stop.start(1)
    yield start, end
