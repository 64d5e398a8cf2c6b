"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterable
from typing import Any, TextIO

# json leaves these raw, but terminals obey some and `splitlines` breaks at others.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def dumps(value: Any, indent: int | None = None) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _UNSAFE.sub(lambda character: f"\\u{ord(character[0]):04x}", text)


def write_lines(values: Iterable[Any], stream: TextIO) -> None:
    for value in values:
        stream.write(dumps(value) + "\n")
        stream.flush()


def write(values: Iterable[Any], stream: TextIO, single: bool = False) -> None:
    """An array, written as its values come; or, if `single`, the one value by itself."""
    if single:
        stream.writelines(dumps(value, indent=2) + "\n" for value in values)
        return
    stream.write("[")
    for i, value in enumerate(values):
        stream.write(("," if i else "") + "\n" + dumps(value, indent=2))
    stream.write("\n]\n")
