"""Take documents out, and tell the user of whatever still speaks for them."""

import os
from collections.abc import Callable

from glossator.errors import LibraryError
from glossator.library import copies, finding, sources, store
from glossator.library.citator import Citator
from glossator.library.finding import Name, Query
from glossator.library.records import Instrument


def remove(citator: Citator, what: Query, notify: Callable[[str], None]) -> list[str]:
    connection = citator.connection
    path = sources.absolute(os.fspath(what)) if what and not isinstance(what, Instrument | Name) else None
    rows = sources.at(connection, path) if path else []
    earlier = connection.execute(
        "SELECT copy, key FROM sources JOIN entries ON entry = id WHERE file = ? AND NOT current ORDER BY copy", [path]
    ).fetchall()
    if earlier:
        message = f"{path}: {sources.left_behind(earlier)}"
        if not rows:
            raise LibraryError(message)
        notify(message)
    if not rows:
        named = finding.one(citator.catalogue, what)
        key = named.whole().key
        rows = connection.execute(
            "SELECT source, entry, key FROM sources JOIN entries ON entry = id WHERE key = ? AND id = coalesce(?, id)"
            " ORDER BY source",
            [key, named.entry],
        ).fetchall()

    for row in rows:
        sources.unlink(connection, row["source"])
    for entry in dict.fromkeys(row["entry"] for row in rows):
        if not sources.forget_lapsed(connection, entry):
            store.delete(connection, entry)
    for key in dict.fromkeys(row["key"] for row in rows):
        if left := copies.of(connection, key, citator.say):
            held = "; ".join(f"{copy.id} from {', '.join(copy.sources)}" for copy in left)
            notify(f"{key} is still in the library, as {held}")
    return [row["source"] for row in rows]
