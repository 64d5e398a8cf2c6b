"""Corpora and predictions in JSON: a line for each document, or one list of them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from glossator.errors import CorpusError, ReadError
from glossator.readers.formats import plain

Line = TypeVar("Line")
_SPACE = re.compile(r"\s*")
_KINDS = {"str": "text", "int": "a whole number", "float": "a number", "array": "a list", "object": "an object"}


def read_lines(corpus: Path, split: str, kind: type[Line]) -> Iterator[tuple[str, Line]]:
    """Of a file, or of a folder's file of that split: each document's place, for a message, and its record."""
    file = corpus / f"{split}.jsonl" if corpus.is_dir() else corpus
    for line, value in read_values(file):
        yield f"{file}:{line}", converted(f"{file}:{line}", value, kind)


def read_values(file: Path) -> Iterator[tuple[int, Any]]:
    """The values that follow one another in a file, or the items of its list, each with the line on which it starts."""
    source, line, last = _text(file), 1, 0
    try:
        for start, value in _values(source):
            line, last = line + source.count("\n", last, start), start
            yield line, value
    except json.JSONDecodeError as error:
        fault = "is cut short" if error.msg.startswith("Unterminated") or error.pos == len(source) else "is not JSON"
        raise CorpusError(f"{file}:{error.lineno}: {fault}, from column {error.colno}") from error
    except (RecursionError, ValueError) as error:
        raise CorpusError(f"{file}:{line}: what follows is nested too deeply, or has an endless number") from error


def converted(place: str, value: Any, kind: type[Line]) -> Line:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `$.")
        where = f'"{path.rstrip("`")}"' if path else "it"
        if missing := re.search("missing required field `(.*)`", fault):
            fault = f'has no "{missing[1]}"'
        elif expected := re.match(r"Expected `(\w+)[^`]*`, got", fault):
            fault = f"is not {_KINDS.get(expected[1], 'of the right kind')}"
        else:
            fault = f"cannot be {fault.partition('enum value ')[2][:60] or 'what it is'}"
        raise CorpusError(f"{place}: {where} {fault}") from error


def _text(file: Path) -> str:
    try:
        with file.open("rb") as stream, plain.open_text(stream) as text:
            return text.read().rstrip()
    except OSError as error:
        raise CorpusError(f"{file}: {error.strerror or 'is not a file that can be read'}") from error
    except (ReadError, UnicodeError) as error:
        raise CorpusError(f"{file}: not text in one encoding; give JSON in UTF-8") from error


def _values(source: str) -> Iterator[tuple[int, Any]]:
    def skip(at: int) -> int:
        return _SPACE.match(source, at).end()  # type: ignore[union-attr]

    decoder, at = json.JSONDecoder(), skip(0)
    if not source.startswith("[", at):
        while at < len(source):
            value, end = decoder.raw_decode(source, at)
            yield at, value
            at = skip(end)
        return
    for value in decoder.decode(source):
        at = skip(at + 1)  # past the bracket or the comma
        yield at, value
        at = skip(decoder.raw_decode(source, at)[1])
