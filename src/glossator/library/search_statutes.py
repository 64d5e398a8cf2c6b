"""The documents that cite a statute or a section, or the section's counterpart in the old or the new code."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from glossator.answers import Instrument
from glossator.document import Identity, Reference
from glossator.errors import LibraryError, NotFoundError
from glossator.india import front as india
from glossator.library import finding, graph
from glossator.library.citator import Citator
from glossator.library.handles import CASE_TYPES, handle
from glossator.library.search_filters import what_there_is


@dataclass(frozen=True, slots=True)
class Citing:
    """How one document cites what was asked for."""

    handles: frozenset[str]
    provisions: frozenset[str]
    """As it cites them; none if the whole statute was asked for."""
    note: str | None
    """If it cites only a counterpart."""

    def is_in(self, reference: Reference) -> bool:
        targets = (target for target in reference.targets if handle(target) in self.handles)
        return any(not self.provisions or self.provisions.intersection(target.provisions) for target in targets)


def citing(citator: Citator, query: str, notify: Callable[[str], None]) -> dict[str, Citing]:
    """By key. Those that cite it come before those that cite a counterpart."""
    say, sections = citator.say, paired_sections(query)
    found: dict[str, Citing] = {}
    # A library may cite only the old code, or only the new.
    if not sections or finding.find(citator.resolver, query).documents:
        named = _statute(citator, query)
        found.update(_citing(citator, named.document, named.provisions))
    for section, other in sections.items():
        if other.standing == "none":
            notify(say("{section} has no counterpart in the {code}.", section=section, code=other.statute))
        elif other.standing == "unknown":
            notify(
                say(
                    "No counterpart of {section} in the {code} is known, so none was looked for.",
                    section=section,
                    code=other.statute,
                )
            )
        for provision in other.provisions:
            cited = f"{provision} of the {other.statute}"
            note = say("Cites {cited}, the counterpart of {section}.", cited=cited, section=section)
            for code in finding.find(citator.resolver, other.statute).documents:
                found = found | {
                    key: how for key, how in _citing(citator, code, (provision,), note) if key not in found
                }
    return found


def paired_sections(query: str) -> dict[str, india.Counterpart]:
    """Each with its counterpart, if the query is nothing but sections of a replaced code or of its successor."""
    readings = india.parse_query(query) if len(query) <= finding.LONGEST_QUERY else ()
    for reading in readings:
        if (statute := reading.target.key) and not reading.misfit(Identity(name=statute)):
            others = {provision: india.counterpart(statute, provision) for provision in reading.target.provisions}
            return {f"{provision} of the {statute}": other for provision, other in others.items() if other}
    return {}


def _statute(citator: Citator, query: str) -> finding.Named:
    try:
        named = citator.named(finding.Name(query))
    except NotFoundError as error:
        raise NotFoundError(f"{error}; its judgments cite {what_there_is(_statutes(citator))}") from None
    if named.document.identity.type in CASE_TYPES:
        raise LibraryError(f"{query}: is a case, not a statute; `glossator show` lists the judgments that cite it")
    return named


def _statutes(citator: Citator) -> list[str]:
    query = (
        "SELECT min(key) FROM aliases WHERE json_extract(target, '$.type') = 'statute'"
        " GROUP BY alias ORDER BY sum(uses) DESC, 1"
    )
    return [key for (key,) in citator.connection.execute(query)]


def _citing(
    citator: Citator, statute: Instrument, provisions: tuple[str, ...], note: str | None = None
) -> Iterator[tuple[str, Citing]]:
    """Those that `show` lists, with those that mention the statute most first."""
    handles = frozenset(citator.resolver.handles(statute.key))
    mentions: Counter[str] = Counter()
    cited: dict[str, set[str]] = {}
    for edge in graph.relations(citator, statute, provisions).incoming:
        mentions[edge.source.key] += edge.mentions
        cited.setdefault(edge.source.key, set()).update(edge.provisions if provisions else ())
    for key, _ in mentions.most_common():
        yield key, Citing(handles, frozenset(cited[key]), note)
