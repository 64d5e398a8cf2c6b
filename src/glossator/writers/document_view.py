"""The reader's view of a document as it was written."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from glossator.briefs import ListedAuthority
from glossator.document import Division, Document
from glossator.language import Translator
from glossator.writers.blocks import Blocks
from glossator.writers.judgment_view import JudgmentView, Overview, judgment_view, sentence_marks, with_paragraph_ids
from glossator.writers.marking import Mark, MarkedText, Pin
from glossator.writers.page_marks import footnote_calls, footnote_labels, page_numbers
from glossator.writers.reference_marks import Link, reference_marks, unlinked
from glossator.writers.wording import RELATIONS

_RECITALS = re.compile(r"(?m)^(?:Căn cứ|Điều 1\b|Chương I\b)")


@dataclass(frozen=True, slots=True)
class DocumentView:
    """What `document.html` needs."""

    document: Document
    prefix: str
    """Of every id, where one page holds several documents."""
    link: Link
    blocks: Blocks
    contents: Sequence[Division]
    relations: Mapping[str, int]
    letterhead_end: int
    footnotes: Mapping[int, int]
    """The number of each, by its start."""
    judgment: JudgmentView | None

    def address(self, listing: ListedAuthority, section: str | None = None) -> str | None:
        """Of the page of a case, an Act or one of its sections, where there is a library."""
        return self.link(listing.citing(section), self.document.identity).address


def view(
    document: Document,
    say: Translator,
    overview: Overview,
    link: Link = unlinked,
    marks: Iterable[Mark] | None = None,
    prefix: str = "",
    pins: Iterable[Pin] = (),
) -> DocumentView:
    """`marks` take the place of the references, and `pins` stand beside them."""
    judgment = judgment_view(document, say, overview) if document.jurisdiction == "in" else None
    document = with_paragraph_ids(document) if judgment else document
    inner = marks if marks is not None else reference_marks(document, say, link, prefix)
    text = MarkedText(
        document.text,
        list(sentence_marks(document, say)) if judgment else [],
        [*inner, *footnote_labels(document, say, prefix)],
        [*pins, *page_numbers(document, say, prefix), *footnote_calls(document, say, prefix)],
    )
    counts = Counter(reference.relation for reference in document.references if reference.type != "internal")
    return DocumentView(
        document=document,
        prefix=prefix,
        link=link,
        blocks=Blocks(document, text),
        contents=[division for division in document.outline if division.kind not in ("clause", "point", "paragraph")],
        relations={relation: counts[relation] for relation in RELATIONS if counts[relation] and marks is None},
        letterhead_end=_letterhead_end(document),
        footnotes={note.start: number for number, note in enumerate(document.footnotes, 1)},
        judgment=judgment,
    )


def _letterhead_end(document: Document) -> int:
    """The short lines above an instrument's recitals repeat what the page's heading says, so they are set small."""
    recitals = _RECITALS.search(document.text, 0, 1500) if document.identity.enacted else None
    return recitals.start() if recitals else 0
