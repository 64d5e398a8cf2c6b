"""Where a command's results and complaints go."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO, TypeVar

import typer

from glossator.errors import OutputError
from glossator.writers.files import SUFFIXES, check_output, write_whole
from glossator.writers.wording import printable

Format = TypeVar("Format", bound=str)
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file, whole or not at all.")]


def complain(message: str) -> None:
    print(f"glossator: {printable(message)}", file=sys.stderr)


def format_of(output: Path | None, given: Format | None, formats: Sequence[Format]) -> Format:
    """The format given, else the one that the output's name asks for, else the first. The name must suit it."""
    suffix = output.suffix.lower() if output else ""
    form = given or next((form for form in formats if suffix in SUFFIXES.get(form, ())), formats[0])
    try:
        if output:
            check_output(output, form)
    except OutputError as error:
        raise typer.BadParameter(printable(str(error)), param_hint="--output") from None
    return form


def is_replaceable(output: Path | None) -> bool:
    """Whether the output is a file, and not standard output, a device or a pipe."""
    return output is not None and output != Path("-") and (output.is_file() or not output.exists())


def refuse_terminal(output: Path | None, binary_format: str) -> None:
    if not is_replaceable(output) and sys.stdout.isatty():
        raise typer.BadParameter(f"{binary_format} is not for a terminal; name a file", param_hint="--output")


@contextmanager
def open_output(path: Path | None, encoding: str = "utf-8", scratch: Path | None = None) -> Iterator[TextIO]:
    """Standard output, or a file that takes its place on disk only once it is complete."""
    if path is None or path == Path("-"):
        yield sys.stdout
        sys.stdout.flush()
        return
    with write_whole(path, encoding, scratch) as stream:
        yield stream
