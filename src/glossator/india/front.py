"""All that is particular to Indian judgments. The library uses only the names here, none of which needs a model."""

from glossator.india.citations.case_names import case_name_key
from glossator.india.citations.queries import Query, is_within, parse_query
from glossator.india.citations.reports import find_citations
from glossator.india.citations.statute_names import statute_key
from glossator.india.recognition import is_judgment

__all__ = ["Query", "case_name_key", "find_citations", "is_judgment", "is_within", "parse_query", "statute_key"]
