"""The reader's view of a document as it was written."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup

from glossator.briefs import Authority, Brief
from glossator.document import Document
from glossator.language import Translator
from glossator.writers.marking import Mark, blocks, tag
from glossator.writers.reference_marks import Link, reference_marks, unlinked
from glossator.writers.wording import DOUBTFUL, RELATIONS, ROLES

Overview = Callable[[Document], tuple[Brief, Sequence[Authority]]]
"""Gives a judgment's brief, and all its authorities."""
_RECITALS = re.compile(r"(?m)^(?:Căn cứ|Điều 1\b|Chương I\b)")


def view(
    document: Document,
    say: Translator,
    overview: Overview,
    link: Link = unlinked,
    marks: Iterable[Mark] | None = None,
) -> dict[str, Any]:
    """What `document.html` needs. `marks` take the place of the references."""
    is_judgment = document.jurisdiction == "in"
    brief, authorities = overview(document) if is_judgment else (None, ())
    inner = marks if marks is not None else list(reference_marks(document, say, link))
    relations = Counter(reference.relation for reference in document.references if reference.type != "internal")
    return {
        "document": document,
        "blocks": blocks(document, list(_sentence_marks(document, say)) if is_judgment else [], inner),
        "contents": [
            division for division in document.outline if division.kind not in ("clause", "point", "paragraph")
        ],
        "relations": {relation: relations[relation] for relation in RELATIONS if relations[relation] and marks is None},
        "letterhead_end": _letterhead_end(document),
        "roles": Counter(sentence.role for sentence in document.sentences),
        "runs": list(_runs(document)) if is_judgment else [],
        "brief": brief,
        "authorities": authorities,
    }


def _letterhead_end(document: Document) -> int:
    """The short lines above an instrument's recitals repeat what the page's heading says, so they are set small."""
    recitals = _RECITALS.search(document.text, 0, 1500) if document.identity.enacted else None
    return recitals.start() if recitals else 0


def _sentence_marks(document: Document, say: Translator) -> Iterator[Mark]:
    previous, end = None, 0
    for sentence in document.sentences:
        role, confidence = sentence.role or "NONE", sentence.confidence or 0
        name = say(ROLES.get(role, role))
        kind = f"sentence {role}" + " doubtful" * (confidence < DOUBTFUL)
        opening = tag(
            "span",
            {"class": kind, "data-role": role, "data-start": sentence.start, "title": f"{name}: {confidence:.0%}"},
        )
        prefix = Markup('<b class="tag">{}</b>').format(name) if role != previous else Markup()
        yield Mark(max(end, sentence.start), sentence.end, opening, Markup("</span>"), prefix)
        previous, end = role, sentence.end


def _runs(document: Document) -> Iterator[tuple[str, int, int]]:
    for role, group in groupby(document.sentences, key=lambda sentence: sentence.role or "NONE"):
        sentences = list(group)
        yield role, sentences[0].start, sentences[-1].end
