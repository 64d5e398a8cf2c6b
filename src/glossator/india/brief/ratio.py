"""How likely each sentence is to be one that a law reporter would quote as the ratio."""

from collections.abc import Iterator, Mapping, Sequence
from math import log
from statistics import fmean

from glossator.document import Sentence
from glossator.india.brief.standing import leans
from glossator.india.brief.terms import Terms
from glossator.india.brief.voices import Voice
from glossator.india.brief.wording import Wording, items_below
from glossator.india.grammar import rule

_WORDING = {
    "we_hold": 1.3, "our_view": 1, "therefore": 0.7, "sums_up": 0.5, "cannot": 0.4, "rule": 0.2, "verdict": 0.3,
    "status": 0.4, "proof": 0.3, "provision": 0.1, "narrates": -0.5, "reports": -1.3, "counsel": -0.3, "asks": -0.3,
    "signposts": -0.6, "disposes": -0.5, "supposes": -0.2, "refers_back": -0.2, "directs": -1.2, "rider": -1.2,
    "finds": 0.7, "this_case": 0.2, "general": -0.7, "procedure": -1,
}  # fmt: skip
WEIGHTS: Mapping[str, float] = _WORDING | {
    "salience": 1, "reasoning": 1.5, "ratio": 0.4, "late": 1.4, "near_order": 0.3, "after_order": -0.8,
    "in_conclusions": 0.8, "after_our_view": 0.2, "ends_paragraph": 0.2, "on_theme": 0.8, "on_issue": 1.2,
    "length": 0.4, "very_long": -0.7, "figures": -1.1, "in_argument": -0.5, "carried_on": -1.5,
    "leans": -0.3, "undecided": -0.6, "exhorts": -0.8, "amid_others": -0.6,
}  # fmt: skip
"""Log odds, rounded from a regression on model-labelled judgments. What may be another voice is set lower,
and what bears on an issue higher."""
_SIGNS = {name: rule(f"<holding.sign.{name}>") for name in _WORDING}
_DECIDING = {"we_hold", "our_view", "therefore", "sums_up", "cannot", "rule", "verdict", "status", "proof", "finds"}
_OTHERS = {"FAC", "RLC", "ARG_PETITIONER", "ARG_RESPONDENT"}
_SUMS_UP, _HEADING = rule("<holding.sums_up>"), rule("<holding.heading> MARK* NEWLINE")
_EXHORTS = rule("<holding.exhorts>")
_SHORTEST, _USUAL, _LONG, _VERY_LONG = 5, 25, 60, 80  # words
_MANY_DIGITS = 25
_LEAST_SALIENCE = 0.005
_AROUND, _NEAR, _LONGEST_CONCLUSION = 2, 10, 80  # sentences


def signs(
    wordings: Sequence[Wording],
    voices: Sequence[Voice],
    terms: Terms,
    ruling: Sequence[Sentence],
    asked: frozenset[str],
    saliences: Mapping[Sentence, float],
) -> Iterator[dict[str, float]]:
    """For each sentence, the value of each sign of `WEIGHTS` that it shows. `asked` are the terms of the issues."""
    salient = [log(_LEAST_SALIENCE + saliences.get(wording.sentence, 0)) for wording in wordings]
    usual = fmean(salient or [0])
    # A result that is announced at the outset has its reasons after it.
    closing = range(len(wordings) // 2, len(wordings))
    order = next((at for at in closing if wordings[at].sentence in ruling), len(wordings))
    concluding = conclusions(wordings)
    before: Mapping[str, float] = {}
    in_argument = False  # since counsel spoke, neither the paragraph nor the speaker has changed
    for at, (wording, voice) in enumerate(zip(wordings, voices, strict=True)):
        worded = {name: 1.0 for name, sign in _SIGNS.items() if sign.search(wording.tokens)}
        in_argument = in_argument and not (wording.opens_line or worded.keys() & {"we_hold", "our_view"})
        deciding = worded.keys() & _DECIDING
        is_general = deciding == {"rule"} and "this_case" not in worded and at not in concluding
        around = {one.sentence.role for one in wordings[max(0, at - _AROUND) : at + _AROUND + 1]}
        yield worded | {
            "exhorts": is_general and bool(_EXHORTS.search(wording.tokens)),
            "amid_others": bool(around & _OTHERS) and not deciding & {"we_hold", "our_view", "verdict"},
            "in_argument": in_argument,
            "carried_on": voice is Voice.UNSURE,
            "leans": leans(wording),
            "undecided": not (deciding or at in concluding),
            "salience": salient[at] - usual,
            "on_issue": terms.share(asked, wording.terms) ** 0.5,
            "ends_paragraph": all(after.opens_line for after in wordings[at + 1 : at + 2]),
            "ratio": wording.sentence.role == "RATIO",
            "reasoning": wording.sentence.role in ("RATIO", "ANALYSIS") or concluding.get(at) == 1,
            "late": min(1, at / (order or 1)),
            "near_order": _NEAR / (_NEAR + max(0, order - at)),
            "after_order": at > order,
            "in_conclusions": concluding.get(at, 0),
            "after_our_view": "we_hold" in before or "our_view" in before,
            "on_theme": len(wording.terms & terms.themes) / (len(wording.terms) + 3),
            "length": log(min(max(wording.length, _SHORTEST), _LONG) / _USUAL),
            "very_long": wording.length > _VERY_LONG,
            "figures": min(1, sum(map(str.isdecimal, wording.tokens.text)) / _MANY_DIGITS),
        }
        before, in_argument = worded, in_argument or not (wording.is_courts or wording.sentence.quoted)


def lists_of_conclusions(wordings: Sequence[Wording]) -> Iterator[list[range]]:
    """The items below "To sum up:" or the heading "Conclusions"."""
    for at, lead_in in enumerate(wordings):
        is_lead_in = _HEADING.at(lead_in.tokens, 0) or (lead_in.leads_on and _SUMS_UP.search(lead_in.tokens))
        if is_lead_in and lead_in.is_courts and (items := items_below(wordings, at)):
            yield items


def conclusions(wordings: Sequence[Wording]) -> dict[int, float]:
    """How far each sentence is one: the first of a listed item wholly, and the rest of a conclusion by half."""
    last = range(len(wordings) - 1, max(len(wordings) // 2, len(wordings) - _LONGEST_CONCLUSION), -1)
    heading = next((at for at in last if _HEADING.at(wordings[at].tokens, 0)), len(wordings))
    below = {at: 1 if wordings[at].label else 0.5 for at in range(heading + 1, len(wordings))}
    items = [item for items in lists_of_conclusions(wordings) for item in items]
    return below | {at: 1 if at == item.start else 0.5 for item in items for at in item}
