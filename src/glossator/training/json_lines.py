"""A corpus with a line of JSON for each judgment."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from glossator.errors import CorpusError

Line = TypeVar("Line")


def read_lines(corpus: Path, split: str, kind: type[Line]) -> Iterator[tuple[str, Line]]:
    """Of a file, or of a folder's file of that split: each line's place, for a message, and its record."""
    file = corpus / f"{split}.jsonl" if corpus.is_dir() else corpus
    try:
        lines = file.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()
    except OSError as error:
        raise CorpusError(f"{file}: {error.strerror}") from error
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                yield f"{file}:{number}", msgspec.json.decode(line, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise CorpusError(f"{file}:{number}: {error}") from error
