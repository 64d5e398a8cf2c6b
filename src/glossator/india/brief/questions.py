"""The grammar of a question: how a court puts one in a sentence, and how it sets out a list of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import pairwise

from glossator.india.brief.labels import LABEL, follows, issues_named, label_of, place
from glossator.india.brief.wording import Wording
from glossator.india.grammar import rule

_UNTIL = "~(<issue.past> | <issue.whether> | <issue.elsewhere>)"
_IS_WHETHER = rule(
    "(denied:(<issue.denies> WORD? | <issue.needless> ANY{0,6}?) | idiom:<in>)? (<issue.noun> | <issue.dispute>)"
    f" {_UNTIL}{{0,40}}? (<issue.is> | <issue.to_decide> &<issue.link> | (<issue.before_us> | <issue.referred>)"
    " <issue.past>) <issue.link>{0,4} (<issue.that>? ','? whether:<issue.whether>"
    " | <issue.asks> | <issue.auxiliary> ANY{0,120}? '?')"
)
_IS_ABOUT = rule(
    f"idiom:<in>? (<issue.noun> | dispute:<issue.dispute>) {_UNTIL}{{0,20}}?"
    " (<issue.about> | <issue.for_decision> <issue.is> <the>)"
)
_RAISES = rule("<issue.this_case> ANY{0,30}? <issue.raises> (<issue.for_decision> | WORD{0,5}? <issue.one>)")
_WE_MUST = rule(
    "((<issue.we_must> ~<issue.denies>{0,4}? <issue.decide> | <issue.what_falls> | <issue.we_are_concerned>) ANY{0,12}?"
    " | <issue.notice> ANY{0,20}?) <issue.whether>"
)
_WE_SHALL = rule(
    "(<issue.we_shall> ~<issue.denies>{0,5}? <issue.decide> | <issue.it_must> | <issue.in_deciding>)"
    " ANY{0,8}? <issue.whether>"
)
_CALLED_UPON = rule("<issue.called_upon> <issue.decide> | <issue.notice>")
_ASKS_FIRST = rule("<issue.asks> ANY{0,120}? <issue.is_the_question>")
_OURS = rule("<issue.here> | <issue.for_decision>")
_RANKED = rule("(<issue.chief> | <issue.next>) WORD{0,2}? (<issue.noun> | <issue.dispute>)")
_SUPPOSES, _WHETHER, _LEANS = rule("<issue.supposes>"), rule("<issue.whether>"), rule("<issue.leans>")

_NAME = "<issue.re>? MARK? <issue.one> MARK? <issue.number>? '('? (NUMBER | WORD &(MARK | CAPITAL)) MARK{0,3}"
_NAMED = rule(f"{_NAME} &CAPITAL (<issue.asks> | <issue.auxiliary>)")
_OPENS = rule(f"({_NAME})? ((<issue.supposes> | <issue.leans>) ANY{{0,60}}?)? <issue.whether>")
_ONLY_NAME = rule(f"({_NAME})? NEWLINE")
_MAY_OPEN = rule("<issue.asks> | <issue.auxiliary> | <issue.supposes>")
_LEADS_IN = rule(
    "<issue.following> ANY{0,5}? <issue.noun> | <issue.noun> ANY{0,40}? (<issue.following> | ':' | '-' NEWLINE)"
    " | <issue.several> ANY{0,12}? (<issue.for_decision> | <issue.here>)"
    " | (<issue.we_shall> | <issue.we_must>) ANY{0,4}? <issue.decide> MARK"
)
_HEADING = rule("<issue.heading> MARK* NEWLINE")
_OF_ISSUES = rule("<issue.several> ANY{0,12}? <issue.to_decide>")
_INNER_LABEL = re.compile(rf"""(?<![^\s:–-])["“]?{LABEL.pattern}\s*+(?=[A-Za-z])""")
_INNER_QUOTE = re.compile(r"""["“]\s?(?=[A-Z])|(?<=:)[\s–-]{0,4}(?=[A-Z])""")
_MOST_STRAYS = 2
"""Sentences between two items of a list: a page mark, a footnote or an aside."""


class Framing(IntEnum):
    """How plainly the court puts a question as one that it has to decide."""

    NONE = 0
    SUBJECT = 1  # "The dispute relates to…"
    PASSING = 2  # "Now, the question is whether…"
    NAMED = 3  # "The issue in this appeal relates to…"
    FORMAL = 4  # "The short question for our consideration is whether…"
    LISTED = 5


def framing(wording: Wording) -> Framing:
    """It takes no account of who speaks. "The land in question" is an idiom."""
    tokens = wording.tokens
    if found := next((one for one in _IS_WHETHER.all(tokens) if not one["idiom"]), None):
        if found["denied"]:
            return Framing.NONE
        is_formal = _OURS.search(tokens, 0, found.end()) or _RANKED.search(tokens, 0, found.end())
        if is_formal and not _SUPPOSES.at(tokens, 0):
            return Framing.FORMAL
        # "The question is how he could have known" only argues, and "Issue No. 6, i.e. whether…" was framed before.
        is_new = found["whether"] and not (_SUPPOSES.at(tokens, 0) or issues_named(tokens))
        return Framing.PASSING if is_new else Framing.NONE
    if _WE_MUST.search(tokens) or _ASKS_FIRST.at(tokens, 0) or _NAMED.at(tokens, 0):
        return Framing.FORMAL
    if _RAISES.search(tokens):
        return Framing.FORMAL if _WHETHER.search(tokens) else Framing.SUBJECT
    if _WE_SHALL.search(tokens):
        return Framing.PASSING
    if found := next((one for one in _IS_ABOUT.all(tokens) if not one["idiom"]), None):
        is_ours, is_ranked = (sign.search(tokens, 0, found.end()) for sign in (_OURS, _RANKED))
        if is_ours or is_ranked:
            return Framing.NAMED if is_ours and not found["dispute"] else Framing.SUBJECT
    return Framing.SUBJECT if _CALLED_UPON.search(tokens) else Framing.NONE


def opens_question(wording: Wording) -> bool:
    """It starts with "whether", perhaps after its number or a condition."""
    return bool(_OPENS.at(wording.tokens, 0))


def is_question(wording: Wording) -> bool:
    return wording.ends_with("?") or opens_question(wording)


def leans(wording: Wording) -> bool:
    """A question that needs the one before it: "If so, to what extent?"."""
    return not wording.label and bool(_LEANS.at(wording.tokens, 0)) and is_question(wording)


def leads_in(wording: Wording) -> bool:
    return bool(_LEADS_IN.search(wording.tokens) or _HEADING.at(wording.tokens, 0))


def parts(text: str, wording: Wording) -> list[Wording]:
    """A sentence cut before each question of a run-on list, or before the question that its lead-in quotes."""
    sentence, tokens = wording.sentence, wording.tokens
    if not (wording.ends_with("?") or _WHETHER.search(tokens)):
        return [wording]
    cuts, last = [], wording.label
    for label in _INNER_LABEL.finditer(tokens.text, 1):
        is_capital = tokens.text[label.end()].isupper()
        is_next = is_capital and follows(label_of(label), last)
        if is_next or (_MAY_OPEN if is_capital else _WHETHER).at(tokens, tokens.index(label.end())):
            cuts.append(label.start())
            last = label_of(label)
    if not cuts and not opens_question(wording):
        quoted = (mark.end() for mark in _INNER_QUOTE.finditer(tokens.text))
        cuts = [at for at in quoted if _WHETHER.at(tokens, tokens.index(at))][:1]
    if not cuts:
        return [wording]
    spans = pairwise([sentence.start, *(wording.start + cut for cut in cuts), sentence.end])
    cut = [Wording.of(text, replace(sentence, start=a, end=a + len(text[a:b].rstrip(' \n"“')))) for a, b in spans]
    return cut if wording.label or leads_in(cut[0]) or is_question(cut[0]) else [wording]


def items(wordings: Sequence[Wording], lead_in: int) -> Iterator[range]:
    """The list below a lead-in. An item has its own sub-items, and the questions that lean on it."""
    first = range(lead_in + 1, min(len(wordings), lead_in + 3))
    start = next((at for at in first if not _ONLY_NAME.at(wordings[at].tokens, 0)), None)
    if start is None or not _opens_list(wordings[start], wordings[lead_in]):
        return
    while start is not None:
        item, stop = wordings[start], start + 1
        while stop < len(wordings) and _goes_on(item, wordings[stop - 1], wordings[stop]):
            stop += 1
        yield range(start, stop)
        later = range(stop, min(len(wordings), stop + 1 + _MOST_STRAYS))
        start = next((at for at in later if _is_next(item, wordings[at], _adjoins(wordings, stop, at))), None)


def _opens_list(first: Wording, lead_in: Wording) -> bool:
    if is_question(first):
        # A run of questions with no label and no "whether" may be rhetoric.
        return (
            bool(first.label or first.sentence.quoted)
            or opens_question(first)
            or lead_in.leads_on
            or bool(_OF_ISSUES.search(lead_in.tokens))
        )
    if place(first.label) != 1 or not lead_in.leads_on:
        return False
    # Issues may be named and not asked: "(i) The scope of interference with an acquittal".
    return bool(_MAY_OPEN.at(first.tokens, 0) or _OF_ISSUES.search(lead_in.tokens))


def _adjoins(wordings: Sequence[Wording], stop: int, at: int) -> bool:
    return all(_ONLY_NAME.at(between.tokens, 0) for between in wordings[stop:at])


def _is_paragraph(wording: Wording) -> bool:
    """Its label may be the number of one of the judgment's own paragraphs."""
    return bool(wording.label and wording.label.isdecimal() and place(wording.label) > 1)


def _goes_on(item: Wording, before: Wording, wording: Wording) -> bool:
    if not item.label:
        return leans(wording)
    if follows(wording.label, item.label) or _is_paragraph(wording) or _NAMED.at(wording.tokens, 0):
        return False
    return is_question(wording) or before.ends_with(":", "-", ";", "; or", "; and")


def _is_next(item: Wording, wording: Wording, adjoins: bool) -> bool:
    if follows(wording.label, item.label):
        return is_question(wording) or (adjoins and not (_is_paragraph(wording) and is_question(item)))
    if place(wording.label) == 1 or (_NAMED.at(wording.tokens, 0) and 1 in issues_named(wording.tokens)):
        return False  # the first is repeated as a heading
    # A reference may leave out the questions that are not pressed.
    return adjoins and (opens_question(wording) or (wording.ends_with("?") and not wording.label))
