"""A case or a statute as people type it: "(2008) 1 SCC 202", "azeez basha", "CA 500/2024", "Section 302 IPC"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from glossator.document import Identity, Target
from glossator.india.citations.dockets import find_dockets
from glossator.india.citations.namesakes import alike, is_called
from glossator.india.citations.reports import find_citations
from glossator.india.citations.sides import is_full_name, words_of
from glossator.india.citations.sightings import Case
from glossator.india.citations.statutes import find_statutes

_YEAR = re.compile(r"[(\[]?\b((?:1[789]|20)\d\d)\b[)\]]?")
_SAYS_NOTHING = frozenset(["v", "vs", "versus", "vrs", "reported", "under", "ors", "others", "anr", "another"])


@dataclass(frozen=True, slots=True)
class Query:
    """For a statute."""

    target: Target
    rest: str = ""
    """What did not go into finding it."""

    def misfit(self, own: Identity) -> str | None:
        """The part of the query that is not true of what its name has found."""
        return None if _is_among(self.rest, [own.name]) else _tidy(self.rest)


@dataclass(frozen=True, slots=True)
class CaseQuery:
    """A case is looked up by its citations, or else by its number, or else by its name."""

    citations: tuple[str, ...] = ()
    dockets: tuple[str, ...] = ()
    name: str = ""
    """All the other words."""
    years: tuple[int, ...] = ()

    def misfit(self, case: Case, aliases: Iterable[str] = ()) -> str | None:
        """The part of the query that is not true of a case."""
        given = {citation for one in case.sightings for citation in one.target.citations}
        if stray := next((one for one in self.citations if one not in given), None):
            return stray
        cited_in = {int(year) for one in case.citations for year in _YEAR.findall(one)[:1]}
        if wrong := next((year for year in self.years if year not in case.years and year not in cited_in), None):
            return str(wrong)
        names = [*case.names, *aliases]
        if any(is_called(name, self.name) for name in names):
            return None
        if not (self.citations or self.dockets):
            return _tidy(self.name)
        if not names and is_full_name(self.name):
            return None  # no judgment gives its name, so there is nothing to hold a name against
        return None if _is_among(self.name, [*names, case.court, case.number]) else _tidy(self.name)


def parse_query(query: str) -> Iterator[Query]:
    """Each statute that the query may mean, the likeliest first."""
    mentions = find_statutes(query, 0, None)
    for named in (mention for mention in mentions if mention.statute):
        own = [mention for mention in mentions if mention is named or not mention.written]  # "IPC Section 302"
        rest = "".join(" " if any(m.start <= at < m.end for m in own) else c for at, c in enumerate(query))
        provisions = tuple(provision for mention in own for provision in mention.provisions)
        yield Query(replace(named.target, provisions=provisions), rest)


def provisions_in(words: str, statute: str | None) -> tuple[str, ...]:
    """Of a statute that is named apart: "s. 302" is Section 302. Empty if a word is left unread."""
    holder = "Constitution" if "constitution of india" in (statute or "").lower() else "Act, 2000"
    mentions = find_statutes(text := f"{words} of the {holder}", 0, None)
    is_whole = len(mentions) == 1 and mentions[0].end >= text.rindex(holder) and not text[: mentions[0].start].strip()
    return tuple(mentions[0].provisions) if is_whole else ()


def parse_case_query(query: str) -> Iterator[CaseQuery]:
    """Each way of reading the query as a case, the likeliest first."""
    if cited := find_citations(query) or find_citations(query.upper()):
        between = (query[one.end : other.start] for one, other in pairwise(cited))
        rest = " ".join([query[: cited[0].start], *between, query[cited[-1].end :]])
        yield replace(_by_name(rest), citations=tuple(one.normal for one in cited))
        return
    for dockets, rest in find_dockets(query):
        if dockets:
            yield replace(_by_name(rest), dockets=tuple(dockets))
    yield _by_name(query)


def is_within(cited: str, asked: str) -> bool:
    """Section 17(2) and Order VII Rule 11 are within Section 17 and Order VII; Section 17A is not."""
    return cited == asked or cited.startswith((f"{asked}(", f"{asked} "))


def _by_name(words: str) -> CaseQuery:
    return CaseQuery(name=_tidy(_YEAR.sub(" ", words)), years=tuple(map(int, _YEAR.findall(words))))


def _is_among(words: str, facts: Iterable[str | None]) -> bool:
    known = [word for fact in facts if fact for word in words_of(fact)]
    asked = (word for word in words_of(words) if word.written not in _SAYS_NOTHING)
    return all(any(alike(word, other) for other in known) for word in asked)


def _tidy(words: str) -> str:
    return " ".join(words.split()).strip(" ,")
