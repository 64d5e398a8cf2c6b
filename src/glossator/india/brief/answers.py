"""The signs that a sentence answers one of the issues: its number, its section of the judgment, and its terms."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from operator import mul

from glossator.india.brief.issues import Issue
from glossator.india.brief.labels import follows, issues_named, place
from glossator.india.brief.questions import Framing, framing, is_question
from glossator.india.brief.ratio import conclusions, lists_of_conclusions
from glossator.india.brief.terms import Terms
from glossator.india.brief.wording import Wording, read
from glossator.india.grammar import rule

WEIGHTS: Mapping[str, float] = {
    "its_terms": 4, "its_terms_before": 1, "anothers_terms": -1, "in_section": 1, "ends_section": 1.5, "at_once": 0.3,
    "its_terms_concluded": 3, "its_conclusion": 1, "anothers_number": -2, "near_express": 1.5, "express": 2,
    "in_order": 0.5, "concludes": 1, "precedent": -1, "directs": -1.5, "general": -1, "follows_question": 1,
}  # fmt: skip
"""Log odds, to be added to those of being the ratio."""
_ANSWERS, _ANSWERS_IT = rule("<holding.answers>"), rule("<holding.answers_it>")
_SUPPOSES = rule("<issue.supposes>")
_CONCLUDES = rule("<holding.sign.we_hold> | <holding.sign.our_view> | <holding.sign.verdict>")
_DIRECTS, _GENERAL = rule("<holding.sign.directs> | <holding.sign.rider>"), rule("<holding.general>")
_INFERS = rule("<holding.sign.therefore> | <holding.sign.sums_up> | <holding.sign.cannot>")
_DIGRESSES = rule("<holding.sign.signposts> | <holding.sign.reports>")
_ON_THE_ISSUE, _RESTATES = 0.2, 0.3
"""The shares of an issue's terms that a sentence about it has, and that its heading has."""
_NEAR, _AT_ONCE = 3, 6  # sentences
_LONG = 50  # words; a longer sentence has an issue's terms more by chance


class Pairing:
    """A sentence is known by its place in `wordings`, and an issue by its place in `issues`."""

    def __init__(
        self, text: str, wordings: Sequence[Wording], standing: Sequence[bool], issues: Sequence[Issue], terms: Terms
    ) -> None:
        """`standing` says of each sentence whether it may be given as a holding."""
        self._wordings, self.is_sole = wordings, len(issues) == 1
        questions = [read(text, issue.question) for issue in issues]
        self._shares = _shares(questions, wordings, terms)
        self._best_shares = list(map(max, zip(*self._shares, strict=True)))
        ends = [wording.sentence.end for wording in wordings]
        self._asked = [bisect_left(ends, issue.question[-1].end) for issue in issues]
        numbers = [_own_number(first) for first, *_ in questions]
        self._numbers = numbers if any(numbers) else range(1, len(issues) + 1)
        self._named = [issues_named(wording.tokens) for wording in wordings]
        self._may_answer = [stands and framing(wordings[at]) < Framing.PASSING for at, stands in enumerate(standing)]
        self._sections = self._find_sections()
        self._concluding = conclusions(wordings)
        count = max(self._numbers, default=0)
        self._in_step = [items for items in lists_of_conclusions(wordings) if len(items) == count > 1]

    def express_answer(self, issue: int) -> int | None:
        """As in "Question 1 is answered in the negative"."""
        number = self._numbers[issue]
        # The number is another issue's once a second list has started again from 1.
        rivals = (asked for asked, same in zip(self._asked, self._numbers, strict=True) if same == number)
        stop = min((asked for asked in rivals if asked > self._asked[issue]), default=len(self._wordings))
        unnumbered = None
        for at in range(self._asked[issue] + 1, len(self._wordings)):
            wording, tokens, named = self._wordings[at], self._wordings[at].tokens, self._named[at]
            if not wording.is_courts or wording.only_reports or is_question(wording) or _SUPPOSES.at(tokens, 0):
                continue
            if at < stop and number in named and _ANSWERS.search(tokens):
                return at
            answers_another = is_question(self._wordings[at - 1]) and at - 1 != self._asked[issue]
            if not named and at in self._sections[issue] and _ANSWERS_IT.search(tokens) and not answers_another:
                unnumbered = at
        return unnumbered

    def is_on_issue(self, issue: int, at: int) -> bool:
        """The sentence says what it decides, in the issue's own terms."""
        return self._shares[issue][at] >= _ON_THE_ISSUE

    def may_be_aside(self, at: int) -> bool:
        """A fact, a precedent, a general proposition or a direction may have the issue's terms, and not answer it."""
        tokens = self._wordings[at].tokens
        decides = at in self._concluding or _CONCLUDES.search(tokens) or _INFERS.search(tokens)
        return not decides or any(sign.search(tokens) for sign in (_DIRECTS, _GENERAL, _DIGRESSES))

    def signs(self, issue: int) -> Iterator[tuple[int, dict[str, float]]]:
        """For each sentence that could be the answer, the value of each sign of `WEIGHTS`."""
        express = self.express_answer(issue)
        later = range(self._asked[issue] + 1, len(self._wordings))
        return ((at, self._signs(issue, at, express)) for at in later if self._may_answer[at])

    def _signs(self, issue: int, at: int, express: int | None) -> dict[str, float]:
        number, section, shares = self._numbers[issue], self._sections[issue], self._shares[issue]
        is_within, is_last = at in section, section.stop == len(self._wordings)
        return {
            "its_terms": shares[at] ** 0.5,
            "its_terms_before": shares[at - 1] ** 0.5,
            "anothers_terms": self._best_shares[at] - shares[at],
            "in_section": is_within and not self.is_sole,
            "ends_section": _nearness(section.stop - 1 - at) if is_within and not is_last else 0,
            "at_once": _nearness(at - section.start) if is_within else 0,
            "its_terms_concluded": self._concluding.get(at, 0) * shares[at] ** 0.5,
            "its_conclusion": any(number and at == items[number - 1].start for items in self._in_step),
            "anothers_number": bool(self._named[at]) and number not in self._named[at],
            "near_express": _nearness(express - at - 1) if express and at < express else 0,
            "express": at == express,
            "concludes": bool(_CONCLUDES.search(self._wordings[at].tokens)),
            "precedent": self._wordings[at].sentence.role == "PRE_RELIED",
            "directs": bool(_DIRECTS.search(self._wordings[at].tokens)),
            "general": bool(_GENERAL.search(self._wordings[at].tokens)),
            "follows_question": self._follows_question(issue, at),
            "in_order": self._wordings[at].sentence.role == "RPC",
        }

    def _follows_question(self, issue: int, at: int) -> bool:
        """Closely, and in the question's own paragraph."""
        first = self._asked[issue] + 1
        return at - first < _AT_ONCE and not any(one.opens_line for one in self._wordings[first : at + 1])

    def _find_sections(self) -> list[range]:
        """Each issue's discussion runs until another's starts. It is empty if it is not known where it starts."""
        starts = [self._taken_up(issue) for issue in range(len(self._asked))]
        known = [start for start in starts if start is not None]

        def section(start: int) -> range:
            later = (other for other in known if other > start + _NEAR)  # two may be taken up together
            stop = min(later, default=len(self._wordings))
            return range(start + 1, next((at for at in range(start + 1, stop) if self._heads_next(start, at)), stop))

        sections = [range(0) if start is None else section(start) for start in starts]
        # Issues are taken in order, so the first needs no heading if the second has one.
        if known and starts[0] is None and starts[1] == min(known) > self._asked[-1] + _AT_ONCE:
            sections[0] = range(self._asked[-1] + 1, min(known))
        return sections

    def _heads_next(self, heading: int, at: int) -> bool:
        """As the heading "(iv) Costs" does after "(iii) Limitation"."""
        one, other = self._wordings[heading], self._wordings[at]
        return one.is_heading and other.is_heading and not other.leads_on and follows(other.label, one.label)

    def _taken_up(self, issue: int) -> int | None:
        """At the heading that repeats or numbers it; or at the question itself, if that stands apart."""
        asked, shares = self._asked[issue], self._shares[issue]
        if sum(abs(other - asked) <= _NEAR for other in self._asked) == 1:
            return asked
        for at in range(asked + 1, len(self._wordings)):
            wording = self._wordings[at]
            is_in_list = any(0 <= other - at < _NEAR for other in self._asked)
            if wording.sentence.quoted or is_in_list or _ANSWERS.search(wording.tokens):
                continue
            restates = _RESTATES <= shares[at] == self._best_shares[at]
            if self._numbers[issue] in self._named[at] or (
                restates and (wording.is_heading or is_question(wording) or framing(wording))
            ):
                return at
        return None


def _shares(questions: Sequence[Sequence[Wording]], wordings: Sequence[Wording], terms: Terms) -> list[list[float]]:
    """A term that several issues have does less to tell them apart."""
    subjects = [frozenset().union(*(part.terms for part in question)) for question in questions]
    counts = Counter(term for subject in subjects for term in subject)
    discounts = [(_LONG / max(_LONG, wording.length)) ** 0.5 for wording in wordings]
    shares = []
    for subject in subjects:
        its_own = frozenset(term for term in subject if counts[term] == 1) or subject
        plain = ((terms.share(subject, one.terms) + terms.share(its_own, one.terms)) / 2 for one in wordings)
        shares.append(list(map(mul, plain, discounts)))
    return shares


def _own_number(question: Wording) -> int:
    """The label of a sentence that frames its own question is only its paragraph's."""
    if question.label and not framing(question):
        return place(question.label)
    return min(issues_named(question.tokens), default=0)


def _nearness(sentences_between: int) -> float:
    return _NEAR / (_NEAR + sentences_between)
