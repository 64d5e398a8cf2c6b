"""The questions that the court has to decide, each once."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from glossator.document import Document, Sentence
from glossator.india.brief.labels import issues_named, place
from glossator.india.brief.lists import items, items_above, leads_in, parts
from glossator.india.brief.questions import Framing, framing, is_question, leans, opens_question, turn
from glossator.india.brief.terms import Terms
from glossator.india.brief.wording import Wording, read
from glossator.india.grammar import rule, tokenize

_CHECKLIST, _CONTENTS = rule("<issue.checklist>"), rule("<issue.contents>")
_LEFT_OPEN, _PAST, _APPEAL = rule("<issue.left_open>"), rule("<issue.past>"), rule("<issue.appeal>")
_HERE, _THIS_CASE = rule("<issue.here>"), rule("<issue.this_case> | <issue.before_us>")
_REFERRED, _FRAMED, _ADMITTED = rule("<issue.referred>"), rule("<issue.framed>"), rule("<issue.admitted>")
_ANSWERED, _FOR_DECISION = rule("<issue.answered>"), rule("<issue.for_decision>")
_COURT_BELOW, _COUNSEL = rule("<speech.court_below>"), rule("<speech.counsel> | <speech.argues>")
_HEARING, _ARGUES = rule("<issue.hearing>"), rule("<speech.argues> | <speech.according> <speech.title>")
_PROCEEDS, _QUOTES_A_COURT = rule("<issue.proceeds>"), rule("<issue.quotes_a_court>")
_GIVES_RISE, _IS_OURS = rule("<issue.gives_rise>"), rule("<issue.for_us> ~<issue.past>{0,6}? <issue.is>")
_NOUN, _NEXT = rule("<issue.noun>"), rule("<issue.next> WORD? <issue.one>")
_TO_DECIDE = rule("<issue.to_decide> | <issue.arise>")
_ELSEWHERE = rule(
    "(<speech.elsewhere> | <issue.in_a_case> | <speech.court_below> <speech.adverb>{0,2} <issue.took_up>)"
    " ANY{0,80}? (<issue.noun> | <issue.whether>)"
)
_PAGE_NUMBER = re.compile(r"(?<![.…])[.…]{6,}+ ?\d{1,3}\b")
_STEP, _RESTATED, _REPEATED = 0.25, 0.5, 0.7
"""The overlaps at which a question is a step towards a listed issue, restates another question, and repeats it."""
_MOST_QUESTIONS, _MOST_IN_PASSING = 200, 3
_FEWEST_ENTRIES = 2
_CASE_SENTENCES = 2
"""How many sentences after a case's name a list may still be that case's."""


@dataclass(frozen=True, slots=True)
class Issue:
    question: tuple[Sentence, ...]
    """A sentence's span is narrowed if it runs several questions together."""
    framed: bool
    """The court puts it as a question. Otherwise it is the sentence that best says what is to be decided."""
    numbered: bool = True
    """False beside the court's own numbered list, which a question from elsewhere must not seem to continue."""


@dataclass(frozen=True, slots=True)
class _Question:
    wordings: Sequence[Wording]
    framing: Framing
    lead_in: Wording | None = None

    @property
    def is_for_decision(self) -> bool:
        """Its list says so. Another list may only break one issue into steps, or recall an earlier stage."""
        return bool(self.lead_in and any(sign.search(self.lead_in.tokens) for sign in (_FOR_DECISION, _GIVES_RISE)))

    @property
    def start(self) -> int:
        return self.wordings[0].start

    @property
    def number(self) -> int:
        """That the court gives it, or 0. Outside a list, a label is only its paragraph's."""
        first = self.wordings[0]
        in_list = (place(first.label) or turn(first)) if self.lead_in else 0
        return in_list or min(issues_named(first.tokens), default=0)

    @property
    def terms(self) -> frozenset[str]:
        return frozenset().union(*(wording.terms for wording in self.wordings))


def find_issues(document: Document, own: Sequence[Sentence]) -> list[Issue]:
    """In the court's order. `own` are the sentences of the opinions that speak for the court."""
    wordings = read(document.text, own)
    found = sorted(_questions(document, wordings), key=lambda one: (-one.framing, not one.is_for_decision))
    if found and found[0].framing == Framing.SUBJECT:
        return [Issue((found[0].wordings[0].sentence,), framed=False)]
    terms, kept = Terms(wordings), list[_Question]()
    for question in found[:_MOST_QUESTIONS]:
        if _adds_to(kept, question, terms):
            kept.append(question)
    listed = _numbered_list(kept)
    return [
        Issue(tuple(map(_without_next_label, one.wordings)), framed=True, numbered=not listed or one in listed)
        for one in sorted(kept, key=lambda question: question.start)
        if not (listed and _is_in_passing(one, listed))
    ]


def _numbered_list(kept: Sequence[_Question]) -> list[_Question]:
    """The plainest list, with what the court adds under the next numbers. Empty if it numbers no list."""
    # A question that stands alone is a group of its own.
    groups = [list(group) for _, group in groupby(kept, key=lambda question: (question.lead_in or question).start)]
    lists = [group for group in groups if len(group) > 1]
    if not any(0 < first.number < second.number for first, second, *_ in lists):
        return []
    listed = list(lists[0])
    if sum(not one.lead_in and one.start < listed[0].start for one in kept) >= _MOST_IN_PASSING:
        return []  # the court takes up its issues one by one, and the list only divides one of them
    for group in sorted(groups, key=lambda group: group[0].start):
        if group[0].start > listed[-1].start and group[0].number - 1 == listed[-1].number > 0:
            listed += group
    return listed


def _is_in_passing(question: _Question, listed: Sequence[_Question]) -> bool:
    """It comes up in the course of answering the list, and the court does not say that it has to decide it."""
    if question.lead_in or question in listed or question.start < listed[0].start:
        return False
    return not any(sign.search(question.wordings[0].tokens) for sign in (_HERE, _TO_DECIDE, _NEXT))


def _without_next_label(wording: Wording) -> Sentence:
    sentence = wording.sentence
    return replace(sentence, end=wording.start + len(wording.tokens.text)) if wording.next_label else sentence


def _adds_to(kept: Sequence[_Question], question: _Question, terms: Terms) -> bool:
    """`kept` has the more plainly framed questions, the plainest first."""
    if question.framing == Framing.LISTED:
        # The items of one list differ, however alike their words.
        others = (other for other in kept if other.lead_in is not question.lead_in)
        limit = _REPEATED if question.is_for_decision else _STEP
        return all(terms.overlap(question.terms, other.terms) < limit for other in others)
    if question.framing == Framing.NAMED and kept and not _NEXT.search(question.wordings[0].tokens):
        return False
    has_list = bool(kept) and kept[0].framing == Framing.LISTED
    # Beside a list, or after several issues, a question in passing is only a step towards an answer.
    if question.framing < (Framing.FORMAL if has_list or len(kept) >= _MOST_IN_PASSING else Framing.PASSING):
        return False
    # Above the court's own list, "the third issue" is that of the court below.
    is_above = has_list and kept[0].is_for_decision and question.wordings[0].start < kept[0].wordings[0].start
    if is_above and issues_named(question.wordings[0].tokens):
        return False
    is_step = has_list or _PROCEEDS.search(question.wordings[0].tokens)
    limit = _STEP if is_step else _RESTATED
    return all(terms.overlap(question.terms, other.terms) < limit for other in kept)


def _questions(document: Document, sentences: Sequence[Wording]) -> Iterator[_Question]:
    cited = sorted(reference.start for reference in document.references if reference.type == "case")
    contents = _end_of_contents(document, sentences)
    body = (one for one in sentences if one.sentence.role != "PREAMBLE" and one.sentence.end > contents)
    wordings = [part for wording in body for part in parts(document.text, wording)]
    title = (one.tokens for one in sentences if one.sentence.role == "PREAMBLE")
    court = document.identity.court
    is_appellate = not court or any(map(_APPEAL.search, [tokenize(court), *title]))
    first = next((at for at, wording in enumerate(wordings) if wording.sentence.role != "NONE"), 0)
    resume = introduced = 0
    for at, wording in enumerate(wordings):
        if not wording.sentence.quoted:
            introduced = at
        elif not _is_misquoted(wording, wordings[max(0, introduced - _CASE_SENTENCES) : introduced + 1]):
            continue
        if at < resume or _CHECKLIST.search(wording.tokens):
            continue
        if leads_in(wording) and (listed := list(items(wordings, at))):
            resume = listed[-1].stop
            since = wordings[max(0, at - _CASE_SENTENCES)].sentence.start
            follows_case = bisect_left(cited, since) < bisect_left(cited, wording.sentence.end)
            if _is_own_list(wording, wordings[listed[0].start], follows_case, is_appellate):
                yield from (_Question(wordings[item.start : item.stop], Framing.LISTED, wording) for item in listed)
        elif above := items_above(wordings, at):
            yield from (_Question([wordings[item]], Framing.LISTED, wording) for item in above)
        elif kind := _own_framing(wordings, at, is_first=at == first):
            resume = at + 1
            while resume < len(wordings) and leans(wordings[resume]):
                resume += 1
            if not any(not one.sentence.quoted and _LEFT_OPEN.search(one.tokens) for one in wordings[at : resume + 1]):
                yield _Question(wordings[at:resume], kind)


def _is_misquoted(wording: Wording, introduction: Sequence[Wording]) -> bool:
    """An unclosed quotation runs on over the court's words. No deed or statute has a question "before us"."""
    is_ours = wording.sentence.role == "ISSUE" and _HERE.search(wording.tokens)
    return bool(is_ours) and not any(_QUOTES_A_COURT.search(one.tokens) for one in introduction)


def _own_framing(wordings: Sequence[Wording], at: int, is_first: bool) -> Framing:
    wording = wordings[at]
    kind, tokens = framing(wording), wording.tokens
    may_be_issue = opens_question(wording) or is_first or wording.sentence.role == "ISSUE"
    if not kind and wording.is_courts and may_be_issue and wording.ends_with("?"):
        # Alone it is a heading, or the judgment's opening. Among others it is of a list that is not known as ours.
        is_alone = sum(map(is_question, wordings[max(0, at - 2) : at + 3])) == 1
        return Framing.PASSING if is_alone and wording.sentence.role != "RLC" else Framing.NONE
    is_elsewhere = wording.tells_of_decision or _ELSEWHERE.search(tokens)
    if is_elsewhere and not (_THIS_CASE.search(tokens) or _IS_OURS.search(tokens)):
        return Framing.NONE
    if wording.sentence.role == "STA" and not _HERE.search(tokens):
        return Framing.NONE
    return kind if wording.is_courts or (kind == Framing.FORMAL and not _is_counsels(wording)) else Framing.NONE


def _is_counsels(wording: Wording) -> bool:
    """The court often frames a question straight after the arguments, or "having heard learned counsel"."""
    tokens, sentence = wording.tokens, wording.sentence
    if _HEARING.at(tokens, 0):
        return False
    noun = _NOUN.search(tokens)
    if _ARGUES.search(tokens, 0, noun.start() if noun else len(tokens)):
        return True
    if sentence.side_named:
        return not (sentence.role == "ISSUE" or (_HERE.search(tokens) and sentence.role == "ANALYSIS"))
    return bool(_COUNSEL.search(tokens)) and not _HERE.search(tokens)


def _is_own_list(lead_in: Wording, first: Wording, follows_case: bool, is_appellate: bool) -> bool:
    """The questions of a reference are this court's too, but not the issues that a court below framed for itself."""
    tokens = lead_in.tokens
    if _ADMITTED.search(tokens) and not _COURT_BELOW.search(tokens):
        return True
    if _HERE.search(tokens):
        return not (follows_case and _PAST.search(tokens))
    if _REFERRED.search(tokens):
        return not follows_case
    if _GIVES_RISE.search(tokens) and not (_is_counsels(lead_in) or _PAST.search(tokens)):
        return True
    if _FRAMED.search(tokens):
        return not (is_appellate or _COURT_BELOW.search(tokens))
    if _COURT_BELOW.search(tokens):
        return bool(_ANSWERED.search(tokens)) and not follows_case
    if _is_counsels(lead_in) or _PAST.search(tokens):
        return False
    return not first.sentence.quoted or lead_in.sentence.role == "ISSUE" or bool(_FOR_DECISION.search(tokens))


def _end_of_contents(document: Document, own: Sequence[Wording]) -> int:
    """A table of contents repeats the headings, and so the issues, between page numbers."""
    start, limit = (own[0].start, own[len(own) // 4].start) if own else (0, 0)
    entries = list(_PAGE_NUMBER.finditer(document.text, start, limit))
    if len(entries) >= _FEWEST_ENTRIES:
        return entries[-1].end()
    body = next((paragraph.start for paragraph in document.outline if start <= paragraph.start < limit), 0)
    return body if any(_CONTENTS.search(one.tokens) for one in own if one.start < body) else 0
