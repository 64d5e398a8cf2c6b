"""The versions of a law: the periods between the days on which something happens to it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from itertools import groupby

from glossator.answers import COUNTING, INDIAN_TYPES, Development, State
from glossator.errors import LibraryError
from glossator.library import changes
from glossator.library.citator import Citator
from glossator.library.finding import Named
from glossator.texts import Version
from glossator.vietnam.front import CHANGING


def versions(citator: Citator, named: Named) -> list[Version]:
    if named.document.identity.type in INDIAN_TYPES:
        raise LibraryError("Only Vietnamese legislation has a text on a date.")
    if citator.without_status(named.document):
        return []

    @cache
    def status(day: date) -> State:
        return citator.status_of(named.document, named.provisions, day, "").status

    told = [*changes.between(citator, named, date.min, date.max), *_by_last_day(citator, named)]
    dated = sorted((one for one in told if one.date), key=_day)
    found = [Version(day, None, status(day), tuple(group)) for day, group in groupby(dated, _day)]
    if not any(one.action == "starts" and not (one.provisions or one.partial) for one in dated):
        before = status(_eve(found[0]) if found else date.max)
        found = found if before == "not_yet_in_force" else [Version(None, None, before), *found]
    found = [part for version in _closed(found) for part in _split(version, status)]
    # What is done to a law after its end makes no version.
    return _closed(
        [one for at, one in enumerate(found) if not (at and one.status == found[at - 1].status == "expired")]
    )


def _closed(versions: list[Version]) -> list[Version]:
    """Each ends where the next starts."""
    ends = [*map(_eve, versions[1:]), None]
    return [replace(version, end=end) for version, end in zip(versions, ends, strict=True)]


def _split(version: Version, status: Callable[[date], State]) -> Iterator[Version]:
    """A status may change without an event of its own, as when the law that it amends or guides ends."""
    yield version
    if version.start and status(version.end or date.max) != version.status:
        days = range(version.start.toordinal(), (version.end or date.max).toordinal() + 1)
        turn = bisect_left(days, True, key=lambda day: status(date.fromordinal(day)) != version.status)
        start = date.fromordinal(days[turn])
        yield from _split(Version(start, version.end, status(start)), status)


def _by_last_day(citator: Citator, named: Named) -> Iterator[Development]:
    """A change whose day no text gives is in the text from the last day on which it can have taken effect."""
    questions = citator.questions(named.document, named.provisions or [""])
    for event in questions[0].history:
        changes_words = event.action in CHANGING or (event.action == "ends" and event.provisions)
        is_applied = changes_words and event.standing in COUNTING and event.latest and not event.date
        if is_applied and any(question.reach(event) for question in questions):
            yield Development(event.latest, event.action, named.document, event.provisions, by=event.by, doubtful=True)


def _day(development: Development) -> date:
    return development.date or date.max


def _eve(version: Version) -> date:
    return version.start - timedelta(1) if version.start and version.start > date.min else date.min
