"""How likely each sentence is to be one that a law reporter would quote as the ratio."""

from collections.abc import Iterator, Mapping, Sequence
from math import log

from glossator.document import Sentence
from glossator.india.brief.terms import Terms
from glossator.india.brief.wording import Wording, items_below
from glossator.india.grammar import rule

_WORDING = {
    "we_hold": 0.8, "our_view": 0.7, "therefore": 0.8, "sums_up": 0.4, "cannot": 0.5, "rule": 0.4, "settled": 0.3,
    "verdict": 0.2, "status": 0.5, "proof": 0.5, "provision": 0.2, "narrates": -0.8, "reports": -1.3, "counsel": -0.5,
    "signposts": -0.7, "disposes": -0.7, "supposes": -0.5, "refers_back": -0.5, "asks": -0.3,
}  # fmt: skip
WEIGHTS: Mapping[str, float] = _WORDING | {
    "reasoning": 2, "precedent": 1, "late": 2, "near_order": 1.2, "after_order": -1, "in_conclusions": 1,
    "after_our_view": 0.4, "on_theme": 1.8, "length": 0.9, "very_long": -0.7, "figures": -1.5, "in_argument": -1,
}  # fmt: skip
"""Log odds, rounded from a regression on model-labelled judgments. What may be another voice is set lower."""
_SIGNS = {name: rule(f"<holding.sign.{name}>") for name in _WORDING}
_SUMS_UP, _HEADING = rule("<holding.sums_up>"), rule("<holding.heading> MARK* NEWLINE")
_SHORTEST, _USUAL, _LONG, _VERY_LONG = 5, 25, 60, 80  # words
_MANY_DIGITS = 25
_NEAR, _LONGEST_CONCLUSION = 10, 80  # sentences


def signs(wordings: Sequence[Wording], terms: Terms, ruling: Sequence[Sentence]) -> Iterator[dict[str, float]]:
    """For each sentence, the value of each sign of `WEIGHTS` that it shows."""
    order = next((at for at, wording in enumerate(wordings) if wording.sentence in ruling), len(wordings))
    concluding = conclusions(wordings)
    before: Mapping[str, float] = {}
    in_argument = False  # since counsel spoke, neither the paragraph nor the speaker has changed
    for at, wording in enumerate(wordings):
        worded = {name: 1.0 for name, sign in _SIGNS.items() if sign.search(wording.tokens)}
        in_argument = in_argument and not (wording.opens_line or worded.keys() & {"we_hold", "our_view"})
        yield worded | {
            "in_argument": in_argument,
            "reasoning": wording.sentence.role in ("RATIO", "ANALYSIS") or concluding.get(at) == 1,
            "precedent": wording.sentence.role in ("PRE_RELIED", "PRE_NOT_RELIED") and concluding.get(at) != 1,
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
