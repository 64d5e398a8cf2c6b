"""Fit a brief to its length."""

import heapq
import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from glossator.document import Sentence
from glossator.india.brief.extracts import Excerpter
from glossator.models.salience import Coverage

_RESTATED = 0.7
"""A sentence says nothing new if the brief has this share of its pairs of words."""
_SCRAP = 0.6
"""The last of the room stays empty, if what fits is worth less than this share of what does not."""


@dataclass(frozen=True, slots=True)
class Item:
    """Sentences that are shown together or not at all."""

    sentences: tuple[Sentence, ...]
    caution: str | None = None
    weight: float = 1.0
    """What its salience is multiplied by."""
    leads: bool = False
    """It will do as its section's only item."""


class Page:
    """The sentences that a brief has taken so far. They never have more words than its limit."""

    def __init__(self, limit: int, excerpter: Excerpter, sentences: Sequence[Sentence], coverage: Coverage) -> None:
        """`coverage` is that of `sentences`."""
        self._limit = self._room = limit
        self._excerpter, self._coverage = excerpter, coverage
        self._starts = [sentence.start for sentence in sentences]
        self._taken: set[Sentence] = set()

    def has(self, item: Item) -> bool:
        return self._taken.issuperset(item.sentences)

    def put(self, items: Iterable[Item], share: float = 1.0) -> None:
        """Take, in their order, those that fit. Together they get that share of the limit at most."""
        floor = self._room - share * self._limit
        for item in items:
            if self._cost(item) <= self._room - max(0, floor):
                self._take(item)

    def choose_one(self, items: Sequence[Item]) -> None:
        """Take the best that fits, of those that lead if any do."""
        ranked = self._ranked([item for item in items if item.leads] or items)
        self.put(islice((item for item, _ in ranked if self._cost(item) <= self._room), 1))

    def choose(self, items: Sequence[Item], share: float = 1.0) -> None:
        """Take the best, for as long as the items have no more than that share of the limit."""
        shown = {sentence for item in items for sentence in item.sentences} & self._taken
        floor = max(0, self._room + self._length(shown) - share * self._limit)
        best_left_out = 0.0
        for item, worth in self._ranked(items):
            if worth < _SCRAP * best_left_out:
                return
            if self._cost(item) <= self._room - floor:
                self._take(item)
            else:
                best_left_out = max(best_left_out, worth)

    def _ranked(self, items: Sequence[Item]) -> Iterator[tuple[Item, float]]:
        """By what each adds for its length, given all that has been taken by the time of its turn."""
        # Taking one item lowers the worth of others, so only the one on top needs to be weighed again.
        queue = [(-math.inf, place) for place in range(len(items))]
        while queue:
            _, place = heapq.heappop(queue)
            item = items[place]
            if self.has(item) or self._is_restated(item):
                continue
            worth = self._worth(item)
            if queue and (-worth, place) > queue[0]:
                heapq.heappush(queue, (-worth, place))
            else:
                yield item, worth

    def _take(self, item: Item) -> None:
        self._room -= self._cost(item)
        for sentence in self._new(item):
            self._taken.add(sentence)
            self._coverage.take(self._index(sentence))

    def _new(self, item: Item) -> list[Sentence]:
        return [sentence for sentence in item.sentences if sentence not in self._taken]

    def _cost(self, item: Item) -> int:
        return self._length(self._new(item))

    def _length(self, sentences: Iterable[Sentence]) -> int:
        return sum(len(self._excerpter.words(sentence).split()) for sentence in sentences)

    def _worth(self, item: Item) -> float:
        gain = sum(self._coverage.gain(self._index(sentence)) for sentence in self._new(item))
        return item.weight * gain / self._cost(item)

    def _is_restated(self, item: Item) -> bool:
        return any(self._coverage.repeated(self._index(sentence)) > _RESTATED for sentence in self._new(item))

    def _index(self, sentence: Sentence) -> int:
        """An issue may be only a part of one of the judgment's sentences."""
        return bisect_right(self._starts, sentence.start) - 1
