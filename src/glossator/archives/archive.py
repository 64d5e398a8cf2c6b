"""Hand documents to workers, and give their results back in order, with a bounded number under way."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from glossator import readers
from glossator.analyzer import Input
from glossator.archives.recipe import Recipe, Ticket
from glossator.archives.workers import Workers, cores, dask_cluster, process_pool, this_process
from glossator.document import Document, Failure, Jurisdiction
from glossator.errors import GlossatorError
from glossator.models.folder import Device
from glossator.readers.draft import Unread
from glossator.stages import Stages
from glossator.writers import json

Kept = TypeVar("Kept", covariant=True)
Tag = TypeVar("Tag")
# Enough waiting work that one long document does not idle the other workers, and little enough to keep memory flat.
_AHEAD_FOR_A_WORKER, _BYTES_AHEAD = 32, 32 * 2**20
_MOST_ON_A_GPU = 4  # each process holds GPU memory of its own


class Keeper(Protocol[Kept]):
    """Where a run's results go, so that the next run need not make them again."""

    @property
    def pack(self) -> Callable[[Document], Any]:
        """Runs in a worker, and gives what `keep` takes."""

    def recall(self, ticket: Ticket) -> Kept | None: ...

    def keep(self, ticket: Ticket, document: Any) -> Kept: ...


class KeepsNothing:
    pack = staticmethod(json.encode)

    def recall(self, ticket: Ticket) -> None:
        return None

    def keep(self, ticket: Ticket, document: bytes) -> bytes:
        return document


class _Job(NamedTuple, Generic[Tag, Kept]):
    tag: Tag
    result: Kept | Failure | Future[Any]
    ticket: Ticket | None = None
    size: int = 0

    @property
    def is_done(self) -> bool:
        return not isinstance(self.result, Future) or self.result.done()


def analyze_archive(
    paths: Input | Iterable[Input],
    *,
    jurisdiction: Jurisdiction | None = None,
    models: Input | Iterable[Input] = (),
    device: Device = "cpu",
    skip: Stages = (),
    workers: int | None = None,
    cluster: str | None = None,
) -> Iterator[Document | Failure]:
    """Analyse files and folders in parallel, with the results and the order of `Analyzer.stream`.

    Args:
        paths: Files and folders. Here a `str` is a path.
        workers: The number of processes. Default: one for each core.
        cluster: The address of a Dask scheduler, whose workers then take the place of those processes.
    """
    files, recipe = readers.find_files(paths), Recipe.of(jurisdiction, models, device, skip)
    with closing(run(files, recipe, workers, cluster, KeepsNothing())) as results:
        for _, result in results:
            yield result if isinstance(result, Failure) else json.decode(result)


def run(
    files: Iterable[Path], recipe: Recipe, workers: int | None, cluster: str | None, keeper: Keeper[Kept]
) -> Generator[tuple[Path, Kept | Failure], None, None]:
    """Each document's file and result. Workers are sent the bytes, so they need not see the files."""
    reader = readers.Reader()
    documents = ((file, unread) for file in files for unread in reader.split_file(file))
    return run_tagged(documents, recipe, workers, cluster, keeper)


def run_tagged(
    documents: Iterator[tuple[Tag, Unread | Failure]],
    recipe: Recipe,
    workers: int | None,
    cluster: str | None,
    keeper: Keeper[Kept],
) -> Generator[tuple[Tag, Kept | Failure], None, None]:
    """Each result comes with its document's tag, such as the file that held it."""
    opening = list(islice(documents, 2))
    with _open_workers(workers if len(opening) > 1 else 1, cluster, recipe.device) as pool:
        jobs: deque[_Job[Tag, Kept]] = deque()
        size = 0
        for tag, unread in chain(opening, documents):
            jobs.append(_start(tag, unread, recipe, pool, keeper))
            size += jobs[-1].size
            while jobs and (jobs[0].is_done or _is_full(len(jobs), size, pool)):
                size -= jobs[0].size
                yield _finish(jobs.popleft(), pool, keeper)
        while jobs:
            yield _finish(jobs.popleft(), pool, keeper)


def _open_workers(workers: int | None, cluster: str | None, device: Device) -> AbstractContextManager[Workers]:
    if cluster is not None:
        return dask_cluster(cluster)
    if workers is None:
        workers = min(cores(), _MOST_ON_A_GPU) if device == "cuda" else cores()
    return this_process() if workers == 1 else process_pool(workers)


def _is_full(jobs: int, size: int, pool: Workers) -> bool:
    return jobs > _AHEAD_FOR_A_WORKER * pool.size or (jobs > pool.size and size > _BYTES_AHEAD)


def _start(tag: Tag, unread: Unread | Failure, recipe: Recipe, pool: Workers, keeper: Keeper[Kept]) -> _Job[Tag, Kept]:
    if isinstance(unread, Failure):
        return _Job(tag, unread)
    ticket = recipe.ticket(unread)
    if (earlier := keeper.recall(ticket)) is not None:
        return _Job(tag, earlier, size=len(earlier) if isinstance(earlier, bytes) else 0)
    return _Job(tag, pool.submit(partial(recipe, unread, keeper.pack)), ticket, len(unread.data))


def _finish(job: _Job[Tag, Kept], pool: Workers, keeper: Keeper[Kept]) -> tuple[Tag, Kept | Failure]:
    if not isinstance(job.result, Future):
        return job.tag, job.result
    assert job.ticket
    try:
        result = job.result.result()
    except pool.crash:
        cause = GlossatorError("the process that analysed it died; it may have run out of memory")
        result = Failure(job.ticket.name, cause)
    # A failure is not kept, and so is tried again, since its cause may be mended.
    return job.tag, result if isinstance(result, Failure) else keeper.keep(job.ticket, result)
