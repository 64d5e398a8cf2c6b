"""Which files of a folder or an archive are read, and in what order. The reader's uploads.js passes over the same."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path, PurePath
from typing import TypeVar

STANDARD_INPUT = Path("-")
Entry = TypeVar("Entry")
# Lock files and working copies of Office, and what Windows and macOS leave in folders. A Windows share stores the
# carriage return of macOS's "Icon" as U+F00D.
_CLUTTER = re.compile(
    r"(?is)\.[_~#].*|~\$.*|~.*\.tmp|icon[\r\uf00d]|(?:eh)?thumbs\.db|desktop\.ini|__macosx|\$recycle\.bin"
    r"|system volume information"
)
# No program's own file has such a suffix. ".icloud" stands in for a document that has not been downloaded.
_DOCUMENT = re.compile(r"(?i)\.(?:pdf|docx?|rtf|odt|icloud)\Z")


def find_files(paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> Iterator[Path]:
    """Each file given, and the files in each folder, in order. What cannot be listed is passed on to fail by name."""
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        found = _walk(path) if path != STANDARD_INPUT and os.path.isdir(path) else iter(())  # noqa: PTH112 (never raises)
        yield next(found, path)
        yield from found


def _walk(folder: Path, is_attached: bool = False) -> Iterator[Path]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder
        return
    attachments = _attachments(entry.name for entry in entries)
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            if not _is_skipped(entry.name):
                yield from _walk(Path(entry.path), is_attached or entry.name in attachments)
        elif (entry.is_symlink() or entry.is_file()) and not _is_skipped(entry.name, is_attached):
            yield Path(entry.path)


def in_order(members: Iterable[tuple[tuple[str, ...], Entry]]) -> Iterator[tuple[str, Entry]]:
    """An archive's members, by the steps of their paths, as if unpacked. Two of one name both go on."""
    ordered = sorted(members, key=lambda member: member[0])
    attachments = {
        (*folder, name)
        for folder, group in groupby(ordered, key=lambda member: member[0][:-1])
        for name in _attachments(path[-1] for path, _ in group)
    }
    times = Counter[str]()
    for (*folders, name), entry in ordered:
        is_attached = any(
            tuple(folders[: at + 1]) in attachments for at, step in enumerate(folders) if "_files" in step
        )
        if not (any(map(_is_skipped, folders)) or _is_skipped(name, is_attached)):
            times[path := "/".join([*folders, name])] += 1
            suffix = PurePath(name).suffix
            yield f"{path.removesuffix(suffix)} ({times[path]}){suffix}" if times[path] > 1 else path, entry


def _attachments(names: Iterable[str]) -> set[str]:
    """A browser keeps the pictures and scripts of "page.html" in "page_files"."""
    return {f"{PurePath(name).stem}_files" for name in names if name.endswith((".html", ".htm"))}


def _is_skipped(name: str, is_attached: bool = False) -> bool:
    return bool(_CLUTTER.fullmatch(name)) or ((is_attached or name.startswith(".")) and not _DOCUMENT.search(name))
