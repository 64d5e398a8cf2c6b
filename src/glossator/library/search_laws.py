"""What a search finds in legislation on a date: articles, and the documents that have its words in no one article."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import islice

from glossator.answers import State
from glossator.hits import Hit
from glossator.library import periods, search_snippets
from glossator.library.citator import Citator
from glossator.library.finding import Named
from glossator.library.search_articles import Articles
from glossator.library.search_filters import Condition
from glossator.library.search_fit import Fit
from glossator.library.search_index import bare
from glossator.library.search_likeness import Term
from glossator.library.search_matches import Matches
from glossator.library.search_prospects import Article, Prospects
from glossator.library.search_wordings import Wording, Wordings
from glossator.texts import Version

_MOST_LAWS_COUNTED, _MOST_REPLAYED, _MOST_AMENDED = 300, 5, 50
"""A count is given up where it would take the histories of more laws, or more replays, or more amended articles."""
_MOST_OTHER_WORDINGS = 12
"""That are tried after a search has found nothing. Each may take a replay."""


class Laws:
    """`skipped` are listed already, as what the words cite."""

    def __init__(
        self,
        citator: Citator,
        fit: Fit,
        like: Sequence[Term] | None,
        where: Condition,
        status: State | None,
        on: date,
        skipped: Collection[Article],
    ) -> None:
        self._citator, self._fit, self._like, self._status, self._on = citator, fit, like, status, on
        self._wordings, self._skipped = Wordings(citator, on), skipped
        self._prospects = Prospects(citator, fit, where)

    @cached_property
    def _articles(self) -> Articles:
        found = [one for one in self._prospects.articles() if one.article not in self._skipped]
        return Articles(self._citator, self._fit, self._wordings, found, self._prospects.changed_by, self._status)

    @cached_property
    def amended(self) -> list[str]:
        """Those that may have the words with the help of an amendment, which the index of documents does not know."""
        return list(self._prospects.amended_laws())

    def articles(self) -> Iterator[Hit]:
        for article in self._articles:
            if wording := self._articles.wording(article):
                yield self._hit(article, wording)

    def document(self, key: str) -> Hit | None:
        """After the articles. None if one of its own was among them, or if it lacks the words on the date."""
        if key in self._articles.laws or self._status not in (None, self._wordings.status(key, "").status):
            return None
        return self._hit(Article(key, ""), self._wordings.of(key, "")[0]) if self._has_words(key) else None

    def on_another_date(self) -> tuple[Article, Version] | None:
        """An article that meets the search at some other time at which it is in force."""
        wanted = (self._status,) if self._status else ("in_force", "partly_expired", "unknown")
        amending = self._prospects.changed_by
        prospects = sorted(
            self._articles.prospects, key=lambda one: (one.article in amending, not one.as_enacted, one.article)
        )
        others = (
            (article, version, day)
            for article, _, _ in prospects[:_MOST_OTHER_WORDINGS]
            for version in self._versions(article)
            if version.status in wanted and not version.covers(self._on) and (day := version.start or version.end)
        )
        for article, version, day in islice(others, _MOST_OTHER_WORDINGS):
            if any(self._fit.is_met_by(bare(one.text)) for one in Wordings(self._citator, day).of(*article)):
                return article, version
        return None

    def _versions(self, article: Article) -> list[Version]:
        law = self._citator.resolver.instrument(article.key)
        return periods.versions(self._citator, Named(law, (article.citation,)))

    def count(self, documents: Matches) -> int | None:
        """Of the articles and the documents after their `first`, whatever their status. None if it would take long."""
        if documents.count() > _MOST_LAWS_COUNTED:
            return None
        prospects = [one.article for one in self._articles.prospects]
        keys = {*documents, *self.amended}.difference(documents.first)
        laws, may_have_changed = keys.union(one.key for one in prospects), self._wordings.may_have_changed
        if len(laws) > _MOST_LAWS_COUNTED:
            return None
        amended = list(islice((one for one in prospects if may_have_changed(*one)), _MOST_AMENDED + 1))
        if len(amended) > _MOST_AMENDED or len(replayed := {one.key for one in amended}) > _MOST_REPLAYED:
            return None
        articles = self._articles.count()
        keys -= self._articles.laws
        replayed.update(islice((key for key in keys - replayed if may_have_changed(key, "")), _MOST_REPLAYED + 1))
        if len(replayed) > _MOST_REPLAYED:
            return None
        return articles + sum(map(self._has_words, keys))

    def _has_words(self, key: str) -> bool:
        """The index has a document's title and number too."""
        if key not in self.amended and not self._wordings.may_have_changed(key, ""):
            return True
        identity = self._citator.resolver.instrument(key).identity
        text = bare(f"{identity.title or ''}\n{identity.number or ''}\n{self._wordings.of(key, '')[0].text}")
        is_like = self._like is None or any(term.fits(word) for word in set(text.split()) for term in self._like)
        return is_like and (not self._fit.words or self._fit.words.are_among(text))

    def _hit(self, article: Article, wording: Wording) -> Hit:
        if self._fit.is_likeness:
            start, snippet = search_snippets.of_telling_line(wording.text, self._fit.terms)
        else:
            start, snippet = search_snippets.below_heading(wording.text, wording.heading, self._fit.words)
        status = self._wordings.status(*article)
        hit = Hit(self._citator.resolver.instrument(article.key), status.status, None, snippet, on=self._on)
        return replace(wording.shown_in(hit, start), provision=article.citation or None, query=status.query)
