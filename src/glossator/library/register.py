"""The rows of imported registers. They are stored as the register has them, and weighed only when asked about."""

import hashlib
import sqlite3
from dataclasses import dataclass, replace
from datetime import date

import msgspec

from glossator.answers import Listing
from glossator.document import Identity
from glossator.library.handles import as_target
from glossator.library.store import Outcome, compact, file_names
from glossator.vietnam.front import subject_key

OWN_KEY = "listed:"
"""Starts the key of a row that does not say enough to tell its document from every other."""


@dataclass(frozen=True, slots=True)
class Register:
    name: str
    as_of: date
    origin: str
    """The file, folder or data set from which it was last imported."""
    rows: int


def listings(connection: sqlite3.Connection, key: str) -> list[Listing]:
    """What every register says of a document, the newest first. One register may have several rows for it."""
    rows = connection.execute("SELECT * FROM listings WHERE key = ? ORDER BY as_of DESC, register, row", [key])
    return [_listing(row) for row in rows]


def keys_about(connection: sqlite3.Connection, subject: str) -> list[str]:
    """The documents whose title has this `subject_key`."""
    query = "SELECT DISTINCT key FROM listings WHERE subject = ?"
    return sorted(key for (key,) in connection.execute(query, [subject]))


def keys_changing(connection: sqlite3.Connection, since: date, until: date) -> list[str]:
    """The documents that start or end on one of these days, or between them."""
    query = "SELECT key FROM listings WHERE effective BETWEEN ?1 AND ?2 OR ended BETWEEN ?1 AND ?2"
    return sorted({key for (key,) in connection.execute(query, [since.isoformat(), until.isoformat()])})


def as_of(connection: sqlite3.Connection) -> date | None:
    """The date of the newest register."""
    (newest,) = connection.execute("SELECT max(as_of) FROM registers").fetchone()
    return date.fromisoformat(newest) if newest else None


def registers(connection: sqlite3.Connection) -> list[Register]:
    query = "SELECT *, (SELECT count(*) FROM listings WHERE register = name) FROM registers ORDER BY name"
    return [
        Register(name, date.fromisoformat(day), origin, rows) for name, day, origin, rows in connection.execute(query)
    ]


def called(connection: sqlite3.Connection, name: str) -> Register | None:
    return next((one for one in registers(connection) if one.name == name), None)


def key_of(name: str, row: str, identity: Identity) -> str:
    return identity.key or OWN_KEY + hashlib.sha256(f"{name}\0{row}".encode()).hexdigest()[:14]


def describe(connection: sqlite3.Connection, name: str, origin: str) -> None:
    """Record a register, after its rows. Its date is that of its newest row."""
    connection.execute("DELETE FROM registers WHERE name = ?", [name])
    newest = "SELECT register, max(as_of), ?2 FROM listings WHERE register = ?1 GROUP BY register"
    connection.execute(f"INSERT INTO registers {newest}", [name, origin])


def listing_at(connection: sqlite3.Connection, name: str, row: str) -> Listing | None:
    found = connection.execute("SELECT * FROM listings WHERE register = ? AND row = ?", [name, row]).fetchone()
    return _listing(found) if found else None


def rows_of(connection: sqlite3.Connection, name: str) -> list[str]:
    return [row for (row,) in connection.execute("SELECT row FROM listings WHERE register = ?", [name])]


def put(connection: sqlite3.Connection, row: str, listing: Listing) -> Outcome:
    """Keep a row, in place of the one that its register had under that id. A new date alone is no change."""
    name, identity = listing.register, listing.identity
    if not identity.key:
        identity = replace(identity, key=key_of(name, row, identity))
        listing = replace(listing, identity=identity)
    earlier = listing_at(connection, name, row)
    if earlier and replace(earlier, as_of=listing.as_of) == listing:
        if earlier.as_of != listing.as_of:
            redate = "UPDATE listings SET as_of = ? WHERE register = ? AND row = ?"
            connection.execute(redate, [listing.as_of.isoformat(), name, row])
        return "unchanged"
    if earlier:
        delete(connection, name, row)
    days = [day and day.isoformat() for day in (identity.effective, listing.ended)]
    actors = [msgspec.json.encode(keys).decode() for keys in (listing.ended_by, listing.amended_by)]
    found_by = [name, row, listing.as_of.isoformat(), identity.key, subject_key(identity.title), *days]
    connection.execute(
        "INSERT INTO listings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [*found_by, listing.state, listing.wording, compact(identity), *actors],
    )
    file_names(connection, [(True, as_target(identity))], 1)
    return "replaced" if earlier else "added"


def delete(connection: sqlite3.Connection, name: str, row: str) -> None:
    if listing := listing_at(connection, name, row):
        file_names(connection, [(True, as_target(listing.identity))], -1)
        connection.execute("DELETE FROM listings WHERE register = ? AND row = ?", [name, row])


def remove(connection: sqlite3.Connection, name: str) -> int:
    """Take out a register. Returns how many rows it had."""
    rows = rows_of(connection, name)
    for row in rows:
        delete(connection, name, row)
    connection.execute("DELETE FROM registers WHERE name = ?", [name])
    return len(rows)


def _listing(row: sqlite3.Row) -> Listing:
    return Listing(
        row["register"],
        date.fromisoformat(row["as_of"]),
        msgspec.json.decode(row["identity"], type=Identity),
        row["state"],
        row["wording"],
        row["ended"] and date.fromisoformat(row["ended"]),
        msgspec.json.decode(row["ended_by"], type=tuple[str, ...]),
        msgspec.json.decode(row["amended_by"], type=tuple[str, ...]),
    )
