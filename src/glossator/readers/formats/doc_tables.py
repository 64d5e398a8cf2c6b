"""The tables of a binary Word file. office-oxide parts the rows of a wide one, and runs nested ones together."""

import struct
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from glossator.readers.formats.doc_paragraphs import T_DEF_TABLE, WordFile, operands
from glossator.readers.formats.word_tables import RowLayout, WordTables
from glossator.readers.grid import Mark

# Names follow [MS-DOC].
_IN_TABLE, _TTP, _ITAP, _INNER_TABLE_CELL, _INNER_TTP, _HUGE_PAPX = 0x2416, 0x2417, 0x6649, 0x244B, 0x244C, 0x6646
_CELL_MARK = "\x07"
_TC80 = struct.Struct("<H18x")  # of which only the TCGRF matters
_HORZ_MERGE, _VERT_MERGE, _FVM_MERGE = 0x03, 0x60, 0x20


class _Role(NamedTuple):
    """What a paragraph is to a table."""

    depth: int
    ends_inner_cell: bool
    ended_row: RowLayout | None


def marked_paragraphs(file: WordFile) -> tuple[list[str], list[tuple[int, Mark]]]:
    """The paragraphs that have text, and each mark with the number of them before it."""
    texts: list[str] = []
    tables = WordTables()
    role_of = cache(lambda grpprl: _role(dict(_properties(grpprl, file))))
    try:
        for paragraph in file.paragraphs if file.is_word_97 else ():
            if paragraph.text.strip():
                texts.append(paragraph.shown)
            role = role_of(paragraph.run.grpprl)
            if role.ended_row:
                tables.end_row(len(texts), role.ended_row)
            else:
                tables.end_paragraph(len(texts), role.depth, paragraph.mark == _CELL_MARK or role.ends_inner_cell)
    except (struct.error, IndexError, OSError, TypeError):  # damaged formatting is no reason to lose the text
        return [], []
    return texts, tables.finish()


def _properties(grpprl: bytes, file: WordFile) -> Iterator[tuple[int, bytes]]:
    """Those of a wide row do not fit in their page, and are in the Data stream."""
    for sprm, operand in operands(grpprl):
        if sprm == _HUGE_PAPX:
            at = int.from_bytes(operand, "little")
            yield from operands(file.data[at + 2 : at + 2 + struct.unpack_from("<H", file.data, at)[0]])
        else:
            yield sprm, operand


def _role(properties: dict[int, bytes]) -> _Role:
    in_table, depth, ends_inner_cell, ends_row, ends_inner_row = (
        int.from_bytes(properties.get(sprm, b""), "little")
        for sprm in (_IN_TABLE, _ITAP, _INNER_TABLE_CELL, _TTP, _INNER_TTP)
    )
    layout = _layout(properties.get(T_DEF_TABLE)) if ends_row or ends_inner_row else None
    return _Role(depth or in_table, bool(ends_inner_cell), layout)


def _layout(operand: bytes | None) -> RowLayout:
    if not operand:
        return RowLayout()
    left, *rights = struct.unpack_from(f"<{operand[2] + 1}h", operand, 3)
    layout, follows_merged = RowLayout(left, rights), False
    for i, at in enumerate(range(5 + 2 * len(rights), len(operand) - _TC80.size + 1, _TC80.size)):
        (flags,) = _TC80.unpack_from(operand, at)
        # Word 97's specification and [MS-DOC] differ on which bit marks the first of the merged cells.
        if flags & _HORZ_MERGE and follows_merged:
            layout.continues[i] = "left"
        elif flags & _VERT_MERGE == _FVM_MERGE:
            layout.continues[i] = "above"
        follows_merged = bool(flags & _HORZ_MERGE)
    return layout
