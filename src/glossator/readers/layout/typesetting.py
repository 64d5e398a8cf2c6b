"""From words with positions, as a PDF or OCR gives them, to the lines of the body and its footnotes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from glossator.readers.draft import Draft, Line, Note
from glossator.readers.layout import columns, furniture
from glossator.readers.layout.boxes import Row
from glossator.readers.layout.reprints import remove_old_pages

_NOTE_START = re.compile(r"(\d{1,3})(?:\s+|(?=[A-Z(\[“‘\"]))(?=\S)")
_RAISED = re.compile("\x01(\\d+)\x01")  # stands round a superscript number until its footnote is found

_UNIT = re.compile(r"(?<![^\W\d])[kcd]?m$")  # m² and m³ call no footnote


@dataclass(slots=True)
class SetLine(Line):
    left: float = 0
    right: float = 0
    baseline: float = 0
    size: float = 0
    bold: bool = False
    first_word: float = 0
    """The width of the first word and a space."""
    tabbed: bool = False
    """The line has a gap too wide for running text, as a cause title or a table row has."""
    margin: float | None = None
    """Where its column ends, if it is in one."""


def set_lines(rows: Sequence[Row], page: int) -> list[SetLine]:
    return [_set_line(row, page, margin) for row, margin in columns.in_reading_order(rows)]


def _set_line(row: Row, page: int, margin: float | None) -> SetLine:
    main = sorted(row, key=lambda box: (box.size, box.baseline))[len(row) // 2]
    text = ""
    for before, box in zip([None, *row], row, strict=False):
        raised = box.text.isdecimal() and box.size < 0.9 * main.size and box.baseline < main.baseline - 0.15 * main.size
        is_call = raised and before is not None and not _UNIT.search(before.text)
        spaced = before is not None and (before.baseline == box.baseline or box.left - before.right > 0.08 * main.size)
        text += " " * spaced + (f"\x01{box.text}\x01" if is_call else box.text)
    first = row[0].right - row[0].left + main.size / 4
    bold = all(box.bold for box in row)
    tabbed = any(after.left - before.right > 3 * main.size for before, after in pairwise(row[1:]))
    left, right = row[0].left, row[-1].right
    return SetLine(text, page, False, False, left, right, main.baseline, main.size, bold, first, tabbed, margin)


def compose(pages: Sequence[Sequence[SetLine]]) -> Draft:
    draft = Draft(typeset=True)
    running = furniture.find_running([sorted(page, key=lambda line: line.baseline) for page in pages])
    bodies = [[line for line in page if id(line) not in running] for page in pages]
    continued = False
    lines: list[SetLine] = []
    for number, page in enumerate(bodies):
        nearby = [line for other in bodies[max(0, number - 2) : number + 3] for line in other]
        body, continued = _take_footnotes(page, _body_size(nearby), draft, continued)
        _mark_set_off(body, nearby)
        lines += body
    _mark_full(lines)
    draft.lines += lines
    remove_old_pages(draft)
    return draft


def _body_size(lines: Sequence[SetLine]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    # Long footnotes or quotations in small type may outweigh the body.
    return max((size for size, count in sizes.items() if count > 0.2 * sizes.total()), default=0)


def _take_footnotes(page: list[SetLine], body_size: float, draft: Draft, continued: bool) -> tuple[list[SetLine], bool]:
    """Move the page's footnotes to the draft. Returns its body, and whether its last note is unfinished."""
    calls = {label for line in page for label in _RAISED.findall(line.text)}
    downwards = sorted(page, key=lambda line: line.baseline)
    foot = len(downwards)
    while foot and downwards[foot - 1].size < 0.95 * body_size:
        foot -= 1
    notes: list[Note] = []
    taken = set()
    for i, line in enumerate(downwards):
        text = _RAISED.sub(r" \1 ", line.text)
        start = _NOTE_START.match(text)
        follows = start is not None and int(start[1]) == (int(draft.notes[-1].label) + 1 if draft.notes else 1)
        if (
            start
            and start[1] in calls
            and (i >= foot or notes or (follows and _called_above(start[1], downwards[:i], line)))
        ):
            calls.remove(start[1])
            notes.append(Note(start[1], text[start.end() :], line.page))
        elif notes:
            notes[-1].text += " " + text
        elif continued and i >= foot > 0 and line.size < 0.9 * body_size:
            draft.notes[-1].text += " " + text
        else:
            continue
        taken.add(id(line))
    anchors = {note.label: draft.anchor(note) for note in notes}
    body = [line for line in page if id(line) not in taken]
    for line in body:
        line.text = _RAISED.sub(lambda call: anchors.get(call[1], " " + call[1]), line.text)
    return body, bool(notes) and len(notes[-1].text) > 100 and not notes[-1].text.endswith((".", ")", "]", "”"))


def _called_above(label: str, above: Sequence[SetLine], line: SetLine) -> bool:
    """Some courts set footnotes as large as the body; they still stand apart, below their call."""
    return (
        any(label in _RAISED.findall(other.text) for other in above)
        and line.baseline - above[-1].baseline > 1.5 * line.size
        and line.left <= min(other.left for other in above) + line.size
        and len(above) > 8
    )


def _mark_set_off(body: Sequence[SetLine], nearby: Sequence[SetLine]) -> None:
    steps = [b.baseline - a.baseline for a, b in pairwise(nearby) if b.text[:1].islower() and b.baseline > a.baseline]
    leading = median(steps) if steps else 0
    for above, line in pairwise(body):
        gap = line.baseline - above.baseline > 1.15 * max(leading, 1.1 * line.size)
        # A line further right than the last is a new paragraph, unless it hangs under a numbered one.
        indented = line.left > above.left + line.size and abs(line.left - above.left - above.first_word) > 3 * line.size
        line.set_off = gap or indented or (above.bold and not line.bold)


def _margin(line: SetLine, near: Sequence[SetLine]) -> float:
    """That of the first of two columns is its own. Such a column starts the page's lines, as few tables' cells do."""
    beside = [other for other in near if other.left > line.right and other.page == line.page]
    wrapped = [other for other in beside if abs(other.left - beside[-1].left) < 1 and other.text[:1].islower()]
    if len(wrapped) > 2 and any(abs(other.baseline - line.baseline) < 2 * line.size for other in beside):
        column = [other for other in near if other.right < beside[-1].left]
        if column and all(other.right > line.left for other in column):
            near = column
    return sorted(other.right for other in near)[len(near) * 9 // 10]


def _mark_full(lines: Sequence[SetLine]) -> None:
    for i, (line, following) in enumerate(pairwise(lines)):
        # Quotations have margins of their own, so the margin is that of the neighbours which start where this does.
        near = lines[max(0, i - 25) : i + 25]
        margin = line.margin if line.margin is not None else _margin(line, near)
        justified = any(
            abs(other.right - line.right) < 0.5 for other in lines[max(0, i - 1) : i + 2] if other is not line
        )
        wide = (
            line.right - line.left > (12 if line.margin is None else 6) * line.size
            and not line.tabbed
            and not following.tabbed
        )
        line.full = wide and (justified or line.right + following.first_word > margin - line.size)
