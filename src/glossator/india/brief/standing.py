"""Which of the court's sentences may stand as what it held: not a report, a question, a lead-in or a direction."""

from collections.abc import Container, Iterator, Sequence

from glossator.document import Sentence
from glossator.india.brief.wording import Wording
from glossator.india.grammar import rule

_REPORTS = rule(
    "<holding.forum> (~<holding.reported_clause>{0,5}? | ',' ANY{0,24}? ',' <speech.adverb>{0,2}) <holding.reported>"
    " | <holding.view_of>"
)
_WE, _JUDGES = rule("<holding.we>"), rule("<holding.judges> | <holding.faults>")
_COMES_BACK = rule("<holding.we> | <holding.judges> | <holding.comes_back>")
_PREMISE, _CLAUSE = rule("<holding.premise>"), rule("<holding.reported_clause>")
_CITES = rule("<holding.sign.reports> | <holding.cites>")
_ASKS, _INTRODUCES = rule("<holding.asks>"), rule("<holding.introduces>")
_CONCLUDES = rule("<holding.sign.we_hold> | <holding.sign.our_view> | <holding.answers_it> | <holding.answers>")
_DIRECTS, _SHALL = rule("<holding.sign.directs>"), rule("<holding.sign.disposes>")
_LEANS = rule("<brief.link>{0,4} <holding.leans>")


def may_hold(wording: Wording) -> bool:
    if not wording.states or _reports(wording):
        return False
    tokens = wording.tokens
    return not (_ASKS.search(tokens) or _INTRODUCES.search(tokens)) or bool(_CONCLUDES.search(tokens))


def only_directs(wording: Wording, directions: Container[Sentence]) -> bool:
    """It belongs to the ruling. A conclusion does not, even in the list of the final order."""
    if _CONCLUDES.search(wording.tokens) or wording.sentence not in directions:
        return False
    return bool(_DIRECTS.search(wording.tokens) or _SHALL.search(wording.tokens))


def carried_on(wordings: Sequence[Wording]) -> Iterator[bool]:
    """Whether each may go on with another court's view. That lasts until the paragraph ends or this court speaks."""
    is_away = False
    for wording in wordings:
        comes_back = bool(_COMES_BACK.search(wording.tokens))
        is_away = is_away and not (wording.opens_line or comes_back)
        yield is_away
        is_away = is_away or _reports(wording) or (not comes_back and bool(_CITES.search(wording.tokens)))


def with_antecedent(wordings: Sequence[Wording], at: int) -> list[int]:
    """A sentence that opens with "This" or "The same" comes with the one that says what is meant."""
    return [at - 1, at] if at and leans(wordings[at]) and may_hold(wordings[at - 1]) else [at]


def leans(wording: Wording) -> bool:
    return bool(_LEANS.at(wording.tokens, 0))


def _reports(wording: Wording) -> bool:
    """A word of blame after "the Tribunal found that" is the Tribunal's. One before it is this court's."""
    tokens = wording.tokens
    told = _REPORTS.search(tokens)
    if not told or _WE.search(tokens) or _PREMISE.search(tokens, 0, told.start()):
        return False
    clause = _CLAUSE.search(tokens, told.end())
    return not (_JUDGES.search(tokens, 0, clause.start()) if clause else _JUDGES.search(tokens))
