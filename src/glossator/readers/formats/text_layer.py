"""The words of a PDF page's text layer, with their positions."""

import ctypes
import math
import re
from collections.abc import Iterator
from itertools import pairwise

import pypdfium2
from pypdfium2 import raw as pdfium

from glossator.readers.layout.typesetting import Box

# PDFium puts U+0002 or U+FFFE for a hyphen that ends a line.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_PRINTED = str.maketrans("\x02\ufffe", "--", "\x01")
_SHORT_NUMBER = re.compile(r"(?<!^)\d{1,3}(?=\W*$)|^\d{1,3}(?=\D)")
_QUARTER_TURNS = ((1, 0), (0, 1), (-1, 0), (0, -1))


class TextLayer:
    def __init__(self, text_page: pypdfium2.PdfTextPage) -> None:
        self._page, count = text_page.raw, text_page.count_chars()
        self._text = text_page.get_text_range()
        if len(self._text) != count:  # the bulk call skips some characters, and positions are asked for by index
            self._text = "".join(chr(min(pdfium.FPDFText_GetUnicode(self._page, i), 0x10FFFF)) for i in range(count))
        angles = [pdfium.FPDFText_GetCharAngle(self._page, count * i // 9) for i in range(9)]
        turns = [round(angle / (math.pi / 2)) % 4 for angle in angles] if count else [0]
        self._cos, self._sin = _QUARTER_TURNS[max(turns, key=turns.count)]
        self._rectangle, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y, self._font = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(128)

    def words(self) -> list[Box]:
        """In reading order."""
        words = list(self._as_drawn())
        backwards = sum(
            a.baseline == b.baseline and b.right < a.right - a.size / 2 and len(b.text) <= 2 and b.text.isalpha()
            for a, b in pairwise(words)
        )
        backwards += sum(word.right <= word.left and word.text[1:].isalpha() for word in words)
        # Where a font lacks Vietnamese letters, they are drawn from another after the rest of their line.
        return list(self._by_position()) if backwards else words

    def _as_drawn(self) -> Iterator[Box]:
        for word in _WORD.finditer(self._text):
            cuts = [word.start(), word.end()]
            # A footnote's number is written against its word, which may itself be a number: "1961¹".
            if len(word[0]) < 80 and _SHORT_NUMBER.search(word[0]):
                baselines = pairwise(map(self._baseline, range(*word.span())))
                cuts[1:1] = [i for i, (a, b) in enumerate(baselines, word.start() + 1) if abs(a - b) > 1]
            yield from (self._box(start, end) for start, end in pairwise(cuts))

    def _by_position(self) -> Iterator[Box]:
        rows: list[list[Box]] = []
        for i in range(len(self._text)):
            if not pdfium.FPDFText_IsGenerated(self._page, i):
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

    # Both give coordinates in which the text runs rightwards and its lines follow downwards.

    def _edges(self, index: int) -> list[float]:
        box = self._rectangle
        pdfium.FPDFText_GetLooseCharBox(self._page, index, box)
        return sorted([box.left * self._cos - box.top * self._sin, box.right * self._cos - box.bottom * self._sin])

    def _baseline(self, index: int) -> float:
        pdfium.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        return round(-self._x.value * self._sin - self._y.value * self._cos, 1)
