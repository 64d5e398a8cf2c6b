"""Join the data set's files by id in a scratch database, so that memory does not grow with them."""

import hashlib
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple, Self

import msgspec

from glossator.errors import OutputError
from glossator.registers.rows import Row

_TABLES = """
CREATE TABLE rows (name TEXT PRIMARY KEY, id TEXT, key TEXT, issued TEXT, admitted INTEGER, row BLOB);
CREATE INDEX rows_by_id ON rows (id);
CREATE TABLE changes (target TEXT, actor TEXT, change TEXT, PRIMARY KEY (target, actor, change)) WITHOUT ROWID;
CREATE TABLE seen (file TEXT, id TEXT, digest BLOB, PRIMARY KEY (file, id, digest)) WITHOUT ROWID;
BEGIN
"""
_PAIRS = "changes JOIN rows AS own ON own.id = target JOIN rows AS other ON other.id = actor"
_IS_BACKWARD = "coalesce(other.issued < own.issued OR other.key = own.key, 0)"


class Staged(NamedTuple):
    name: str
    row: Row
    changes: list[tuple[str, str]]
    """What was done to it, and the key of the document that did it."""


def digest_as_id(contents: bytes) -> str:
    return f"~{hashlib.sha256(contents).hexdigest()[:24]}"


class Staging:
    def __init__(self) -> None:
        self._connection = sqlite3.connect("", isolation_level=None)  # a file that SQLite deletes itself
        self._connection.executescript(_TABLES)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._connection.close()
        if isinstance(error, sqlite3.Error):
            raise OutputError(f"the scratch file in the temporary folder failed ({error})") from error

    def name(self, file: str, row_id: str, contents: bytes) -> str | None:
        """The id, or "ID#2" for its second row. None for a row that only repeats another."""
        digest = hashlib.sha256(contents).digest()[:12]
        if not self._connection.execute("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", [file, row_id, digest]).rowcount:
            return None
        query = "SELECT count(*) FROM seen WHERE file = ? AND id = ?"
        (place,) = self._connection.execute(query, [file, row_id]).fetchone()
        return row_id if place == 1 else f"{row_id}#{place}"

    def add_row(self, name: str, row_id: str, key: str, row: Row, is_admitted: bool, is_sound: bool) -> None:
        """A row outside the limit, or with a fault, is not imported, but may still act on one that is."""
        issued = row.identity.issued and row.identity.issued.isoformat()
        packed = msgspec.msgpack.encode(row) if is_admitted and is_sound else None
        values = [name, row_id or None, key, issued, is_admitted, packed]
        self._connection.execute("INSERT INTO rows VALUES (?, ?, ?, ?, ?, ?)", values)

    def add_change(self, target: str, actor: str, change: str) -> None:
        self._connection.execute("INSERT OR IGNORE INTO changes VALUES (?, ?, ?)", [target, actor, change])

    def __len__(self) -> int:
        return self._count("SELECT count(row) FROM rows")

    def __iter__(self) -> Iterator[Staged]:
        changing = (
            f"SELECT DISTINCT change, other.key FROM {_PAIRS} WHERE own.name = ? AND NOT {_IS_BACKWARD} ORDER BY 2"
        )
        for name, packed in self._connection.execute("SELECT name, row FROM rows WHERE row NOT NULL"):
            changes = self._connection.execute(changing, [name]).fetchall()
            yield Staged(name, msgspec.msgpack.decode(packed, type=Row), changes)

    def is_admitted(self, row_id: str) -> bool | None:
        """None if no row has the id."""
        (admitted,) = self._connection.execute("SELECT max(admitted) FROM rows WHERE id = ?", [row_id]).fetchone()
        return None if admitted is None else bool(admitted)

    def keys(self, row_id: str) -> list[str]:
        return [key for (key,) in self._connection.execute("SELECT key FROM rows WHERE id = ?", [row_id])]

    def count_without_text(self, file: str) -> int:
        held = "SELECT 1 FROM seen WHERE file = ? AND seen.id = rows.id"
        return self._count(f"SELECT count(*) FROM rows WHERE admitted AND NOT EXISTS ({held})", file)

    def count_unknown_actors(self) -> int:
        admitted, listed = "SELECT id FROM rows WHERE admitted", "SELECT 1 FROM rows WHERE id = actor"
        return self._count(f"SELECT count(*) FROM changes WHERE target IN ({admitted}) AND NOT EXISTS ({listed})")

    def count_backward(self) -> int:
        """The changes that a document would have made to itself, or to a later one."""
        return self._count(f"SELECT count(*) FROM {_PAIRS} WHERE own.admitted AND {_IS_BACKWARD}")

    def _count(self, query: str, *parameters: str) -> int:
        return int(self._connection.execute(query, parameters).fetchone()[0])
