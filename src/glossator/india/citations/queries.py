"""A case or a statute as people type it: "(2008) 1 SCC 202", "Azeez Basha v Union of India", "IPC"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from glossator.document import Identity, Target
from glossator.india.citations.case_names import VERSUS, telling_words
from glossator.india.citations.reports import find_citations
from glossator.india.citations.statutes import find_statutes

_NUMBER = re.compile(r"\d+")
_SAYS_NOTHING = frozenset(["v", "vs", "versus", "vrs", "in", "reported", "under"])


@dataclass(frozen=True, slots=True)
class Query:
    target: Target
    rest: str = ""
    """What did not go into finding the case or the statute."""

    def misfit(self, own: Identity) -> str | None:
        """The part of the query that is not true of what its citation or name has found."""
        if not own.name and VERSUS.search(self.rest):
            return None  # no judgment gives its name, so there is nothing to hold a name against
        facts = (own.name, own.court, own.number, own.issued and own.issued.year, *own.citations)
        known = _terms(" ".join(str(fact) for fact in facts if fact))
        return None if _terms(self.rest) <= known | _SAYS_NOTHING else " ".join(self.rest.split()).strip(" ,")


def parse_query(query: str) -> Iterator[Query]:
    """Each thing that the query may mean, the likeliest first."""
    if cited := find_citations(query) or find_citations(query.upper()):
        first = cited[0]
        rest = " ".join([query[: first.start], *(other.normal for other in cited[1:]), query[cited[-1].end :]])
        rest += "".join(f" {query[one.end : other.start]}" for one, other in pairwise(cited))
        yield Query(Target(first.normal, type="case", year=first.year, citations=(first.normal,)), rest)
        return
    if VERSUS.search(query):
        yield Query(Target(None, type="case", name=query), " ".join(_NUMBER.findall(query)))
    mentions = find_statutes(query, 0, None)
    for named in (mention for mention in mentions if mention.statute):
        own = [mention for mention in mentions if mention is named or not mention.written]  # "IPC Section 302"
        rest = "".join(" " if any(m.start <= at < m.end for m in own) else c for at, c in enumerate(query))
        provisions = tuple(provision for mention in own for provision in mention.provisions)
        yield Query(replace(named.target, provisions=provisions), rest)


def is_within(cited: str, asked: str) -> bool:
    """Section 17(2) and Order VII Rule 11 are within Section 17 and Order VII; Section 17A is not."""
    return cited == asked or cited.startswith((f"{asked}(", f"{asked} "))


def _terms(text: str) -> set[str]:
    return {*telling_words(text), *_NUMBER.findall(text)}
