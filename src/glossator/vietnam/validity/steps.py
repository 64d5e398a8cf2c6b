"""Every known change to a document's text, in order of effect, each with the operation that carries it out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from glossator.answers import COUNTING, Event
from glossator.document import Operation, Report
from glossator.vietnam.operations.effects import action_of
from glossator.vietnam.structure.labels import order
from glossator.vietnam.structure.provisions import Provision
from glossator.vietnam.validity.holdings import Contents, Holdings
from glossator.vietnam.validity.standing import meaning

CHANGING = ("amends", "inserts", "corrects")


@dataclass(frozen=True, slots=True)
class Step:
    event: Event
    provision: Provision
    operation: Operation | None = None
    """None if the library has the event and not its words."""
    source: Contents | None = None
    """Of the document that gives the operation."""

    @property
    def day(self) -> date | None:
        """From which it has surely taken effect."""
        return self.event.date or self.event.latest

    @property
    def is_repeal(self) -> bool:
        return self.event.action == "ends"


def steps_of(holdings: Holdings, key: str) -> list[Step]:
    """Those without a date come last. Of one day, the earlier document's come first, each in its own order."""
    events = [event for event in holdings.history(key) if changes_text(event)]
    # A law that only moves the start of another amending law is counted among the amenders too.
    amenders = {_actor(event) for event in events if event.by and event.standing in COUNTING} - {key}
    indirect = {
        _actor(event) for amender in amenders for event in holdings.history(amender) if event.standing in COUNTING
    } - amenders
    events = [event for event in events if event.standing != "reported" or _actor(event) not in indirect]
    steps: list[Step] = []
    for actor, group in groupby(sorted(events, key=_actor), key=_actor):
        steps += _paired(holdings, key, actor, list(group))
    return sorted(steps, key=_turn)


def changes_text(event: Event) -> bool:
    """The end of the whole document leaves its words as they last stood."""
    return event.action in CHANGING or (event.action == "ends" and bool(event.provisions or event.partial))


def _actor(event: Event) -> str:
    return event.by.key if event.by else ""


def _turn(step: Step) -> tuple[object, ...]:
    actor = step.event.by.identity if step.event.by else None
    issued, serial = (actor.issued, order((actor.number or "").partition("/")[0])) if actor else (None, ())
    return step.day or date.max, issued or date.max, serial, _actor(step.event)


def _paired(holdings: Holdings, key: str, actor: str, events: Sequence[Event]) -> Iterator[Step]:
    source = holdings.contents(actor) if actor else None
    by_provision: dict[tuple[str, str], list[Event]] = {}
    for event in (event for event in events if event.standing != "reported"):
        for cited in event.provisions or [""]:
            by_provision.setdefault((event.action, cited), []).append(event)
    paired, citing = set(), holdings.instrument(actor)
    for operation in source.operations if source else ():
        action = action_of(operation)
        cited_ones = [cited for cited in operation.target.provisions or [""] if (action, cited) in by_provision]
        if isinstance(operation, Report) or not cited_ones or key not in meaning(holdings, operation.target, citing)[0]:
            continue
        for cited in cited_ones:
            # Its event may be that of another copy, which numbers its provisions differently.
            event = max(
                by_provision[action, cited],
                key=lambda event: (event.acting_provision == operation.provision, event.partial == operation.partial),
            )
            paired.add((event.id, cited))
            if _may_count(event):
                yield Step(event, Provision.parse(cited), operation, source)
    for event in filter(_may_count, events):
        yield from (Step(event, Provision.parse(c)) for c in event.provisions or [""] if (event.id, c) not in paired)


def _may_count(event: Event) -> bool:
    return event.standing in COUNTING or event.is_doubtful or event.standing == "reported"
