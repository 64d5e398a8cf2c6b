"""What some system says of a document: as much of Glossator's JSON as a score needs."""

from collections.abc import Collection, Sequence
from typing import Any, Literal

import msgspec

from glossator.errors import CorpusError
from glossator.training.as_read import carried

Task = Literal["references", "roles", "entities", "treatment", "salience"]


class Span(msgspec.Struct, frozen=True, omit_defaults=True):
    """A sentence, an entity, a reference or a footnote."""

    start: int
    end: int
    role: str | None = None
    label: str | None = None
    type: str | None = None
    relation: str | None = None
    treatment: str | None = None
    targets: Any = None
    """The same for all references to one case."""
    confidence: float | None = None


class Prediction(msgspec.Struct, frozen=True, omit_defaults=True):
    id: Any = None
    text: str = ""
    """In which its offsets count. Without one, the `id` says which of the corpus's texts that is."""
    sentences: tuple[Span, ...] | None = None
    entities: tuple[Span, ...] | None = None
    references: tuple[Span, ...] | None = None
    footnotes: tuple[Span, ...] = ()
    summary: str | None = None
    extracts: tuple[str, ...] = ()
    """The judgment's own sentences, if the summary is made of them."""

    def spans_in(self, text: str, spans: Sequence[Span]) -> tuple[tuple[int, int], ...]:
        """Where they stand in the corpus's copy of the text."""
        return carried([(span.start, span.end) for span in spans], self.text, text)


def check_label(place: str, what: str, label: str | None, known: Collection[str]) -> None:
    if label not in known:
        fault = f"a span has no {what}" if label is None else f"has the unknown {what} {label[:40]!r}"
        raise CorpusError(f"{place}: {fault}; there are {', '.join(known)}")
