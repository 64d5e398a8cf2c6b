"""What started, ended or was amended in a period."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

import msgspec

from glossator.answers import COUNTING, Development, Event, Instrument
from glossator.document import Action, Effect, Target
from glossator.library import corrections, register
from glossator.library.citator import Citator
from glossator.library.finding import Named
from glossator.vietnam.front import CHANGING, meaning, start_of

_KEPT_IN_MEMORY = 2000  # documents


def between(citator: Citator, named: Named | None, since: date, until: date) -> list[Development]:
    """By date. One whose day no text gives comes last, if its document was issued in the period."""
    found: list[Development] = []
    for count, key in enumerate([named.document.key] if named else sorted(_touched(citator, since, until)), start=1):
        if count % _KEPT_IN_MEMORY == 0:
            citator = Citator(citator.connection, citator.say.language)
        document = citator.resolver.instrument(key)
        told = _by_texts(citator, document, named.provisions if named else ())
        for one in [*told, *_by_registers(citator, document, told)]:
            day = one.date or (one.by and one.by.identity.issued)
            found += [one] if day and since <= day <= until else []
    return sorted(found, key=lambda one: (one.date or date.max, one.action != "starts", one.document.key, one.action))


def _by_texts(citator: Citator, document: Instrument, provisions: tuple[str, ...]) -> list[Development]:
    """What one document does to several provisions on one day is one development."""
    questions, start = citator.questions(document, provisions or [""]), start_of(citator.historian, document.key)
    merged: dict[tuple[Development, bool], list[Event]] = {}
    for event in _with_lapses(questions[0].history):
        is_moved = event.action == "starts" and not (event.provisions or event.partial) and event != start
        if (
            (event.standing in COUNTING or event.is_doubtful)
            and not is_moved
            and any(q.reach(event) for q in questions)
        ):
            is_partial = event.partial and event.action not in CHANGING  # every amendment is
            one = Development(
                event.date, event.action, document, (), is_partial, event.by, event.is_doubtful, event.until
            )
            is_whole = not event.provisions and event.action not in CHANGING
            merged.setdefault((one, is_whole), []).append(event)
    return [_made_of(one, events) for (one, _), events in merged.items()]


def _made_of(one: Development, events: Sequence[Event]) -> Development:
    cited = dict.fromkeys(provision for event in events for provision in event.provisions)
    return replace(one, provisions=tuple(cited), acting_provision=events[0].acting_provision, quote=events[0].quote)


def _with_lapses(history: Sequence[Event]) -> Iterator[Event]:
    """What is kept in force for a time then ends, and what is suspended for a time is then in force again."""
    for event in history:
        yield event
        if event.until and event.until < date.max:
            action: Action = "ends" if event.action == "continues" else "continues"
            yield replace(event, action=action, date=event.until + timedelta(1), until=None)


def _by_registers(citator: Citator, document: Instrument, told: Sequence[Development]) -> Iterator[Development]:
    known = {(one.action, one.date) for one in told if not (one.provisions or one.partial)}
    for listing in citator.resolver.listings(document.key):
        days: dict[Action, date | None] = {"starts": listing.identity.effective, "ends": listing.ended}
        for action, day in days.items():
            if day and (action, day) not in known:
                known.add((action, day))
                by = citator.resolver.instrument(listing.ended_by[0]) if action == "ends" and listing.ended_by else None
                is_partial = action == "ends" and listing.state == "partly_expired"
                yield Development(day, action, document, (), is_partial, by, register=listing.register)


def _touched(citator: Citator, since: date, until: date) -> set[str]:
    """Every document that may have an event in the period."""
    connection, resolver, period = citator.connection, citator.resolver, [since.isoformat(), until.isoformat()]
    catalogued = list(resolver.catalogue.deeds_on(list(resolver.catalogue.deeds)))
    rows = connection.execute(
        "SELECT key, effect FROM effects JOIN entries ON entry = id"
        " WHERE coalesce(json_extract(effect, '$.takes_effect'), issued) BETWEEN ? AND ?"
        " OR json_extract(effect, '$.until') NOT NULL",
        period,
    )
    deeds = [(key, msgspec.json.decode(effect, type=Effect)) for key, effect in rows]
    for key, effect in catalogued:
        if effect.until or since <= (effect.takes_effect or resolver.catalogue.laws[key].issued or since) <= until:
            deeds.append((key, effect))
    # What a document does moves with its start, which another document or a user may have moved into the period.
    judged = {
        key for stored in corrections.every(connection) for key in corrections.meaning(resolver, stored.target)[0]
    }
    moved = judged | _targets(citator, [(key, e.target) for key, e in deeds if e.action == "starts" or e.partial])
    deeds += ((key, effect) for key in moved for effect in citator.historian.effects_by(key))
    deeds += (deed for deed in catalogued if deed[0] in moved)
    targets = _targets(citator, [(key, effect.target) for key, effect in deeds])
    return targets | judged | set(register.keys_changing(connection, since, until))


def _targets(citator: Citator, cited: list[tuple[str, Target]]) -> set[str]:
    distinct = {(key, replace(target, provisions=())) for key, target in cited}
    meant = (meaning(citator.historian, target, citator.resolver.instrument(key))[0] for key, target in distinct)
    return {key for keys in meant for key in keys}
