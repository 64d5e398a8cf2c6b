"""The words of a PDF page's text layer, with their positions."""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median

import pypdfium2
from pypdfium2 import raw as pdfium

from glossator.readers.formats.frame import Frame
from glossator.readers.layout.boxes import Box

# PDFium puts U+0002 or U+FFFE for a hyphen that ends a line.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_PRINTED = str.maketrans("\x02\ufffe", "--", "\x01")
_SHORT_NUMBER = re.compile(r"(?<!^)\d{1,3}(?=\W*$)|^\d{1,3}(?=\D)")
_ALIKE = 30  # degrees within which words count as running one way


def words_by_direction(page: pypdfium2.PdfPage) -> list[tuple[Frame, list[Box]]]:
    """The words that run each way, such as a sideways table's and its upright heading's, each in reading order."""
    shown, found = page.get_rotation(), []
    # PDFium orders the words of a line, and finds the spaces between them, as if the text were upright on the screen.
    page.set_rotation(0)
    with closing(page.get_textpage()) as unturned:
        layer = _TextLayer(page, unturned)
        for frame in layer.frames():
            if quarters := round(frame.degrees / 90) % 4:
                page.set_rotation(90 * quarters)
                with closing(page.get_textpage()) as turned:
                    found.append((frame, _TextLayer(page, turned).words(frame)))
            else:
                found.append((frame, layer.words(frame)))
    page.set_rotation(shown)
    return found


def _way(degrees: float) -> int:
    return round(degrees / _ALIKE)


class _TextLayer:
    def __init__(self, page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage) -> None:
        self._paper, self._frame = page, Frame(page, 0)
        self._page, count = text_page.raw, text_page.count_chars()
        self._text = text_page.get_text_range()
        if len(self._text) != count:  # the bulk call skips some characters, and positions are asked for by index
            self._text = "".join(chr(min(pdfium.FPDFText_GetUnicode(self._page, i), 0x10FFFF)) for i in range(count))
        self._rectangle, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y, self._font = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(128)
        self._words: defaultdict[int, list[tuple[re.Match[str], float]]] = defaultdict(list)
        for word in _WORD.finditer(self._text):
            degrees = self._direction(word.start())
            self._words[_way(degrees)].append((word, degrees))

    def frames(self) -> list[Frame]:
        """One for each way that words run, in the order of drawing. The text over a crooked scan is crooked too."""
        return [Frame(self._paper, median(degrees for _, degrees in words)) for words in self._words.values()]

    def words(self, frame: Frame) -> list[Box]:
        """Those that run the frame's way, in reading order."""
        self._frame = frame
        words = list(self._as_drawn())
        backwards = sum(
            a.baseline == b.baseline and b.right < a.right - a.size / 2 and len(b.text) <= 2 and b.text.isalpha()
            for a, b in pairwise(words)
        )
        backwards += sum(word.right <= word.left and word.text[1:].isalpha() for word in words)
        # Where a font lacks Vietnamese letters, they are drawn from another after the rest of their line.
        return list(self._by_position()) if backwards else words

    def _as_drawn(self) -> Iterator[Box]:
        for word, _ in self._words[_way(self._frame.degrees)]:
            cuts = [word.start(), word.end()]
            # A footnote's number is written against its word, which may itself be a number: "1961¹".
            if len(word[0]) < 80 and _SHORT_NUMBER.search(word[0]):
                baselines = pairwise(map(self._baseline, range(*word.span())))
                cuts[1:1] = [i for i, (a, b) in enumerate(baselines, word.start() + 1) if abs(a - b) > 1]
            yield from (self._box(start, end) for start, end in pairwise(cuts))

    def _by_position(self) -> Iterator[Box]:
        rows: list[list[Box]] = []
        for i in range(len(self._text)):
            if not pdfium.FPDFText_IsGenerated(self._page, i) and _way(self._direction(i)) == _way(self._frame.degrees):
                letter = self._box(i, i + 1)
                near = (
                    row for row in reversed(rows[-6:]) if abs(row[0].baseline - letter.baseline) < 0.5 * row[0].size
                )
                if row := next(near, None):
                    row.append(letter)
                else:
                    rows.append([letter])
        for row in rows:
            word: Box | None = None
            for letter in sorted(row, key=lambda box: box.left + box.right):
                joins = (
                    word and letter.left - word.right < 0.13 * word.size and abs(letter.baseline - word.baseline) <= 1
                )
                if word and joins and letter.text.strip():
                    word = word._replace(text=word.text + letter.text, right=max(word.right, letter.right))
                    continue
                yield from filter(None, [word])
                word = letter if letter.text.strip() else None
            yield from filter(None, [word])

    def _box(self, start: int, end: int) -> Box:
        pdfium.FPDFText_GetMatrix(self._page, start, self._matrix)
        pdfium.FPDFText_GetFontInfo(self._page, start, self._font, len(self._font), None)
        size = abs(pdfium.FPDFText_GetFontSize(self._page, start)) * math.hypot(self._matrix.c, self._matrix.d)
        text, bold = self._text[start:end].translate(_PRINTED), b"Bold" in self._font.value
        return Box(
            text, self._edges(start)[0], self._edges(end - 1)[1], self._baseline(start), round(size, 1) or 1, bold
        )

    def _direction(self, index: int) -> float:
        """In degrees, from just under 0. A negative size turns the type half round."""
        pdfium.FPDFText_GetMatrix(self._page, index, self._matrix)
        sign = math.copysign(1, pdfium.FPDFText_GetFontSize(self._page, index))
        degrees = math.degrees(math.atan2(sign * self._matrix.b, sign * self._matrix.a))
        return degrees + 360 if degrees < -_ALIKE / 2 else degrees

    def _edges(self, index: int) -> tuple[float, float]:
        pdfium.FPDFText_GetLooseCharBox(self._page, index, self._rectangle)
        return self._frame.across(self._rectangle)

    def _baseline(self, index: int) -> float:
        pdfium.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        return round(self._frame.down(self._x.value, self._y.value), 1)
