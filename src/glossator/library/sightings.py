"""The index of cases: each way in which a judgment names one, under each sign by which it may be looked up."""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import msgspec

from glossator.document import Document, Target
from glossator.india import front as india
from glossator.india.front import Sighting
from glossator.library.handles import CASE_TYPES, as_target

UNDATED = 0
_TARGETS = msgspec.json.Decoder(Target)
_SIGHTED = """
SELECT target, own, count(DISTINCT key), min(latest)
FROM signs JOIN sightings ON sighting = sightings.id JOIN entries ON entry = entries.id
WHERE sign BETWEEN ? AND ? AND year BETWEEN ? AND ? GROUP BY target, own
"""


def by_name(name: str) -> str:
    return f"name:{india.plain_name(name)}"


def by_opening(name: str) -> list[str]:
    return [f"opens:{opening}" for opening in sorted(india.openings(name))]


def by_stem(name: str) -> list[str]:
    return [f"word:{stem}" for stem in sorted(india.stems(name))]


def signs(target: Target) -> list[str]:
    """The surest first."""
    named = [by_name(target.name), *by_opening(target.name), *by_stem(target.name)] if target.name else []
    return [*india.marks(target), *india.dockets(target.number), *named]


def year_of(target: Target) -> int:
    return max(india.years(target), default=UNDATED)


def file(connection: sqlite3.Connection, entry: int, key: str, document: Document) -> None:
    """In place of what the entry had."""
    connection.execute("DELETE FROM sightings WHERE entry = ?", [entry])
    for own, target in dict.fromkeys(_named_in(document, key)):
        latest = None if own else india.last_day(target, document.identity)
        row = (entry, own, msgspec.json.encode(target).decode(), latest and latest.isoformat())
        sighting = connection.execute("INSERT INTO sightings VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
        in_title = india.title_dockets(document.text) if own else []
        rows = ((sign, year_of(target), sighting) for sign in [*signs(target), *in_title])
        connection.executemany("INSERT OR IGNORE INTO signs VALUES (?, ?, ?)", rows)


def under(connection: sqlite3.Connection, first: str, last: str, years: range) -> list[Sighting]:
    """Those with a sign from the first to the last."""
    rows = connection.execute(_SIGHTED, [first, last, years[0], years[-1]])
    return [
        Sighting(_TARGETS.decode(target), "own" if own else "cited", judgments, latest and date.fromisoformat(latest))
        for target, own, judgments, latest in rows
    ]


def rarest(connection: sqlite3.Connection, among: list[str]) -> str:
    query = "SELECT count(*) FROM signs WHERE sign = ?"
    return min(among, key=lambda sign: connection.execute(query, [sign]).fetchone()[0])


def _named_in(document: Document, key: str) -> Iterator[tuple[bool, Target]]:
    identity = document.identity
    if identity.type in CASE_TYPES:
        yield True, replace(as_target(identity), key=key, court=identity.court, bench=india.judges_of(identity))
    for reference in document.references:
        for target in (*reference.targets, reference.by_case):
            if target and target.type in CASE_TYPES:
                yield False, replace(target, provisions=())
