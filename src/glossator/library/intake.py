"""Take documents in. Only a new version of the same document, from the same file, replaces an entry."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from glossator.document import Document
from glossator.language import Message, Translator
from glossator.library import copies, corrections, sources, store
from glossator.library.database import Database
from glossator.library.parcel import Parcel
from glossator.library.resolver import Resolver
from glossator.library.sources import Origin, Stamp
from glossator.library.statements import described
from glossator.library.store import Outcome
from glossator.library.versions import is_new_version
from glossator.vietnam.front import broken_articles

_LINKS = "SELECT source, bytes, id, key, copy, chosen FROM sources JOIN entries ON entry = id"


class Intake:
    """Each call is one transaction.

    Args:
        whole_files: Every row of each bulk file will be given, and then `finish` called. A row's earlier version is
            then found even if rows have moved.
    """

    def __init__(
        self, database: Database, notify: Callable[[str], None], say: Translator, whole_files: bool = False
    ) -> None:
        self._database, self._notify, self._say, self._whole_files = database, notify, say, whole_files
        self._displaced: dict[str | None, list[str]] = {}
        """By file, the copies that it has ceased to hold."""
        if whole_files:
            with database.transaction(write=True) as connection:
                connection.execute("CREATE TEMP TABLE IF NOT EXISTS seen (source TEXT PRIMARY KEY) WITHOUT ROWID")
                connection.execute("DELETE FROM seen")

    def add(self, parcel: Parcel, stamp: Stamp | None = None) -> Outcome:
        document = parcel.document
        origin = sources.locate(document.source, document.record is not None) or sources.nameless(document)
        with self._database.transaction(write=True) as connection:
            entry, outcome = _put(connection, parcel)
            if self._place(connection, origin, entry, stamp, sources.record_of(document), outcome == "added"):
                outcome = "replaced"
            if document.jurisdiction == "vn" and not document.identity.enacted and document.effects:
                self._notify(
                    self._say(
                        "{file}: kept, but it changes no status: not an enacted text with a number and date",
                        file=origin,
                    )
                )
            self._tell_of_breaks(document, origin)
        return outcome

    def _tell_of_breaks(self, document: Document, origin: Origin) -> None:
        if document.jurisdiction == "vn" and document.identity.enacted:
            message = "{file}: it breaks off in {article}. If its pages are separate files, join them into one PDF"
            for article in broken_articles(document.as_read().body, document.outline, document.effects):
                self._notify(self._say(message, file=origin, article=article))

    def recall(self, name: str, is_row: bool, stamp: Stamp) -> Outcome | None:
        """Add a document without analysing it, if the library has the analysis of the same bytes."""
        origin = sources.locate(name, is_row)
        with self._database.transaction(write=True) as connection:
            query = "SELECT entry, record FROM sources WHERE bytes = ? AND recipe = ?"
            if not (row := connection.execute(query, stamp).fetchone()):
                return None
            origin = origin or sources.nameless(store.load(connection, row["entry"]))
            replaced = self._place(connection, origin, row["entry"], stamp, row["record"], is_new=False)
        return "replaced" if replaced else "unchanged"

    def finish(self, name: str, is_whole: bool = True) -> None:
        """After a file's last document. The rows that it no longer has stay in the library.

        Unless all of it was read, it is not known which those are.
        """
        origin = sources.locate(name, is_row=False)
        with self._database.transaction(write=True) as connection:
            file = origin and origin.file
            dropped = f"{_LINKS} WHERE file = ? AND current AND source NOT IN seen"
            for link in connection.execute(dropped, [file]).fetchall() if is_whole else ():
                self._displace(connection, file, link)
            self._tell_of_displaced(connection, file, name.removesuffix(":") if name in sources.LABELS else "it")

    @contextmanager
    def without_waiting_for_the_disk(self) -> Iterator[None]:
        """A power cut may then lose the last documents, which the next run adds again. The file stays sound."""
        connection = self._database.connection
        if connection.in_transaction:  # the caller's, so there is only one commit
            yield
            return
        (before,) = connection.execute("PRAGMA synchronous").fetchone()
        connection.execute("PRAGMA synchronous = NORMAL")
        try:
            yield
        finally:
            connection.execute(f"PRAGMA synchronous = {before}")

    def renew(self, copy: str, analyze: Callable[[Document], Document]) -> Outcome:
        """Analyse a stored text again."""
        with self._database.transaction() as connection:
            if not (old := _entry(connection, copy)):  # another program has removed it
                return "unchanged"
            document = sources.load(connection, old["id"])
        parcel = Parcel.of(analyze(document))
        with self._database.transaction(write=True) as connection:
            if not (old := _entry(connection, copy)):
                return "unchanged"
            entry, outcome = _put(connection, parcel)
            if entry == old["id"]:
                return outcome
            connection.execute("UPDATE sources SET entry = ?, recipe = NULL WHERE entry = ?", [entry, old["id"]])
            _supersede(connection, old, entry, keeps_choice=True)
        return "replaced"

    def _place(
        self,
        connection: sqlite3.Connection,
        origin: Origin,
        entry: int,
        stamp: Stamp | None,
        record: str | None,
        is_new: bool,
    ) -> bool:
        """Point a source at an entry. True if that replaces an earlier version of the document."""
        new = connection.execute("SELECT id, key FROM entries WHERE id = ?", [entry]).fetchone()
        old = self._earlier_version(connection, origin, new, stamp, is_new)
        if old:
            sources.unlink(connection, old["source"])
        other = connection.execute(f"{_LINKS} WHERE source = ? AND id != ?", [origin.source, entry]).fetchone()
        if other:
            self._displace(connection, origin.file, other)
        sources.link(connection, origin, entry, stamp, record)
        if self._whole_files:
            connection.execute("INSERT OR IGNORE INTO seen VALUES (?)", [origin.source])
        else:
            self._tell_of_displaced(connection, origin.file)

        if old and sources.forget_lapsed(connection, old["id"]):
            old = None  # another source still holds it, so it stays as a copy
        if old:
            if lost := copies.said_by(connection, old["id"]) - copies.said_by(connection, entry):
                words = copies.listed(described(lost, self._say))
                self._notify(
                    self._say(
                        "{file}: replaces an earlier version, and no longer has {words}", file=origin, words=words
                    )
                )
            _supersede(connection, old, entry, keeps_choice=not origin.is_row)
        self._tell_of_copies(connection, new["key"])
        return old is not None

    def _earlier_version(
        self, connection: sqlite3.Connection, origin: Origin, new: sqlite3.Row, stamp: Stamp | None, is_new: bool
    ) -> sqlite3.Row | None:
        there: sqlite3.Row | None = connection.execute(f"{_LINKS} WHERE source = ?", [origin.source]).fetchone()
        if there and there["id"] == new["id"]:
            return None
        in_file = "SELECT 1 FROM sources WHERE entry = ? AND +file = ?"
        if origin.is_row and not is_new and connection.execute(in_file, [new["id"], origin.file]).fetchone():
            return None  # the row has only moved
        if there and ((stamp and stamp.bytes == there["bytes"]) or is_new_version(connection, there["id"], new["id"])):
            return there
        if not (origin.is_row and self._whole_files):
            return None
        query = f"{_LINKS} WHERE key = ? AND +file = ? AND id != ? AND source NOT IN seen"
        elsewhere = connection.execute(query, [new["key"], origin.file, new["id"]]).fetchall()
        return (
            elsewhere[0] if len(elsewhere) == 1 and is_new_version(connection, elsewhere[0]["id"], new["id"]) else None
        )

    def _displace(self, connection: sqlite3.Connection, file: str | None, link: sqlite3.Row) -> None:
        if sources.retire(connection, link["source"]):
            self._displaced.setdefault(file, []).append(link["copy"])

    def _tell_of_displaced(self, connection: sqlite3.Connection, file: str | None, otherwise: str = "it") -> None:
        query = f"{_LINKS} WHERE copy = ? AND NOT current"  # a row that had only moved has a source again
        left = [link for copy in self._displaced.pop(file, ()) for link in connection.execute(query, [copy])]
        if left:
            self._notify(f"{file or otherwise}: {self._say.of(sources.left_behind(left))}")

    def _tell_of_copies(self, connection: sqlite3.Connection, key: str) -> None:
        if copies.disagree(held := copies.of(connection, key, self._say)):
            chosen = next((copy for copy in held if copy.chosen), None)
            advice = (
                Message("You chose {copy}", copy=chosen.id)
                if chosen
                else Message("Choose one with `glossator copies choose`")
            )
            each = Message.joined("; ", map(copies.summary, held))
            self._notify(
                self._say(
                    "the copies of {document} disagree: {copies}. {advice}", document=key, copies=each, advice=advice
                )
            )


def _entry(connection: sqlite3.Connection, copy: str) -> sqlite3.Row | None:
    return next(connection.execute("SELECT id, key, chosen FROM entries WHERE copy = ?", [copy]), None)


def _put(connection: sqlite3.Connection, parcel: Parcel) -> tuple[int, Outcome]:
    copy = store.copy_id(parcel.document)
    before = _entry(connection, copy)
    entry, outcome = store.put(connection, parcel, copy)
    if before:
        _follow(connection, before["key"], store.key_of(parcel.document))
    return entry, outcome


def _supersede(connection: sqlite3.Connection, old: sqlite3.Row, entry: int, keeps_choice: bool) -> None:
    key, enacted = connection.execute("SELECT key, enacted FROM entries WHERE id = ?", [entry]).fetchone()
    store.delete(connection, old["id"])
    if old["chosen"] and keeps_choice and enacted and key == old["key"]:
        copies.choose(connection, key, entry)
    _follow(connection, old["key"], key)


def _follow(connection: sqlite3.Connection, old: str, new: str) -> None:
    if old != new and not (resolver := Resolver(connection)).entry(old):
        corrections.follow(resolver, old, new)
