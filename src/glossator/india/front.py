"""All that is particular to Indian judgments. The library uses only the names here, none of which needs a model."""

from glossator.india.bench import is_court, is_judge
from glossator.india.brief.extracts import Excerpter
from glossator.india.brief.mentions import deciding, is_courts, mention_of, opinion_holding, precedence
from glossator.india.citations.dockets import dockets
from glossator.india.citations.matching import (
    MOST_NAMESAKES,
    fits,
    gather,
    joined,
    last_day,
    may_be_one,
    may_be_told_same,
    may_cite,
    may_mean,
)
from glossator.india.citations.namesakes import (
    are_strangers,
    is_called,
    openings,
    resemblance,
    same_parties,
    share_a_party,
    stems,
)
from glossator.india.citations.provision_numbers import section_of, section_order
from glossator.india.citations.queries import CaseQuery, Query, is_within, parse_case_query, parse_query, provisions_in
from glossator.india.citations.reports import find_citations
from glossator.india.citations.sides import is_full_name, plain_name
from glossator.india.citations.sightings import UNSETTLED, Case, Sighting, marks, years
from glossator.india.citations.statute_names import statute_key
from glossator.india.codes import ends_before, start_of_code, state_of_code
from glossator.india.concordance.table import REPLACED_ON, Counterpart, counterpart, predecessor, successor
from glossator.india.drafts.codes import Codes, Ruling
from glossator.india.drafts.reading import Cited, Draft, read_draft
from glossator.india.drafts.series import impossibility, series_of
from glossator.india.precedent import Bench, judges_of, objection, rank
from glossator.india.recognition import is_judgment
from glossator.india.title.identity import title_dockets

__all__ = [
    "MOST_NAMESAKES",
    "REPLACED_ON",
    "UNSETTLED",
    "Bench",
    "Case",
    "CaseQuery",
    "Cited",
    "Codes",
    "Counterpart",
    "Draft",
    "Excerpter",
    "Query",
    "Ruling",
    "Sighting",
    "are_strangers",
    "counterpart",
    "deciding",
    "dockets",
    "ends_before",
    "find_citations",
    "fits",
    "gather",
    "impossibility",
    "is_called",
    "is_court",
    "is_courts",
    "is_full_name",
    "is_judge",
    "is_judgment",
    "is_within",
    "joined",
    "judges_of",
    "last_day",
    "marks",
    "may_be_one",
    "may_be_told_same",
    "may_cite",
    "may_mean",
    "mention_of",
    "objection",
    "openings",
    "opinion_holding",
    "parse_case_query",
    "parse_query",
    "plain_name",
    "precedence",
    "predecessor",
    "provisions_in",
    "rank",
    "read_draft",
    "resemblance",
    "same_parties",
    "section_of",
    "section_order",
    "series_of",
    "share_a_party",
    "start_of_code",
    "state_of_code",
    "statute_key",
    "stems",
    "successor",
    "title_dockets",
    "years",
]
