"""What a file's pages leave in its text: their numbers, and footnotes with their calls."""

import re
from collections.abc import Iterator

from markupsafe import Markup

from glossator.document import Document
from glossator.language import Translator
from glossator.writers.marking import Mark, Pin, tag

_VISIBLE = re.compile(r"\S")


def page_numbers(document: Document, say: Translator, prefix: str) -> Iterator[Pin]:
    """The style sheet draws the number, so that it is not copied or searched with the text."""
    for page in document.pages:
        if first := _VISIBLE.search(document.text, page.start):
            label = say("p. {number}", number=str(page.number)) if first.start() < page.end else None
            attributes: dict[str, object] = {"class": "page", "id": f"{prefix}page-{page.number}", "data-label": label}
            yield Pin(first.start(), False, tag("span", attributes) + Markup("</span>"))


def footnote_calls(document: Document, say: Translator, prefix: str) -> Iterator[Pin]:
    """Ids count the notes, since labels may start again on each page or in each opinion."""
    for number, note in enumerate(document.footnotes, 1):
        if note.anchor is not None:
            attributes: dict[str, object] = {
                "class": "call",
                "id": f"{prefix}call-{number}",
                "href": f"#{prefix}footnote-{number}",
                "data-label": note.label,
                "aria-label": say("Footnote {label}", label=note.label),
            }
            yield Pin(_character_before(document.text, note.anchor), True, tag("a", attributes) + Markup("</a>"))


def footnote_labels(document: Document, say: Translator, prefix: str) -> Iterator[Mark]:
    """Each leads back to its call."""
    for number, note in enumerate(document.footnotes, 1):
        label = f"[{note.label}]"
        if note.anchor is not None and document.text.startswith(label, note.start):
            title = say("Back to where the text calls it")
            opening = tag("a", {"href": f"#{prefix}call-{number}", "title": title})
            yield Mark(note.start, note.start + len(label), opening, Markup("</a>"))


def _character_before(text: str, offset: int) -> int:
    while offset > 1 and text[offset - 1].isspace():
        offset -= 1
    return max(0, offset - 1)
