"""Run native parsers in a process of their own, so that a crash or a hang costs one file.

This is a plain subprocess: multiprocessing would import the user's script again, or fork under ONNX Runtime's threads.
"""

import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import suppress

from glossator.document import Failure, Source
from glossator.errors import ReadError
from glossator.readers import formats, limits

_STILL_WORKING, _DONE = "working", "done"
# The child finds its modules where the parent did, and never in the current folder, which may hold anyone's files.
_START = "import sys; sys.path[:] = sys.argv[1:]; from glossator.readers.isolation import serve; serve()"


class IsolatedReader:
    """Starts its process when first needed, keeps it for the next file, and replaces it after a failure."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []

    def read(self, name: str, data: bytes, kind: str) -> Iterator[Source | Failure]:
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = _Worker()
        finished = False
        try:
            worker.send((name, data, kind))
            while (message := worker.receive()) != _DONE:
                if isinstance(message, Source | Failure):
                    yield message
            finished = True
        except (EOFError, OSError, pickle.UnpicklingError):
            slow = f"reading it took over the limit of {limits.READER_SECONDS} seconds"
            yield Failure(name, ReadError(slow if worker.timed_out else "its reader crashed; the file may be damaged"))
        finally:
            if finished:
                self._idle.append(worker)
            else:
                worker.stop()


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *filter(None, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # each thread would reserve memory under the cap
        )
        self.timed_out = False
        self.stop = weakref.finalize(self, _stop, self.process)

    def send(self, request: object) -> None:
        assert self.process.stdin
        pickle.dump(request, self.process.stdin)
        self.process.stdin.flush()

    def receive(self) -> object:
        assert self.process.stdout
        watchdog = threading.Timer(limits.READER_SECONDS, self._time_out)
        watchdog.daemon = True
        watchdog.start()
        try:
            return pickle.load(self.process.stdout)
        finally:
            watchdog.cancel()

    def _time_out(self) -> None:
        self.timed_out = True
        self.process.kill()


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:  # closes its pipes and waits for it
        process.kill()


def serve() -> None:
    """The child's side: answer requests until the parent closes the pipe."""
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        cap = limits.READER_MEMORY if hard == resource.RLIM_INFINITY else min(hard, limits.READER_MEMORY)
        resource.setrlimit(resource.RLIMIT_DATA, (cap, hard))
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not enter the stream of answers

    def send(message: object) -> None:
        pickle.dump(message, answers)
        answers.flush()

    with suppress(EOFError):
        while True:
            name, data, kind = pickle.load(sys.stdin.buffer)
            for result in formats.read(name, data, kind, progress=lambda: send(_STILL_WORKING)):
                send(result)
            send(_DONE)
