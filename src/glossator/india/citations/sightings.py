"""A case as one judgment names it, and as all the judgments that name it do."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache
from typing import Literal, TypeVar

from glossator.document import Target
from glossator.india.citations.dockets import dockets
from glossator.india.citations.reports import Citation, find_citations
from glossator.india.citations.sides import is_full_name, plain_name
from glossator.india.precedent import court_key

Voice = Literal["own", "user", "cited"]
Fact = TypeVar("Fact", str, int, date)
UNSETTLED = "unresolved:"
"""Starts the key of a case of which only a name is known."""

_NEUTRAL = re.compile(r"INSC|OnLine|:|MANU|LiveLaw")
_MOST_NAMES = 8


@dataclass(frozen=True, slots=True)
class Sighting:
    target: Target
    voice: Voice = "cited"
    """Who names the case so: the judgment itself, a user's alias, or the judgments that cite it."""
    judgments: int = field(default=1, compare=False)
    latest: date | None = field(default=None, compare=False)
    """The last day on which it can have been decided, since they cite it."""


def marks(target: Target) -> list[str]:
    """What belongs to one case alone: its citations, and the key of a judgment that has none."""
    return list(dict.fromkeys(filter(None, [target.key, *target.citations])))


def years(target: Target) -> range:
    """When it may have been decided. A printed report may be of the next year, and a neutral citation is not."""
    if target.issued:
        return range(target.issued.year, target.issued.year + 1)
    neutral = [year for one in target.citations if _NEUTRAL.search(one) and (year := _read(one).year)]
    if neutral:
        return range(min(neutral), min(neutral) + 1)
    return range(target.year - 1, target.year + 1) if target.year else range(0)


def preference(citation: str) -> tuple[int, str]:
    return _read(citation).preference, citation


@lru_cache(maxsize=1 << 15)
def _read(citation: str) -> Citation:
    """A key that is no citation is a series of its own, and comes last."""
    return next(iter(find_citations(citation)), Citation(0, 0, citation, None))


@dataclass(frozen=True)
class Case:
    """The sightings that are of one case. What a judgment says of itself prevails, and then what most others say."""

    sightings: frozenset[Sighting]
    disowned: frozenset[str] = frozenset()
    """Citations that it was given by a misprint, since they are another case's."""

    @cached_property
    def held(self) -> list[str]:
        """The keys of the judgment itself, which may have come from two reports."""
        return sorted({one.target.key or "" for one in self.sightings if one.voice == "own"}, key=preference)

    @cached_property
    def votes(self) -> Counter[str]:
        """For each of its marks, how many judgments give it."""
        votes = Counter[str]()
        for one in self.sightings:
            votes.update({mark: one.judgments for mark in marks(one.target) if mark not in self.disowned})
        return votes

    @cached_property
    def citations(self) -> tuple[str, ...]:
        """The preferred report first, unless few of those who cite the case give it. Likely misprints come last."""
        given = {citation for one in self.sightings for citation in one.target.citations} - self.disowned
        votes, most = self.votes, max(self.votes.values(), default=0)
        rare = {one for one in given if 2 * votes[one] < most and one not in self.held}
        slips = self._outvoted(given)
        return tuple(
            sorted(given, key=lambda one: (one in slips, one in rare, _read(one).preference, -votes[one], one))
        )

    def _outvoted(self, given: set[str]) -> set[str]:
        """By another in the same series. A judgment that gives several votes for its first, which it uses most."""
        firsts = Counter[str]()
        for one in self.sightings:
            if one.voice != "user":  # an alias only repeats what led when it was given
                chosen = {_read(cited).series: cited for cited in reversed(one.target.citations) if cited in given}
                firsts.update(dict.fromkeys(chosen.values(), one.judgments))
        best = {_read(one).series: count for one, count in reversed(firsts.most_common())}
        return {one for one in given if firsts[one] < best.get(_read(one).series, 0) and one not in self.held}

    @cached_property
    def series(self) -> dict[str, str]:
        """Its citation in each series of reports."""
        return {_read(one).series: one for one in reversed(self.citations)}

    @cached_property
    def key(self) -> str:
        if keys := [*self.held, *self.citations]:
            return keys[0]
        called = plain_name(self.name or "") or self.number or min(self.disowned, default="")
        return f"{called}@{self.issued or self.years[-1]}" if self.years else f"{UNSETTLED}{called}"

    @cached_property
    def names(self) -> list[str]:
        ranked = self._ranked((one, one.target.name) for one in self.sightings)
        return sorted(ranked, key=lambda name: not is_full_name(name))[:_MOST_NAMES]

    @property
    def name(self) -> str | None:
        return next(iter(self.names), None)

    @cached_property
    def number(self) -> str | None:
        return self._most_said((one, one.target.number) for one in self.sightings)

    @cached_property
    def dockets(self) -> set[str]:
        return {docket for one in self.sightings for docket in dockets(one.target.number)}

    @cached_property
    def issued(self) -> date | None:
        return self._most_said((one, one.target.issued) for one in self.sightings)

    @cached_property
    def years(self) -> range:
        spans = [(one, span) for one in self._rightly_cited if (span := years(one.target))]
        exact = self._most_said((one, span[0]) for one, span in spans if len(span) == 1)
        last = exact or self._most_said((one, span[-1]) for one, span in spans)
        return range(exact or last - 1, last + 1) if last else range(0)

    @cached_property
    def bench(self) -> int | None:
        return self._most_said((one, one.target.bench) for one in self.sightings)

    @cached_property
    def court(self) -> str | None:
        said = self._most_said((one, one.target.court) for one in self._rightly_cited)
        return said or next(filter(None, (_read(one).court for one in self.citations)), None)

    @cached_property
    def latest(self) -> date | None:
        return min((one.latest for one in self.sightings if one.latest), default=None)

    @property
    def judgments(self) -> int:
        """How many name it. One that does so in two ways counts twice."""
        return sum(one.judgments for one in self.sightings)

    @property
    def is_settled(self) -> bool:
        return not self.key.startswith(UNSETTLED)

    @cached_property
    def strength(self) -> tuple[bool, bool, int, list[str]]:
        """Orders cases by how well they are known."""
        voices = {one.voice for one in self.sightings}
        return (
            "own" in voices,
            "user" in voices,
            self.judgments,
            sorted(map(repr, (one.target for one in self.sightings))),
        )

    def claim(self, citation: str) -> tuple[bool, bool, int]:
        """How well it is attested that a citation is of this case, by name."""
        giving = [one for one in self.sightings if citation in marks(one.target)]
        voices = {one.voice for one in giving}
        return "own" in voices, "user" in voices, sum(one.judgments for one in giving if is_full_name(one.target.name))

    def may_be_of_court_of(self, other: "Case") -> bool:
        return not (self.court and other.court) or court_key(self.court) == court_key(other.court)

    @cached_property
    def _rightly_cited(self) -> list[Sighting]:
        """Another case's citation says nothing of this one's year or court."""
        return [one for one in self.sightings if not (given := marks(one.target)) or set(given) - self.disowned]

    def _most_said(self, said: Iterable[tuple[Sighting, Fact | None]]) -> Fact | None:
        return next(iter(self._ranked(said)), None)

    @staticmethod
    def _ranked(said: Iterable[tuple[Sighting, Fact | None]]) -> list[Fact]:
        votes, own = Counter[Fact](), set[Fact]()
        for one, fact in said:
            if fact:
                votes[fact] += one.judgments
                own.update([fact] * (one.voice == "own"))
        return sorted(votes, key=lambda fact: (fact not in own, -votes[fact], fact))
