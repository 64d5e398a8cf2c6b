"""What Glossator knows of a document. Every offset counts code points in its `text`."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from datetime import date
from typing import Any, Literal, Self

SCHEMA = 1
Jurisdiction = Literal["vn", "in"]


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    """Counted from 1 in the file, whatever is printed on the page."""
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Footnote:
    """A footnote's text follows the body, so that it interrupts no sentence."""

    label: str
    start: int
    end: int
    anchor: int | None
    """Where the body calls it."""
    page: int | None


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    role: str | None = None
    """One of BUILD's 13 roles; None in legislation."""
    confidence: float | None = None
    id: str | None = None
    """The id that the input gave the sentence, if it came already split."""


@dataclass(frozen=True, slots=True)
class Target:
    key: str | None
    provisions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Reference:
    start: int
    end: int
    text: str
    type: str
    relation: str
    """What this document does to the one that it cites."""
    confidence: float
    partial: bool = False
    """Only a part of the target expires or is superseded."""
    targets: tuple[Target, ...] = ()


@dataclass(frozen=True, slots=True)
class Identity:
    type: str | None = None
    number: str | None = None
    title: str | None = None
    issuer: str | None = None
    issued: date | None = None
    effective: date | None = None


@dataclass(frozen=True, slots=True)
class Source:
    """A document that has been read, and not yet analysed."""

    name: str
    text: str
    pages: tuple[Page, ...] = ()
    footnotes: tuple[Footnote, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    """Sentences that the input gave."""
    record: Mapping[str, Any] | None = None

    @property
    def body(self) -> str:
        """The text without its footnotes."""
        return self.text[: self.footnotes[0].start] if self.footnotes else self.text


@dataclass(frozen=True, slots=True)
class Failure:
    """A file, or a row of one, that gave no document."""

    source: str
    error: Exception

    def __str__(self) -> str:
        return f"{self.source}: {' '.join(str(self.error).split())}"


@dataclass(frozen=True, slots=True)
class Document:
    source: str
    jurisdiction: Jurisdiction
    text: str = field(repr=False)
    identity: Identity = Identity()
    sentences: tuple[Sentence, ...] = field(default=(), repr=False)
    references: tuple[Reference, ...] = field(default=(), repr=False)
    entities: tuple[()] = field(default=(), repr=False)
    outline: tuple[()] = field(default=(), repr=False)
    pages: tuple[Page, ...] = field(default=(), repr=False)
    footnotes: tuple[Footnote, ...] = field(default=(), repr=False)
    record: Mapping[str, Any] | None = field(default=None, repr=False)
    """The other fields of the row, for a document from a bulk file."""

    @classmethod
    def of(cls, source: Source, jurisdiction: Jurisdiction, **findings: Any) -> Self:
        return cls(
            source.name,
            jurisdiction,
            source.text,
            pages=source.pages,
            footnotes=source.footnotes,
            record=source.record,
            **findings,
        )

    def page_at(self, offset: int) -> int | None:
        """The number of the page on which a character stood, if the file had pages."""
        if self.footnotes and offset >= self.footnotes[0].start:
            return self.footnotes[bisect_right(self.footnotes, offset, key=lambda note: note.start) - 1].page
        index = bisect_right(self.pages, offset, key=lambda page: page.start)
        return self.pages[index - 1].number if index else None

    def to_dict(self) -> dict[str, Any]:
        """The document as its JSON form has it."""
        return {"schema": SCHEMA, **as_json(self)}


def as_json(value: Any) -> Any:
    """Records as dicts, tuples as lists and dates in ISO form."""
    if isinstance(value, str | int | float | None):
        return value
    if is_dataclass(value):
        return {item.name: as_json(getattr(value, item.name)) for item in fields(value)}
    if isinstance(value, tuple | list):
        return [as_json(item) for item in value]
    return value.isoformat() if isinstance(value, date) else value
