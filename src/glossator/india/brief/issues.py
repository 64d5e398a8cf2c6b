"""The questions that the court has to decide."""

from collections.abc import Sequence
from dataclasses import dataclass

from glossator.document import Document, Sentence
from glossator.india.grammar import rule, tokenize

_ASKS = rule("<issue.question> ANY{0,12}? <issue.arises> ANY{0,12}? <issue.whether>")
_WHETHER = rule("ANY{0,3}? <issue.whether>")


@dataclass(frozen=True, slots=True)
class Issue:
    question: tuple[Sentence, ...]
    """A sentence's span is narrowed if it runs several questions together."""
    framed: bool
    """The court puts it as a question. Otherwise it is the sentence that best says what is to be decided."""


def find_issues(document: Document, own: Sequence[Sentence]) -> list[Issue]:
    """Each once, in the court's order. `own` are the sentences of the opinions that speak for the court."""
    spoken = (s for s in own if not (s.quoted or s.argued_by or s.role == "PREAMBLE"))
    worded = ((s, tokenize(" ".join(document.text[s.start : s.end].split()))) for s in spoken)
    return [
        Issue((s,), True) for s, words in worded if _ASKS.search(words) or (s.role == "ISSUE" and _WHETHER.at(words, 0))
    ]
