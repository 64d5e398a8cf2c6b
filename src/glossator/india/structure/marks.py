"""The quotation marks of a sentence. Many are lost, doubled or spaced wrongly, so they are evidence and no more."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from glossator.india.structure.sentences import EMPHASIS_NOTE

# A single mark is told from an apostrophe by what stands beside it.
_MARK = re.compile(r"""[“”"‘]|’(?!\w)""")
_BEFORE_WORDS = re.compile(r"[\W\d]{0,10}+|\(?[a-z]{1,4}[.)]\W{0,3}")
_AFTER_WORDS = re.compile(rf"[\W\d]{{0,10}}?(?:{EMPHASIS_NOTE.pattern})?")


@dataclass(frozen=True, slots=True)
class Marks:
    starts: bool = False
    """An opening mark stands before its first word."""
    ends: bool = False
    """A closing mark stands after its last."""
    opened: int = 0
    """The quotations that it leaves open."""
    closed: int = 0
    """Those of earlier sentences that it closes."""
    share: float = 0
    """How much of it is within marks."""
    is_curled: bool = False
    """The first that it leaves open is “, which cannot be mistaken for a closing mark or an apostrophe."""


_UNMARKED = Marks()


def read_marks(sentence: str) -> Marks:
    found = list(_MARK.finditer(sentence))
    if not found:
        return _UNMARKED
    pending: list[re.Match[str]] = []
    within: list[tuple[int, int]] = []
    starts, ends, closed = False, False, 0
    for mark in found:
        is_first = bool(_BEFORE_WORDS.fullmatch(sentence, 0, mark.start()))
        is_last = bool(_AFTER_WORDS.fullmatch(sentence, mark.end()))
        if mark[0] in "“‘" or (mark[0] == '"' and _opens(mark, is_first, is_last, bool(pending))):
            pending.append(mark)
            starts |= is_first
        elif mark[0] != "’" or is_last or (pending and pending[-1][0] == "‘"):
            closed += not pending
            start = pending.pop().start() if pending else 0
            while within and within[-1][0] >= start:
                within.pop()
            within.append((start, mark.end()))
            ends |= is_last
    rest = pending[0].start() if pending else len(sentence)
    length = len(sentence) - rest + sum(end - start for start, end in within if start < rest)
    return Marks(starts, ends, len(pending), closed, length / len(sentence), sentence.startswith("“", rest))


def _opens(mark: re.Match[str], is_first: bool, is_last: bool, is_open: bool) -> bool:
    """Whether a straight mark opens. Scans put spaces on either side of one, so its place counts for more."""
    if is_first or is_last:
        return is_first
    before, after = mark.string[mark.start() - 1], mark.string[mark.end()]
    if before in " \n(:-" and after.isalnum():
        return True
    return not is_open and after not in ",;" and before in " :-" and mark.string[mark.start() - 2] not in ".?"


def enclosed(marks: Sequence[Marks]) -> list[bool]:
    """Whether each sentence starts between a mark that was left open and the one that closes it."""
    pending: list[int] = []
    changes = [0] * (len(marks) + 1)
    for at, one in enumerate(marks):
        for _ in range(min(one.closed, len(pending))):
            changes[pending.pop() + 1] += 1
            changes[at + 1] -= 1
        pending += [at] * one.opened
    return [depth > 0 for depth in accumulate(changes[:-1])]
