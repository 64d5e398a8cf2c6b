"""Whether a sentence can be read out of its place, and with which others."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from glossator.india.brief.fitting import Item
from glossator.india.brief.wording import Wording
from glossator.india.grammar import rule

_LEANS = rule("<brief.link>{0,4} <brief.preposition>? (<brief.person> | <brief.thing>)")
_REFERS_BACK, _SIGNPOST = rule("<brief.refers_back>"), rule("<brief.signpost> !(ANY{0,12}? <brief.goes_on>)")
_WHOLE = re.compile(r"""(?:\(\w{1,4}\) )?[A-Z0-9].*[^.…][.?;]["”’')\]]{0,3}""")
_GAP = re.compile(r"\.{3}|…|\. \. \.|_{3}|\*{3}")
_FEWEST_WORDS, _MOST_WORDS = 8, 90
_LONGEST_CHAIN = 3
"""Of sentences that each lean on the one before."""
_POINTS_BACK = 0.85
"""What the salience of a lone sentence is multiplied by, if it speaks of "the said order"."""


class Passages:
    """Of one judgment."""

    def __init__(self, wordings: Sequence[Wording]) -> None:
        self._before = {following: one for one, following in pairwise(wordings)}

    def ending_in(self, wording: Wording, usable: Container[Wording]) -> tuple[Wording, ...]:
        """A sentence that opens with "It" or "The said" comes with the one before. Nothing, if that is not usable."""
        chain = [wording]
        while leans(chain[0]):
            before = self._before.get(chain[0])
            if before is None or before not in usable or not is_whole(before) or len(chain) == _LONGEST_CHAIN:
                return ()
            chain.insert(0, before)
        return tuple(chain)


def leans(wording: Wording) -> bool:
    return bool(_LEANS.at(wording.tokens, 0))


def is_whole(wording: Wording, most_words: int = _MOST_WORDS) -> bool:
    """Not a heading, a signpost, a lead-in, a table, a fragment or a passage with words left out."""
    words = wording.tokens.text
    is_prose = _FEWEST_WORDS <= wording.length <= most_words and not words.isupper()
    is_closed = words.count("(") == words.count(")") and words.count("“") == words.count("”")
    is_sentence = is_prose and is_closed and bool(_WHOLE.fullmatch(words)) and not _GAP.search(words)
    return is_sentence and not _SIGNPOST.search(wording.tokens)


def item_of(passage: Sequence[Wording], weight: float = 1, leads: bool = False, caution: str | None = None) -> Item:
    if len(passage) == 1 and _REFERS_BACK.search(passage[0].tokens):
        weight *= _POINTS_BACK
    return Item(tuple(dict.fromkeys(one.sentence for one in passage)), caution, weight, leads)
