"""Files to text. Reading never uses the network."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from glossator.document import Failure, Source
from glossator.errors import ReadError
from glossator.language import Message
from glossator.processes import CrashError, Processes, still_working
from glossator.readers import dispatch, formats, limits
from glossator.readers.draft import Unread

STANDARD_INPUT = Path("-")
TEXT_NAME = "<text>"
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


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
            return _stopped(unread.name, error)

    def read_text(self, name: str, text: str) -> Source:
        if not formats.is_html(text):
            return dispatch.read_text(name, text)
        source = self.read(Unread(name, text.encode("utf-8-sig", "replace"), "html"))
        if isinstance(source, Failure):
            raise source.error
        return source

    def split_file(self, path: Path) -> Iterator[Unread | Failure]:
        """The documents in a file: one, or one for each row of a bulk file."""
        name = os.fsencode(path).decode(errors="replace")
        try:
            if path == STANDARD_INPUT:
                return self.split_bytes(name, sys.stdin.buffer.read(limits.FILE_BYTES + 1))
            with path.open("rb") as file:
                kind = formats.detect(name, file.peek(formats.HEAD))
                if kind in dispatch.BULK and path.is_file():
                    return self._rows(name, path.resolve(), kind)
                limits.check_bytes(path.stat().st_size, limits.FILE_BYTES, Message("the file"))
                return self.split_bytes(name, file.read(limits.FILE_BYTES + 1))  # a pipe has no size to ask for
        except IsADirectoryError:
            cause = ReadError("the folder holds no documents")
        except OSError as error:
            cause = ReadError("{cause}", cause=(error.strerror or str(error)).lower())
        except ReadError as error:
            cause = error
        return iter([Failure(name, cause)])

    def split_bytes(self, name: str, data: bytes) -> Iterator[Unread | Failure]:
        try:
            limits.check_bytes(len(data), limits.FILE_BYTES, Message("the file"))
            if not data.strip():
                raise ReadError("the file is empty")
        except ReadError as error:
            return iter([Failure(name, error)])
        kind = formats.detect(name, data)
        return self._rows(name, data, kind) if kind in dispatch.BULK else iter([Unread(name, data, kind)])

    def _rows(self, name: str, file: Path | bytes, kind: str) -> Iterator[Unread | Failure]:
        native = kind in dispatch.NATIVE
        rows = self._isolated.stream(dispatch.rows, name, file, kind) if native else dispatch.rows(name, file, kind)
        try:
            yield next(rows, Failure(name, ReadError("the file has no rows")))
            yield from rows
        except (CrashError, TimeoutError) as error:
            yield _stopped(name, error)


def _stopped(name: str, error: Exception) -> Failure:
    if isinstance(error, TimeoutError):
        return Failure(
            name, ReadError("reading it took over the limit of {seconds} seconds", seconds=limits.READER_SECONDS)
        )
    return Failure(name, ReadError("its reader crashed; the file may be damaged"))


def read_text(text: str) -> Source:
    return dispatch.read_text(TEXT_NAME, text)


def find_files(paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> Iterator[Path]:
    """Each file given, and the files in each folder, in order. What cannot be listed is passed on to fail by name."""
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        found = _walk(path) if path != STANDARD_INPUT and os.path.isdir(path) else iter(())  # noqa: PTH112 (never raises)
        yield next(found, path)
        yield from found


def _walk(folder: Path) -> Iterator[Path]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder
        return
    # A browser keeps the pictures and scripts of "page.html" in "page_files".
    attachments = {f"{Path(entry.name).stem}_files" for entry in entries if entry.name.endswith((".html", ".htm"))}
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name.lower() in _SYSTEM_FILES or entry.name in attachments:
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(Path(entry.path))
        elif entry.is_file() or (entry.is_symlink() and not entry.is_dir()):
            yield Path(entry.path)
