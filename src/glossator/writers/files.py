"""Files that are written whole or not at all, under their own suffix, and never over a library or a Word file."""

import hashlib
import os
import re
import secrets
import shutil
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TextIO
from urllib.parse import quote

from glossator.errors import OutputError

SUFFIXES = {
    "text": (".txt", ".text", ".log"),
    "json": (".json",),
    "build": (".json",),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv",),
    "html": (".html", ".htm"),
    "markdown": (".md", ".markdown"),
    "parquet": (".parquet",),
    "graphml": (".graphml", ".xml"),
    "docx": (".docx",),
    "akn": (".xml", ".akn"),
}
WORD_MAKER = "Glossator"
_NEVER_WRITTEN = re.compile(
    r"\.(?:pdf|do[ct][xm]?|od[tsp]|rtf|xls[xmb]?|pptx?|tsv|mht(?:ml)?|db|sqlite3?|zip|gz|xz|bz2|tar|7z|rar|png|jpe?g"
    r"|gif|tiff?|svg|gexf|gml|ya?ml|toml|onnx)"
)
_BESIDE_A_DATABASE = re.compile(r"-(?:wal|shm|journal)$")


def check_output(path: Path, form: str) -> None:
    """Refuse a name that promises another format. One that promises none will do for any."""
    _spare_databases(path)
    own = SUFFIXES.get(form, ())
    for suffix in {path.suffix.lower(), path.resolve().suffix.lower() if path.is_file() else ""} - set(own):
        if _NEVER_WRITTEN.fullmatch(suffix) or any(suffix in others for others in SUFFIXES.values()):
            advice = f"end the name with {own[0]}" if own else "name a folder"
            raise OutputError(f"{path}: cannot write {form} as {suffix}; {advice}, or give another --format")
    if form == "docx" and path.is_file() and path.stat().st_size and not _is_our_word_file(path):
        raise OutputError(
            f"{path}: was not last saved by Glossator, or is a commented copy of your own file, "
            "and is never written over; give another name"
        )


def word_seal(package: zipfile.ZipFile) -> bytes:
    """The zip comment of a Word file that is wholly ours. Any edit breaks it, whatever the editor keeps."""
    members = [(member.filename, member.CRC, member.file_size) for member in package.infolist()]
    return f"{WORD_MAKER} {hashlib.sha256(ascii(members).encode()).hexdigest()}".encode()


def _is_our_word_file(path: Path) -> bool:
    """Any other may be the user's own law or contract, or one of ours that they have edited since."""
    try:
        with zipfile.ZipFile(path) as package:
            return package.comment == word_seal(package)
    except (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile):
        return False


def _spare_databases(path: Path) -> None:
    """A library that is in use may have its mark only in its log, so every SQLite file is spared."""
    file = Path(_BESIDE_A_DATABASE.sub("", os.path.realpath(path)))
    if not os.path.isfile(file) or not file.stat().st_size:  # noqa: PTH113 (never raises)
        return
    try:
        # Only SQLite may open it: closing any other handle on it would drop this process's locks.
        with closing(sqlite3.connect(f"file:{quote(os.fsencode(file))}?immutable=1", uri=True)) as probe:
            is_database = probe.execute("PRAGMA page_count").fetchone()[0] and file.stat().st_size > 1
    except sqlite3.Error as error:
        is_database = error.sqlite_errorcode != sqlite3.SQLITE_NOTADB  # one that is damaged may yet be mended
    if is_database:
        raise OutputError(f"{path}: is a library, or a part of one, and is never written over")


@contextmanager
def write_whole(path: Path, encoding: str = "utf-8", scratch: Path | None = None) -> Iterator[TextIO]:
    """A file that takes its place on disk only once it is complete. Until then it lies beside it or in `scratch`."""
    _spare_databases(path)
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        with path.open("w", encoding=encoding) as stream:
            yield stream
        return
    target = path.resolve()
    partial = (scratch or target.parent) / f".{secrets.token_hex(6)}.partial"
    try:
        with partial.open("x", encoding=encoding, errors="replace", newline="") as stream:
            if target.exists() and os.name != "nt":  # there it would only make the partial file undeletable
                shutil.copymode(target, partial)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _replace(target, partial, path)
    except OSError as error:
        raise OutputError(f"{path}: cannot be written ({error.strerror})") from error
    finally:
        partial.unlink(missing_ok=True)


def _replace(target: Path, partial: Path, name: Path) -> None:
    try:
        partial.replace(target)
    except PermissionError as error:
        if os.name != "nt":
            raise
        raise OutputError(
            f"{name}: is open in another program, or read-only; close it, or give another name"
        ) from error
