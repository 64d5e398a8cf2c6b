"""The automatic numbers of a binary Word file, which office-oxide leaves out. Names follow [MS-DOC]."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from struct import unpack_from

import olefile

from glossator.readers.formats.numbering import Level, Style, WordLists

_STYLES: dict[int, Style] = {1: "I", 2: "i", 3: "A", 4: "a", 22: "01", 23: "bullet", 255: ""}
_STSHF, _PLCF_BTE_PAPX, _CLX, _PLF_LST, _PLF_LFO = 1, 13, 33, 73, 74  # places in FibRgFcLcb97
_ILVL, _ILFO, _T_DEF_TABLE = 0x260A, 0x460B, 0xD608
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)
_WORD_97 = 0xC0
_LONGEST_PATTERN = 40
_FIELD_CODE = re.compile("\x13[^\x13\x14\x15]*")

Properties = dict[int, int]


def labelled_paragraphs(container: olefile.OleFileIO) -> list[tuple[str, str]]:
    """The label and text of each paragraph of the body that has text; nothing if no paragraph is numbered."""
    word = container.openstream("WordDocument").read()
    if unpack_from("<H", word, 2)[0] < _WORD_97:
        return []
    table = container.openstream("1Table" if word[11] & 2 else "0Table").read()

    def part(place: int, to_end: bool = False) -> bytes:
        offset, size = unpack_from("<II", word, 154 + 8 * place)
        return bytes(table[offset : None if to_end and size else offset + size])

    if not part(_PLF_LFO):
        return []
    styles = _styles(part(_STSHF))
    runs = sorted(_paragraph_runs(word, part(_PLCF_BTE_PAPX)), key=lambda run: run[0])
    # Old templates carry hundreds of unused lists, some of them damaged.
    if not any((styles.get(style, {}) | direct).get(_ILFO) for _, style, direct in runs):
        return []
    lists = _lists(part(_PLF_LST, to_end=True), part(_PLF_LFO))
    paragraphs = []
    for text, mark in _paragraphs(word, part(_CLX)):
        _, style, direct = runs[bisect_right(runs, mark, key=lambda run: run[0]) - 1]
        properties = styles.get(style, {}) | direct
        label = lists.label(properties.get(_ILFO), properties.get(_ILVL, 0))
        if text.strip():
            paragraphs.append((label, _FIELD_CODE.sub("", text)))
    return paragraphs if any(label for label, _ in paragraphs) else []


def _paragraphs(word: bytes, clx: bytes) -> Iterator[tuple[str, int]]:
    """Each paragraph, from the piece table, with the offset in the file of the mark that ends it."""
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
            yield carried + text[start : mark.start()], offset + width * mark.start()
            carried, start = "", mark.end()
        carried += text[start:]


def _paragraph_runs(word: bytes, bins: bytes) -> Iterator[tuple[int, int, Properties]]:
    """Where each run of paragraph formatting starts, with its style and its own properties."""
    count = (len(bins) - 4) // 8
    for number in unpack_from(f"<{count}I", bins, 4 * (count + 1)):
        page = word[512 * (number & 0x3FFFFF) : 512 * (number & 0x3FFFFF) + 512]
        for run, start in enumerate(unpack_from(f"<{page[511]}I", page)):
            at = 2 * page[4 * (page[511] + 1) + 13 * run]
            papx = page[at + 1 : at + 2 * page[at]] if page[at] else page[at + 2 : at + 2 + 2 * page[at + 1]]
            yield (start, int.from_bytes(papx[:2], "little"), _properties(papx[2:])) if at else (start, 0, {})


def _properties(grpprl: bytes) -> Properties:
    found, at = {}, 0
    while at + 3 <= len(grpprl) and (sprm := unpack_from("<H", grpprl, at)[0]) != _T_DEF_TABLE:
        size = _OPERAND_SIZES[sprm >> 13] or 1 + grpprl[at + 2]
        if sprm in (_ILVL, _ILFO):
            found[sprm] = int.from_bytes(grpprl[at + 2 : at + 2 + size], "little")
        at += 2 + size
    return found


def _styles(stsh: bytes) -> dict[int, Properties]:
    header, count, base_size = unpack_from("<3H", stsh)
    own: dict[int, tuple[int, Properties]] = {}
    at = 2 + header
    for style in range(count):
        (size,) = unpack_from("<H", stsh, at)
        std, at = stsh[at + 2 : at + 2 + size], at + 2 + size + size % 2
        if size and std[2] & 0xF == 1:  # a paragraph style
            upx = base_size + 4 + 2 * unpack_from("<H", std, base_size)[0]
            grpprl = std[upx + 4 : upx + 2 + int.from_bytes(std[upx : upx + 2], "little")]
            own[style] = unpack_from("<H", std, 2)[0] >> 4, _properties(grpprl)

    def inherited(style: int, depth: int) -> Properties:
        return inherited(own[style][0], depth - 1) | own[style][1] if depth and style in own else {}

    return {style: inherited(style, depth=20) for style in own}


def _level(data: bytes, at: int) -> tuple[Level, int]:
    """The LVL at `at`, and where it ends."""
    start, number_format = unpack_from("<iB", data, at)
    at += 28 + data[at + 24] + data[at + 25]
    end = at + 2 + 2 * unpack_from("<H", data, at)[0]
    pattern = re.sub(
        "[\0-\x08]", lambda place: f"%{ord(place[0]) + 1}", data[at + 2 : end].decode("utf-16-le", "replace")
    )
    if len(pattern) > _LONGEST_PATTERN:  # the table has lost its step; no label is better than a wrong one
        pattern = ""
    return Level(pattern, _STYLES.get(number_format, "1"), start), end


def _lists(plf_lst: bytes, plf_lfo: bytes) -> WordLists:
    definitions: dict[int, dict[int, Level]] = {}
    count = int.from_bytes(plf_lst[:2], "little")
    at = 2 + 28 * count
    for lstf in range(2, 2 + 28 * count, 28):
        levels = definitions[unpack_from("<i", plf_lst, lstf)[0]] = {}
        for depth in range(1 if plf_lst[lstf + 26] & 1 else 9):
            levels[depth], at = _level(plf_lst, at)

    lists = WordLists()
    (count,) = unpack_from("<I", plf_lfo)
    at = 4 + 16 * count
    for instance in range(count):
        lsid, overrides = unpack_from("<i8xB", plf_lfo, 4 + 16 * instance)
        levels, restarts = dict(definitions.get(lsid, {})), {}
        at += 4
        for _ in range(overrides):
            start, flags = unpack_from("<iB", plf_lfo, at)
            at += 8
            if flags & 0x20:  # fFormatting
                levels[flags & 0xF], at = _level(plf_lfo, at)
                start = levels[flags & 0xF].start
            if flags & 0x10:  # fStartAt
                restarts[flags & 0xF] = start
        lists.define(instance + 1, lsid, levels, restarts)
    return lists
