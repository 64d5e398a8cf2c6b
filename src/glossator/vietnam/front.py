"""Vietnamese law, as the library needs it."""

from glossator.text.spelling import unaccent
from glossator.vietnam.citations.keys import identify, misprints, name_key, number_key, slug, subject_key
from glossator.vietnam.citations.numbers import parse_number
from glossator.vietnam.citations.queries import Query, parse_query
from glossator.vietnam.citations.runs import cited_in
from glossator.vietnam.structure.labels import POINTS
from glossator.vietnam.structure.outline import Outline
from glossator.vietnam.structure.provisions import WHOLE, Provision, Unit
from glossator.vietnam.validity.doctrine import Doctrine
from glossator.vietnam.validity.holdings import Claim, Contents, Resolution
from glossator.vietnam.validity.question import Question
from glossator.vietnam.validity.standing import event_of, meaning, moved_starts, start_of
from glossator.vietnam.validity.status import decide

__all__ = [
    "POINTS",
    "WHOLE",
    "Claim",
    "Contents",
    "Doctrine",
    "Outline",
    "Provision",
    "Query",
    "Question",
    "Resolution",
    "Unit",
    "cited_in",
    "decide",
    "event_of",
    "identify",
    "meaning",
    "misprints",
    "moved_starts",
    "name_key",
    "number_key",
    "parse_number",
    "parse_query",
    "slug",
    "start_of",
    "subject_key",
    "unaccent",
]
