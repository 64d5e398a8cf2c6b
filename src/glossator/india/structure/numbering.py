"""Which numbers are an opinion's own, among those of its lists, notes and quotations. No number beats a wrong one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf

from glossator.india.structure.passages import Passage

_LONGEST_STEP = 3
"""A number or two may be missing, or lost within a line."""
# A number in the sequence earns 1, less its doubt and these. So a jump needs three numbers to bear it out.
_STEP, _JUMP, _OTHER_STYLE = 0.4, 2.3, 1.2
_FEWEST_ROWS = 7
"""Fewer numbers without prose may be "1. Delay condoned. 2. Leave granted." and the like."""


@dataclass(frozen=True, slots=True)
class _Candidate:
    at: int
    """Its passage."""
    number: int
    style: str | None
    """None for "5.1", which may stand for a paragraph 5 of any style."""
    doubt: float


@dataclass(frozen=True, slots=True)
class _Chain:
    score: float
    last: _Candidate
    style: str | None
    earlier: "_Chain | None"


def own_numbers(passages: Sequence[Passage], quoted: Sequence[bool]) -> dict[int, str]:
    """The number of each passage that opens a paragraph or a sub-paragraph. `quoted` is what is known so far."""
    sequence = {one.at for one in _sequence(_candidates(passages, quoted))}
    own: dict[int, str] = {}
    whole, parts = None, [0]
    for at, passage in enumerate(passages):
        if not (number := passage.number):
            continue
        its_parts = [int(part) for part in number.part.split(".")[1:]]
        is_part = number.whole == whole and its_parts > parts and not (number.is_marked or quoted[at])
        if at in sequence or (is_part and its_parts[0] - sum(parts[:1]) <= _LONGEST_STEP):
            own[at] = f"{number.whole}{number.part}"
            whole, parts = number.whole, its_parts
    return own


def own_paragraphs(passages: Sequence[Passage], quoted: Sequence[bool]) -> Iterator[tuple[str, range]]:
    """Each one's number and passages. It stops at the next, or at one that may have been missed."""
    own = own_numbers(passages, quoted)
    rows = _rows(passages)
    numbers = {
        at: one.number
        for at, one in enumerate(passages)
        if one.number and not (one.number.part or quoted[at] or at in rows)
    }
    styles = Counter(numbers[at].style for at in own if at in numbers)
    style = max(styles, key=styles.__getitem__, default=None)
    for start, stop in pairwise([*own, len(passages)]):
        lowest, highest = (int(own[at].partition(".")[0]) if at in own else inf for at in (start, stop))
        missed = (
            at
            for at in range(start + 1, stop)
            if at in numbers and numbers[at].style == style and lowest < numbers[at].whole < highest
        )
        yield own[start], range(start, next(missed, stop))


def _rows(passages: Sequence[Passage]) -> set[int]:
    """The passages that open a table's rows: many numbers with no prose among them."""
    stretches = groupby(range(len(passages)), lambda at: passages[at].is_prose)
    numbered = ([at for at in stretch if passages[at].number] for is_prose, stretch in stretches if not is_prose)
    return {at for rows in numbered if len(rows) >= _FEWEST_ROWS for at in rows}


def _candidates(passages: Sequence[Passage], quoted: Sequence[bool]) -> Iterator[_Candidate]:
    rows = _rows(passages)
    for at, passage in enumerate(passages):
        number = passage.number
        if not number or number.is_marked or number.part not in ("", ".1") or at in rows:
            continue
        doubt = max(  # that it opens a paragraph of the opinion's own
            0.95 * quoted[at],
            0.85 * (not passage.is_prose),
            0.5 * (number.style == "()"),
            0.4 * (at > 0 and passages[at - 1].leads_in),
            0.3 * (not passage.opens_line),
            0.9 * bool(number.part),
        )
        yield _Candidate(at, number.whole, None if number.part else number.style, doubt)


def _sequence(found: Iterator[_Candidate]) -> list[_Candidate]:
    """The rising sequence with the best score. Of two that score alike, the earlier."""
    ending_in: dict[int, dict[str | None, _Chain]] = {}
    latest: dict[tuple[int, str | None], _Candidate] = {}
    best: _Chain | None = None
    for one in found:
        near = [c for step in range(_LONGEST_STEP, 0, -1) for c in ending_in.get(one.number - step, {}).values()]
        far = [best] if best and best.last.number < one.number else []
        below = latest.get((one.number - 1, one.style))
        chain = max((_extended(earlier, one, below) for earlier in (*near, *far, None)), key=lambda c: c.score)
        rivals = ending_in.setdefault(one.number, {})
        if chain.style not in rivals or chain.score > rivals[chain.style].score:
            rivals[chain.style] = chain
        if chain.score > (best.score if best else 0):
            best = chain
        latest[one.number, one.style] = one
    sequence = []
    while best:
        sequence.append(best.last)
        best = best.earlier
    return sequence[::-1]


def _extended(earlier: _Chain | None, one: _Candidate, below: _Candidate | None) -> _Chain:
    """`below` is the latest candidate that `one` would follow in a run."""
    step = one.number - (earlier.last.number if earlier else 0)
    style = earlier.style if earlier else None
    cost = one.doubt + (0 if step == 1 else _STEP if 0 < step <= _LONGEST_STEP else _JUMP)
    if None not in (style, one.style) and style != one.style:
        cost += _OTHER_STYLE
    if step > 1 and below and (not earlier or below.at > earlier.last.at):
        cost += _JUMP  # it goes on with another run, which the sequence cannot join halfway
    score = round((earlier.score if earlier else 0) + 1 - cost, 2)
    return _Chain(score, one, style if one.style is None else one.style, earlier)
