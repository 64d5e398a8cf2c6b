"""A search's filters, as conditions on the table of entries. One that cannot be honoured is an error."""

import json
import re
import sqlite3
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, get_args

import msgspec

from glossator.answers import INDIAN_TYPES, Instrument, State
from glossator.document import TYPE_WORDS, Outcome
from glossator.errors import LibraryError, NotFoundError
from glossator.india.front import is_court, is_judge
from glossator.language import Message
from glossator.library.schema import ROLE_COLUMNS
from glossator.vietnam.front import slug

Several = str | Sequence[str] | None
"""One value, a list of them, or none."""
_YEARS = re.compile(r"([12][0-9]{3})(?: ?(?:[-–]|\.\.|to) ?([12][0-9]{3}))?")
_COURT, _OUTCOME = "json_extract(identity, '$.court')", "json_extract(identity, '$.outcome')"
_JUDGES = "json_each(identity, '$.judges') AS judge"
_LISTED = "IN (SELECT value FROM json_each(?))"
_STAND_INS = """
SELECT key AS place, 1 AS preferred, json_extract(value, '$[0]') AS key, json_extract(value, '$[1]') AS jurisdiction,
    json_extract(value, '$[2]') AS identity, json_extract(value, '$[2].type') AS type,
    json_extract(value, '$[2].issued') AS issued
FROM json_each(?)
"""
_MOST_NAMED = 40


@dataclass(frozen=True)
class Filters:
    """A document must have every judge and cite every statute, and have any of the other filters' values."""

    type: str | None = None
    since: date | None = None
    until: date | None = None
    status: State | None = None
    roles: Several = ()
    court: Several = ()
    judge: Several = ()
    year: int | Several = ()
    statute: Several = ()
    outcome: Several = ()


class Condition(NamedTuple):
    sql: str
    values: tuple[str, ...] = ()


def every(conditions: Iterable[Condition]) -> Condition:
    listed = list(conditions)
    return Condition(" AND ".join(one.sql for one in listed), tuple(value for one in listed for value in one.values))


def among(column: str, values: Iterable[str | int]) -> Condition:
    return Condition(f"{column} {_LISTED}", (json.dumps(list(values)),))


def each(given: int | Several) -> list[str]:
    return [] if given is None else [str(given)] if isinstance(given, str | int) else list(map(str, given))


def conditions(connection: sqlite3.Connection, filters: Filters) -> Iterator[Condition]:
    """Of the filters that a document's identity settles, but for its outcome."""
    yield Condition("preferred")
    if filters.type:
        yield Condition("entries.type = ?", (_type_called(filters.type),))
    if filters.since:
        yield Condition("issued >= ?", (str(filters.since),))
    if filters.until:
        yield Condition("issued <= ?", (str(filters.until),))
    if years := {year for written in _comma_separated(filters.year) for year in _years(written)}:
        yield among("substr(issued, 1, 4)", map(str, years))
    if courts := each(filters.court):
        held = _by_frequency(connection, f"SELECT {_COURT} AS name FROM entries")
        yield among(_COURT, (name for court in courts for name in _called(Message("court"), court, held, is_court)))
    for judge in each(filters.judge):
        held = _by_frequency(connection, f"SELECT judge.value AS name FROM entries, {_JUDGES}")
        sat = among("judge.value", _called(Message("judge"), judge, held, is_judge))
        yield Condition(f"EXISTS (SELECT 1 FROM {_JUDGES} WHERE {sat.sql})", sat.values)


def fitting(connection: sqlite3.Connection, documents: Iterable[Instrument], where: Condition) -> list[str]:
    """Their keys, in order. Those without a text have no entry, so all stand in for the table of entries."""
    rows = [
        [one.key, "in" if one.identity.type in INDIAN_TYPES else "vn", msgspec.to_builtins(one.identity)]
        for one in documents
    ]
    query = f"WITH entries AS ({_STAND_INS}) SELECT key FROM entries WHERE {where.sql} ORDER BY place"
    return [key for (key,) in connection.execute(query, [json.dumps(rows), *where.values])]


def outcome_condition(filters: Filters) -> Condition | None:
    outcomes = _chosen(Message("outcome"), filters.outcome, get_args(Outcome))
    return among(_OUTCOME, outcomes) if outcomes else None


def count_without_outcome(connection: sqlite3.Connection, where: Condition) -> int:
    query = f"SELECT count(*) FROM entries WHERE {where.sql} AND jurisdiction = 'in' AND {_OUTCOME} IS NULL"
    return int(connection.execute(query, where.values).fetchone()[0])


def roles(filters: Filters) -> list[str]:
    """As a sentence has them, in capitals."""
    return _chosen(Message("role"), filters.roles, [role.upper() for role in ROLE_COLUMNS])


def what_there_is(names: Sequence[str]) -> Message:
    more = [Message("and {count} more", count=len(names) - _MOST_NAMED)] * (len(names) > _MOST_NAMED)
    return Message.joined("; ", [*names[:_MOST_NAMED], *more]) if names else Message("none")


def _comma_separated(given: int | Several) -> list[str]:
    return [value.strip() for listed in each(given) for value in listed.split(",")]


def _chosen(what: Message, given: Several, known: Sequence[str]) -> list[str]:
    by_spelling = {name.lower(): name for name in known}
    chosen = {value: by_spelling.get(re.sub("[ -]", "_", value.lower())) for value in _comma_separated(given)}
    for value, name in chosen.items():
        if not name:
            raise LibraryError(
                "no {what} is called {value}; there are {known}", what=what, value=value or "“”", known=", ".join(known)
            )
    return list(filter(None, chosen.values()))


def _years(written: str) -> range:
    found = _YEARS.fullmatch(written)
    if not (years := found and range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise LibraryError("“{written}” is not a year such as 2024, or a range such as 2019-2024", written=written)
    return years


def _type_called(name: str) -> str:
    known = {slug(word): kind for kind, vietnamese in TYPE_WORDS.items() for word in (kind, vietnamese)}
    if kind := (known | {"judgment": "judgment"}).get(slug(unicodedata.normalize("NFC", name))):
        return kind
    raise LibraryError(
        "no type is called {name}; there are {known} and judgment", name=name, known=", ".join(TYPE_WORDS)
    )


def _by_frequency(connection: sqlite3.Connection, names: str) -> list[str]:
    query = f"{names} WHERE preferred AND jurisdiction = 'in' AND name NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1"
    return [name for (name,) in connection.execute(query)]


def _called(what: Message, asked: str, held: Sequence[str], fits: Callable[[str, str], bool]) -> list[str]:
    if fitting := [name for name in held if fits(asked, name)]:
        return fitting
    words = set(re.findall(r"\w{3,}", asked.lower()))
    nearest_first = sorted(held, key=lambda name: -len(words.intersection(re.findall(r"\w+", name.lower()))))
    raise NotFoundError(
        "no {what} in this library is called “{asked}”; it has {known}",
        what=what,
        asked=asked,
        known=what_there_is(nearest_first),
    )
