"""What an import tells its caller."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from glossator.library.store import Outcome

LOG = logging.getLogger("glossator")
_MOST_NAMED = 10
TOO_LITTLE = "rows that say too little to tell their document from every other, so that no citation finds them"


@dataclass(frozen=True, slots=True)
class Imported:
    register: str
    as_of: date
    rows: Counter[Outcome]
    texts: Counter[Outcome] = field(default_factory=Counter)
    removed: int = 0
    """The rows that a spreadsheet no longer has."""
    failures: tuple[str, ...] = ()
    """A line for each row or text that could not be read."""


def first_few(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + f" and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
