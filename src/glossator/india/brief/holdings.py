"""What the court held: its answer to each issue, and the ratio."""

from collections.abc import Sequence
from dataclasses import dataclass

from glossator.document import Document, Sentence
from glossator.india.brief.issues import Issue
from glossator.india.grammar import rule, tokenize

_CONCLUDES = rule("<issue.concludes>")
_MOST_REASONS = 3


@dataclass(frozen=True, slots=True)
class Holding:
    sentences: tuple[Sentence, ...]
    issue: int | None
    """The index of the issue that it answers."""
    certain: bool


def find_holdings(document: Document, own: Sequence[Sentence], issues: Sequence[Issue]) -> list[Holding]:
    """The weightiest first."""
    asked = {sentence for issue in issues for sentence in issue.question}
    reasons = [s for s in own if s.role in ("RATIO", "ANALYSIS") and not (s.quoted or s.argued_by or s in asked)]
    concluding = [s for s in reasons if _CONCLUDES.search(tokenize(document.text[s.start : s.end]))]
    ranked = sorted(concluding, key=lambda s: (s.role != "RATIO", -s.start))
    return [Holding((sentence,), None, sentence.role == "RATIO") for sentence in ranked[:_MOST_REASONS]]
