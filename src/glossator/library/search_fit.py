"""How well an article fits a search, whether its words are in the index or have just been put together."""

import json
import math
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from glossator.library.search_words import Words, words_of

_K1, _B, _LEAST_IDF = 1.2, 0.75, 1e-6  # as in FTS5's bm25()
_MOST_WEIGHED, _MOST_TERMS = 300, 32
_SHARE_OF_PAIRS = 0.4
_BODY = {"words": 0.5, "description": 4.0}
"""Against the heading. A description's words are scattered over a text, and no heading has most of them."""


class Score(NamedTuple):
    is_close: bool
    """The words stand side by side, or are all in the heading."""
    points: float


class Fit:
    """The terms are words and pairs of neighbours, since a Vietnamese word is most often two syllables."""

    def __init__(self, connection: sqlite3.Connection, words: Words | None, description: str | None) -> None:
        self._connection, self.words, self.is_likeness = connection, words, description is not None
        self.rows_with = cache(self._rows_with)
        self._size, length = connection.execute("SELECT count(*), avg(length) FROM wordings").fetchone()
        self._usual_length = length or 1
        if description is not None:
            self.terms = self._telling(words_of(description))
        else:
            runs = [phrase.split() for phrase in words.phrases] if words else []
            self.terms = {term: self._rarity(len(self.rows_with(term))) for run in runs for term in _terms(run)}
        self.groups = (words.groups if words else ()) + (tuple(self.terms),) * self.is_likeness
        """A text must have a term of each."""
        self.phrase = next(iter(words.side_by_side), None) if words and not self.is_likeness else None
        self._total = sum(self.terms.values()) or 1
        self._body = _BODY["description" if self.is_likeness else "words"]
        self._idf = cache(self._idf_of)
        self._by_heading = cache(self._of_heading)

    def _rows_with(self, phrase: str) -> frozenset[int]:
        rows = self._connection.execute(
            "SELECT json_group_array(rowid) FROM wording_words WHERE wording_words MATCH ?", [f'"{phrase}"']
        )
        return frozenset(json.loads(rows.fetchone()[0]))

    def _count(self, phrase: str) -> int:
        query = "SELECT count(*) FROM wording_words WHERE wording_words MATCH ?"
        return int(self._connection.execute(query, [f'"{phrase}"']).fetchone()[0])

    def _rarity(self, having: int) -> float:
        return math.log(1 + self._size / max(having, 1))

    def _telling(self, description: Sequence[str]) -> dict[str, float]:
        counted = Counter(_terms(description)).most_common(_MOST_WEIGHED)
        weights = {
            term: (1 + math.log(times)) * self._rarity(having)
            for term, times in counted
            if (having := self._count(term))
        }
        return {term: weights[term] for term in sorted(weights, key=lambda term: -weights[term])[:_MOST_TERMS]}

    @property
    def is_in_their_language(self) -> bool:
        """Of a description. Its words may be Vietnamese syllables by chance, but its pairs of words are not."""
        return sum(" " in term for term in self.terms) > len(self.terms) * _SHARE_OF_PAIRS

    def is_met_by(self, bare: str) -> bool:
        return Words(self.groups).are_among(bare)

    def score(self, bare_heading: str, body: float, has_phrase: bool) -> Score:
        is_close = has_phrase or not self.phrase or set(self.phrase.split()).issubset(bare_heading.split())
        return Score(is_close, self._by_heading(bare_heading) + body)

    def _of_heading(self, bare: str) -> float:
        """How much of the search it has, and less if it is about other things too. At most 1."""
        spaced = f" {bare} "
        if not (shared := [term for term in self.terms if f" {term} " in spaced]):
            return 0
        own, covered = bare.split(), {word for term in shared for word in term.split()}
        focus = sum(word in covered for word in own) / len(own)
        return sum(self.terms[term] for term in shared) / self._total * (1 + focus) / 2

    def of_rows(self, rows: Iterable[int]) -> dict[int, float]:
        if not self.terms:
            return {}
        scored = self._connection.execute(
            "SELECT rowid, -bm25(wording_words) FROM wording_words"
            " WHERE wording_words MATCH ? AND +rowid IN (SELECT value FROM json_each(?))",
            [" OR ".join(f'"{term}"' for term in self.terms), json.dumps(list(rows))],
        )
        scale = self._scale()
        return {row: score * scale for row, score in scored}

    def of_text(self, bare_heading: str, bare: str) -> Score:
        """Its body counts as `of_rows` would have it, if it were in the index."""
        damping = _K1 * (1 - _B + _B * (bare.count(" ") + 1) / self._usual_length)
        spaced = f" {bare.replace(' ', '  ')} "  # so that neighbours do not share a space
        counts = {term: spaced.count(f" {term.replace(' ', '  ')} ") for term in self.terms}
        body = sum(self._idf(term) * n * (_K1 + 1) / (n + damping) for term, n in counts.items())
        return self.score(bare_heading, body * self._scale(), f" {self.phrase} " in f" {bare} ")

    def _idf_of(self, term: str) -> float:
        having = len(self.rows_with(term))
        return max(math.log((self._size - having + 0.5) / (having + 0.5)), _LEAST_IDF)

    def _scale(self) -> float:
        return self._body / ((_K1 + 1) * sum(map(self._idf, self.terms)))


def _terms(words: Sequence[str]) -> list[str]:
    return [*words, *map(" ".join, pairwise(words))]
