"""The facts about national laws that ship with Glossator. They answer for the laws whose text a library lacks."""

import gzip
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path

import msgspec

from glossator.document import Effect, Identity
from glossator.library.handles import aliases, as_target

FILE = Path(__file__).with_name("catalogue.json.gz")
COPY = "catalogue"
"""Stands where the id of a text's copy would."""
Deed = tuple[str, Effect]
"""The key of an acting law, and what it does. The effect has no words, so its `exception` is empty if it has one."""


@dataclass(frozen=True)
class Catalogue:
    """Most of it stays undecoded until it is asked for."""

    as_of: date | None = None
    """The day of its newest law."""
    laws: dict[str, Identity] = field(default_factory=dict)
    """Those that are not `enacted` are known only from other documents' citations."""
    deeds: dict[str, msgspec.Raw] = field(default_factory=dict)
    """By the handle of their target."""
    outlines: dict[str, msgspec.Raw] = field(default_factory=dict)

    def deeds_on(self, handles: Sequence[str]) -> Iterator[Deed]:
        for handle in filter(self.deeds.__contains__, handles):
            yield from msgspec.json.decode(self.deeds[handle], type=list[Deed])

    def outline(self, key: str) -> list[tuple[str, int, int]]:
        """Down to the articles, and only of a law that has lost whole chapters or sections."""
        return msgspec.json.decode(self.outlines.get(key, b"[]"), type=list[tuple[str, int, int]])

    def aliases(self, key: str) -> list[str]:
        return aliases(as_target(self.laws[key])) if key in self.laws else []

    def keys_called(self, alias: str) -> Sequence[str]:
        return self._keys.get(alias, ())

    def aliases_starting(self, prefix: str) -> Iterator[str]:
        later = self._aliases[bisect_left(self._aliases, prefix) :]
        return takewhile(lambda alias: alias.startswith(prefix), later)

    @cached_property
    def reported(self) -> frozenset[str]:
        """The keys of the amending laws that its laws mention. Of some it knows nothing else."""
        reports = (effect.reported_of for _, effect in self.deeds_on(list(self.deeds)))
        return frozenset(amender.key for amender in reports if amender and amender.key)

    @cached_property
    def _keys(self) -> dict[str, list[str]]:
        keys: dict[str, list[str]] = {}
        for key in self.laws:
            for alias in self.aliases(key):
                keys.setdefault(alias, []).append(key)
        return keys

    @cached_property
    def _aliases(self) -> list[str]:
        return sorted(self._keys)


@cache
def built_in() -> Catalogue:
    return msgspec.json.decode(gzip.decompress(FILE.read_bytes()), type=Catalogue)
