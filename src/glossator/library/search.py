"""Search by words, by a citation or by a description, within filters."""

from collections.abc import Callable, Iterator
from datetime import date
from itertools import chain, islice
from sqlite3 import Row

from glossator.answers import Hit
from glossator.library import search_filters, search_likeness, search_snippets, search_statutes, search_words, store
from glossator.library.citator import Citator
from glossator.library.search_filters import Condition, Filters, among, each, every
from glossator.library.search_snippets import Snippet, Stored
from glossator.library.search_statutes import Citing
from glossator.library.search_words import Words

_TITLE_FIRST = "bm25(words, 8)"


class Search:
    """One search. Making it raises an error if any part of it cannot be honoured."""

    def __init__(
        self, citator: Citator, query: str, like: str | None, filters: Filters, notify: Callable[[str], None]
    ) -> None:
        self._citator, self._connection, self._status = citator, citator.connection, filters.status
        self._roles = search_filters.roles(filters)
        self._words = search_words.parse(query) if query.strip() else None
        self._like = None if like is None else search_likeness.telling_terms(self._connection, like)
        is_citation = search_statutes.is_section_of_code(query)
        self._cited = search_statutes.citing(citator, query, notify) if is_citation else {}
        self._statutes = [search_statutes.citing(citator, statute, notify) for statute in each(filters.statute)]
        conditions = [
            *search_filters.conditions(self._connection, filters),
            *(among("entries.key", citing) for citing in self._statutes),
            *([Condition("jurisdiction = 'in'")] if self._roles else []),
        ]
        if outcome := search_filters.outcome_condition(filters):
            if count := search_filters.count_without_outcome(self._connection, every(conditions)):
                notify(
                    citator.say("Judgments left out because their outcome was not understood: {count}.", count=count)
                )
            conditions.append(outcome)
        self._where = every(conditions)

    def hits(self, on: date, limit: int) -> list[Hit]:
        return list(islice(self._hits(on), limit))

    def _hits(self, on: date) -> Iterator[Hit]:
        for entry, key, jurisdiction in self._ranked():
            document = self._citator.resolver.instrument(key)
            status = self._citator.status_of(document, (), on, key).status if jurisdiction == "vn" else None
            if self._status in (None, status) and (snippet := self._snippet(self._load(entry), key)):
                notes = dict.fromkeys(how.note for how in self._citations(key) if how.note)
                yield Hit(document, status, *snippet, " ".join(notes) or None)

    def _ranked(self) -> Iterator[Row]:
        if self._like is None:
            return self._with_words(self._words) if self._words else self._newest()
        if not self._like:
            return iter(())
        similar = self._matching(search_likeness.expression(self._like), search_likeness.ranking())
        if not self._words:
            return similar
        required = {row["key"] for row in self._with_words(self._words)}
        return (row for row in similar if row["key"] in required)

    def _with_words(self, words: Words) -> Iterator[Row]:
        """If they are a citation, the judgments that make it in any words come first."""
        seen = set()
        matches = (self._matching(expression, _TITLE_FIRST) for expression in words.expressions())
        for row in chain(self._with_citation(), chain.from_iterable(matches)):
            if row["key"] not in seen:
                seen.add(row["key"])
                yield row

    def _with_citation(self) -> Iterator[Row]:
        rows = {row["key"]: row for row in self._newest()} if self._cited else {}
        for row in (rows[key] for key in self._cited if key in rows):
            how = self._cited[row["key"]]
            if not self._roles or search_snippets.of_citation(self._load(row["id"]), how, self._roles):
                yield row

    def _newest(self) -> Iterator[Row]:
        query = f"SELECT id, key, jurisdiction FROM entries WHERE {self._where.sql} ORDER BY issued DESC, key"
        return self._connection.execute(query, self._where.values)

    def _matching(self, expression: str, ranking: str) -> Iterator[Row]:
        query = (
            "SELECT id, key, jurisdiction FROM words CROSS JOIN entries ON id = words.rowid"
            f" WHERE words MATCH ? AND {self._where.sql} ORDER BY {ranking}, key"
        )
        return self._connection.execute(query, [search_words.within(self._roles, expression), *self._where.values])

    def _load(self, entry: int) -> Stored:
        return store.load_as(self._connection, entry, Stored)

    def _citations(self, key: str) -> list[Citing]:
        return [citing[key] for citing in (self._cited, *self._statutes) if key in citing]

    def _snippet(self, document: Stored, key: str) -> Snippet | None:
        """None if there are no words, and the document has none of the roles."""
        if self._like:
            return search_snippets.of_likeness(document, self._like, self._roles)
        cited = (search_snippets.of_citation(document, how, self._roles) for how in self._citations(key))
        if self._words:
            return (key in self._cited and next(cited)) or search_snippets.of_words(document, self._words, self._roles)
        return next(filter(None, cited), None) or search_snippets.opening(document, self._roles)
