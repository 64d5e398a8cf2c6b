"""Read a stored text from its start, and no further than is needed. Its analysis, which follows it, stays packed."""

import json
import re
import sqlite3
import zlib
from collections.abc import Iterator
from typing import NamedTuple

_FIRST_BYTES, _GROWTH = 2048, 6
_TEXT = re.compile(rb'"text": ?"((?:[^"\\]++|\\u[0-9a-fA-F]{4}|\\[^u])*+)(")?')


class Opening(NamedTuple):
    text: str
    is_whole: bool


def of(connection: sqlite3.Connection, entry: int) -> Iterator[Opening]:
    """Ever longer, until one is the whole text."""
    unpacker, unpacked, size = zlib.decompressobj(), b"", _FIRST_BYTES
    with connection.blobopen("contents", "document", entry, readonly=True) as packed:
        while piece := packed.read(size):
            unpacked += unpacker.decompress(piece)
            size *= _GROWTH
            if found := _TEXT.search(unpacked):
                # A piece may end in the middle of a character.
                yield Opening(json.loads(f'"{found[1].decode(errors="ignore")}"'), is_whole=bool(found[2]))
                if found[2]:
                    return
