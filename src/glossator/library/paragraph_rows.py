"""A judgment cut into paragraphs, numbered or not, so that all its words are in one."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from glossator.document import Document, Reference
from glossator.provisions import Cite, ProvisionRow, RowKind, RowSentence
from glossator.writers.judgment_view import with_paragraph_ids

_WORDS = re.compile(r"\S(?:.*\S)?", re.DOTALL)


class _Paragraph(NamedTuple):
    start: int
    end: int
    kind: RowKind
    id: str
    citation: str | None = None
    anchor: int | None = None
    """Where it stands in the body. Not every footnote's place is known."""


def rows(
    document: Document, blank: ProvisionRow, cites: Callable[[Reference], Iterable[Cite]]
) -> Iterator[ProvisionRow]:
    """`blank` has what all of them share."""
    references = sorted(document.references, key=lambda reference: reference.start)
    starts = [reference.start for reference in references]
    for position, (start, end, kind, own_id, citation, anchor) in enumerate(_paragraphs(document, references)):
        sentences = tuple(_sentences(document, start, end))
        opinion = next((one for one in document.opinions if anchor is not None and one.start <= anchor < one.end), None)
        inside = references[bisect_left(starts, start) : bisect_left(starts, end)]
        moved = (
            replace(one, start=one.start - start, end=min(one.end, end) - start, text=one.text[: end - one.start])
            for one in inside
        )
        yield replace(
            blank,
            provision_id=own_id,
            provision=citation,
            kind=kind,
            position=position,
            text=document.text[start:end],
            cites=tuple(cite for reference in moved for cite in cites(reference)),
            role=_main_role(sentences),
            sentences=sentences,
            opinion=opinion.kind if opinion else None,
            author=opinion.author if opinion else None if document.opinions else document.identity.author,
            page=document.page_at(start),
        )


def _paragraphs(document: Document, references: Sequence[Reference]) -> Iterator[_Paragraph]:
    numbered = with_paragraph_ids(document).outline
    notes = {note.start: (number, note) for number, note in enumerate(document.footnotes, 1)}
    body = min(notes, default=len(document.text))
    titles = list(_titles(document))
    whole = [(one.start, one.end) for spans in (numbered, document.sentences, references) for one in spans]
    cuts = {0, len(document.text), *notes, *_line_ends(document.text, body, [*whole, *titles])}
    cuts.update(at for spans in (numbered, document.opinions) for one in spans for at in (one.start, one.end))
    by_start = {one.start: one for one in numbered}
    for cut, next_cut in pairwise(sorted(cuts)):
        if not (words := _WORDS.search(document.text, cut, next_cut)):
            continue
        start, end = words.span()
        if own := by_start.get(cut):
            yield _Paragraph(start, end, "paragraph", own.id or "", own.citation, start)
        elif cut in notes:
            number, note = notes[cut]
            yield _Paragraph(start, end, "footnote", f"footnote-{number}", f"footnote {note.label}", note.anchor)
        else:
            is_title = any(first <= start and end <= last for first, last in titles)
            yield _Paragraph(start, end, "front" if is_title else "paragraph", f"at-{start}", None, start)


def _titles(document: Document) -> Iterator[tuple[int, int]]:
    """The lines that name the court, the parties and their counsel are one row. Each opinion may repeat them."""
    for is_title, group in groupby(document.sentences, key=lambda sentence: sentence.role == "PREAMBLE"):
        if is_title:
            sentences = list(group)
            yield sentences[0].start, sentences[-1].end


def _line_ends(text: str, end: int, whole: Iterable[tuple[int, int]]) -> Iterator[int]:
    """Those that lie inside none of the spans that must stay whole."""
    start = 0
    for first, last in sorted([*whole, (end, end)]):
        yield from (at for at in range(start, min(first, end)) if text[at] == "\n")
        start = max(start, last)


def _sentences(document: Document, start: int, end: int) -> Iterator[RowSentence]:
    first = bisect_right(document.sentences, start, key=lambda sentence: sentence.end)
    for one in document.sentences[first : bisect_left(document.sentences, end, key=lambda sentence: sentence.start)]:
        span = max(one.start, start) - start, min(one.end, end) - start
        yield RowSentence(*span, one.role, one.confidence, one.quoted, one.argued_by if one.side_named else None)


def _main_role(sentences: Sequence[RowSentence]) -> str | None:
    lengths: Counter[str | None] = Counter()
    for sentence in sentences:
        lengths[sentence.role] += sentence.end - sentence.start
    return max(lengths, key=lengths.__getitem__, default=None)
