"""Whose argument each sentence reports. This alone settles a disagreement between the wording and the role model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from glossator.document import Sentence, Side
from glossator.india.voices.speakers import OPPOSITE
from glossator.india.voices.speech import Speech

_ROLE: dict[Side, str] = {"petitioner": "ARG_PETITIONER", "respondent": "ARG_RESPONDENT"}
_SIDE: dict[str | None, Side] = {role: side for side, role in _ROLE.items()}
_OTHER_PROCEEDINGS = ("PREAMBLE", "FAC", "RLC")
"""Parties plead and argue here too, but not before this court."""


def attribute(sentences: Sequence[Sentence], speeches: Sequence[Speech]) -> Iterator[Sentence]:
    """The role says that a sentence is an argument, and the wording says whose. Each fills in for the other."""
    named: Side | None = None  # at the start of this run of argument
    last: Side | None = None
    for sentence, speech in zip(sentences, speeches, strict=True):
        if sentence.quoted or not _is_argument(sentence, speech):
            is_aside = sentence.quoted or sentence.role in ("NONE", "STA") or speech.speaker == "counsel"
            named = named if is_aside and not speech.side else None
            yield sentence
            continue
        by_role = _SIDE.get(sentence.role)
        if speech.side:
            named = speech.side
        elif speech.replies and speech.names_counsel:
            named, by_role = None, by_role or (last and OPPOSITE[last])
        elif by_role and by_role != named:
            named = None
        side = named or by_role
        last = side or last
        role = _ROLE[side] if side and sentence.role in _SIDE else sentence.role
        yield replace(sentence, role=role, argued_by=side, side_named=bool(named))


def _is_argument(sentence: Sentence, speech: Speech) -> bool:
    if speech.speaker == "court" or speech.elsewhere:
        return False
    return sentence.role in _SIDE or (speech.speaker == "counsel" and sentence.role not in _OTHER_PROCEEDINGS)
