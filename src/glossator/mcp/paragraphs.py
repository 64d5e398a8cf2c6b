"""The tool `paragraphs`."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Annotated, NamedTuple

from msgspec import Meta

from glossator.document import Document
from glossator.errors import GlossatorError, JurisdictionError, NotFoundError
from glossator.india.front import Excerpter, mention_of
from glossator.mcp.desk import ENGLISH, Desk
from glossator.mcp.forms import Answer, Named, Query, Request, Row, Short
from glossator.writers.wording import opinion_name

_PLACE = re.compile(r"(?:(para|p|line|footnote)(?:graphs?|ages?|s|p)?\.? ?)?([^\s–-]+)(?: ?[–-] ?([0-9]+))?", re.I)
_AROUND = 1_000  # characters on either side of `at`


class ParagraphsRequest(Request, frozen=True, kw_only=True):
    query: Query
    place: Annotated[Short, Meta(description='"para 14", "para 14-18", "p. 3", "line 20" or "footnote 2".')] = ""
    at: Annotated[int | None, Meta(description="An `at` from another answer: gives the words around it.")] = None


class Paragraph(Row, frozen=True, kw_only=True):
    place: str
    opinion: str | None = None
    quotation: Annotated[bool, Meta(description="It seems to quote another court, a statute or a witness.")] = False
    text: str


class ParagraphsAnswer(Answer, frozen=True, kw_only=True):
    document: Named
    paragraphs: tuple[Paragraph, ...] = ()


class _Line(NamedTuple):
    number: int
    start: int
    end: int


def paragraphs(desk: Desk, asked: ParagraphsRequest) -> ParagraphsAnswer:
    """The words of an Indian judgment in the library, to verify a brief, a search hit or a treatment. Give a `place`
    or an `at`; with neither you get all of it, which may take dozens of pages. Opinions may number their paragraphs
    afresh, so see whose each is."""
    if asked.place and asked.at is not None:
        raise GlossatorError("give `place` or `at`, and not both")
    named, document = judgment(desk, asked.query)
    lines = list(_lines(document.text))
    if asked.at is not None:
        if not 0 <= asked.at < len(document.text):
            raise NotFoundError(f"`at` is outside the judgment, which has {len(document.text)} characters")
        lines = [line for line in lines if line.start - _AROUND <= asked.at <= line.end + _AROUND]
    for part in filter(None, map(str.strip, asked.place.split(","))):
        if not (lines := list(filter(_test_of(document, part), lines))):
            raise NotFoundError(f"nothing in this judgment is at “{asked.place}”; give one place or range, or an `at`")
    limits = ["The text is as it was read from a file, and may have faults of scanning or layout."]
    limits += ["The first and the last paragraph may be shown only in part."] * (asked.at is not None)
    return ParagraphsAnswer(
        document=named, paragraphs=tuple(_paragraphs(document, lines)), completeness=desk.completeness([], [], limits)
    )


def judgment(desk: Desk, query: str) -> tuple[Named, Document]:
    found, _ = desk.identify(query)
    if found.identity.type not in ("judgment", "case"):
        raise JurisdictionError(f"{found.label}: is not a judgment; `text` gives the words of Vietnamese legislation")
    if not found.source:
        raise NotFoundError(
            f"{found.label}: the library does not hold its text; `citing_cases` quotes those that cite it"
        )
    return desk.named(found), desk.library.document(found)


def _lines(text: str) -> Iterator[_Line]:
    start = 0
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            yield _Line(number, start, start + len(line))
        start += len(line) + 1


def _test_of(document: Document, place: str) -> Callable[[_Line], bool]:
    if not (read := _PLACE.fullmatch(place)):
        raise GlossatorError(f'“{place}” is not a place such as "para 14", "para 14-18", "p. 3" or "line 20"')
    unit, first, last = (read[1] or "para").lower(), read[2], read[3]

    def is_asked(label: object) -> bool:
        whole = str(label).partition(".")[0]  # para 14 has 14.1
        if last and first.isdecimal() and whole.isdecimal():
            return int(first) <= int(whole) <= int(last)
        return not last and f"{label}.".startswith(f"{first}.")

    if unit == "line":
        return lambda line: is_asked(line.number)
    spans = {
        "para": [(one.start, one.end) for one in document.outline if is_asked(one.citation.removeprefix("para "))],
        "p": [(one.start, one.end) for one in document.pages if is_asked(one.number)],
        "footnote": [(one.start, one.end) for one in document.footnotes if is_asked(one.label)],
    }[unit]
    # A footnote's place is that of the words which call it.
    calls = ((note, note.anchor - 1) for note in document.footnotes if note.anchor and unit != "footnote")
    spans += [(note.start, note.end) for note, call in calls if any(start <= call < end for start, end in spans)]
    return lambda line: any(start < line.end and line.start < end for start, end in spans)


def _paragraphs(document: Document, lines: Iterable[_Line]) -> Iterator[Paragraph]:
    excerpter, starts = Excerpter(document), [sentence.start for sentence in document.sentences]

    def standing(line: _Line) -> tuple[str, str | None, bool]:
        mention = mention_of(document, line.start, excerpter)
        opinion = opinion_name(mention.opinion, ENGLISH) if mention.opinion else None
        return mention.place, opinion, _is_quoted(document, starts, line.start)

    for (place, opinion, is_quoted), run in groupby(lines, key=standing):
        words = "\n".join(document.text[line.start : line.end] for line in run)
        yield Paragraph(place=place, opinion=opinion, quotation=is_quoted, text=words)


def _is_quoted(document: Document, starts: Sequence[int], offset: int) -> bool:
    index = bisect_right(starts, offset) - 1
    return index >= 0 and offset < document.sentences[index].end and document.sentences[index].quoted
