"""What a search finds."""

from dataclasses import dataclass
from datetime import date

from glossator.answers import Edge, Instrument, State, spelt_out
from glossator.document import Opinion
from glossator.language import Translator
from glossator.records import Serializable


@dataclass(frozen=True, slots=True)
class Hit(Serializable):
    document: Instrument
    status: State | None
    """Of the article, if the hit is one. None for a judgment."""
    start: int | None
    """Of the words found, in the stored text. None if an amendment has changed the text that they were found in."""
    snippet: str
    note: str | None = None
    """Says so if it cites the counterpart of the section that was asked for, in the old or the new code."""
    named: bool = False
    """The words are its name, its number or its citation."""
    provision: str | None = None
    """The article that was found, the provisions that the words cite, or a judgment's paragraph."""
    changed: bool = False
    """By the date, an amendment has changed the text that was found, or may have."""
    negative: tuple[Edge, ...] = ()
    """For a case: its negative treatment, the gravest first."""
    opinion: Opinion | None = None
    """In which the snippet stands, if the judgment has several."""
    heading: str | None = None
    """Of the article."""
    pinpoint: str | None = None
    """In legislation, the smallest provision that holds the words found: "điểm a khoản 2 Điều 35"."""
    complete: bool | None = None
    """As in its text on the date. None if no wording of a law was searched."""
    query: str | None = None
    """What `text` and `status` take to give this hit. None if its text is not held."""
    on: date | None = None
    """The date of its wording and its status. None for a judgment."""

    @property
    def title(self) -> str | None:
        """Of a hit that is provisions of a law or a statute: "Điều 25. Thời gian thử việc"."""
        if not self.provision or self.document.identity.type in ("judgment", "case"):
            return None
        return ". ".join(filter(None, [spelt_out(self.provision), self.heading]))

    @property
    def place(self) -> str | None:
        """Where the snippet stands, if the title does not say it."""
        return (
            (self.pinpoint if self.pinpoint != self.provision else None)
            if self.title
            else self.pinpoint or self.provision
        )

    @property
    def is_quoted(self) -> bool:
        """Its snippet says more than its name."""
        return bool(self.snippet) and (not self.named or self.complete is not None)

    @property
    def is_amended(self) -> bool:
        """Its snippet is of a text that differs from the enacted one."""
        return self.changed and self.start is None

    def caution(self, say: Translator) -> str | None:
        if self.complete is False:
            return say("Incomplete: it may read otherwise on this date. Its text says why.")
        if self.complete is None and self.changed:
            return say(
                "These words are as enacted. A later document bears on this provision, so they may no longer apply."
            )
        return None


@dataclass(frozen=True, slots=True)
class Results(Serializable):
    on: date
    hits: tuple[Hit, ...]
    """The first of them."""
    total: int | None
    """None if there are more, and only working through every document would tell how many."""

    @property
    def has_more(self) -> bool:
        return self.total is None or self.total > len(self.hits)
