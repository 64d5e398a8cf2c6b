"""The findings that a user has accepted, each with a note."""

import sqlite3

from glossator.checks import Finding
from glossator.errors import LibraryError, NotFoundError


def note_on(connection: sqlite3.Connection, finding: str) -> str | None:
    row = connection.execute("SELECT note FROM waivers WHERE finding = ?", [finding]).fetchone()
    return row["note"] if row else None


def save(connection: sqlite3.Connection, finding: Finding, note: str) -> None:
    if finding.verdict == "ok":
        raise LibraryError("finding {finding} passes, and needs no waiver", finding=finding.id)
    if not note.strip():
        raise LibraryError("a waiver needs a note that says why")
    connection.execute("INSERT OR REPLACE INTO waivers VALUES (?, ?)", [finding.id, note.strip()])


def delete(connection: sqlite3.Connection, finding: str) -> None:
    if not connection.execute("DELETE FROM waivers WHERE finding = ?", [finding]).rowcount:
        raise NotFoundError("no waived finding has the id {finding}", finding=finding)
