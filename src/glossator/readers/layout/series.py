"""Numbers that count up through a text at an even pace, as those of its pages do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import log
from typing import NamedTuple

_RIVALS = 3  # the latest places of a number, one of which the next may follow


class Count(NamedTuple):
    place: int
    number: int
    form: str = ""
    """What stands beside the number, which is the same on every page."""
    weight: float = 1


@dataclass(frozen=True, slots=True)
class _Series:
    """By its last member. Series that start alike share their start."""

    last: Count
    score: float
    pace: float = 0
    earlier: "_Series | None" = None


def find_series(counts: Iterable[Count], shortest_page: int, longest_page: int) -> Iterator[list[Count]]:
    """The best series first; no two share a member. One may pass over a number. `counts` come in the text's order."""
    ending: defaultdict[tuple[str, int], list[_Series]] = defaultdict(list)
    for count in counts:
        best = _Series(count, count.weight)
        for step in (1, 2):
            for earlier in ending.get((count.form, count.number - step), [])[-_RIVALS:]:
                pace = (count.place - earlier.last.place) / step
                if shortest_page <= pace <= longest_page:
                    uneven = abs(log(pace / earlier.pace)) if earlier.pace else 0
                    score = earlier.score + count.weight / step - min(uneven, 2) / 2 - pace / longest_page / 4
                    best = max(best, _Series(count, score, pace, earlier), key=lambda one: one.score)
        ending[count.form, count.number].append(best)

    used: set[int] = set()
    for end in sorted((one for rivals in ending.values() for one in rivals), key=lambda one: -one.score):
        members = []
        link: _Series | None = end
        while link and id(link) not in used:
            used.add(id(link))
            members.append(link.last)
            link = link.earlier
        if not link:  # or else it is a branch of a better one
            yield members[::-1]
