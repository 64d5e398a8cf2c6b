"""How far two sentences of a judgment are about the same thing."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from math import fsum, log

from glossator.india.brief.wording import Wording

_THEMES = 40


class Terms:
    """A judgment's terms, each weighed by how few of its sentences have it."""

    def __init__(self, wordings: Sequence[Wording]) -> None:
        counts = Counter(term for wording in wordings for term in wording.terms)
        # A term that stands once can be shared with nothing.
        weights = {term: log(1 + len(wordings) / count) for term, count in counts.items() if count > 1}
        self._weights = weights
        self.themes = frozenset(nlargest(_THEMES, sorted(weights), key=lambda term: counts[term] * weights[term]))
        """What the judgment keeps coming back to."""

    def share(self, part: frozenset[str], whole: frozenset[str]) -> float:
        """How much of `part` is in `whole`, from 0 to 1."""
        shared = self._weight(part & whole)
        return shared and shared / self._weight(part)

    def overlap(self, one: frozenset[str], other: frozenset[str]) -> float:
        """How much of the shorter is in the longer."""
        return max(self.share(one, other), self.share(other, one))

    def _weight(self, terms: frozenset[str]) -> float:
        return fsum(self._weights.get(term, 0) for term in terms)  # exact, so that a set's order does not matter
