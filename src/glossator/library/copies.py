"""The copies of a document: where they differ, and which one the user has chosen."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import PurePath

from glossator.answers import Copy
from glossator.document import Effect, Identity, from_json
from glossator.errors import LibraryError
from glossator.language import Message, Translator
from glossator.library import store
from glossator.library.statements import Statement, described, statements
from glossator.version import analysis_version

_MOST_TOLD = 3


def of(connection: sqlite3.Connection, key: str, say: Translator) -> list[Copy]:
    query = "SELECT id, copy, chosen, preferred, version FROM entries WHERE key = ? ORDER BY copy"
    rows = connection.execute(query, [key]).fetchall()
    said = [said_by(connection, row["id"]) if len(rows) > 1 else set() for row in rows]
    agreed = set.intersection(*said) if said else set()
    speakers = _able_to_speak(connection, key)
    sources = "SELECT source FROM sources WHERE entry = ? ORDER BY source"
    return [
        Copy(
            row["copy"],
            key,
            tuple(source for (source,) in connection.execute(sources, [row["id"]])),
            bool(row["chosen"]),
            bool(row["preferred"]),
            row["version"] != analysis_version(),
            described(own - agreed, say),
            row["id"] in speakers,
        )
        for row, own in zip(rows, said, strict=True)
    ]


def keys_with_several(connection: sqlite3.Connection) -> list[str]:
    return [key for (key,) in connection.execute("SELECT key FROM entries GROUP BY key HAVING count(*) > 1")]


def said_by(connection: sqlite3.Connection, entry: int) -> set[Statement]:
    (identity,) = connection.execute("SELECT identity FROM entries WHERE id = ?", [entry]).fetchone()
    rows = connection.execute("SELECT effect FROM effects WHERE entry = ?", [entry])
    effects = (from_json(Effect, json.loads(effect)) for (effect,) in rows)
    return statements(from_json(Identity, json.loads(identity)), effects)


def choose(connection: sqlite3.Connection, key: str, entry: int | None) -> None:
    """Make one copy the only one that speaks; or, with None, let all speak again."""
    if entry is not None and entry not in _able_to_speak(connection, key):
        raise LibraryError("that copy is not an enacted text with a number and date, so it cannot speak for the others")
    connection.execute("UPDATE entries SET chosen = id IS ? WHERE key = ?", [entry, key])
    store.prefer(connection, key)


def _able_to_speak(connection: sqlite3.Connection, key: str) -> list[int]:
    rows = connection.execute("SELECT id, enacted FROM entries WHERE key = ?", [key]).fetchall()
    return [entry for entry, enacted in rows if enacted] or [entry for entry, _ in rows]


def disagree(copies: Sequence[Copy]) -> bool:
    return any(copy.differences for copy in copies)


def summary(copy: Copy) -> Message:
    """Without folders, since the server's clients read it too."""
    file = PurePath(copy.sources[0]).name
    if not copy.differences:
        return Message("{copy} ({file}) has nothing of its own", copy=copy.id, file=file)
    return Message("{copy} ({file}) has {words}", copy=copy.id, file=file, words=listed(copy.differences))


def listed(differences: Sequence[str]) -> Message:
    more = [Message("and {count} more", count=len(differences) - _MOST_TOLD)] * (len(differences) > _MOST_TOLD)
    return Message.joined(", ", [*(f"“{one}”" for one in differences[:_MOST_TOLD]), *more])
