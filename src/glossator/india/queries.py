"""A case or a statute as people type it: "(2008) 1 SCC 202", "Azeez Basha v Union of India", "IPC"."""

from collections.abc import Iterator

from glossator.document import Target
from glossator.india.case_names import VERSUS
from glossator.india.citations import find_citations
from glossator.india.statutes import find_statutes


def parse_query(query: str) -> Iterator[Target]:
    """Each thing that the query may mean, the likeliest first."""
    query = query[:500]
    for citation in find_citations(query) or find_citations(query.upper()):
        yield Target(citation.normal, type="case", year=citation.year, citations=(citation.normal,))
        return
    if VERSUS.search(query):
        yield Target(None, type="case", name=query)
    yield from (mention.target for mention in find_statutes(query, 0, None) if mention.statute)
