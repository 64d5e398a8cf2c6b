"""The citation graph: one document's relations, or all of them."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import replace

from glossator.document import Identity, Target, from_json
from glossator.library.citator import Citator
from glossator.library.handles import CASE_TYPES, handle
from glossator.library.records import Edge, Instrument, Relations, Standing

_EDGES = "SELECT key, relation, target, detail FROM citations JOIN entries ON entry = id WHERE preferred"
_ENDING = ("expires", "supersedes", "suspends")
_STRONGEST_FIRST: tuple[Standing, ...] = ("explicit", "confirmed", "possible", "rejected", "void")
_ORDER = "ORDER BY key, citations.rowid"


def relations(citator: Citator, document: Instrument) -> Relations:
    handles = citator.catalogue.handles(document.key)
    incoming = citator.connection.execute(f"{_EDGES} AND handle IN ({', '.join('?' * len(handles))}) {_ORDER}", handles)
    return Relations(
        document,
        _outgoing(citator, document.key),
        _merged(
            edge
            for row in incoming.fetchall()
            if row["key"] != document.key and (edge := _edge(citator, row)).target.key == document.key
        ),
    )


def all_edges(connection: sqlite3.Connection) -> Iterator[tuple[Instrument, tuple[Edge, ...]]]:
    """Each document that the library holds, with its outgoing edges."""
    citator = Citator(connection)
    for count, (key,) in enumerate(connection.execute("SELECT key FROM entries WHERE preferred ORDER BY key")):
        if count % 2000 == 0:
            citator = Citator(connection)  # forget, or the whole library would end up in memory
        yield citator.catalogue.instrument(key), _outgoing(citator, key)


def _outgoing(citator: Citator, key: str) -> tuple[Edge, ...]:
    rows = citator.connection.execute(f"{_EDGES} AND key = ? {_ORDER}", [key]).fetchall()
    return _merged(edge for row in rows if (edge := _edge(citator, row)).target.key != key)


def _edge(citator: Citator, row: sqlite3.Row) -> Edge:
    source, cited = citator.catalogue.instrument(row["key"]), from_json(Target, json.loads(row["target"]))
    keys, certain = citator.historian.meaning(cited, source)
    # A name alone fits the one law of that name that is held, but not one that is only heard of.
    is_held = len(keys) == 1 and not cited.number and citator.catalogue.entry(keys[0]) is not None
    resolved = len(keys) == 1 and (certain or is_held or (cited.type in CASE_TYPES and bool(citator.known(keys))))
    if resolved and (known := citator.catalogue.instrument(keys[0])).identity.type:
        target = known
    else:
        key = keys[0] if resolved else f"unresolved:{handle(cited)}"
        target = Instrument(
            key, Identity(cited.type, cited.number, issued=cited.issued, name=cited.name, citations=cited.citations)
        )
    standing = _standing(citator, source, target) if row["relation"] in _ENDING else None
    detail = json.loads(row["detail"])
    return Edge(source, target, row["relation"], resolved, cited.provisions, standing=standing, **detail)


def _standing(citator: Citator, source: Instrument, target: Instrument) -> Standing:
    if not source.identity.enacted:
        return "void"
    events = (event for event in citator.historian.history(target.key) if event.by and event.by.key == source.key)
    standings = {event.standing for event in events if event.action in ("ends", "suspends", "amends")}
    return next((standing for standing in _STRONGEST_FIRST if standing in standings), "possible")


def _merged(edges: Iterator[Edge]) -> tuple[Edge, ...]:
    """Citations that were worded differently may turn out to be of one document."""
    merged: dict[tuple[str, str, str], Edge] = {}
    for edge in edges:
        ends = (edge.source.key, edge.target.key, edge.relation)
        if first := merged.get(ends):
            provisions = tuple(dict.fromkeys(first.provisions + edge.provisions))
            mentions, partial = first.mentions + edge.mentions, first.partial and edge.partial
            edge = replace(first, provisions=provisions, mentions=mentions, partial=partial)
        merged[ends] = edge
    return tuple(merged.values())
