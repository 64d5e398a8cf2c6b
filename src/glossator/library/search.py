"""Search by words, by a name or a citation, or by a description, within filters."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from itertools import islice

from glossator.answers import AS_ENACTED, RUNNING, Edge, Hit, Instrument, Results
from glossator.errors import LibraryError
from glossator.library import (
    graph,
    search_cases,
    search_filters,
    search_likeness,
    search_names,
    search_snippets,
    search_statutes,
    search_words,
    store,
)
from glossator.library.citator import Citator
from glossator.library.handles import CASE_TYPES
from glossator.library.search_filters import Condition, Filters, among, each, every
from glossator.library.search_matches import Matches
from glossator.library.search_names import Names
from glossator.library.search_snippets import Snippet, Stored, Text
from glossator.library.search_statutes import Citing
from glossator.vietnam.front import CHANGING


class Search:
    """One search. Making it raises an error if any part of it cannot be honoured."""

    def __init__(
        self, citator: Citator, query: str, like: str | None, filters: Filters, on: date, notify: Callable[[str], None]
    ) -> None:
        self._citator, self._connection, self._on = citator, citator.connection, on
        self._notify = notify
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

    def texts(self, limit: int) -> list[Hit]:
        """Only the documents whose text the library holds."""
        hits = list(islice(self._hits(self._matches(one for one in self._names.documents if one.source)), limit))
        self._explain_absence(hits)
        return hits

    def results(self, limit: int) -> Results:
        matches = self._matches(self._names.documents)
        results = self._counted(self._hits(matches), limit, matches.count)
        self._explain_absence(results.hits)
        return results

    def catalogue(self, limit: int) -> Results:
        if self._like is not None:
            raise LibraryError("the catalogue has no texts to compare with a description")
        laws = dict.fromkeys([*self._names.documents, *search_names.catalogued(self._citator, self._words)])
        keys = search_filters.fitting(self._connection, laws, self._where)
        return self._counted(self._hits(keys), limit, lambda: len(keys))

    def _explain_absence(self, hits: Sequence[Hit]) -> None:
        """Words that no text has may still be the law, where an amendment has put them together."""
        laws = Matches(self._connection, every([self._where, Condition("jurisdiction = 'vn' AND enacted")]))
        if self._words and not hits and not self._names.documents and laws.count():
            self._notify(self._citator.say(AS_ENACTED))

    def _counted(self, found: Iterator[Hit], limit: int, count: Callable[[], int]) -> Results:
        hits = tuple(islice(found, limit))
        if len(hits) < limit:
            return Results(self._on, hits, len(hits))
        # No index has a status, or says that a role occurs at all: each document would have to be worked through.
        if self._status or (self._roles and not self._words and self._like is None):
            return Results(self._on, hits, None if next(found, None) else limit)
        return Results(self._on, hits, count())

    def _matches(self, named: Iterable[Instrument]) -> Matches:
        """What the words name comes first and then, if they are a citation, what makes it in any words."""
        cites_it = among("entries.key", [*self._cited, *self._citing_case])
        fitting = set(Matches(self._connection, every([self._where, cites_it])))
        citing = (
            key
            for key, how in self._cited.items()
            if key in fitting and (not self._roles or search_snippets.of_citation(self._load(key), how, self._roles))
        )
        of_case = filter(fitting.__contains__, self._citing_case)
        first = dict.fromkeys([*search_filters.fitting(self._connection, named, self._where), *citing, *of_case])
        return Matches(self._connection, self._where, self._words, self._like, self._roles, list(first))

    def _hits(self, keys: Iterable[str]) -> Iterator[Hit]:
        for document in map(self._citator.resolver.instrument, keys):
            is_named = document in self._names.documents
            provisions = self._names.provisions if is_named else ()
            status = search_names.state_of(self._citator, document, provisions, self._on)
            if self._status not in (None, status):
                continue
            text = self._text(document)
            if snippet := self._snippet(document.key, text):
                notes = dict.fromkeys(how.note for how in self._citations(document.key) if how.note)
                holder = None if is_named else self._provision_at(document, snippet.start)
                yield Hit(
                    document,
                    status,
                    *snippet,
                    note=" ".join(notes) or None,
                    named=is_named or self._has_words_in_name(document),
                    provision=", ".join(provisions) or holder,
                    changed=bool(holder and status in RUNNING and self._has_changed(document, holder)),
                    negative=self._negative(document),
                    opinion=text.opinion_at(snippet.start),
                )

    def _has_words_in_name(self, document: Instrument) -> bool:
        """A case goes by any part of its parties' names."""
        is_case = document.identity.type in CASE_TYPES and not self._roles
        return bool(is_case and self._words and self._words.are_in(document.identity.name or ""))

    def _provision_at(self, document: Instrument, offset: int) -> str | None:
        if not offset or document.identity.type in CASE_TYPES:
            return None
        outline = store.load_outline(self._connection, self._entry(document.key))
        return next((citation for citation, start, end in reversed(outline) if start <= offset < end), None)

    def _has_changed(self, document: Instrument, provision: str) -> bool:
        """By its events alone, since its status may need the whole text replayed."""
        (question,) = self._citator.questions(document, [provision], self._on)
        actions = (*CHANGING, "ends", "suspends")
        return any(question.touching(action, certain) for action in actions for certain in (True, False))

    def _negative(self, document: Instrument) -> tuple[Edge, ...]:
        edges = graph.incoming(self._citator, document) if document.identity.type in CASE_TYPES else ()
        return tuple(edge for edge in edges if edge.is_negative)

    def _entry(self, key: str) -> int:
        return self._citator.resolver.copies(key)[0].entry

    def _load(self, key: str) -> Stored:
        return store.load_as(self._connection, self._entry(key), Stored)

    def _citations(self, key: str) -> list[Citing]:
        return [citing[key] for citing in (self._cited, *self._statutes) if key in citing]

    def _is_by_citation(self, key: str) -> bool:
        return key in self._cited if self._words else bool(self._citations(key))

    def _text(self, document: Instrument) -> Text:
        """With its analysis, only if the snippet needs that."""
        if not document.source:
            return Text("")
        if self._like or self._roles or self._is_by_citation(document.key):
            return self._load(document.key)
        return store.load_as(self._connection, self._entry(document.key), Text)

    def _snippet(self, key: str, stored: Text) -> Snippet | None:
        """None if there are no words, and the document has none of the roles."""
        if key in self._citing_case:
            return search_snippets.of_mention(stored.text, self._citing_case[key])
        if not isinstance(stored, Stored):
            return search_snippets.in_text(stored.text, self._words)
        if self._like:
            return search_snippets.of_likeness(stored, self._like, self._roles)
        cited = (search_snippets.of_citation(stored, how, self._roles) for how in self._citations(key))
        if self._words:
            by_citation = next(cited) if self._is_by_citation(key) else None
            return by_citation or search_snippets.of_words(stored, self._words, self._roles)
        return next(filter(None, cited), None) or search_snippets.opening(stored, self._roles)
