"""What Glossator knows of a document. Every offset counts code points in its `text`."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date
from typing import Any, Literal, Self, TypeVar

import msgspec

from glossator.records import Serializable, Span, View, viewing

SCHEMA = 1
Record = TypeVar("Record")
Jurisdiction = Literal["vn", "in"]
Stage = Literal["entities", "roles", "treatment"]
"""What the analysis of a judgment can leave out."""
OpinionKind = Literal["court", "lead", "separate", "dissent"]
Role = Literal[
    "PREAMBLE", "FAC", "RLC", "ISSUE", "ARG_PETITIONER", "ARG_RESPONDENT", "ANALYSIS", "STA", "PRE_RELIED",
    "PRE_NOT_RELIED", "RATIO", "RPC", "NONE",
]  # fmt: skip
"""Those of BUILD."""
Side = Literal["petitioner", "respondent"]
Outcome = Literal["allowed", "partly_allowed", "dismissed", "remanded", "referred", "other"]
Treatment = Literal["followed", "distinguished", "doubted", "disapproved", "overruled", "affirmed", "reversed"]
NEGATIVE: tuple[Treatment, ...] = ("overruled", "reversed", "disapproved", "doubted", "distinguished")
"""The gravest comes first."""
UNNAMED_CASE = "an authority that is not named"
Action = Literal["starts", "amends", "inserts", "corrects", "suspends", "continues", "ends"]
TYPE_WORDS = {
    "constitution": "Hiến pháp",
    "code": "Bộ luật",
    "law": "Luật",
    "ordinance": "Pháp lệnh",
    "joint_resolution": "Nghị quyết liên tịch",
    "resolution": "Nghị quyết",
    "decree": "Nghị định",
    "joint_circular": "Thông tư liên tịch",
    "circular": "Thông tư",
    "decision": "Quyết định",
    "directive": "Chỉ thị",
    "official_letter": "Công văn",
    "edict": "Sắc lệnh",
    "order": "Lệnh",
    "consolidated_text": "Văn bản hợp nhất",
}
"""How each type of Vietnamese document is printed."""


@dataclass(frozen=True, slots=True)
class Page(Span):
    number: int
    """Counted from 1 in the file, whatever is printed on the page."""
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Footnote(Span):
    """A footnote's text follows the body, so that it interrupts no sentence."""

    label: str
    start: int
    end: int
    anchor: int | None
    """Where the body calls it."""
    page: int | None


@dataclass(frozen=True, slots=True)
class Cell(Span):
    """An empty cell has no characters. It lies where the next words start, or at the end of its table."""

    start: int
    end: int
    columns: int = 1
    rows: int = 1


@dataclass(frozen=True, slots=True)
class Table(Span):
    """The text has its cells row by row."""

    start: int
    end: int
    rows: tuple[tuple[Cell, ...], ...]

    def _view(self, whole: str) -> None:
        Span._view(self, whole)
        object.__setattr__(self, "rows", tuple(viewing(whole, row) for row in self.rows))


@dataclass(frozen=True, slots=True)
class Sentence(Span):
    start: int
    end: int
    role: str | None = None
    """One of BUILD's 13 roles; None in legislation."""
    confidence: float | None = None
    quoted: bool = False
    """In a judgment: the words of another court, a statute or a witness."""
    argued_by: Side | None = None
    """In a judgment: the sentence reports this side's argument."""
    id: str | None = None
    """The id that the input gave the sentence, if it came already split."""
    side_named: bool = False
    """The text says whose argument it is, here or where the argument began. Otherwise `argued_by` is in doubt."""


@dataclass(frozen=True, slots=True)
class Target(Serializable):
    """A cited document, as far as the citing text identifies it."""

    key: str | None
    """The same for every way of citing the document; None if this text alone does not settle which it is."""
    provisions: tuple[str, ...] = ()
    type: str | None = None
    number: str | None = None
    name: str | None = None
    year: int | None = None
    issued: date | None = None
    place: str | None = None
    """The province, for a local document."""
    citations: tuple[str, ...] = ()
    """Where a case is reported, in normal form."""
    court: str | None = None
    """That decided a case: "Supreme Court of India", "Bombay High Court", "Privy Council"."""
    bench: int | None = None
    """How many judges decided it, or the fewest that the words allow: 5 for "a Constitution Bench"."""


@dataclass(frozen=True, slots=True)
class Reference(Serializable):
    start: int
    end: int
    text: str
    type: str
    relation: str
    """What this document does to the one that it cites."""
    confidence: float
    partial: bool = False
    """Only a part of the target expires, is superseded or is overruled."""
    targets: tuple[Target, ...] = ()
    provision: str | None = None
    """The provision or paragraph of this document in which the reference stands."""
    evidence: tuple[int, ...] | None = None
    """In a judgment, the start and end of the sentence that shows the relation."""
    by: str | None = None
    """Who overruled or reversed the case: this court, or the later case that the judgment names."""
    treatment: Treatment | None = None
    """The judgment's verdict on a case. It stands on one of the case's references."""
    by_case: Target | None = None
    """The later case, if the judgment only reports what that one did."""
    pinpoint: str | None = None
    """The page or paragraph of a case that is meant: "p. 661", "para 12"."""


@dataclass(frozen=True, slots=True)
class Entity(Serializable):
    start: int
    end: int
    text: str
    label: str
    """One of InLegalNER's 14 labels."""


@dataclass(frozen=True, slots=True)
class Opinion(Span):
    """One judge's text in a judgment that has several."""

    start: int
    end: int
    author: str | None
    kind: OpinionKind
    """"court" speaks for the court; "lead" comes first, where the text does not show a majority."""


@dataclass(frozen=True, slots=True)
class Party(Serializable):
    name: str
    side: Side


@dataclass(frozen=True, slots=True)
class Effect(Span):
    """What a sentence does to the text or the validity of a document."""

    start: int
    end: int
    action: Action
    target: Target
    provision: str | None = None
    """The provision of this document that acts."""
    explicit: bool = True
    """The wording leaves no doubt. Otherwise the effect is only possible."""
    partial: bool = False
    """Only some matters are affected, within the target's provisions if it has any."""
    replaces: bool = False
    takes_effect: date | None = None
    with_start: bool = False
    """It takes effect when the acting provision does, so it moves if that start is moved."""
    until: date | None = None
    """The last day of a suspension, or of a time for which the target stays in force."""
    exception: str | None = None
    lead_in: tuple[int, ...] | None = None
    """The start and end of the sentence that holds the verb, if this one is an item of its list."""
    on_behalf_of: Target | None = None
    """The sentence is new text for this other document, which is then the one that acts."""
    reported_of: Target | None = None
    """The sentence only reports what this other document did: "as amended by"."""
    latest: date | None = None
    """If the text gives no day: the last on which it can take effect."""


NodeKind = Literal[
    "document", "front", "closing", "annex", "part", "chapter", "section", "subsection", "article", "clause", "point",
    "paragraph", "quotation", "table", "row", "cell",
]  # fmt: skip
Part = Literal["heading", "opening", "body", "paragraph", "bullet", "preamble", "annex"]
"""A part of a provision. "body" is all but the heading, and "annex" is some place in an annex or an attachment."""


def _snake_case(name: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)[1:]


class Instruction(msgspec.Struct, View, frozen=True, kw_only=True, dict=True, tag_field="kind", tag=_snake_case):
    """What every operation has. The fields that an `Effect` has too mean the same there."""

    start: int
    end: int
    target: Target
    provision: str | None = None
    explicit: bool = True
    partial: bool = False
    takes_effect: date | None = None
    with_start: bool = False
    latest: date | None = None
    exception: str | None = None
    lead_in: tuple[int, ...] | None = None
    on_behalf_of: Target | None = None
    part: Part | None = None
    ordinal: int | None = None
    """Which paragraph or bullet, counted from 1; the last is -1."""
    item: str | None = None
    """Which forms or rows of an annex, in the instruction's words."""


class ReplaceProvision(Instruction, frozen=True, kw_only=True):
    wording: tuple[int, ...]
    """The start and end of the new text. Empty if that is an annex which this copy lacks."""


class InsertProvision(Instruction, frozen=True, kw_only=True):
    wording: tuple[int, ...]
    side: Literal["before", "after"] | None = None
    beside: str | None = None


class Repeal(Instruction, frozen=True, kw_only=True):
    replaces: bool = False


class ReplaceWords(Instruction, frozen=True, kw_only=True):
    old: str
    new: str
    side: Literal["before", "after"] | None = None
    beside: str | None = None
    """The words next to which `old` stands, if only that one is meant."""


class InsertWords(Instruction, frozen=True, kw_only=True):
    new: str
    side: Literal["before", "after"]
    beside: str | None = None
    """None for the very start or end."""


class DeleteWords(Instruction, frozen=True, kw_only=True):
    old: str
    side: Literal["before", "after"] | None = None
    beside: str | None = None


class ChangeHeading(Instruction, frozen=True, kw_only=True):
    wording: tuple[int, ...]


class Commence(Instruction, frozen=True, kw_only=True):
    """A document starts itself, or some of its provisions."""


class Postpone(Instruction, frozen=True, kw_only=True):
    """It moves the start of another."""


class Suspend(Instruction, frozen=True, kw_only=True):
    until: date | None = None


class Continue(Instruction, frozen=True, kw_only=True):
    until: date | None = None


class Unparsed(Instruction, frozen=True, kw_only=True):
    """An instruction that changes the target's text, and could not be read."""

    action: Literal["amends", "inserts", "corrects"] = "amends"


class Report(Instruction, frozen=True, kw_only=True):
    """The sentence only says that another document amended the target."""

    by: Target


Operation = (
    ReplaceProvision
    | InsertProvision
    | Repeal
    | ReplaceWords
    | InsertWords
    | DeleteWords
    | ChangeHeading
    | Commence
    | Postpone
    | Suspend
    | Continue
    | Unparsed
    | Report
)


@dataclass(frozen=True, slots=True)
class Division(Span):
    """A part, chapter, section, article, clause, point or annex; or a judgment's numbered paragraph."""

    start: int
    end: int
    kind: str
    label: str
    citation: str
    """How it is cited, such as "điểm a khoản 2 Điều 5"."""
    heading: str | None = None
    id: str | None = None
    """In legislation: an address that no other division has, such as "art_5__cl_2__pt_a"."""


@dataclass(frozen=True, slots=True)
class Identity(Serializable):
    type: str | None = None
    number: str | None = None
    title: str | None = None
    issuer: str | None = None
    issued: date | None = None
    effective: date | None = None
    key: str | None = None
    """The key by which references name this document."""
    name: str | None = None
    place: str | None = None
    enacted: bool = False
    """An instrument with its own number and date; not a draft, a consolidated text, a contract or a commentary."""
    court: str | None = None
    parties: tuple[Party, ...] = ()
    judges: tuple[str, ...] = ()
    citations: tuple[str, ...] = ()
    """A judgment's neutral citation, then any reports that its heading lists."""
    outcome: Outcome | None = None
    """How the court disposed of the case; None if its ruling was not understood."""
    bench: int | None = None
    """How many judges sat; None if the text does not show them all."""
    author: str | None = None
    """The judge who wrote for the court, or for its majority."""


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
    tables: tuple[Table, ...] = ()
    place: tuple[str, int] | None = field(default=None, compare=False)
    """Of a table's row: its sheet, if the file has sheets, and its number as a spreadsheet shows it."""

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
class Document(Serializable):
    schema: int = field(default=SCHEMA, kw_only=True, repr=False)
    source: str
    jurisdiction: Jurisdiction
    text: str = field(repr=False)
    identity: Identity = Identity()
    sentences: tuple[Sentence, ...] = field(default=(), repr=False)
    references: tuple[Reference, ...] = field(default=(), repr=False)
    entities: tuple[Entity, ...] = field(default=(), repr=False)
    effects: tuple[Effect, ...] = field(default=(), repr=False)
    outline: tuple[Division, ...] = field(default=(), repr=False)
    opinions: tuple[Opinion, ...] = field(default=(), repr=False)
    pages: tuple[Page, ...] = field(default=(), repr=False)
    footnotes: tuple[Footnote, ...] = field(default=(), repr=False)
    record: Mapping[str, Any] | None = field(default=None, repr=False)
    """The other fields of the row, for a document from a bulk file."""
    analysis_version: str | None = field(default=None, repr=False)
    """Stands for the code and the shipped models that analysed it."""
    tables: tuple[Table, ...] = field(default=(), repr=False)
    operations: tuple[Operation, ...] = field(default=(), repr=False)
    skipped: tuple[Stage, ...] = ()
    """The stages that did not run. What they would have found is absent, which does not mean that there is none."""

    def __post_init__(self) -> None:
        for name in ("sentences", "effects", "outline", "opinions", "pages", "footnotes", "tables", "operations"):
            object.__setattr__(self, name, viewing(self.text, getattr(self, name)))

    def __reduce__(self) -> tuple[Any, ...]:
        """Through the constructor, since a struct's own pickle and copy leave out the text that it views."""
        return _restored, ({one.name: getattr(self, one.name) for one in fields(self)},)

    @classmethod
    def of(cls, source: Source, jurisdiction: Jurisdiction, **findings: Any) -> Self:
        return cls(
            source.name,
            jurisdiction,
            source.text,
            pages=source.pages,
            footnotes=source.footnotes,
            record=source.record,
            tables=source.tables,
            **findings,
        )

    def as_read(self) -> Source:
        """What the analysis started from."""
        given = self.sentences if any(sentence.id for sentence in self.sentences) else ()
        bare = tuple(Sentence(sentence.start, sentence.end, id=sentence.id) for sentence in given)
        return Source(self.source, self.text, self.pages, self.footnotes, bare, self.record, self.tables)

    def page_at(self, offset: int) -> int | None:
        """The number of the page on which a character stood, if the file had pages."""
        if self.footnotes and offset >= self.footnotes[0].start:
            return self.footnotes[bisect_right(self.footnotes, offset, key=lambda note: note.start) - 1].page
        index = bisect_right(self.pages, offset, key=lambda page: page.start)
        return self.pages[index - 1].number if index else None

    def division_at(self, offset: int) -> str | None:
        """The citation of the smallest provision or numbered paragraph that holds a character."""
        index = bisect_right(self.outline, offset, key=lambda division: division.start)
        enclosing = (
            division for division in reversed(self.outline[max(0, index - 200) : index]) if offset < division.end
        )
        return next((division.citation for division in enclosing), None)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """The reverse of `to_dict`."""
        return from_json(cls, values)


def _restored(values: Mapping[str, Any]) -> Document:
    return Document(**values)


def as_json(value: Any) -> Any:
    """Records as dicts, tuples as lists and dates in ISO form."""
    return msgspec.json.decode(msgspec.json.encode(value))


def from_json(kind: type[Record], values: Any) -> Record:
    """The reverse of `as_json`. A field that is absent takes its default."""
    return msgspec.convert(values, kind)
