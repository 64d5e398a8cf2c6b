"""Whose account a sentence gives: this court's of this case, a party's, a lower court's, or a cited case's."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from glossator.document import Document
from glossator.india.brief.wording import Wording, items_below
from glossator.india.grammar import rule

HISTORY = ("FAC", "RLC")
"""The roles that tell how the case came here."""

_COMES_BACK, _PAST = rule("<brief.we> | <brief.case_at_hand>"), rule("<issue.past>")
_THAT_CASE, _OWN_FACTS = rule("<brief.that_case>"), rule("<brief.own_facts>")
_LITIGATES = rule("<brief.litigates> | <speech.court_below>")
_FINDS = rule(
    "<history.forum> (ANY{0,24}? ~<brief.be>)?? <speech.decides>"
    " | (<speech.decides> | <history.result>) <brief.by> <history.forum> | <brief.was_held> | <history.view_of>"
)
_PLEADS, _ACCUSES = rule("<brief.contends> | <brief.pleads>"), rule("<brief.accuses>")
_MOVES_ON = rule("<brief.link>{0,2}? <brief.next_step> | ANY{0,14}? <brief.litigates>")


class Account(NamedTuple):
    source: Wording
    """The sentence that says whose it is."""
    is_finding: bool
    """Of a court below. Otherwise it is a party's plea."""


def of_cited_cases(document: Document, wordings: Sequence[Wording]) -> Iterator[Wording]:
    """What happened in a cited case is told after its name, until the court turns back.

    Past the end of that paragraph, only events and steps in litigation are still taken for the cited case's.
    """
    named = sorted(reference.start for reference in document.references if reference.type == "case")
    is_away = is_near = False
    for wording in wordings:
        sentence, tokens = wording.sentence, wording.tokens
        is_away = is_away and not (sentence.argued_by or _COMES_BACK.search(tokens) or _OWN_FACTS.search(tokens))
        is_near = is_away and is_near and not wording.opens_line
        is_past = is_away and bool(_PAST.search(tokens))
        is_step = sentence.role in HISTORY or (is_past and _LITIGATES.search(tokens))
        if (is_near and is_past) or (is_away and is_step):
            yield wording
        if sentence.quoted or sentence.argued_by or sentence.role in (*HISTORY, "ISSUE", "PREAMBLE"):
            continue
        if _THAT_CASE.search(tokens):
            is_away = is_near = True
        elif bisect_left(named, sentence.start) < bisect_left(named, sentence.end):
            is_away = is_near = sentence.role == "PRE_RELIED" or not _COMES_BACK.search(tokens)


def accounts(wordings: Sequence[Wording]) -> dict[Wording, Account]:
    """A finding or a plea runs on, to the end of its paragraph or list or until the story moves on."""
    found: dict[Wording, Account] = {}
    account, listed_until = None, 0
    for at, wording in enumerate(wordings):
        tokens = wording.tokens
        if at >= listed_until and (wording.opens_line or wording.label or _MOVES_ON.at(tokens, 0)):
            account = None
        if wording.sentence.role not in HISTORY or wording.sentence.quoted:
            account = account if at < listed_until else None
            continue
        is_finding = bool(_FINDS.search(tokens))
        if at >= listed_until and (is_finding or _PLEADS.search(tokens)):
            account = Account(wording, is_finding)
            if wording.leads_on and not _ACCUSES.search(tokens) and (items := items_below(wordings, at)):
                listed_until = items[-1].stop
        if account:
            found[wording] = account
    return found
