"""Which case a citation means. It is worked out when asked, from the sightings that touch it and no others."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from glossator.answers import Instrument
from glossator.document import Identity, Target
from glossator.india import front as india
from glossator.india.front import Case, Sighting
from glossator.library import case_aliases, sightings
from glossator.library.sightings import UNDATED

ANY_YEAR, DATED = range(UNDATED, 10_000), range(UNDATED + 1, 10_000)


def as_instrument(case: Case) -> Instrument:
    """Of a case whose text is not held."""
    facts = Identity("case", case.number, issued=case.issued, key=case.key, name=case.name, court=case.court)
    year = max(case.years, default=None)
    return Instrument(case.key, replace(facts, citations=case.citations), year=year, bench=case.bench)


class Cases:
    """Remembers what it has worked out, so it lasts for one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._signed: dict[tuple[str, range], list[Sighting]] = {}
        self._case_of: dict[Sighting, Case] = {}
        self._namesakes: dict[Case, list[Case]] = {}

    @cached_property
    def aliases(self) -> list[case_aliases.Stored]:
        return case_aliases.stored(self.connection)

    def signed(self, sign: str, years: range = ANY_YEAR) -> list[Sighting]:
        if (sign, years) not in self._signed:
            given = [one for one in self._given_by_user.get(sign, ()) if sightings.year_of(one.target) in years]
            self._signed[sign, years] = [*sightings.under(self.connection, sign, sign, years), *given]
        return self._signed[sign, years]

    def of(self, seen: Iterable[Sighting]) -> list[Case]:
        """Without any that only an alias still speaks of."""
        cases = dict.fromkeys(map(self._case, seen))
        return [case for case in cases if any(one.voice != "user" for one in case.sightings)]

    def marked(self, mark: str) -> Case | None:
        """The case that a citation belongs to."""
        return next((case for case in self.of(self.signed(mark)) if mark in case.votes), None)

    def claimants(self, citation: str) -> list[Case]:
        """That case, and any other that is given the citation as often."""
        if not (owner := self.marked(citation)):
            return []
        return [case for case in self.of(self.signed(citation)) if case.claim(citation) >= owner.claim(citation)]

    def by_key(self, key: str) -> Case | None:
        if case := self.marked(key):
            return case if key in (case.key, *case.held) else None
        called = key.removeprefix(india.UNSETTLED).partition("@")[0]
        if called == key:
            return None
        seen = (one for sign in (f"name:{called}", called, *india.dockets(called)) for one in self.signed(sign))
        alike = [case for case in self.of(seen) if case.key == key]
        return india.joined(*alike) if alike else None

    def resolve(self, target: Target) -> list[Case]:
        """For a target from outside the library. A citation that is known prevails over the name that comes with it."""
        if case := next(filter(None, map(self.marked, india.marks(target))), None):
            return [case]
        if not india.years(target) and target.name and (called := self.called(target.name)):
            return called
        asked = Case(frozenset([sighting := Sighting(target)]))
        fitting = [case for case in self.of(self._beside(sighting)) if india.fits(asked, case)]
        settled = [case for case in fitting if case.is_settled]
        return settled or (self.namesakes(asked) if not asked.years else []) or fitting

    def cited(self, target: Target, citing: Instrument) -> Case:
        """What one of the library's judgments means. Its key says if that is unsettled."""
        wanted, day = Sighting(replace(target, provisions=())), citing.identity.issued
        seen = (one for sign in sightings.signs(target)[:1] for one in self.signed(sign) if one == wanted)
        case = self._case_of.get(wanted) or next(iter(self.of(seen)), Case(frozenset([wanted])))
        if case.held and not india.may_cite(day, case):
            return Case(frozenset([Sighting(Target(None, name=target.name))]), frozenset(india.marks(target)))
        if case.is_settled:
            return case
        meant = (self.called(target.name) if target.name else []) or self.namesakes(case)
        meant = [one for one in meant if india.may_cite(day, one) and citing.key not in one.held]
        return meant[0] if len(meant) == 1 else case

    def called(self, alias: str) -> list[Case]:
        """The case, if any, to which the user has given a name or a number."""
        forms = case_aliases.forms(alias) if self.aliases else []
        return [case for one in self.aliases if one.form in forms and (case := self.of_alias(one))]

    def of_alias(self, alias: case_aliases.Stored) -> Case | None:
        if alias.sighting:
            return next(iter(self.of([alias.sighting])), None)
        return self.by_key(alias.case.key or "") or _only(self._resolve_anchor(alias.case))

    def aliases_of(self, case: Case) -> list[str]:
        return [one.written for one in self.aliases if (own := self.of_alias(one)) and own.key == case.key]

    def namesakes(self, undated: Case) -> list[Case]:
        """The cases that a name without a year may mean."""
        if undated not in self._namesakes:
            seen = (one for name in filter(india.is_full_name, undated.names) for one in self._named(name, DATED))
            self._namesakes[undated] = [
                case for case in self.of(seen) if case.is_settled and india.may_mean(undated, case)
            ]
        return self._namesakes[undated]

    def rivals(self, case: Case) -> list[Case]:
        """The others whose citations may be of this case."""
        cited = (one for mark in case.votes for one in self.signed(mark))
        named = (one for name in case.names for one in self._named(name, ANY_YEAR)) if case.is_settled else ()
        near = [other for other in self.of([*cited, *named]) if india.may_be_one(case, other)]
        called = self.of(one for name in self.aliases_of(case) for one in self.signed(sightings.by_name(name)))
        others = (*near, *(other for other in called if not other.is_settled))
        return [other for other in others if other.key != case.key and not other.held]

    def _resolve_anchor(self, anchor: Target) -> list[Case]:
        """Its key changes when its text, or a better report of it, comes into the library."""
        asked = Case(frozenset([sighting := Sighting(replace(anchor, key=None))]))
        marked = next(filter(None, map(self.marked, anchor.citations)), None)
        fitting = (case for case in self.of(self._beside(sighting)) if india.fits(asked, case))
        return [marked] if marked else list(fitting)

    @cached_property
    def _given_by_user(self) -> dict[str, list[Sighting]]:
        given = defaultdict(list)
        for sighting in filter(None, (alias.sighting for alias in self.aliases)):
            for sign in sightings.signs(sighting.target):
                given[sign].append(sighting)
        return given

    def _case(self, start: Sighting) -> Case:
        """All that it touches, however indirectly, is gathered at once, so it does not matter where one starts."""
        if start not in self._case_of:
            touched, followed = {start: None}, set[object]()
            for sighting in (waiting := [start]):
                new = dict.fromkeys(one for one in self._beside(sighting, followed) if one not in touched)
                touched |= new
                waiting += new
            for case in india.gather(touched):
                self._case_of.update(dict.fromkeys(case.sightings, case))
        return self._case_of[start]

    def _beside(self, sighting: Sighting, followed: set[object] | None = None) -> Iterator[Sighting]:
        """Those that share its citation or its number, or have its parties at about its time."""
        target, year = sighting.target, sightings.year_of(sighting.target)
        followed = set() if followed is None else followed
        for sign in {*india.marks(target), *india.dockets(target.number)} - followed:
            followed.add(sign)
            yield from self.signed(sign)
        if target.name and (target.name, year) not in followed:
            followed.add((target.name, year))
            years = [year - 1, year, year + 1] if year else [UNDATED]
            for sign in sightings.by_opening(target.name):
                blocks = {one: self.signed(sign, range(one, one + 1)) for one in years}
                sparse = {one: block for one, block in blocks.items() if len(block) <= india.MOST_NAMESAKES}
                near = (one for block in sparse.values() for one in block) if year in sparse else ()
                yield from (one for one in near if india.same_parties(target.name, one.target.name or ""))

    def _named(self, name: str, years: range) -> Iterator[Sighting]:
        for sign in sightings.by_opening(name):
            yield from (one for one in self.signed(sign, years) if india.same_parties(name, one.target.name or ""))


def _only(cases: list[Case]) -> Case | None:
    return cases[0] if len(cases) == 1 else None
