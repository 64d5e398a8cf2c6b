"""A library's file: opening it, also where it cannot be written; transactions; and erasing what was removed."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from glossator.errors import LibraryError
from glossator.language import Message
from glossator.library import schema
from glossator.library.migration import migrate

_WAIT_SECONDS = 60
_REFUSED = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
_CAUSES = {
    str(cause): cause
    for cause in (
        Message("database is locked"),
        Message("database or disk is full"),
        Message("database disk image is malformed"),
        Message("disk I/O error"),
    )
}
"""The words of SQLite that a user is likely to meet."""


class Database:
    """Any file but a library is refused before anything is written to it."""

    def __init__(self, path: Path, create: bool, missing_ok: bool = False, read_only: bool = False) -> None:
        """With `missing_ok`, a file that is not there is read as an empty library, and is not made."""
        self.path = path
        self._file = Path(os.path.realpath(path))
        self._log = Path(f"{self._file}-wal")
        self._has_written = self._erases_at_commit = False
        self.transactions = 0
        """How many have begun."""
        self._unwritable: Path | None = None
        self._state: tuple[int, ...] | None = None
        """For a file that is read without locks: how it stood when it was opened."""
        with self._reported():
            if path.is_dir():
                raise LibraryError("{path}: a folder, not a library file", path=path)
            if path.exists():
                self._unwritable = path if read_only else self._first_unwritable()
            elif missing_ok:
                self.connection = _connect(":memory:")
                schema.create(self.connection)
                self._unwritable = path
                return
            elif create:
                self._file.parent.mkdir(parents=True, exist_ok=True)
            else:
                raise self._missing()
            try:
                self._open(create)
            except sqlite3.OperationalError as error:
                # `os.access` does not see the access lists of Windows.
                if self._unwritable or error.sqlite_errorcode & 0xFF not in _REFUSED or not path.exists():
                    raise
                self._unwritable = self._file.parent
                self._open(create)

    def close(self) -> None:
        with closing(self.connection):
            if self._has_written and not self.connection.in_transaction:
                self._has_written = False
                self._erase()

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing for a write; one unchanging view for a read."""
        if write and self._unwritable and not self.path.exists():
            raise self._missing()
        if write and self._unwritable:
            raise LibraryError(
                "{library}: can only be read, since {file} is read-only", library=self.path, file=self._unwritable.name
            )
        with self._reported():
            if self.connection.in_transaction:
                yield self.connection
                return
            if self._state and self._state != self._state_now():
                self.connection.close()
                self._open(create=False)
            self.transactions += 1
            with _transaction(self.connection, write):
                yield self.connection
            self._has_written |= write
            if self._erases_at_commit:
                self._erases_at_commit = False
                self._erase()
            if self._state and self._state[:3] != self._state_now()[:3]:
                raise LibraryError("{library}: it was changed while it was being read; ask again", library=self.path)

    def erase_after_commit(self) -> None:
        """Otherwise it waits for `close`, since it rewrites the whole file."""
        self._erases_at_commit = True

    def _erase(self) -> None:
        """Clear the words of deleted texts out of the search index, the file's spare room and its log.

        Each deletion leaves a row in `erasures`, so an erasure that is cut short is done by the next writer.
        """
        connection = self.connection
        try:
            (owed,) = connection.execute("SELECT max(id) FROM erasures").fetchone()
            if owed is None:
                return
            for index in ("words", "wording_words"):
                connection.execute(f"INSERT INTO {index} ({index}) VALUES ('optimize')")  # until then FTS5 marks them
            connection.execute("VACUUM")
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise sqlite3.OperationalError("another program is still reading it")
            connection.execute("DELETE FROM erasures WHERE id <= ?", [owed])
        except sqlite3.Error as error:
            self._has_written = False
            raise LibraryError(
                "{library}: the change is made, but removed words could not be erased from the file ({cause});"
                " the next command that writes to it will try again",
                library=self.path,
                cause=error,
            ) from error

    def _open(self, create: bool) -> None:
        self.connection = self._connect_to_read() if self._unwritable else _connect(_uri(self._file))
        try:
            version = self._format()
            if not version and (self._unwritable or not create):
                raise self._missing()
            if version < schema.FORMAT and self._unwritable:
                uri, _ = _upgraded_in_memory(_Snapshot(self.connection, self._file, self._state_now()))
                self.connection.close()
                self.connection, self._state = _connect(uri), self._state_now()
            elif version < schema.FORMAT:
                self._upgrade(version)
            self.connection.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            self.connection.close()
            raise

    def _connect_to_read(self) -> sqlite3.Connection:
        """SQLite would make a log and its index beside the file, read-only like it, and they would block writers."""
        self._state = self._state_now()
        if not self._state[-1]:
            return _connect(_uri(self._file, "immutable=1"))
        if Path(f"{self._file}-shm").exists():  # a writer is at work, or was killed
            self._state = None
            return _connect(_uri(self._file, "mode=ro"))
        # The log was copied without its index, which an exclusive reader keeps in memory.
        connection = _connect(_uri(self._file, f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"))
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        return connection

    def _upgrade(self, version: int) -> None:
        if not version:
            self.connection.execute("PRAGMA journal_mode = WAL")  # so that readers work during a write
        try:
            with _transaction(self.connection, write=True):
                if version := self._format():  # read again, since another process may have come first
                    migrate(self.connection, version)
                else:
                    schema.create(self.connection)
        except sqlite3.Error as error:
            if not version or error.sqlite_errorcode & 0xFF in _REFUSED:
                raise
            raise LibraryError(
                "{library}: could not be upgraded ({cause}), and is as it was", library=self.path, cause=error
            ) from error
        self._has_written = True

    def _format(self) -> int:
        """0 for a file that holds nothing yet, which is what an interrupted creation leaves."""
        query = "SELECT * FROM pragma_application_id, pragma_user_version, pragma_schema_version, pragma_page_count"
        try:
            application, version, changes, pages = self.connection.execute(query).fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise LibraryError("{library}: not a Glossator library", library=self.path) from error
            raise
        is_one_byte = not changes and pages <= 1 and self._file.stat().st_size == 1  # SQLite takes it for empty
        if application != schema.APPLICATION_ID and (application or version or changes or is_one_byte):
            raise LibraryError("{library}: not a Glossator library", library=self.path)
        if version > schema.FORMAT:
            raise LibraryError(
                "{library}: the library has format {version}, from a newer Glossator; upgrade to open it",
                library=self.path,
                version=version,
            )
        return int(version)

    def _first_unwritable(self) -> Path | None:
        needed = (self._file, self._file.parent, self._log, Path(f"{self._file}-shm"))
        effective = os.access in os.supports_effective_ids
        return next((p for p in needed if not os.access(p, os.W_OK, effective_ids=effective) and p.exists()), None)

    def _state_now(self) -> tuple[int, ...]:
        """Only SQLite may open the file: closing any other handle on it would drop this process's locks."""
        file = self._file.stat()
        try:
            logged = self._log.stat().st_size
        except FileNotFoundError:
            logged = 0
        return file.st_ino, file.st_mtime_ns, file.st_size, logged

    def _missing(self) -> LibraryError:
        return LibraryError("{library}: no library here yet; fill one with `glossator add`", library=self.path)

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise LibraryError("{library}: {cause}", library=self.path, cause=_CAUSES.get(str(error), error)) from error
        except OSError as error:
            raise LibraryError("{library}: {cause}", library=self.path, cause=error.strerror) from error


@dataclass(frozen=True)
class _Snapshot:
    connection: sqlite3.Connection = field(compare=False)
    file: Path
    state: tuple[int, ...]


@lru_cache(maxsize=1)  # the server opens its library for each request
def _upgraded_in_memory(snapshot: _Snapshot) -> tuple[str, sqlite3.Connection]:
    """The address of the copy, and the connection that keeps it alive."""
    uri = f"file:{secrets.token_hex(8)}?mode=memory&cache=shared"
    copy = _connect(uri)
    snapshot.connection.backup(copy)
    with _transaction(copy, write=True):
        migrate(copy, copy.execute("PRAGMA user_version").fetchone()[0])
    return uri, copy


def _uri(file: Path, parameters: str = "") -> str:
    return f"file:{quote(os.fsencode(file))}?{parameters}"


def _connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, timeout=_WAIT_SECONDS, isolation_level=None, uri=True)
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA secure_delete = ON")
    return connection


@contextmanager
def _transaction(connection: sqlite3.Connection, write: bool) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        connection.commit()
    finally:
        connection.rollback()
