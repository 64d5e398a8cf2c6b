"""JSON and JSON Lines."""

import re
from collections.abc import Iterable
from typing import Any, TextIO

import msgspec

from glossator.document import Document

# Controls, line separators and direction marks, in UTF-8. JSON allows them raw, but terminals obey some and
# `splitlines` breaks at others.
_UNSAFE = re.compile(rb"\x7f|\xc2[\x80-\x9f]|\xe2(?:\x80[\xa8-\xae]|\x81[\xa6-\xa9])")


def encode(value: Any) -> bytes:
    """Records, or plain values, as one line of JSON."""
    return _UNSAFE.sub(lambda character: b"\\u%04x" % ord(character[0].decode()), msgspec.json.encode(value))


def decode(line: bytes) -> Document:
    return msgspec.json.decode(line, type=Document)


def write_lines(lines: Iterable[bytes], stream: TextIO) -> None:
    for line in lines:
        stream.buffer.write(line + b"\n")
        stream.flush()


def write(values: Iterable[Any], stream: TextIO, single: bool = False) -> None:
    """An array, written as its values come; or, if `single`, the one value by itself."""
    indented = (msgspec.json.format(encode(value), indent=2).decode() for value in values)
    if single:
        stream.writelines(f"{value}\n" for value in indented)
        return
    stream.write("[")
    for i, value in enumerate(indented):
        stream.write(f"{',' if i else ''}\n{value}")
    stream.write("\n]\n")
