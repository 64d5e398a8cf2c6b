"""Read a text that is to be checked or watched. It may cite Vietnamese law, Indian law or both."""

import os
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import accumulate
from typing import TypeVar

from glossator.document import Document
from glossator.errors import LibraryError
from glossator.india.front import Cited, Draft, read_draft
from glossator.library import sources
from glossator.library.citator import Citator
from glossator.vietnam.front import Citation, Contract, read_contract, unaccent

Checked = Document | str | os.PathLike[str]
"""An analysed document, a text, or the path of a file."""
Placed = TypeVar("Placed", Citation, Cited)
_ACT = re.compile(r"\bAct\b")
_STATE_NUMBER = re.compile(r"QH\d|/(?:TT|NQ|QĐ)-")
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
    from glossator.shortcuts import analyze

    if isinstance(document, str) and "\n" not in document and os.path.isfile(document):  # noqa: PTH113 (never raises)
        raise LibraryError("{document}: a str is read as text, so give a file as a Path", document=document)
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
    settled = [one for one in contract.citations if _is_surely_vietnamese(citator, one)]
    indian = _apart(draft.citations, settled)
    is_sure, names_case = any(one.is_surely_indian for one in indian), any(one.kind == "case" for one in indian)
    foreign = [one for one in contract.citations if one.kind == "other_language"]
    is_of_india = is_sure or draft.speaks_of_india or (names_case and len(foreign) == len(contract.citations))
    if is_of_india and not (settled or _OF_VIETNAM.search(unaccent(text))):
        # A bare list of cases has too few common words to be known for English.
        return tuple(one for one in foreign if not indian or _OTHER_SCRIPT.search(one.text)), draft
    if not (is_sure or (names_case and draft.speaks_of_india)):
        return contract.citations, None
    acts = {one for one in contract.citations if _ACT.search(one.text)}.difference(settled)
    vietnamese = [one for one in contract.citations if one not in acts]
    unclaimed = {one for one in _apart(indian, vietnamese) if not _is_article(one)}
    indian = [one for one in indian if one.is_surely_indian or one in unclaimed]
    kept = {*foreign, *_apart(vietnamese, indian)}
    return tuple(one for one in vietnamese if one in kept), replace(draft, citations=tuple(indian))


def _is_surely_vietnamese(citator: Citator, citation: Citation) -> bool:
    """India has numbered circulars too, and a "Civil Law"; but no decrees, and nothing is its "Law on" anything."""
    target, resolver = citation.target, citator.resolver
    if citation.kind != "legislation":
        return False
    if target.number and ((target.type == "decree" and "/" in target.number) or _STATE_NUMBER.search(target.number)):
        return True
    if not (target.number or target.year or "Law on " in citation.text):
        return False
    return any(map(resolver.is_documented, resolver.resolve(target).keys))


def _is_article(cited: Cited) -> bool:
    """Beside Vietnamese law, a bare one is not the Indian Constitution's."""
    return any(provision.startswith("Article") for provision in cited.target.provisions)


def _apart(citations: Sequence[Placed], others: Sequence[Citation | Cited]) -> list[Placed]:
    """Those that share no words with the others, which are in order."""
    starts, reach = [one.place.start for one in others], list(accumulate((one.place.end for one in others), max))
    before = (bisect_left(starts, one.place.end) for one in citations)
    return [
        one for one, count in zip(citations, before, strict=True) if not count or reach[count - 1] <= one.place.start
    ]
