"""Files to text. Reading never uses the network."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from glossator.document import Failure, Source
from glossator.errors import ReadError
from glossator.processes import CrashError, Processes, still_working
from glossator.readers import dispatch, faults, formats, limits
from glossator.readers.draft import File, Unread
from glossator.readers.folders import STANDARD_INPUT, find_files
from glossator.readers.formats.packed import Allowance
from glossator.readers.splitting import Splitter

__all__ = ["STANDARD_INPUT", "TEXT_NAME", "Reader", "find_files", "name_of", "read_text"]
TEXT_NAME = "<text>"


class Reader:
    """Splitting a file into its documents is cheap, and reading each can then be left to another process."""

    def __init__(self) -> None:
        self._isolated = Processes(limits.READER_MEMORY, limits.READER_SECONDS)

    def read_file(self, path: Path) -> Iterator[Source | Failure]:
        return map(self.read, self.split_file(path))

    def read(self, unread: Unread | Failure) -> Source | Failure:
        if isinstance(unread, Failure):
            return unread
        if unread.kind not in dispatch.NATIVE:
            return dispatch.read(unread, read_cell=self.read_text)
        try:
            return self._isolated.call(dispatch.read, unread, still_working)
        except (CrashError, TimeoutError) as error:
            return faults.failure(unread.name, error)

    def read_text(self, name: str, text: str) -> Source:
        if not formats.is_html(text):
            return dispatch.read_text(name, text)
        source = self.read(Unread(name, text.encode("utf-8-sig", "replace"), "html"))
        if isinstance(source, Failure):
            raise source.error
        return source

    def split_file(self, path: Path) -> Iterator[Unread | Failure]:
        """The documents in a file: one, or one for each row of a table and each member of an archive."""
        try:
            return self._split(_file_at(path))
        except (OSError, ReadError) as error:
            return iter([faults.failure(name_of(path), error)])

    def split_bytes(self, name: str, data: bytes) -> Iterator[Unread | Failure]:
        try:
            return self._split(File.holding(name, data))
        except ReadError as error:
            return iter([Failure(name, error)])

    def _split(self, file: File) -> Iterator[Unread | Failure]:
        return Splitter(self._isolated, Allowance.of(file)).split(file)


def name_of(path: Path) -> str:
    """The source of the document in a file. Those of its rows or members start with it."""
    return os.fsencode(path).decode(errors="replace")


def _file_at(path: Path) -> File:
    name = name_of(path)
    if path == STANDARD_INPUT:
        return File.holding(name, sys.stdin.buffer.read(limits.FILE_BYTES + 1))
    if path.is_dir():
        os.scandir(path).close()  # to raise if it is one that may not be listed
        if path.is_symlink() and next(find_files(path)) != path:
            raise ReadError("a link to a folder, which is read only if it is given by name")
        raise ReadError("the folder holds no documents")
    if path.is_file():
        return File(name, path.stat().st_size, partial(_open, path.absolute()))
    with path.open("rb") as pipe:
        return File.holding(name, pipe.read(limits.FILE_BYTES + 1))


def _open(path: Path) -> BinaryIO:
    return path.open("rb")


def read_text(text: str) -> Source:
    return dispatch.read_text(TEXT_NAME, text)
