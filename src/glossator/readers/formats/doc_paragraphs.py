"""The paragraphs of a binary Word file, with the properties that office-oxide leaves out. Names follow [MS-DOC]."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from struct import unpack_from
from typing import NamedTuple

import olefile

T_DEF_TABLE = 0xD608
PARAGRAPH_MARK = re.compile("[\r\x07\x0c]")
_STSHF, _PLCF_BTE_PAPX, _CLX = 1, 13, 33  # places in FibRgFcLcb97
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)
_WORD_97 = 0xC0
_PARAGRAPH_STYLE, _CHARACTER_STYLE = 1, 2
_LONGEST_CHAIN = 20  # a damaged file may base a style on itself
_FIELD_CODE = re.compile("\x13[^\x13\x14\x15]*")


class Run(NamedTuple):
    """Paragraphs that are formatted alike."""

    start: int
    style: int
    grpprl: bytes


class TextPiece(NamedTuple):
    offset: int
    width: int
    """The bytes of each character."""
    text: str


class Style(NamedTuple):
    base: int
    papx: bytes
    chpx: bytes


class Paragraph(NamedTuple):
    text: str
    mark: str
    """The character that ends it."""
    run: Run

    @property
    def shown(self) -> str:
        return _FIELD_CODE.sub("", self.text)


class WordFile:
    def __init__(self, container: olefile.OleFileIO) -> None:
        self._container = container
        self.stream = container.openstream("WordDocument").read()
        self.is_word_97 = unpack_from("<H", self.stream, 2)[0] >= _WORD_97

    @cached_property
    def _table(self) -> bytes:
        return bytes(self._container.openstream("1Table" if self.stream[11] & 2 else "0Table").read())

    @cached_property
    def data(self) -> bytes:
        return bytes(self._container.openstream("Data").read())

    def part(self, place: int, to_end: bool = False) -> bytes:
        offset, size = unpack_from("<II", self.stream, 154 + 8 * place)
        return self._table[offset : None if to_end and size else offset + size]

    def formatted_pages(self, place: int) -> Iterator[bytes]:
        """The FKPs that a table lists."""
        bins = self.part(place)
        count = (len(bins) - 4) // 8
        for number in unpack_from(f"<{count}I", bins, 4 * (count + 1)):
            offset = 512 * (number & 0x3FFFFF)
            yield self.stream[offset : offset + 512]

    @cached_property
    def runs(self) -> list[Run]:
        runs = (run for page in self.formatted_pages(_PLCF_BTE_PAPX) for run in _runs(page))
        return sorted(runs, key=lambda run: run.start)

    def run_at(self, offset: int) -> Run:
        return self.runs[bisect_right(self.runs, offset, key=lambda run: run.start) - 1]

    @cached_property
    def pieces(self) -> list[TextPiece]:
        """All the text: the body's, and then that of the footnotes, headers and text boxes."""
        return list(_pieces(self.stream, self.part(_CLX)))

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """Those of the body."""
        paragraphs, carried, (left,) = [], "", unpack_from("<I", self.stream, 0x4C)
        for offset, width, whole in self.pieces:
            text, left, start = whole[:left], max(0, left - len(whole)), 0
            for mark in PARAGRAPH_MARK.finditer(text):
                run = self.run_at(offset + width * mark.start())
                paragraphs.append(Paragraph(carried + text[start : mark.start()], mark[0], run))
                carried, start = "", mark.end()
            carried += text[start:]
        return paragraphs

    @cached_property
    def _styles(self) -> dict[int, Style]:
        return dict(_styles(self.part(_STSHF)))

    def style_chain(self, style: int) -> list[Style]:
        """A style, and then those on which it is based."""
        chain: list[Style] = []
        while style in self._styles and len(chain) < _LONGEST_CHAIN:
            chain.append(self._styles[style])
            style = chain[-1].base
        return chain


def operands(grpprl: bytes) -> Iterator[tuple[int, bytes]]:
    """Each Sprm with its operand."""
    at = 0
    while at + 3 <= len(grpprl):
        (sprm,) = unpack_from("<H", grpprl, at)
        size_bytes = 2 if sprm == T_DEF_TABLE else 1
        size = _OPERAND_SIZES[sprm >> 13] or 1 + int.from_bytes(grpprl[at + 2 : at + 2 + size_bytes], "little")
        yield sprm, grpprl[at + 2 : at + 2 + size]
        at += 2 + size


def _pieces(word: bytes, clx: bytes) -> Iterator[TextPiece]:
    at = 0
    while clx[at] == 1:
        at += 3 + unpack_from("<H", clx, at + 1)[0]
    count = (unpack_from("<I", clx, at + 1)[0] - 4) // 12
    positions = unpack_from(f"<{count + 1}I", clx, at + 5)
    for piece in range(count):
        (fc,) = unpack_from("<I", clx, at + 5 + 4 * (count + 1) + 8 * piece + 2)
        offset, width = ((fc & 0x3FFFFFFF) // 2, 1) if fc & 0x40000000 else (fc, 2)
        raw = word[offset : offset + width * (positions[piece + 1] - positions[piece])]
        text = raw.decode("cp1252", "replace") if width == 1 else "".join(map(chr, memoryview(raw).cast("H")))
        yield TextPiece(offset, width, text)


def _runs(page: bytes) -> Iterator[Run]:
    for run, start in enumerate(unpack_from(f"<{page[511]}I", page)):
        at = 2 * page[4 * (page[511] + 1) + 13 * run]
        papx = page[at + 1 : at + 2 * page[at]] if page[at] else page[at + 2 : at + 2 + 2 * page[at + 1]]
        yield Run(start, int.from_bytes(papx[:2], "little"), papx[2:]) if at else Run(start, 0, b"")


def _styles(stsh: bytes) -> Iterator[tuple[int, Style]]:
    header, count, base_size = unpack_from("<3H", stsh)
    at = 2 + header
    for number in range(count):
        std, at = _sized(stsh, at)
        if std and (kind := std[2] & 0xF) in (_PARAGRAPH_STYLE, _CHARACTER_STYLE):
            upx = base_size + 4 + 2 * unpack_from("<H", std, base_size)[0]
            papx, upx = _sized(std, upx) if kind == _PARAGRAPH_STYLE else (b"", upx)
            yield number, Style(unpack_from("<H", std, 2)[0] >> 4, papx[2:], _sized(std, upx)[0])


def _sized(data: bytes, at: int) -> tuple[bytes, int]:
    """The bytes whose count stands at `at`, and the even place after them."""
    size = int.from_bytes(data[at : at + 2], "little")
    return data[at + 2 : at + 2 + size], at + 2 + size + size % 2
