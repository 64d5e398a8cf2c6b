"""The versions of each article of a law. One replay serves all the articles, and one ruling all that share it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from glossator.answers import Instrument, State, Status
from glossator.library import article_wording, dating
from glossator.library.article_wording import Wording
from glossator.library.citator import Citator
from glossator.library.row_finding import is_named
from glossator.texts import TextNode
from glossator.vietnam.front import (
    WHOLE,
    Provision,
    Replay,
    excerpt,
    inserted_articles,
    is_singled_out,
    mentions_in,
    narrowed,
    portions,
    provision_order,
    turning_days,
)

StatusOn = Callable[[date], Status]


class ArticleVersion(NamedTuple):
    wording: Wording
    status: State
    complete: bool
    start: date | None = None
    end: date | None = None


@dataclass(slots=True)
class _Article:
    """Or any other portion of the text."""

    node: TextNode
    """Without its words."""
    order: tuple[int, ...]
    holders: tuple[str | None, ...]
    """The citations of those that first held it."""
    days: dict[date, ArticleVersion] = field(default_factory=dict)


class ArticleVersions:
    def __init__(self, citator: Citator, document: Instrument, asked: Sequence[Provision] = ()) -> None:
        self._citator, self._historian = citator, citator.historian
        self._document, self._asked = document, [provision.article for provision in asked]
        self._articles: dict[str, _Article] = {}
        self._statuses: dict[str | None, StatusOn] = {}
        self._common: StatusOn | None = None
        """Of all the provisions that nothing singles out."""

    def __iter__(self) -> Iterator[tuple[int, TextNode, list[ArticleVersion]]]:
        """Each portion with its place in reading order, and its versions, which cover every day."""
        days, replay, wordings = turning_days(self._historian, self._document.key), None, {}
        for day in days:  # all that is asked of one day together, since the doctrine keeps only its last few replays
            if not (replay and replay.holds_on(day)):
                wordings = dict(self._read(replay := self._replay(day), day))
            for address, wording in wordings.items():
                self._note(self._articles[address], day, wording)
        self._add_unwritten()
        ordered = sorted(self._articles.values(), key=lambda article: article.order)
        wanted = {position: article for position, article in enumerate(ordered) if self._is_wanted(article)}
        for day in days:
            for article in (article for article in wanted.values() if day not in article.days):
                self._note(article, day, article_wording.of_absent(self._replay(day), article.node))
        for position, article in wanted.items():
            yield position, article.node, _joined(article.days)

    def _replay(self, day: date) -> Replay:
        replay = self._citator.question(self._document, WHOLE, day).replay(day)
        assert replay, "only a document that is held has articles"
        return replay

    def _read(self, replay: Replay, day: date) -> Iterator[tuple[str, Wording]]:
        whole = excerpt(replay, [WHOLE], {})
        root = dating.with_footnotes(whole.nodes[0], self._historian.contents(self._document.key))
        mentions = mentions_in(self._historian, self._document, whole.drafts)
        after: tuple[int, ...] = ()
        for place, portion in enumerate(portions(root)):
            node = portion.node
            if known := self._articles.get(node.id):
                after = known.order
            else:  # it comes straight after the last that an earlier version had
                order = (*after, -day.toordinal(), place)
                holders = tuple(holder.citation for holder in portion.holders)
                self._articles[node.id] = _Article(TextNode(node.id, node.kind, node.citation), order, holders)
            if self._is_wanted(self._articles[node.id]):
                yield node.id, article_wording.of(replay, portion, whole.changes, mentions)

    def _add_unwritten(self) -> None:
        """An article whose insertion could not be carried out stays visible, in the place that its number gives."""
        for node in inserted_articles(self._historian.history(self._document.key)):
            if node.id not in self._articles:
                earlier = (one for one in self._articles.values() if _precedes(one.node, node))
                before = max(earlier, key=lambda one: provision_order(one.node.citation or ""), default=None)
                order, holders = (before.order, before.holders) if before else ((), ())
                self._articles[node.id] = _Article(node, (*order, 0), holders)

    def _is_wanted(self, article: _Article) -> bool:
        """A clause lies in its article, and a chapter takes in all that it holds."""
        around = (Provision.parse(cited) for cited in (article.node.citation, *article.holders) if cited)
        return not self._asked or any(is_named(own, asked) for own in around for asked in self._asked)

    def _note(self, article: _Article, day: date, wording: Wording) -> None:
        if (citation := article.node.citation) not in self._statuses:
            self._statuses[citation] = self._status_of(citation)
        status = self._statuses[citation](day)
        breaks = self._citator.doctrine.breaks(self._document.key, [Provision.parse(citation)]) if citation else ()
        complete = dating.is_complete(status, wording.places, wording.unapplied, breaks)
        article.days[day] = ArticleVersion(wording, status.status, complete)

    def _status_of(self, citation: str | None) -> StatusOn:
        """Of all that a status has, only its state is asked again for each day."""
        citator, document, provisions = self._citator, self._document, (citation,) if citation else ()
        question = narrowed(citator.question(document, Provision.parse(citation or ""), date.min))
        is_common = not is_singled_out(self._historian, question)
        if is_common and self._common:
            return self._common
        first = replace(citator.status_as_cited(document, provisions, date.min, ""), stale=citator.stale_legislation)
        has_none = citator.without_status(document) or citator.lacking(document, provisions)
        rule_on = citator.doctrine.rule_on

        @cache
        def on(day: date) -> Status:
            return first if has_none else replace(first, status=rule_on(replace(question, on=day)).state)

        self._common = on if is_common else self._common
        return on


def _joined(days: dict[date, ArticleVersion]) -> list[ArticleVersion]:
    """A version lasts until its words, its status or its completeness change."""
    (_, first), *later = sorted(days.items())
    versions = [first]
    for day, new in later:
        last = versions[-1]
        if (last.wording.text, last.status, last.complete) != (new.wording.text, new.status, new.complete):
            versions[-1:] = [last._replace(end=day - timedelta(1)), new._replace(start=day)]
        elif new.wording.unapplied != last.wording.unapplied:  # a text that is incomplete may come to lack more
            unapplied = tuple(dict.fromkeys(last.wording.unapplied + new.wording.unapplied))
            versions[-1] = last._replace(wording=replace(last.wording, unapplied=unapplied))
    return versions


def _precedes(node: TextNode, article: TextNode) -> bool:
    """Of two articles of the law itself, or of one annex."""
    own, other = (Provision.parse(one.citation or "") for one in (node, article))
    is_beside = node.kind == "article" and own.steps[:-1] == other.steps[:-1]
    return is_beside and provision_order(str(own)) < provision_order(str(other))
