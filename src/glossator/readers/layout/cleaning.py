"""From a format's lines to the one text in which all offsets are counted."""

import re

from glossator.document import Footnote, Page, Source
from glossator.errors import ReadError
from glossator.language import Message
from glossator.readers import limits
from glossator.readers.draft import ANCHOR, Draft, note_index
from glossator.readers.layout import legacy_fonts, paragraphs, tables
from glossator.readers.layout.lost_letters import refuse_lost_letters
from glossator.readers.layout.normal_forms import composed

# Controls, soft hyphens, zero-width and direction marks, and halves of surrogate pairs.
_INVISIBLE = re.compile(
    "[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe]"
)
_SPACED_ANCHOR, _ONLY_ANCHORS = re.compile(f" ({ANCHOR.pattern})"), re.compile(f"{ANCHOR.pattern}+")


def finish(name: str, draft: Draft) -> Source:
    """One paragraph a line, in NFC, with single spaces. Footnotes follow the body."""
    raw = [line.text for line in draft.lines] + [note.text for note in draft.notes]
    limits.check(sum(map(len, raw)), limits.CHARACTERS, Message("characters"))
    whole = "\n".join(raw)
    vocabulary = set(whole.split())
    refuse_lost_letters(whole, vocabulary)
    texts = [_clean(text) for text in legacy_fonts.to_unicode(raw, vocabulary)]
    for line, text in zip(draft.lines, texts, strict=False):
        line.text = text
    kept = [i for i, line in enumerate(draft.lines) if line.text and not _ONLY_ANCHORS.fullmatch(line.text)]
    if not kept:
        raise ReadError("holds no text")

    pieces: list[str] = []
    pages: list[Page] = []
    anchors: dict[int, int] = {}
    places: list[tables.Written] = []
    length = 0
    for i, (line, written) in zip(kept, paragraphs.join([draft.lines[i] for i in kept], draft.typeset), strict=True):
        pieces.append(ANCHOR.sub("", written))
        if len(pieces[-1]) < len(written):
            for earlier, anchor in enumerate(ANCHOR.finditer(written)):
                anchors[note_index(anchor[0])] = length + anchor.start() - earlier
        start, length = length, length + len(pieces[-1])
        if draft.grids.ended and pieces[-1].strip():
            places.append(tables.Written(i, length - len(pieces[-1].lstrip()), start + len(pieces[-1].rstrip())))
        if line.page is not None:
            first = pages.pop().start if pages and pages[-1].number == line.page else start
            pages.append(Page(line.page, first, length))

    footnotes = []
    for i, (note, text) in enumerate(zip(draft.notes, texts[len(draft.lines) :], strict=True)):
        if text := ANCHOR.sub("", text).strip():
            pieces.append(f"\n[{note.label}] {text}")
            start, length = length + 1, length + len(pieces[-1])
            footnotes.append(Footnote(note.label, start, length, anchors.get(i), note.page))
    return Source(name, "".join(pieces), tuple(pages), tuple(footnotes), tables=tables.place(draft.grids.ended, places))


def _clean(text: str) -> str:
    if not text.isprintable():  # neither invisible characters nor anchors are, and most lines have none
        # An anchor holds on to the word before it.
        text = _SPACED_ANCHOR.sub(r"\1", " ".join(_INVISIBLE.sub("", text).split()))
    text = composed(text)
    return " ".join(text.split()) if "  " in text else text.strip()  # the plain space is the only printable one
