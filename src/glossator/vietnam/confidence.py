"""How often a reference is right, by what found it, where the model's own probability does not tell."""

from typing import Literal

from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.settling import Verdict

Ground = Literal["confirmed", "overruled", "identified", "named", "this", "unattributed", "provision"]
# Those that were right, and all, among labelled references that the model did not learn from. docs/figures.md has the
# method, and benchmarks/confidences.py counts the first two.
COUNTS: dict[Ground, tuple[int, int]] = {
    "confirmed": (515, 532),  # the words state the relation that the model gives
    "overruled": (8, 12),  # they give another
    "identified": (17, 21),  # the model passed over a number, or a name with its year
    "named": (2, 2),  # it passed over a bare name
    "this": (72, 73),  # "khoản 2 Điều này"
    "unattributed": (24, 43),  # "Điều 5", taken for the document's own
    "provision": (41, 53),  # of a document that a heading or a lead-in names
}


def chance(ground: Ground) -> float:
    """By Laplace's rule of succession, so that a few cases give no certainty."""
    right, count = COUNTS[ground]
    return round((right + 1) / (count + 2), 3)


def ground_of(mention: Mention, verdict: Verdict) -> Ground | None:
    """None where the model alone speaks."""
    if not (span := mention.extracted):
        return "identified" if mention.number or mention.target.key or verdict.is_stated else "named"
    is_forms_recital = verdict.is_stated and (span.label.relation, verdict.relation) == ("pursuant_to", "none")
    if span.label.relation != verdict.relation and not is_forms_recital:
        return "overruled"
    return "confirmed" if verdict.is_stated else None


def confidence_in(mention: Mention, verdict: Verdict) -> float:
    ground = ground_of(mention, verdict)
    return chance(ground) if ground else round(mention.extracted.confidence if mention.extracted else 0, 3)
