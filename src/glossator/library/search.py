"""Search by words, by a name or a citation, or by a description, within filters."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import chain, islice

from glossator.answers import Instrument
from glossator.errors import LibraryError
from glossator.hits import Hit, Results
from glossator.library import (
    search_cases,
    search_filters,
    search_likeness,
    search_names,
    search_snippets,
    search_statutes,
    search_words,
)
from glossator.library.citator import Citator
from glossator.library.handles import CASE_TYPES
from glossator.library.search_filters import Condition, Filters, among, each, every
from glossator.library.search_fit import Fit
from glossator.library.search_hits import Documents
from glossator.library.search_laws import Laws
from glossator.library.search_matches import Matches
from glossator.library.search_names import Names
from glossator.library.search_prospects import Article


class Search:
    """One search. Making it raises an error if any part of it cannot be honoured."""

    def __init__(
        self, citator: Citator, query: str, like: str | None, filters: Filters, on: date, notify: Callable[[str], None]
    ) -> None:
        self._citator, self._connection, self._on = citator, citator.connection, on
        self._description, self._notify = like, notify
        self._status, self._roles = filters.status, search_filters.roles(filters)
        self._words = search_words.parse(query) if query.strip() else None
        self._like = None if like is None else search_likeness.telling_terms(self._connection, like)
        may_be_name = search_words.is_plain(query) and like is None and not self._roles
        self._names = search_names.named(citator, query, on, notify) if may_be_name else Names()
        self._citing_case: dict[str, int] = {}
        if search_words.is_plain(query) and search_cases.is_citation(query, self._names.documents):
            self._words = search_words.parse(f'"{query}"')
            self._citing_case = search_cases.citing(citator, self._names.documents)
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
        self._documents = Documents(
            citator, on, self._status, self._words, self._like, self._roles,
            self._names, self._citing_case, self._cited, self._statutes,
        )  # fmt: skip

    def texts(self, limit: int) -> list[Hit]:
        """Only the documents whose text the library holds."""
        with self._citator.doctrine.keeping_replays():
            return list(islice(self._hits(self._matches(one for one in self._names.documents if one.source)), limit))

    def results(self, limit: int) -> Results:
        matches = self._matches(self._names.documents)
        with self._citator.doctrine.keeping_replays():
            return self._counted(self._hits(matches), limit, lambda: self._count(matches))

    def catalogue(self, limit: int) -> Results:
        if self._like is not None:
            raise LibraryError("the catalogue has no texts to compare with a description")
        laws = dict.fromkeys([*self._names.documents, *search_names.catalogued(self._citator, self._words)])
        keys = search_filters.fitting(self._connection, laws, self._where)
        return self._counted(filter(None, map(self._documents.hit, keys)), limit, lambda: len(keys))

    def _counted(self, found: Iterator[Hit], limit: int, count: Callable[[], int | None]) -> Results:
        hits = tuple(islice(found, limit))
        if len(hits) < limit:
            return Results(self._on, hits, len(hits))
        # No index has a status, or says that a role occurs at all: each document would have to be worked through.
        is_countable = not self._status and (self._has_words or not self._roles)
        if is_countable and (total := count()) is not None:
            return Results(self._on, hits, total)
        return Results(self._on, hits, None if next(found, None) else limit)

    def _count(self, matches: Matches) -> int | None:
        if not self._searches_laws:
            return matches.count()
        judgments, laws = (every([self._where, Condition("jurisdiction = ?", (one,))]) for one in ("in", "vn"))
        in_laws = self._laws.count(replace(matches, where=laws))
        return None if in_laws is None else in_laws + replace(matches, where=judgments).count()

    @property
    def _has_words(self) -> bool:
        return self._words is not None or self._like is not None

    @property
    def _searches_laws(self) -> bool:
        return self._has_words and not self._roles

    @cached_property
    def _fit(self) -> Fit:
        return Fit(self._connection, self._words, self._description)

    @cached_property
    def _laws(self) -> Laws:
        names = self._names
        cited = {Article(one.key, provision) for one in names.documents for provision in names.provisions}
        return Laws(self._citator, self._fit, self._like, self._where, self._status, self._on, cited)

    def _matches(self, named: Iterable[Instrument]) -> Matches:
        """What the words name comes first and then, if they are a citation, what makes it in any words."""
        cites_it = among("entries.key", [*self._cited, *self._citing_case])
        fitting = set(Matches(self._connection, every([self._where, cites_it])))
        citing = (
            key
            for key, how in self._cited.items()
            if key in fitting
            and (not self._roles or search_snippets.of_citation(self._documents.load(key), how, self._roles))
        )
        of_case = filter(fitting.__contains__, self._citing_case)
        first = dict.fromkeys([*search_filters.fitting(self._connection, named, self._where), *citing, *of_case])
        return Matches(self._connection, self._where, self._words, self._like, self._roles, list(first))

    def _hits(self, matches: Matches) -> Iterator[Hit]:
        hits = filter(None, self._with_articles(matches) if self._searches_laws else map(self._documents.hit, matches))
        if first := next(hits, None):
            yield first
            yield from hits
        elif self._searches_laws:
            self._tell_of_another_date()

    def _tell_of_another_date(self) -> None:
        """Otherwise "nothing found" would be read as "the law never said so"."""
        if found := self._laws.on_another_date():
            article, version = found
            self._notify(
                self._citator.say(
                    "Nothing matches on {day}, but a wording of another date does: {provision} of {law} on {other}.",
                    day=self._on,
                    provision=article.citation,
                    law=self._citator.resolver.instrument(article.key).short_label,
                    other=version.start or version.end,
                )
            )

    def _with_articles(self, matches: Matches) -> Iterator[Hit | None]:
        """They stand where the best of the laws would, so that a stray word does not put them before judgments."""
        keys, listed = iter(matches), set()
        laws_lead = self._like is not None and self._fit.is_in_their_language
        for key in keys:
            if key not in matches.first and (laws_lead or not self._is_case(key)):
                keys = chain([key], keys)
                break
            listed.add(key)
            yield self._documents.hit(key)
        yield from self._laws.articles()
        for key in chain(keys, self._laws.amended):
            if key not in listed:
                listed.add(key)
                is_whole = key in matches.first or self._is_case(key)
                yield self._documents.hit(key) if is_whole else self._laws.document(key)

    def _is_case(self, key: str) -> bool:
        return self._citator.resolver.instrument(key).identity.type in CASE_TYPES
