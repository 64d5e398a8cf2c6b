"""Whose argument each sentence reports. This alone settles a disagreement between the wording and the role model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from glossator.document import Sentence, Side
from glossator.india.voices.speech import Speech
from glossator.india.voices.turns import find_turns

_ROLE: dict[Side, str] = {"petitioner": "ARG_PETITIONER", "respondent": "ARG_RESPONDENT"}
_SIDE: dict[str | None, Side] = {role: side for side, role in _ROLE.items()}
_NO_ARGUMENT = ("PREAMBLE", "FAC", "RLC", "ISSUE")
"""These tell of pleas and arguments too, but report none that was made to this court."""
_SURE = 0.6
"""Below this confidence, a sentence that no verb reports may be the court's answer to counsel."""
_ASIDES = ("NONE", "STA")
"""A heading or a statute does not break off an argument."""


def attribute(sentences: Sequence[Sentence], speeches: Sequence[Speech]) -> Iterator[Sentence]:
    """The role says that a sentence is an argument, and the wording says whose. Each fills in for the other."""
    is_unbroken = False  # since the turn opened
    for at, (sentence, speech, turn) in enumerate(
        zip(sentences, speeches, find_turns(sentences, speeches), strict=True)
    ):
        opens = bool(turn and turn.first == at)
        if sentence.quoted or not _is_argument(sentence, speech):
            is_aside = sentence.quoted or sentence.role in _ASIDES
            is_unbroken = sentence.role not in _NO_ARGUMENT if opens else is_unbroken and is_aside
            yield sentence
            continue
        is_unbroken = bool(turn) and (opens or is_unbroken)
        by_role = _SIDE.get(sentence.role)
        side = (turn.side if turn and (by_role or is_unbroken) else None) or by_role
        is_sure = opens or (by_role in (None, side) and (speech.speaker == "counsel" or _is_confident(sentence)))
        role = _ROLE[side] if side and by_role else sentence.role
        is_named = bool(turn and turn.is_named and is_unbroken and is_sure)
        yield replace(sentence, role=role, argued_by=side, side_named=is_named)


def _is_confident(sentence: Sentence) -> bool:
    return (sentence.confidence or 0) >= _SURE


def _is_argument(sentence: Sentence, speech: Speech) -> bool:
    if speech.speaker == "court" or speech.elsewhere:
        return False
    return sentence.role in _SIDE or (speech.speaker == "counsel" and sentence.role not in _NO_ARGUMENT)
