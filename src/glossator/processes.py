"""Run functions in processes of their own, so that a crash or a hang costs one call, and it is known which.

These are plain subprocesses. multiprocessing would import the user's script again, or fork under ONNX Runtime's
threads, and when one process of its pool dies, every call in the pool fails.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, BinaryIO, TypeVar

Result = TypeVar("Result")
# The child finds its modules where the parent did, and never in the current folder, which may hold anyone's files.
_START = "import sys; sys.path[:] = sys.argv[2:]; from glossator.processes import serve; serve(int(sys.argv[1]))"
_CONTAINED = "_GLOSSATOR_CONTAINED"
_answers: BinaryIO | None = None  # in a child, the pipe to its parent


class CrashError(Exception):
    """The process died before it had answered."""


class Processes:
    """Starts a process when none is idle, keeps it for the next call, and replaces it after a failure.

    Args:
        memory: The most bytes that a process may take, on Linux and Windows. macOS enforces no such limit.
        seconds: The longest that it may be silent, after which it is killed and the call raises `TimeoutError`.
        contained: A process takes along all that it started, never outlives this one, and leaves no core dump.
    """

    def __init__(self, memory: int = 0, seconds: float | None = None, contained: bool = False) -> None:
        self._memory, self._seconds, self._contained = memory, seconds, contained
        self._closed = False
        self._idle: list[_Child] = []
        self._all: weakref.WeakSet[_Child] = weakref.WeakSet()
        self._lock = threading.Lock()  # of `_all` and `_closed`

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        (result,) = self.stream(_once, function, *arguments)
        return result  # type: ignore[no-any-return]

    def stream(self, generator: Callable[..., Iterable[Result]], *arguments: object) -> Iterator[Result]:
        child, kind = self._take(), None
        try:
            child.send((generator, arguments))
            while kind not in ("done", "error"):
                kind, value = child.receive(self._seconds)
                if kind == "result":
                    yield value
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise (TimeoutError if child.timed_out else CrashError) from error
        finally:
            if kind in ("done", "error"):
                self._idle.append(child)
            else:
                child.stop()
        if kind == "error":
            raise value

    def kill(self) -> None:
        with self._lock:
            for child in self._all:
                child.process.kill()

    def close(self) -> None:
        """Kill for good, so that a call which another thread is about to make fails too."""
        with self._lock:
            self._closed = True
        self.kill()

    def _take(self) -> "_Child":
        with suppress(IndexError):
            while (child := self._idle.pop()).process.poll() is not None:
                child.stop()  # it died while idle, which is no fault of the next call
            return child
        with self._lock:
            if self._closed:
                raise CrashError
            self._all.add(child := _Child(self._memory, _Group() if self._contained else None))
        return child


class _Child:
    def __init__(self, memory: int, group: "_Group | None") -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(memory), *filter(None, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Each of OpenBLAS's threads would reserve memory under the cap.
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1", _CONTAINED: "1" if group else ""},
            process_group=group.id if group else None,
        )
        self.timed_out = False
        self.stop = weakref.finalize(self, _stop, self.process, group)
        if group:
            group.admit(self.process.pid)

    def send(self, request: object) -> None:
        assert self.process.stdin
        pickle.dump(request, self.process.stdin)
        self.process.stdin.flush()

    def receive(self, seconds: float | None) -> Any:
        assert self.process.stdout
        if seconds is None:
            return pickle.load(self.process.stdout)
        watchdog = threading.Timer(seconds, self._time_out)
        watchdog.daemon = True
        watchdog.start()
        try:
            return pickle.load(self.process.stdout)
        finally:
            watchdog.cancel()

    def _time_out(self) -> None:
        self.timed_out = True
        self.process.kill()


if sys.platform == "win32":
    import ctypes

    class _Group:
        """A job object. Windows kills its members when its handle is closed, as it is when this process dies."""

        id = None

        def __init__(self, memory: int = 0) -> None:
            self._kernel = ctypes.WinDLL("kernel32")
            self._kernel.CreateJobObjectW.restype = self._kernel.OpenProcess.restype = ctypes.c_void_p
            self._job = ctypes.c_void_p(self._kernel.CreateJobObjectW(None, None))
            limits = (ctypes.c_uint64 * 18)()  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION on 64 bits
            limits[2] = 0x2000 | (0x100 if memory else 0)  # LimitFlags: KILL_ON_JOB_CLOSE and PROCESS_MEMORY
            limits[14] = memory  # ProcessMemoryLimit
            self._kernel.SetInformationJobObject(self._job, 9, limits, ctypes.sizeof(limits))

        def admit(self, pid: int) -> None:
            process = ctypes.c_void_p(self._kernel.OpenProcess(0x0101, False, pid))  # SET_QUOTA and TERMINATE
            self._kernel.AssignProcessToJobObject(self._job, process)
            self._kernel.CloseHandle(process)

        def end(self) -> None:
            self._kernel.CloseHandle(self._job)

else:

    class _Group:
        """A process group, whose leader kills it when a pipe from this process closes, as it does when this one dies.

        A thread in the child could not do that, since native code may hold the interpreter's lock for minutes.
        """

        def __init__(self) -> None:
            watch = "import os; os.read(0, 1); os.kill(0, 9)"
            self._leader = subprocess.Popen(
                [sys.executable, "-IS", "-c", watch], stdin=subprocess.PIPE, process_group=0
            )
            self.id = self._leader.pid

        def admit(self, pid: int) -> None:
            """It has joined as it started."""

        def end(self) -> None:
            self._leader.communicate()


def _stop(process: "subprocess.Popen[bytes]", group: _Group | None) -> None:
    with suppress(OSError), process:  # closes its pipes and waits for it
        process.kill()
        if group:
            group.end()


def _restrain(memory: int, contained: bool) -> None:
    """In a child."""
    if sys.platform == "win32":
        if memory or contained:  # a virtual environment's launcher may have started it outside its parent's job
            _Group(memory).admit(os.getpid())
    else:
        import resource

        if contained:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put its input on the disk
        if memory and sys.platform == "linux":
            _, hard = resource.getrlimit(resource.RLIMIT_DATA)
            cap = memory if hard == resource.RLIM_INFINITY else min(hard, memory)
            resource.setrlimit(resource.RLIMIT_DATA, (cap, hard))


def _once(function: Callable[..., Any], *arguments: object) -> Iterator[Any]:
    yield function(*arguments)


def still_working() -> None:
    """In a child, start the time limit again."""
    _answer("working")


def _answer(kind: str, value: object = None) -> None:
    if _answers:
        pickle.dump((kind, value), _answers)
        _answers.flush()


def collect_less_often() -> None:
    """For Glossator's own processes. On a long law's many nodes, the default pace costs a tenth of the time."""
    gc.set_threshold(10_000)


def serve(memory: int) -> None:
    """The child's side: answer requests until the parent closes the pipe."""
    global _answers
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent decides
    collect_less_often()
    _restrain(memory, contained=bool(os.environ.pop(_CONTAINED, "")))
    _answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not enter the stream of answers
    with suppress(EOFError):
        while True:
            generator, arguments = pickle.load(sys.stdin.buffer)
            try:
                for result in generator(*arguments):
                    _answer("result", result)
            except Exception as error:
                _answer("error", error)
            else:
                _answer("done")
