"""The library's answers."""

import datetime
import hashlib
import json
from dataclasses import dataclass
from datetime import date
from pathlib import PurePath
from typing import Literal

from glossator.document import NEGATIVE, TYPE_WORDS, UNNAMED_CASE, Action, Identity, Opinion, Treatment
from glossator.language import N_, Translator
from glossator.records import Serializable

State = Literal["in_force", "not_yet_in_force", "partly_expired", "expired", "suspended", "unknown"]
Standing = Literal[
    "explicit", "possible", "disputed", "confirmed", "rejected", "added", "unmatched", "reported", "void"
]
COUNTING: tuple[Standing, ...] = ("explicit", "confirmed", "added")
RUNNING: tuple[State, ...] = ("in_force", "partly_expired")
UserVerdict = Literal["confirmed", "rejected", "added"]
Objection = Literal["lower_court", "other_court", "bench_no_larger", "earlier"]
INDIAN_TYPES = ("judgment", "case", "statute")
STATES: dict[State, str] = {
    "in_force": N_("In force"),
    "not_yet_in_force": N_("Not yet in force"),
    "partly_expired": N_("Partly expired"),
    "expired": N_("Expired"),
    "suspended": N_("Suspended"),
    "unknown": N_("Unknown"),
}
VERBS: dict[Action, str] = {
    "starts": N_("Started"),
    "amends": N_("Amended"),
    "inserts": N_("Inserted"),
    "corrects": N_("Corrected"),
    "suspends": N_("Suspended"),
    "continues": N_("Kept in force"),
    "ends": N_("Ended"),
}
TREATED = {
    "overruled": N_("Overruled by {case}"),
    "reversed": N_("Reversed by {case}"),
    "disapproved": N_("Disapproved by {case}"),
    "doubted": N_("Doubted by {case}"),
    "distinguished": N_("Distinguished by {case}"),
    "not_relied_on": N_("Not relied on by {case}"),
    "affirmed": N_("Affirmed by {case}"),
    "followed": N_("Followed by {case}"),
    "relied_on": N_("Relied on by {case}"),
    "argued_by_petitioner": N_("Argued by the petitioner in {case}"),
    "argued_by_respondent": N_("Argued by the respondent in {case}"),
    "refers": N_("Referred to by {case}"),
}
"""By a judgment's verdict on a case, in the order in which they are listed."""
OBJECTIONS: dict[Objection, str] = {
    "lower_court": N_("a lower court cannot do that"),
    "other_court": N_("another court of the same rank cannot do that"),
    "bench_no_larger": N_("a bench that is no larger cannot overrule"),
    "earlier": N_("that case is the earlier of the two"),
}
NAMESAKE = N_("another case may be meant")
STALE = N_("The analysis of {count} of this library's texts is stale, from another version; run `glossator refresh`.")


def event_id(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:8]


def spelt_out(provision: str) -> str:
    """A provision for people to read. What is attached to a law without a name has a made-up label in its address."""
    return provision.replace("Phụ lục kèm-theo", "văn bản kèm theo")


@dataclass(frozen=True, slots=True)
class Instrument(Serializable):
    """A document that the library holds, or knows only because others cite it."""

    key: str
    identity: Identity
    source: str | None = None
    """Where its text was added from; None if the library does not hold it."""
    stale: bool = False
    """Another version of Glossator analysed its text."""
    catalogued: bool = False
    """Its text is not held, and the built-in catalogue has its facts."""
    year: int | None = None
    """For a case: when it was decided, or else reported."""
    bench: int | None = None
    """For a case: how many judges decided it. If it is not held, the fewest that the citing judgments allow."""

    @property
    def label(self) -> str:
        """How lawyers name it: "Luật Đất đai 45/2013/QH13", "Nghị định 12/2022/NĐ-CP quy định …"."""
        own, word = self.identity, TYPE_WORDS.get(self.identity.type or "", "")
        if self.is_unnamed:
            return UNNAMED_CASE
        if own.type in INDIAN_TYPES:
            return ", ".join(dict.fromkeys(filter(None, [own.name, *own.citations[:1]]))) or own.number or self.key
        if own.name:
            return f"{own.name} {own.number or self.key.partition('@')[2]}".strip()
        if own.number and word:
            return f"{word} {own.number} {(own.title or '').removeprefix(word).strip()}".strip()
        return own.title or own.number or PurePath(self.source or "").name or self.key

    @property
    def short_label(self) -> str:
        return self.identity.number or self.label

    @property
    def is_unnamed(self) -> bool:
        """A judgment says only that some case overruled another."""
        own = self.identity
        return own.type == "case" and not (own.name or own.citations or own.number)

    def name_for(self, say: Translator) -> str:
        """Its label in the reader's language, which only that of an unnamed case depends on."""
        return say("an authority that is not named") if self.is_unnamed else self.label

    @property
    def earliest_day(self) -> date:
        """For a case: the day of its decision, or else the first that its year allows."""
        return self.identity.issued or date(self.year or 1, 1, 1)

    @property
    def dated_label(self) -> str:
        """For a case: "R.C. Cooper v. Union of India (1970)"."""
        return f"{self.identity.name} ({self.year})" if self.identity.name and self.year else self.label


@dataclass(frozen=True, slots=True)
class Event(Serializable):
    id: str
    """Stays the same when the acting document is added again. An event that a user judged has its correction's."""
    action: Action
    date: datetime.date | None
    """None if no text gives it."""
    standing: Standing
    by: Instrument | None
    """None for an event that a user added."""
    acting_provision: str | None = None
    provisions: tuple[str, ...] = ()
    """Those affected; none means the whole document."""
    partial: bool = False
    replaces: bool = False
    until: datetime.date | None = None
    exception: str | None = None
    quote: str | None = None
    note: str | None = None
    copies: tuple[str, ...] = ()
    """The copies of the acting document that say so, if not all do."""
    verdict: UserVerdict | None = None
    """What a user said of it."""
    latest: datetime.date | None = None
    """If it has no date: the last day on which it can have happened, such as the last for promulgation."""
    why_that_day: str | None = None
    """A sentence, if its day is a document's start and that is not the one which the document's own text gives."""

    @property
    def is_doubtful(self) -> bool:
        """It may or may not count, so a status that turns on it is unknown."""
        return self.standing in ("possible", "disputed") or (
            self.standing == "unmatched" and self.verdict != "rejected"
        )

    @property
    def counts(self) -> bool:
        return self.standing in COUNTING

    @property
    def awaits_verdict(self) -> bool:
        """A user can settle it, by confirming or rejecting it."""
        lacks_day = self.standing == "explicit" and not self.date and self.action in ("ends", "suspends")
        return lacks_day or (self.standing == "possible" and not self.verdict)

    def is_exception_to(self, ending: "Event") -> bool:
        """The provision that makes the ending keeps this in force."""
        is_same_place = (self.by, self.acting_provision) == (ending.by, ending.acting_provision)
        return self.action == "continues" and ending.exception is not None and is_same_place

    def actor(self, say: Translator) -> str:
        if not self.by:
            return say("a user")
        if self.acting_provision and self.standing != "reported":
            provision = spelt_out(self.acting_provision)
            return say("{provision} of {document}", provision=provision, document=self.by.short_label)
        return self.by.short_label

    def extent(self, say: Translator) -> str:
        listed = ", ".join([*map(spelt_out, self.provisions[:12]), *["…"] * (len(self.provisions) > 12)])
        if self.partial:
            return say("some matters in {provisions}", provisions=listed) if listed else say("some matters")
        return listed or say("the document")

    def verb(self, say: Translator) -> str:
        return say("Replaced") if self.replaces else say(VERBS[self.action])


@dataclass(frozen=True, slots=True)
class Correction(Serializable):
    id: str
    verdict: UserVerdict
    document: Instrument
    fits: bool
    """False if nothing in the library is now what it was about."""
    events: tuple[Event, ...]
    """Those that it judges or adds. If it does not fit, the one that it was made for."""


@dataclass(frozen=True, slots=True)
class Copy(Serializable):
    """One text of a document."""

    id: str
    key: str
    sources: tuple[str, ...]
    chosen: bool
    """A user has made it the only one that speaks."""
    shown: bool
    """Its text is the one that is read and searched."""
    stale: bool
    differences: tuple[str, ...]
    """What it says, and another copy does not."""
    can_speak: bool = True
    """False if it is no enacted text, and another copy is. It then does not count, and cannot be chosen."""

    @property
    def name(self) -> str:
        """Of its files, without their folders. It is empty if the text came from none."""
        return ", ".join(dict.fromkeys(PurePath(one).name for one in self.sources if not one.startswith("text:")))


@dataclass(frozen=True, slots=True)
class Mention(Serializable):
    """One place at which a judgment cites a case or a section."""

    start: int
    place: str
    """Such as "para 14, p. 3" or "footnote 2, para 14"."""
    opinion: Opinion | None
    """In which it stands, if the judgment has several."""


@dataclass(frozen=True, slots=True)
class Edge(Serializable):
    """A relation, from the document that acts to its target."""

    source: Instrument
    target: Instrument
    relation: str
    resolved: bool
    """False if the target is only what the text calls it, and may be one of several documents."""
    provisions: tuple[str, ...]
    mentions: int
    provision: str | None
    start: int
    quote: str
    by: str | None = None
    """Who overruled the target."""
    partial: bool = False
    """It ends or replaces only a part of the target."""
    standing: Standing | None = None
    """If it ends, replaces or suspends the target: that of its event in the target's history.

    For a case it is "reported" if only other judgments tell of it. The quote is then from the first of them.
    """
    treatment: Treatment | None = None
    """The citing judgment's verdict on a case. `quote` is then the sentence that gives it."""
    confidence: float | None = None
    """In a judgment's verdict or relation."""
    reported_in: tuple[Instrument, ...] = ()
    """The other judgments that say that the source treated the target so."""
    objection: Objection | None = None
    """Why the source cannot have done so, by what the library knows of the two courts and benches."""
    by_name_alone: bool = False
    """The judgment gives the case no citation and no year, so it may mean a namesake that the library does not know."""
    verdict_start: int | None = None
    """Where the sentence that gives the `treatment` starts. It need not be one that names the case."""
    places: tuple[Mention, ...] = ()
    """In a judgment: each of the mentions, in the order of its text."""
    opinion: Opinion | None = None
    """In which the `quote` stands, if its judgment has several."""
    for_court: bool = True
    """False if that opinion does not speak for the court."""

    @property
    def quote_at(self) -> int:
        """An offset within the `quote`, in the text of `quoted_from`."""
        return self.start if self.verdict_start is None else self.verdict_start

    @property
    def is_without_effect(self) -> bool:
        return self.standing in ("void", "rejected")

    @property
    def verdict(self) -> str:
        return self.treatment or self.relation

    @property
    def is_negative(self) -> bool:
        return self.target.identity.type != "statute" and self.verdict in (*NEGATIVE, "not_relied_on")

    @property
    def quoted_from(self) -> Instrument:
        return self.reported_in[0] if self.standing == "reported" and self.reported_in else self.source

    def describe(self, say: Translator) -> str:
        """What a judgment did to a case."""
        message = "Overruled in part by {case}" if self.partial and self.verdict == "overruled" else None
        # An analysis from before `Reference.by_case` gives only the name of the case that overruled.
        other = self.by if not self.treatment and self.by not in (self.source.identity.court, "this court") else None
        actor = other or (self.source.name_for(say) if self.source.is_unnamed else self.source.dated_label)
        told = say(message or TREATED.get(self.verdict, TREATED["refers"]), case=actor)
        if self.standing != "reported" and not other:
            return told
        return say("{what}, as reported in {case}", what=told, case=self.quoted_from.dated_label)

    def tell(self, say: Translator) -> str:
        """The same as a sentence, which does not assert what cannot be so or may be of another case."""
        why = OBJECTIONS[self.objection] if self.objection else None if self.resolved else NAMESAKE
        told = self.describe(say)
        return say("Read as “{what}”, but {why}.", what=told, why=say(why)) if why else f"{told}."


@dataclass(frozen=True, slots=True)
class Counterpart(Serializable):
    """What corresponds to a section in the code that replaced its own, or that its own replaced."""

    provision: str
    """The one that was asked about."""
    statute: Instrument
    provisions: tuple[str, ...]
    standing: Literal["paired", "none", "unknown"]
    """"none" if it is known to have no counterpart, and "unknown" if none is agreed."""
    citing: tuple[Edge, ...] = ()
    """The judgments that cite the counterpart."""

    def describe(self, say: Translator) -> str:
        names = {"provision": self.provision, "code": self.statute.label}
        if self.standing == "paired":
            return say("{provision} corresponds to {other} of the {code}.", other=", ".join(self.provisions), **names)
        if self.standing == "none":
            return say("{provision} has no counterpart in the {code}.", **names)
        return say("No counterpart of {provision} in the {code} is agreed.", **names)


@dataclass(frozen=True, slots=True)
class CitedSection(Serializable):
    """A section, an article or an order of an Indian statute, with all its parts."""

    provision: str
    judgments: int
    """How many in the library cite it."""


@dataclass(frozen=True, slots=True)
class Alias(Serializable):
    """A name, a citation or a number that a user has given to a case."""

    alias: str
    document: Instrument
    fits: bool
    """False if the library no longer knows the case, or has since found the citation to be another's."""


@dataclass(frozen=True, slots=True)
class Listing(Serializable):
    """What one row of a register says of a document."""

    register: str
    """"vbpl", or the file name of a user's spreadsheet."""
    as_of: date
    """The day for which the register speaks."""
    identity: Identity
    state: State
    """On that day. It is "unknown" if the wording is none that is understood."""
    wording: str
    """The status as the register writes it."""
    ended: date | None = None
    """The first day on which it is no longer in force."""
    ended_by: tuple[str, ...] = ()
    """The keys of the documents that replace it or end all of it."""
    amended_by: tuple[str, ...] = ()
    """The keys of those that amend it or end a part."""


@dataclass(frozen=True, slots=True)
class Status(Serializable):
    query: str
    on: date
    status: State
    reason: str
    document: Instrument | None = None
    provisions: tuple[str, ...] = ()
    history: tuple[Event, ...] = ()
    replaced_by: tuple[Instrument, ...] = ()
    candidates: tuple[Instrument, ...] = ()
    """The documents that an ambiguous query fits."""
    library_as_of: date | None = None
    """The date of the newest instrument in the library."""
    treatment: tuple[Edge, ...] = ()
    """For a case: how the judgments in the library treated it."""
    disagreeing: tuple[Copy, ...] = ()
    """The copies of the document, or of one that acts on it, that differ, where none has been chosen."""
    stale: int = 0
    """How many of the texts that the answer may rest on were analysed by another version of Glossator."""
    amended_by: tuple[Instrument, ...] = ()
    """Those that had changed its words by that date, if it had not ended."""
    listings: tuple[Listing, ...] = ()
    """What the imported registers say of the document."""
    contested: bool = False
    """A register disagrees with the texts, or with another register."""
    catalogue_as_of: date | None = None
    """The date of the built-in catalogue, if the answer rests on it."""
    counterparts: tuple[Counterpart, ...] = ()
    known_as: tuple[str, ...] = ()
    """For a case: every citation that the library links to it, and your aliases."""
    sections: tuple[CitedSection, ...] = ()
    """For a whole Indian statute: those that judgments cite, in the statute's order."""
    namesakes: tuple[Instrument, ...] = ()
    """For an Indian statute: the other titles under which judgments may cite it."""


@dataclass(frozen=True, slots=True)
class Development(Serializable):
    """What one document does to another on one day, or the start of a document."""

    date: datetime.date | None
    """None if no text gives it."""
    action: Action
    document: Instrument
    provisions: tuple[str, ...] = ()
    partial: bool = False
    by: Instrument | None = None
    doubtful: bool = False
    until: datetime.date | None = None
    register: str | None = None
    """The one that lists it, if no text gives it."""
    acting_provision: str | None = None
    quote: str | None = None
    """The place and the words of the first sentence that says so, if its text is held."""

    @property
    def is_in_part(self) -> bool:
        """It leaves the rest of the document as it was. Of an amendment that goes without saying."""
        return bool(self.provisions or self.partial) and self.action not in ("amends", "inserts", "corrects")


@dataclass(frozen=True, slots=True)
class Relations(Serializable):
    document: Instrument
    outgoing: tuple[Edge, ...]
    incoming: tuple[Edge, ...]
    provisions: tuple[str, ...] = ()
    """Those that the query named. The relations are then theirs alone."""
    stale: int = 0
    reason: str | None = None
    """For a case or an Indian statute. It and the next three are as in a `Status`."""
    counterparts: tuple[Counterpart, ...] = ()
    known_as: tuple[str, ...] = ()
    sections: tuple[CitedSection, ...] = ()
