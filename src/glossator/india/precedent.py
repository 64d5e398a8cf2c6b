"""Which court binds which. Only a higher court, or a larger bench of the same court, overrules."""

import re
from dataclasses import dataclass
from functools import lru_cache

from glossator.answers import Objection
from glossator.document import Identity, Treatment

_SAYS_NOTHING = frozenset(["the", "of", "at", "for", "and", "state", "judicature", "high", "court", "new", "bench"])
# The Privy Council and the Federal Court bound the High Courts, and the Supreme Court may overrule both.
SUPREME, HIGH = 3, 1
_RANKS = {"supreme court(?: of india)?$": SUPREME, "privy council|federal court$": 2, "high court": HIGH, "tribunal": 0}


@dataclass(frozen=True, slots=True)
class Bench:
    court: str | None
    judges: int | None
    year: int | None = None
    """Of the decision, or of its report, which may be the next."""


@lru_cache(maxsize=1024)
def court_key(court: str | None) -> str | None:
    """The same for "Patna High Court" and "High Court of Judicature at Patna"."""
    if rank(court) == SUPREME:
        return "supreme"
    return next((word for word in re.findall(r"[a-z]+", (court or "").lower()) if word not in _SAYS_NOTHING), None)


@lru_cache(maxsize=1024)
def rank(court: str | None) -> int | None:
    """Greater for a higher court. None for one that is not known, or is foreign."""
    return next((rank for words, rank in _RANKS.items() if re.search(words, (court or "").lower())), None)


def judges_of(judgment: Identity) -> int | None:
    """An analysis that an earlier release stored has neither a bench size nor an author, but lists who signed."""
    count = len(judgment.judges)
    return judgment.bench or (count if count > 1 and not judgment.author else None)


def objection(treatment: Treatment | None, later: Bench, earlier: Bench) -> Objection | None:
    """Why the later bench cannot have done that to the earlier one's decision, if what is known of them shows it."""
    if later.year and earlier.year and later.year < earlier.year - 1:
        return "earlier"
    ours, theirs = rank(later.court), rank(earlier.court)
    if treatment not in ("overruled", "reversed") or ours is None or theirs is None or ours > theirs:
        return None
    if ours < theirs:
        return "lower_court"
    if court_key(later.court) != court_key(earlier.court):
        return "other_court"
    # A bench of the same size reverses on a review.
    is_no_larger = later.judges and earlier.judges and later.judges <= earlier.judges
    return "bench_no_larger" if is_no_larger and treatment == "overruled" else None
