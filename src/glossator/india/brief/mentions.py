"""Where a judgment cites an authority, and which of those places gives its one verdict on it."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from glossator.answers import Mention
from glossator.document import NEGATIVE, Document, Footnote, Opinion, Reference, Treatment
from glossator.india.brief.extracts import Excerpter
from glossator.india.structure.opinions import opinion_at, speaks_for_court

WEIGHT = {
    "overruled": 0,
    "not_relied_on": 1,
    "relied_on": 2,
    "argued_by_petitioner": 3,
    "argued_by_respondent": 3,
    "refers": 4,
}
_TREATMENTS = (*NEGATIVE, "affirmed", "followed", None)


def mention_of(document: Document, start: int, excerpter: Excerpter) -> Mention:
    notes = document.footnotes
    note, place = _footnote(notes, start), excerpter.place(_in_body(notes, start))
    opinion = opinion_holding(document.opinions, notes, start)
    return Mention(start, f"footnote {note.label}, {place}" if note else place, opinion)


def opinion_holding(opinions: Sequence[Opinion], footnotes: Sequence[Footnote], offset: int) -> Opinion | None:
    return opinion_at(opinions, _in_body(footnotes, offset))


def shown_at(reference: Reference) -> int:
    return reference.evidence[0] if reference.evidence else reference.start


def is_courts(document: Document, reference: Reference) -> bool:
    return speaks_for_court(document.opinions, _in_body(document.footnotes, shown_at(reference)))


def deciding(document: Document, references: Iterable[Reference]) -> Reference:
    """Of a judgment's references to one authority."""
    return min(references, key=lambda one: precedence(one.relation, one.treatment, is_courts(document, one), one.start))


def precedence(relation: str, treatment: Treatment | None, for_court: bool, start: int) -> tuple[bool, int, int, int]:
    """Least for the verdict. Another opinion gives way to the court's, but its negative treatment is never hidden."""
    return not (for_court or treatment in NEGATIVE), WEIGHT[relation], _TREATMENTS.index(treatment), start


def _in_body(footnotes: Sequence[Footnote], offset: int) -> int:
    """A footnote belongs to the paragraph and the opinion that call it."""
    note = _footnote(footnotes, offset)
    return note.anchor - 1 if note and note.anchor else offset


def _footnote(footnotes: Sequence[Footnote], offset: int) -> Footnote | None:
    index = bisect_right(footnotes, offset, key=lambda note: note.start)
    return footnotes[index - 1] if index else None
