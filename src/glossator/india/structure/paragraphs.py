"""An opinion's numbered paragraphs, and the passages that it quotes, which have numbers of their own."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from glossator.document import Division
from glossator.india.structure.numbering import LONGEST_STEP, NumberedLine, own_paragraphs

Span = tuple[int, int]

_LINE = re.compile(r"\S(?:.*\S)?")
_NUMBER = re.compile(r"""["“‘']?\(?(\d{1,3})(?:[.)](?!\d)\s?|\.1(?!\.?\d)| (?=[A-Z][a-z]* [a-zA-Z]))""")
_LEAD_IN = re.compile(
    r"(?:under|follows|thus|below|held|observed|that|effect|hereunder|terms|read|reads|herein)\W{0,2}[:-]+\s?$"
)
_REPRODUCES = re.compile(r"\b(?:reads?|reproduced|extracted|quoted|held|observed|ordered|directed)\b[^.]{0,40}$")
_OWN_VOICE = re.compile(r"\b(?:[Ww]e|I)\b|\bis (?:\w+ )?(?:held|ordered|directed)")
_CURLED = re.compile(r"(?P<opens>“|^‘)|”|’(?=\W{0,2}$)")
_STRAIGHT_OPENING = re.compile(r'^"(?=\S)|(?:[:-]|\bthat|\bthus)\s*"')
_OPENING_MARKS = '“"‘'
_LONGEST_QUOTATION = 30_000
_LONGEST_STRAIGHT = 6_000  # a straight mark that is farther off more likely belongs to another quotation


def line_spans(text: str, start: int, end: int) -> list[Span]:
    return [line.span() for line in _LINE.finditer(text, start, end)]


def introduces_quotation(text: str, line: Span) -> bool:
    return bool(_LEAD_IN.search(text, max(line[0], line[1] - 30), line[1]))


def _reproduces(lead_in: str) -> bool:
    return bool(_REPRODUCES.search(lead_in)) and not _OWN_VOICE.search(lead_in)


def _marks(line: str, introduced: bool) -> list[tuple[int, int]]:
    """Each quotation mark's edge, with 1 if it opens and -1 if it closes.

    Spacing does not tell a straight mark's kind, least of all in a scan. Those of a line pair off, and one that is
    left over opens if it stands as an opening does.
    """
    marks = [(mark.start(), 1) if mark["opens"] else (mark.end(), -1) for mark in _CURLED.finditer(line)]
    straight = [mark.start() for mark in re.finditer('"', line)]
    if line.startswith('" ') and not introduced:  # cut off from the sentence that it closes
        marks.append((straight.pop(0) + 1, -1))
    if len(straight) % 2:
        openings = {found.end() - 1 for found in _STRAIGHT_OPENING.finditer(line)} | ({0} if introduced else set())
        odd = next((at for at in straight[::2] if at in openings and at < len(line) - 2), None)
        marks.append((straight[-1] + 1, -1) if odd is None else (odd, 1))
        straight.remove(straight[-1] if odd is None else odd)
    return sorted([*marks, *((at, 1) for at in straight[::2]), *((at + 1, -1) for at in straight[1::2])])


def _closes_earlier(marks: list[tuple[int, int]]) -> bool:
    """The line closes a quotation that an earlier one opened."""
    return min(accumulate(change for _, change in marks), default=0) < 0


class Paragraphs:
    """Reads one opinion line by line."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.quotations: list[Span] = []
        self._text = text
        self._own_number = self._last_number = 0
        self._own_start = end
        self._numbered_lines: list[NumberedLine] = []
        self._quoting_from: int | None = None
        self._depth = 0
        lines = list(pairwise([(0, 0), *line_spans(text, start, end)]))
        self._marks = {line: _marks(text[slice(*line)], text.endswith((":", "-"), *before)) for before, line in lines}
        self._closings = [line[0] + at for line, marks in self._marks.items() for at, change in marks if change < 0]
        self._long_closings = [line[1] for line, marks in self._marks.items() if _closes_earlier(marks)]
        for previous, line in lines:
            self._read_opening(line, previous)
            self._read_marks(line)
        self.numbered = [
            Division(start, start + len(text[start:limit].rstrip()), "paragraph", str(number), f"para {number}")
            for start, limit, number in own_paragraphs(self._numbered_lines, end)
        ]

    def _read_opening(self, line: Span, previous: Span) -> None:
        text, (start, end) = self._text, line
        found = _NUMBER.match(text, start, end)
        number, marked = int(found[1]) if found else 0, self._marks[line][:1] == [(0, 1)]
        is_subparagraph = found and found[0].endswith(".1")
        quoting, introduced = self._quoting_from is not None, introduces_quotation(text, previous)
        is_next = 0 < number - self._own_number <= (1 if quoting or introduced else LONGEST_STEP) and not marked
        # The numbers of a quoted judgment may happen to meet this one's.
        continues_quotation = quoting and self._depth and number == self._last_number + 1
        is_own = is_next and not continues_quotation
        if is_own:
            self._close(previous[1])
            self._own_number, self._own_start, self._depth = number, start, 0
        elif not quoting and marked:
            if text[start] == "‘" or self._is_closed(start, line):
                self._quoting_from = start
            elif introduced:
                self.quotations.append(line)
        elif not quoting and introduced and self._own_number and number > 1 and not is_subparagraph:
            self._quoting_from = start
        elif not quoting and introduced and _reproduces(text[max(previous[0], previous[1] - 120) : previous[1]]):
            self.quotations.append(line)  # without marks, only its first paragraph is sure
        if found:
            is_quoted = marked or self._quoting_from is not None or self.quotations[-1:] == [line]
            style = "".join(mark for mark in found[0] if mark in "(.)")
            self._numbered_lines.append(
                NumberedLine(start, number, style, "in_sequence" if is_own else "quoted" if is_quoted else "stray")
            )
        self._last_number = number or self._last_number

    def _read_marks(self, span: Span) -> None:
        start, end = span
        line = self._text[start:end]
        marks = self._marks[span]
        for at, change in marks:
            # Each paragraph of a long quotation may open again, with one closing mark at the very end.
            if not (change > 0 and at == 0 and self._depth):
                self._depth = max(0, self._depth + change)
            ends_line = at >= len(line) - 2
            if self._quoting_from is not None:
                was_marked = line[0] in _OPENING_MARKS or self._text[self._quoting_from] in _OPENING_MARKS
                if change < 0 and not self._depth and (was_marked or ends_line):
                    self._close(start + at)
            elif change > 0:
                after_colon = line[max(0, at - 5) : at].rstrip().endswith((":", "-"))
                if self._depth == 1 and after_colon and self._is_closed(start + at, span):
                    self._quoting_from = start + at
            elif ends_line and len(marks) % 2:
                self._extend_last_quotation(start + at)
        if self._quoting_from is None:
            self._depth = 0
        elif end - self._quoting_from > _LONGEST_QUOTATION:
            self._close(end)

    def _is_closed(self, opening: int, line: Span) -> bool:
        is_straight = self._text[opening] == '"'
        runs_on = is_straight and not _closes_earlier([m for m in self._marks[line] if line[0] + m[0] > opening])
        closings = self._long_closings if runs_on else self._closings
        nearest = bisect_right(closings, opening)
        limit = _LONGEST_STRAIGHT if is_straight else _LONGEST_QUOTATION
        return nearest < len(closings) and closings[nearest] - opening <= limit

    def _close(self, end: int) -> None:
        if self._quoting_from is not None:
            self.quotations.append((self._quoting_from, end))
        self._quoting_from = None

    def _extend_last_quotation(self, end: int) -> None:
        """A mark that closes nothing: the last quotation, if it is in this paragraph, went on to here."""
        if self.quotations and self._own_start < self.quotations[-1][0]:
            self.quotations[-1] = (self.quotations[-1][0], end)
