"""A judgment's brief, as records. It holds the judgment's own sentences, each with its place."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from glossator.answers import Mention
from glossator.document import Identity, Opinion, Outcome, Reference, Stage, Treatment
from glossator.records import Serializable

WORDS, FEWEST_WORDS = 600, 50
"""The most words that a brief's extracts have together, by default; and the lowest such limit that makes sense."""


@dataclass(frozen=True, slots=True)
class Extract(Serializable):
    text: str
    """A sentence, without its paragraph number and otherwise uncut."""
    start: int
    place: str | None
    """Such as "para 14" or "p. 3"."""
    issues: tuple[int, ...] = ()
    """The numbers, from 1, of the issue that it states or of those that it answers."""
    caution: str | None = None
    """What is doubtful about its standing here, such as the side that argued it."""


@dataclass(frozen=True, slots=True)
class SeparateOpinion(Serializable):
    number: int
    """Among all the judgment's opinions, from 1."""
    author: str | None


@dataclass(frozen=True, slots=True)
class Section(Serializable):
    title: str
    extracts: tuple[Extract, ...]
    caution: str | None = None
    author: str | None = None
    """Of a separate opinion."""
    omitted: int = 0
    """How many issues, holdings, directions or opinions did not fit. Elsewhere, how many sentences, if none did."""
    omitted_places: tuple[str, ...] = ()
    """Where they stand, each place once."""
    unanswered: tuple[int, ...] = ()
    """Under "Held": the issues to which no answer was found."""
    opinions: tuple[SeparateOpinion, ...] = ()
    """Those that it stands for."""

    @property
    def text(self) -> str:
        """Its extracts, one a line."""
        return "\n".join(extract.text for extract in self.extracts)


@dataclass(frozen=True, slots=True)
class Authority(Serializable):
    name: str
    type: str
    relation: str
    start: int
    place: str | None
    by: str | None = None
    treatment: Treatment | None = None
    partial: bool = False


@dataclass(frozen=True, slots=True)
class Brief(Serializable):
    source: str
    identity: Identity
    sections: tuple[Section, ...]
    """Facts, lower court, issues, holdings, each side's arguments, reasoning, ruling, then each separate opinion."""
    authorities: tuple[Authority, ...]
    more_authorities: int
    """How many did not fit on the page."""
    outcome: Outcome | None = None
    skipped: tuple[Stage, ...] = ()
    """As in its document."""

    @property
    def text(self) -> str:
        """Each section that has extracts, under its title. Cautions stay, in brackets, so no dissent reads as law."""
        return "\n\n".join("\n".join(_lines(section)) for section in self.sections if section.extracts)

    @property
    def ruling(self) -> Section:
        return next(section for section in self.sections if section.title == "Ruling")


@dataclass(frozen=True, slots=True)
class ListedAuthority(Serializable):
    """An entry in the full table of a judgment's authorities."""

    authority: Authority
    """It has no name if the judgment does not show which case or Act is meant."""
    reference: Reference
    """The first that names it."""
    mentions: Mapping[str | None, tuple[Mention, ...]]
    """By the section that is cited, or None for the whole."""
    only_in: Opinion | None = None
    """The opinion whose treatment is given, if that one does not speak for the court."""

    def citing(self, section: str | None) -> Reference:
        """A reference to that section alone, or to the whole."""
        target = replace(self.reference.targets[0], provisions=(section,) if section else ())
        return replace(self.reference, targets=(target,))


def _lines(section: Section) -> Iterator[str]:
    title = f"{section.title} ({section.author})" if section.author else section.title
    for words, caution in [(title, section.caution), *((one.text, one.caution) for one in section.extracts)]:
        yield f"{words} [{caution}]" if caution else words
