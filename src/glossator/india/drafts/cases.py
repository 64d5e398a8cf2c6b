"""The cases of a draft, each with the name and the citations that it is given in that very place."""

from dataclasses import replace
from typing import NamedTuple

from glossator.document import Document, Target
from glossator.india.citations.cases import find_cases
from glossator.india.citations.coreference import CaseMention
from glossator.india.citations.namesakes import same_parties
from glossator.india.citations.reports import find_citations
from glossator.india.grammar import rule
from glossator.text.tokens import Tokens

_VERSUS = rule("<draft.versus> NEWLINE? WORD")
_TO_CITATION = rule("(',' | ':' | '(' | '[' | NEWLINE | <draft.reported>){1,6}")
_NEXT_CELL = rule("MARK* NEWLINE? MARK*")
_PARTS_CASES = rule("';' | '.' !('|' | NEWLINE)")
_SAME_ROW = rule("MARK* '|' MARK*")


class _Written(NamedTuple):
    span: range
    name: str | None
    citations: tuple[str, ...]
    case: Target
    """With what the rest of the draft says of it."""


def cited_cases(document: Document, tokens: Tokens, with_barriers: Tokens) -> list[tuple[range, Target]]:
    found: list[_Written] = []
    for mention in find_cases(document, with_barriers, 0):
        one = _written(tokens, mention)
        if found and _are_in_one_row(document, tokens, before := found[-1], one):
            span, case = range(before.span.start, one.span.stop), (before if before.citations else one).case
            found[-1] = _Written(span, before.name or one.name, before.citations or one.citations, case)
        else:
            found.append(one)
    return [(one.span, _target(one)) for one in found]


def _written(tokens: Tokens, mention: CaseMention) -> _Written:
    words = tokens.text[mention.start : mention.end]
    citations = find_citations(words)
    span = range(tokens.index(mention.start), tokens.index(mention.end))
    stop = tokens.index(mention.start + citations[0].start) if citations else span.stop
    link = _TO_CITATION.before(tokens, stop, span.start)
    is_full = not mention.short and _VERSUS.search(tokens, span.start, stop)
    name = tokens.plain(span.start, link.start() if link else stop) if is_full else None
    return _Written(span, name, tuple(one.normal for one in citations), mention.case.target)


def _are_in_one_row(document: Document, tokens: Tokens, first: _Written, second: _Written) -> bool:
    """A table of authorities has a case's name in one cell, and its citation in the next or the one before."""
    gap = first.span.stop, second.span.start
    if first.name and not first.citations and second.citations and not second.name:
        return bool(_NEXT_CELL.fills(tokens, *gap)) and not _PARTS_CASES.search(tokens, *gap)
    if first.citations and not first.name and second.name and not second.citations:
        start, end = tokens.starts[first.span.start], tokens.starts[second.span.start]
        rows = (row for table in document.tables if table.start <= start < table.end for row in table.rows)
        return bool(_SAME_ROW.fills(tokens, *gap)) or any(
            row[0].start <= start < end < row[-1].end for row in rows if row
        )
    return False


def _target(one: _Written) -> Target:
    """Mentions that share a citation are joined as one case, which would hide a wrong name on the second of them."""
    case = one.case
    if not one.name or (case.name and same_parties(one.name, case.name)):
        return replace(case, citations=tuple(dict.fromkeys(case.citations + one.citations)))
    citations = one.citations or case.citations
    return replace(case, name=one.name, key=next(iter(citations), None), citations=citations)
