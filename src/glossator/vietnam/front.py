"""Vietnamese law, as the library needs it."""

from glossator.text.spelling import unaccent
from glossator.vietnam.citations.keys import (
    identify,
    is_misprint_of,
    misprints,
    name_key,
    number_key,
    slug,
    subject_key,
)
from glossator.vietnam.citations.numbers import parse_number
from glossator.vietnam.citations.queries import Query, parse_query
from glossator.vietnam.citations.runs import cited_in
from glossator.vietnam.contracts.queries import in_formal_words
from glossator.vietnam.contracts.reading import Citation, Contract, read_contract
from glossator.vietnam.structure.breaks import broken_articles
from glossator.vietnam.structure.labels import POINTS, order
from glossator.vietnam.structure.outline import Outline
from glossator.vietnam.structure.provisions import WHOLE, Provision, Unit
from glossator.vietnam.validity.doctrine import Doctrine
from glossator.vietnam.validity.editions import edition_on, ends_by_title, successors, sure_edition
from glossator.vietnam.validity.excerpt import change_of, excerpt
from glossator.vietnam.validity.holdings import Claim, Contents, Resolution
from glossator.vietnam.validity.mentions import mentions_in
from glossator.vietnam.validity.new_words import new_words
from glossator.vietnam.validity.portions import Portion, inserted_articles, portions
from glossator.vietnam.validity.question import Question
from glossator.vietnam.validity.registers import vouches
from glossator.vietnam.validity.replay import Replay
from glossator.vietnam.validity.standing import event_of, meaning, moved_starts, provision_order, rank_of, start_of
from glossator.vietnam.validity.status import Ruling, decide
from glossator.vietnam.validity.steps import CHANGING, changes_text
from glossator.vietnam.validity.turns import is_singled_out, narrowed, turning_days

__all__ = [
    "CHANGING",
    "POINTS",
    "WHOLE",
    "Citation",
    "Claim",
    "Contents",
    "Contract",
    "Doctrine",
    "Outline",
    "Portion",
    "Provision",
    "Query",
    "Question",
    "Replay",
    "Resolution",
    "Ruling",
    "Unit",
    "broken_articles",
    "change_of",
    "changes_text",
    "cited_in",
    "decide",
    "edition_on",
    "ends_by_title",
    "event_of",
    "excerpt",
    "identify",
    "in_formal_words",
    "inserted_articles",
    "is_misprint_of",
    "is_singled_out",
    "meaning",
    "mentions_in",
    "misprints",
    "moved_starts",
    "name_key",
    "narrowed",
    "new_words",
    "number_key",
    "order",
    "parse_number",
    "parse_query",
    "portions",
    "provision_order",
    "rank_of",
    "read_contract",
    "slug",
    "start_of",
    "subject_key",
    "successors",
    "sure_edition",
    "turning_days",
    "unaccent",
    "vouches",
]
