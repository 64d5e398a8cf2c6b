"""Where each text came from. A source only points at an entry, which stays when its file is moved or saved over."""

import json
import os
import re
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from glossator.document import Document, as_json
from glossator.language import Message
from glossator.library import store

VBPL = "vbpl:"
"""With an id, the source of a text of the national register, wherever its data set lay."""
LABELS = ("text:", "upload:", "earlier:", VBPL)
_MOST_NAMED = 10
_NAMELESS = re.compile(r"(?s)<text>|-(?:#\d+|/.+)?")
_ROW = re.compile(r"(?s)(?P<table>.+)(?P<row>#\d+)")


class Origin(NamedTuple):
    source: str
    file: str | None
    """None for a text that came from no file. For a row or a member, the bulk file or the archive on the disk."""

    @property
    def is_row(self) -> bool:
        return self.file not in (None, self.source) and bool(_ROW.fullmatch(self.source))

    def __str__(self) -> str:
        return self.source if self.file else self.source.rpartition("/")[2]


class Stamp(NamedTuple):
    """What an analysis was made from, and how. The same stamp gives the same analysis."""

    bytes: str
    recipe: str


def locate(name: str, is_row: bool) -> Origin | None:
    """None for standard input and for a string, which have no name of their own."""
    if _NAMELESS.fullmatch(name):
        return None
    if name.startswith(LABELS):
        return Origin(name, None)
    row = _ROW.fullmatch(name) if is_row else None  # a file's own name may have a "#"
    path = absolute(row["table"] if row else name)
    return Origin(path + (row["row"] if row else ""), _holder(path))


def _holder(path: str) -> str:
    """An archive's members are named as if it were a folder."""
    nearest = next((one for one in (Path(path), *Path(path).parents) if os.path.exists(one)), None)  # noqa: PTH110
    return str(nearest) if nearest and not os.path.isdir(nearest) else path  # noqa: PTH112 (neither ever raises)


def absolute(name: str) -> str:
    if name.startswith(LABELS):
        return name
    return os.fsencode(os.path.realpath(name.replace("\0", ""))).decode(errors="replace")


def nameless(document: Document) -> Origin:
    return Origin(f"text:{store.text_digest(document)}", None)


def link(connection: sqlite3.Connection, origin: Origin, entry: int, stamp: Stamp | None, record: str | None) -> None:
    row = connection.execute("SELECT * FROM sources WHERE source = ?", [origin.source]).fetchone()
    if row and row["entry"] == entry:
        if record != row["record"] or (stamp and stamp != (row["bytes"], row["recipe"])):
            changes = [*(stamp or (None, None)), record, origin.source]
            connection.execute("UPDATE sources SET bytes = ?, recipe = ?, record = ? WHERE source = ?", changes)
    else:
        values = [origin.source, entry, origin.file, *(stamp or (None, None)), record]
        connection.execute("INSERT INTO sources VALUES (?, ?, ?, 1, ?, ?, ?)", values)
    if origin.file and os.path.exists(origin.file):  # noqa: PTH110 (never raises)
        forget_lapsed(connection, entry)


def unlink(connection: sqlite3.Connection, source: str) -> None:
    connection.execute("DELETE FROM sources WHERE source = ?", [source])


def retire(connection: sqlite3.Connection, source: str) -> bool:
    """Free a source whose file holds something else now. True if it was its text's last, which then keeps a trace."""
    query = "SELECT entry, copy FROM sources JOIN entries ON entry = id WHERE source = ?"
    entry, copy = connection.execute(query, [source]).fetchone()
    if connection.execute("SELECT 1 FROM sources WHERE entry = ? AND source != ?", [entry, source]).fetchone():
        unlink(connection, source)
        return False
    trace = f"earlier:{copy.removeprefix('copy:')}/{os.path.basename(source)}"  # noqa: PTH119
    connection.execute("UPDATE sources SET source = ?, current = 0 WHERE source = ?", [trace, source])
    return True


def left_behind(links: Sequence[sqlite3.Row]) -> Message:
    named = [f"{link['key']} ({link['copy']})" for link in links[:_MOST_NAMED]]
    more = [Message("and {count:,} more", count=len(links) - _MOST_NAMED)] * (len(links) > _MOST_NAMED)
    listed = Message.joined(", ", [*named, *more])
    return Message(
        "what it held before stays in the library until it is removed by name: {documents}", documents=listed
    )


def forget_lapsed(connection: sqlite3.Connection, entry: int) -> bool:
    """Drop the sources from which a text has moved away. False if it then has none."""
    rows = connection.execute("SELECT source, file, current FROM sources WHERE entry = ?", [entry]).fetchall()
    lapsed = [source for source, file, current in rows if not current or (file and not os.path.exists(file))]  # noqa: PTH110
    for source in lapsed:
        unlink(connection, source)
    return len(lapsed) < len(rows)


def at(connection: sqlite3.Connection, path: str) -> list[sqlite3.Row]:
    """The sources of a row, of what a file holds now, of all that came from a folder, or of an archive's part."""
    folder = path.rstrip(os.sep) + os.sep
    return connection.execute(
        "SELECT source, entry, key FROM sources JOIN entries ON entry = id WHERE source = ?1 OR (file = ?1 AND current)"
        " OR file BETWEEN ?2 AND ?2 || char(0x10FFFF) OR (file < ?1 AND source BETWEEN ?2 AND ?2 || char(0x10FFFF))"
        " OR (file < ?1 AND source BETWEEN ?1 || '#0' AND ?1 || '#:') ORDER BY source",  # ":" follows "9"
        [path, folder],
    ).fetchall()


def key_at(connection: sqlite3.Connection, source: str) -> str | None:
    row = connection.execute("SELECT key FROM sources JOIN entries ON entry = id WHERE source = ?", [source]).fetchone()
    return row["key"] if row else None


def record_of(document: Document) -> str | None:
    return None if document.record is None else json.dumps(as_json(document.record), ensure_ascii=False)


def load(connection: sqlite3.Connection, entry: int, source: str | None = None) -> Document:
    """A stored document, as it came from one of its sources."""
    row = connection.execute(
        "SELECT source, record, version FROM sources JOIN entries ON entry = id WHERE entry = ?"
        " ORDER BY source IS ? DESC, source",
        [entry, source],
    ).fetchone()
    record = row["record"] and json.loads(row["record"])
    document = store.load(connection, entry)
    return replace(document, source=row["source"], record=record, analysis_version=row["version"] or None)
