"""Import a user's own register."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable
from datetime import date
from pathlib import Path

import msgspec

from glossator.document import Failure
from glossator.errors import GlossatorError, ReadError
from glossator.importing.dates import not_ahead
from glossator.importing.reporting import LOG, TOO_LITTLE, Imported, first_few
from glossator.library import register, sources
from glossator.library.library import Library
from glossator.registers import cells, table, vbpl


def import_table(
    library: Library,
    path: str | os.PathLike[str],
    *,
    as_of: date | None = None,
    name: str | None = None,
    notify: Callable[[str], None] = LOG.warning,
) -> Imported:
    """Import a spreadsheet, in place of any register of the same name.

    Args:
        as_of: The day for which it speaks. Default: the day on which the file was last changed.
        name: Default: the file's.
    """
    file, as_of = Path(path).expanduser(), not_ahead(as_of)
    origin = sources.absolute(str(file.absolute()))
    name = cells.words(os.fsencode(file.name if name is None else name).decode(errors="replace"))
    results = list(table.read(file, notify))
    if name in ("", vbpl.NAME):
        raise GlossatorError(f'a spreadsheet cannot be called "{name}"; give it another name with --name')
    as_of = as_of or min(date.fromtimestamp(file.stat().st_mtime), date.today())
    failures = tuple(str(result) for result in results if isinstance(result, Failure))
    for failure in failures:
        notify(failure)
    # A row is known by its document and not by its place, so that sorting the sheet changes nothing.
    rows, times = {}, Counter[str]()
    for row in dict.fromkeys(result for result in results if not isinstance(result, Failure)):
        document = row.identity.key or hashlib.sha256(msgspec.json.encode(row.identity)).hexdigest()[:24]
        times[document] += 1
        rows[f"{document}#{times[document]}"] = row
    if not rows:
        raise ReadError(f"{file}: no row could be read, so nothing is changed")

    with library.transaction(write=True) as connection:
        earlier = register.called(connection, name)
        gone = [row_name for row_name in register.rows_of(connection, name) if row_name not in rows]
        for row_name in gone:
            register.delete(connection, name, row_name)
        outcomes = Counter(register.put(connection, key, row.listing(name, as_of)) for key, row in rows.items())
        register.describe(connection, name, origin)
    if earlier and earlier.origin != origin:
        notify(f"{name}: it replaces the rows from {earlier.origin}; to keep both, give one another --name")
    if keyless := [row.identity.number or row.identity.title or "" for row in rows.values() if not row.identity.key]:
        notify(f"{TOO_LITTLE}: {first_few(keyless)}; add the date of issue, and the issuer of a local document")
    if repeated := [document for document, count in times.items() if count > 1]:
        notify(f"documents with several rows that differ, all of which are kept: {first_few(repeated)}")
    return Imported(name, as_of, outcomes, removed=len(gone), failures=failures)
