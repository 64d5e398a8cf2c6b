"""A judgment's brief, as records. It holds the judgment's own sentences, each with its place."""

from dataclasses import dataclass

from glossator.document import Identity, Outcome, Treatment


@dataclass(frozen=True, slots=True)
class Extract:
    text: str
    """A long sentence is cut, and the cut is marked with […]."""
    start: int
    place: str | None
    """Such as "para 14" or "p. 3"."""


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    extracts: tuple[Extract, ...]
    caution: str | None = None
    author: str | None = None
    """Of a separate opinion."""


@dataclass(frozen=True, slots=True)
class Authority:
    name: str
    type: str
    relation: str
    start: int
    place: str | None
    by: str | None = None
    treatment: Treatment | None = None
    partial: bool = False


@dataclass(frozen=True, slots=True)
class Brief:
    source: str
    identity: Identity
    sections: tuple[Section, ...]
    """Facts, lower court, issues, each side's arguments, reasoning, ruling, then each separate opinion."""
    authorities: tuple[Authority, ...]
    more_authorities: int
    """How many did not fit on the page."""
    outcome: Outcome | None = None

    @property
    def ruling(self) -> Section:
        return next(section for section in self.sections if section.title == "Ruling")
