"""A sentence as the rules of a brief read it: its label apart from its words, and whose words they are."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Self

from glossator.document import Sentence
from glossator.india.brief.labels import LABEL, follows, label_of, place
from glossator.india.grammar import LEXICON, rule, tokenize
from glossator.text.tokens import Tokens

_OPENING = re.compile(rf"""[\s"“‘'•–-]*+(?:{LABEL.pattern}[\s"“‘']*+)?""")
_LEFT_BEHIND = re.compile(rf"[?;] (?:and )?{LABEL.pattern}$")
_TERM = re.compile(r"[a-z]{4,}|\d{2,}")
_STEM = 6  # letters: "maintainable" and "maintainability" are one term
_SHORTEST_STATEMENT, _SHORTEST_ITEM, _LONGEST_HEADING = 4, 12, 20  # words
_LONGEST_ITEM = 30  # sentences
_OUR_VIEW = "<speech.we_find> | <holding.sign.we_hold> | <holding.sign.our_view>"
_ARGUES, _WE_FIND = rule("<speech.counsel> ANY{0,40}? <speech.argues> | <holding.argued>"), rule(_OUR_VIEW)
_MAY_ARGUE, _REJECTS = rule("<holding.may_argue>"), rule(f"{_OUR_VIEW} | <holding.rejects>")
_DECIDED_ELSEWHERE = rule(
    "<speech.court_below> (<speech.adverb>{0,4} | ANY{0,12}? ',') <holding.told> | <holding.held_earlier>"
)
_JUDGES = rule("<outcome.court> | <holding.sign.we_hold> | <holding.sign.our_view> | <holding.judges>")
_FINITE = rule("<sentences.finite>")
_QUOTES = rule("':' '-'? ('\"' | NUMBER '.')")


@dataclass(frozen=True, eq=False)
class Wording:
    sentence: Sentence
    label: str | None
    """Of its paragraph or item."""
    tokens: Tokens
    """From after the label. Their offsets count from `start`."""
    start: int
    opens_line: bool
    next_label: str | None
    """The next item's, if it was left at the end of this sentence: "…valid? iii."."""

    @classmethod
    def of(cls, text: str, sentence: Sentence, label: str | None = None) -> Self:
        opening = _OPENING.match(text, sentence.start, sentence.end)
        start, label = (opening.end(), label_of(opening) or label) if opening else (sentence.start, label)
        left = _LEFT_BEHIND.search(text, start, sentence.end)
        tokens = tokenize(text[start : left.start() + 1 if left else sentence.end].replace("\n", " "))
        return cls(sentence, label, tokens, start, text.endswith("\n", 0, sentence.start), left and label_of(left))

    @cached_property
    def terms(self) -> frozenset[str]:
        """The stems that tell its subject."""
        return _stems(self.tokens.text) - _common_stems()

    @cached_property
    def length(self) -> int:
        """In words."""
        return len(self.tokens.text.split())

    @cached_property
    def is_courts(self) -> bool:
        """Neither a quotation nor an argument, even one whose side is not known."""
        if self.sentence.quoted or self.sentence.argued_by or self.sentence.role == "PREAMBLE":
            return False
        return not _ARGUES.search(self.tokens) or bool(_WE_FIND.search(self.tokens))

    @cached_property
    def only_reports(self) -> bool:
        """It tells of the facts, a contention or another decision, and passes no verdict on them."""
        if _MAY_ARGUE.search(self.tokens) and not _REJECTS.search(self.tokens):
            return True
        tells = self.sentence.role in ("FAC", "RLC") or self.tells_of_decision
        return tells and not _JUDGES.search(self.tokens)

    @property
    def tells_of_decision(self) -> bool:
        """Of the court below, or in an earlier case."""
        return bool(_DECIDED_ELSEWHERE.search(self.tokens))

    @cached_property
    def states(self) -> bool:
        """It is a whole statement of the court's own, and so may be given as what the court held."""
        is_bare_item = self.ends_with(";") and self.length < _SHORTEST_ITEM and not _FINITE.search(self.tokens)
        is_fragment = is_bare_item or self.length < _SHORTEST_STATEMENT
        is_whole = not (is_fragment or self.leads_on or self.is_heading or self.ends_with("?"))
        meets_quotation = _QUOTES.search(self.tokens) or self.tokens.text.count("”") > self.tokens.text.count("“")
        return is_whole and not meets_quotation and self.is_courts and not self.only_reports

    @property
    def leads_on(self) -> bool:
        """To a list or a quotation."""
        return self.ends_with(":", "-", "–")

    @property
    def is_heading(self) -> bool:
        is_closed = self.tokens.text.endswith((".", ";", ",", '"', "”", "’"))
        return self.opens_line and self.length <= _LONGEST_HEADING and not is_closed

    def ends_with(self, *marks: str) -> bool:
        return self.tokens.text.rstrip(" \"”’'.").endswith(marks)


def read(text: str, sentences: Iterable[Sentence]) -> list[Wording]:
    wordings: list[Wording] = []
    for sentence in sentences:
        wordings.append(Wording.of(text, sentence, wordings[-1].next_label if wordings else None))
    return wordings


def items_below(wordings: Sequence[Wording], lead_in: int) -> list[range]:
    """The labelled items of the list that follows a sentence. The last ends with its paragraph."""
    at = lead_in + 1
    # An item and its label may have been run into the sentence before.
    if at == len(wordings) or wordings[at].sentence.quoted or place(wordings[at].label) not in (1, 2):
        return []
    starts, number = [at], None
    while (at := at + 1) < min(len(wordings), starts[-1] + _LONGEST_ITEM):
        label = wordings[at].label
        if follows(label, wordings[starts[-1]].label, skipping=1):
            starts.append(at)
        elif label and label.isdecimal():
            if place(label) > 1 and not follows(label, number):
                break  # the judgment's next paragraph
            number = label
    stop = starts[-1] + 1
    while stop < len(wordings) and not (wordings[stop].opens_line or wordings[stop].label):
        stop += 1
    return [range(*span) for span in pairwise([*starts, stop])]


def _stems(text: str) -> frozenset[str]:
    return frozenset(term[:_STEM] for term in _TERM.findall(text.lower()))


@cache
def _common_stems() -> frozenset[str]:
    return _stems(" ".join(LEXICON.phrases("issue.common")))
