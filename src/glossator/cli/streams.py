"""Where a command's results and complaints go."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO, TypeVar

import typer

from glossator.writers.files import write_whole
from glossator.writers.wording import printable

Format = TypeVar("Format", bound=str)
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file, whole or not at all.")]


def complain(message: str) -> None:
    print(f"glossator: {printable(message)}", file=sys.stderr)


def format_of(output: Path | None, by_suffix: Mapping[str, Format], plain: Format) -> Format:
    """The format that an output file's name asks for."""
    suffix = output.suffix.lower() if output else ""
    if suffix in (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".parquet") and suffix not in by_suffix:
        raise typer.BadParameter(f"cannot write {suffix}; use .txt, {', '.join(by_suffix)}", param_hint="--output")
    return by_suffix.get(suffix, plain)


def is_replaceable(output: Path | None) -> bool:
    """Whether the output is a file, and not standard output, a device or a pipe."""
    return output is not None and output != Path("-") and (output.is_file() or not output.exists())


@contextmanager
def open_output(path: Path | None, encoding: str = "utf-8", scratch: Path | None = None) -> Iterator[TextIO]:
    """Standard output, or a file that takes its place on disk only once it is complete."""
    if path is None or path == Path("-"):
        yield sys.stdout
        sys.stdout.flush()
        return
    with write_whole(path, encoding, scratch) as stream:
        yield stream
