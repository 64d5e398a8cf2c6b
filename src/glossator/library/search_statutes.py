"""The documents that cite a statute or a section, or the section's counterpart in the old or the new code."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from glossator.answers import Edge, Instrument
from glossator.document import Identity, Reference
from glossator.errors import LibraryError, NotFoundError
from glossator.india import front as india
from glossator.library import finding, graph, research
from glossator.library.citator import Citator
from glossator.library.handles import CASE_TYPES, handle
from glossator.library.search_filters import what_there_is


@dataclass(frozen=True, slots=True)
class Citing:
    """How one document cites what was asked for."""

    handles: frozenset[str]
    provisions: frozenset[str]
    """As it cites them; none if the whole statute was asked for."""
    note: str | None = None
    """If it cites only a counterpart."""

    def is_in(self, reference: Reference) -> bool:
        targets = (target for target in reference.targets if handle(target) in self.handles)
        return any(not self.provisions or self.provisions.intersection(target.provisions) for target in targets)


def citing(citator: Citator, query: str, notify: Callable[[str], None]) -> dict[str, Citing]:
    """By key, as `show` lists them. Those that cite it come before those that cite only a counterpart."""
    statute, provisions, *_ = _statute(citator, query)
    relate = research.relations if statute.identity.type == "statute" else graph.relations
    relations = relate(citator, statute, provisions)
    found = dict(_by_source(citator, statute, relations.incoming, bool(provisions)))
    for other in relations.counterparts:
        if other.standing != "paired":
            notify(other.describe(citator.say))
        for key, how in _by_source(citator, other.statute, other.citing, True):
            note = citator.say(
                "Cites {cited} of the {code}, the counterpart of {provision} of the {statute}.",
                cited=", ".join(sorted(how.provisions)),
                code=other.statute.label,
                provision=other.provision,
                statute=statute.label,
            )
            found.setdefault(key, replace(how, note=note))
    return found


def is_section_of_code(query: str) -> bool:
    """The query is nothing but sections of a replaced code, or of its successor."""
    readings = india.parse_query(query) if len(query) <= finding.LONGEST_QUERY else ()
    return any(
        reading.target.provisions and india.start_of_code(key) and not reading.misfit(Identity(name=key))
        for reading in readings
        if (key := reading.target.key)
    )


def _statute(citator: Citator, query: str) -> finding.Named:
    try:
        named = citator.named(finding.Name(query))
    except NotFoundError as error:
        cause, cited = citator.say.of(error).removesuffix("?"), what_there_is(_statutes(citator))
        raise NotFoundError("{cause}; its judgments cite {statutes}", cause=cause, statutes=cited) from None
    if named.document.identity.type in CASE_TYPES:
        raise LibraryError(
            "{query}: is a case, not a statute; `glossator show` lists the judgments that cite it", query=query
        )
    return named


def _statutes(citator: Citator) -> list[str]:
    query = (
        "SELECT min(key) FROM aliases WHERE json_extract(target, '$.type') = 'statute'"
        " GROUP BY alias ORDER BY sum(uses) DESC, 1"
    )
    return [key for (key,) in citator.connection.execute(query)]


def _by_source(
    citator: Citator, statute: Instrument, edges: Iterable[Edge], has_provisions: bool
) -> Iterator[tuple[str, Citing]]:
    """Those that mention the statute most come first."""
    handles = frozenset(citator.resolver.handles(statute.key))
    mentions: Counter[str] = Counter()
    cited: dict[str, set[str]] = {}
    for edge in edges:
        mentions[edge.source.key] += edge.mentions
        cited.setdefault(edge.source.key, set()).update(edge.provisions if has_provisions else ())
    for key, _ in mentions.most_common():
        yield key, Citing(handles, frozenset(cited[key]))
