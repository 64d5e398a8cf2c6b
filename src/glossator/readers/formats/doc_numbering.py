"""The automatic numbers of a binary Word file, which office-oxide leaves out. Names follow [MS-DOC]."""

import re
from itertools import takewhile
from struct import unpack_from

from glossator.readers.formats.doc_paragraphs import T_DEF_TABLE, WordFile, operands
from glossator.readers.formats.numbering import Level, Style, WordLists

_STYLES: dict[int, Style] = {1: "I", 2: "i", 3: "A", 4: "a", 22: "01", 23: "bullet", 255: ""}
_PLF_LST, _PLF_LFO = 73, 74  # places in FibRgFcLcb97
_ILVL, _ILFO = 0x260A, 0x460B
_LEGAL, _NO_RESTART = 0x04, 0x08  # of an LVLF
_LONGEST_PATTERN = 40

Properties = dict[int, int]


def labelled_paragraphs(file: WordFile) -> list[tuple[str, str]]:
    """The label and text of each paragraph of the body that has text; nothing if no paragraph is numbered."""
    if not file.is_word_97 or not file.part(_PLF_LFO):
        return []
    styles = {style: _of_style(file, style) for style in {run.style for run in file.runs}}
    numbering = {run: styles[run.style] | _properties(run.grpprl) for run in file.runs}
    # Old templates carry hundreds of unused lists, some of them damaged.
    if not any(properties.get(_ILFO) for properties in numbering.values()):
        return []
    lists = _lists(file.part(_PLF_LST, to_end=True), file.part(_PLF_LFO))
    paragraphs = []
    for paragraph in file.paragraphs:
        properties = numbering[paragraph.run]
        label = lists.label(properties.get(_ILFO), properties.get(_ILVL, 0))
        if paragraph.text.strip():
            paragraphs.append((label, paragraph.shown))
    return paragraphs if any(label for label, _ in paragraphs) else []


def _properties(grpprl: bytes) -> Properties:
    own = takewhile(lambda prl: prl[0] != T_DEF_TABLE, operands(grpprl))  # the rest are a row's
    return {sprm: int.from_bytes(operand, "little") for sprm, operand in own if sprm in (_ILVL, _ILFO)}


def _of_style(file: WordFile, style: int) -> Properties:
    return dict(item for based in reversed(file.style_chain(style)) for item in _properties(based.papx).items())


def _level(data: bytes, at: int) -> tuple[Level, int]:
    """The LVL at `at`, and where it ends."""
    start, number_format, flags, restart_limit = unpack_from("<iBB20xB", data, at)
    at += 28 + data[at + 24] + data[at + 25]
    end = at + 2 + 2 * unpack_from("<H", data, at)[0]
    pattern = re.sub(
        "[\0-\x08]", lambda place: f"%{ord(place[0]) + 1}", data[at + 2 : end].decode("utf-16-le", "replace")
    )
    if len(pattern) > _LONGEST_PATTERN:  # the table has lost its step; no label is better than a wrong one
        pattern = ""
    restarted_by = restart_limit if flags & _NO_RESTART else Level.restarted_by
    return Level(pattern, _STYLES.get(number_format, "1"), start, restarted_by, bool(flags & _LEGAL)), end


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
