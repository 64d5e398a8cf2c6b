"""How a court sets out a list of questions: its lead-in, and where each item starts and ends."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from glossator.india.brief.labels import LABEL, follows, issues_named, label_of, place
from glossator.india.brief.questions import NAME, NAMED, TURN, is_question, leans, opens_question, turn
from glossator.india.brief.wording import Wording
from glossator.india.grammar import rule

_WHETHER, _OPENS_WHETHER = rule("<issue.whether>"), rule("<issue.as_to>? <issue.whether>")
_POINTS_BACK, _MORE = rule("<issue.points_back>"), rule("<issue.following> ANY{0,5}? <issue.noun>")
_ONLY_NAME = rule(f"({NAME} | <issue.they_are> MARK*)? NEWLINE")
_MAY_OPEN = rule("<issue.asks> | <issue.auxiliary> | <issue.supposes>")
_LEADS_IN = rule(
    "<issue.following> ANY{0,5}? <issue.noun> | <issue.noun> ANY{0,40}? (<issue.following> | ':' | '-' NEWLINE)"
    " | <issue.several> ANY{0,12}? (<issue.for_decision> | <issue.here>)"
    " | (<issue.we_shall> | <issue.we_must>) ANY{0,4}? <issue.decide> (MARK | ANY{0,12}? (<issue.following> | ':'))"
    " | <issue.following> ANY{0,8}? <issue.to_decide> | <issue.manifold> | <issue.what_falls>"
)
_HEADING = rule("<issue.heading> MARK* NEWLINE")
_OF_ISSUES = rule("<issue.several> ANY{0,12}? (<issue.to_decide> | <issue.arise>)")
_INNER_LABEL = re.compile(rf"""(?<![^\s:–-])["“]?{LABEL.pattern}\s*+(?=[A-Za-z])""")
_INNER_QUOTE = re.compile(r"""["“]\s?(?=[A-Z])|(?<=:)[\s–-]{0,4}(?=[A-Z])""")
_FIRSTLY = rule("<issue.turn.first>")
_MOST_ITEMS = 20
_MOST_STRAYS = 2
"""Sentences between two items of a list: a page mark, a footnote or an aside."""


def leads_in(wording: Wording) -> bool:
    """One that asks a question of its own must go on to announce others."""
    tokens = wording.tokens
    if asked := _WHETHER.search(tokens):
        return bool(_MORE.search(tokens, asked.end()))
    return bool(_LEADS_IN.search(tokens) or _HEADING.at(tokens, 0))


def items_above(wordings: Sequence[Wording], at: int) -> range:
    """The questions to which a sentence points back: "These questions arise in this appeal"."""
    start = at
    if _POINTS_BACK.at(wordings[at].tokens, 0) and not is_question(wordings[at]):
        while start and is_question(wordings[start - 1]) and wordings[start - 1].is_courts:
            start -= 1
    return range(start, at)


def parts(text: str, wording: Wording) -> list[Wording]:
    """A sentence cut before each question of a run-on list, or before the question that its lead-in quotes."""
    sentence, tokens = wording.sentence, wording.tokens
    cuts = _inner_starts(wording) if wording.ends_with("?") or _WHETHER.search(tokens) else []
    if not cuts and _FIRSTLY.search(tokens):
        cuts = [tokens.offsets(*found.span())[0] for found in TURN.all(tokens, 1)]
    if not cuts:
        return [wording]
    spans = pairwise([sentence.start, *(wording.start + cut for cut in cuts), sentence.end])
    cut = [Wording.of(text, replace(sentence, start=a, end=a + len(text[a:b].rstrip(' \n"“')))) for a, b in spans]
    return cut if wording.label or leads_in(cut[0]) or is_question(cut[0]) else [wording]


def _inner_starts(wording: Wording) -> list[int]:
    tokens, starts, last = wording.tokens, [], wording.label
    for label in _INNER_LABEL.finditer(tokens.text, 1):
        is_capital = tokens.text[label.end()].isupper()
        is_next = is_capital and follows(label_of(label), last)
        at = tokens.index(label.end())
        if is_next or _OPENS_WHETHER.at(tokens, at) or (is_capital and _MAY_OPEN.at(tokens, at)):
            starts.append(label.start())
            last = label_of(label)
    if starts or opens_question(wording):
        return starts
    quoted = (mark.end() for mark in _INNER_QUOTE.finditer(tokens.text))
    return [at for at in quoted if _WHETHER.at(tokens, tokens.index(at))][:1]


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
    if not item.label or turn(item):
        return leans(wording)
    if follows(wording.label, item.label) or _is_paragraph(wording) or NAMED.at(wording.tokens, 0):
        return False
    if follows(item.label, wording.label, skipping=_MOST_ITEMS):
        return False  # an earlier item is repeated as a heading
    return is_question(wording) or before.ends_with(":", "-", ";", "; or", "; and")


def _is_next(item: Wording, wording: Wording, adjoins: bool) -> bool:
    if turn(item):
        return turn(wording) > turn(item)
    if follows(wording.label, item.label):
        return is_question(wording) or (adjoins and not (_is_paragraph(wording) and is_question(item)))
    if place(wording.label) == 1 or (NAMED.at(wording.tokens, 0) and 1 in issues_named(wording.tokens)):
        return False  # the first is repeated as a heading
    # A reference may leave out the questions that are not pressed.
    return adjoins and (opens_question(wording) or (wording.ends_with("?") and not wording.label))
