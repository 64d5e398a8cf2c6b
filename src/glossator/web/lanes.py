"""A bounded number of worker processes, with a bounded queue."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import TypeVar

from glossator.processes import Processes

Result = TypeVar("Result")
_WORKER_MEMORY = 4_000 * 2**20


class FullError(Exception):
    """There is no room for the request now."""


class Lane:
    """Runs `workers` calls at once, while `places` more wait for at most `patience` seconds.

    Cancelling a call kills its worker, or takes it out of the queue.
    """

    def __init__(self, workers: int, places: int, patience: float) -> None:
        self._turns = asyncio.Semaphore(workers)
        self._threads = ThreadPoolExecutor(workers)  # each only waits for a process
        self._idle: dict[int, Processes] = {}  # by age; of one process each, so that a call can be killed alone
        self._ages = count()
        self._places, self._patience = places, patience

    async def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        await self._wait_for_turn()
        age = min(self._idle) if self._idle else next(self._ages)  # the oldest has loaded and worked out most
        worker = self._idle.pop(age, None) or Processes(_WORKER_MEMORY, contained=True)
        try:
            result = await asyncio.wrap_future(self._threads.submit(lambda: worker.call(function, *arguments)))
        except BaseException:
            worker.close()
            raise
        finally:
            self._turns.release()
        self._idle[age] = worker
        return result

    def close(self) -> None:
        while self._idle:
            self._idle.popitem()[1].close()

    async def _wait_for_turn(self) -> None:
        if not self._places:
            raise FullError
        self._places -= 1
        try:
            async with asyncio.timeout(self._patience):
                await self._turns.acquire()
        except TimeoutError:
            raise FullError from None
        finally:
            self._places += 1
