"""The words that are kept as evidence of a relation or an event. A long passage is shortened between words."""

from bisect import bisect_right
from operator import attrgetter

from glossator.document import Document, Effect, Reference

GAP = " … "
"""Parts the pieces of an effect's quote."""
_LONGEST = 1200


def of_effect(document: Document, effect: Effect) -> str:
    spans = [*([effect.lead_in] if effect.lead_in else []), (effect.start, effect.end)]
    passages = (document.text[start:end] for start, end in spans)
    return GAP.join(words if len(words) <= _LONGEST else f"{_head(words)}{GAP}{_tail(words)}" for words in passages)


def of_reference(document: Document, reference: Reference) -> str:
    """Its footnote or sentence; of a long one, the words nearest to it."""
    for spans in (document.footnotes, document.sentences):
        index = bisect_right(spans, reference.start, key=attrgetter("start")) - 1
        if index >= 0 and reference.start < (span := spans[index]).end:
            before, after = document.text[span.start : reference.start], document.text[reference.start : span.end]
            if len(before) + len(after) <= _LONGEST:
                return before + after
            opening, closing = _tail(before), _head(after)
            return f"{'… ' * (opening != before)}{opening}{closing}{' …' * (closing != after)}"
    return reference.text


def _head(words: str) -> str:
    """The whole words that fill the first half of a quote."""
    if len(words) <= _LONGEST // 2:
        return words
    kept = words[: _LONGEST // 2 + 1]
    return kept.rstrip() if kept[-1].isspace() else kept.rsplit(maxsplit=1)[0]


def _tail(words: str) -> str:
    return _head(words[::-1])[::-1]
