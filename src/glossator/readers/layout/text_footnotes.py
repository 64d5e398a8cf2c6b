"""Footnotes in text that was copied out of a PDF, where nothing but their numbers marks them."""

import re
from collections.abc import Sequence

from glossator.readers.draft import Draft, Line, Note

_NOTE_START = re.compile(r"""\s*(\d{1,3}?)(?:\s*$|\s+(?=[^\s.)])|(?=[A-Z(\[“‘"]|(?:19|20)\d\d\s))""")
_MOST_LINES = 20
_MOST_SKIPPED = 3


def take_footnotes(pages: Sequence[Sequence[Line]], draft: Draft) -> set[int]:
    """Move each page's footnotes to the draft, and return the `id` of their lines.

    A note must carry the next number, and that number must be written against a word higher on the page.
    """
    taken: set[int] = set()
    last = 0
    for page in pages:
        foot = range(max(1, len(page) - _MOST_LINES), len(page))
        first = next((i for i in foot if _opens_note(page, i, last)), None)
        if first is None:
            continue
        notes: list[Note] = []
        for line in page[first:]:
            start = _NOTE_START.match(line.text)
            if start and (not notes or int(start[1]) == last + 1):
                last = int(start[1])
                notes.append(Note(start[1], line.text[start.end() :], line.page))
            else:
                notes[-1].text += f" {line.text}"
            taken.add(id(line))
        for note in notes:
            anchor = draft.anchor(note)
            if caller := next((line for line in page[:first] if _call(note.label).search(line.text)), None):
                caller.text = _call(note.label).sub(anchor, caller.text, count=1)
    return taken


def _opens_note(page: Sequence[Line], index: int, last: int) -> bool:
    start = _NOTE_START.match(page[index].text)
    if not start or not (last < int(start[1]) <= last + _MOST_SKIPPED or start[1] == "1"):
        return False
    rest = " ".join(line.text for line in page[index : index + 2])[start.end() :].strip()
    return bool(rest) and any(_call(start[1]).search(line.text) for line in page[:index])


def _call(label: str) -> re.Pattern[str]:
    after_word = (
        r"(?<=[a-z]{2})|(?<=[A-Z]{3})|(?<=[a-zA-Z)][.,;])(?<![Nn]o\.)(?<![Rr]s\.)(?<!\b[A-Za-z]\.)|(?<=[)”’\]])"
        r"|(?<=(?:19|20)\d\d)"
    )
    return re.compile(rf"(?:{after_word}){label}(?![\w/-]|[.,]\d)")
