"""What the doctrine needs to know of a collection of documents. The library answers from its tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from glossator.answers import Event, Instrument, Listing
from glossator.document import Division, Effect, Footnote, Operation, Reference, Table, Target
from glossator.language import Translator
from glossator.vietnam.structure.outline import Outline


@dataclass(frozen=True, slots=True)
class Resolution:
    keys: tuple[str, ...] = ()
    """Every document that fits."""
    certain: bool = False
    """Exactly one fits, and the citation says enough to rule out documents that the library does not know."""


@dataclass(frozen=True, slots=True)
class Claim:
    """An effect that one copy of some document claims to have on the one in question."""

    actor: Instrument
    copy: str
    effect: Effect
    quote: str | None
    """None if it comes from the catalogue."""
    certain: bool
    """The citation can only mean the document in question."""


@dataclass(frozen=True, slots=True)
class Contents:
    """As much of a `Document` as a replay needs."""

    text: str
    footnotes: tuple[Footnote, ...] = ()
    tables: tuple[Table, ...] = ()
    operations: tuple[Operation, ...] = ()

    @property
    def body(self) -> str:
        return self.text[: self.footnotes[0].start] if self.footnotes else self.text


class Holdings(Protocol):
    say: Translator

    def instrument(self, key: str) -> Instrument: ...

    def resolve(self, target: Target) -> Resolution: ...

    def year(self, key: str) -> int | None: ...

    def first_issued(self, key: str) -> date | None:
        """The earliest day on which it may have been issued."""

    def claims(self, key: str, action: str) -> Sequence[Claim]:
        """Those on a document, of the copies that speak."""

    def events(self, key: str, action: str) -> Sequence[Event]:
        """With users' corrections, and with the copies of each acting document reconciled."""

    def history(self, key: str) -> Sequence[Event]:
        """Every event, by date; those without one come last."""

    def effects_by(self, key: str) -> Sequence[Effect]:
        """What the copy that is shown does to documents."""

    def listings(self, key: str) -> Sequence[Listing]: ...

    def guided_by(self, key: str) -> Sequence[Target]: ...

    def outline(self, key: str) -> Outline: ...

    def divisions(self, key: str) -> Sequence[Division]: ...

    def references(self, key: str) -> Sequence[Reference]:
        """Those of the copy that is shown, in reading order."""

    def contents(self, key: str) -> Contents | None:
        """Those of the copy that is shown."""
