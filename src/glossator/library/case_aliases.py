"""The names and citations that a user has given to cases, as they are stored. No analysis touches them."""

import sqlite3
from dataclasses import dataclass, replace

import msgspec

from glossator.document import Target
from glossator.india import front as india
from glossator.india.front import Case, Sighting


@dataclass(frozen=True, slots=True)
class Stored:
    written: str
    case: Target
    """As it was known when the alias was given."""
    form: str
    sighting: Sighting | None
    """For a citation: the user's word that it is a parallel one."""


def forms(alias: str) -> list[str]:
    """A citation, a number or a name, the same however it is punctuated. Only the first is stored."""
    readings = list(india.parse_case_query(alias))
    whole = [form for one in readings if not one.name for form in (*one.citations, *one.dockets)]
    name = " ".join([india.plain_name(readings[-1].name), *map(str, readings[-1].years)])
    return whole or ([] if readings[-1].citations or not india.stems(readings[-1].name) else [name])


def stored(connection: sqlite3.Connection) -> list[Stored]:
    rows = connection.execute("SELECT written, target FROM case_aliases ORDER BY written")
    return [_stored(written, msgspec.json.decode(target, type=Target)) for written, target in rows]


def save(connection: sqlite3.Connection, written: str, case: Case) -> None:
    year = max(case.years, default=None)
    anchor = Target(case.key, (), "case", case.number, case.name, year, case.issued, court=case.court)
    row = [written, msgspec.json.encode(replace(anchor, citations=case.citations[:1])).decode()]
    connection.execute("INSERT INTO case_aliases VALUES (?, ?)", row)


def delete(connection: sqlite3.Connection, alias: Stored) -> None:
    connection.execute("DELETE FROM case_aliases WHERE written = ?", [alias.written])


def _stored(written: str, case: Target) -> Stored:
    cited = next(india.parse_case_query(written)).citations
    parallel = Sighting(replace(case, citations=(*case.citations, *cited)), "user") if cited else None
    return Stored(written, case, next(iter(forms(written)), written), parallel)
