"""The questions that the library puts to Vietnamese law."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache, partial

from glossator.answers import RUNNING, Event, Instrument, State
from glossator.vietnam.structure.breaks import broken_articles
from glossator.vietnam.structure.outline import Outline
from glossator.vietnam.structure.provisions import WHOLE, Provision
from glossator.vietnam.validity.excerpt import Excerpt, excerpt
from glossator.vietnam.validity.holdings import Holdings
from glossator.vietnam.validity.question import Question
from glossator.vietnam.validity.registers import weigh
from glossator.vietnam.validity.replay import Replay
from glossator.vietnam.validity.spent import as_amender
from glossator.vietnam.validity.standing import meaning, rank_of, start_of
from glossator.vietnam.validity.status import Ruling, decide
from glossator.vietnam.validity.steps import steps_of
from glossator.vietnam.validity.unsure import other_days

_REPLAYS_KEPT = 8


class Doctrine:
    """Remembers what it has worked out, so it lasts for as long as the holdings do not change."""

    def __init__(self, holdings: Holdings) -> None:
        self._holdings, self._say = holdings, holdings.say
        self._steps = cache(partial(steps_of, holdings))
        self._replays: deque[tuple[str, Replay]] = deque(maxlen=_REPLAYS_KEPT)
        self._fate, self._broken = cache(self._decide_whole), cache(self._find_broken)

    def question(self, document: Instrument, provision: Provision, on: date) -> Question:
        holdings, key = self._holdings, document.key
        outline = holdings.outline(key) if provision else Outline()
        start = start_of(holdings, key, provision)
        replay, days = partial(self._replay, key), partial(other_days, holdings)
        return Question(document, provision, on, holdings.history(key), start, outline, replay, days, self._say)

    def rule_on(self, question: Question) -> Ruling:
        return weigh(question, self._by_texts(question), self._holdings.listings(question.document.key))

    def _by_texts(self, question: Question) -> Ruling:
        """By its own events, and then by the fate of the documents for which it exists."""
        ruling = decide(question)
        if ruling.state not in RUNNING or not question.document.source:
            return ruling
        is_kept = any(event.action == "continues" for event in [*ruling.events, *question.touching("continues")])
        return (
            ruling if is_kept else self._as_guide(question) or as_amender(self._holdings, question, ruling, self._fate)
        )

    def text(self, document: Instrument, provisions: Sequence[Provision], on: date, state: State) -> Excerpt | None:
        """None if it is not held. `state` is the status of what is asked."""
        if not (replay := self._replay(document.key, on)):
            return None
        history = self._holdings.history(document.key)
        timed = (event for event in history if event.action in ("starts", "suspends", "continues"))
        apart = {Provision.parse(cited) for event in timed for cited in event.provisions}
        states = {provision: decide(self.question(document, provision, on)).state for provision in apart}
        return excerpt(replay, provisions, {provision: own for provision, own in states.items() if own != state})

    def breaks(self, key: str, provisions: Sequence[Provision]) -> list[Provision]:
        """The articles in which the copy breaks off, of those that the provisions take in or lie in."""
        document = self._holdings.instrument(key)
        return [
            article
            for article in self._broken(key)
            if any(self.question(document, asked, date.min).overlap(article) for asked in provisions or [WHOLE])
        ]

    def _find_broken(self, key: str) -> list[Provision]:
        holdings, contents = self._holdings, self._holdings.contents(key)
        return (
            list(broken_articles(contents.body, holdings.divisions(key), holdings.effects_by(key))) if contents else []
        )

    @contextmanager
    def keeping_replays(self) -> Iterator[None]:
        """For work that goes to and fro between many laws, and would replay each of them over and over."""
        self._replays = deque(self._replays)
        try:
            yield
        finally:
            self._replays = deque(self._replays, maxlen=_REPLAYS_KEPT)

    def _replay(self, key: str, on: date) -> Replay | None:
        """One serves all the days of a version. The one that was used last is kept longest."""
        if kept := next((kept for kept in self._replays if kept[0] == key and kept[1].holds_on(on)), None):
            self._replays.remove(kept)
        elif contents := self._holdings.contents(key):
            kept = key, Replay(self._holdings, key, contents, self._steps(key), on)
        else:
            return None
        self._replays.append(kept)
        return kept[1]

    def _decide_whole(self, key: str, on: date) -> Event | None:
        """The event by which a document has ended, if it has."""
        ruling = decide(self.question(self._holdings.instrument(key), WHOLE, on))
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
                return Ruling("unknown", self._say(message, parent=parent.label, day=ending.date), is_silent=True)
        return None
