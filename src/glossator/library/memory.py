"""What was worked out from a library, kept while its file is closed. A server opens the file for each request."""

import os
import sqlite3
import time
from pathlib import Path

from glossator.language import Language
from glossator.library.citator import Citator

Stamp = tuple[int, ...]
_COARSEST_CLOCK = 2  # seconds; two writes within one tick of a file system's clock may leave the same time
_MOST_USES = 200  # a citator forgets nothing, and would come to hold the whole library


def stamp_of(library: Path) -> Stamp | None:
    """It changes whenever the library does. None while that cannot be told, as during a write and just after."""
    log = Path(f"{os.path.realpath(library)}-wal")
    try:
        logged = log.stat().st_size  # first, since a write passes from the log to the file
    except OSError:
        logged = 0
    try:
        file = library.stat()
    except OSError:
        return None
    if logged or time.time() - file.st_mtime <= _COARSEST_CLOCK:
        return None
    return file.st_dev, file.st_ino, file.st_mtime_ns, file.st_size


class Memory:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._stamp: Stamp | None = None
        self._citators: dict[Language, Citator] = {}
        self._uses = 0

    def citator(self, library: Path, connection: sqlite3.Connection, language: Language) -> Citator:
        """For the transaction that the connection is in."""
        connection.execute("SELECT 1 FROM entries LIMIT 1").fetchall()  # its view is fixed by its first read
        stamp = None if connection.total_changes else stamp_of(library)
        if not stamp or stamp != self._stamp or self._uses == _MOST_USES:
            self._stamp, self._citators, self._uses = stamp, {}, 0
        self._uses += 1
        if language not in self._citators:
            self._citators[language] = Citator(connection, language)
        return self._citators[language]
