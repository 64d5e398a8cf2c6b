"""Whose view a sentence gives, when only its paragraph or the lead-in of its list says so."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise

from glossator.india.brief.wording import Wording, items_below
from glossator.india.grammar import rule

_REPORTS = rule(
    "<holding.forum> (~<holding.reported_clause>{0,5}? | ',' ANY{0,24}? ',' <speech.adverb>{0,2}) <holding.reported>"
    " | <holding.view_of>"
)
_WE, _JUDGES = rule("<holding.we>"), rule("<holding.judges> | <holding.faults>")
_PREMISE, _CLAUSE = rule("<holding.premise>"), rule("<holding.reported_clause>")
_CITES = rule("<holding.sign.reports> | <holding.cites>")
_PLEADS = rule("<holding.pleads> | <holding.argued>")
_STATES_PLEA = rule("<holding.pleads> | <holding.argued> | <brief.contends>")
_OPENS_PLEA = rule("<brief.link>{0,3} <holding.opens_plea>")
_ECHOES = rule("<brief.link>{0,3} <holding.echoes>")
_SPEAKS = rule("<holding.we> | <holding.judges> | <holding.replies> | <brief.case_at_hand>")
_TURNS = rule("<holding.comes_back>")
_LISTS_ANOTHERS = rule("<holding.lists_anothers>")
_CONCLUDES = rule("<holding.sign.we_hold> | <holding.sign.our_view>")
_LONGEST_HEADING = 6  # words


class Voice(Enum):
    OWN = auto()
    UNSURE = auto()
    """Another spoke last in the paragraph, and nothing shows that this court has taken over."""
    ANOTHERS = auto()
    """A party's, a lower court's or an authority's."""


def voices(wordings: Sequence[Wording]) -> list[Voice]:
    """Another's view lasts until the paragraph ends or this court speaks, and through the list that it leads to."""
    starts = [at for at, wording in enumerate(wordings) if wording.opens_line or not at]
    found = [voice for start, stop in pairwise([*starts, len(wordings)]) for voice in _voices(wordings[start:stop])]
    for at in _listed_as_anothers(wordings, found):
        found[at] = Voice.ANOTHERS
    return found


def _listed_as_anothers(wordings: Sequence[Wording], spoken: Sequence[Voice]) -> Iterator[int]:
    listed_until = 0
    for lead_in, wording in enumerate(wordings):
        if lead_in < listed_until or not wording.leads_on or not _leads_to_anothers(wording, spoken[lead_in]):
            continue
        items = items_below(wordings, lead_in)
        # What is numbered below a heading is the judgment's own paragraphs, to its end.
        if items and wording.length <= _LONGEST_HEADING and (wordings[lead_in + 1].label or "").isdecimal():
            continue
        for item in items:
            listed_until = item.stop
            for at in item:
                if (at > item.start and wordings[at].opens_line) or _CONCLUDES.search(wordings[at].tokens):
                    break
                yield at


def _voices(paragraph: Sequence[Wording]) -> Iterator[Voice]:
    speaking = [bool(_SPEAKS.search(wording.tokens)) for wording in paragraph]
    # A court often answers a plea without saying so, but seldom where the plea has a paragraph to itself.
    if _pleads(paragraph[0]) and _STATES_PLEA.search(paragraph[0].tokens) and not any(speaking):
        yield from [Voice.ANOTHERS] * len(paragraph)
        return
    is_away = False
    for wording, speaks in zip(paragraph, speaking, strict=True):
        tokens = wording.tokens
        is_anothers = _pleads(wording) or _reports(wording) or (is_away and not speaks and _ECHOES.at(tokens, 0))
        is_away = is_away and not (speaks or _TURNS.search(tokens))
        yield Voice.ANOTHERS if is_anothers else Voice.UNSURE if is_away else Voice.OWN
        only_mentions = _pleads(wording) and not _STATES_PLEA.search(tokens)
        is_away = is_away or (bool(is_anothers or _CITES.search(tokens)) and not (speaks or only_mentions))


def _leads_to_anothers(lead_in: Wording, voice: Voice) -> bool:
    if _WE.search(lead_in.tokens) and lead_in.is_courts and not lead_in.tells_of_decision:
        return False
    is_told = lead_in.tells_of_decision or (lead_in.only_reports and lead_in.sentence.role != "FAC")
    return is_told or not lead_in.is_courts or voice is Voice.ANOTHERS or bool(_LISTS_ANOTHERS.search(lead_in.tokens))


def _pleads(wording: Wording) -> bool:
    if _CONCLUDES.search(wording.tokens):
        return False
    if wording.sentence.argued_by or _OPENS_PLEA.at(wording.tokens, 0):
        return True
    return bool(_PLEADS.search(wording.tokens)) and not _SPEAKS.search(wording.tokens)


def _reports(wording: Wording) -> bool:
    """A word of blame after "the Tribunal found that" is the Tribunal's. One before it is this court's."""
    tokens = wording.tokens
    told = _REPORTS.search(tokens)
    if not told or _WE.search(tokens) or _PREMISE.search(tokens, 0, told.start()):
        return False
    clause = _CLAUSE.search(tokens, told.end() - 1)
    return not (_JUDGES.search(tokens, 0, clause.start()) if clause else _JUDGES.search(tokens))
