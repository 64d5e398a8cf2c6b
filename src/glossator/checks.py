"""What `check` finds in a contract or a draft, and what a change of law means for a watched one."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

from glossator.answers import Instrument, Status, event_id
from glossator.document import Jurisdiction
from glossator.language import N_
from glossator.records import Serializable

Verdict = Literal["ok", "dead", "unsettled"]
VERDICTS: dict[Verdict, str] = {
    "dead": N_("Dead law"),
    "unsettled": N_("Could not be settled"),
    "ok": N_("Nothing in this library ends these"),
}
"""The worst comes first."""
DRAFT_VERDICTS: dict[Verdict, str] = {
    "dead": N_("Cannot stand as cited"),
    "unsettled": N_("Could not be settled"),
    "ok": N_("Nothing against these was recognised in this library"),
}
"""The same for a text that cites Indian law."""

Flag = Literal[
    "overruled", "reversed", "wrong_name", "impossible", "replaced", "too_early",
    "overruled_in_part", "reversed_in_part", "disapproved", "doubted", "questioned",
    "name_differs", "not_verified", "unread",
    "may_be_saved", "may_be_too_early", "wrong_counterpart", "may_be_old_number", "not_yet",
    "distinguished", "held", "cited", "saved", "history", "current",
]  # fmt: skip
FLAGS: dict[Flag, tuple[Verdict, str]] = {
    "overruled": ("dead", N_("Overruled")),
    "reversed": ("dead", N_("Reversed")),
    "wrong_name": ("dead", N_("Another case's citation")),
    "impossible": ("dead", N_("Impossible citation")),
    "replaced": ("dead", N_("Replaced")),
    "too_early": ("dead", N_("Later than the offence")),
    "overruled_in_part": ("unsettled", N_("Overruled in part")),
    "reversed_in_part": ("unsettled", N_("Reversed in part")),
    "disapproved": ("unsettled", N_("Disapproved")),
    "doubted": ("unsettled", N_("Doubted")),
    "questioned": ("unsettled", N_("May have negative treatment")),
    "name_differs": ("unsettled", N_("The name differs")),
    "not_verified": ("unsettled", N_("Not verified")),
    "unread": ("unsettled", N_("Not read")),
    "may_be_saved": ("unsettled", N_("Replaced, and may be saved")),
    "may_be_too_early": ("unsettled", N_("May be later than the offence")),
    "wrong_counterpart": ("unsettled", N_("The counterpart differs")),
    "may_be_old_number": ("unsettled", N_("May be the old code's number")),
    "not_yet": ("unsettled", N_("Not yet in force")),
    "distinguished": ("ok", N_("Distinguished")),
    "held": ("ok", N_("In this library")),
    "cited": ("ok", N_("Cited in this library")),
    "saved": ("ok", N_("Replaced, and saved")),
    "history": ("ok", N_("Replaced, and named as history")),
    "current": ("ok", N_("Current code")),
}
"""What is found of a citation of Indian law, with its verdict and its label. The gravest comes first."""


@dataclass(frozen=True, slots=True)
class Place(Serializable):
    """Where a citation stands in the text that was checked."""

    start: int
    end: int
    paragraph: int
    """Counted from 1, without the empty ones."""
    provision: str | None = None
    """The text's own clause."""
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Rewriting(Serializable):
    """A change to what is cited, after the citing text's own date."""

    provision: str | None
    """None if a whole document is cited; each document that amended it is then listed once for each day."""
    date: datetime.date | None
    by: Instrument | None
    acting_provision: str | None = None
    before: str | None = None
    after: str | None = None
    """The old and the new wording. One is None for an insertion or a repeal, and both if the words are not known."""


@dataclass(frozen=True, slots=True)
class Finding(Serializable):
    """One document or provision that a checked text cites, or words that look like a citation and were not read."""

    text: str
    spans: tuple[tuple[int, int], ...]
    verdict: Verdict
    answer: Status
    id: str = ""
    """Stays the same for as long as the file, the citing sentences and the status do."""
    reason: str = ""
    """For the verdict: how the citation was read, the reason for its status, and any doubt."""
    places: tuple[Place, ...] = ()
    dead_provisions: tuple[str, ...] = ()
    """Each that has ended within what is cited, if not all of that has."""
    instead: tuple[Instrument, ...] = ()
    """What stands in the place of an ended document on the date, after any further replacements."""
    rewritings: tuple[Rewriting, ...] = ()
    waiver: str | None = None
    """The note with which a user waived it. It then does not count towards the check's verdict."""
    flag: Flag | None = None
    """For Indian law only, where it says more than the status. `answer.treatment` has a case's negative treatment."""
    counterparts: tuple[str, ...] = ()
    """Of a section of an Indian criminal code: those in the code that replaced it, or that it replaced."""
    may_be_amended_by: tuple[Instrument, ...] = ()
    """Since the text's own date. They amend its document, and what they do to the cited provision is not known."""


@dataclass(frozen=True, slots=True)
class Aside(Serializable):
    """A company's own decision or resolution, which the text cites as it would legislation."""

    text: str
    places: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class Check(Serializable):
    source: str
    on: date
    verdict: Verdict
    findings: tuple[Finding, ...]
    stale: int = 0
    dated: date | None = None
    """The text's own date, after which rewritings are listed. If it has none, all are."""
    not_legislation: tuple[Aside, ...] = ()
    catalogue_as_of: date | None = None
    """The date of the newest law in the built-in catalogue."""
    library_as_of: date | None = None
    """That of the newest legislation or register that the library holds; None if it holds neither."""
    jurisdictions: tuple[Jurisdiction, ...] = ("vn",)
    """Whose law was checked."""
    judgments: int = 0
    judgments_as_of: date | None = None
    """For Indian law: how many judgments the library holds, and the date of the newest."""
    reworded: int = 0
    may_be_reworded: int = 0
    """How many findings have `rewritings`, and how many `may_be_amended_by`. Neither changes the verdict."""


@dataclass(frozen=True, slots=True)
class Affected(Serializable):
    """A watched contract, and those of its findings that have changed."""

    source: str
    findings: tuple[Finding, ...]


@dataclass(frozen=True, slots=True)
class Watch(Serializable):
    """A contract whose citations the library keeps."""

    source: str
    name: str
    """Without any folder. Namesakes are numbered."""
    text: str | None = None
    """If it is watched under a name and not by its path: what tells its text from any other."""
    acknowledged: date | None = None
    """When it was watched or last acknowledged, if that is known."""

    @property
    def handle(self) -> str:
        """Stands for it where its path must not be seen."""
        return event_id(self.source)


@dataclass(frozen=True, slots=True)
class Review(Serializable):
    """How a watched contract stands."""

    watch: Watch
    check: Check
    """Its `source` is the watch's name."""
    changed: tuple[Finding, ...]
    """Since it was last acknowledged. They are today's, whatever the date of the check."""
    standing: str
    """What `Library.acknowledge` takes, so that it covers nothing that was not shown."""


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=list(VERDICTS).index, default="ok")
