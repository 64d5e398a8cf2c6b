"""What started, ended or was amended in a period."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import msgspec

from glossator.answers import COUNTING, Development, Event, Instrument
from glossator.document import Action, Effect, Target
from glossator.library import corrections, register
from glossator.library.citator import Citator
from glossator.library.finding import Named
from glossator.vietnam.front import meaning

_KEPT_IN_MEMORY = 2000  # documents


def between(citator: Citator, named: Named | None, since: date, until: date) -> list[Development]:
    """By date. One whose day no text gives comes last, if its document was issued in the period."""
    found: list[Development] = []
    for count, key in enumerate([named.document.key] if named else sorted(_touched(citator, since, until)), start=1):
        if count % _KEPT_IN_MEMORY == 0:
            citator = Citator(citator.connection, citator.say.language)
        found += _of(citator, citator.resolver.instrument(key), named.provisions if named else (), since, until)
    return sorted(found, key=lambda one: (one.date or date.max, one.action != "starts", one.document.key, one.action))


def _of(
    citator: Citator, document: Instrument, provisions: tuple[str, ...], since: date, until: date
) -> Iterator[Development]:
    questions = citator.questions(document, provisions or [""])
    merged: dict[Development, dict[str, None]] = {}
    for event in questions[0].history:
        day = event.date or (event.by and event.standing != "reported" and event.by.identity.issued)
        is_start = event.action == "starts" and not (event.provisions or event.partial)
        is_moved = is_start and event != citator.questions(document, [""])[0].start
        if not day or not since <= day <= until or is_moved or not (event.standing in COUNTING or event.is_doubtful):
            continue
        if any(question.reach(event) for question in questions):
            one = Development(
                event.date, event.action, document, (), event.partial, event.by, event.is_doubtful, event.until
            )
            merged.setdefault(replace(one, partial=_is_partial(event)), {}).update(
                dict.fromkeys(event.provisions or [""])
            )
    told = {(one.action, one.date) for one, cited in merged.items() if "" in cited and not one.partial}
    for one, cited in merged.items():
        named = tuple(filter(None, cited))
        yield from [one] if "" in cited and (not named or one.action in ("starts", "ends")) else []
        yield from [replace(one, provisions=named)] if named else []
    for listing in citator.resolver.listings(document.key):
        days: dict[Action, date | None] = {"starts": listing.identity.effective, "ends": listing.ended}
        for action, day in days.items():
            if day and since <= day <= until and (action, day) not in told:
                told.add((action, day))
                by = citator.resolver.instrument(listing.ended_by[0]) if action == "ends" and listing.ended_by else None
                is_partial = action == "ends" and listing.state == "partly_expired"
                yield Development(day, action, document, (), is_partial, by, register=listing.register)


def _is_partial(event: Event) -> bool:
    """An amendment always is, so that says nothing of it."""
    return event.partial and event.action in ("starts", "ends", "suspends", "continues")


def _touched(citator: Citator, since: date, until: date) -> set[str]:
    """Every document that may have an event in the period."""
    connection, resolver, period = citator.connection, citator.resolver, [since.isoformat(), until.isoformat()]
    catalogued = list(resolver.catalogue.deeds_on(list(resolver.catalogue.deeds)))
    rows = connection.execute(
        "SELECT key, effect FROM effects JOIN entries ON entry = id"
        " WHERE coalesce(json_extract(effect, '$.takes_effect'), issued) BETWEEN ? AND ?",
        period,
    )
    deeds = [(key, msgspec.json.decode(effect, type=Effect)) for key, effect in rows]
    for key, effect in catalogued:
        if since <= (effect.takes_effect or resolver.catalogue.laws[key].issued or since) <= until:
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
