"""Which sentences may tell the facts, the decision below, the arguments and the reasoning."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace

from glossator.document import Document, Sentence, Side
from glossator.india.brief.arguments import contentions
from glossator.india.brief.fitting import Item
from glossator.india.brief.history import History
from glossator.india.brief.passages import Passages, is_whole, item_of
from glossator.india.brief.told import of_cited_cases
from glossator.india.brief.voices import Voice, voices
from glossator.india.brief.wording import Wording, read
from glossator.india.grammar import rule
from glossator.language import N_

FACTS, LOWER_COURT, REASONING = N_("Facts"), N_("Lower court"), N_("Reasoning")
ARGUMENTS: dict[Side, str] = {"petitioner": N_("Petitioner's arguments"), "respondent": N_("Respondent's arguments")}

_CONTENDS, _PLEADS = rule("<brief.contends>"), rule("<brief.link>{0,3} <brief.opens_plea>")
_RATIO = 1.15
"""What the salience of the ratio is multiplied by, against other reasoning."""
_OPENING = 0.5
"""A story is told from its beginning, and counsel starts with the best point. The nth sentence gains 1/n of this."""


def offer(
    document: Document, narrative: Sequence[Sentence], is_free: Callable[[Sentence], bool]
) -> dict[str, list[Item]]:
    """What each section may choose from, of the sentences that no other section has."""
    wordings = read(document.text, narrative)
    passages = Passages(wordings)
    barred = {*of_cited_cases(document, wordings), *(one for one in wordings if not is_free(one.sentence))}
    history = History(wordings, passages, barred)
    offers = {FACTS: _from_the_start(history.facts()), LOWER_COURT: history.decisions()}
    argued = {title: contentions(wordings, passages, side) for side, title in ARGUMENTS.items()}
    # Where one side is named, what is inferred to be the other's is often more of the first, or an amicus's.
    is_any_named = any(not item.caution for items in argued.values() for item in items)
    for title, items in argued.items():
        sure = [item for item in items if not (item.caution and is_any_named)]
        offers[title] = _from_the_start([item for item in sure if all(map(is_free, item.sentences))])
    return offers | {REASONING: _reasons(wordings, passages, barred)}


def _from_the_start(items: Sequence[Item]) -> list[Item]:
    return [replace(item, weight=item.weight * (1 + _OPENING / rank)) for rank, item in enumerate(items, 1)]


def _reasons(wordings: Sequence[Wording], passages: Passages, barred: Container[Wording]) -> list[Item]:
    own = (one for one, voice in zip(wordings, voices(wordings), strict=True) if voice is not Voice.ANOTHERS)
    reasons = [one for one in own if one not in barred and _is_reasoning(one)]
    usable = set(reasons)
    return [
        item_of(passage, _RATIO if one.sentence.role == "RATIO" else 1)
        for one in reasons
        if (passage := passages.ending_in(one, usable))
    ]


def _is_reasoning(wording: Wording) -> bool:
    if wording.sentence.role not in ("RATIO", "ANALYSIS", "STA") or not is_whole(wording):
        return False
    # The lead-in of a list may say that its items are another court's view.
    if not wording.is_courts or wording.only_reports or wording.ends_with(";"):
        return False
    return not (_CONTENDS.search(wording.tokens) or _PLEADS.at(wording.tokens, 0))
