"""The decision from which the case comes, and the one at first instance."""

import re
from collections.abc import Sequence
from itertools import pairwise

from glossator.india.brief.wording import Wording
from glossator.india.grammar import rule

APPEALS = rule(
    "<brief.this> WORD{0,3}? <brief.appeal> ANY{0,30}? <brief.challenges> ANY{0,12}? <brief.decision>"
    " | <brief.challenges> ANY{0,8}? <brief.decision> ANY{0,80}? <brief.this> WORD{0,2}? <brief.appeal>"
    " | <history.challenge_here> | <speech.appeals>"
)
"""The sentence says how the case came here."""
RESULT, COLLATERAL = rule("<history.result>"), rule("<history.collateral>")
DISPOSED_OF, _APPELLANT = rule("<history.disposed_of>"), rule("<speech.side.petitioner>")
_IMPUGNED, _SAME_DECISION = rule("<history.impugned>"), rule("<history.same_decision>")
_FORUM, _FIRST_FORUM = rule("<history.forum>"), rule("<history.first_forum>")
_LAST_FORUM, _FIRST_RESULT = rule("<history.last_forum>"), rule("<history.first_result>")
_MAY_BE_LAST = rule("<history.last_forum> | <history.single_judge>")
_ON_APPEAL = rule("<history.last_forum> | <history.on_appeal>")
_THIS_COURT, _CONTRASTS = rule("<history.this_court>"), rule("<brief.contrasts>")
_DATE = re.compile(r"\d{1,2}[./-]\d{1,2}[./-]\d{4}|\d{1,2}(?:st|nd|rd|th)? [A-Z][a-z]+,? \d{4}")
_OPENING = 8
"""Sentences, within which a judgment says what it is an appeal from."""
_BRIEF = 70
"""Words. A longer statement of the decision gives way to a shorter one."""


def under_appeal(history: Sequence[Wording]) -> Wording | None:
    """The sentence that best gives its result. The surest signs are tried first."""
    results = [one for one in history if RESULT.search(one.tokens) and not _is_of_this_court(one)]
    openings = [one for one in history[:_OPENING] if APPEALS.search(one.tokens)]
    called = [one for one in results if is_impugned(one) or (one in openings and _FORUM.search(one.tokens))]
    called += [one for opening in openings for one in results if _is_same_decision(one, opening, history)]
    if called:
        return min(called, key=lambda one: (max(one.length, _BRIEF), not _FORUM.search(one.tokens)))
    final = [one for one in results if not COLLATERAL.search(one.tokens)]
    highest = [one for one in final if _MAY_BE_LAST.search(one.tokens) or DISPOSED_OF.search(one.tokens)]
    last = (highest or [one for one in final if _FORUM.search(one.tokens)])[-1:]
    # Some judgments give only what the decision found.
    found = [one for one in history if is_impugned(one) and not APPEALS.search(one.tokens)]
    return max([*last, *found[:1]], key=lambda one: one.start, default=None)


def at_first_instance(history: Sequence[Wording], appealed: Wording) -> Wording | None:
    """Of the last round, if there were several. None, if the sentence on the appeal has it too."""
    if _FIRST_FORUM.search(appealed.tokens) and len(list(RESULT.all(appealed.tokens))) > 1:
        return None
    results = [one for one in history if one is not appealed and _is_earlier_result(one)]
    named = [one for one in results if _is_first_forums(one)]
    told = [one for one in results if _FIRST_RESULT.search(one.tokens) and not _ON_APPEAL.search(one.tokens)]
    both = [one for one in told if _is_first_forums(one)]
    # Of several accused, it is the appellant's fate that matters.
    own = [one for one in both if _APPELLANT.search(one.tokens)]
    return next(iter(own or both or named[-1:] or told), None)


def qualifies(wording: Wording) -> bool:
    """As in "However, the conviction of the others was upheld", without which the result before it misleads."""
    return bool(_CONTRASTS.at(wording.tokens, 0) and RESULT.search(wording.tokens)) and not wording.opens_line


def is_impugned(wording: Wording) -> bool:
    return bool(_IMPUGNED.search(wording.tokens))


def names_court(wording: Wording) -> bool:
    return bool(_FORUM.search(wording.tokens))


def is_appellate(wording: Wording) -> bool:
    return bool(_LAST_FORUM.search(wording.tokens)) or is_impugned(wording)


def _is_earlier_result(wording: Wording) -> bool:
    if not RESULT.search(wording.tokens) or COLLATERAL.search(wording.tokens) or APPEALS.search(wording.tokens):
        return False
    return not (is_impugned(wording) or _is_of_this_court(wording))


def _is_first_forums(wording: Wording) -> bool:
    """An appellate court's sentence often names the court that it reverses, but only after itself."""
    first, last = _FIRST_FORUM.search(wording.tokens), _ON_APPEAL.search(wording.tokens)
    return bool(first and (not last or first.span(0)[0] < last.span(0)[0]))


def _is_same_decision(wording: Wording, opening: Wording, history: Sequence[Wording]) -> bool:
    """It bears the date that the opening gives first, or follows it with "By the said judgment"."""
    if wording is opening:
        return False
    if (date := _DATE.search(opening.tokens.text)) and date[0] in wording.tokens.text:
        return True
    follows = (opening, wording) in pairwise(history[: _OPENING + 1])
    return follows and bool(_SAME_DECISION.at(wording.tokens, 0))


def _is_of_this_court(wording: Wording) -> bool:
    return bool(_THIS_COURT.search(wording.tokens))
