"""The library's public face."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Literal, Self

import platformdirs

from glossator.document import Action, Document, as_json
from glossator.errors import LibraryError, NotFoundError
from glossator.language import Language
from glossator.library import checking, graph, schema, search, store
from glossator.library.citator import Citator
from glossator.library.handles import CASE_TYPES
from glossator.library.records import Check, Edge, Event, Hit, Instrument, Relations, State, Status

Query = str | os.PathLike[str] | Instrument
"""A key, a number, a name or a citation; the path from which a document was added; or an earlier answer's document."""
_NAMELESS = ("<text>", "-")


def default_path() -> Path:
    return Path(os.environ.get("GLOSSATOR_LIBRARY") or platformdirs.user_data_path("glossator", False) / "library.db")


class Library:
    """Documents in one SQLite file, and the answers that follow from them together.

    Args:
        path: Default: $GLOSSATOR_LIBRARY, else `library.db` in the user's data folder.
        create: Make the file if there is none.
        language: Of the reasons given in answers, "en" or "vi".
    """

    def __init__(
        self, path: str | os.PathLike[str] | None = None, *, create: bool = True, language: Language = "en"
    ) -> None:
        self.language: Language = language
        self.path = Path(path).expanduser() if path else default_path()
        self._connection = schema.connect(self.path, create)

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        """The number of documents. Copies of one count once."""
        with self.transaction() as connection:
            return int(connection.execute("SELECT count(*) FROM entries WHERE preferred").fetchone()[0])

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Group calls: writes then happen together or not at all, and reads see one state of the library."""
        with schema.reported(self.path), schema.transaction(self._connection, write):
            yield self._connection

    @contextmanager
    def _citator(self, write: bool = False) -> Iterator[Citator]:
        with self.transaction(write) as connection:
            yield Citator(connection, self.language)

    def add(self, document: Document) -> store.Outcome:
        """Store a document under its source, in place of any earlier one from there."""
        nameless = document.source in _NAMELESS
        source = f"text:{store.text_digest(document)}" if nameless else _absolute(document.source)
        with self.transaction(write=True) as connection:
            return store.put(connection, replace(document, source=source))

    def remove(self, what: Query, *, keep: Iterable[str] = ()) -> list[str]:
        """Remove a file's or a folder's documents, or each copy of one that a query names. Returns their sources."""
        kept = set(map(_absolute, keep))
        with self.transaction(write=True) as connection:
            under = (
                "SELECT id, source FROM entries WHERE source = ?1 OR source BETWEEN ?1 || ?2 AND ?1 || ?2 ||"
                " char(0x10FFFF)"
            )
            path = _absolute(os.fspath(what)).rstrip(os.sep) if what and not isinstance(what, Instrument) else "\n"
            rows = {tuple(row) for separator in (os.sep, "#") for row in connection.execute(under, [path, separator])}
            if not rows and isinstance(what, str | Instrument):
                citator = Citator(connection)
                if isinstance(what, str) and citator.find(what)[1]:
                    raise LibraryError(f"{what}: names a provision, and only a whole document can be removed")
                key = self._one(citator, what).key
                rows = set(map(tuple, connection.execute("SELECT id, source FROM entries WHERE key = ?", [key])))
            removed = sorted((source, entry) for entry, source in rows if source not in kept)
            for _, entry in removed:
                store.delete(connection, entry)
            return [source for source, _ in removed]

    def sources(self) -> list[str]:
        with self.transaction() as connection:
            return [source for (source,) in connection.execute("SELECT source FROM entries ORDER BY source")]

    def find(self, query: str) -> list[Instrument]:
        """The documents that a key, a number, a name or a citation fits."""
        with self._citator() as citator:
            return citator.find(query)[0]

    def document(self, query: Query) -> Document:
        """A stored document, with its text and its analysis."""
        with self._citator() as citator:
            entry = self._entry_from(query) or citator.catalogue.entry(self._one(citator, query).key)
            if entry is None:
                raise NotFoundError(f"{query}: the library knows of this document, but does not hold its text")
            return store.load(citator.connection, entry)

    def status(self, query: str, on: date | None = None, *, provisions: Sequence[str] = ()) -> Status:
        """The status on a date (default: today) of a document, or of the provisions in the query or the list."""
        with self._citator() as citator:
            answer = citator.status(query, on or date.today(), provisions)
            if answer.document and answer.document.identity.type in (*CASE_TYPES, "statute"):
                return replace(answer, treatment=graph.relations(citator, answer.document).incoming)
            return answer

    def check(self, document: Document, on: date | None = None) -> Check:
        """The status of everything that a Vietnamese text cites."""
        if document.jurisdiction != "vn":
            raise LibraryError(f"{document.source}: only Vietnamese texts can be checked")
        with self._citator() as citator:
            if citator.as_of is None:
                raise LibraryError("the library holds no legislation to check against; use `glossator add`")
            return checking.check(citator, document, on or date.today())

    def search(
        self,
        query: str = "",
        *,
        type: str | None = None,
        since: date | None = None,
        until: date | None = None,
        status: State | None = None,
        roles: Sequence[str] = (),
        on: date | None = None,
        limit: int = 20,
    ) -> list[Hit]:
        """Documents with all the words, best first; with no words, the newest. `since` and `until` bound the issue."""
        filters = search.Filters(type, since, until, status, roles)
        with self._citator() as citator:
            return search.search(citator, query, filters, on or date.today(), limit)

    def show(self, query: Query) -> Relations:
        """What a document does to others, and what they do to it."""
        with self._citator() as citator:
            return graph.relations(citator, self._one(citator, query))

    def edges(self) -> Iterator[tuple[Instrument, tuple[Edge, ...]]]:
        """Each document that the library holds, with its outgoing relations."""
        with self.transaction() as connection:
            yield from graph.all_edges(connection)

    def export(self, path: str | os.PathLike[str], format: Literal["graphml", "neo4j"] = "graphml") -> None:
        """Write the graph as a GraphML file, or as a folder with `nodes.csv` and `relationships.csv` for Neo4j."""
        from glossator.library import export

        if Path(path).resolve() == self.path.resolve():
            raise LibraryError(f"{path}: is the library itself")
        (export.write_graphml if format == "graphml" else export.write_neo4j)(self.edges(), Path(path))

    def confirm(self, query: Query, event_id: str, on: date | None = None, note: str | None = None) -> Event:
        """Make one of a document's events count, from the date `on` if the text gives none or a wrong one."""
        return self._judge(query, event_id, "confirmed", on, note)

    def reject(self, query: Query, event_id: str, note: str | None = None) -> Event:
        """Stop one of a document's events from counting."""
        return self._judge(query, event_id, "rejected", None, note)

    def add_event(
        self, query: str, action: Action, on: date, until: date | None = None, note: str | None = None
    ) -> Event:
        """Record an event that no text in the library gives. The query may name provisions."""
        with self._citator(write=True) as citator:
            document, provisions = self._one(citator, query), citator.find(query)[1]
            key, issued = document.key, document.identity.issued
            if issued and on < issued and action != "starts":  # only a start can reach back
                raise LibraryError(f"{query}: was not issued until {issued}, so nothing happened to it on {on}")
            event_id = hashlib.sha256(json.dumps([key, action, provisions, str(on)]).encode()).hexdigest()[:8]
            return self._record(
                key, Event(event_id, action, on, "added", None, None, provisions, until=until, note=note)
            )

    def undo(self, event_id: str) -> None:
        """Take back a confirmation, a rejection or an added event."""
        with self.transaction(write=True) as connection:
            if not connection.execute("DELETE FROM corrections WHERE event = ?", [event_id]).rowcount:
                raise LibraryError(f"no correction has the id {event_id}")

    def _judge(
        self, query: Query, event_id: str, verdict: Literal["confirmed", "rejected"], on: date | None, note: str | None
    ) -> Event:
        with self._citator(write=True) as citator:
            key = self._one(citator, query).key
            event = next((event for event in citator.historian.history(key) if event.id == event_id), None)
            if event is None or event.standing == "added":
                cause = (
                    "was added by a user; undo it instead" if event else "is not in its history; `status` lists the ids"
                )
                raise LibraryError(f"event {event_id} {cause}")
            self._record(key, replace(event, standing=verdict, date=on, note=note))
            return replace(event, standing=verdict, date=on or event.date, note=note)

    def _record(self, key: str, event: Event) -> Event:
        row = (event.id, key, event.standing, json.dumps(as_json(event), ensure_ascii=False))
        self._connection.execute("INSERT OR REPLACE INTO corrections VALUES (?, ?, ?, ?)", row)
        return event

    def _entry_from(self, query: Query) -> int | None:
        source = "" if isinstance(query, Instrument) else _absolute(os.fspath(query))
        row = self._connection.execute("SELECT id FROM entries WHERE source = ?", [source]).fetchone()
        return row["id"] if row else None

    def _one(self, citator: Citator, query: Query) -> Instrument:
        if isinstance(query, Instrument):
            return query
        row = self._connection.execute("SELECT key FROM entries WHERE id = ?", [self._entry_from(query)]).fetchone()
        found = [citator.catalogue.instrument(row["key"])] if row else citator.find(os.fspath(query))[0]
        if len(found) == 1:
            return found[0]
        if found:
            raise LibraryError(f"{query}: fits several documents: {'; '.join(one.key for one in found[:20])}")
        raise NotFoundError(f"{query}: no document in the library is or names it")


def _absolute(source: str) -> str:
    return source if source.startswith(("text:", "upload:")) else os.path.realpath(source.replace("\0", ""))
