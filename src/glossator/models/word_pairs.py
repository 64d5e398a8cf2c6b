"""What the salience model knows of a judgment: its words, its pairs of words, and how each is repeated."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from glossator.models.passage import Indices
from glossator.models.sentence_features import traits

Item = TypeVar("Item", bound=Hashable)
Pair = tuple[str, str]
WORD_TRAITS = 17
_WORD = re.compile(r"\w+")
_OPENING = "^"


def count_pairs(text: str) -> Counter[Pair]:
    """Blind to case and punctuation, as ROUGE is."""
    return Counter(pairwise(_WORD.findall(text.lower())))


class WordPairs:
    """The words of a judgment in one row. Each ends a pair, the first of a sentence with a mark for the opening."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._sentences = sentences
        written = [_WORD.findall(sentence) or [_OPENING] for sentence in sentences]
        lowered = [list(map(str.lower, words)) for words in written]
        self._is_capital = np.array([word[0].isupper() for word in chain(*written)])
        self._words, self._word_at = _numbered(chain(*lowered))
        self.pairs, self.pair_at = _numbered(chain(*(pairwise([_OPENING, *words]) for words in lowered)))
        self.lengths = np.array(list(map(len, written)), dtype=np.int64)

    def terms(self) -> tuple[list[str], list[str]]:
        """Each distinct word and pair, as a vocabulary lists it. Numbers differ only in their length."""
        forms = {word: f"#{min(len(word), 4)}" if word.isdigit() else word for word in self._words}
        return list(forms.values()), [f"{forms.get(first, first)} {forms[second]}" for first, second in self.pairs]

    def inputs(self, known: Mapping[str, int]) -> dict[str, NDArray[Any]]:
        """For the network: a row for each word in the first three, and for each sentence in the last."""
        words, pairs = (np.array([known.get(term, 0) for term in terms], dtype=np.int64) for terms in self.terms())
        triples = np.unique(self.pair_at * len(self._words) + np.roll(self._word_at, -1), return_inverse=True)[1]
        repeats = [trait for kinds in (self._word_at, self.pair_at, triples) for trait in _repetition(kinds)]
        size = np.full(len(triples), np.log(len(triples)) - 8)
        return {
            "terms": np.stack([words[self._word_at], pairs[self.pair_at]], axis=1),
            "word_traits": np.stack([*repeats, self._is_capital, size], axis=1).astype(np.float16),
            "sentence_at": np.repeat(np.arange(len(self.lengths)), self.lengths),
            "sentence_traits": traits(self._sentences),
        }


def _numbered(items: Iterable[Item]) -> tuple[list[Item], Indices]:
    numbers: dict[Item, int] = {}
    places = [numbers.setdefault(item, len(numbers)) for item in items]
    return list(numbers), np.array(places, dtype=np.int64)


def _repetition(kinds: Indices) -> list[NDArray[Any]]:
    """For each place: how often its kind occurs, how near the last and the next are, and where it starts and ends."""
    order, counts = np.argsort(kinds, kind="stable"), np.bincount(kinds)
    ends = np.cumsum(counts)
    nearness = np.where(np.diff(kinds[order]) == 0, 1.5 - np.log(np.abs(np.diff(order))) / 10, 0)
    before, after = np.zeros((2, len(kinds)))
    before[order[1:]] = after[order[:-1]] = nearness
    first, last = (2 * order[at][kinds] / len(kinds) - 1 for at in (ends - counts, ends - 1))
    return [np.log(counts[kinds]) / 2, before, after, first, last]
