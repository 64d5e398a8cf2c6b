"""What a lawyer needs beside a status: what has ended within a law, what replaced it, and how it was rewritten."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from glossator.answers import COUNTING, Event, Instrument, Status
from glossator.checks import Rewriting
from glossator.library import comparing, dating
from glossator.library.citator import Citator
from glossator.texts import Change, Comparison
from glossator.vietnam.front import CHANGING, Provision, decide, order


def dead_provisions(citator: Citator, answer: Status) -> tuple[str, ...]:
    if not answer.document or answer.status == "expired" or endings(answer):
        return ()
    ended = (cited for event in answer.history if event.action in ("ends", "suspends") for cited in event.provisions)
    questions = citator.questions(answer.document, list(dict.fromkeys(ended)), answer.on)
    asked = citator.questions(answer.document, answer.provisions or [""], answer.on)
    inside = (question for question in questions if any(one.takes_in(question.provision) for one in asked))
    dead = [question.provision for question in inside if decide(question).state in ("expired", "suspended")]
    return tuple(
        str(one)
        for one in sorted(dead, key=_in_reading_order)
        if not any(one in other for other in dead if other != one)
    )


def _in_reading_order(provision: Provision) -> list[object]:
    return [(unit, order(label)) for unit, label in provision.steps]


def instead(citator: Citator, answer: Status) -> tuple[Instrument, ...]:
    """A replacement that has ended gives way to its own."""
    waiting, seen, standing = _enders(answer), set[str](), []
    while waiting:
        if (document := waiting.pop(0)).key not in seen:
            seen.add(document.key)
            now = citator.status_of(document, (), answer.on, document.key)
            waiting += _enders(now)
            standing += [document] * (now.status != "expired" and not _enders(now))
    return tuple(standing)


def endings(answer: Status) -> list[Event]:
    """Those of the whole document that have taken effect, whatever they spared."""
    whole = (e for e in answer.history if e.action == "ends" and not (e.provisions or e.partial))
    return [event for event in whole if event.standing in COUNTING and event.date and event.date <= answer.on]


def _enders(answer: Status) -> list[Instrument]:
    spared = endings(answer) if answer.status == "partly_expired" else []
    return [*answer.replaced_by, *(event.by for event in spared if event.by)]


class Rewording(NamedTuple):
    rewritings: tuple[Rewriting, ...] = ()
    may_be_amended_by: tuple[Instrument, ...] = ()


def rewording(citator: Citator, answer: Status, since: date | None) -> Rewording:
    """What has been done to the words of what is cited, and who may have done more."""
    if not answer.document or answer.status == "expired" or _enders(answer):
        return Rewording()
    is_recent = partial(_lies_between, citator, since or date.min, answer.on)
    events = list(filter(is_recent, _changes(answer)))
    unsure = [event for event in events if since and _may_precede(citator, since, event)]
    if not answer.provisions:
        sure = dict.fromkeys(Rewriting(None, event.date, event.by) for event in events if event not in unsure)
        return Rewording(tuple(sure), _amenders(unsure, sure))
    if not any(event.action in (*CHANGING, "ends") for event in answer.history):
        return Rewording()  # which saves replaying the text
    days = (since or date.min, answer.on)
    before, after = (dating.text(citator, answer.document.key, day, answer.provisions) for day in days)
    doubts: list[Event | Change] = [*events]
    if answer.document.source:
        repeals = {event.id for event in answer.history if event.action == "ends"}  # the status tells of those
        doubts = [change for change in after.unapplied if change.event not in repeals and is_recent(change)]
        unapplied = {change.event for change in after.unapplied}
        events = [event for event in events if event.id in unapplied]
    events = [event for event in events if event not in unsure]
    wordless = dict.fromkeys(_wordless(citator, answer.document, answer.provisions, events))
    return Rewording((*_worded(comparing.compare(before, after)), *wordless), _amenders(doubts, wordless))


def _amenders(doubts: Iterable[Event | Change], sure: Iterable[Rewriting]) -> tuple[Instrument, ...]:
    told = {rewriting.by for rewriting in sure}
    return tuple(dict.fromkeys(one.by for one in doubts if one.by and one.by not in told))


def coming(answer: Status) -> list[Event]:
    """The amendments that have been enacted, and start after the date."""
    later = (event for event in _changes(answer) if event.date and event.date > answer.on)
    return list({event.by: event for event in later if event.provisions or not answer.provisions}.values())


def _changes(answer: Status) -> Iterator[Event]:
    """The repeal of a part amends a document. It does not amend a provision, which it ends or else spares."""
    for event in answer.history:
        takes_part = event.action == "ends" and (event.provisions or event.partial)
        is_change = event.action in CHANGING or (takes_part and not answer.provisions)
        if is_change and (event.standing in COUNTING or event.standing == "reported"):
            yield event


def _lies_between(citator: Citator, since: date, until: date, event: Event | Change) -> bool:
    """One without a date may, unless its document is too late or too old: it starts by the end of the next year."""
    if event.date:
        return since < event.date <= until
    issued = citator.resolver.first_issued(event.by.key) if event.by else None
    return not issued or (issued <= until and since.year <= issued.year + 1)


def _may_precede(citator: Citator, since: date, event: Event) -> bool:
    """It has no date, and its document may be older than that day."""
    return bool(not event.date and event.by and (citator.resolver.first_issued(event.by.key) or date.min) <= since)


def _wordless(citator: Citator, document: Instrument, cited: Sequence[str], events: list[Event]) -> Iterator[Rewriting]:
    """Those that name what is cited or a part of it, and a user's own. One that names more may have left it alone."""
    asked = citator.questions(document, cited)
    for event in events:
        if not event.by or any(one.takes_in(Provision.parse(own)) for one in asked for own in event.provisions):
            named = ", ".join(cited) if event.provisions else None
            yield Rewriting(named, event.date, event.by, event.acting_provision)


def _worded(comparison: Comparison) -> Iterator[Rewriting]:
    for difference in comparison.differences or ():
        if difference.changes:
            last = comparison.changes[difference.changes[-1]]
            yield Rewriting(
                difference.provision, last.date, last.by, last.acting_provision, difference.before, difference.after
            )
