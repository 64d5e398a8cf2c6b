"""What `check` finds in a contract, and what a change of law means for a watched one."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

from glossator.answers import Instrument, Status

Verdict = Literal["ok", "dead", "unsettled"]
VERDICTS: dict[Verdict, str] = {
    "dead": "Dead law",
    "unsettled": "Could not be settled",
    "ok": "Nothing in this library ends these",
}
"""The worst comes first."""


@dataclass(frozen=True, slots=True)
class Place:
    """Where a citation stands in the text that was checked."""

    start: int
    end: int
    paragraph: int
    """Counted from 1, without the empty ones."""
    provision: str | None = None
    """The text's own clause."""
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Rewriting:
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
class Finding:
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


@dataclass(frozen=True, slots=True)
class Aside:
    """A company's own decision or resolution, which the text cites as it would legislation."""

    text: str
    places: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class Check:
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


@dataclass(frozen=True, slots=True)
class Affected:
    """A watched contract, and those of its findings that have changed."""

    source: str
    findings: tuple[Finding, ...]


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=list(VERDICTS).index, default="ok")
