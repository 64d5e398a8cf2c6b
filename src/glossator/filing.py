"""Fill a library from files, and analyse only those that it does not have yet."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from glossator import readers
from glossator.analyzer import Input
from glossator.archives import archive
from glossator.archives.recipe import Recipe, Ticket
from glossator.document import Failure, Jurisdiction
from glossator.library.intake import Intake
from glossator.library.library import Library
from glossator.library.parcel import Parcel
from glossator.library.sources import Stamp
from glossator.library.store import Outcome
from glossator.models.folder import Device
from glossator.readers.draft import Unread


class Filed(NamedTuple):
    source: str
    outcome: Outcome


def add_archive(
    library: Library,
    paths: Input | Iterable[Input],
    *,
    jurisdiction: Jurisdiction | None = None,
    models: Input | Iterable[Input] = (),
    device: Device = "cpu",
    workers: int | None = None,
    cluster: str | None = None,
) -> list[Filed | Failure]:
    """Add files and folders as `glossator add` does. The options are those of `analyze_archive`."""
    files = readers.find_files(paths)
    return [result for _, result in run(library, files, Recipe.of(jurisdiction, models, device), workers, cluster)]


def run(
    library: Library, files: Iterable[Path], recipe: Recipe, workers: int | None, cluster: str | None
) -> Generator[tuple[Path, Filed | Failure], None, None]:
    intake = library.intake()
    with closing(archive.run(_without(library.path, files), recipe, workers, cluster, _Keeper(intake))) as results:
        for file, group in groupby(results, key=itemgetter(0)):
            is_whole = True
            for _, result in group:
                is_whole &= not isinstance(result, Failure)
                yield file, result
            intake.finish(readers.name_of(file), is_whole)


def run_labelled(
    library: Library, label: str, documents: Iterator[tuple[str, Unread]], recipe: Recipe, workers: int | None
) -> Generator[tuple[str, Filed | Failure], None, None]:
    """For documents that come from no file. Their names start with the label, and each has a tag for its result."""
    intake = library.intake()
    with intake.without_waiting_for_the_disk():
        yield from archive.run_tagged(documents, recipe, workers, None, _Keeper(intake))
    intake.finish(label)


def _without(library: Path, files: Iterable[Path]) -> Iterator[Path]:
    """A library may lie in the folder that is being added to it."""
    own = {Path(f"{library.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")}
    return (file for file in files if not (file.name.startswith(library.name) and file.resolve() in own))


class _Keeper:
    pack = staticmethod(Parcel.of)

    def __init__(self, intake: Intake) -> None:
        self._intake = intake

    def recall(self, ticket: Ticket) -> Filed | None:
        outcome = self._intake.recall(ticket.name, ticket.is_row, Stamp(ticket.digest, ticket.recipe))
        return Filed(ticket.name, outcome) if outcome else None

    def keep(self, ticket: Ticket, document: Parcel) -> Filed:
        return Filed(ticket.name, self._intake.add(document, Stamp(ticket.digest, ticket.recipe)))
