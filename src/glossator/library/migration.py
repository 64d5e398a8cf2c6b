"""Bring a library of an earlier format up to date, within the caller's transaction."""

import json
import re
import sqlite3
import zlib
from dataclasses import replace
from itertools import chain
from typing import cast

import msgspec

from glossator.answers import INDIAN_TYPES, Event, UserVerdict, event_id
from glossator.document import Document, Effect, from_json
from glossator.library import corrections, schema, search_index, sources, store
from glossator.library.resolver import Resolver

_STANDARD_INPUT = re.compile(r"[/\\]-#\d+$")  # its rows were filed as those of a file "-" in the current folder


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Foreign keys must be off."""
    if version < 3:
        schema.execute_all(connection, schema.CONTRACTS, schema.REGISTERS)
    if version < 4:
        schema.execute_all(connection, schema.CASES)
    if version < 5:
        schema.execute_all(connection, schema.WORDINGS)
    if version == 1:
        _from_format_1(connection)
    if version < 4:
        _file_judgments_again(connection)
    if version < 5:
        for (entry,) in connection.execute("SELECT id FROM entries WHERE jurisdiction = 'vn'").fetchall():
            search_index.file(connection, entry, store.load(connection, entry))
    connection.execute(f"PRAGMA user_version = {schema.FORMAT}")


def _file_judgments_again(connection: sqlite3.Connection) -> None:
    """Up to format 3, cases were filed among the names of legislation, and a statute's sections in one row."""
    connection.execute("DELETE FROM aliases WHERE json_extract(target, '$.type') IN (?, ?, ?)", INDIAN_TYPES)
    for (entry,) in connection.execute("SELECT id FROM entries WHERE jurisdiction = 'in'").fetchall():
        store.file_citations(connection, entry, document := store.load(connection, entry))
        store.file_names(connection, store.names_in(document), 1)


def _from_format_1(connection: sqlite3.Connection) -> None:
    """There an entry was a path, and a correction the id of an event, with that event's words."""
    judged = connection.execute("SELECT key, detail FROM corrections").fetchall()
    old = "CREATE TABLE old AS SELECT id, source, preferred FROM entries; DROP TABLE entries; DROP TABLE corrections"
    schema.execute_all(connection, old, schema.ENTRIES)
    # Of two entries with one text the first is kept, so it must be the one that spoke.
    for entry, source in connection.execute("SELECT id, source FROM old ORDER BY preferred DESC, id"):
        _move_entry(connection, entry, source)
    speaking = {entry for (entry,) in connection.execute("SELECT id FROM old WHERE preferred")}
    connection.execute("DROP TABLE old")
    resolver = Resolver(connection)
    for key, detail in judged:
        _move_correction(resolver, key, from_json(Event, json.loads(detail)), speaking)
    connection.execute("INSERT INTO erasures DEFAULT VALUES")  # its search index kept the words of removed documents


def _move_entry(connection: sqlite3.Connection, entry: int, source: str) -> None:
    document, old_entry = store.load(connection, entry), entry
    copy = store.copy_id(document)
    if twin := connection.execute("SELECT id FROM entries WHERE copy = ?", [copy]).fetchone():
        store.unindex(connection, entry)
        entry = twin["id"]
    else:
        store.describe(connection, entry, document, copy, fingerprint="")
        if document.record is not None:
            _repack(connection, entry, replace(document, source="", record=None))
    if document.record is not None and _STANDARD_INPUT.search(source):
        source = f"{sources.nameless(document).source}/{old_entry}"
    file = (source.rpartition("#")[0] if document.record is not None else "") or source
    row = [source, entry, None if source.startswith(sources.LABELS) else file]
    connection.execute("INSERT INTO sources VALUES (?, ?, ?, 1, NULL, NULL, ?)", [*row, sources.record_of(document)])


def _repack(connection: sqlite3.Connection, entry: int, document: Document) -> None:
    packed = zlib.compress(msgspec.json.encode(document))
    connection.execute("UPDATE contents SET document = ? WHERE entry = ?", [packed, entry])


def _move_correction(resolver: Resolver, key: str, event: Event, speaking: set[int]) -> None:
    """It is tied to the words for which it was in effect; if there were none, to those for which it was made."""
    verdict, day, note = cast(UserVerdict, event.standing), event.date, event.note
    handles, actor = resolver.handles(key), event.by.key if event.by else None
    rows = resolver.connection.execute(
        f"SELECT id, key, copy, effect, quote FROM effects JOIN entries ON entry = id"
        f" WHERE handle IN ({', '.join('?' * len(handles))}) AND action = ? ORDER BY effects.rowid",
        [*handles, event.action],
    )
    told = [(row, from_json(Effect, json.loads(row["effect"]))) for row in rows] if actor else []
    in_effect = (
        (row, effect)
        for row, effect in told
        if row["id"] in speaking
        and (effect.reported_of or row["key"] == actor)
        and event.id == _id_in_format_1(actor, key, effect)
    )
    made_for = ((row, effect) for row, effect in told if row["quote"] == event.quote)
    copies: tuple[str, ...] = ()
    if found := next(chain(in_effect, made_for), None):
        row, effect = found
        # The stored event has the user's verdict and date in place of its own.
        event = replace(event, quote=row["quote"], date=effect.takes_effect)
        if effect.reported_of:
            event = replace(event, standing="reported", date=None)
        else:
            copies = (row["copy"],)
    corrections.save(
        resolver.connection, replace(corrections.of(resolver, key, event, verdict, day, note), copies=copies)
    )


def _id_in_format_1(actor: str | None, key: str, effect: Effect) -> str:
    place = None if effect.reported_of else effect.provision
    return event_id(actor, key, effect.action, effect.target.provisions, effect.partial, place)
