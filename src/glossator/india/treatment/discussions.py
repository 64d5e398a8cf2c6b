"""Gather all that a judgment says of a case: where it is named, and the sentences that may mean it without a name."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nsmallest
from itertools import accumulate

import numpy as np

from glossator.document import Outcome, Side, Target
from glossator.india.citations.courts import THIS_COURT
from glossator.india.grammar import rule
from glossator.india.precedent import SUPREME, rank
from glossator.india.treatment.statements import Statement
from glossator.models.treatment import OTHER_CASE, THIS_CASE, Remark, Wording
from glossator.text.tokens import NEWLINE, Tokens, fold_word

ANOTHER_COURT = "another court"
_LISTED = rule("(MARK | NUMBER | NEWLINE | <word.lists>){0,12}")
GRAVE = frozenset(["overrules", "condemns", "disagrees"])
_JUDGING = GRAVE | {"rejects", "doubts", "distinguishes", "adopts", "affirms", "reverses"}
_POINTING = frozenset(["points", "conflicts", "overrules"])
_LOSERS: dict[Outcome | None, Side] = {"allowed": "respondent", "dismissed": "petitioner"}
# In sentences that are not quoted: all of the next few are read, and then those with a cue.
_NEXT, _NEAR = 2, 12
_MOST_REMOTE, _MOST_REMARKS, _MOST_WORDS = 4, 20, 96


class Discussions:
    def __init__(
        self, statements: Sequence[Statement], tokens: Tokens, cases: Sequence[Target], outcome: Outcome | None
    ) -> None:
        self._loser = _LOSERS.get(outcome)
        self._statements, self._tokens, self._cases = statements, tokens, cases
        self._kinds = [set(statement.cues.values()) for statement in statements]
        self._mentions: list[list[int]] = [[] for _ in cases]
        for at, statement in enumerate(statements):
            for case in statement.cases:
                self._mentions[case].append(at)
        self._unquoted = [at for at, statement in enumerate(statements) if not statement.sentence.quoted]
        self._namings = list(accumulate((bool(s.cases) and not s.sentence.quoted for s in statements), initial=0))
        judging = [at for at in self._unquoted if self._kinds[at] & _JUDGING]
        self._pointing = [at for at in judging if self._kinds[at] & _POINTING]
        self._grave = [at for at in self._pointing if self._kinds[at] & GRAVE]
        self._seats = set(filter(None, map(_seat, cases)))
        self._of_seat: defaultdict[str | None, list[int]] = defaultdict(list)
        self._wording, self._with_lists = cache(self._word), cache(self._read_lists)
        for at in judging if self._seats else ():
            for seat in self._seats.intersection(self._wording(at, None).words):
                self._of_seat[seat].append(at)

    def of(self, case: int) -> dict[int, Remark]:
        """By the place of each statement, in order."""
        mentions = self._mentions[case]
        sides = {self._statements[at].sentence.argued_by for at in mentions} - {None}
        shared = [_standing(self._cases[case]), f"mentions {_grade(len(mentions))}"]
        shared += ["was argued"] * bool(sides) + ["by the loser"] * (sides == {self._loser})
        shared += ["by the winner"] * bool(self._loser and sides and self._loser not in sides)
        chosen = nsmallest(_MOST_REMARKS, set(self._candidates(case)), key=lambda at: self._remoteness(case, at))
        return {
            at: Remark(
                self._wording(at, case if case in self._statements[at].cases else None),
                (*shared, *self._traits(case, at)),
                self._statements[at].is_courts,
            )
            for at in sorted(chosen)
        }

    def _candidates(self, case: int) -> Iterator[int]:
        for at in self._mentions[case]:
            yield at
            if at and self._kinds[at - 1] & (_JUDGING | _POINTING):
                yield at - 1
            for step, later in enumerate(_after(self._unquoted, at, _NEAR)):
                if step < _NEXT or self._kinds[later] & (_JUDGING | _POINTING):
                    yield later
            for remote in (self._pointing, self._grave, self._of_seat[_seat(self._cases[case])]):
                yield from _after(remote, at, _MOST_REMOTE)

    def _remoteness(self, case: int, at: int) -> tuple[int, int]:
        """Of a case that is discussed at length, the gravest and the nearest sentences are read."""
        kinds, (_, distance) = self._kinds[at], self._anchor(case, at)
        weight = 2 * bool(kinds & GRAVE) + bool(kinds & _JUDGING) + bool(kinds & _POINTING) + ("overrules" in kinds)
        is_first = at == self._mentions[case][0]
        return _grade(abs(distance)) - 2 * (weight + self._statements[at].is_courts) - 9 * is_first, -at

    def _anchor(self, case: int, at: int) -> tuple[int, int]:
        """The case's last mention so far, or its next if that comes at once; and how many sentences lie from it."""
        mentions = self._mentions[case]
        place = bisect_right(mentions, at)
        last, following = mentions[max(0, place - 1)], mentions[min(place, len(mentions) - 1)]
        distance = bisect_right(self._unquoted, at) - bisect_right(self._unquoted, last)
        return (following, -1) if following == at + 1 and (not place or distance > _NEXT) else (last, distance)

    def _traits(self, case: int, at: int) -> Iterator[str]:
        statement, (anchor, distance) = self._statements[at], self._anchor(case, at)
        sentence, mentions = statement.sentence, self._mentions[case]
        if at == anchor:
            yield "noted" if case in statement.noted else "named"
            yield from ["first mention"] * (at == mentions[0])
        elif distance < 0:
            yield "before"
        else:
            yield f"after {_grade(distance)}"
            yield f"between {_grade(self._namings[at] - self._namings[anchor + 1])}"
            yield from ["names others"] * bool(statement.cases)
            yield from (f"mention {kind}" for kind in sorted(self._kinds[anchor]))
        yield from ["last mention"] * (anchor == mentions[-1])
        yield f"among {_grade(len(self._statements[anchor].cases))}"
        if seats := self._seats.intersection(self._wording(at, None).words):
            yield "its court" if _seat(self._cases[case]) in seats else ANOTHER_COURT
        yield from ["quoted"] * sentence.quoted + ["argued"] * bool(sentence.argued_by)
        yield from ["mention quoted"] * self._statements[anchor].sentence.quoted

    def _word(self, at: int, case: int | None) -> Wording:
        words, lists = self._with_lists(at)
        words = [*words, *[(THIS_CASE, "")] * (case in self._statements[at].noted)]
        for place, cases in lists.items():
            if case in cases:
                words[place] = (THIS_CASE, "")
        return Wording(*zip(*_shortened(words) or [("", "")], strict=True))

    def _read_lists(self, at: int) -> tuple[list[tuple[str, str]], dict[int, set[int]]]:
        """Cases that are listed together share a verb, so the list is one word. Also gives the cases of each."""
        statement = self._statements[at]
        words: list[tuple[str, str]] = []
        lists: defaultdict[int, set[int]] = defaultdict(set)
        start = statement.span.start
        for named in statement.named:
            if not (lists and _LISTED.fills(self._tokens, start, named.span.start)):
                words += [*self._plain(statement, start, named.span.start), (OTHER_CASE, "")]
            lists[len(words) - 1].add(named.case)
            start = named.span.stop
        return words + self._plain(statement, start, statement.span.stop), lists

    def _plain(self, statement: Statement, start: int, stop: int) -> list[tuple[str, str]]:
        written = enumerate(self._tokens.words(start, stop), start)
        return [(form(word), statement.cues.get(at, "")) for at, word in written if word != NEWLINE]


def form(word: str) -> str:
    return "0" if word.isdecimal() else fold_word(word)


def _shortened(words: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """A long sentence keeps the words nearest to the case's name and to its cues."""
    if len(words) <= _MOST_WORDS:
        return words
    centres = [at for at, (word, cue) in enumerate(words) if word == THIS_CASE or cue in _JUDGING] or [0]
    gaps = np.abs(np.subtract.outer(range(len(words)), centres)).min(axis=1)
    return [words[at] for at in np.sort(gaps.argsort(kind="stable")[:_MOST_WORDS]).tolist()]


def _after(places: Sequence[int], at: int, count: int) -> Sequence[int]:
    first = bisect_right(places, at)
    return places[first : first + count]


def _standing(case: Target) -> str:
    """A court calls itself "this Court", and most reported judgments are the Supreme Court's."""
    return f"rank {SUPREME if case.court == THIS_COURT else rank(case.court)}" if case.court else "no court"


def _seat(case: Target) -> str | None:
    """The word by which a High Court's view is known: "the Madras view"."""
    return case.court.split()[0].lower() if case.court and case.court.endswith(" High Court") else None


def _grade(count: int) -> int:
    """0, 1, 2, 3 to 4, 5 to 8, and so on."""
    return min(7, (count - 1).bit_length() + 1) if count else 0
