"""What the court held: its answer to each issue, and the ratio."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from glossator.document import Document, Sentence
from glossator.india.brief import answers, ratio
from glossator.india.brief.issues import Issue
from glossator.india.brief.rulings import find_ruling
from glossator.india.brief.terms import Terms
from glossator.india.brief.wording import Wording, read
from glossator.india.grammar import rule

_LEANS, _RELIEF = (
    rule("<holding.leans>"),
    rule("(<issue.leans> | ~<issue.asks>{0,3} | <issue.whether> ANY{0,8}?) ','? <issue.relief>"),
)
_FEWEST_REASONS, _MOST_REASONS = 2, 4
"""Sentences, counting the answers."""
_REPEATS = 0.6
"""The share of a sentence's terms at which it only says again what another has said."""
_MERIT = 0.75
"""How much of being the ratio counts towards being an answer."""
# In log odds:
_LEAST_ANSWER, _CERTAIN_ANSWER, _TAKEN = 6.5, 8, -1
_LEAST_RATIO, _CERTAIN_RATIO, _WIDEST_GAP = 3.5, 5, 1.5


@dataclass(frozen=True, slots=True)
class Holding:
    sentences: tuple[Sentence, ...]
    issue: int | None
    """The index of the issue that it answers."""
    certain: bool


def find_holdings(document: Document, own: Sequence[Sentence], issues: Sequence[Issue]) -> list[Holding]:
    """The weightiest first: the answers, then the rest of the ratio, then whatever of either is not certain."""
    reasoning = _Reasoning(document.text, own)
    answered = list(reasoning.answer_each(issues))
    said = {sentence for holding in answered for sentence in holding.sentences}
    reasons = reasoning.reasons(said, {sentence for issue in issues for sentence in issue.question})
    return sorted([*answered, *reasons], key=lambda holding: not holding.certain)


class _Reasoning:
    def __init__(self, text: str, own: Sequence[Sentence]) -> None:
        self._text, self._own, self._wordings = text, own, read(text, own)
        self._terms = Terms(self._wordings)
        self._ruling, self._is_ruling_certain = find_ruling(text, own)
        signs = ratio.signs(self._wordings, self._terms, self._ruling)
        self._merits = [_weigh(shown, ratio.WEIGHTS) for shown in signs]

    def answer_each(self, issues: Sequence[Issue]) -> Iterator[Holding]:
        pairing = answers.Pairing(self._text, self._wordings, issues, self._terms)
        scores = [
            {at: _MERIT * self._merits[at] + _weigh(signs, answers.WEIGHTS) for at, signs in pairing.signs(issue)}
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
        if express is not None:
            return sorted({express, *(self._with_context(best) if score >= _CERTAIN_ANSWER else ())}), True
        if score < _LEAST_ANSWER:
            return [], False
        return self._with_context(best), score >= _CERTAIN_ANSWER and (
            pairing.is_sole or pairing.is_on_issue(issue, best)
        )

    def reasons(self, answered: Container[Sentence], asked: Container[Sentence]) -> Iterator[Holding]:
        """What the answers leave unsaid."""
        wordings, merits = self._wordings, self._merits
        stated = (at for at, wording in enumerate(wordings) if wording.states and wording.sentence not in asked)
        ranked = sorted(stated, key=lambda at: -merits[at])
        said = [wording for wording in wordings if wording.sentence in answered]
        room = max(1, _MOST_REASONS - len(said))
        for at in ranked:
            is_strong = merits[at] >= max(_CERTAIN_RATIO, merits[ranked[0]] - _WIDEST_GAP)
            if not room or not (is_strong or (len(said) < _FEWEST_REASONS and merits[at] >= _LEAST_RATIO)):
                return
            chosen = self._with_context(at)
            repeats = any(self._terms.share(wordings[at].terms, other.terms) >= _REPEATS for other in said)
            if not (repeats or wordings[at] in said or (len(chosen) == 1 and _leans(wordings[at]))):
                said += (wordings[one] for one in chosen)
                room -= 1
                yield self._holding(chosen, None, merits[at] >= _CERTAIN_RATIO)

    def _with_context(self, at: int) -> list[int]:
        return [at - 1, at] if at and _leans(self._wordings[at]) and self._wordings[at - 1].states else [at]

    def _holding(self, chosen: Sequence[int], issue: int | None, certain: bool) -> Holding:
        return Holding(tuple(self._own[at] for at in chosen), issue, certain)


def _leans(wording: Wording) -> bool:
    """It opens with "This" or "He", and so needs the sentence before it."""
    return not wording.label and bool(_LEANS.at(wording.tokens, 0))


def _weigh(signs: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weights[name] * value for name, value in signs.items())
