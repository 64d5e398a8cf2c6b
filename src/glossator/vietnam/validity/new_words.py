"""The words that an instruction would write, article by article, without the text that it changes."""

from collections.abc import Iterator
from dataclasses import dataclass

from glossator.document import ChangeHeading, DeleteWords, InsertProvision, Operation, ReplaceProvision
from glossator.vietnam.structure.provisions import WHOLE, Provision, Unit
from glossator.vietnam.validity.draft import Draft, drafts_of_wording
from glossator.vietnam.validity.holdings import Contents
from glossator.vietnam.validity.rewording import Rewording


@dataclass(frozen=True, slots=True)
class NewWords:
    articles: frozenset[Provision]
    """In which they may come to stand. `WHOLE` is any of them."""
    text: str
    heading: str = ""
    old: str | None = None
    """If it changes words within a line: those that it takes out."""


def new_words(operation: Operation, contents: Contents) -> Iterator[NewWords]:
    """`contents` are those of the document that gives it."""
    named = [Provision.parse(cited) for cited in operation.target.provisions] or [WHOLE]
    articles = frozenset(one.article if _is_in_one_article(one) else WHOLE for one in named)
    if isinstance(operation, Rewording):
        new = "" if isinstance(operation, DeleteWords) else operation.new
        yield NewWords(articles, new, old=getattr(operation, "old", ""))
    elif isinstance(operation, ReplaceProvision | InsertProvision | ChangeHeading) and operation.wording:
        drafts = drafts_of_wording("", contents, operation.wording)
        lines = [line for top in drafts for line in top.walk()]
        if WHOLE not in articles:
            is_heading = lines and (lines[0].unit == Unit.ARTICLE or isinstance(operation, ChangeHeading))
            yield NewWords(articles, _text(lines), lines[0].line if is_heading else "")
        else:
            yield NewWords(frozenset(), _text(lines))
        for line in (line for line in lines if line.unit == Unit.ARTICLE):
            if own := {one.child(Unit.ARTICLE, line.label) for one in named} - articles:
                yield NewWords(frozenset(own), _text(list(line.walk())), line.line)


def _is_in_one_article(provision: Provision) -> bool:
    article = provision.article
    return bool(article) and article.unit == Unit.ARTICLE and not article.is_range


def _text(lines: list[Draft]) -> str:
    return "\n".join(f"{line.number} {line.line}" for line in lines)
