"""Files to text. Reading never uses the network."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from glossator.document import Failure, Source
from glossator.errors import ReadError
from glossator.readers import cleaning, formats, limits, plain
from glossator.readers.isolation import IsolatedReader

STANDARD_INPUT = Path("-")
TEXT_NAME = "<text>"
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


class Reader:
    def __init__(self) -> None:
        self._isolated = IsolatedReader()

    def read_file(self, path: Path) -> Iterator[Source | Failure]:
        """The documents in a file: one, or one for each row of a bulk file."""
        name = os.fsencode(path).decode(errors="replace")
        try:
            if path == STANDARD_INPUT:
                data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
            else:
                limits.check_bytes(path.stat().st_size, limits.FILE_BYTES, "the file")
                with path.open("rb") as file:
                    data = file.read(limits.FILE_BYTES + 1)  # a pipe has no size to ask for
        except IsADirectoryError:
            yield Failure(name, ReadError("the folder holds no documents"))
        except OSError as error:
            yield Failure(name, ReadError((error.strerror or str(error)).lower()))
        except ReadError as error:
            yield Failure(name, error)
        else:
            yield from self.read_bytes(name, data)

    def read_bytes(self, name: str, data: bytes) -> Iterator[Source | Failure]:
        try:
            limits.check_bytes(len(data), limits.FILE_BYTES, "the file")
            if not data.strip():
                raise ReadError("the file is empty")
        except ReadError as error:
            yield Failure(name, error)
            return
        kind = formats.detect(name, data)
        results = (self._isolated.read if kind in formats.NATIVE else formats.read)(name, data, kind)
        yield next(results, Failure(name, ReadError("the file has no rows")))
        yield from results


def read_text(text: str) -> Source:
    return cleaning.finish(TEXT_NAME, plain.read(text))


def find_files(paths: Iterable[Path]) -> Iterator[Path]:
    """Each file given, and the files in each folder, in order. What cannot be listed is passed on to fail by name."""
    for path in paths:
        found = list(_walk(path)) if path != STANDARD_INPUT and os.path.isdir(path) else []  # noqa: PTH112 (never raises)
        yield from found or [path]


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
