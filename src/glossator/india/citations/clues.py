"""What the entity model and the footnotes show of where names stand, and how it is weighed against the grammar."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from glossator.document import Document
from glossator.india.citations.extents import ENDS_NAME, INTRODUCED, SHORT_NAME, SUPRA
from glossator.india.grammar import rule
from glossator.text.tokens import Tokens

_AND = rule("<and>")
_OPENS_SENTENCE = re.compile(r"[A-Z][a-z]{3,}(?:ly|ing|ed)")


@dataclass(frozen=True, slots=True)
class Clues:
    """What is known of a text's names apart from its words. Both are in order."""

    precedents: Sequence[range]
    """What the entity model takes for a case."""
    calls: Sequence[int]
    """The token before which each footnote is called."""

    @classmethod
    def of(cls, document: Document, tokens: Tokens) -> Self:
        tagged = (entity for entity in document.entities if entity.label == "PRECEDENT")
        return cls(
            [range(tokens.index(entity.start), tokens.index(entity.end)) for entity in tagged],
            sorted(tokens.index(note.anchor) for note in document.footnotes if note.anchor is not None),
        )

    def precedent_at(self, at: int) -> range | None:
        nearest = bisect_right(self.precedents, at, key=lambda span: span.start) - 1
        return self.precedents[nearest] if nearest >= 0 and at in self.precedents[nearest] else None

    def call_before(self, stop: int) -> int:
        """The last one, or 0."""
        nearest = bisect_right(self.calls, stop - 1)
        return self.calls[nearest - 1] if nearest else 0

    def call_within(self, start: int, stop: int) -> int | None:
        """The first after `start`, up to and including `stop`."""
        nearest = bisect_right(self.calls, start)
        return self.calls[nearest] if nearest < len(self.calls) and self.calls[nearest] <= stop else None


def settle(tokens: Tokens, sure: range, widest: range, tagged: range | None) -> tuple[int, int]:
    """Where the grammar and the entity model disagree. The model may take a name as far as the grammar thinks possible.

    It often drops a title or an "& Ors.", so it shortens a name only by a sentence's first word, or by a second case.
    """
    start, stop = sure.start, sure.stop
    if not tagged:
        return start, stop
    if widest.start <= tagged.start < start and SHORT_NAME.at(tokens, tagged.start):
        start = tagged.start
    elif _OPENS_SENTENCE.fullmatch(tokens.plain(start, tagged.start).rstrip(",")):
        start = start if INTRODUCED.before(tokens, start) else tagged.start
    if stop < tagged.stop <= widest.stop and tokens.word(tagged.stop - 1).isalpha():
        stop = max(tagged.stop, SHORT_NAME.after(tokens, tagged.stop - 1, widest.stop))
    elif tagged.stop < stop and _AND.at(tokens, tagged.stop) and SUPRA.at(tokens, stop):
        stop = stop if ENDS_NAME.before(tokens, stop) else tagged.stop
    return start, stop


def is_quoted(document: Document, offset: int) -> bool:
    at = bisect_right(document.sentences, offset, key=lambda sentence: sentence.start) - 1
    return at >= 0 and offset < document.sentences[at].end and bool(document.sentences[at].quoted)
