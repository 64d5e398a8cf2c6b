"""Rank documents by their likeness to a description of facts, with BM25 over its telling words."""

import math
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from glossator.errors import LibraryError
from glossator.library.schema import SEARCH_COLUMNS
from glossator.library.search_words import words_of

_LONGEST_DESCRIPTION = 20_000
_MOST_TERMS = 64
_SHORTEST_STEM = 4
"""A shorter one starts too many other words, as "car" does "care"."""
_WEIGHTS = {"fac": 0.5, "issue": 0.25}
"""What one occurrence counts for. BM25 soon has enough of a word, so below 1 a word's repeats still tell."""
_OTHER_WEIGHT = 0.1
_FUNCTION_WORDS = frozenset(
    """about after again against all also an and any are as at be because been before being between both but by can
    could did do does during each for from had has have he her here him his how if in into is it its me my no nor not
    now of off on once only or other our out over said same she should so some such than that the their them then there
    these they this those though through to under until up us very was we were what when where whether which while who
    whom whose why will with would you your""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Term:
    """A word in all its inflections."""

    stem: str
    weight: float

    def fits(self, word: str) -> bool:
        return word.startswith(self.stem) if len(self.stem) >= _SHORTEST_STEM else word in _short_forms(self.stem)


def telling_terms(connection: sqlite3.Connection, description: str) -> list[Term]:
    """Those that it repeats most and that the fewest documents have."""
    if len(description) > _LONGEST_DESCRIPTION:
        raise LibraryError("a description may have {limit:,} characters", limit=_LONGEST_DESCRIPTION)
    words = [word for word in words_of(description) if len(word) > 1 and word not in _FUNCTION_WORDS]
    if not words:
        raise LibraryError("the description has no telling word; say what happened")
    (total,) = connection.execute("SELECT count(*) FROM entries").fetchone()
    terms = []
    for stem, times in Counter(_stems(words)).items():
        (having,) = connection.execute("SELECT count(*) FROM words WHERE words MATCH ?", [_forms(stem)]).fetchone()
        if having:
            terms.append(Term(stem, (1 + math.log(times)) * math.log(1 + total / having)))
    return sorted(terms, key=lambda term: -term.weight)[:_MOST_TERMS]


def expression(terms: Sequence[Term]) -> str:
    return " OR ".join(_forms(term.stem) for term in terms)


def ranking() -> str:
    return f"bm25(words, {', '.join(str(weight_of(column)) for column in SEARCH_COLUMNS)})"


def weight_of(column: str) -> float:
    return _WEIGHTS.get(column, _OTHER_WEIGHT)


def _forms(stem: str) -> str:
    return f'"{stem}"*' if len(stem) >= _SHORTEST_STEM else " OR ".join(f'"{form}"' for form in _short_forms(stem))


def _short_forms(stem: str) -> tuple[str, ...]:
    return stem, f"{stem}s"


def _stems(words: Sequence[str]) -> list[str]:
    """The index keeps whole words, so each is cut to what it shares with its stem, by SQLite's Porter stemmer."""
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute("CREATE VIRTUAL TABLE words USING fts5(word, tokenize = porter)")
        scratch.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(words, instance)")
        scratch.executemany("INSERT INTO words (rowid, word) VALUES (?, ?)", enumerate(words))
        stems = dict(scratch.execute("SELECT doc, term FROM stems").fetchall())
    return [_cut(word, stems.get(place, word)) for place, word in enumerate(words)]


def _cut(word: str, stem: str) -> str:
    while not word.startswith(stem):  # the stem of "dowry" is "dowri"
        stem = stem[:-1]
    return stem if len(stem) >= _SHORTEST_STEM or word in _short_forms(stem) else word
