"""From a document's events to its status on a date. Where the events do not settle it, the status is unknown."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum
from functools import cached_property

from glossator.answers import COUNTING, Event, Instrument, State
from glossator.language import Translator
from glossator.vietnam.structure.outline import Outline
from glossator.vietnam.structure.provisions import Provision, Unit
from glossator.vietnam.validity.replay import Replay
from glossator.vietnam.validity.steps import CHANGING

_MOST_LISTED = 5


class Reach(IntEnum):
    """How much of the provision in question an event touches."""

    NOTHING = 0
    PERHAPS = 1
    PART = 2
    ALL = 3


@dataclass(frozen=True, slots=True)
class Ruling:
    state: State
    reason: str
    events: tuple[Event, ...] = ()
    """Those that decide it."""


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
    say: Translator

    def decide(self) -> Ruling:
        return (
            self._in_dispute()
            or self._ended()
            or self._gone()
            or self._in_doubt()
            or self._start_in_doubt()
            or self._not_started()
            or self._in_part()
            or self._alive()
        )

    def reach(self, event: Event) -> Reach:
        widest = max((self.overlap(Provision.parse(cited)) for cited in event.provisions), default=Reach.ALL)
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
            happened, reach = self._has_happened(event), self.reach(event)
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
        return [e for e in changes if self._has_happened(e) is not False and (e.provisions or not self.provision)]

    @cached_property
    def _is_rewritten(self) -> bool:
        """Some instruction may have changed which provisions there are, here."""
        if not self.provision:
            return False
        around = replace(self, provision=self.provision.article)
        changes = (e for e in self.history if e.action in CHANGING and e.standing in COUNTING and e.provisions)
        return any(not event.partial and around.reach(event) for event in changes)

    @cached_property
    def _text(self) -> Replay | None:
        return self.replay(self.on) if self._is_rewritten else None

    def _has_happened(self, event: Event) -> bool | None:
        """None for an event without a date, which may have happened at any time since its document was issued."""
        if event.date:
            return event.date <= self.on
        if event.latest and event.latest <= self.on and event.action in ("starts", *CHANGING):
            return True
        return False if self.on < _issued(event) < date.max else None

    def _written(self, *actions: str) -> list[Event]:
        """The events that give the provision in question its text."""
        counting = (event for event in self.history if event.action in actions and event.standing in COUNTING)
        return [event for event in counting if event.provisions and self.reach(event) == Reach.ALL]

    def _lifted(self, suspension: Event) -> bool:
        """Its time is up, or a later document has put the law back in force."""
        resumed = (e for e in self.touching("continues") if self.reach(e) == Reach.ALL)
        ran_out = suspension.until is not None and suspension.until < self.on
        return ran_out or any(_issued(event) > _issued(suspension) for event in resumed)

    def _undone(self, ending: Event) -> bool:
        """A provision that was repealed and later inserted or worded anew lives again."""
        if not (self.provision and ending.provisions and ending.date) or ending.action != "ends":
            return False
        if self._text and self._text.has_outlived(self.provision, ending):
            return True
        return any(event.date and ending.date < event.date <= self.on for event in self._written("inserts"))

    def _in_dispute(self) -> Ruling | None:
        """One copy of a document has it running on the date, and another does not."""
        disputed = [e for e in self.history if e.standing == "disputed" and self.reach(e)]
        if not disputed:
            return None
        waiting = self.start and self.start.date and self.on < self.start.date
        started = (e for e in disputed if e.action == "starts" and self.reach(e) == Reach.ALL and self._has_happened(e))
        kept = (e for e in disputed if e.action == "continues" and (not e.until or self.on <= e.until))
        ended = self._ended()
        event = next(kept, None) if ended else next(started, None) if waiting else None
        return Ruling("unknown", self._depends_on_copy(event), (event,)) if event else None

    def _depends_on_copy(self, event: Event) -> str:
        return self.say("It depends on which copy of {document} is right.", document=event.by and event.by.short_label)

    def _ended(self) -> Ruling | None:
        say = self.say
        endings = [event for event in self.touching("ends") if self.reach(event) == Reach.ALL]
        savings = [e for e in self.history if e.action == "continues" and e.standing in COUNTING and self.reach(e)]
        running = [saving for saving in savings if not saving.until or self.on <= saving.until]
        for ending in endings:
            # A saving answers the endings that were enacted before it, or with it.
            if not any(_issued(saving) >= _issued(ending) for saving in running):
                reason = say("Ended on {day} by {who}.", day=ending.date, who=self._who(ending))
                if ending.exception and not savings:
                    reason += " " + say("It has an exception: “{words}”.", words=ending.exception.rstrip("./"))
                return Ruling("expired", reason, (ending,))
        if not running and (over := [saving for saving in savings if self.reach(saving) == Reach.ALL]):
            last = max(over, key=lambda saving: saving.until or date.max)
            return Ruling(
                "expired", say("Kept in force by {who} only until {day}.", who=self._who(last), day=last.until), (last,)
            )
        if not endings:
            return None
        widest = max(running, key=self.reach)
        until = " " + say("That lasts until {day}.", day=widest.until) if widest.until else ""
        if self.reach(widest) == Reach.ALL:
            return self._in_doubt() or Ruling(
                "in_force", say("Kept in force by {who}.", who=self._who(widest)) + until, (widest,)
            )
        kept = "; ".join(self._extent(saving) for saving in running[:_MOST_LISTED])
        reason = say(
            "Ended on {day} by {who}, except for {kept}.", day=endings[0].date, who=self._who(endings[0]), kept=kept
        )
        return Ruling(
            "unknown" if self.reach(widest) == Reach.PERHAPS else "partly_expired", reason + until, (endings[0], widest)
        )

    def _gone(self) -> Ruling | None:
        """New wording for an article does away with the clauses and points that it does not repeat."""
        text = self._text
        if not text or text.editor.find(self.provision) or self.provision not in text.editor.dropped:
            return None
        step = text.outcomes[text.editor.dropped[self.provision]].step
        if text.doubts_on(self.provision):
            message = "It went with the old wording of {what}, but a change that was not applied may have restored it."
            return Ruling("unknown", self.say(message, what=step.provision), (step.event,))
        message = "Gone with the old wording of {what}, which {who} replaced on {day}."
        reason = self.say(message, what=step.provision, who=self._who(step.event), day=step.day)
        return Ruling("expired", reason, (step.event,))

    def _start_in_doubt(self) -> Ruling | None:
        """Some matters start on a day of their own, and the text does not say which provisions they are."""
        start = self.start
        if not (self.provision and start and start.date):
            return None
        for other in self._other_starts():
            is_overridden = start.provisions and not other.provisions
            covers = not other.provisions or any(self.provision in Provision.parse(own) for own in other.provisions)
            if other.partial and covers and not is_overridden and self._has_happened(other) != (start.date <= self.on):
                message = "Under {who}, {what} start on another day ({day}), and that may include it."
                reason = self.say(message, who=self._who(other), what=self._extent(other), day=other.date or "?")
                return Ruling("unknown", reason, (other,))
        return None

    def _other_starts(self) -> Iterator[Event]:
        """The latest word on each part that has a start of its own."""
        starts = [e for e in self.history if e.action == "starts" and e.standing in COUNTING and self.reach(e)]
        latest = {
            (e.provisions, e.partial, e.quote * (not e.provisions) if e.quote else ""): e
            for e in sorted(starts, key=_issued)
        }
        return (event for event in latest.values() if event is not self.start and (event.partial or event.provisions))

    def _in_doubt(self) -> Ruling | None:
        doubts = self.touching("ends", certain=False) + self.touching("suspends", certain=False)
        if not self.provision and self.touching("ends"):
            doubts = [event for event in doubts if self.reach(event) == Reach.ALL]  # it is partly expired either way
        if not doubts:
            return None
        say, event, who = self.say, doubts[0], self._who(doubts[0])
        if event.standing == "disputed":
            reason = self._depends_on_copy(event)
        elif event.standing == "unmatched":
            reason = say("By your correction {id}, {who} may end or suspend it.", id=event.id, who=who)
        elif event.standing == "possible":
            reason = say(
                "{who} may end or suspend it: {why}. Confirm or reject event {id}.",
                who=who,
                why=event.note,
                id=event.id,
            )
        elif not event.date:
            reason = say(
                "{who} ends or suspends it on a date that the text does not give. Confirm event {id} with a date.",
                who=who,
                id=event.id,
            )
        else:
            reason = say(
                "{who} ends or suspends {what}, and this library cannot tell if that includes it.",
                who=who,
                what=self._extent(event),
            )
        return Ruling("unknown", reason, tuple(doubts))

    def _not_started(self) -> Ruling | None:
        say, issued, start = self.say, self.document.identity.issued, self.start
        if start and start.date and self.on < start.date:
            reason = say("Starts on {day}, under {who}.", day=start.date, who=self._who(start))
            if early := [self._extent(event) for event in self.touching("starts") if self.reach(event) == Reach.PART]:
                reason += " " + say("Already started: {what}.", what="; ".join(early))
            return Ruling("not_yet_in_force", reason, (start,))
        if issued and self.on < issued and not (start and start.date):
            return Ruling("not_yet_in_force", say("Not issued until {day}.", day=issued))
        return None

    def _in_part(self) -> Ruling | None:
        say, suspensions, endings = self.say, self.touching("suspends"), self.touching("ends")
        if whole := next((event for event in suspensions if self.reach(event) == Reach.ALL), None):
            until = " " + say("That lasts until {day}.", day=whole.until) if whole.until else ""
            return Ruling(
                "suspended",
                say("Suspended from {day} by {who}.", day=whole.date, who=self._who(whole)) + until,
                (whole,),
            )
        if endings:
            return Ruling("partly_expired", say("Ended in part: {what}.", what=self._listed(endings)), tuple(endings))
        if suspensions and self.provision:
            return Ruling(
                "unknown", say("Suspended in part: {what}.", what=self._listed(suspensions)), tuple(suspensions)
            )
        return None

    def _alive(self) -> Ruling:
        say, asked = self.say, self.provision
        if not self.document.source:
            return Ruling("unknown", say("This library does not hold its text, and nothing in it ends it."))
        if not (self.start and self._has_happened(self.start)):
            return Ruling(
                "unknown",
                say("Its text does not give the date on which it starts, and nothing in this library ends it."),
            )
        places = self._places(self._text)
        if places > 1:
            return Ruling(
                "unknown", say("Its text has more than one {what}; say in which chapter or part.", what=asked)
            )
        if not places and (absent := self._absent()):
            return absent
        if self._text and (unread := self._text.unread_rewriting(asked)):
            message = "{who} gives new wording that could not be applied, and that may not have it."
            return Ruling("unknown", say(message, who=self._who(unread)), (unread,))
        started: object = self.start.date or say("a day up to {day}", day=self.start.latest)
        if not self._places(None):
            writer = (self._text and self._text.writer_of(asked)) or next(iter(self._written("inserts")), None)
            started = writer.date if writer and writer.date else started
        reason = say("Started on {day}, and nothing in this library ends it.", day=started)
        endings = (e for e in self.history if e.action == "ends" and e.standing in COUNTING and self.reach(e))
        if coming := next((event for event in endings if event.date and event.date > self.on), None):
            reason = say("Started on {day}, and nothing in this library ends it by this date.", day=started)
            reason += " " + say("Ends later: {what}.", what=self._listed([coming]))
        if suspensions := self.touching("suspends"):
            reason += " " + say("Suspended in part: {what}.", what=self._listed(suspensions))
        if waiting := [e for e in self._other_starts() if self.reach(e) != Reach.ALL and not self._has_happened(e)]:
            reason += " " + say("Not yet started: {what}.", what="; ".join(map(self._extent, waiting)))
        return Ruling("in_force", reason)

    def _places(self, text: Replay | None) -> int:
        """How many provisions the citation fits, in a replayed text or else in the original."""
        if not self.provision:
            return 1
        return len(text.editor.find(self.provision) if text else self.outline.divisions(self.provision))

    def _absent(self) -> Ruling | None:
        """None if it is surely inserted, although its words are not in the text."""
        say, inserting = self.say, self._written("inserts")
        if any(self._has_happened(event) and str(self.provision) in event.provisions for event in inserting):
            return None
        future = self.replay(date.max) if self._is_rewritten else None
        later = next((event for event in inserting if event.date and event.date > self.on), None)
        if later := (future and future.writer_of(self.provision)) or later:
            if later.date and later.date > self.on:
                return Ruling(
                    "not_yet_in_force",
                    say("Inserted from {day} by {who}.", day=later.date, who=self._who(later)),
                    (later,),
                )
        return Ruling(
            "unknown", say("Its text has no {what}, and nothing in this library inserts one.", what=self.provision)
        )

    def _who(self, event: Event) -> str:
        return event.actor(self.say)

    def _extent(self, event: Event) -> str:
        return event.extent(self.say)

    def _listed(self, events: Sequence[Event]) -> str:
        parts = [
            self.say("{what} by {who} on {day}", what=self._extent(event), who=self._who(event), day=event.date)
            for event in events[:_MOST_LISTED]
        ]
        return "; ".join(parts + ["…"] * (len(events) > _MOST_LISTED))


def _issued(event: Event) -> date:
    return (event.by.identity.issued if event.by else None) or date.max
