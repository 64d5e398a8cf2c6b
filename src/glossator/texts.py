"""A law's text as it read on a date, and the differences between two dates."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from glossator.answers import Development, Instrument, State
from glossator.document import Division, NodeKind, Part, Reference, Target
from glossator.records import Serializable

ChangeKind = Literal[
    "replace_provision",
    "insert_provision",
    "repeal",
    "replace_words",
    "insert_words",
    "delete_words",
    "change_heading",
    "unparsed",
]
_HOLDER = re.compile(r" (?=khoản |Điều |Mục |Chương |Phần |Phụ lục )")
_RANGE_END = re.compile(r"–\S+")


@dataclass(frozen=True, slots=True)
class Change(Serializable):
    """What one instruction does to one provision."""

    operation: ChangeKind
    provision: str | None
    """None if it is the whole document, or is not known."""
    date: datetime.date | None
    by: Instrument | None
    """None for an event that a user added."""
    acting_provision: str | None
    instruction: str | None
    """Its words. None if its document is not held."""
    event: str
    """The id of its event in the status's history."""
    old: str | None = None
    new: str | None = None
    """The words that go and come, if only words do."""
    reason: str | None = None
    """Why it was not applied."""
    part: Part | None = None
    """Of the provision, if it does not reach the whole."""


@dataclass(frozen=True, slots=True)
class Words(Serializable):
    text: str
    """Empty where a change deleted words."""
    change: int | None = None
    """The index in `changes` of the last that wrote them, unless they came with their whole node."""


@dataclass(frozen=True, slots=True)
class TextNode(Serializable):
    """A provision, or a paragraph, quotation or table in one.

    A document holds its `front` (letterhead, title and preamble), its provisions, its `closing` and its annexes.
    A table holds rows, a row cells, and a cell paragraphs. Those kinds, and a quotation, have no words of their own.
    """

    id: str
    """Unique in the document, and the same on every date: "art_5__cl_2__pt_a"."""
    kind: NodeKind
    citation: str | None = None
    """Of a provision: "điểm a khoản 2 Điều 5"."""
    number: str = ""
    """As printed: "Điều 5.", "2." or "a)"."""
    words: tuple[Words, ...] = ()
    """The rest of its line: the heading of an article or anything larger, else its first paragraph."""
    children: tuple["TextNode", ...] = ()
    changes: tuple[int, ...] = ()
    """The indexes in `changes` of those that replaced, inserted or repealed it, oldest first."""
    unapplied: tuple[int, ...] = ()
    """The indexes in `unapplied` of those that name it."""
    repealed: bool = False
    """Its words are then "(được bãi bỏ)"."""
    status: State | None = None
    """Given if it is suspended, starts on another day or was kept in force, and so differs from what holds it."""
    columns: int = 1
    rows: int = 1
    """What a cell spans."""

    @property
    def line(self) -> str:
        return " ".join(filter(None, [self.number, "".join(words.text for words in self.words)]))

    def walk(self) -> Iterator["TextNode"]:
        """Itself and all below it, in reading order."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    @property
    def lines(self) -> list[str]:
        """As plain text. A row is one line, with tabs between its cells."""
        if self.kind == "row":
            return ["\t".join(" ".join(cell.lines) for cell in self.children)]
        return [*filter(None, [self.line]), *(line for child in self.children for line in child.lines)]

    @property
    def text(self) -> str:
        """Its own line and all below it."""
        return "\n".join(self.lines)

    def to_dict(self) -> dict[str, Any]:
        """As the JSON form of a dated text has it, and its `text`."""
        return Serializable.to_dict(self) | {"text": self.text}


@dataclass(frozen=True, slots=True)
class Mention(Serializable):
    """A reference in a dated text."""

    reference: Reference
    """Its offsets count in the `words` of its node. It is "internal" if it means this law, whoever wrote it."""
    by: Instrument
    """The law itself, or the amendment that wrote the words. Its date settles which edition a name means."""


@dataclass(frozen=True, slots=True)
class Cited(Serializable):
    """Which document a reference means, as far as a library can tell."""

    target: Target
    document: Instrument | None
    candidates: tuple[Instrument, ...] = ()
    """If that is not settled: those that the words fit."""


class Places:
    """The id of each provision that a text has."""

    def __init__(self, provisions: Iterable[TextNode | Division]) -> None:
        self._ids: dict[str, str] = {}
        self._repealed: set[str] = set()
        self._within: dict[str, list[str]] = {}
        for one in provisions:
            if not (one.citation and one.id) or one.citation in self._ids:
                continue
            self._ids[one.citation] = one.id
            if isinstance(one, TextNode) and one.repealed:
                self._repealed.add(one.citation)
            if one.kind in ("chapter", "section", "subsection"):  # which are cited without what holds them
                for holder in _HOLDER.finditer(one.citation):
                    self._within.setdefault(one.citation[: holder.start()], []).append(one.id)

    def id_of(self, citation: str) -> str | None:
        """A range lies where it starts, and what went with a repealed provision lies where that does."""
        citation = _RANGE_END.sub("", citation)
        if citation in self._ids:
            return self._ids[citation]
        if len(fitting := self._within.get(citation, [])) == 1:
            return fitting[0]
        holders = (citation[holder.end() :] for holder in _HOLDER.finditer(citation))
        return next((self._ids[holder] for holder in holders if holder in self._repealed), None)


@dataclass(frozen=True, slots=True)
class DatedText(Serializable):
    query: str
    key: str | None
    provision: str | None
    """Those that the query names, joined by commas. None for the whole document."""
    on: date
    status: State
    text: str | None
    """None if the library does not hold it, or there was no such provision on that date."""
    complete: bool
    """Every change that the library knows of, and that may touch this text by that date, was applied,
    and no page of it seems to be missing."""
    changes: tuple[Change, ...] = ()
    """Those applied, in order of effect."""
    unapplied: tuple[Change, ...] = ()
    reason: str = ""
    """For the status, and for a text that is missing."""
    document: Instrument | None = None
    library_as_of: date | None = None
    nodes: tuple[TextNode, ...] = ()
    """The text as a tree: one `document`, or each provision named."""
    mentions: Mapping[str, tuple[Mention, ...]] | None = None
    """The references in each node's words, by its id. None unless they were asked for."""
    candidates: tuple[Instrument, ...] = ()
    """What the query may mean, if it does not settle on one document."""


@dataclass(frozen=True, slots=True)
class Version(Serializable):
    """A period in which nothing that the library can date happens to a text."""

    start: date | None
    """None if no text gives the day on which the document started."""
    end: date | None
    """Its last day. None for the last version."""
    status: State
    developments: tuple[Development, ...] = ()
    """What took effect on its first day."""

    def covers(self, day: date) -> bool:
        return (self.start or date.min) <= day <= (self.end or date.max)


@dataclass(frozen=True, slots=True)
class Difference(Serializable):
    """A node whose own words differ between two dates."""

    id: str
    provision: str | None
    """The smallest that holds it."""
    kind: Literal["inserted", "removed", "changed"]
    before: str | None
    after: str | None
    changes: tuple[int, ...]
    """The indexes in `changes` of those that made it."""


@dataclass(frozen=True, slots=True)
class Comparison(Serializable):
    query: str
    key: str | None
    provision: str | None
    start: date
    end: date
    statuses: tuple[State, State]
    complete: bool
    """Both texts are."""
    differences: tuple[Difference, ...] | None
    """None if there is no text on either date."""
    changes: tuple[Change, ...] = ()
    """Those that took effect after `start`, up to `end`."""
    unapplied: tuple[Change, ...] = ()
    reason: str = ""
    document: Instrument | None = None
    candidates: tuple[Instrument, ...] = ()
