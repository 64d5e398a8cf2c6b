"""The events that bear on a dated text and do not show in its words, and where each belongs."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from glossator.answers import COUNTING, RUNNING, Event, Status
from glossator.texts import DatedText, Places
from glossator.vietnam.front import POINTS, Provision


def place_of(places: Places, cited: str) -> str | None:
    """The id of a provision or, for one that the text lacks, of what would hold it or come before it."""
    steps = Provision.parse(cited).steps
    outer = [str(Provision(steps[:depth])) for depth in range(len(steps), 0, -1)]
    before = [citation.rstrip(POINTS) for citation in outer[-1:]]  # "Điều 3a" follows "Điều 3"
    return next(filter(None, map(places.id_of, [*outer, *before])), None)


def remarks(places: Places, text: DatedText, answer: Status) -> Mapping[str, list[Event]]:
    """By node id: what is to come, what is suspended or kept in force, and what is in doubt."""
    shown = {change.event for change in (*text.changes, *text.unapplied)}
    found: defaultdict[str, list[Event]] = defaultdict(list)
    for event in answer.history:
        if event.id in shown or not _bears(event, answer):
            continue
        by_node: defaultdict[str, list[str]] = defaultdict(list)
        for cited in event.provisions:
            if place := place_of(places, cited):
                by_node[place].append(cited)
        for place, provisions in by_node.items():
            found[place].append(replace(event, provisions=tuple(provisions)))
    return dict(found)


def coming(remarks: Mapping[str, list[Event]], on: date) -> set[str]:
    """The ids of the nodes that change after a date, and of the provisions that hold them."""
    ids = (id for id, events in remarks.items() if any(event.date and on < event.date for event in events))
    return {"__".join(steps[:depth]) for steps in (id.split("__") for id in ids) for depth in range(1, len(steps) + 1)}


def _bears(event: Event, answer: Status) -> bool:
    if event.is_doubtful:
        return True
    if event.standing not in COUNTING:
        return False
    if event.action in ("suspends", "continues"):
        return not event.until or answer.on <= event.until
    return answer.status != "expired" and (not event.date or answer.on < event.date)


def marks_tell_all(text: DatedText, answer: Status) -> bool:
    """The status's reason is then a list of changes, often a long one, which the text shows in their places."""
    has_more = any(
        event.action in ("suspends", "continues") or (event.action == "starts" and event.partial)
        for event in answer.history
    )
    is_unsure = answer.contested or answer.disagreeing or not (text.complete or text.unapplied)
    return answer.status in RUNNING and bool(text.changes or text.unapplied) and not (has_more or is_unsure)


def doubts(answer: Status) -> list[Event]:
    """The events that a user may settle, or has."""
    return [event for event in answer.history if event.is_doubtful or event.awaits_verdict or event.verdict]


def ending(answer: Status) -> Event | None:
    """What has ended the document as a whole, even if some of it was kept in force."""
    ends = (
        event
        for event in answer.history
        if event.action == "ends" and event.standing in COUNTING and not (event.provisions or event.partial)
    )
    past = (event for event in ends if event.date and event.date <= answer.on)
    return next(past, None) if answer.status in ("expired", "partly_expired") else None
