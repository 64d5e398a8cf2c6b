"""A case's citation as the words of a search: it is one phrase, and finds what cites the case in any way."""

from collections.abc import Iterable

from glossator.answers import Instrument
from glossator.india import front as india
from glossator.library import finding, graph
from glossator.library.citator import Citator
from glossator.library.handles import CASE_TYPES


def is_citation(query: str, named: Iterable[Instrument]) -> bool:
    """It is a citation or a case's number. Any other words in it are the name of that case."""
    if len(query) > finding.LONGEST_QUERY:
        return False
    reading, names_case = next(india.parse_case_query(query)), any(one.identity.type in CASE_TYPES for one in named)
    if names_case:
        return bool(reading.citations or reading.dockets)
    return len(reading.citations) == 1 and not (reading.name or reading.years)


def citing(citator: Citator, cases: Iterable[Instrument]) -> dict[str, int]:
    """The key of each judgment that cites one of them, as `show` lists them, and where it does so."""
    edges = (edge for case in cases for edge in graph.incoming(citator, case) if edge.resolved)
    found: dict[str, int] = {}
    for edge in edges:
        found.setdefault(edge.quoted_from.key, edge.start)
    return found
