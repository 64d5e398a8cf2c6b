"""Take documents out, and tell the user of whatever still speaks for them."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import PurePath

from glossator.answers import Instrument
from glossator.errors import LibraryError
from glossator.library import copies, finding, sources, store
from glossator.library.citator import Citator
from glossator.library.finding import Name, Query


def remove(citator: Citator, what: Query, notify: Callable[[str], None]) -> list[str]:
    connection, say = citator.connection, citator.say
    path = sources.absolute(os.fspath(what)) if what and not isinstance(what, Instrument | Name) else None
    rows = sources.at(connection, path) if path else []
    earlier = connection.execute(
        "SELECT copy, key FROM sources JOIN entries ON entry = id WHERE file = ? AND NOT current ORDER BY copy", [path]
    ).fetchall()
    if earlier:
        refusal = LibraryError("{file}: {cause}", file=path, cause=sources.left_behind(earlier))
        if not rows:
            raise refusal
        notify(say.of(refusal))
    if not rows:
        named = finding.one(citator.resolver, what, exactly=True)
        key = named.whole().key
        rows = connection.execute(
            "SELECT source, entry, key FROM sources JOIN entries ON entry = id WHERE key = ? AND id = coalesce(?, id)"
            " ORDER BY source",
            [key, named.entry],
        ).fetchall()

    keyless = [row for row in rows if row["key"].startswith("text:")]
    names = {PurePath(row["source"]).name for row in keyless}
    numbers = {citator.resolver.instrument(row["key"]).identity.number for row in keyless} - {None}
    for row in rows:
        sources.unlink(connection, row["source"])
    for entry in dict.fromkeys(row["entry"] for row in rows):
        if not sources.forget_lapsed(connection, entry):
            store.delete(connection, entry)
    for key in dict.fromkeys(row["key"] for row in rows):
        if left := copies.of(connection, key, say):
            held = "; ".join(say("{copy} from {files}", copy=copy.id, files=", ".join(copy.sources)) for copy in left)
            notify(say("{document} is still in the library, as {copies}", document=key, copies=held))
    for copy, source in _look_alikes(connection, names, numbers) if keyless else ():
        notify(
            say(
                "{copy} from {file} is still in the library, and may be another version of what was removed",
                copy=copy,
                file=source,
            )
        )
    return [row["source"] for row in rows]


def remove_labelled(connection: sqlite3.Connection, label: str) -> int:
    """Remove what came from the sources that start with a label. Returns how many texts had no other source."""
    query = "SELECT source, entry FROM sources WHERE source GLOB ?1 || '*' OR source GLOB 'earlier:*/' || ?1 || '*'"
    rows = connection.execute(query, [label]).fetchall()
    for source, _ in rows:
        sources.unlink(connection, source)
    entries = dict.fromkeys(entry for _, entry in rows)
    orphans = [entry for entry in entries if not sources.forget_lapsed(connection, entry)]
    for entry in orphans:
        store.delete(connection, entry)
    return len(orphans)


def _look_alikes(
    connection: sqlite3.Connection, names: set[str], numbers: set[str | None]
) -> Iterator[tuple[str, str]]:
    """Texts without a key are not known as copies. One that was moved and edited has its number or its file's name."""
    rows = connection.execute(
        "SELECT copy, source, file, json_extract(identity, '$.number') FROM entries JOIN sources ON entry = id"
        " WHERE key GLOB 'text:*' ORDER BY source"
    )
    for copy, source, file, number in rows:
        if number in numbers or (PurePath(source).name in names and file and not os.path.exists(file)):  # noqa: PTH110
            yield copy, source
