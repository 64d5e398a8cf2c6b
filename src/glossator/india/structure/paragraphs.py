"""An opinion's numbered paragraphs, and the passages that it quotes, which have numbers of their own."""

import re
from dataclasses import replace

from glossator.document import Division

Span = tuple[int, int]

_LINE = re.compile(r"\S(?:.*\S)?")
_NUMBER = re.compile(r"""["“‘']?\(?(\d{1,3})(?:[.)](?!\d)\s?|\.1(?!\.?\d)| (?=[A-Z][a-z]* [a-zA-Z]))""")
_LEAD_IN = re.compile(
    r"(?:under|follows|thus|below|held|observed|that|effect|hereunder|terms|read|reads|herein)\W{0,2}[:-]+\s?$"
)
_REPRODUCES = re.compile(r"\b(?:reads?|reproduced|extracted|quoted|held|observed|ordered|directed)\b[^.]{0,40}$")
_OWN_VOICE = re.compile(r"\b(?:[Ww]e|I)\b|\bis (?:\w+ )?(?:held|ordered|directed)")
_OPENS = re.compile(r'“|(?:^|(?<=[\s(:-]))"(?=\S)')
_CLOSES = re.compile(r'”|(?<=\S)"(?!\w)|’(?=\W{0,2}$)')
_OPENING_MARKS = '“"‘'
_LONGEST_QUOTATION = 30_000


def line_spans(text: str, start: int, end: int) -> list[Span]:
    return [line.span() for line in _LINE.finditer(text, start, end)]


def introduces_quotation(text: str, line: Span) -> bool:
    return bool(_LEAD_IN.search(text, max(line[0], line[1] - 30), line[1]))


def _reproduces(lead_in: str) -> bool:
    return bool(_REPRODUCES.search(lead_in)) and not _OWN_VOICE.search(lead_in)


class Paragraphs:
    """Reads one opinion line by line."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.numbered: list[Division] = []
        self.quotations: list[Span] = []
        self._text = text
        self._own_number = self._last_number = 0
        self._quoting_from: int | None = None
        self._depth = self._unclosed_to = 0
        previous = (0, 0)
        for line in line_spans(text, start, end):
            self._read_opening(line, previous)
            self._read_marks(line)
            previous = line

    def _read_opening(self, line: Span, previous: Span) -> None:
        text, (start, end) = self._text, line
        found = _NUMBER.match(text, start, end)
        number, marked = int(found[1]) if found else 0, text[start] in _OPENING_MARKS
        is_subparagraph = found and found[0].endswith(".1")
        quoting, introduced = self._quoting_from is not None, introduces_quotation(text, previous)
        is_next = 0 < number - self._own_number <= (1 if quoting or introduced else 3) and not marked
        # The numbers of a quoted judgment may happen to meet this one's.
        continues_quotation = quoting and self._depth and number == self._last_number + 1
        if is_next and not continues_quotation:
            self._close(previous[1])
            self._own_number, self._depth = number, 0
            self.numbered.append(Division(start, end, "paragraph", str(number), f"para {number}"))
        elif not quoting and marked:
            self._quoting_from = start if text[start] == "‘" or self._is_closed(start) else None
        elif not quoting and introduced and self._own_number and number > 1 and not is_subparagraph:
            self._quoting_from = start
        elif not quoting and introduced and _reproduces(text[max(previous[0], previous[1] - 120) : previous[1]]):
            self.quotations.append(line)  # without marks, only its first paragraph is sure
        if self.numbered:
            self.numbered[-1] = replace(self.numbered[-1], end=end)
        self._last_number = number or self._last_number

    def _read_marks(self, span: Span) -> None:
        start, end = span
        line = self._text[start:end]
        opening = [(0, 1)] * (line[0] == "‘") + [(mark.start(), 1) for mark in _OPENS.finditer(line)]
        marks = sorted(opening + [(mark.end(), -1) for mark in _CLOSES.finditer(line)])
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
                if self._depth == 1 and after_colon and self._is_closed(start + at):
                    self._quoting_from = start + at
            elif ends_line and len(marks) % 2:
                self._extend_last_quotation(start + at)
        if self._quoting_from is None:
            self._depth = 0
        elif end - self._quoting_from > _LONGEST_QUOTATION:
            self._close(end)

    def _is_closed(self, opening: int) -> bool:
        limit = opening + _LONGEST_QUOTATION
        closing = _CLOSES.search(self._text, max(opening + 1, self._unclosed_to), limit)
        self._unclosed_to = closing.start() if closing else limit
        return bool(closing)

    def _close(self, end: int) -> None:
        if self._quoting_from is not None:
            self.quotations.append((self._quoting_from, end))
        self._quoting_from = None

    def _extend_last_quotation(self, end: int) -> None:
        """A mark that closes nothing: the last quotation, if it is in this paragraph, went on to here."""
        if self.quotations and self.numbered and self.numbered[-1].start < self.quotations[-1][0]:
            self.quotations[-1] = (self.quotations[-1][0], end)
