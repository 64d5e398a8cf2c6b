"""Know a passage again, in any copy and however it is parsed, from checksums that do not keep its words."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from glossator.vietnam.front import unaccent

_WORD = re.compile(r"[^\W\d_]+|\d+")
_LIST_MARK = re.compile(r"\W*+(?:(?:dieu \d+[a-z]?|\d+|[a-z])[.)] )?")
_OPTIONAL = frozenset(["so", "ngay", "thang", "nam"])  # "ngày 10 tháng 3 năm 2021" is also "10/03/2021"
_RUN = 3
_SLIPS = 0.15
"""The share of a passage's runs of words that typing or OCR may have spoilt."""


@dataclass(frozen=True, slots=True)
class Passage:
    length: int
    """In words."""
    runs: tuple[int, ...]
    """The checksum of each run of three words, sorted."""
    numbers: int
    numbers_checksum: int
    """With another number or date, it is another passage."""

    @classmethod
    def of(cls, text: str) -> Self:
        bare = unaccent(text)
        mark = _LIST_MARK.match(bare)
        words = [word for word, _ in _words(bare[mark.end() if mark else 0 :])]
        numbers = [word for word in words if word.isdecimal()]
        return cls(len(words), tuple(sorted(set(_runs(words)))), len(numbers), _checksum(numbers))

    def places_in(self, text: str) -> list[range]:
        """Where the text comes closest to it, if that is close enough."""
        found = _words(unaccent(text))
        words, own = [word for word, _ in found], set(self.runs)
        hits = [(at, run) for at, run in enumerate(_runs(words)) if run in own]
        inside: Counter[int] = Counter()
        windows, first = [], 0
        for at, run in hits:
            inside[run] += 1
            while at - hits[first][0] > self.length or inside[hits[first][1]] > 1:
                inside[gone := hits[first][1]] -= 1
                if not inside[gone]:
                    del inside[gone]
                first += 1
            windows.append(((len(inside), hits[first][0] - at), hits[first][0], at + _RUN))
        enough = max(len(own) / 2, len(own) - max(_RUN, _SLIPS * len(own)))
        best = max((closeness for closeness, _, _ in windows), default=(0, 0))  # the most runs in the fewest words
        return [
            range(found[start][1], found[end - 1][1] + 1)
            for closeness, start, end in windows
            if closeness == best
            and best[0] >= enough
            and self._has_its_numbers(words[max(0, start - _RUN) : end + _RUN])
        ]

    def _has_its_numbers(self, words: Sequence[str]) -> bool:
        return self.numbers_checksum in _runs([word for word in words if word.isdecimal()], self.numbers)


def share_of_words(one: str, other: str) -> float:
    """How much of the longer text's wording the two have in common."""
    first, second = (set(_runs([word for word, _ in _words(unaccent(text))])) for text in (one, other))
    return len(first & second) / max(len(first), len(second), 1)


def _words(bare: str) -> list[tuple[str, int]]:
    return [(word[0].lstrip("0") or "0", word.start()) for word in _WORD.finditer(bare) if word[0] not in _OPTIONAL]


def _runs(words: Sequence[str], length: int = _RUN) -> list[int]:
    return [_checksum(words[at : at + length]) for at in range(len(words) - length + 1)]


def _checksum(words: Sequence[str]) -> int:
    return zlib.crc32(" ".join(words).encode(errors="replace"))
