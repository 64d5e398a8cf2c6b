"""From a document's events to its status on a date. Where the events do not settle it, the status is unknown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from glossator.answers import COUNTING, Event, State
from glossator.vietnam.structure.provisions import Provision
from glossator.vietnam.validity.question import Question, Reach, issue_day
from glossator.vietnam.validity.replay import Replay
from glossator.vietnam.validity.unsure import a_year_later

_MOST_LISTED = 5
CATALOGUE_HAS_GAPS = "The built-in catalogue has gaps, so it cannot confirm that this is in force."


@dataclass(frozen=True, slots=True)
class Ruling:
    state: State
    reason: str
    events: tuple[Event, ...] = ()
    """Those that decide it."""
    is_silent: bool = False
    """It is unknown for want of any word, and not because of a doubtful one."""
    is_contested: bool = False
    """A register says otherwise."""

    @property
    def has_words(self) -> bool:
        """It has not ended, and is not still to be inserted."""
        is_coming = self.state == "not_yet_in_force" and any(event.action != "starts" for event in self.events)
        return self.state != "expired" and not is_coming


def decide(question: Question) -> Ruling:
    """The first of these that has an answer gives it."""
    tests = (_in_dispute, _ended, _gone, _in_doubt, _start_in_doubt, _start_misprinted, _not_started, _in_part)
    return next(filter(None, (test(question) for test in tests)), None) or _alive(question)


def _in_dispute(question: Question) -> Ruling | None:
    """One copy of a document has it running on the date, and another does not."""
    disputed = [e for e in question.history if e.standing == "disputed" and question.reach(e)]
    if not disputed:
        return None
    waiting = question.start and question.start.date and question.on < question.start.date
    started = (
        e for e in disputed if e.action == "starts" and question.reach(e) == Reach.ALL and question.has_happened(e)
    )
    kept = (e for e in disputed if e.action == "continues" and (not e.until or question.on <= e.until))
    ended = _ended(question)
    event = next(kept, None) if ended else next(started, None) if waiting else None
    return Ruling("unknown", _depends_on_copy(question, event), (event,)) if event else None


def _depends_on_copy(question: Question, event: Event) -> str:
    return question.say("It depends on which copy of {document} is right.", document=event.by and event.by.short_label)


def _ended(question: Question) -> Ruling | None:
    say = question.say
    endings = [event for event in question.touching("ends") if question.reach(event) == Reach.ALL]
    savings = [e for e in question.history if e.action == "continues" and e.standing in COUNTING and question.reach(e)]
    running = [saving for saving in savings if not saving.until or question.on <= saving.until]
    for ending in endings:
        # A saving answers the endings that were enacted before it, or with it.
        if not any(issue_day(saving) >= issue_day(ending) for saving in running):
            reason = _ended_by(question, ending)
            if ending.exception and not savings:
                reason += " " + say("It has an exception: “{words}”.", words=ending.exception.rstrip("./"))
            elif ending.exception is not None and not savings:
                reason += " " + say("It has an exception, whose words are in that text.")
            return Ruling("expired", reason, (ending,))
    if not running and (over := [saving for saving in savings if question.reach(saving) == Reach.ALL]):
        last = max(over, key=lambda saving: saving.until or date.max)
        return Ruling(
            "expired", say("Kept in force by {who} only until {day}.", who=last.actor(say), day=last.until), (last,)
        )
    if not endings:
        return None
    widest = max(running, key=question.reach)
    until = " " + say("That lasts until {day}.", day=widest.until) if widest.until else ""
    if question.reach(widest) == Reach.ALL:
        reason = say("Kept in force by {who}.", who=widest.actor(say)) + until
        if widest.by and widest.by.catalogued and not question.document.source:
            return Ruling("unknown", f"{reason} {say(CATALOGUE_HAS_GAPS)}", (widest,))
        return _in_doubt(question) or Ruling("in_force", reason, (widest,))
    reason = say(
        "Ended on {day} by {who}, except for {kept}.",
        day=_day(question, endings[0]),
        who=endings[0].actor(say),
        kept=_kept(question, running),
    )
    return Ruling(
        "unknown" if question.reach(widest) == Reach.PERHAPS else "partly_expired", reason + until, (endings[0], widest)
    )


def _ended_by(question: Question, ending: Event) -> str:
    reason = question.say("Ended on {day} by {who}.", day=_day(question, ending), who=ending.actor(question.say))
    return f"{reason} {ending.why_that_day}" if ending.why_that_day else reason


def _kept(question: Question, savings: Sequence[Event]) -> str:
    """What was not wholly understood is given in its own words, which have what was."""
    quoted = [saving for saving in savings if saving.partial and saving.quote]
    others = (one for one in savings if not any(_is_among(one, saving) for saving in quoted))
    quotes = (" ".join((saving.quote or "").split()).rstrip(".;") for saving in quoted)
    words = [question.say("what these words keep: “{words}”", words=quote) for quote in quotes]
    return _joined([*words, *(saving.extent(question.say) for saving in others)], _MOST_LISTED)


def _is_among(saving: Event, quoted: Event) -> bool:
    """The quoted words have its own. Those of an item of a list come after a lead-in and a gap."""
    item = (saving.quote or "").rpartition("… ")[2]
    return bool(item) and saving.by == quoted.by and item in (quoted.quote or "")


def _joined(phrases: Sequence[str], most: int | None = None) -> str:
    distinct = list(dict.fromkeys(phrases))
    return "; ".join(distinct[:most] + ["…"] * (most is not None and len(distinct) > most))


def _gone(question: Question) -> Ruling | None:
    """What only the replayed text shows: that it lay in a repealed chapter, or that new wording left it out."""
    text = question.text
    if text and (repeal := text.repeal_of(question.provision)):
        return Ruling("expired", _ended_by(question, repeal), (repeal,))
    if not text or text.editor.find(question.provision) or question.provision not in text.editor.dropped:
        return None
    step = text.outcomes[text.editor.dropped[question.provision]].step
    if text.doubts_on(question.provision):
        message = "It went with the old wording of {what}, but a change that was not applied may have restored it."
        return Ruling("unknown", question.say(message, what=step.provision), (step.event,))
    message = "Gone with the old wording of {what}, which {who} replaced on {day}."
    reason = question.say(
        message, what=step.provision, who=step.event.actor(question.say), day=_day(question, step.event)
    )
    return Ruling("expired", reason, (step.event,))


def _start_in_doubt(question: Question) -> Ruling | None:
    """Some matters start on a day of their own, and the text does not say which provisions they are."""
    start = question.start
    if not (question.provision and start and start.date):
        return None
    for other in _other_starts(question):
        is_overridden = start.provisions and not other.provisions
        covers = not other.provisions or any(question.provision in Provision.parse(own) for own in other.provisions)
        differs = question.has_happened(other) != (start.date <= question.on)
        if other.partial and covers and differs and not is_overridden:
            message = "Under {who}, {what} start on another day ({day}), and that may include it."
            reason = question.say(
                message, who=other.actor(question.say), what=other.extent(question.say), day=other.date or "?"
            )
            return Ruling("unknown", reason, (other,))
    return None


def _start_misprinted(question: Question) -> Ruling | None:
    start = question.start
    if start and start.date and not start.provisions and start.date <= question.on < (a_year_later(start) or date.min):
        return Ruling("unknown", _on_which_day(question, start), (start,))
    return None


def _other_starts(question: Question) -> Iterator[Event]:
    """The latest word on each part that has a start of its own."""
    starts = [e for e in question.history if e.action == "starts" and e.standing in COUNTING and question.reach(e)]
    latest = {(e.provisions or e.quote, e.partial): e for e in sorted(starts, key=issue_day)}
    return (event for event in latest.values() if event is not question.start and (event.partial or event.provisions))


def _in_doubt(question: Question) -> Ruling | None:
    doubts = question.touching("ends", certain=False) + question.touching("suspends", certain=False)
    if not question.provision and question.touching("ends"):
        doubts = [event for event in doubts if question.reach(event) == Reach.ALL]  # it is partly expired either way
    if not doubts:
        return None
    say, event, who = question.say, doubts[0], doubts[0].actor(question.say)
    if event.standing == "disputed":
        reason = _depends_on_copy(question, event)
    elif event.standing == "unmatched":
        reason = say("By your correction {id}, {who} may end or suspend it.", id=event.id, who=who)
    elif event.standing == "possible":
        reason = say(
            "{who} may end or suspend it: {why}. Confirm or reject event {id}.",
            who=who,
            why=event.note,
            id=event.id,
        )
    elif question.is_between_days(event):
        reason = _on_which_day(question, event)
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
            what=event.extent(say),
        )
    return Ruling("unknown", reason, tuple(doubts))


def _on_which_day(question: Question, event: Event) -> str:
    if meant := a_year_later(event):
        return question.say(
            "{who} gives {day}, before its issue on {issued}, and may mean {meant}. Confirm event {id} with a date.",
            who=event.actor(question.say),
            day=event.date,
            issued=issue_day(event),
            meant=meant,
            id=event.id,
        )
    message = "Parts of {document} start on another day, and {who} may be among them."
    return question.say(message, document=event.by and event.by.short_label, who=event.actor(question.say))


def _not_started(question: Question) -> Ruling | None:
    say, issued, start = question.say, question.document.identity.issued, question.start
    if start and start.date and question.on < start.date:
        reason = say("Starts on {day}, under {who}.", day=start.date, who=start.actor(say))
        if early := [event.extent(say) for event in question.touching("starts") if question.reach(event) == Reach.PART]:
            reason += " " + say("Already started: {what}.", what=_joined(early))
        return Ruling("not_yet_in_force", reason, (start,))
    if issued and question.on < issued and not (start and start.date):
        return Ruling("not_yet_in_force", say("Not issued until {day}.", day=issued))
    return None


def _in_part(question: Question) -> Ruling | None:
    say, suspensions, endings = question.say, question.touching("suspends"), question.touching("ends")
    if whole := next((event for event in suspensions if question.reach(event) == Reach.ALL), None):
        until = " " + say("That lasts until {day}.", day=whole.until) if whole.until else ""
        return Ruling(
            "suspended",
            say("Suspended from {day} by {who}.", day=_day(question, whole), who=whole.actor(say)) + until,
            (whole,),
        )
    if endings:
        return Ruling("partly_expired", say("Ended in part: {what}.", what=_listed(question, endings)), tuple(endings))
    if suspensions and question.provision:
        return Ruling(
            "unknown", say("Suspended in part: {what}.", what=_listed(question, suspensions)), tuple(suspensions)
        )
    return None


def _alive(question: Question) -> Ruling:
    say, asked = question.say, question.provision
    if not question.document.source:
        return _not_held(question)
    endings = list(_other_endings(question))
    if not (question.start and question.has_happened(question.start)):
        reason = say("Its text does not give the date on which it starts, and nothing in this library ends it.")
        if endings:
            reason = " ".join([say("Its text does not give the date on which it starts."), *endings])
        return Ruling("unknown", reason, is_silent=_is_as_enacted(question))
    places = _places(question, question.text)
    if places > 1:
        return Ruling("unknown", say("Its text has more than one {what}; say in which chapter or part.", what=asked))
    if not places and (absent := _absent(question)):
        return absent
    if question.text and (unread := question.text.unread_rewriting(asked)):
        message = "{who} gives new wording that could not be applied, and that may not have it."
        return Ruling("unknown", say(message, who=unread.actor(say)), (unread,))
    if question.text and (unread := question.text.unread_ending(asked)):
        return Ruling("unknown", say("{who} could not be read, and may end it.", who=unread.actor(say)), (unread,))
    started = _day(question, question.start)
    if not _places(question, None):
        writer = (question.text and question.text.writer_of(asked)) or next(iter(question.written("inserts")), None)
        started = _day(question, writer) if writer and (writer.date or writer.latest) else started
    reason = say("Started on {day}, and nothing in this library ends it.", day=started)
    if endings:
        reason = " ".join([say("Started on {day}.", day=started), *endings])
    if suspensions := question.touching("suspends"):
        reason += " " + say("Suspended in part: {what}.", what=_listed(question, suspensions))
    parts = [event for event in _other_starts(question) if question.reach(event) != Reach.ALL]
    if waiting := [event.extent(say) for event in parts if question.has_happened(event) is False]:
        reason += " " + say("Not yet started: {what}.", what=_joined(waiting))
    if undated := [event.extent(say) for event in parts if question.has_happened(event) is None]:
        reason += " " + say("No text gives the day on which this starts: {what}.", what=_joined(undated))
    return Ruling("in_force", reason)


def _not_held(question: Question) -> Ruling:
    told = [question.say("This library does not hold its text, so its status on this date is not known.")]
    told += _other_endings(question)
    told += [question.say(CATALOGUE_HAS_GAPS)] if question.document.catalogued else []
    return Ruling("unknown", " ".join(told), is_silent=_is_as_enacted(question))


def _other_endings(question: Question) -> Iterator[str]:
    """Why the endings in its history have not ended it on the date, so that no reason denies that there are any."""
    say = question.say
    endings = [event for event in question.history if event.action == "ends" and question.reach(event)]
    counting = [event for event in endings if event.standing in COUNTING]
    if coming := [event for event in counting if question.has_happened(event) is False]:
        yield say("Ends later: {what}.", what=_listed(question, _next_and_final(question, coming)))
    if doubtful := [event for event in endings if event.is_doubtful and question.has_happened(event) is False]:
        yield say("May end later: {what}.", what=_listed(question, _next_and_final(question, doubtful)))
    if undone := [event for event in counting if question.has_happened(event)]:
        yield say("Ended, and later restored: {what}.", what=_listed(question, undone))
    if idle := [event for event in endings if event.standing not in COUNTING and not event.is_doubtful]:
        yield say("The ending by {who} does not count.", who=idle[0].actor(say))


def _next_and_final(question: Question, endings: Sequence[Event]) -> list[Event]:
    """The end of a part must not hide the later end of the whole."""
    final = next((event for event in endings if question.reach(event) == Reach.ALL), endings[0])
    return [final] if final.date == endings[0].date else [endings[0], final]


def _is_as_enacted(question: Question) -> bool:
    """The provision is there whenever its document is: it was not inserted, and nothing that holds it was rewritten."""
    rewritten = (event for event in question.written("amends") if str(question.provision) not in event.provisions)
    return not question.written("inserts") and not any(rewritten)


def _day(question: Question, event: Event) -> date | str:
    if event.date or not event.latest:
        return event.date or question.say("a day that the text does not give")
    return question.say("a day up to {day}", day=event.latest)


def _places(question: Question, text: Replay | None) -> int:
    """How many provisions the citation fits, in a replayed text or else in the original."""
    if not question.provision:
        return 1
    return len(text.editor.find(question.provision) if text else question.outline.divisions(question.provision))


def _absent(question: Question) -> Ruling | None:
    """None if it is surely inserted, although its words are not in the text."""
    say, inserting = question.say, question.written("inserts")
    if any(question.has_happened(event) and str(question.provision) in event.provisions for event in inserting):
        return None
    if unsure := next(filter(question.is_between_days, inserting), None):
        return Ruling("unknown", _on_which_day(question, unsure), (unsure,))
    future = question.replay(date.max) if question.is_rewritten else None
    later = next((event for event in inserting if event.date and event.date > question.on), None)
    later = (future and future.writer_of(question.provision)) or later
    if later and later.date and later.date > question.on:
        reason = say("Inserted from {day} by {who}.", day=later.date, who=later.actor(say))
        return Ruling("not_yet_in_force", reason, (later,))
    insertions = (e for e in question.history if e.action == "inserts" and str(question.provision) in e.provisions)
    if unsure := next((event for event in insertions if event.standing in COUNTING or event.is_doubtful), None):
        message = "Its text has no {what}, but {who} may insert it."
        return Ruling("unknown", say(message, what=question.provision, who=unsure.actor(say)), (unsure,))
    return Ruling(
        "unknown", say("Its text has no {what}, and nothing in this library inserts one.", what=question.provision)
    )


def _listed(question: Question, events: Sequence[Event]) -> str:
    say, savings = question.say, [e for e in question.history if e.action == "continues" and e.standing in COUNTING]

    def told(event: Event) -> str:
        bearing = tuple(cited for cited in event.provisions if question.overlap(Provision.parse(cited)))
        what = replace(event, provisions=bearing or event.provisions).extent(say)
        if any(saving.is_exception_to(event) and question.reach(saving) for saving in savings):
            what = say("{what} (with exceptions)", what=what)
        return say("{what} by {who} on {day}", what=what, who=event.actor(say), day=_day(question, event))

    return _joined(list(map(told, events)), _MOST_LISTED)
