"""Which sentences may tell the facts, the decision below, the arguments and the reasoning."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from glossator.document import Document, Sentence, Side
from glossator.india.brief.fitting import Item
from glossator.india.brief.wording import Wording, read
from glossator.india.grammar import rule

FACTS, LOWER_COURT, REASONING = "Facts", "Lower court", "Reasoning"
ARGUMENTS: dict[Side, str] = {"petitioner": "Petitioner's arguments", "respondent": "Respondent's arguments"}
_SIDE_INFERRED = "Doubtful: the text does not name the side."

_LEANS = rule("<brief.link>{0,4} aside:<brief.preposition>? (<brief.person> | <brief.thing>)")
_REFERS_BACK, _SIGNPOST = rule("<brief.refers_back>"), rule("<brief.signpost> !(ANY{0,12}? <brief.goes_on>)")
_CONTENDS, _ASSERTS, _URGES = rule("<brief.contends>"), rule("<brief.asserts>"), rule("<brief.urges>")
_ONLY_CITES, _COURT_SPEAKS = rule("<speech.counsel> | <speech.argues>"), rule("<brief.we>")
_ARGUED_HERE = rule("<speech.counsel> | <brief.before_us>")
_DECIDED_BELOW = rule(
    "<speech.court_below> ANY{0,25}? <speech.decides> | <speech.decides> <brief.by> <speech.court_below>"
)
_WAS_HELD, _IMPUGNED = rule("<brief.was_held>"), rule("<brief.impugned>")
_COMES_BACK, _PAST = rule("<brief.we> | <brief.case_at_hand>"), rule("<issue.past>")
_APPEALS = rule(
    "<brief.this> WORD{0,3}? <brief.appeal> ANY{0,20}? <brief.challenges> ANY{0,8}? <brief.decision>"
    " | <brief.challenges> ANY{0,8}? <brief.decision> ANY{0,80}? <brief.this> WORD{0,2}? <brief.appeal>"
    " | <speech.appeals>"
)
_WHOLE = re.compile(r"""(?:\(\w{1,4}\) )?[A-Z0-9].*[^.…][.?;]["”’')\]]{0,3}""")
_GAP = re.compile(r"\.{3}|…|\. \. \.|_{3}|\*{3}")
_FEWEST_WORDS, _MOST_WORDS = 8, 90
_LONGEST_CHAIN = 3
"""Of sentences that each lean on the one before."""
# What a sentence's salience is multiplied by, as it serves its section better or worse:
_RATIO, _DECIDES, _UNINTRODUCED, _POINTS_BACK = 1.15, 1.15, 0.8, 0.85
_OPENING = 0.5
"""A story is told from its beginning, and counsel starts with the best point. The nth sentence gains 1/n of this."""
_OPENING_FACTS = 3


class _Place(NamedTuple):
    title: str
    weight: float = 1.0
    leads: bool = False


def offer(document: Document, narrative: Sequence[Sentence]) -> dict[str, list[Item]]:
    """What each section may choose from. A sentence that opens with "It" or "The said" comes with the one before."""
    offers: dict[str, list[Item]] = {title: [] for title in (FACTS, LOWER_COURT, *ARGUMENTS.values(), REASONING)}
    wordings = read(document.text, narrative)
    for title, item in _items(wordings, set(_of_cited_cases(document, wordings))):
        rank = len(offers[title]) + 1
        gain = 0 if title in (LOWER_COURT, REASONING) else _OPENING / rank
        leads = rank <= _OPENING_FACTS if title == FACTS else item.leads
        offers[title].append(replace(item, weight=item.weight * (1 + gain), leads=leads))
    for title in ARGUMENTS.values():  # a side that is only inferred is the last resort
        offers[title] = [item for item in offers[title] if not item.caution] or offers[title]
    return offers


def _items(wordings: Sequence[Wording], elsewhere: Container[Wording]) -> Iterator[tuple[str, Item]]:
    chain: tuple[Sentence, ...] = ()
    last = None
    for wording in wordings:
        place = None if wording in elsewhere else _place(wording)
        if not place:
            chain = ()
        elif not _leans(wording, place):
            chain = (wording.sentence,)
        else:
            goes_on = last and last.title == place.title and 0 < len(chain) < _LONGEST_CHAIN
            chain = (*chain, wording.sentence) if goes_on else ()
        if place and chain:
            is_inferred = any(one.argued_by and not one.side_named for one in chain)
            weight = place.weight * (_POINTS_BACK if len(chain) == 1 and _REFERS_BACK.search(wording.tokens) else 1)
            yield place.title, Item(chain, _SIDE_INFERRED if is_inferred else None, weight, place.leads)
        last = place


def _of_cited_cases(document: Document, wordings: Sequence[Wording]) -> Iterator[Wording]:
    """What happened in a cited case is told after its name, until the paragraph ends or the court turns back."""
    named = sorted(reference.start for reference in document.references if reference.type == "case")
    is_away = False
    for wording in wordings:
        sentence = wording.sentence
        is_away = is_away and not (wording.opens_line or _COMES_BACK.search(wording.tokens))
        if is_away and not sentence.argued_by and sentence.role != "RLC" and _PAST.search(wording.tokens):
            yield wording
        if bisect_left(named, sentence.start) < bisect_left(named, sentence.end) and sentence.role != "FAC":
            is_away = not _COMES_BACK.search(wording.tokens)


def _leans(wording: Wording, place: _Place) -> bool:
    """Not so "He submitted that", whom the section's title names, or "On this evidence the High Court held"."""
    opening = _LEANS.at(wording.tokens, 0)
    if not opening or (wording.sentence.argued_by and _is_introduced(wording)):
        return False
    return not (place.leads and opening["aside"])


def _place(wording: Wording) -> _Place | None:
    sentence, tokens = wording.sentence, wording.tokens
    if sentence.quoted or not _is_whole(wording) or _SIGNPOST.search(tokens):
        return None
    if sentence.argued_by:
        return _as_argument(wording, sentence.argued_by)
    # The lead-in of a list may say that its items are another court's view.
    if not wording.is_courts or wording.ends_with(";"):
        return None
    # What a party pleaded below is a fact. What was argued here, by no known side, has no place.
    if _CONTENDS.search(tokens) and (sentence.role != "FAC" or _ARGUED_HERE.search(tokens)):
        return None
    if sentence.role in ("FAC", "RLC"):
        return _as_history(wording)
    if sentence.role in ("RATIO", "ANALYSIS", "STA") and not wording.only_reports:
        return _Place(REASONING, _RATIO if sentence.role == "RATIO" else 1)
    return None


def _is_whole(wording: Wording) -> bool:
    """Not a heading, a lead-in, a table, a fragment or a passage with words left out."""
    words = wording.tokens.text
    is_prose = _FEWEST_WORDS <= wording.length <= _MOST_WORDS and not words.isupper()
    is_closed = words.count("(") == words.count(")") and words.count("“") == words.count("”")
    return is_prose and is_closed and bool(_WHOLE.fullmatch(words)) and not _GAP.search(words)


def _as_argument(wording: Wording, side: Side) -> _Place | None:
    """Only if it says what was contended: not who appeared, what was cited, or what the court made of it."""
    tokens = wording.tokens
    if _COURT_SPEAKS.search(tokens):
        return None
    if _is_introduced(wording):
        return _Place(ARGUMENTS[side], leads=not _LEANS.at(tokens, 0))
    return _Place(ARGUMENTS[side], _UNINTRODUCED) if _URGES.search(tokens) and not _ONLY_CITES.search(tokens) else None


def _is_introduced(wording: Wording) -> bool:
    return bool(_CONTENDS.search(wording.tokens) or _ASSERTS.search(wording.tokens))


def _as_history(wording: Wording) -> _Place | None:
    tokens = wording.tokens
    if _COURT_SPEAKS.search(tokens):
        return None
    if _DECIDED_BELOW.search(tokens):
        return _Place(LOWER_COURT, _DECIDES, leads=bool(_IMPUGNED.search(tokens)))
    if _APPEALS.search(tokens):  # it says neither what happened nor what was decided
        return None
    return _Place(LOWER_COURT if wording.sentence.role == "RLC" or _WAS_HELD.search(tokens) else FACTS)
