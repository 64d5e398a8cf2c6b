"""Counsel's turns. One runs from the sentence that brings a speaker in to the next speaker, or to the court's view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from glossator.document import Sentence, Side
from glossator.india.voices.speakers import OPPOSITE
from glossator.india.voices.speech import Speech

_REPLY_WEIGHT = 2
"""A reply to the other side counts for this many sentences that lean."""


@dataclass(frozen=True, slots=True)
class Turn:
    first: int
    """The sentence that opens it."""
    side: Side | None
    is_named: bool
    """The opening says for whom. Otherwise the side is inferred from what is said."""


def find_turns(sentences: Sequence[Sentence], speeches: Sequence[Speech]) -> Iterator[Turn | None]:
    """The turn that each sentence would be in, if it is an argument at all."""
    heard = [Speech() if sentence.quoted else speech for sentence, speech in zip(sentences, speeches, strict=True)]
    last: Side | None = None
    known: dict[str, Side] = {}
    for first, stop in pairwise([0, *_openings(heard), len(heard)] if heard else []):
        opening, turn = heard[first], None
        if _brings_in(opening):
            side = opening.side or _inferred(heard[first:stop], last) or known.get(opening.surname)
            turn, last = Turn(first, side, bool(opening.side)), side
            if side and opening.surname:
                known.setdefault(opening.surname, side)
        yield from [turn] * (stop - first)


def _brings_in(speech: Speech) -> bool:
    return bool(speech.side or speech.surname or speech.names_client or speech.replies) and (
        speech.speaker == "counsel" or speech.names_client
    )


def _openings(speeches: Sequence[Speech]) -> Iterator[int]:
    current, opened = Speech(), 0
    for at, speech in enumerate(speeches):
        is_same = speech.surname and speech.surname == current.surname and not speech.side
        # Below the heading "Submissions for the appellant", counsel needs no other introduction.
        is_other = current.surname or speech.side or speech.names_client or speech.replies
        is_announced = at == opened + 1 and current.side and not is_other
        if (_brings_in(speech) and not (is_same or is_announced)) or speech.speaker == "court":
            current, opened = speech, at
            yield from [at] if at else []
        elif is_announced:
            current = replace(current, surname=speech.surname)


def _inferred(speeches: Sequence[Speech], last: Side | None) -> Side | None:
    votes = Counter(speech.leaning for speech in speeches)
    if last and speeches[0].replies:
        votes[OPPOSITE[last]] += _REPLY_WEIGHT
    return next((side for side in OPPOSITE if votes[side] > votes[OPPOSITE[side]]), None)
