"""The versions of each article of a law. One replay serves all the articles, and one status all that share it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cache

from glossator.answers import Instrument, State, Status
from glossator.library import dating
from glossator.library.citator import Citator
from glossator.texts import Change, Mention, TextNode
from glossator.vietnam.front import (
    WHOLE,
    Portion,
    Provision,
    Replay,
    change_of,
    excerpt,
    inserted_articles,
    is_singled_out,
    mentions_in,
    portions,
    provision_order,
    turning_days,
)


@dataclass(frozen=True, slots=True)
class Wording:
    """A portion, as one replay leaves it."""

    text: str | None
    heading: str | None
    path: tuple[str, ...]
    changes: tuple[Change, ...]
    unapplied: tuple[Change, ...]
    mentions: tuple[Mention, ...]
    """With offsets in `text`."""
    places: int
    """How many provisions its citation fits."""


@dataclass(frozen=True, slots=True)
class ArticleVersion:
    start: date | None
    end: date | None
    status: State
    complete: bool
    wording: Wording


@dataclass(slots=True)
class Article:
    """Or any other portion of the text."""

    node: TextNode
    """As it first appears, without its words."""
    order: tuple[int, ...]
    wordings: dict[date, Wording] = field(default_factory=dict)
    """By the first day of each replay."""


class ArticleVersions:
    def __init__(self, citator: Citator, document: Instrument) -> None:
        self._citator, self._document, self._historian = citator, document, citator.historian
        self._days = turning_days(self._historian, document.key)
        self._articles: dict[str, Article] = {}
        self._status = cache(self._ask)
        self._commonest: str | None = None
        """The first provision that nothing singles out. Its status serves for all such."""

    def of(self, is_wanted: Callable[[TextNode], bool]) -> Iterator[tuple[int, TextNode, list[ArticleVersion]]]:
        """Each portion's place in reading order, and its versions, which cover every day."""
        starts = []
        for day, replay in self._replays():
            starts.append(day)
            self._read(replay, day, is_wanted)
        self._add_unwritten()
        wanted = [article for article in self._articles.values() if is_wanted(article.node)]
        for day in starts:
            for article in (article for article in wanted if day not in article.wordings):
                article.wordings[day] = self._absent(article.node, day)
        versions = self._versions(wanted)
        for position, article in enumerate(sorted(self._articles.values(), key=lambda article: article.order)):
            if article.node.id in versions:
                yield position, article.node, versions[article.node.id]

    def _replay(self, day: date) -> Replay:
        replay = self._citator.question(self._document, WHOLE, day).replay(day)
        assert replay, "only a document that is held has articles"
        return replay

    def _replays(self) -> Iterator[tuple[date, Replay]]:
        replay = None
        for day in self._days:
            if not (replay and replay.holds_on(day)):
                yield day, (replay := self._replay(day))

    def _read(self, replay: Replay, day: date, is_wanted: Callable[[TextNode], bool]) -> None:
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
                self._articles[node.id] = Article(TextNode(node.id, node.kind, node.citation), order)
            if is_wanted(node):
                self._articles[node.id].wordings[day] = _wording(replay, portion, whole.changes, mentions)

    def _add_unwritten(self) -> None:
        """An article whose insertion could not be carried out stays visible, in the place that its number gives."""
        for node in inserted_articles(self._historian.history(self._document.key)):
            if node.id not in self._articles:
                siblings = (one for one in self._articles.values() if _precedes(one.node, node))
                before = max(siblings, key=lambda one: provision_order(one.node.citation or ""), default=None)
                self._articles[node.id] = Article(node, (*before.order, 0) if before else (0,))

    def _absent(self, node: TextNode, day: date) -> Wording:
        """Of a portion that the whole text does not show. It may still be found by name, in a repealed annex."""
        replay = self._replay(day)
        found = excerpt(replay, [Provision.parse(node.citation)], {}) if node.citation else None
        named = next((one for one in found.nodes if one.id == node.id), None) if found else None
        wording = _wording(replay, Portion(named or node), found.changes if found else (), {})
        return wording if named or not found else replace(wording, changes=found.changes)

    def _versions(self, articles: list[Article]) -> dict[str, list[ArticleVersion]]:
        """Day by day, since the doctrine keeps only its last few replays."""
        asked = {article.node.id: self._asked_for(article.node.citation) for article in articles}
        found: defaultdict[str, list[ArticleVersion]] = defaultdict(list)
        wordings: dict[str, Wording] = {}
        for day in self._days:
            for article in articles:
                own = article.node.id
                wording = wordings[own] = article.wordings.get(day) or wordings[own]
                status = self._status(asked[own], day)
                complete = dating.is_complete(status, wording.places, wording.unapplied)
                _extend(found[own], ArticleVersion(day, None, status.status, complete, wording))
            self._status.cache_clear()
        return dict(found)

    def _asked_for(self, citation: str | None) -> str | None:
        question = self._citator.question(self._document, Provision.parse(citation or ""), date.max)
        if is_singled_out(self._historian, question):
            return citation
        self._commonest = self._commonest or citation
        return self._commonest

    def _ask(self, citation: str | None, day: date) -> Status:
        status = self._citator.status_as_cited(self._document, (citation,) if citation else (), day, "")
        return replace(status, stale=self._citator.stale_legislation)


def _extend(versions: list[ArticleVersion], new: ArticleVersion) -> None:
    if not versions or not new.start:
        versions.append(replace(new, start=None))
    elif _facts(last := versions[-1]) != _facts(new):
        versions[-1:] = [replace(last, end=new.start - timedelta(1)), new]
    elif new.wording is not last.wording:  # a text that is incomplete may come to lack more
        unapplied = tuple(dict.fromkeys(last.wording.unapplied + new.wording.unapplied))
        versions[-1] = replace(last, wording=replace(last.wording, unapplied=unapplied))


def _facts(version: ArticleVersion) -> tuple[str | None, State, bool]:
    return version.wording.text, version.status, version.complete


def _precedes(node: TextNode, article: TextNode) -> bool:
    """Of two articles of the law itself, or of one annex."""
    own, other = (Provision.parse(one.citation or "") for one in (node, article))
    is_beside = node.kind == "article" and own.steps[:-1] == other.steps[:-1]
    return is_beside and provision_order(str(own)) < provision_order(str(other))


def _wording(
    replay: Replay, portion: Portion, changes: tuple[Change, ...], mentions: Mapping[str, tuple[Mention, ...]]
) -> Wording:
    node, provision = portion.node, Provision.parse(portion.node.citation or "")
    heading = "".join(words.text for words in node.words) if node.citation and not node.repealed else None
    return Wording(
        (text := node.text) or None,
        heading or None,
        tuple(holder.line for holder in portion.holders),
        tuple(changes[index] for index in portion.changes),
        tuple(change_of(replay.outcomes[index]) for index in replay.doubts_on(provision)),
        tuple(_placed(node, text, mentions)),
        len(set(replay.editor.find(provision))),
    )


def _placed(top: TextNode, text: str, mentions: Mapping[str, tuple[Mention, ...]]) -> Iterator[Mention]:
    """From offsets in the words of each node to offsets in the text, in which only white space parts the lines."""
    end = 0
    for node in top.walk():
        end = text.index(node.line, end) + len(node.line)
        start = end - sum(len(words.text) for words in node.words)
        for mention in mentions.get(node.id, ()):
            own = mention.reference
            yield replace(mention, reference=replace(own, start=own.start + start, end=own.end + start))
