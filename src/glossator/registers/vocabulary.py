"""What the phrases of `vocabulary.toml` mean."""

import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from glossator.vietnam.front import slug


@lru_cache(maxsize=1024)
def meaning(table: str, phrase: str) -> str | None:
    """The entry of a table that lists the whole phrase."""
    return phrases(table).get(plain(phrase))


@cache
def phrases(table: str) -> dict[str, str]:
    return {plain(phrase): entry for entry, listed in _tables()[table].items() for phrase in listed}


@lru_cache(maxsize=1024)
def is_listed(table: str, entry: str, phrase: str) -> bool:
    return plain(phrase) in map(plain, _tables()[table][entry])


def plain(phrase: str) -> str:
    """Dots and dashes alone are an empty cell. A sign such as "?" or "✓" is not."""
    return slug(unicodedata.normalize("NFC", phrase)) or phrase.strip(" .…-–—_/")


@cache
def _tables() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
