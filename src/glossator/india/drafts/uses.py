"""Whether a draft invokes a section of a replaced code, or only tells of a precedent on it or gives its counterpart."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from glossator.document import Target
from glossator.india.concordance.table import counterpart, predecessor, successor
from glossator.india.grammar import rule
from glossator.text.rules import Rule
from glossator.text.tokens import Tokens

_HOLDS = rule("<draft.holds>")
_PASSIVE = rule("MARK? <draft.passive>")
_APPLIES = rule("<draft.applies>")
_THIS_MATTER = rule("<draft.this_matter>")
_THAT_CASE = rule("MARK* (NUMBER '.')? <draft.that_case>")
_CORRESPONDS = rule("<draft.corresponds>")
_BRACKET = rule("'.'? ('(' | '[' | '/')")
_ONLY_MARKS = rule("(MARK | NEWLINE)*")
_OPENS_QUOTATION = rule("':' '-'? NEWLINE? '\"'")
_QUOTE = rule("'\"'")
_SUBJECTS: dict[tuple[str | None, str], Rule] = {
    (code, f"Section {number}"): rule(f"<draft.subjects.{short}_{number}>")
    for code, short, numbers in [
        ("Indian Penal Code, 1860", "ipc", (34, 302, 304, 306, 307, 323, 324, 325, 326, 354)),
        ("Code of Criminal Procedure, 1973", "crpc", (125, 154, 156, 161, 164, 167, 173, 313, 397, 437, 438, 439, 482)),
    ]
    for number in numbers
}


class Precedents:
    """The stretches of a draft that say what some other case was about, or what it held."""

    def __init__(self, tokens: Tokens, sentences: Sequence[range], cases: Sequence[range]) -> None:
        self._tokens, self._sentences = tokens, sentences
        self._case_starts = [case.start for case in cases]
        self._told = list(self._stretches())

    def tell_of(self, cited: range) -> bool:
        at = bisect_right(self._told, cited.start, key=lambda stretch: stretch.start) - 1
        if at >= 0 and cited.start in self._told[at]:
            return True
        # "Section 497 IPC was struck down in …"
        sentence = sentence_at(self._sentences, cited.start)
        return self._has_case(range(cited.stop, sentence.stop)) and bool(_PASSIVE.at(self._tokens, cited.stop))

    def own_words(self) -> Iterator[range]:
        """The sentences that tell of no precedent, whose dates are those of the draft's own matter."""
        return (sentence for sentence in self._sentences if not self._overlaps(sentence))

    def _overlaps(self, sentence: range) -> bool:
        at = bisect_left(self._told, sentence.stop, key=lambda stretch: stretch.start) - 1
        return at >= 0 and self._told[at].stop > sentence.start

    def _has_case(self, span: range) -> bool:
        return bisect_left(self._case_starts, span.start) < bisect_left(self._case_starts, span.stop)

    def _stretches(self) -> Iterator[range]:
        tokens, follows_case, told_to = self._tokens, False, 0
        for sentence in self._sentences:
            has_case = self._has_case(sentence)
            goes_on = follows_case and bool(_THAT_CASE.at(tokens, sentence.start))
            holds = _HOLDS.search(tokens, sentence.start, sentence.stop) if has_case else None
            follows_case = has_case or goes_on
            if sentence.start < told_to or not (goes_on or holds):
                continue
            if holds and _APPLIES.search(tokens, sentence.start, holds.end()):  # "As held in …, the FIR must go"
                continue
            start = sentence.start
            if holds and not goes_on:
                start = min(holds.start(), self._case_starts[bisect_left(self._case_starts, sentence.start)])
            told_to = min(self._first(one, start, sentence.stop) for one in (_THIS_MATTER, _APPLIES))
            if told_to == sentence.stop:
                told_to = self._past_quotation(sentence)
            yield range(start, told_to)

    def _first(self, words: Rule, start: int, stop: int) -> int:
        found = words.search(self._tokens, start, stop)
        return found.start() if found else stop

    def _past_quotation(self, sentence: range) -> int:
        """With the passage that its last words introduce."""
        opening = _OPENS_QUOTATION.search(self._tokens, max(sentence.start, sentence.stop - 2), sentence.stop + 2)
        closing = opening and _QUOTE.search(self._tokens, opening.end())
        return closing.end() if closing else sentence.stop


def sentence_at(sentences: Sequence[range], at: int) -> range:
    return sentences[max(0, bisect_right(sentences, at, key=lambda sentence: sentence.start) - 1)]


def side_by_side(
    tokens: Tokens, sentences: Sequence[range], statutes: Sequence[tuple[range, Target]]
) -> dict[range, Target]:
    """For a mention of one of the six codes, the mention of its fellow that is given as its counterpart."""
    beside: dict[range, Target] = {}
    for (first, one), (second, other) in pairwise(statutes):
        if not (one.key and other.key) or other.key not in (successor(one.key), predecessor(one.key)):
            continue
        gap, is_one_sentence = (first.stop, second.start), second.start in sentence_at(sentences, first.start)
        is_announced = is_one_sentence and (_CORRESPONDS.search(tokens, *gap) or _BRACKET.fills(tokens, *gap))
        is_paired = any(pairs_with(one.key, provision, other.provisions) for provision in one.provisions)
        is_pair = is_paired and (is_one_sentence or _ONLY_MARKS.fills(tokens, *gap))
        # "Section 420 IPC, as the BNS has since replaced it" leaves the section without its counterpart.
        is_alike = bool(one.provisions) == bool(other.provisions)
        if is_pair or (is_announced and is_alike and first not in beside):
            beside[first], beside[second] = other, one
    return beside


class Subjects:
    """Whether a sentence speaks of what a section's number stood for in the old code: "Section 302 BNS (murder)"."""

    def __init__(self, tokens: Tokens, sentences: Sequence[range]) -> None:
        self._sentences = sentences
        self._starts = cache(lambda subject: _SUBJECTS[subject].starts(tokens))

    def of_old_code(self, span: range, target: Target) -> tuple[str, ...]:
        old, sentence = predecessor(target.key or ""), sentence_at(self._sentences, span.start)
        return tuple(one for one in target.provisions if self._is_in(sentence, (old, section_of(one))))

    def _is_in(self, sentence: range, subject: tuple[str | None, str]) -> bool:
        starts = self._starts(subject) if subject in _SUBJECTS else []
        return bisect_left(starts, sentence.start) < bisect_left(starts, sentence.stop)


def pairs_with(statute: str, provision: str, others: Sequence[str]) -> bool:
    """By whole sections, since drafts give sub-sections or leave them out at will."""
    found = counterpart(statute, provision)
    return bool(found) and not {*map(section_of, found.provisions if found else ())}.isdisjoint(map(section_of, others))


def section_of(provision: str) -> str:
    return provision.partition("(")[0]
