"""Users' corrections as they are stored. They outlast documents, so they hold none of a document's words."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

import msgspec

from glossator.answers import Event, UserVerdict
from glossator.document import Target
from glossator.library.handles import as_target
from glossator.library.passages import Passage
from glossator.library.quotes import GAP
from glossator.library.resolver import Resolver
from glossator.vietnam.front import identify, name_key, number_key, parse_number, parse_query


@dataclass(frozen=True, slots=True)
class Stored:
    id: str
    verdict: UserVerdict
    target: Target
    event: Event
    """As it stood when it was judged, without its actor and its words."""
    day: date | None = None
    """The date that the user gave it."""
    note: str | None = None
    actor: Target | None = None
    passage: Passage | None = None
    """The sentence that was judged. None if the event was added, reported by a third party, or catalogued."""
    copies: tuple[str, ...] = ()
    """The acting document's copies that had the event."""


def of(resolver: Resolver, key: str, event: Event, verdict: UserVerdict, day: date | None, note: str | None) -> Stored:
    bare = replace(event, by=None, quote=None, exception=None, note=None, copies=(), verdict=None, why_that_day=None)
    stored = Stored(event.id, verdict, subject(resolver, key), bare, day, note)
    if not event.by:
        return stored
    stored = replace(stored, actor=subject(resolver, event.by.key))
    if event.standing == "reported" or not event.quote:
        return stored
    copies = event.copies or tuple(held.copy for held in resolver.copies(event.by.key))
    return replace(stored, passage=passage_of(event), copies=tuple(sorted(copies)))


def passage_of(event: Event) -> Passage:
    """An item of a list is known without its lead-in, which one copy or parse may join to it and another not."""
    return Passage.of((event.quote or "").rpartition(GAP)[2])


def subject(resolver: Resolver, key: str) -> Target:
    """All that a document is called, by which it is found again under another key."""
    identity = resolver.instrument(key).identity
    if key.startswith("text:"):  # a contract's number is private, and tells no two documents apart
        return Target(key, type=identity.type, name=identity.name, year=resolver.year(key), issued=identity.issued)
    if identity.number or identity.name:
        return replace(as_target(identity), key=key, year=resolver.year(key))
    return replace(parse_query(key).target, key=key)


def meaning(resolver: Resolver, target: Target) -> tuple[set[str], bool]:
    """The keys that the subject of a correction has now, and whether it is certain that they are its."""
    own = {target.key or ""}
    is_text = (target.key or "").startswith("text:")
    if target.number and identify(target.type, parse_number(target.number), year=target.year, place=target.place).key:
        # Without its text, a law may be known only by its name and year.
        called = resolver.resolve(Target(None, type=target.type, name=target.name, year=target.year)).keys
        unnumbered = (
            key for key in called if target.name and "@" in key and not resolver.instrument(key).identity.number
        )
        return own.union(unnumbered), True
    if is_text and not (target.name and target.year):
        return own, True
    unkeyed = replace(target, key=None, issued=None)
    fitting = [*resolver.resolve(unkeyed).keys, *(resolver.by_short_number(unkeyed) if target.number else ())]
    others = {key for key in fitting if resolver.instrument(key).identity.type} - own
    return own | others, len(others) <= 1


def save(connection: sqlite3.Connection, stored: Stored) -> None:
    alias = name_key(stored.target.name) or number_key(stored.target.number)
    row = (stored.id, stored.target.key, alias, msgspec.json.encode(stored).decode())
    connection.execute("INSERT OR REPLACE INTO corrections VALUES (?, ?, ?, ?)", row)


def delete(connection: sqlite3.Connection, correction_id: str) -> bool:
    return bool(connection.execute("DELETE FROM corrections WHERE id = ?", [correction_id]).rowcount)


def get(connection: sqlite3.Connection, correction_id: str) -> Stored | None:
    return next(iter(_select(connection, "id = ?", [correction_id])), None)


def every(connection: sqlite3.Connection) -> list[Stored]:
    return _select(connection, "true", [])


def near(resolver: Resolver, key: str) -> list[Stored]:
    """Those that may be about a document: by its key, by anything that it is called, or by the start of its number."""
    names = resolver.handles(key)
    condition = f"key = ? OR instr(?, alias || '/') = 1 OR alias IN ({', '.join('?' * len(names))})"
    return _select(resolver.connection, condition, [key, key, *names])


def follow(resolver: Resolver, old: str, new: str) -> None:
    """A new version or analysis of a text has another key, and its corrections go with it."""
    renamed = subject(resolver, new)
    for stored in every(resolver.connection):
        if stored.actor and stored.actor.key == old:
            save(resolver.connection, stored := replace(stored, actor=renamed))
        # What was said of a number stays with that number, even if this text turns out to have another.
        if stored.target.key == old and stored.target.number in (None, renamed.number):
            save(resolver.connection, replace(stored, target=renamed))


def _select(connection: sqlite3.Connection, condition: str, values: Iterable[str]) -> list[Stored]:
    rows = connection.execute(f"SELECT detail FROM corrections WHERE {condition} ORDER BY id", list(values))
    return [msgspec.json.decode(detail, type=Stored) for (detail,) in rows]
