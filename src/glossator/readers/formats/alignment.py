"""Match two readings of the same paragraphs in linear time. difflib's is quadratic among cells that are alike."""

from collections.abc import Sequence


def counterparts(ours: Sequence[str], theirs: Sequence[str]) -> list[range]:
    """The index among `theirs` of each of `ours`; an empty range, at its place, for one that they lack."""
    found: list[range] = []
    their_start = 0
    while (start := len(found)) < len(ours):
        end, their_end = _next_agreement(ours, theirs, start, their_start)
        # Those on which the readings differ are paired as far as both have some.
        found += (
            range(min(i, their_end), min(i + 1, their_end)) for i in range(their_start, their_start + end - start)
        )
        if end < len(ours):
            found.append(range(their_end, their_end + 1))
        their_start = their_end + 1
    return found


def _next_agreement(ours: Sequence[str], theirs: Sequence[str], start: int, their_start: int) -> tuple[int, int]:
    seen: dict[str, int] = {}
    their_seen: dict[str, int] = {}
    for step in range(max(len(ours) - start, len(theirs) - their_start)):
        i, j = start + step, their_start + step
        if j < len(theirs):
            their_seen.setdefault(theirs[j], j)
        if i < len(ours):
            seen.setdefault(ours[i], i)
            if ours[i] in their_seen:
                return i, their_seen[ours[i]]
        if j < len(theirs) and theirs[j] in seen:
            return seen[theirs[j]], j
    return len(ours), len(theirs)
