"""Binary Word files, through office-oxide."""

import io
import re
import struct
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

import office_oxide
import olefile

from glossator.readers.draft import Draft, Note, Piece
from glossator.readers.formats import alignment, doc_characters, doc_numbering, doc_tables, foreign
from glossator.readers.formats.doc_paragraphs import WordFile
from glossator.readers.grid import End, Mark

_ENCRYPTED = 0x01  # fEncrypted, in byte 11 of the file information block


def read(data: bytes) -> Draft:
    with olefile.OleFileIO(io.BytesIO(data), raise_defects=olefile.DEFECT_FATAL) as container:
        if int.from_bytes(container.openstream("WordDocument").read(12)[11:]) & _ENCRYPTED:
            raise foreign.password_protected()
        try:
            data, signs = doc_characters.as_shown(WordFile(container), data)
        except (struct.error, IndexError, OSError, TypeError):  # damaged formatting is no reason to lose the text
            signs = {}
    with olefile.OleFileIO(io.BytesIO(data), raise_defects=olefile.DEFECT_FATAL) as container:
        file = WordFile(container)
        labelled = doc_numbering.labelled_paragraphs(file)
        marked, marks = doc_tables.marked_paragraphs(file)
    draft = Draft()
    sections = office_oxide.Document.from_bytes(data, "doc").to_ir()["sections"]
    paragraphs = [text for section in sections for text in _paragraphs(section["elements"], draft)]
    counterparts = alignment.counterparts([*map(_letters, marked)], [*map(_letters, paragraphs)]) if marks else []
    theirs = list(map(_letters, paragraphs)) if labelled else []
    if signs:
        paragraphs = [text.translate(signs) for text in paragraphs]
        draft.notes = [Note(note.label, note.text.translate(signs)) for note in draft.notes]
    if labelled:
        # The two readings differ where one has dropped a field or a deletion, so they are aligned.
        ours = [_letters(text) for _, text in labelled]
        for _, start, end, their_start, their_end in SequenceMatcher(None, ours, theirs).get_opcodes():
            for (label, _), i in zip(labelled[start:end], range(their_start, their_end), strict=False):
                paragraphs[i] = label + paragraphs[i]
    draft.add_paragraphs(_with_marks(paragraphs, marks, counterparts))
    return draft


def _with_marks(
    paragraphs: Sequence[str], marks: Sequence[tuple[int, Mark]], counterparts: Sequence[range]
) -> Iterator[Piece]:
    """A paragraph that only office-oxide has, such as a text box's, stays outside the cells on either side of it."""
    given = 0
    for place, mark in marks:
        if isinstance(mark, End) or place == len(counterparts):
            due = counterparts[place - 1].stop if place else 0
        else:
            due = counterparts[place].start
        yield from (f"{text}\n" for text in paragraphs[given:due])
        yield mark
        given = max(given, due)
    yield "\n".join(paragraphs[given:])


def _paragraphs(node: Any, draft: Draft) -> Iterator[str]:
    if isinstance(node, list):
        for child in node:
            yield from _paragraphs(child, draft)
    elif node.get("type") in ("paragraph", "heading"):
        text = "".join("\n" if run["type"] == "line_break" else run.get("text", "") for run in node["content"])
        if text.replace("\xad", "").strip():
            yield text
    elif node.get("type") in ("footnote", "endnote"):
        if node.get("marker") != "comment":
            draft.notes.append(Note(str(len(draft.notes) + 1), " ".join(_paragraphs(node["content"], draft))))
    else:
        for part in ("content", "rows", "cells", "items", "nested"):
            yield from _paragraphs(node.get(part) or [], draft)


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text)
