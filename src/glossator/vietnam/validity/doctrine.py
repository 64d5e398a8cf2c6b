"""The questions that the library puts to Vietnamese law."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache, partial

from glossator.answers import Event, Instrument, State
from glossator.document import Effect
from glossator.vietnam.grammar import rule, tokenize
from glossator.vietnam.structure.outline import Outline
from glossator.vietnam.structure.provisions import WHOLE, Provision
from glossator.vietnam.validity.excerpt import Excerpt, excerpt
from glossator.vietnam.validity.holdings import Holdings
from glossator.vietnam.validity.replay import Replay
from glossator.vietnam.validity.standing import meaning, rank_of, start_of
from glossator.vietnam.validity.status import Question, Ruling
from glossator.vietnam.validity.steps import CHANGING, steps_of

_AMENDING_TITLE = rule("<types> <about_doing>? <verbs.amend>")
_FINAL_PROVISION = rule("<structure.final_headings> | <transitional> | <this_document> <in_force>")
_REPLAYS_KEPT = 8


class Doctrine:
    """Remembers what it has worked out, so it lasts for as long as the holdings do not change."""

    def __init__(self, holdings: Holdings) -> None:
        self._holdings, self._say = holdings, holdings.say
        self._steps = cache(partial(steps_of, holdings))
        self._replay = lru_cache(_REPLAYS_KEPT)(self._replayed)
        self._fate = cache(self._decide_whole)

    def question(self, document: Instrument, provision: Provision, on: date) -> Question:
        holdings, key = self._holdings, document.key
        outline = holdings.outline(key) if provision else Outline()
        start = start_of(holdings, key, provision)
        return Question(
            document, provision, on, holdings.history(key), start, outline, partial(self._replay, key), self._say
        )

    def rule_on(self, question: Question) -> Ruling:
        """By its own events, and then by the fate of the documents for which it exists."""
        ruling = question.decide()
        if ruling.state not in ("in_force", "partly_expired") or not question.document.source:
            return ruling
        is_kept = any(event.action == "continues" for event in [*ruling.events, *question.touching("continues")])
        return ruling if is_kept else self._as_guide(question) or self._as_amender(question, ruling)

    def text(self, document: Instrument, provisions: Sequence[Provision], on: date, state: State) -> Excerpt | None:
        """None if it is not held. `state` is the status of what is asked."""
        if not (replay := self._replay(document.key, on)):
            return None
        history = self._holdings.history(document.key)
        timed = (event for event in history if event.action in ("starts", "suspends", "continues"))
        apart = {Provision.parse(cited) for event in timed for cited in event.provisions}
        states = {provision: self.question(document, provision, on).decide().state for provision in apart}
        return excerpt(replay, provisions, {provision: own for provision, own in states.items() if own != state})

    def _replayed(self, key: str, on: date) -> Replay | None:
        contents = self._holdings.contents(key)
        return Replay(self._holdings, key, contents, self._steps(key), on) if contents else None

    def _decide_whole(self, key: str, on: date) -> Event | None:
        """The event by which a document has ended, if it has."""
        ruling = self.question(self._holdings.instrument(key), WHOLE, on).decide()
        return ruling.events[0] if ruling.state == "expired" else None

    def _as_guide(self, question: Question) -> Ruling | None:
        """Whether a guiding document ends with the law that it guides has changed over time, so it is not assumed."""
        holdings, own = self._holdings, question.document.identity
        for target in holdings.guided_by(question.document.key):
            keys, _ = meaning(holdings, target, question.document)
            parent = holdings.instrument(keys[0]) if len(keys) == 1 else None
            ending = self._fate(parent.key, question.on) if parent and rank_of(parent.identity) < rank_of(own) else None
            if parent and ending and ending.date and (not own.issued or own.issued < ending.date):
                message = (
                    "It guides {parent}, which ended on {day}, and nothing in this library says whether it ended too."
                )
                return Ruling("unknown", self._say(message, parent=parent.label, day=ending.date))
        return None

    def _as_amender(self, question: Question, ruling: Ruling) -> Ruling:
        """An amendment is spent when the document that it amends has ended."""
        document, asked = question.document, question.provision
        changes = [effect for effect in self._holdings.effects_by(document.key) if _amends_another(effect, document)]
        fates = [(Provision.parse(one.provision or ""), *self._target_of(one, question)) for one in changes]
        spent = {target: ending for _, target, ending in fates if ending}
        if not spent:
            return ruling
        if self._is_only_amending(document, [place for place, *_ in fates]) and all(ending for *_, ending in fates):
            relevant = spent
        else:
            near = [(target, ending) for place, target, ending in fates if asked and place.overlaps(asked)]
            relevant = {target: ending for target, ending in near if ending}
            if (
                not near
                or not all(ending for _, ending in near)
                or not self._holds_only_changes(document, asked, fates)
            ):
                if asked and not relevant:
                    return ruling
                note = self._say("Its amendments of {documents} are spent.", documents=", ".join(relevant or spent))
                return replace(ruling, reason=f"{ruling.reason} {note}")
        last = max(relevant.values(), key=lambda ending: ending.date or date.max)
        message = "It only amends {documents}, and is spent since that ended on {day}."
        return Ruling("expired", self._say(message, documents=", ".join(relevant), day=last.date), (last,))

    def _target_of(self, effect: Effect, question: Question) -> tuple[str, Event | None]:
        keys, _ = meaning(self._holdings, effect.target, question.document)
        if len(keys) != 1:
            return "", None
        return self._holdings.instrument(keys[0]).short_label, self._fate(keys[0], question.on)

    def _is_only_amending(self, document: Instrument, places: Sequence[Provision]) -> bool:
        """Its title says so, and its other articles only start it or see it carried out."""
        if not _AMENDING_TITLE.at(tokenize(document.identity.title or ""), 0):
            return False
        amending = {place.article for place in places}
        articles = (one for one in self._holdings.divisions(document.key) if one.kind == "article")
        others = (one for one in articles if Provision.parse(one.citation) not in amending)
        return all(not one.heading or _FINAL_PROVISION.search(tokenize(one.heading)) for one in others)

    def _holds_only_changes(
        self, document: Instrument, asked: Provision, fates: Sequence[tuple[Provision, str, Event | None]]
    ) -> bool:
        """Each of its smallest provisions is an instruction, or lies in one."""
        places = {place for place, *_ in fates}
        inside = [own for own in self._holdings.outline(document.key).provisions if own.overlaps(asked)]
        smallest = set(inside) - {Provision(own.steps[:-1]) for own in inside}
        return all(
            any(Provision(own.steps[:depth]) in places for depth in range(1, len(own.steps) + 1)) for own in smallest
        )


def _amends_another(effect: Effect, actor: Instrument) -> bool:
    changes = effect.action in CHANGING or (effect.action == "ends" and bool(effect.target.provisions))
    return changes and not effect.reported_of and not effect.on_behalf_of and effect.target.key != actor.key
