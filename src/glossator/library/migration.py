"""Bring a library of an earlier format up to date, within the caller's transaction."""

import json
import re
import sqlite3
import zlib
from dataclasses import replace

import msgspec

from glossator.document import Document, Effect, from_json
from glossator.library import corrections, schema, sources, store
from glossator.library.catalogue import Catalogue
from glossator.library.records import Event

_STANDARD_INPUT = re.compile(r"[/\\]-#\d+$")  # its rows were filed as those of a file "-" in the current folder


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Foreign keys must be off."""
    if version == 1:
        _from_format_1(connection)
    connection.execute(f"PRAGMA user_version = {schema.FORMAT}")


def _from_format_1(connection: sqlite3.Connection) -> None:
    """There an entry was a path, and a correction the id of an event, with that event's words."""
    judged = connection.execute("SELECT key, detail FROM corrections").fetchall()
    old = "CREATE TABLE old AS SELECT id, source FROM entries; DROP TABLE entries; DROP TABLE corrections"
    schema.execute_all(connection, old, schema.ENTRIES)
    for entry, source in connection.execute("SELECT id, source FROM old ORDER BY id"):
        _move_entry(connection, entry, source)
    connection.execute("DROP TABLE old")
    catalogue = Catalogue(connection)
    for key, detail in judged:
        _move_correction(catalogue, key, from_json(Event, json.loads(detail)))
    connection.execute("INSERT INTO erasures DEFAULT VALUES")  # its search index kept the words of removed documents


def _move_entry(connection: sqlite3.Connection, entry: int, source: str) -> None:
    document = store.load(connection, entry)
    if twin := connection.execute("SELECT id FROM entries WHERE copy = ?", [store.copy_id(document)]).fetchone():
        store.unindex(connection, entry)
        entry = twin["id"]
    else:
        store.describe(connection, entry, document, fingerprint="")
        if document.record is not None:
            _repack(connection, entry, replace(document, source="", record=None))
    if document.record is not None and _STANDARD_INPUT.search(source):
        source = sources.nameless(document).source
    file = (source.rpartition("#")[0] if document.record is not None else "") or source
    row = [source, entry, None if source.startswith(sources.LABELS) else file]
    connection.execute(
        "INSERT OR IGNORE INTO sources VALUES (?, ?, ?, 1, NULL, NULL, ?)", [*row, sources.record_of(document)]
    )


def _repack(connection: sqlite3.Connection, entry: int, document: Document) -> None:
    packed = zlib.compress(msgspec.json.encode(document))
    connection.execute("UPDATE contents SET document = ? WHERE entry = ?", [packed, entry])


def _move_correction(catalogue: Catalogue, key: str, event: Event) -> None:
    """The stored event has the user's verdict and date in place of its own, which its effect still has."""
    verdict, day = event.standing, event.date
    assert verdict == "confirmed" or verdict == "rejected" or verdict == "added"
    handles = catalogue.handles(key)
    rows = catalogue.connection.execute(
        f"SELECT copy, effect FROM effects JOIN entries ON entry = id"
        f" WHERE handle IN ({', '.join('?' * len(handles))}) AND action = ? AND quote = ?",
        [*handles, event.action, event.quote],
    )
    effects = {copy: from_json(Effect, json.loads(effect)) for copy, effect in rows}
    if effect := next(iter(effects.values()), None):
        standing = "reported" if effect.reported_of else event.standing
        event = replace(event, standing=standing, date=None if effect.reported_of else effect.takes_effect)
    stored = corrections.of(catalogue, key, event, verdict, day, event.note)
    corrections.save(catalogue.connection, replace(stored, copies=tuple(sorted(effects)) if stored.passage else ()))
