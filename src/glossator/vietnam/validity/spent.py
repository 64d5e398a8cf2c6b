"""An amendment is spent when the document that it amends has ended. The rest of the amending document stays."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from glossator.answers import Event, Instrument
from glossator.vietnam.grammar import rule, tokenize
from glossator.vietnam.structure.provisions import Provision
from glossator.vietnam.validity.holdings import Holdings
from glossator.vietnam.validity.question import Question
from glossator.vietnam.validity.standing import meaning
from glossator.vietnam.validity.status import Ruling
from glossator.vietnam.validity.steps import CHANGING

_AMENDING_TITLE = rule("<types> <about_doing>? <verbs.amend>")
_FINAL_PROVISION = rule("<structure.final_headings> | <transitional> | <this_document> <in_force>")
Fate = Callable[[str, date], Event | None]
"""The event by which a document has ended on a date, if it has."""


class _Amendment(NamedTuple):
    place: Provision
    """In the amending document."""
    target: str
    ending: Event | None
    """Of its target."""


def as_amender(holdings: Holdings, question: Question, ruling: Ruling, fate: Fate) -> Ruling:
    """`ruling` is what the document's own events give."""
    say, document, asked = holdings.say, question.document, question.provision
    made = list(_amendments(holdings, document, question.on, fate))
    if not any(one.ending for one in made):
        return ruling
    is_all_spent = all(one.ending for one in made) and _only_amends(holdings, document, made)
    inside = [one for one in made if is_all_spent or one.place.overlaps(asked)]
    endings = {one.target: one.ending for one in inside if one.ending}
    if not endings:
        return ruling
    if is_all_spent or (asked and all(one.ending for one in inside) and _only_instructs(holdings, question, inside)):
        last = max(endings.values(), key=lambda ending: ending.date or date.max)
        message = "It only amends {documents}, and has been spent since that ended on {day}."
        return Ruling("expired", say(message, documents=", ".join(endings), day=last.date), (last,))
    if asked:
        message = "Spent in part: it amended {documents}. That has ended, so those amendments no longer apply."
        note = say(message, documents=", ".join(endings))
        return Ruling("partly_expired", f"{ruling.reason} {note}" if ruling.events else note, ruling.events)
    message = "It also amended {documents}. That has ended, so those amendments no longer apply."
    note = say(message, documents=", ".join(endings))
    return replace(ruling, reason=f"{ruling.reason} {note}")


def _amendments(holdings: Holdings, document: Instrument, on: date, fate: Fate) -> Iterator[_Amendment]:
    for effect in holdings.effects_by(document.key):
        changes = effect.action in CHANGING or (effect.action == "ends" and effect.target.provisions)
        if changes and not (effect.reported_of or effect.on_behalf_of) and effect.target.key != document.key:
            keys, _ = meaning(holdings, effect.target, document)
            known = (holdings.instrument(keys[0]).short_label, fate(keys[0], on)) if len(keys) == 1 else ("", None)
            yield _Amendment(Provision.parse(effect.provision or ""), *known)


def _only_amends(holdings: Holdings, document: Instrument, made: Sequence[_Amendment]) -> bool:
    """Its title says so, and its other articles only start it or see it carried out."""
    if not _AMENDING_TITLE.at(tokenize(document.identity.title or ""), 0):
        return False
    others = {str(article) for article in holdings.outline(document.key).articles} - {
        str(one.place.article) for one in made
    }
    headings = (division.heading for division in holdings.divisions(document.key) if division.citation in others)
    return all(not heading or _FINAL_PROVISION.search(tokenize(heading)) for heading in headings)


def _only_instructs(holdings: Holdings, question: Question, made: Sequence[_Amendment]) -> bool:
    """Each of the smallest provisions in question is an instruction, or lies in one."""
    places = {one.place for one in made}
    inside = {own for own in holdings.outline(question.document.key).provisions if own.overlaps(question.provision)}
    smallest = inside - {Provision(own.steps[:-1]) for own in inside}
    return all(any(own in place for place in places if place) for own in smallest)
