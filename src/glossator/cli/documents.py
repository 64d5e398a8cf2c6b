"""Where a command's documents come from."""

import logging
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import count, groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from glossator.cli.overlap import is_same_file, is_standard_output
from glossator.cli.streams import complain
from glossator.document import Document, Failure, Jurisdiction, Stage
from glossator.models.folder import Device
from glossator.writers import json
from glossator.writers.wording import printable

if TYPE_CHECKING:
    from rich.progress import Progress

    from glossator.archives.journal import Journal
    from glossator.filing import Filed
    from glossator.library.library import Library

Result = TypeVar("Result")
Paths = Annotated[
    list[Path], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.", readable=False)
]
JurisdictionOption = Annotated[
    Jurisdiction | None, typer.Option(help="Vietnam or India. Detected for each document if not given.")
]
Models = Annotated[
    list[Path] | None,
    typer.Option("--model", metavar="DIR", help="A model from `glossator train`; once for each task."),
]
Workers = Annotated[
    int | None, typer.Option("--workers", "-j", min=1, metavar="N", help="Processes. Default: one for each core.")
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the workers of this Dask scheduler, as tcp://HOST:8786.")
]
DeviceOption = Annotated[Device, typer.Option(help="Where the models run. cuda needs onnxruntime-gpu.")]


class Documents(ExitStack):
    """The analysed documents of a command's paths. Failures are reported as they happen, and counted.

    To read no document is a failure too. Leaving its `with` block stops the workers.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        jurisdiction: Jurisdiction | None = None,
        models: Sequence[Path] | None = None,
        output: Path | None = None,
        *,
        workers: int | None = None,
        cluster: str | None = None,
        device: Device = "cpu",
        skip: Sequence[Stage] = (),
        words: int | None = None,
    ) -> None:
        from glossator.archives.recipe import Recipe

        super().__init__()
        if workers and cluster is not None:
            raise typer.BadParameter("a cluster has its own workers; leave this out", param_hint="--workers")
        if cluster is not None:
            logging.disable(logging.ERROR)  # Dask logs a traceback for what is then reported in one line
        self._paths, self._workers, self._cluster = paths, workers, cluster
        if output and output.is_file() and any(is_same_file(file, output) for file in self._files()):
            raise typer.BadParameter(f"{printable(str(output))} is one of the inputs", param_hint="--output")
        for path in paths:  # an empty one is only what a wildcard made of `> out.jsonl`
            if is_standard_output(path) and path.stat().st_size:
                raise typer.BadParameter(f"{printable(str(path))} is also standard output", param_hint="PATH")
        self.one_file = len(paths) == 1 and next(self._files(), None) == paths[0]
        self.failed, self._numbers = 0, count(2)
        self._recipe = Recipe.of(jurisdiction, models or (), device, skip, words)
        self._prints_to_terminal = output is None and sys.stdout.isatty()

    def __iter__(self) -> Iterator[Document]:
        return map(json.decode, self.lines())

    def lines(self, journal: "Journal | None" = None) -> Iterator[bytes]:
        """Each document as a line of JSON; or its brief, if `words` were given."""
        from glossator.archives import archive

        keeper = archive.KeepsNothing() if journal is None else journal
        return self._watched(archive.run(self._files(), self._recipe, self._workers, self._cluster, keeper))

    def filed_in(self, library: "Library") -> Iterator["Filed"]:
        from glossator import filing

        return self._watched(filing.run(library, self._files(), self._recipe, self._workers, self._cluster))

    def _watched(self, results: Generator[tuple[Path, Result | Failure], None, None]) -> Iterator[Result]:
        self.enter_context(closing(results))
        shows_progress = sys.stderr.isatty() and not (self.one_file and self._prints_to_terminal)
        progress = self._progress() if shows_progress else None
        is_empty = True
        for _, group in groupby(results, key=itemgetter(0)):
            is_empty = False
            yield from self._reported(map(itemgetter(1), group), progress)
            if progress:
                progress.advance(progress.task_ids[0])
        if is_empty:
            self.fail(f"{', '.join(map(str, self._paths))}: no document to read, besides what this command writes")

    def fail(self, message: str) -> None:
        self.failed += 1
        complain(message)

    def _files(self) -> Iterator[Path]:
        """Listed afresh each time, since an archive's list of files need not fit in memory."""
        from glossator.readers import find_files

        return (file for file in find_files(self._paths) if not is_standard_output(file))

    def _progress(self) -> "Progress":
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        console = Console(stderr=True, soft_wrap=True)
        progress = self.enter_context(Progress(*columns, console=console, transient=True, redirect_stdout=False))
        progress.add_task("Reading", total=sum(1 for _ in self._files()))
        return progress

    def _reported(self, results: Iterator[Result | Failure], progress: "Progress | None") -> Iterator[Result]:
        paused = progress if self._prints_to_terminal else None
        for result in results:
            if progress:  # the bar counts files, and one may hold many documents
                progress.update(progress.task_ids[0], description=f"Reading document {next(self._numbers):,}")
            if isinstance(result, Failure):
                self.fail(str(result))
                continue
            if paused:
                paused.stop()  # or the bar would be drawn into the results
            yield result
            if paused:
                paused.start()
