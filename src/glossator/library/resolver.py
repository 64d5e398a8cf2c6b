"""Which document a citation or a query means, among those that the library holds or has heard of."""

import fnmatch
import json
import sqlite3
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from glossator.answers import Instrument, Listing
from glossator.document import Identity, Target, from_json
from glossator.india.front import judges_of, start_of_code, statute_key, years
from glossator.library import catalogue, register, store
from glossator.library.cases import Cases, as_instrument
from glossator.library.catalogue import Catalogue
from glossator.library.handles import CASE_TYPES, aliases, as_target, handle
from glossator.version import analysis_version
from glossator.vietnam.front import Outline, Resolution, identify, is_misprint_of, misprints, name_key, number_key


@dataclass(frozen=True, slots=True)
class Held:
    """One copy of a document."""

    entry: int
    copy: str
    speaks: bool
    """It is an enacted text, and the user has not chosen another."""
    identity: Identity = field(compare=False)


class Resolver:
    """Remembers what it has looked up, so it lasts only until the library changes."""

    def __init__(self, connection: sqlite3.Connection, facts: Catalogue | None = None) -> None:
        self.connection = connection
        self.catalogue = facts or catalogue.built_in()
        self.cases = Cases(connection)
        self._listings: dict[str, list[Listing]] = {}
        self._instruments: dict[str, Instrument] = {}
        self._held: dict[str, list[Held]] = {}
        self._outlines: dict[str, Outline] = {}
        self._called: dict[str, list[str]] = {}

    def instrument(self, key: str) -> Instrument:
        if key not in self._instruments:
            rows = self.connection.execute(
                "SELECT id, copy, enacted, chosen, version, identity,"
                " (SELECT min(source) FROM sources WHERE entry = id) AS source"
                " FROM entries WHERE key = ? ORDER BY preferred DESC, copy",
                [key],
            ).fetchall()
            self._held[key] = [
                Held(
                    row["id"],
                    row["copy"],
                    bool(row["enacted"] and row["chosen"] == rows[0]["chosen"]),
                    from_json(Identity, json.loads(row["identity"])),
                )
                for row in rows
            ]
            if rows:
                stale = any(row["version"] != analysis_version() for row in rows)
                own = self._held[key][0].identity
                year = max(years(as_target(own)), default=None) if own.type in CASE_TYPES else None
                bench = judges_of(own)
                self._instruments[key] = Instrument(key, own, rows[0]["source"], stale, year=year, bench=bench)
            else:
                self._instruments[key] = self._not_held(key)
        return self._instruments[key]

    def _not_held(self, key: str) -> Instrument:
        """Facts that were read from its own text are surer than a register's, and those than citations."""
        if start_of_code(key):
            return Instrument(key, Identity("statute", key=key, name=key))
        if case := self.cases.by_key(key):
            return as_instrument(case)
        law, listed = self.catalogue.laws.get(key), register.listings(self.connection, key)
        identity = law if law and (law.enacted or not listed) else listed[0].identity if listed else self._hearsay(key)
        return Instrument(key, identity, catalogued=law is not None)

    def listings(self, key: str) -> list[Listing]:
        """Under its key, or its name and year. A number may be given twice, so a row of another day gives way."""
        if key not in self._listings:
            own = self.instrument(key).identity
            by_name = identify(own.type, name=own.name, year=self.year(key)).key
            rows = [
                row for one in dict.fromkeys([key, by_name or key]) for row in register.listings(self.connection, one)
            ]
            days = {held.identity.issued for held in self.copies(key)}
            matched = {row.register for row in rows if row.identity.issued in days}
            self._listings[key] = [r for r in rows if r.register not in matched or r.identity.issued in (None, *days)]
        return self._listings[key]

    def is_documented(self, key: str) -> bool:
        """It is known from more than the library's citations of it."""
        return bool(self.entry(key) or key in self.catalogue.laws or self.listings(key))

    def copies(self, key: str) -> list[Held]:
        """The one whose text is shown comes first."""
        self.instrument(key)
        return self._held[key]

    def entry(self, key: str) -> int | None:
        return next((held.entry for held in self.copies(key)), None)

    def speaking(self, key: str) -> list[int]:
        """The entries whose word counts: the one that is shown, and then the others."""
        return [held.entry for place, held in enumerate(self.copies(key)) if held.speaks or not place]

    def outline(self, key: str) -> Outline:
        if key not in self._outlines:
            entry = self.entry(key)
            self._outlines[key] = Outline(
                store.load_outline(self.connection, entry) if entry else self.catalogue.outline(key)
            )
        return self._outlines[key]

    def first_issued(self, key: str) -> date | None:
        """The earliest day on which it may have been issued, by any copy that speaks, or else by its year."""
        days = [held.identity.issued for held in self.copies(key) if held.speaks and held.identity.issued]
        year = self.year(key)
        return min(days, default=self.instrument(key).identity.issued or (date(year, 1, 1) if year else None))

    def known(self, keys: Sequence[str]) -> list[str]:
        """Those that are documented, or that one of the library's documents cites or the catalogue's reports."""
        return [
            key
            for key in keys
            if key in self.catalogue.laws
            or start_of_code(key)
            or self.is_in_library(key)
            or key in self.catalogue.reported
        ]

    def is_in_library(self, key: str) -> bool:
        query = "SELECT 1 FROM aliases WHERE key = ?1 UNION ALL SELECT 1 FROM citations WHERE handle = ?1 LIMIT 1"
        is_filed = self.connection.execute(query, [key]).fetchone()
        return bool(is_filed or self.entry(key) or self.listings(key) or self.cases.by_key(key))

    def keyless_numbered(self, number: str) -> list[str]:
        """The texts without a key, such as contracts, that have this number in their heading."""
        query = "SELECT DISTINCT key FROM entries WHERE key GLOB 'text:*' AND json_extract(identity, '$.number') = ?"
        return sorted(key for (key,) in self.connection.execute(query, [number]))

    def by_short_number(self, target: Target) -> list[str]:
        """ "Thông tư 39/2016" and "Nghị định 136" fit every number that starts so."""
        numbers = self.names_starting(f"{aliases(target)[0]}/")
        in_full = (replace(target, number=number) for number in numbers)
        return [key for one in in_full for key in self.resolve(one).keys if self._fits(one, key)]

    def handles(self, key: str) -> list[str]:
        """Everything under which a citation of this document may be filed."""
        rows = self.connection.execute("SELECT DISTINCT alias FROM aliases WHERE key = ?", [key])
        return sorted(
            {
                key,
                key.partition("@")[0],
                *misprints(self.instrument(key).identity.number),
                *(alias for (alias,) in rows),
                *self.catalogue.aliases(key),
                *([statute_key(key)] if start_of_code(key) else []),
            }
        )

    def resolve(self, target: Target) -> Resolution:
        if target.type in CASE_TYPES:
            return self._resolve_case(target)
        if target.type == "statute":
            if target.key and start_of_code(target.key):
                return Resolution((target.key,), certain=True)
            keys = sorted(self._filed_under(aliases(target)))
            return Resolution(tuple(keys[:1]), certain=bool(keys))
        number, name = number_key(target.number), name_key(target.name)
        if number and target.key and target.key.partition("@")[0] != name:
            is_its_own = self._was_read(target.key) and self._agrees(target, target.key)
            meant = [] if is_its_own else [key for key in misprints(number) if self._is_read_as(key, name)]
            return Resolution(tuple(meant or [target.key]), certain=not meant and self._agrees(target, target.key))
        fitting = [key for key in self._keys_called(number or name) if self._fits(target, key)]
        if not number:
            # "Luật Đất đai năm 2013" and 45/2013/QH13 are one law.
            read = [self.instrument(key).identity.number for key in self._keys_called(name) if self._was_read(key)]
            fitting = [
                key for key in fitting if self._was_read(key) or not any(is_misprint_of(key, one) for one in read)
            ]
            numbered = {self.year(key) for key in fitting if self.instrument(key).identity.number}
            fitting = [key for key in fitting if self.instrument(key).identity.number or self.year(key) not in numbered]
        if not fitting:
            known_as = target.key or handle(target)
            return Resolution((known_as,) if known_as else (), certain=bool(target.key or (number and name)))
        settled = target.issued or (target.year and not number) or (number and name)
        return Resolution(tuple(fitting), certain=len(fitting) == 1 and bool(settled))

    def _was_read(self, key: str) -> bool:
        return bool(self.entry(key)) or self.instrument(key).identity.enacted

    def _is_read_as(self, key: str, name: str | None) -> bool:
        return bool(name and self._was_read(key)) and name_key(self.instrument(key).identity.name) == name

    def _resolve_case(self, target: Target) -> Resolution:
        if not (cases := self.cases.resolve(target)):
            return Resolution((target.key,), certain=True) if target.key else Resolution()
        is_dated = bool(target.key or target.year or target.issued)
        keys = tuple(dict.fromkeys(case.key for case in cases))
        return Resolution(keys, certain=len(keys) == 1 and is_dated and cases[0].is_settled)

    def _filed_under(self, names: Sequence[str]) -> set[str]:
        query = "SELECT DISTINCT key FROM aliases WHERE alias = ?"
        filed = {key for name in names for (key,) in self.connection.execute(query, [name])}
        return filed.union(*map(self.catalogue.keys_called, names))

    def year(self, key: str) -> int | None:
        identity = self.instrument(key).identity
        parts = [*(identity.number or "").split("/")[1:2], *key.split("@")[1:]]
        written = next((int(part) for part in parts if len(part) == 4 and part.isdecimal()), None)
        return written or (identity.issued.year if identity.issued else None)

    def days_of_issue(self, key: str) -> set[date]:
        """By each of its copies and each register, since one of them may err."""
        witnesses: list[Held | Listing | Instrument] = [*self.copies(key), *self.listings(key), self.instrument(key)]
        return {witness.identity.issued for witness in witnesses if witness.identity.issued}

    def bears_name(self, key: str, name: str | None) -> bool:
        """A name that another law bears must be its own, or that of a law which it amends."""
        own, cited = name_key(self.instrument(key).identity.name), name_key(name)
        if not own or not cited or own == cited:
            return True
        if not self.law_called(cited):
            initials = "".join(word[0] for word in own.split("-")[1:])
            return self._agrees(Target(None, name=name), key) or "".join(cited.split("-")[1:]) == initials
        return f"-{cited}-" in f"{own}-"

    def law_called(self, name: str) -> str | None:
        """How a `name_key` is written, if some law with a number or a text bears it."""
        named = (self.instrument(key) for key in self._keys_called(name))
        return next((one.identity.name for one in named if one.identity.number or self.is_documented(one.key)), None)

    def names_starting(self, prefix: str) -> list[str]:
        query = "SELECT DISTINCT alias FROM aliases WHERE alias >= ?1 AND alias < ?1 || char(0x10FFFF) LIMIT 200"
        filed = {alias for (alias,) in self.connection.execute(query, [prefix])}
        return sorted(filed.union(self.catalogue.aliases_starting(prefix)))

    def names_with_initials(self, name: str) -> list[str]:
        """For "luat-bhxh", the names that it may stand for."""
        kind, _, initials = name.partition("-")
        pattern = "-".join([kind, *(f"{letter}*" for letter in initials)])
        query = "SELECT DISTINCT alias FROM aliases WHERE alias GLOB ? LIMIT 200"
        if not initials.isalpha() or len(initials) > 6:
            return []
        names = {alias for (alias,) in self.connection.execute(query, [pattern])}
        names.update(fnmatch.filter(self.catalogue.aliases_starting(kind), pattern))
        return sorted(alias for alias in names if alias.count("-") == len(initials))

    def _keys_called(self, alias: str | None) -> list[str]:
        if alias is None:
            return []
        if alias not in self._called:
            keys = sorted(self._filed_under([alias]))
            # One text's slip does not rename a document.
            self._called[alias] = [key for key in keys if alias in aliases(as_target(self.instrument(key).identity))]
        return self._called[alias]

    def _fits(self, target: Target, key: str) -> bool:
        identity = self.instrument(key).identity
        return (
            target.year in (None, self.year(key))
            and (target.issued is None or identity.issued in (None, target.issued))
            and (target.place is None or identity.place in (None, target.place))
            and (not target.number or self._agrees(target, key))
            and (
                not target.number
                or target.type in (None, identity.type)
                or {target.type, identity.type} == {"law", "code"}
            )
        )

    def _agrees(self, target: Target, key: str) -> bool:
        """A number that comes with another law's name has a typo somewhere."""
        names = [name_key(name) for name in (target.name, self.instrument(key).identity.name)]
        cited, own = (set(name.split("-")[1:]) if name else set() for name in names)
        return not cited or not own or len(cited & own) >= 0.5 * min(len(cited), len(own))

    def _hearsay(self, key: str) -> Identity:
        """What most of the documents that cite it say of it."""
        rows = self.connection.execute("SELECT target, max(uses) FROM aliases WHERE key = ? GROUP BY target", [key])
        said = [(from_json(Target, json.loads(target)), uses) for target, uses in rows]

        def most_said(fact: str) -> Any:
            votes: Counter[Any] = Counter()
            for target, uses in said:
                if getattr(target, fact):
                    votes[getattr(target, fact)] += uses
            return max(votes, key=lambda value: (votes[value], str(value)), default=None)

        facts = {fact: most_said(fact) for fact in ("type", "number", "name", "issued", "place")}
        return Identity(key=key, **facts)
