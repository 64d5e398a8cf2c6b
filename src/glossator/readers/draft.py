"""What a format's reader is given, and what it hands over: lines that are not yet cleaned and joined."""

import io
import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import BinaryIO

from glossator.language import Message
from glossator.readers import limits
from glossator.readers.grid import Grids, Mark

_FIRST_ANCHOR = 0xF0000  # a private-use plane
_MOST_NOTES = 0xFFFD
ANCHOR = re.compile("[\U000f0000-\U000ffffd]")
PAGE_END = "\f"
"""Stands in a line where a page of the original ended, until that is found."""
Piece = str | Mark


@dataclass(frozen=True, slots=True)
class File:
    """Bytes on the disk, in memory or in an archive, which may be too many to read at once."""

    name: str
    size: int
    open: Callable[[], AbstractContextManager[BinaryIO]] = field(repr=False)

    @classmethod
    def holding(cls, name: str, data: bytes) -> "File":
        limits.check_bytes(len(data), limits.FILE_BYTES, Message("the file"))
        return cls(name, len(data), partial(io.BytesIO, data))

    def read(self) -> bytes:
        limits.check_bytes(self.size, limits.FILE_BYTES, Message("the file"))
        with self.open() as stream:
            return stream.read(self.size)


@dataclass(frozen=True, slots=True)
class Unread:
    """One document as its file has it, or a row of a bulk file as JSON."""

    name: str
    data: bytes = field(repr=False)
    kind: str
    place: tuple[str, int] | None = None
    """Of a table's row: its sheet, if the file has sheets, and its number as a spreadsheet shows it."""


@dataclass(slots=True)
class Line:
    text: str
    page: int | None = None
    full: bool = False
    """The next word would not have fitted, so the break may be only a wrap."""
    set_off: bool = False
    """An indent, a gap above it or a change of weight sets the line off from the one before."""
    wrapped: bool = field(default=False, kw_only=True)
    """It is a line of hard-wrapped plain text."""


@dataclass(slots=True)
class Note:
    label: str
    text: str
    page: int | None = None


@dataclass
class Draft:
    lines: list[Line] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    typeset: bool = False
    """The lines were broken by a layout program, which may also have hyphenated them."""
    grids: Grids = field(default_factory=Grids)

    def add_paragraphs(self, pieces: Iterable[Piece]) -> None:
        unfinished: list[str] = []
        has_words = False  # then the line belongs to the cell in which it began
        for piece in pieces:
            if not isinstance(piece, str):
                self.grids.add(piece, len(self.lines) + has_words)
                continue
            *finished, rest = piece.split("\n")
            for text in finished:
                self.lines.append(Line("".join(unfinished) + text))
                unfinished, has_words = [], False
            unfinished.append(rest)
            has_words = has_words or bool(rest.strip())
        self.lines.append(Line("".join(unfinished)))

    def anchor(self, note: Note) -> str:
        """Keep a footnote. The character returned marks its place in a line, and survives cleaning."""
        self.notes.append(note)
        return chr(_FIRST_ANCHOR + len(self.notes) - 1) if len(self.notes) <= _MOST_NOTES else ""


def without_marks(pieces: Iterable[Piece]) -> str:
    return "".join(piece for piece in pieces if isinstance(piece, str))


def note_index(anchor: str) -> int:
    return ord(anchor) - _FIRST_ANCHOR
