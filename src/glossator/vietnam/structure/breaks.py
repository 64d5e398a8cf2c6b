"""Where pages are missing from a copy, as when only the first was photographed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from glossator.document import Division, Effect
from glossator.vietnam.structure.labels import follows
from glossator.vietnam.structure.provisions import Provision

_LAST_MARKS = (".", "/", '"', "”", ")")


def broken_articles(body: str, outline: Sequence[Division], effects: Sequence[Effect]) -> Iterator[Provision]:
    """Those whose end may be missing: the text stops in them, or skips from the middle of a sentence to a later one."""
    articles = [one for one in outline if one.kind == "article" and len(Provision.parse(one.citation).steps) == 1]
    for article, following in pairwise(articles):
        if not follows(following.label, article.label) and not _has_last_mark(body, article):
            yield Provision.parse(article.citation)
    for last in articles[-1:]:
        is_unsigned = not body[last.end :].strip()
        has_final_provisions = any(effect.action == "starts" for effect in effects)
        if is_unsigned and not (has_final_provisions and _has_last_mark(body, last)):
            yield Provision.parse(last.citation)


def _has_last_mark(body: str, article: Division) -> bool:
    return body.endswith(_LAST_MARKS, article.start, article.end)
