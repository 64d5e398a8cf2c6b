"""The hit for a document that a search names, lists by its filters, or finds among the judgments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from glossator.answers import Edge, Instrument, State
from glossator.hits import Hit
from glossator.library import graph, search_names, search_snippets, store
from glossator.library.citator import Citator
from glossator.library.handles import CASE_TYPES
from glossator.library.search_likeness import Term
from glossator.library.search_names import Names
from glossator.library.search_snippets import Snippet, Stored, Text
from glossator.library.search_statutes import Citing
from glossator.library.search_wordings import Wordings
from glossator.library.search_words import Words


@dataclass(frozen=True)
class Documents:
    citator: Citator
    on: date
    status: State | None
    words: Words | None
    like: Sequence[Term] | None
    roles: Sequence[str]
    names: Names
    citing_case: Mapping[str, int]
    cited: Mapping[str, Citing]
    """What cites the section that the words are."""
    statutes: Sequence[Mapping[str, Citing]]
    """What cites each statute of the filter."""

    def hit(self, key: str) -> Hit | None:
        """None if it has another status, or none of the roles."""
        document = self.citator.resolver.instrument(key)
        is_named, is_case = document in self.names.documents, document.identity.type in CASE_TYPES
        provisions = self.names.provisions if is_named else ()
        status = search_names.state_of(self.citator, document, provisions, self.on)
        if self.status not in (None, status):
            return None
        text = self._text(document)
        if not (snippet := self._snippet(key, text)):
            return None
        cited = ", ".join(provisions)
        notes = dict.fromkeys(how.note for how in self._citations(key) if how.note)
        hit = Hit(
            document,
            status,
            *snippet,
            note=" ".join(notes) or None,
            named=is_named or self._has_words_in_name(document),
            provision=cited or None,
            negative=self._negative(document),
            opinion=text.opinion_at(snippet.start),
            query=f"{cited} {key}".strip() if document.source else None,
            on=self.on if status else None,
        )
        if is_case:
            return replace(hit, provision=None if is_named else self._provision_at(key, snippet.start))
        if is_named and document.source:
            return self._as_named(hit, provisions, text.text)
        pinpoint = self._provision_at(key, snippet.start)
        return replace(
            hit, pinpoint=pinpoint, changed=bool(pinpoint and self._wordings.may_have_changed(key, pinpoint))
        )

    @property
    def _wordings(self) -> Wordings:
        return Wordings(self.citator, self.on)

    def _as_named(self, hit: Hit, provisions: Sequence[str], text: str) -> Hit:
        """It shows the first provision that is cited as it reads on the date, or else what precedes the provisions."""
        if not provisions:
            outline = store.load_outline(self.citator.connection, self._entry(hit.document.key))
            start, snippet = search_snippets.in_text(text[: outline[0][1]] if outline else text, self.words)
            return replace(hit, start=start, snippet=snippet)
        each = [self._wordings.of(hit.document.key, cited) for cited in provisions]
        if not each[0]:
            return replace(hit, start=None, snippet="")
        first = each[0][0]
        start, snippet = search_snippets.below_heading(first.text, first.heading, None)
        shown = replace(first.shown_in(hit, start), snippet=snippet, pinpoint=provisions[0])
        worded = [one for wordings in each for one in wordings]
        return replace(
            shown,
            heading=shown.heading if len(each) == 1 else None,
            complete=all(one.complete for one in worded),
            changed=any(one.changed for one in worded),
        )

    def _has_words_in_name(self, document: Instrument) -> bool:
        """A case goes by any part of its parties' names."""
        is_case = document.identity.type in CASE_TYPES and not self.roles
        return bool(is_case and self.words and self.words.are_in(document.identity.name or ""))

    def _provision_at(self, key: str, offset: int) -> str | None:
        outline = store.load_outline(self.citator.connection, self._entry(key)) if offset else []
        return next((citation for citation, start, end in reversed(outline) if start <= offset < end), None)

    def _negative(self, document: Instrument) -> tuple[Edge, ...]:
        edges = graph.incoming(self.citator, document) if document.identity.type in CASE_TYPES else ()
        return tuple(edge for edge in edges if edge.is_negative)

    def _entry(self, key: str) -> int:
        return self.citator.resolver.copies(key)[0].entry

    def load(self, key: str) -> Stored:
        return store.load_as(self.citator.connection, self._entry(key), Stored)

    def _citations(self, key: str) -> list[Citing]:
        return [citing[key] for citing in (self.cited, *self.statutes) if key in citing]

    def _is_by_citation(self, key: str) -> bool:
        return key in self.cited if self.words else bool(self._citations(key))

    def _text(self, document: Instrument) -> Text:
        """With its analysis, only if the snippet needs that."""
        if not document.source:
            return Text("")
        if self.like or self.roles or self._is_by_citation(document.key):
            return self.load(document.key)
        return store.load_as(self.citator.connection, self._entry(document.key), Text)

    def _snippet(self, key: str, stored: Text) -> Snippet | None:
        """None if there are no words, and the document has none of the roles."""
        if key in self.citing_case:
            return search_snippets.of_mention(stored.text, self.citing_case[key])
        if not isinstance(stored, Stored):
            return search_snippets.in_text(stored.text, self.words)
        if self.like:
            return search_snippets.of_likeness(stored, self.like, self.roles)
        cited = (search_snippets.of_citation(stored, how, self.roles) for how in self._citations(key))
        if self.words:
            by_citation = next(cited) if self._is_by_citation(key) else None
            return by_citation or search_snippets.of_words(stored, self.words, self.roles)
        return next(filter(None, cited), None) or search_snippets.opening(stored, self.roles)
