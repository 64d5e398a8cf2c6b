"""Footnotes on the pages of a text that was copied out of a PDF, where nothing but their numbers marks them."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from glossator.readers.draft import Draft, Line, Note
from glossator.readers.layout import calls
from glossator.readers.layout.calls import Call, Sign, find_calls
from glossator.readers.layout.note_forms import REST_OF_REPORT, reads_as_note
from glossator.readers.layout.running_text import Cut, RunningText

_LABEL = re.compile(
    r"""\s*+([1-9]\d{0,2}?)(?:\s*+$|\s++(?![.)])|(?!\(\w{1,3}\))(?=[A-Z(\[“‘"]|(?:19|20)\d\d\s|https?:|here-?in)"""
    r"""|(?P<dot>\.\s*+)(?!\d\d?\b))"""
)
_FINISHED = re.compile(r"""[.?!”’")\]]\s*$""")
_MOST_NOTES = 40  # on a page
_MOST_SKIPPED = 3
_LONG_NOTE = 15  # lines
_SMALLER_TYPE = 1.12  # fits so many more letters in a line
_NEAR = 3  # pages before or after
# Weights. The next number and a sure call are enough, as are a call and a note's form.
_LIKELY, _SURE, _ENOUGH = 1, 2, 2.5


@dataclass(frozen=True, slots=True)
class _Label:
    line: int
    number: int
    end: int
    dotted: bool


@dataclass(frozen=True, slots=True)
class _Foot:
    """How the notes of the page before ended."""

    spaced: bool
    cut_off: bool


def take_footnotes(pages: Sequence[list[Line]], spaced: set[int], draft: Draft) -> None:
    """Move each page's footnotes to the draft. `spaced` has the `id` of the lines that have a blank one above."""
    last = 0
    subjects: dict[int, set[str]] = {}
    before: _Foot | None = None
    for lines, width in zip(pages, _widths(pages), strict=True):
        page = _Page(lines, spaced, width)
        labels = page.labels_of_notes(last)
        stop = labels[0].line if labels else len(lines)
        if before and (carried := page.carried_over(stop, before)) < stop:
            draft.notes[-1].text += " " + " ".join(line.text for line in lines[carried:stop])
            stop = carried
        end = page.running.starts[stop]
        chosen = calls.choose([label.number for label in labels], page.calls, end) if labels else {}
        cuts = {}
        for label, text in zip(labels, page.texts(labels), strict=True):
            last, anchor = label.number, draft.anchor(Note(str(label.number), text, lines[0].page))
            if call := chosen.get(last) or calls.in_number(last, text, page.running.text[:end]):
                cuts[call] = anchor
                subjects[last] = calls.names_near(call, text, page.running.text)
        again = calls.repeated(page.running.text, page.calls, subjects) if subjects else ()
        cuts = dict.fromkeys(again, "") | cuts
        before = page.foot(stop, draft.notes[-1].text) if stop < len(lines) else None
        page.running.cut(Cut(call.start, call.end, anchor) for call, anchor in cuts.items() if call.start < end)
        del lines[stop:]


class _Page:
    def __init__(self, lines: Sequence[Line], spaced: set[int], width: float) -> None:
        self.running = RunningText(lines)
        self._lines, self._spaced, self._width = lines, spaced, width

    @cached_property
    def calls(self) -> dict[int, list[Call]]:
        return find_calls(self.running.text)

    def labels_of_notes(self, last: int) -> list[_Label]:
        labels = [
            _Label(i, int(found[1]), found.end(), bool(found["dot"]))
            for i, line in enumerate(self._lines)
            if i and (found := _LABEL.match(line.text)) and not REST_OF_REPORT.match(line.text, found.end())
        ]
        if all(label.dotted and not reads_as_note(self._lines[label.line].text[label.end :]) for label in labels):
            return []  # so are the paragraphs numbered
        called = {number for number, places in self.calls.items() if any(call.sign > Sign.LOOSE for call in places)}
        weighed = [(self._weigh(foot, last), foot) for foot in _runs(labels[-_MOST_NOTES:], called)]
        # Of two that start with one number, the upper is a paragraph that has its footnote's.
        feet = {foot[0].number: (weight, foot) for weight, foot in weighed if weight >= _ENOUGH}
        return max(feet.values(), key=lambda one: (one[0], one[1][0].line), default=(0, []))[1]

    def texts(self, labels: Sequence[_Label]) -> Iterator[str]:
        for label, stop in zip(labels, self._stops(labels), strict=False):
            yield " ".join(line.text for line in self._lines[label.line : stop])[label.end :].strip()

    def foot(self, start: int, note: str) -> _Foot:
        line = self._lines[-1].text
        in_mid_line = not _FINISHED.search(line) and _length(line) >= 0.9 * self._width
        is_open = line.rstrip().endswith((";", ":", ",")) or note.rfind("“") > note.rfind("”")
        return _Foot(self._is_spaced(start), in_mid_line or is_open)

    def carried_over(self, stop: int, before: _Foot) -> int:
        """Where the rest of the last page's note starts, above this page's own notes, which start at `stop`."""
        has_notes = stop < len(self._lines)
        if not before.spaced:
            wide = [i for i in range(stop // 2, stop) if self._is_small(i, i + 1)]
            return wide[0] if before.cut_off and wide and len(wide) >= (stop - wide[0]) / 2 else stop
        if not (before.cut_off or (has_notes and not self._is_spaced(stop))):
            return stop
        gaps = [i for i in range(1, stop) if self._is_spaced(i)]
        start = stop
        while gaps and self._is_small(gaps[-1], start):
            start = gaps.pop()
        if start == stop and gaps and before.cut_off and not (has_notes and self._is_spaced(stop)):
            # The rest may be too short to show the size of its type.
            is_rest = has_notes or self._lines[gaps[-1]].text.lstrip()[0].islower()
            return gaps[-1] if is_rest and stop - gaps[-1] <= 2 else stop
        return start

    def _weigh(self, labels: Sequence[_Label], last: int) -> float:
        """The signs that these are notes: they count on from the last, are called from above, and read as notes."""
        first, texts = labels[0], list(self.texts(labels))
        if not all(texts) or (first.dotted and _may_be_paragraph(texts)):
            return 0
        step = first.number - last
        follows = 0 < step <= _MOST_SKIPPED or first.number == 1
        is_spaced = self._is_spaced(first.line)
        if not follows and not any(label.number in self.calls for label in labels):
            return 0
        called = [self._call(label, text, first.line) for label, text in zip(labels, texts, strict=True)]
        if max(called) < _SURE and (first.dotted or not follows):
            return 0
        forms = []
        for label, stop, text, call in zip(labels, self._stops(labels), texts, called, strict=True):
            if not (call >= _LIKELY and step == 1 and is_spaced) and self._may_hold_body(label.line, stop):
                return 0
            forms.append(self._form(label.line, stop, text, call))
        if len(labels) > 1 and max(called) < _LIKELY and max(forms) <= 0:
            return 0  # a table's rows
        return (1.5 if step == 1 else 0.75 if follows else 0.25) + 0.5 * is_spaced + sum(called) + sum(forms)

    def _call(self, label: _Label, text: str, stop: int) -> float:
        end = self.running.starts[stop]
        sign = max((call.sign for call in self.calls.get(label.number, ()) if call.end < end), default=None)
        if sign and sign > Sign.LOOSE:
            return _SURE
        if calls.in_number(label.number, text, self.running.text[:end]):
            return _LIKELY
        return -1 if not sign else 0.5 * (len(text) < 2 * self._width)

    def _form(self, start: int, stop: int, text: str, call: float) -> float:
        if reads_as_note(text):
            return 2
        if self._is_small(start, min(stop, start + 3)):
            return 1.5
        return -1 if text[0].islower() and call < _SURE else 0

    def _may_hold_body(self, start: int, stop: int) -> bool:
        """A note seems to run on into the next page if the end of its own was not found."""
        has_number = any(line.text.strip().isdecimal() for line in self._lines[start + 1 : max(start, stop - 3)])
        return has_number or (stop - start > _LONG_NOTE and not self._is_small(start, stop))

    def _stops(self, labels: Sequence[_Label]) -> list[int]:
        return [*(label.line for label in labels[1:]), len(self._lines)]

    def _is_spaced(self, index: int) -> bool:
        return id(self._lines[index]) in self._spaced

    def _is_small(self, start: int, stop: int) -> bool:
        """Whether some lines are in a smaller type than the body."""
        return any(_length(line.text) > _SMALLER_TYPE * self._width for line in self._lines[start:stop])


def _may_be_paragraph(texts: Sequence[str]) -> bool:
    """Of the first of some numbered texts. One in small letters is a note if those below it are."""
    return not reads_as_note(texts[0]) and not (texts[0][0].islower() and any(map(reads_as_note, texts[1:2])))


def _widths(pages: Sequence[Sequence[Line]]) -> list[float]:
    """How many letters a full line of the body has, on each page. Notes may fill most of it."""
    tops = [max((_length(line.text) for line in page[: len(page) // 4]), default=0) for page in pages]
    return [max(top, median(tops[max(0, i - _NEAR) : i + _NEAR + 1])) for i, top in enumerate(tops)]


def _runs(labels: Sequence[_Label], called: Container[int]) -> Iterator[list[_Label]]:
    """For each numbered line, the notes that the page would have if that were its first."""
    for i, first in enumerate(labels):
        run = [first]
        for label in labels[i + 1 :]:
            step = label.number - run[-1].number
            if (step == 1 or (step == 2 and label.number in called)) and label.dotted <= first.dotted:
                run.append(label)
        yield run


def _length(line: str) -> int:
    return len(" ".join(line.split()))
