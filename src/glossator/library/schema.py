"""The library's file format: one SQLite database. docs/library.md describes it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from glossator.errors import LibraryError

FORMAT = 1
APPLICATION_ID = 0x474C4F53  # "GLOS"
ROLE_COLUMNS = (
    "preamble fac rlc issue arg_petitioner arg_respondent analysis sta pre_relied pre_not_relied ratio rpc none".split()  # noqa: SIM905
)
SEARCH_COLUMNS = ("title", "body", *ROLE_COLUMNS)
_WAIT_SECONDS = 60

# `contents` and `corrections` are what the user stored. The other tables only index `contents`.
_TABLES = f"""
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL UNIQUE,
    fingerprint TEXT NOT NULL,
    jurisdiction TEXT NOT NULL,
    key TEXT NOT NULL,
    type TEXT,
    issued TEXT,
    enacted INTEGER NOT NULL,
    length INTEGER NOT NULL,
    preferred INTEGER NOT NULL,
    identity TEXT NOT NULL
);
CREATE INDEX entries_by_key ON entries (key);
CREATE INDEX entries_by_date ON entries (enacted, issued);
CREATE TABLE contents (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    outline BLOB NOT NULL,
    document BLOB NOT NULL
);
CREATE TABLE aliases (
    alias TEXT NOT NULL,
    key TEXT NOT NULL,
    own INTEGER NOT NULL,
    target TEXT NOT NULL,
    uses INTEGER NOT NULL,
    PRIMARY KEY (alias, key, own, target)
) WITHOUT ROWID;
CREATE INDEX aliases_by_key ON aliases (key);
CREATE TABLE citations (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    handle TEXT NOT NULL,
    relation TEXT NOT NULL,
    target TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX citations_by_entry ON citations (entry);
CREATE INDEX citations_by_handle ON citations (handle);
CREATE TABLE effects (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    handle TEXT NOT NULL,
    action TEXT NOT NULL,
    effect TEXT NOT NULL,
    quote TEXT NOT NULL
);
CREATE INDEX effects_by_entry ON effects (entry);
CREATE INDEX effects_by_handle ON effects (handle, action);
CREATE TABLE corrections (
    event TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    verdict TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX corrections_by_key ON corrections (key);
CREATE VIRTUAL TABLE words USING fts5({", ".join(SEARCH_COLUMNS)}, content='');
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT}
"""


def connect(path: Path, create: bool) -> sqlite3.Connection:
    """Open a library. Any other file is refused before anything is written to it."""
    with reported(path):
        exists = path.exists() and _is_library(path)
        if not exists and not create:
            raise LibraryError(f"{path}: no library here yet; fill one with `glossator add`")
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")  # a removed contract must not linger in free pages
        if not exists:
            connection.execute("PRAGMA journal_mode = WAL")  # so that readers work during a write
            with transaction(connection, write=True):
                if not connection.execute("PRAGMA application_id").fetchone()[0]:  # another process may have won
                    for statement in _TABLES.split(";"):
                        connection.execute(statement)
        return connection


def _is_library(path: Path) -> bool:
    """False for a file that holds nothing yet, which is what an interrupted creation leaves."""
    if path.is_dir():
        raise LibraryError(f"{path}: a folder, not a library file")
    # Only SQLite may open the file: closing any other handle on it would drop this process's locks.
    with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as probe:
        try:
            probe.execute("PRAGMA query_only = ON")
            query = "SELECT * FROM pragma_application_id, pragma_user_version, pragma_schema_version, pragma_page_count"
            application, version, changes, pages = probe.execute(query).fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise LibraryError(f"{path}: not a Glossator library") from error
            raise
    is_one_byte = not pages and path.stat().st_size == 1  # which SQLite takes for an empty database
    if application != APPLICATION_ID and (application or version or changes or is_one_byte):
        raise LibraryError(f"{path}: not a Glossator library")
    if version > FORMAT:
        raise LibraryError(f"{path}: the library has format {version}, from a newer Glossator; upgrade to open it")
    return bool(application)


@contextmanager
def transaction(connection: sqlite3.Connection, write: bool = False) -> Iterator[None]:
    """All or nothing for a write; one unchanging view for a read."""
    if connection.in_transaction:
        yield
        return
    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        connection.commit()
    finally:
        connection.rollback()


@contextmanager
def reported(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise LibraryError(f"{path}: {error}") from error
    except OSError as error:
        raise LibraryError(f"{path}: {error.strerror}") from error
