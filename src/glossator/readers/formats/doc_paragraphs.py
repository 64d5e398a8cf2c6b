"""The paragraphs of a binary Word file, with the properties that office-oxide leaves out. Names follow [MS-DOC]."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from struct import unpack_from
from typing import NamedTuple

import olefile

T_DEF_TABLE = 0xD608
_PLCF_BTE_PAPX, _CLX = 13, 33  # places in FibRgFcLcb97
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)
_WORD_97 = 0xC0
_FIELD_CODE = re.compile("\x13[^\x13\x14\x15]*")


class Run(NamedTuple):
    """Paragraphs that are formatted alike."""

    start: int
    style: int
    grpprl: bytes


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
        self._word = container.openstream("WordDocument").read()
        self.is_word_97 = unpack_from("<H", self._word, 2)[0] >= _WORD_97

    @cached_property
    def _table(self) -> bytes:
        return bytes(self._container.openstream("1Table" if self._word[11] & 2 else "0Table").read())

    @cached_property
    def data(self) -> bytes:
        return bytes(self._container.openstream("Data").read())

    def part(self, place: int, to_end: bool = False) -> bytes:
        offset, size = unpack_from("<II", self._word, 154 + 8 * place)
        return self._table[offset : None if to_end and size else offset + size]

    @cached_property
    def runs(self) -> list[Run]:
        return sorted(_runs(self._word, self.part(_PLCF_BTE_PAPX)), key=lambda run: run.start)

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """Those of the body."""
        return [
            Paragraph(text, mark, self.runs[bisect_right(self.runs, offset, key=lambda run: run.start) - 1])
            for text, mark, offset in _paragraphs(self._word, self.part(_CLX))
        ]


def operands(grpprl: bytes) -> Iterator[tuple[int, bytes]]:
    """Each Sprm with its operand."""
    at = 0
    while at + 3 <= len(grpprl):
        (sprm,) = unpack_from("<H", grpprl, at)
        size_bytes = 2 if sprm == T_DEF_TABLE else 1
        size = _OPERAND_SIZES[sprm >> 13] or 1 + int.from_bytes(grpprl[at + 2 : at + 2 + size_bytes], "little")
        yield sprm, grpprl[at + 2 : at + 2 + size]
        at += 2 + size


def _paragraphs(word: bytes, clx: bytes) -> Iterator[tuple[str, str, int]]:
    """Each paragraph, from the piece table, with the mark that ends it and that mark's offset in the file."""
    at = 0
    while clx[at] == 1:
        at += 3 + unpack_from("<H", clx, at + 1)[0]
    count = (unpack_from("<I", clx, at + 1)[0] - 4) // 12
    positions = [min(cp, unpack_from("<I", word, 0x4C)[0]) for cp in unpack_from(f"<{count + 1}I", clx, at + 5)]
    carried = ""
    for piece in range(count):
        (fc,) = unpack_from("<I", clx, at + 5 + 4 * (count + 1) + 8 * piece + 2)
        offset, width = ((fc & 0x3FFFFFFF) // 2, 1) if fc & 0x40000000 else (fc, 2)
        raw = word[offset : offset + width * (positions[piece + 1] - positions[piece])]
        text = raw.decode("cp1252", "replace") if width == 1 else "".join(map(chr, memoryview(raw).cast("H")))
        start = 0
        for mark in re.finditer("[\r\x07\x0c]", text):
            yield carried + text[start : mark.start()], mark[0], offset + width * mark.start()
            carried, start = "", mark.end()
        carried += text[start:]


def _runs(word: bytes, bins: bytes) -> Iterator[Run]:
    count = (len(bins) - 4) // 8
    for number in unpack_from(f"<{count}I", bins, 4 * (count + 1)):
        page = word[512 * (number & 0x3FFFFF) : 512 * (number & 0x3FFFFF) + 512]
        for run, start in enumerate(unpack_from(f"<{page[511]}I", page)):
            at = 2 * page[4 * (page[511] + 1) + 13 * run]
            papx = page[at + 1 : at + 2 * page[at]] if page[at] else page[at + 2 : at + 2 + 2 * page[at + 1]]
            yield Run(start, int.from_bytes(papx[:2], "little"), papx[2:]) if at else Run(start, 0, b"")
