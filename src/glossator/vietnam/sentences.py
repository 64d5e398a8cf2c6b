"""Split legislation into sentences. A paragraph's number, as in "Điều 1. Phạm vi", ends none."""

import re
from collections.abc import Iterator

_PARAGRAPH = re.compile(r"\S(?:.*\S)?")
_LABEL = re.compile(r"""["“]?(?:(?:điều|chương|mục|phần)[ _]\w+|\d+[a-zđ]?(?:\.\d+)*|[a-zđ]|[ivx]+) ?\.""", re.I)
_STOP = re.compile(r"""(?<!\b[A-ZĐ])(?<!\bT[Ppm])(?<!\bKT)(?<!\bTM)[.?!]["”]?(?=\s+(\w))""")


def split(text: str) -> Iterator[tuple[int, int]]:
    for paragraph in _PARAGRAPH.finditer(text):
        start, end = paragraph.span()
        label = _LABEL.match(text, start)
        for stop in _STOP.finditer(text, label.end() if label else start, end):
            if stop[1].isupper():
                yield start, stop.end()
                start = stop.start(1)
        yield start, end
