"""Where a command's documents come from, and where its results and complaints go."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TextIO, TypeVar

import typer

from glossator.document import Document, Failure
from glossator.writers.files import write_whole
from glossator.writers.wording import printable

if TYPE_CHECKING:
    from rich.progress import Progress

Format = TypeVar("Format", bound=str)
Paths = Annotated[
    list[Path], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.", readable=False)
]
JurisdictionOption = Annotated[
    Literal["vn", "in"] | None, typer.Option(help="Vietnam or India. Detected for each document if not given.")
]
Models = Annotated[
    list[Path] | None,
    typer.Option("--model", metavar="DIR", help="A model from `glossator train`; once for each task."),
]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file, whole or not at all.")]


def complain(message: str) -> None:
    print(f"glossator: {printable(message)}", file=sys.stderr)


class Documents:
    """The analysed documents of a command's paths. Failures are reported as they happen, and counted."""

    def __init__(
        self,
        paths: Sequence[Path],
        jurisdiction: Literal["vn", "in"] | None = None,
        models: Sequence[Path] | None = None,
        output: Path | None = None,
    ) -> None:
        from glossator.analyzer import Analyzer
        from glossator.readers import find_files

        self.files = list(find_files(paths))
        if output and output.is_file() and any(file.exists() and file.samefile(output) for file in self.files):
            raise typer.BadParameter(f"{printable(str(output))} is one of the inputs", param_hint="--output")
        self.one_file = len(paths) == 1 and self.files == list(paths)
        self.failed = 0
        self._analyzer = Analyzer(jurisdiction, models or ())
        self._prints_to_terminal = output is None and sys.stdout.isatty()

    def leave_out(self, library: Path) -> None:
        """A library may lie in the folder that is being added to it."""
        own = {Path(f"{library.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")}
        self.files = [
            file for file in self.files if not file.name.startswith(library.name) or file.resolve() not in own
        ]

    def __iter__(self) -> Iterator[Document]:
        for _, documents in self.by_file():
            yield from documents

    def by_file(self) -> Iterator[tuple[Path, Iterator[Document]]]:
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        shown = not self.one_file and sys.stderr.isatty()
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        console = Console(stderr=True, soft_wrap=True)
        with Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=not shown) as progress:
            for file in progress.track(self.files, description="Reading"):
                yield file, self._analyze(file, progress if shown and self._prints_to_terminal else None)

    def _analyze(self, file: Path, paused: "Progress | None") -> Iterator[Document]:
        for result in self._analyzer.stream(file):
            if isinstance(result, Failure):
                self.fail(str(result))
                continue
            if paused:
                paused.stop()  # or the bar would be drawn into the results
            yield result
            if paused:
                paused.start()

    def fail(self, message: str) -> None:
        self.failed += 1
        complain(message)


def format_of(output: Path | None, by_suffix: Mapping[str, Format], plain: Format) -> Format:
    """The format that an output file's name asks for."""
    suffix = output.suffix.lower() if output else ""
    if suffix in (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".parquet"):
        raise typer.BadParameter(f"cannot write {suffix}; use .txt, {', '.join(by_suffix)}", param_hint="--output")
    return by_suffix.get(suffix, plain)


@contextmanager
def open_output(path: Path | None, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Standard output, or a file that takes its place on disk only once it is complete."""
    if path is None or path == Path("-"):
        yield sys.stdout
        sys.stdout.flush()
        return
    with write_whole(path, encoding) as stream:
        yield stream
