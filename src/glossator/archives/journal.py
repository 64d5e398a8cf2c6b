"""The results of a run so far, kept beside its output until that is complete."""

import hashlib
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from glossator.archives.recipe import Ticket
from glossator.errors import GlossatorError
from glossator.writers import json

_SETUP = """
PRAGMA page_size = 32768;
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, document BLOB NOT NULL);
"""


class Journal:
    """A key stands for a document's name, its bytes and the recipe, so a stale result is never found."""

    pack = staticmethod(json.encode)

    def __init__(self, connection: sqlite3.Connection, folder: Path) -> None:
        self._connection = connection
        self.folder = folder
        """Also the place for the output while it is being written, where the next run clears it away."""

    def __len__(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM results").fetchone()[0])

    def recall(self, ticket: Ticket) -> bytes | None:
        row = self._connection.execute("SELECT document FROM results WHERE key = ?", [_key(ticket)]).fetchone()
        return row[0] if row else None

    def keep(self, ticket: Ticket, document: bytes) -> bytes:
        self._connection.execute("INSERT OR IGNORE INTO results VALUES (?, ?)", [_key(ticket), document])
        return document


def _key(ticket: Ticket) -> bytes:
    return hashlib.sha256(f"{ticket.recipe} {ticket.digest} {ticket.name}".encode()).digest()


@contextmanager
def open_journal(output: Path) -> Iterator[Journal]:
    """It outlasts the block only if the block fails and there are results to keep."""
    target = output.resolve()
    folder = target.with_name(f".{target.name[-60:]}.resume")  # hidden, so that it is never taken for input
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise GlossatorError(f"{output}: cannot be written ({error.strerror})") from error
    worth_keeping = True
    try:
        with closing(sqlite3.connect(folder / "results.db", timeout=1, isolation_level=None)) as connection:
            connection.executescript(_SETUP)
            for abandoned in folder.glob(".*.partial"):
                abandoned.unlink()
            journal = Journal(connection, folder)
            try:
                yield journal
                worth_keeping = False
            finally:
                worth_keeping = worth_keeping and len(journal) > 0
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise GlossatorError(f"{output}: another run is writing it") from error
        raise GlossatorError(f"{folder}: cannot keep the run's progress ({error}); delete it to start again") from error
    finally:
        if not worth_keeping:
            shutil.rmtree(folder, ignore_errors=True)
