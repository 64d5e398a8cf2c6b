"""What office-oxide misses in a binary Word file: hidden text, and symbols. Names follow [MS-DOC].

It takes no corrections, so they are made in a copy of the file, character for character.
"""

import io
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from struct import unpack_from

import olefile

from glossator.readers.formats import symbols
from glossator.readers.formats.doc_paragraphs import PARAGRAPH_MARK, WordFile, operands

_PLCF_BTE_CHPX, _STTBF_FFN = 12, 15  # places in FibRgFcLcb97
_VANISH, _ISTD, _FTC, _SYMBOL = 0x083C, 0x4A30, 0x4A4F, 0x6A09
_AS_STYLE, _OPPOSITE = 0x80, 0x81  # of a ToggleOperand
_UNSEEN = "\x1f"  # an optional hyphen
_STAND_INS = "".join(map(chr, range(0xFF, 0xAD, -1)))


def as_shown(file: WordFile, data: bytes) -> tuple[bytes, dict[int, str]]:
    """The corrected file, and the signs that some of its letters stand for, since its text may have one byte each."""
    if not file.is_word_97:
        return data, {}
    stream = bytearray(file.stream)
    spare = (letter for letter in _STAND_INS if all(letter not in piece.text for piece in file.pieces))
    stand_ins: dict[str, str] = {}
    for at, width, sign in _corrections(file):
        if sign != _UNSEEN and width == 1:
            sign = stand_ins.get(sign) or stand_ins.setdefault(sign, next(spare, "?"))
        stream[at : at + width] = ord(sign).to_bytes(width, "little")
    if stream == file.stream:
        return data, {}
    copy = io.BytesIO(data)
    with olefile.OleFileIO(copy, write_mode=True) as container:
        container.write_stream("WordDocument", bytes(stream))
        return copy.getvalue(), {ord(letter): sign for sign, letter in stand_ins.items() if letter != "?"}


def _corrections(file: WordFile) -> Iterator[tuple[int, int, str]]:
    """The offset and width of each character that shows as something else, and what it shows as."""
    fonts, runs = _fonts(file.part(_STTBF_FFN)), sorted(_runs(file))

    @cache
    def of_style(style: int) -> tuple[bool, str]:
        hidden, font = False, ""
        for based in reversed(file.style_chain(style)):
            own = dict(operands(based.chpx))
            hidden, font = _toggle(own.get(_VANISH), hidden), fonts.get(own.get(_FTC, b""), font)
        return hidden, font

    @cache
    def look(grpprl: bytes, paragraph_style: int) -> tuple[bool, str, str]:
        own = dict(operands(grpprl))
        hidden, font = of_style(paragraph_style)
        if _ISTD in own:
            toggles, styled_font = of_style(int.from_bytes(own[_ISTD], "little"))
            hidden, font = hidden != toggles, styled_font or font
        symbol = own.get(_SYMBOL)
        sign = symbols.sign(int.from_bytes(symbol[2:], "little"), fonts.get(symbol[:2], "")) if symbol else ""
        return _toggle(own.get(_VANISH), hidden), fonts.get(own.get(_FTC, b""), font), sign

    starts = [start for start, _ in runs]
    for at, width, text, paragraph_style in _stretches(file, starts):
        hidden, font, sign = look(runs[bisect_right(starts, at) - 1][1], paragraph_style)
        if hidden or sign or symbols.is_symbolic(font):
            for i, letter in enumerate(text):
                shown = _UNSEEN if hidden else sign or symbols.shown(letter, font)
                if letter >= " " and shown != letter:  # the marks of paragraphs, cells and fields stay
                    yield at + width * i, width, shown


def _stretches(file: WordFile, starts: list[int]) -> Iterator[tuple[int, int, str, int]]:
    """The text in stretches of one run and one paragraph, from the last, since a paragraph's mark holds its style."""
    style = 0
    for offset, width, text in reversed(file.pieces):
        inside = starts[bisect_right(starts, offset) : bisect_right(starts, offset + width * len(text) - 1)]
        marks = {mark.end() for mark in PARAGRAPH_MARK.finditer(text)}
        cuts = {0, len(text), *marks, *((start - offset) // width for start in inside)}
        for end, start in pairwise(sorted(cuts, reverse=True)):
            if end in marks:
                style = file.run_at(offset + width * (end - 1)).style
            yield offset + width * start, width, text[start:end], style


def _toggle(operand: bytes | None, inherited: bool) -> bool:
    setting = operand[0] if operand else _AS_STYLE
    return inherited if setting == _AS_STYLE else not inherited if setting == _OPPOSITE else bool(setting)


def _fonts(sttbf: bytes) -> dict[bytes, str]:
    """By their number, as an operand has it."""
    fonts, at = {}, 4
    for number in range(int.from_bytes(sttbf[:2], "little")):
        ffn, at = sttbf[at + 1 : at + 1 + sttbf[at]], at + 1 + sttbf[at]
        fonts[number.to_bytes(2, "little")] = ffn[39:].decode("utf-16-le", "replace").partition("\0")[0]
    return fonts


def _runs(file: WordFile) -> Iterator[tuple[int, bytes]]:
    """Where each run's text starts, and its properties."""
    for page in file.formatted_pages(_PLCF_BTE_CHPX):
        for run, start in enumerate(unpack_from(f"<{page[511]}I", page)):
            at = 2 * page[4 * (page[511] + 1) + run]
            yield start, page[at + 1 : at + 1 + page[at]] if at else b""
