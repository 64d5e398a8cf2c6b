"""What the court held: its answer to each issue, and the ratio."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest

from glossator.document import Document, Sentence
from glossator.india.brief import answers, ratio
from glossator.india.brief.issues import Issue
from glossator.india.brief.rulings import find_directions, find_ruling
from glossator.india.brief.standing import leans, may_hold, only_directs, with_antecedent
from glossator.india.brief.terms import Terms
from glossator.india.brief.voices import Voice, voices
from glossator.india.brief.wording import Wording, read
from glossator.india.grammar import rule

_RELIEF = rule("(<issue.leans> | ~<issue.asks>{0,3} | <issue.whether> ANY{0,8}?) ','? <issue.relief>")
_FEWEST_REASONS, _MOST_REASONS = 4, 8
"""Counting the answers."""
_REASONS_BESIDE_ANSWERS = 3
"""There is room for so many, however many issues were answered."""
_CANDIDATES = 60
_STRETCH = 20
"""So many sentences away from every holding, a conclusion is likely to be on another ground."""
_REPEATS = 0.55
"""The share of a sentence's terms at which it only says again what another has said."""
_MERIT = 0.8
"""How much of being the ratio counts towards being an answer."""
# In log odds:
_LEAST_ANSWER, _CERTAIN_ANSWER, _TAKEN = 6, 8, -1
_LEAST_RATIO, _STRONG_RATIO, _CERTAIN_RATIO, _ANOTHER_GROUND = 2.8, 4.2, 3.5, 1.2


@dataclass(frozen=True, slots=True)
class Holding:
    sentences: tuple[Sentence, ...]
    issue: int | None
    """The index of the issue that it answers."""
    certain: bool


def find_holdings(
    document: Document, own: Sequence[Sentence], issues: Sequence[Issue], saliences: Mapping[Sentence, float]
) -> list[Holding]:
    """The weightiest first: the answers, then the rest of the ratio."""
    reasoning = _Reasoning(document.text, own, issues, saliences)
    answered = sorted(reasoning.answer_each(), key=lambda holding: not holding.certain)
    return [*answered, *reasoning.reasons({sentence for holding in answered for sentence in holding.sentences})]


class _Reasoning:
    def __init__(
        self, text: str, own: Sequence[Sentence], issues: Sequence[Issue], saliences: Mapping[Sentence, float]
    ) -> None:
        self._text, self._own, self._issues, self._wordings = text, own, issues, read(text, own)
        self._voices = voices(self._wordings)
        self._standing = list(map(may_hold, self._wordings, self._voices))
        self._terms = Terms(self._wordings)
        self._ruling, self._is_ruling_certain = find_ruling(text, own)
        self._questions = [sentence for issue in issues for sentence in issue.question]
        asked = frozenset().union(*(question.terms for question in read(text, self._questions)))
        signs = list(ratio.signs(self._wordings, self._voices, self._terms, self._ruling, asked, saliences))
        self._merits = [_weigh(shown, ratio.WEIGHTS) for shown in signs]
        # An answer is often too short and bare for a headnote.
        self._plain_merits = [_weigh(shown | {"salience": 0}, ratio.WEIGHTS) for shown in signs]

    def answer_each(self) -> Iterator[Holding]:
        issues, merits = self._issues, self._plain_merits
        pairing = answers.Pairing(self._text, self._wordings, self._standing, issues, self._terms)
        scores = [
            {at: _MERIT * merits[at] + _weigh(signs, answers.WEIGHTS) for at, signs in pairing.signs(issue)}
            for issue in range(len(issues))
        ]
        taken: Counter[int] = Counter()
        # The issue with the strongest claim to a sentence has it first.
        for issue in sorted(range(len(issues)), key=lambda issue: -max(scores[issue].values(), default=0)):
            if _RELIEF.at(Wording.of(self._text, issues[issue].question[0]).tokens, 0):
                yield from (Holding((first,), issue, self._is_ruling_certain) for first in self._ruling[:1])
                continue
            claims = {at: score + _TAKEN * taken[at] for at, score in scores[issue].items()}
            chosen, certain = self._answer(pairing, issue, claims)
            taken.update(chosen)
            if chosen:
                yield self._holding(chosen, issue, certain)

    def _answer(self, pairing: answers.Pairing, issue: int, claims: dict[int, float]) -> tuple[list[int], bool]:
        express = pairing.express_answer(issue)
        # An express answer may say no more than "yes". Then the substance is in another sentence.
        if express is not None and not pairing.is_on_issue(issue, express):
            claims.pop(express, None)
        score, best = max(((score, at) for at, score in claims.items()), default=(0, 0))
        passage = with_antecedent(self._wordings, self._standing, best)
        if express is not None:
            return sorted({express, *(passage if score >= _CERTAIN_ANSWER else ())}), True
        if score < _LEAST_ANSWER:
            return [], False
        is_in_point = (pairing.is_sole or pairing.is_on_issue(issue, best)) and not pairing.may_be_aside(best)
        return passage, score >= _CERTAIN_ANSWER and is_in_point

    def reasons(self, answered: Collection[Sentence]) -> Iterator[Holding]:
        """What the answers leave unsaid, from each stretch of the analysis that comes to a conclusion."""
        wordings, merits = self._wordings, self._merits
        said = [at for at, sentence in enumerate(self._own) if sentence in answered]
        room = max(_REASONS_BESIDE_ANSWERS, _MOST_REASONS - len(said))

        def worth(at: int) -> float:
            distance = min([_STRETCH, *(abs(at - other) for other in said)])
            return merits[at] + _ANOTHER_GROUND * distance / _STRETCH

        left = nlargest(_CANDIDATES, self._candidates(), key=merits.__getitem__)
        while left and room > 0:
            left.remove(at := max(left, key=worth))
            is_strong = merits[at] >= _CERTAIN_RATIO and worth(at) >= _STRONG_RATIO
            if not (is_strong or (len(said) < _FEWEST_REASONS and merits[at] >= _LEAST_RATIO)):
                continue
            chosen = with_antecedent(wordings, self._standing, at)
            dangles = len(chosen) == 1 and leans(wordings[at]) and not wordings[at].label
            repeats = any(_repeats(wordings[at], wordings[other]) for other in said)
            if not (dangles or repeats or at in said):
                said += chosen
                room -= 1
                yield self._holding(chosen, None, merits[at] >= _CERTAIN_RATIO)

    def _candidates(self) -> Iterator[int]:
        directions = set(find_directions(self._text, self._own, self._ruling))
        elsewhere = {*self._ruling, *self._questions}
        for at, wording in enumerate(self._wordings):
            if wording.sentence not in elsewhere and self._standing[at] and not only_directs(wording, directions):
                yield at

    def _holding(self, chosen: Sequence[int], issue: int | None, certain: bool) -> Holding:
        is_own = self._voices[chosen[-1]] is Voice.OWN
        return Holding(tuple(self._own[at] for at in chosen), issue, certain and is_own)


def _repeats(wording: Wording, other: Wording) -> bool:
    """Terms are not weighed here, since one that stands only once in the judgment is just what is new."""
    return len(wording.terms & other.terms) >= _REPEATS * max(1, len(wording.terms))


def _weigh(signs: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weights[name] * value for name, value in signs.items())
