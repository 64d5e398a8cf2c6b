"""A law's history as it is read: day by day, with each change once, however many sentences make it."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from glossator.answers import Event, Instrument, spelt_out
from glossator.language import Translator

_MOST_UNFOLDED = 10
_ARTICLE = "Điều "
_EVENT_ID = re.compile(r"\b([0-9a-f]{8})\b")


@dataclass(frozen=True, slots=True)
class Line:
    """What one document does to the same provisions on one day."""

    events: tuple[Event, ...]
    """One for each sentence that says so."""

    @property
    def event(self) -> Event:
        """All of them as one."""
        return replace(self.events[0], partial=all(event.partial for event in self.events))

    @property
    def sources(self) -> list[Event]:
        """One event for each provision that acts."""
        return list({event.acting_provision: event for event in self.events}.values())

    @property
    def quotes(self) -> list[str]:
        return list(dict.fromkeys(event.quote for event in self.events if event.quote))


@dataclass(frozen=True, slots=True)
class Day:
    date: datetime.date | None
    of_whole: tuple[Line, ...]
    of_provisions: tuple[Line, ...]

    @property
    def is_long(self) -> bool:
        return len(self.of_provisions) > _MOST_UNFOLDED

    @property
    def needs_attention(self) -> bool:
        """A line that is in doubt, or that a user has judged, is not folded away."""
        events = (line.events[0] for line in self.of_provisions)
        return any(event.is_doubtful or event.awaits_verdict or event.verdict for event in events)

    def tally(self, say: Translator) -> list[tuple[str, int]]:
        """How many lines of provisions each verb has."""
        return Counter(line.events[0].verb(say) for line in self.of_provisions).most_common()

    @property
    def amenders(self) -> list[Instrument]:
        return _actors(self.of_provisions)

    @property
    def catalogued(self) -> list[Instrument]:
        """Those whose deeds are known without their words."""
        lines = (line for line in (*self.of_whole, *self.of_provisions) if line.event.standing != "reported")
        return [actor for actor in _actors(lines) if actor.catalogued]


def lines(history: Iterable[Event]) -> list[Line]:
    """In the order of the history."""
    alike: dict[tuple[object, ...], list[Event]] = {}
    for event in history:
        what = (event.date, event.action, event.replaces, event.provisions, event.until, event.exception)
        whose = (event.by and event.by.key, event.standing, event.verdict, event.note, event.copies)
        alike.setdefault((what, whose), []).append(event)
    return [Line(tuple(events)) for events in alike.values()]


def days(history: Iterable[Event]) -> list[Day]:
    by_day = ((day, list(group)) for day, group in groupby(lines(history), key=lambda line: line.events[0].date))
    return [
        Day(
            day,
            tuple(line for line in group if not line.events[0].provisions),
            tuple(line for line in group if line.events[0].provisions),
        )
        for day, group in by_day
    ]


def naming_events(words: str, history: Iterable[Event], say: Translator) -> list[tuple[str, str | None]]:
    """The words in pieces. An event's id gives way to its name in the timeline, and comes with the id of its line."""
    pieces = _EVENT_ID.split(spelt_out(words))
    firsts = {event.id: line.event for line in lines(history) for event in line.events} if pieces[1:] else {}
    return [(_name(first, say), first.id) if (first := firsts.get(piece)) else (piece, None) for piece in pieces]


def without_ids(words: str, history: Iterable[Event], say: Translator) -> str:
    return "".join(piece for piece, _ in naming_events(words, history, say))


def _name(event: Event, say: Translator) -> str:
    return f"“{event.verb(say)}, {say.day(event.date)}”" if event.date else f"“{event.verb(say)}”"


def by_article(provisions: Iterable[str]) -> list[tuple[str, str]]:
    """Each run of parts with the article that holds them: ("khoản 1, khoản 2", "Điều 5"). Either may be empty."""
    runs: list[tuple[str, str]] = []
    for cited in provisions:
        part, word, rest = cited.partition(_ARTICLE)
        part, article = part.strip(), word + rest
        if part and article and runs and runs[-1][0] and runs[-1][1] == article:
            part = f"{runs.pop()[0]}, {part}"
        runs.append((part, article))
    return runs


def _actors(among: Iterable[Line]) -> list[Instrument]:
    return list({actor.key: actor for line in among if (actor := line.events[0].by)}.values())
