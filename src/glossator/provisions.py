"""A library as a table: a row for each version of each article, and for each paragraph of a judgment."""

import datetime
from dataclasses import dataclass
from datetime import date
from typing import Literal

from glossator.answers import State
from glossator.document import Jurisdiction, OpinionKind, Side, Treatment
from glossator.records import Serializable
from glossator.texts import ChangeKind

ExportFormat = Literal["graphml", "neo4j", "provisions"]
RowKind = Literal[
    "article", "subsection", "section", "chapter", "part", "annex", "front", "closing", "document", "paragraph",
    "footnote",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Cite(Serializable):
    """One document that some words of a row cite. Words that name several give one for each."""

    start: int
    end: int
    """Both count code points in the row's `text`."""
    text: str
    relation: str
    key: str | None = None
    """None if the library cannot tell which document is meant."""
    title: str | None = None
    """Of that document; or, if there is no key, as the words name it."""
    type: str | None = None
    provisions: tuple[str, ...] = ()
    articles: tuple[str, ...] = ()
    """The `provision` of each row in which those lie."""
    resolved: bool = False
    held: bool = False
    """The library has its text, with a row for each of the provisions."""
    internal: bool = False
    """It is the row's own document."""
    candidates: tuple[str, ...] = ()
    """If there is no key: the keys that the words fit."""
    partial: bool = False
    treatment: Treatment | None = None
    by: str | None = None
    """Who overruled or reversed the case: this court, or the later case that the judgment names."""
    pinpoint: str | None = None


@dataclass(frozen=True, slots=True)
class Amendment(Serializable):
    """An instruction that bears on a row's words."""

    key: str | None
    """Of the document that gives it. None for an event that a user added."""
    acting_provision: str | None
    operation: ChangeKind
    provision: str | None
    date: datetime.date | None
    reason: str | None = None
    """Why it was not applied."""


@dataclass(frozen=True, slots=True)
class RowSentence(Serializable):
    """A sentence of a judgment's paragraph, with offsets in the row's `text`."""

    start: int
    end: int
    role: str | None
    confidence: float | None
    quoted: bool
    argued_by: Side | None
    """None unless the text says whose argument it is."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ProvisionRow(Serializable):
    """On any day, each line of a document is in one row."""

    id: str
    """No other row has it: "45/2019/QH14#art_5@2021-01-01". It has no date if `valid_from` has none."""
    key: str
    provision_id: str
    """The same in all its versions: "art_5"."""
    provision: str | None
    """How it is cited: "Điều 5", "para 12". None for what has no number."""
    kind: RowKind
    position: int
    """In the document's reading order, counted from 0. Its versions share it."""
    heading: str | None = None
    path: tuple[str, ...] = ()
    """The first line of each annex, part, chapter and section that held it on `valid_from`, the outermost first."""
    text: str | None
    """None while an article is not in the text, as before it is inserted."""
    status: State | None = None
    """None in a judgment."""
    valid_from: date | None = None
    valid_to: date | None = None
    """The first and the last day on which it has this text, status and completeness. None is no limit."""
    complete: bool
    stale: bool
    """Another version of Glossator analysed texts that it may rest on."""
    changes: tuple[Amendment, ...] = ()
    """Those that made these words, in order of effect."""
    unapplied: tuple[Amendment, ...] = ()
    cites: tuple[Cite, ...] = ()
    jurisdiction: Jurisdiction
    title: str
    type: str | None
    number: str | None
    issuer: str | None
    """For a judgment, its court."""
    issued: date | None
    role: str | None = None
    """That of most of a paragraph's words."""
    sentences: tuple[RowSentence, ...] = ()
    opinion: OpinionKind | None = None
    """None if the judgment was not divided into opinions, or the paragraph is in none."""
    author: str | None = None
    page: int | None = None
    """On which a paragraph starts."""

    def covers(self, day: date) -> bool:
        return (self.valid_from or date.min) <= day <= (self.valid_to or date.max)
