"""What the court held: its answer to each issue, and the ratio."""

from collections.abc import Iterator, Mapping, Sequence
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
"""The most counts the answers too."""
_REPEATS = 0.6
"""The share of a sentence's terms at which it only says again what another has said."""
_ON_THE_ISSUE = 0.2
"""The share of an issue's terms without which an answer is never certain."""
_MERIT = 0.75
"""How much of being the ratio counts towards being an answer."""
# In log odds:
_LEAST_ANSWER, _CERTAIN_ANSWER, _TAKEN = 6, 7.5, -1
_LEAST_RATIO, _CERTAIN_RATIO, _WIDEST_GAP = 3.5, 5, 2.5


@dataclass(frozen=True, slots=True)
class Holding:
    sentences: tuple[Sentence, ...]
    issue: int | None
    """The index of the issue that it answers."""
    certain: bool


def find_holdings(document: Document, own: Sequence[Sentence], issues: Sequence[Issue]) -> list[Holding]:
    """The weightiest first: the answers, then the rest of the ratio, then whatever of either is not certain."""
    reasoning = _Reasoning(document.text, own)
    answered = list(reasoning.answers(issues))
    said = {sentence for holding in answered for sentence in holding.sentences}
    reasons = reasoning.reasons(said, {sentence for issue in issues for sentence in issue.question})
    return sorted([*answered, *reasons], key=lambda holding: not holding.certain)


class _Reasoning:
    def __init__(self, text: str, own: Sequence[Sentence]) -> None:
        self._text, self._own, self._wordings = text, own, read(text, own)
        self._terms = Terms(self._wordings)
        self._merits = [_weigh(signs, ratio.WEIGHTS) for signs in ratio.signs(self._wordings, self._terms)]

    def answers(self, issues: Sequence[Issue]) -> Iterator[Holding]:
        pairing = answers.Pairing(self._text, self._wordings, issues, self._terms)
        scores = [
            {at: _MERIT * self._merits[at] + _weigh(signs, answers.WEIGHTS) for at, signs in pairing.signs(issue)}
            for issue in range(len(issues))
        ]
        taken: set[int] = set()
        # The issue with the strongest claim to a sentence has it first.
        for issue in sorted(range(len(issues)), key=lambda issue: -max(scores[issue].values(), default=0)):
            if _RELIEF.at(Wording.of(self._text, issues[issue].question[0]).tokens, 0):
                ruling, certain = find_ruling(self._text, self._own)
                yield from [Holding(tuple(ruling[:1]), issue, certain)] if ruling else ()
                continue
            express = pairing.express_answer(issue)
            # An express answer may say no more than "yes". Then the substance is in another sentence.
            is_bare = express is not None and pairing.share(issue, express) < _ON_THE_ISSUE
            claims = (
                (s + _TAKEN * (at in taken), at) for at, s in scores[issue].items() if not (is_bare and at == express)
            )
            score, best = max(claims, default=(0, 0))
            chosen = self._standing_alone(best) if score >= _LEAST_ANSWER else []
            if chosen := sorted({*chosen, *([] if express is None else [express])}):
                taken.update(chosen)
                is_clear = score >= _CERTAIN_ANSWER and pairing.share(issue, best) >= _ON_THE_ISSUE
                yield self._holding(chosen, issue, is_clear or express is not None)

    def reasons(self, answers: set[Sentence], questions: set[Sentence]) -> Iterator[Holding]:
        wordings, merits = self._wordings, self._merits
        stated = (at for at, wording in enumerate(wordings) if wording.states and wording.sentence not in questions)
        ranked = sorted(stated, key=lambda at: -merits[at])
        said = [wording for wording in wordings if wording.sentence in answers]
        room = max(_FEWEST_REASONS, _MOST_REASONS - len(said))
        for at in ranked:
            if not room or merits[at] < max(_LEAST_RATIO, merits[ranked[0]] - _WIDEST_GAP):
                return
            is_new = all(self._terms.share(wordings[at].terms, other.terms) < _REPEATS for other in said)
            if is_new and wordings[at] not in said:
                chosen = self._standing_alone(at)
                said += (wordings[one] for one in chosen)
                room -= 1
                yield self._holding(chosen, None, merits[at] >= _CERTAIN_RATIO)

    def _standing_alone(self, at: int) -> list[int]:
        """A sentence that opens with "This" or "He" needs the one before it."""
        wording = self._wordings[at]
        leans = at and not wording.label and _LEANS.at(wording.tokens, 0) and self._wordings[at - 1].states
        return [at - 1, at] if leans else [at]

    def _holding(self, chosen: Sequence[int], issue: int | None, certain: bool) -> Holding:
        return Holding(tuple(self._own[at] for at in chosen), issue, certain)


def _weigh(signs: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weights[name] * value for name, value in signs.items())
