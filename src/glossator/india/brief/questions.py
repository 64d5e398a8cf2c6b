"""The grammar of a question: how a court puts one in a sentence."""

from enum import IntEnum

from glossator.india.brief.labels import issues_named
from glossator.india.brief.wording import Wording
from glossator.india.grammar import LEXICON, rule

_UNTIL = "~(<issue.past> | <issue.whether> | <issue.elsewhere>)"
_IS_WHETHER = rule(
    "(denied:(<issue.denies> WORD? | <issue.needless> ~<issue.because>{0,6}?) | idiom:<in>)?"
    f" (<issue.noun> | <issue.dispute>) {_UNTIL}{{0,40}}?"
    " (<issue.is> | <issue.to_decide> &<issue.link> | (<issue.before_us> | <issue.referred>)"
    " <issue.past> | (<issue.for_decision> | <issue.here>) &(MARK? <issue.as_to>? <issue.whether>))"
    " <issue.link>{0,4} (<issue.that>? ','? whether:<issue.whether>"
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
    " ANY{0,8}? <issue.whether> | <issue.brings_us> ANY{0,16}? <issue.one> ANY{0,3}? <issue.whether>"
    " | <issue.we_confine> ANY{0,20}? <issue.whether>"
    f" | <issue.one> <issue.as_to> <issue.asks> {_UNTIL}{{0,40}}? <issue.is> WORD? <issue.to_decide>"
)
_MENTIONS = rule(f"idiom:(<in> | <issue.denies>)? <issue.one> {_UNTIL}{{0,12}}? <issue.whether>")
_CALLED_UPON, _NOTICE = rule("<issue.called_upon> <issue.decide>"), rule("<issue.notice>")
_ASKS_FIRST = rule("<issue.asks> ANY{0,120}? <issue.is_the_question>")
_OURS = rule("<issue.here> | <issue.for_decision>")
_RANKED = rule("(<issue.chief> | <issue.next>) WORD{0,2}? (<issue.noun> | <issue.dispute>)")
_SUPPOSES, _WHETHER, _LEANS = rule("<issue.condition>"), rule("<issue.whether>"), rule("<issue.leans>")

NAME = "<issue.re>? MARK? <issue.one> MARK? <issue.number>? '('? (NUMBER | WORD &(MARK | CAPITAL)) MARK{0,3}"
NAMED = rule(f"{NAME} &CAPITAL (<issue.asks> | <issue.auxiliary>)")
_OPENS = rule(f"({NAME})? ((<issue.supposes> | <issue.leans>) ANY{{0,60}}?)? <issue.as_to>? <issue.whether>")
_TURNS, _ORDER = LEXICON.table("issue.turn"), ("first", "second", "third", "fourth", "last")
TURN = rule(
    "<issue.turn> ','? <issue.above_all>? (<issue.condition> ANY{0,20}? <issue.then>)?"
    " (<issue.as_to>? <issue.asks> | <issue.auxiliary> <issue.subject>)"
)
"""A question in its turn: "secondly, whether…"."""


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
        if is_formal and (_OURS.search(tokens, *found.span()) or not _SUPPOSES.at(tokens, 0)):
            return Framing.FORMAL
        # "The question is how he could have known" only argues, and "Issue No. 6, i.e. whether…" was framed before.
        is_new = found["whether"] and not (_SUPPOSES.at(tokens, 0) or issues_named(tokens))
        return Framing.PASSING if is_new else Framing.NONE
    if _WE_MUST.search(tokens) or _ASKS_FIRST.at(tokens, 0) or NAMED.at(tokens, 0):
        return Framing.FORMAL
    if _RAISES.search(tokens):
        return Framing.FORMAL if _WHETHER.search(tokens) else Framing.SUBJECT
    if _WE_SHALL.search(tokens) or _is_taken_for_issue(wording):
        return Framing.PASSING
    if found := next((one for one in _IS_ABOUT.all(tokens) if not one["idiom"]), None):
        is_ours, is_ranked = (sign.search(tokens, 0, found.end()) for sign in (_OURS, _RANKED))
        if is_ours or is_ranked:
            return Framing.NAMED if is_ours and not found["dispute"] else Framing.SUBJECT
    if _CALLED_UPON.search(tokens):
        return Framing.NAMED
    return Framing.SUBJECT if _NOTICE.search(tokens) else Framing.NONE


def _is_taken_for_issue(wording: Wording) -> bool:
    """By the role model, in a form of words that no rule knows."""
    found = _MENTIONS.search(wording.tokens) if wording.sentence.role == "ISSUE" else None
    return bool(found and not found["idiom"] and not issues_named(wording.tokens))


def turn(wording: Wording) -> int:
    """Of a question that opens with "firstly", "secondly" and so on; otherwise 0."""
    found = TURN.at(wording.tokens, 0) and _TURNS.at(wording.tokens, 0)
    return _ORDER.index(found.lastgroup) + 1 if found else 0


def opens_question(wording: Wording) -> bool:
    """It starts with "whether", perhaps after its number or a condition, or is asked in its turn."""
    return bool(_OPENS.at(wording.tokens, 0) or TURN.at(wording.tokens, 0))


def is_question(wording: Wording) -> bool:
    return wording.ends_with("?") or opens_question(wording)


def leans(wording: Wording) -> bool:
    """A question that needs the one before it: "If so, to what extent?"."""
    return not wording.label and bool(_LEANS.at(wording.tokens, 0)) and is_question(wording)
