"""What the index has for a search, within its filters: the documents' keys in order, and their number."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from glossator.library import search_likeness, search_words
from glossator.library.search_filters import Condition, among, every
from glossator.library.search_likeness import Term
from glossator.library.search_words import Words

_TITLE_FIRST = "bm25(words, 8)"


@dataclass(frozen=True)
class Matches:
    connection: sqlite3.Connection
    where: Condition
    words: Words | None = None
    like: Sequence[Term] | None = None
    roles: Sequence[str] = ()
    first: Sequence[str] = ()
    """The keys of those that answer the words without having to contain them."""

    def __iter__(self) -> Iterator[str]:
        if self.like is None:
            return self._with_words(self.words) if self.words else self._newest()
        if not self.like:
            return iter(())
        similar = self._ranked(search_likeness.expression(self.like), search_likeness.ranking())
        return filter(set(self._with_words(self.words)).__contains__, similar) if self.words else similar

    def count(self) -> int:
        """Without ranking them, wherever one query can tell."""
        if self.like is None and not self.words:
            counted = self.connection.execute(f"SELECT count(*) FROM entries WHERE {self.where.sql}", self.where.values)
        elif self.like and not self.words:
            counted = self._select("count(*)", search_likeness.expression(self.like), self.where)
        elif self.like is None and self.words and self.words.groups:
            first = among("entries.key", self.first)
            others = every([self.where, Condition(f"NOT {first.sql}", first.values)])
            counted = self._select("count(*)", self.words.expressions()[-1], others)
        else:
            return sum(1 for _ in self)
        return len(self.first) + int(counted.fetchone()[0])

    def _with_words(self, words: Words) -> Iterator[str]:
        matches = (self._ranked(expression, _TITLE_FIRST) for expression in words.expressions())
        return _once(chain(self.first, chain.from_iterable(matches)))

    def _newest(self) -> Iterator[str]:
        query = f"SELECT key FROM entries WHERE {self.where.sql} ORDER BY issued DESC, key"
        return (key for (key,) in self.connection.execute(query, self.where.values))

    def _ranked(self, expression: str, ranking: str) -> Iterator[str]:
        return (key for (key,) in self._select("key", expression, self.where, f"ORDER BY {ranking}, key"))

    def _select(self, what: str, expression: str, where: Condition, order: str = "") -> sqlite3.Cursor:
        query = f"SELECT {what} FROM words CROSS JOIN entries ON id = words.rowid WHERE words MATCH ? AND {where.sql}"
        return self.connection.execute(f"{query} {order}", [search_words.within(self.roles, expression), *where.values])


def _once(keys: Iterable[str]) -> Iterator[str]:
    seen = set()
    for key in keys:
        if key not in seen:
            seen.add(key)
            yield key
