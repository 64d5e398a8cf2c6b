"""The server's latest answers, given again for as long as the library and the day stay the same."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from datetime import date
from pathlib import Path

from glossator.library.memory import stamp_of
from glossator.web.worker import Answer

HELD_BYTES, _HELD_ANSWERS = 64 * 2**20, 2000


class Answered:
    def __init__(self, library: Path) -> None:
        self._library = library
        self._state: Hashable = None
        self._answers: dict[Hashable, Answer] = {}
        """The one that was asked for last comes last."""
        self._working: dict[Hashable, asyncio.Event] = {}

    async def recall(self, question: Hashable, work: Callable[[], Awaitable[Answer]]) -> Answer:
        """A request for what is being worked out waits for that, and tries again if it fails."""
        if working := self._working.get(question):
            await working.wait()
        if not (state := self.forget_outdated()):
            return await work()
        if answer := self._answers.pop(question, None):
            return self._answers.setdefault(question, answer)
        done = self._working[question] = asyncio.Event()
        try:
            answer = await work()
        finally:
            self._working.pop(question, None)
            done.set()
        if answer.status == 200 and self.forget_outdated() == state:
            self._keep(question, answer)
        return answer

    def forget_outdated(self) -> Hashable:
        """Gives what the answers now depend on, or None if none may be kept."""
        stamp = stamp_of(self._library)
        state = (stamp, date.today()) if stamp else None
        if state != self._state:
            self._state, self._answers = state, {}
        return state

    def _keep(self, question: Hashable, answer: Answer) -> None:
        self._answers[question] = answer
        while len(self._answers) > _HELD_ANSWERS or sum(len(one.body) for one in self._answers.values()) > HELD_BYTES:
            del self._answers[next(iter(self._answers))]
