"""Read a text that is to be checked or watched. It may cite Vietnamese law, Indian law or both."""

import os
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import accumulate

from glossator.checks import Place
from glossator.document import Document
from glossator.errors import LibraryError
from glossator.india.front import Cited, Draft, read_draft
from glossator.library import sources
from glossator.library.citator import Citator
from glossator.vietnam.front import Citation, Contract, name_key, read_contract, unaccent

Checked = Document | str | os.PathLike[str]
"""An analysed document, a text, or the path of a file."""
_OTHER_SCRIPT = re.compile(r"[^\W\0-\u024f]")
_OF_VIETNAM = re.compile(r"\b(?:viet ?nam|ha ?noi|ho chi minh|vnd\b|luat |nghi dinh|thong tu\b)")


@dataclass(frozen=True, slots=True)
class Reading(Contract):
    """What a text cites of Vietnamese law and, in `draft`, of Indian law. No words are in both."""

    draft: Draft | None = None


def analysed(document: Checked) -> Document:
    """A contract need not look like legislation, nor be in Vietnamese. A draft is read without a model."""
    if isinstance(document, Document):
        return document
    from glossator.analyzer import analyze

    if isinstance(document, str) and "\n" not in document and os.path.isfile(document):  # noqa: PTH113 (never raises)
        raise LibraryError(f"{document}: a str is read as text, so give a file as a Path")
    return analyze(document, "vn")


def read(citator: Citator, document: Document, dated: date | None) -> Reading:
    if document.jurisdiction != "vn":
        document = Document.of(document.as_read(), "vn")
    contract, draft = read_contract(document, citator.resolver.law_called), read_draft(document)
    vietnamese, indian = _shared_out(citator, contract, draft, document.text)
    return Reading(vietnamese, dated or (draft.dated if indian and not vietnamese else contract.dated), indian)


def source_of(document: Document) -> str:
    return (sources.locate(document.source, document.record is not None) or sources.nameless(document)).source


def _shared_out(
    citator: Citator, contract: Contract, draft: Draft, text: str
) -> tuple[tuple[Citation, ...], Draft | None]:
    """Both countries have a Penal Code, and each reader keeps any other country's statute as one it cannot settle."""
    claimed = _Places([one.place for one in draft.citations])
    settled = [one for one in contract.citations if _is_vietnamese(citator, one, claimed.overlap(one.place))]
    taken = _Places([one.place for one in settled])
    indian = [one for one in draft.citations if not taken.overlap(one.place)]
    sure = [one for one in indian if one.is_surely_indian]
    if not (settled or _OF_VIETNAM.search(unaccent(text))):
        names_case = not contract.citations and any(one.kind == "case" for one in indian)
        if sure or draft.speaks_of_india or names_case:
            foreign = (one for one in contract.citations if one.kind == "other_language")
            # A bare list of cases has too few common words to be known for English.
            return tuple(one for one in foreign if not indian or _OTHER_SCRIPT.search(one.text)), draft
    if not sure and not (draft.speaks_of_india and any(one.kind == "case" for one in indian)):
        return contract.citations, None
    vietnamese = _Places([one.place for one in contract.citations])
    indian = [one for one in indian if one.is_surely_indian or not (vietnamese.overlap(one.place) or _is_article(one))]
    taken = _Places([one.place for one in indian])
    kept = tuple(one for one in contract.citations if one.kind == "other_language" or not taken.overlap(one.place))
    return kept, replace(draft, citations=tuple(indian))


def _is_vietnamese(citator: Citator, citation: Citation, is_contested: bool) -> bool:
    """Words that may be Indian too need a number or a year that a Vietnamese document has."""
    target, resolver = citation.target, citator.resolver
    if citation.kind != "legislation":
        return False
    if not is_contested:
        return bool(target.number or resolver.law_called(name_key(target.name) or ""))
    return bool(target.number or target.year) and any(map(resolver.is_documented, resolver.resolve(target).keys))


def _is_article(cited: Cited) -> bool:
    """Beside Vietnamese law, a bare one is not the Indian Constitution's."""
    return any(provision.startswith("Article") for provision in cited.target.provisions)


class _Places:
    def __init__(self, places: Sequence[Place]) -> None:
        """They are in order."""
        self._starts = [place.start for place in places]
        self._reach = list(accumulate((place.end for place in places), max))

    def overlap(self, place: Place) -> bool:
        before = bisect_left(self._starts, place.end)
        return before > 0 and self._reach[before - 1] > place.start
