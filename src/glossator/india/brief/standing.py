"""Which of the court's sentences may stand as what it held: not a report, a question, a lead-in or a direction."""

from collections.abc import Container, Sequence

from glossator.document import Sentence
from glossator.india.brief.voices import Voice
from glossator.india.brief.wording import Wording
from glossator.india.grammar import rule

_ASKS, _INTRODUCES = rule("<holding.asks>"), rule("<holding.introduces>")
_CONCLUDES = rule("<holding.sign.we_hold> | <holding.sign.our_view> | <holding.answers_it> | <holding.answers>")
_DIRECTS, _SHALL = rule("<holding.sign.directs>"), rule("<holding.sign.disposes>")
_LEANS = rule("<brief.link>{0,4} <holding.leans>")


def may_hold(wording: Wording, voice: Voice) -> bool:
    if not wording.states or voice is Voice.ANOTHERS:
        return False
    tokens = wording.tokens
    return not (_ASKS.search(tokens) or _INTRODUCES.search(tokens)) or bool(_CONCLUDES.search(tokens))


def only_directs(wording: Wording, directions: Container[Sentence]) -> bool:
    """It belongs to the ruling. A conclusion does not, even in the list of the final order."""
    if _CONCLUDES.search(wording.tokens) or wording.sentence not in directions:
        return False
    return bool(_DIRECTS.search(wording.tokens) or _SHALL.search(wording.tokens))


def with_antecedent(wordings: Sequence[Wording], standing: Sequence[bool], at: int) -> list[int]:
    """A sentence that opens with "This" or "The same" comes with the one that says what is meant."""
    return [at - 1, at] if at and leans(wordings[at]) and standing[at - 1] else [at]


def leans(wording: Wording) -> bool:
    return bool(_LEANS.at(wording.tokens, 0))
