"""A document or provision on a date, and which of its events bear on it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum
from functools import cached_property

from glossator.answers import COUNTING, Event, Instrument
from glossator.language import Translator
from glossator.vietnam.structure.outline import Outline
from glossator.vietnam.structure.provisions import Provision, Unit
from glossator.vietnam.validity.replay import Replay
from glossator.vietnam.validity.steps import CHANGING
from glossator.vietnam.validity.unsure import lies_in_range


class Reach(IntEnum):
    """How much of the provision in question an event touches."""

    NOTHING = 0
    PERHAPS = 1
    PART = 2
    ALL = 3


@dataclass(frozen=True)
class Question:
    document: Instrument
    provision: Provision
    """Empty for the whole document."""
    on: date
    history: Sequence[Event]
    start: Event | None
    outline: Outline
    replay: Callable[[date], Replay | None]
    """The text on a date. It is slow, so it is asked for only where the outline is not enough."""
    other_days: Callable[[Event], Iterable[date]]
    say: Translator

    def reach(self, event: Event) -> Reach:
        widest = max((self.overlap(Provision.parse(cited)) for cited in event.provisions), default=Reach.ALL)
        if not widest and event.action == "ends" and lies_in_range(event, self.provision):
            return Reach.PERHAPS
        if event.partial and widest == Reach.ALL:
            return Reach.PART if not self.provision or str(self.provision) in event.provisions else Reach.PERHAPS
        return widest

    def is_about_something(self, but_for: Event | None = None) -> bool:
        """False for a provision that the text lacks, and that no event writes or names."""
        if not self.provision or not self.document.source or self.outline.may_have(self.provision):
            return True
        live = (e for e in self.history if (e.standing in COUNTING or e.is_doubtful) and e is not but_for)
        return any(
            cited in self.provision or (event.action in ("inserts", "amends") and self.provision in cited)
            for event in live
            for cited in map(Provision.parse, event.provisions)
        )

    def takes_in(self, other: Provision) -> bool:
        return other in self.provision or (self.overlap(other) == Reach.PART and not other.is_range)

    def touching(self, action: str, certain: bool = True) -> list[Event]:
        """The events that have happened and count; or, if not `certain`, those that may have."""
        found = []
        for event in self.history:
            if event.action != action or not (event.standing in COUNTING or event.is_doubtful):
                continue
            happened, reach = self.has_happened(event), self.reach(event)
            lapsed = action == "suspends" and self._lifted(event)
            if happened is False or not reach or lapsed or self._undone(event):
                continue
            if certain == bool(happened and event.standing in COUNTING and reach != Reach.PERHAPS):
                found.append(event)
        return found

    def overlap(self, affected: Provision) -> Reach:
        asked = self.provision
        if asked in affected:
            return Reach.ALL
        if affected.overlaps(asked):
            return Reach.PART
        if asked.steps[0][0] == affected.steps[0][0] or Unit.ANNEX in (asked.steps[0][0], affected.steps[0][0]):
            return Reach.NOTHING
        # A chapter against an article: only the text tells which articles the chapter holds.
        inner, outer = self.outline.span(asked), self.outline.span(affected)
        if inner is None or outer is None:
            return Reach.PERHAPS
        if outer.start <= inner.start and inner.stop <= outer.stop:
            return Reach.ALL
        return Reach.PART if inner.start <= outer.start < inner.stop else Reach.NOTHING

    @property
    def amendments(self) -> list[Event]:
        """Those that have changed its words, or may have, by the date."""
        changes = (e for e in self.history if e.action in CHANGING and e.standing in COUNTING and self.reach(e))
        return [e for e in changes if self.has_happened(e) is not False and (e.provisions or not self.provision)]

    @cached_property
    def is_rewritten(self) -> bool:
        """Some instruction may have changed which provisions there are, here."""
        if not self.provision:
            return False
        around = replace(self, provision=self.provision.article)
        changes = (e for e in self.history if e.action in CHANGING and e.standing in COUNTING and e.provisions)
        return any(not event.partial and around.reach(event) for event in changes)

    @cached_property
    def text(self) -> Replay | None:
        return self.replay(self.on) if self.is_rewritten else None

    def has_happened(self, event: Event) -> bool | None:
        """None for an event without a date, which may have happened at any time since its document was issued."""
        if event.date:
            return None if self.is_between_days(event) else event.date <= self.on
        if event.latest and event.latest <= self.on and (event.provisions or event.action in ("starts", *CHANGING)):
            return True
        return False if self.on < issue_day(event) < date.max else None

    def is_between_days(self, event: Event) -> bool:
        """It may take effect on either of two days, and the date lies between them."""
        if not event.date or event.action not in ("ends", *CHANGING):
            return False
        return any((day <= self.on) != (event.date <= self.on) for day in self.other_days(event))

    def written(self, *actions: str) -> list[Event]:
        """The events that give the provision in question its text."""
        counting = (event for event in self.history if event.action in actions and event.standing in COUNTING)
        return [event for event in counting if event.provisions and self.reach(event) == Reach.ALL]

    def _lifted(self, suspension: Event) -> bool:
        """Its time is up, or a later document has put the law back in force."""
        resumed = (e for e in self.touching("continues") if self.reach(e) == Reach.ALL)
        ran_out = suspension.until is not None and suspension.until < self.on
        return ran_out or any(issue_day(event) > issue_day(suspension) for event in resumed)

    def _undone(self, ending: Event) -> bool:
        """A provision that was repealed and later inserted or worded anew lives again."""
        if not (self.provision and ending.provisions and ending.date) or ending.action != "ends":
            return False
        if self.text and self.text.has_outlived(self.provision, ending):
            return True
        return any(event.date and ending.date < event.date <= self.on for event in self.written("inserts"))


def issue_day(event: Event) -> date:
    return (event.by.identity.issued if event.by else None) or date.max
