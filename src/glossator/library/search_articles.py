"""The articles that meet a search on a date, best first. Each is looked into only when it may be the next best."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from glossator.answers import State
from glossator.library.citator import Citator
from glossator.library.search_fit import Fit, Score
from glossator.library.search_index import bare
from glossator.library.search_prospects import Article, Prospect
from glossator.library.search_wordings import Wording, Wordings
from glossator.vietnam.front import provision_order, rank_of

_STANDING: dict[State, int] = {
    "in_force": 0, "partly_expired": 0, "unknown": 1, "not_yet_in_force": 2, "suspended": 2, "expired": 3,
}  # fmt: skip
_PER_RANK = 0.02
"""What each step down from the Constitution costs, so that a law comes before a decree that fits as well."""


class _Rank(NamedTuple):
    standing: int
    is_loose: bool
    misfit: float
    waits: int = 0


@dataclass(frozen=True, slots=True)
class _Place:
    """In the queue. Until it `is_final`, it is the best that the article can hope for."""

    rank: _Rank
    prospect: Prospect
    is_final: bool = False

    def __lt__(self, other: "_Place") -> bool:
        if self.rank != other.rank:
            return self.rank < other.rank
        one, another = self.prospect.article, other.prospect.article
        return (one.key, provision_order(one.citation)) < (another.key, provision_order(another.citation))


class Articles:
    """`changed_by` has, for each amending article, those that it may change."""

    def __init__(
        self,
        citator: Citator,
        fit: Fit,
        wordings: Wordings,
        prospects: Sequence[Prospect],
        changed_by: Mapping[Article, Iterable[Article]],
        status: State | None,
    ) -> None:
        self._resolver, self._fit, self._wordings, self._status = citator.resolver, fit, wordings, status
        self.prospects, self._changed_by = prospects, changed_by
        self._handicap = cache(self._handicap_of)
        self.laws: set[str] = set()
        """Those in which an article has been found, whatever its status."""

    def __iter__(self) -> Iterator[Article]:
        queue = [_Place(self._rank(one.article, one.at_best), one) for one in self.prospects]
        heapify(queue)
        waiting = {place.prospect.article: place.rank for place in queue}
        while queue:
            place = heappop(queue)
            article = place.prospect.article
            del waiting[article]
            if later := self._behind_what_it_changes(place, waiting) if place.is_final else self._looked_into(place):
                waiting[article] = later.rank
                heappush(queue, later)
            elif place.is_final:
                yield article

    def count(self) -> int:
        """Whatever their status."""
        found = [one.article for one in self.prospects if self._score(one)]
        self.laws.update(article.key for article in found)
        return len(found)

    def wording(self, article: Article) -> Wording | None:
        return next((one for one in self._wordings.of(*article) if self._fit.is_met_by(bare(one.text))), None)

    def _looked_into(self, place: _Place) -> _Place | None:
        """With its true rank, or a better guess that is cheap. None if it is no hit."""
        article = place.prospect.article
        if shared := self._wordings.state_of_all(article.key):
            if self._status not in (None, shared):
                return None
            if not self._status and place.rank.standing < _STANDING[shared]:
                return replace(place, rank=place.rank._replace(standing=_STANDING[shared]))
        if not (score := self._score(place.prospect)):
            return None
        self.laws.add(article.key)
        state = self._wordings.status(*article).status
        if self._status not in (None, state):
            return None
        return _Place(self._rank(article, score, 0 if self._status else _STANDING[state]), place.prospect, True)

    def _score(self, prospect: Prospect) -> Score | None:
        if not self._wordings.may_have_changed(*prospect.article):
            return prospect.as_enacted
        wording = self.wording(prospect.article)
        return self._fit.of_text(bare(wording.heading or ""), bare(wording.text)) if wording else None

    def _rank(self, article: Article, score: Score, standing: int = 0) -> _Rank:
        return _Rank(standing, not score.is_close, self._handicap(article.key) - score.points)

    def _handicap_of(self, key: str) -> float:
        return _PER_RANK * rank_of(self._resolver.instrument(key).identity)

    def _behind_what_it_changes(self, place: _Place, waiting: dict[Article, _Rank]) -> _Place | None:
        """An amending article waits for those of older laws in which its words are found as well."""
        issued, article = self._resolver.first_issued, place.prospect.article
        ranks = [
            waiting[changed]
            for changed in self._changed_by.get(article, ())
            if changed in waiting
            and waiting[changed].is_loose <= place.rank.is_loose
            and (issued(changed.key) or date.min, changed.key) < (issued(article.key) or date.min, article.key)
        ]
        if not ranks:
            return None
        last = max(ranks)
        return replace(place, rank=last._replace(waits=last.waits + 1))
