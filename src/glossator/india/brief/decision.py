"""What a brief must show, or count as left out: the issues, the holdings, the ruling and the separate opinions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from glossator.document import Document, Opinion, Sentence
from glossator.india.brief.extracts import Excerpter
from glossator.india.brief.fitting import Item
from glossator.india.brief.holdings import Holding, find_holdings
from glossator.india.brief.issues import Issue, find_issues
from glossator.india.brief.rulings import find_directions, find_ruling
from glossator.india.structure.opinions import opinion_at
from glossator.language import N_

_SPEAKING = ("court", "lead")
_NO_OUTCOME = N_("Doubtful: the judgment's closing words do not clearly state an outcome.")
_NO_MAJORITY = N_("Doubtful: there are several opinions, and the text does not show that this one has a majority.")
_NOT_FRAMED = N_("The court does not frame this as an issue.")
_NOT_LISTED = N_("The court does not put this question in the list that is numbered here.")
_MAY_NOT_ANSWER, _MAY_NOT_HOLD = (
    N_("Doubtful: this may not be the answer."),
    N_("Doubtful: this may not be the holding."),
)
_JOINT_ORDER_SENTENCES = 2


@dataclass(frozen=True, slots=True)
class Decision:
    """No sentence stands in two of its items."""

    speaking: Sequence[Opinion]
    """The opinions that speak for the court, if there are several."""
    narrative: Sequence[Sentence]
    """The sentences that tell the case."""
    is_reasoned: bool
    """Their reasons are the court's."""
    issues: Sequence[Item]
    holdings: Sequence[Item]
    """The weightiest first."""
    numbers: Mapping[Sentence, tuple[int, ...]]
    """Of the issues that a sentence states or answers."""
    unanswered: tuple[int, ...]
    ruling: Sequence[Item]
    directions: Sequence[Item]
    caution: str | None
    """About the ruling."""
    separate: Sequence[tuple[Opinion, Sequence[Item]]]
    """Each other opinion, with its conclusion."""

    @property
    def answers(self) -> list[Item]:
        return [holding for holding in self.holdings if holding.sentences[0] in self.numbers]

    def sentences(self) -> Iterator[Sentence]:
        conclusions = [item for _, items in self.separate for item in items]
        for item in (*self.issues, *self.holdings, *self.ruling, *self.directions, *conclusions):
            yield from item.sentences


def read_decision(document: Document, excerpter: Excerpter, saliences: Mapping[Sentence, float]) -> Decision:
    text, opinions = document.text, document.opinions
    speaking = [opinion for opinion in opinions if opinion.kind in _SPEAKING]
    own = [s for s in document.sentences if not opinions or opinion_at(speaking, s.start)]
    ruling, certain = find_ruling(text, own)
    caution = None if certain else _NO_OUTCOME
    if opinions and not any(opinion.kind == "court" for opinion in speaking):
        caution = _NO_MAJORITY

    # A divided bench's joint order is a few lines, and tells nothing of the case.
    is_joint_order = bool(speaking) and speaking[0] != opinions[0] and not any(one.author for one in speaking)
    if is_joint_order and not ruling:
        ruling = [s for s in own if text[s.end - 1] == "." and s.role != "NONE"][:_JOINT_ORDER_SENTENCES]
    narrator = next((opinion for opinion in opinions if opinion.kind != "dissent"), None)
    narrative = _within(document, narrator) if is_joint_order and narrator else own

    questions = find_issues(document, narrative)
    issues = [one for one in questions if one.numbered]
    holdings = [] if is_joint_order else find_holdings(document, own, issues, saliences)
    seen: set[str] = set()
    # A sentence may both answer an issue and dispose of the case. It then stands in the ruling, as that answer.
    doubts = {sentence: _doubt(one) for one in holdings if one.issue is not None for sentence in one.sentences}
    disposal = _unseen(excerpter, (Item((sentence,), doubts.get(sentence)) for sentence in ruling), seen)
    asked = _unseen(excerpter, (Item(one.question, _caution(one)) for one in questions), seen)
    held = _unseen(excerpter, (Item(one.sentences, _doubt(one)) for one in holdings), seen)
    directions = _unseen(excerpter, (Item((sentence,)) for sentence in find_directions(text, own, ruling)), seen)

    numbers = _issue_numbers(excerpter, issues, holdings)
    answered = {n for item in (*disposal, *held) for s in item.sentences for n in numbers.get(s, ())}
    return Decision(
        speaking=speaking,
        narrative=narrative,
        is_reasoned=not is_joint_order,
        issues=asked,
        holdings=held,
        numbers=numbers,
        unanswered=tuple(number for number in range(1, len(issues) + 1) if number not in answered),
        ruling=disposal,
        directions=directions,
        caution=caution,
        separate=[
            (one, _conclusion(document, excerpter, one, saliences)) for one in opinions if one.kind not in _SPEAKING
        ],
    )


def _within(document: Document, opinion: Opinion) -> list[Sentence]:
    return [sentence for sentence in document.sentences if opinion.start <= sentence.start < opinion.end]


def _caution(issue: Issue) -> str | None:
    return _NOT_FRAMED if not issue.framed else None if issue.numbered else _NOT_LISTED


def _doubt(holding: Holding) -> str | None:
    return None if holding.certain else _MAY_NOT_HOLD if holding.issue is None else _MAY_NOT_ANSWER


def _issue_numbers(
    excerpter: Excerpter, issues: Sequence[Issue], holdings: Sequence[Holding]
) -> dict[Sentence, tuple[int, ...]]:
    """Words that the court repeats are printed once, for all the issues to which they belong."""
    belongs = [(index, sentence) for index, issue in enumerate(issues) for sentence in issue.question]
    belongs += [(one.issue, sentence) for one in holdings if one.issue is not None for sentence in one.sentences]
    numbers: dict[str, set[int]] = {}
    for index, sentence in belongs:
        numbers.setdefault(excerpter.words(sentence), set()).add(index + 1)
    return {sentence: tuple(sorted(numbers[excerpter.words(sentence)])) for _, sentence in belongs}


def _conclusion(
    document: Document, excerpter: Excerpter, opinion: Opinion, saliences: Mapping[Sentence, float]
) -> list[Item]:
    """How its author would dispose of the case, and why, since "answered in the above terms" says nothing."""
    sentences = _within(document, opinion)
    ruling, _ = find_ruling(document.text, sentences)
    reasons = [Item(one.sentences, _doubt(one)) for one in find_holdings(document, sentences, (), saliences)[:1]]
    return _unseen(excerpter, [*(Item((sentence,)) for sentence in ruling[:1]), *reasons], set())


def _unseen(excerpter: Excerpter, items: Iterable[Item], seen: set[str]) -> list[Item]:
    """The items without the sentences whose words earlier ones have. It adds theirs to `seen`."""
    kept = []
    for item in items:
        if sentences := tuple(sentence for sentence in item.sentences if excerpter.words(sentence) not in seen):
            seen.update(map(excerpter.words, sentences))
            kept.append(replace(item, sentences=sentences))
    return kept
