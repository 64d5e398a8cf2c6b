"""The statutes that need no introduction, and which of those that have borne a title a judgment means by it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from glossator.india.citations.abbreviations import load
from glossator.india.citations.provision_numbers import PARTS

# In years: for how long most appeals still arise under a replaced statute, and for how long some do.
_MOSTLY_LITIGATED, _STILL_LITIGATED = 10, 30
_SAYS_NOTHING = re.compile(r"\b(?:the|indian|and)\b|(?<=[a-z]{4})s\b|[\W_]")
_QUALIFIED = re.compile(r"Section (\d++)\(?([a-z]|[12]|ii|II?)\)?")
_SECTION = re.compile(r"Section (\d+)")


@dataclass(frozen=True, slots=True)
class KnownStatute:
    title: str
    year: int | None
    called: Sequence[str] = ()
    namesakes: Sequence[int] = ()
    sections: int | None = None
    undivided: Sequence[int] = ()
    unit: str | None = None

    @property
    def key(self) -> str:
        return with_year(self.title, self.year)

    def may_have(self, provision: str) -> bool:
        section = _SECTION.match(provision)
        return not section or self.sections is None or int(section[1]) <= self.sections

    def as_numbered(self, provision: str) -> str:
        """The Penal Code has 498A and 304 Part II, which are also written 498(a) and 304(ii)."""
        found = _QUALIFIED.fullmatch(provision)
        if not found or int(found[1]) not in self.undivided:
            return provision
        mark = found[2].upper()
        return f"Section {found[1]} Part {PARTS[mark]}" if mark in PARTS else f"Section {found[1]}{mark}"

    def meant_by(self, year: int) -> int | None:
        """The year as it should be: there is no Penal Code of 1960. Lesser Acts a digit apart are often two Acts.

        All the forerunners of a code are listed. A later year may be that of a State's code or another country's.
        """
        is_slip = sum(a != b for a, b in zip(str(year), str(self.year), strict=False)) == 1
        if not self.year or (self.sections and year not in self.namesakes and (is_slip or year < self.year)):
            return self.year
        return year

    def version(self, judgment_year: int | None, dated: Collection[int]) -> str:
        """The key of the title without a year, in a judgment that elsewhere dates it so. In doubt, the title alone."""
        if not self.year:
            return self.key
        now, versions = judgment_year or self.year, {*self.namesakes, self.year}
        enacted = [year for year in versions if year <= now]
        only_dated = min(dated) if len(dated) == 1 else None
        if not enacted:
            return with_year(self.title, only_dated)
        current = max(enacted)
        # Beside the right year, one that no statute of the title has is a slip.
        rivals = {year for year in dated if year != current and (year in versions or current not in dated)}
        if rivals:
            is_settled = now - current >= _STILL_LITIGATED and max(rivals) < current
        else:
            is_settled = bool(dated) or not judgment_year or len(enacted) == 1 or now - current >= _MOSTLY_LITIGATED
        if is_settled:
            return with_year(self.title, current)
        return with_year(self.title, only_dated if judgment_year and now - current < _MOSTLY_LITIGATED else None)


def with_year(title: str, year: int | None) -> str:
    return f"{title}, {year}" if year else title


def split_year(statute: str) -> tuple[str, int | None]:
    title, _, year = statute.rpartition(", ")
    return (title, int(year)) if year.isdecimal() else (statute, None)


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """One form for "N.I. Act" and "NI Act", and for "Negotiable Instrument Act" with its plural or without."""
    return _SAYS_NOTHING.sub("", name.lower()).replace("z", "s")


_STATUTES = [KnownStatute(*split_year(key), **facts) for key, facts in load("statutes").items()]
_BY_SPELLING = {spelling(name): known for known in _STATUTES for name in (known.title, *known.called)}
KNOWN = {known.key: known for known in _STATUTES}


def known_as(name: str) -> KnownStatute | None:
    return _BY_SPELLING.get(spelling(name))
