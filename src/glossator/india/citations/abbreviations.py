"""The data files of abbreviations, and patterns that find an abbreviation however it is punctuated."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def load(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


def squeeze(abbreviation: str) -> str:
    return re.sub(r"[\s.]", "", abbreviation)


def any_of(abbreviations: Iterable[str]) -> str:
    """A pattern for any of them, longest first, with a stop and a space allowed before each capital."""
    pieces = (re.findall(r"[A-Z][^A-Z\s]*|[^A-Z\s]+", abbreviation) for abbreviation in abbreviations)
    ordered = sorted(pieces, key=lambda parts: (-len("".join(parts)), parts))
    return "(?:" + "|".join(r"\.?\s?".join(map(re.escape, parts)) for parts in ordered) + r")(?![A-Za-z])"
