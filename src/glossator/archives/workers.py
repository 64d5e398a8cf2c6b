"""Where documents are analysed: in this process, in a pool of processes, or on a Dask cluster."""

import math
import os
import re
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from glossator.errors import GlossatorError, needs_extra
from glossator.processes import CrashError, Processes

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[\da-fA-F:]+\]):(?P<port>[0-9]{1,5})")
_WAIT_FOR_SCHEDULER, _WAIT_FOR_WORKER = 15, 60  # seconds
_LEAST_CLUSTER = 16  # workers may join later, and should find work waiting
_QUOTAS = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])  # in versions 2 and 1 of control groups


class Workers(NamedTuple):
    submit: Callable[[Callable[[], Any]], Future[Any]]
    size: int
    crash: type[Exception] = CrashError
    """What a call raises if it killed its worker."""


def cores(control_group: Path = Path("/sys/fs/cgroup")) -> int:
    """A container sees all its host's cores, and a worker for each would exhaust its memory."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for files in _QUOTAS:
        with suppress(OSError, ValueError):  # no such file, or "max"
            quota, period = (int(word) for file in files for word in (control_group / file).read_bytes().split())
            return min(count, math.ceil(quota / period)) if quota > 0 else count
    return count


@contextmanager
def this_process() -> Iterator[Workers]:
    def submit(call: Callable[[], Any]) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(call())
        return future

    yield Workers(submit, 1)


@contextmanager
def process_pool(size: int) -> Iterator[Workers]:
    """Each thread only waits for a process."""
    processes = Processes()
    with ThreadPoolExecutor(size) as threads:
        try:
            yield Workers(lambda call: threads.submit(lambda: processes.call(call)), size)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            processes.kill()


@contextmanager
def dask_cluster(address: str) -> Iterator[Workers]:
    """The scheduler gives a lost worker's calls to the others. Each call has one future, so none comes back twice."""
    with needs_extra("cluster", "--cluster"):
        import dask
        import distributed

    # On a bad address Dask's client fails half-built, and then hangs the interpreter's exit.
    if not (parts := _ADDRESS.fullmatch(address)) or int(parts["port"]) > 65535:
        raise GlossatorError(f"{address!r} is not a scheduler's address, such as tcp://HOST:8786")
    if address.startswith("tls:") and not distributed.Security().get_connection_args("client")["ssl_context"]:
        raise GlossatorError(f"{address}: Dask's configuration has no TLS certificates")
    # Dask warns of any call over 10 MB, which a PDF may be.
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 GB"}):
        try:
            client = distributed.Client(address, timeout=_WAIT_FOR_SCHEDULER, set_as_default=False)
        except (OSError, ValueError) as error:
            raise GlossatorError(f"{address}: no Dask scheduler answers there ({error})") from error
        with client:
            try:
                client.wait_for_workers(1, timeout=_WAIT_FOR_WORKER)
            except TimeoutError as error:
                raise GlossatorError(f"{address}: the scheduler has no workers; start `dask worker`") from error
            size = max(_LEAST_CLUSTER, sum(client.nthreads().values()))
            try:
                yield Workers(client.get_executor(pure=False).submit, size, distributed.KilledWorker)
            except (CancelledError, distributed.client.ClosedClientError) as error:
                raise GlossatorError(f"{address}: the connection to the scheduler was lost") from error
