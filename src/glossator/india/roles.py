"""From a text to its sentences, each with its rhetorical role and its voice. Training takes the same path."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Self

import numpy as np
from numpy.typing import NDArray

from glossator.document import Division, Opinion, Sentence, Source
from glossator.india.grammar import tokenize
from glossator.india.structure.extent import find_body_start, find_heading
from glossator.india.structure.opinions import find_opinions
from glossator.india.structure.paragraphs import Paragraphs
from glossator.india.structure.sentences import split
from glossator.india.title.identity import read_identity
from glossator.india.voices.attribution import attribute
from glossator.india.voices.marks import marks
from glossator.india.voices.speech import Speech, read_speech
from glossator.models.calibration import tempered
from glossator.models.roles import RoleModel
from glossator.text.tokens import Tokens

_DIGITS = 9
# In characters:
_SHORTEST_OPINION = 4000
"""A shorter one, such as "I agree", is read with the one before."""
_BELOW_HEADING = 600
"""How far the preamble may go on after the word "JUDGMENT", with the author and the appearances."""


@dataclass(frozen=True)
class Reading:
    """All that is known of a judgment before any model runs."""

    tokens: Tokens
    body_start: int
    opinions: Sequence[Opinion]
    paragraphs: tuple[Division, ...]
    sentences: Sequence[Sentence]
    speeches: Sequence[Speech]

    @classmethod
    def of(cls, source: Source) -> Self:
        text, body = source.text, source.body
        tokens, body_start = tokenize(text), find_body_start(body)
        opinions = find_opinions(text, body_start, len(body))
        spans = source.sentences or [Sentence(*span) for span in split(body)]
        bounds = [(span.start, span.end) for span in spans]
        parts = [Paragraphs(tokens, bounds, opinion.start, opinion.end) for opinion in opinions]
        sentences = list(_with_quotations(spans, [span for part in parts for span in part.quotations]))
        parties = read_identity(body, body_start, (), opinions).parties
        speeches = list(read_speech(tokens, sentences, body_start, parties))
        paragraphs = tuple(paragraph for part in parts for paragraph in part.numbered)
        return cls(tokens, body_start, opinions, paragraphs, sentences, speeches)

    @cached_property
    def words(self) -> list[str]:
        return [self.tokens.text[sentence.start : sentence.end] for sentence in self.sentences]

    @cached_property
    def marks(self) -> list[set[str]]:
        return list(marks(self.tokens, self.sentences, self.speeches))

    def with_roles(self, roles: Sequence[tuple[str, float]]) -> tuple[Sentence, ...]:
        sentences = [
            replace(sentence, role=role, confidence=round(float(confidence), 3))
            for sentence, (role, confidence) in zip(self.sentences, roles, strict=True)
        ]
        return tuple(attribute(sentences, self.speeches))


def assign_roles(reading: Reading, model: RoleModel) -> tuple[Sentence, ...]:
    return reading.with_roles(model.choose(_chances(reading, model)))


def weigh_roles(reading: Reading, model: RoleModel) -> tuple[tuple[Sentence, ...], list[dict[str, float]]]:
    """The sentences with their roles, and the probability of every role for each. Its own has its `confidence`."""
    chances = _chances(reading, model)
    sentences = reading.with_roles(model.choose(chances))
    rows = tempered(chances, np.array([sentence.confidence for sentence in sentences]))
    for sentence, row in zip(sentences, rows, strict=True):
        # Where the wording gave an argument to the other side, the two sides change places.
        pair = [int(row.argmax()), model.roles.index(sentence.role)]
        row[pair] = row[pair[::-1]]
    return sentences, [dict(zip(model.roles, row, strict=True)) for row in rows.round(_DIGITS).tolist()]


def _chances(reading: Reading, model: RoleModel) -> NDArray[np.float64]:
    """Each opinion has the shape of a whole judgment, from its heading to its order, so the model reads it alone."""
    later = [opinion.start for opinion in reading.opinions[1:] if opinion.end - opinion.start > _SHORTEST_OPINION]
    rows = zip(reading.sentences, reading.words, reading.marks, strict=True)
    chances = [np.empty((0, len(model.roles)))]
    for _, opinion in groupby(rows, key=lambda row: bisect_right(later, row[0].start)):
        sentences, words, marked = zip(*opinion, strict=True)
        heading = find_heading(reading.tokens.text, sentences[0].start)
        preamble = sum(sentence.start < heading + _BELOW_HEADING for sentence in sentences) if heading else None
        chances.append(model.chances(words, marked, preamble))
    return np.concatenate(chances)


def _with_quotations(sentences: Sequence[Sentence], quotations: Sequence[tuple[int, int]]) -> Iterator[Sentence]:
    for sentence in sentences:
        middle = (sentence.start + sentence.end) // 2
        begun = bisect_right(quotations, middle, key=lambda quotation: quotation[0])
        yield replace(sentence, quoted=True) if begun and middle < quotations[begun - 1][1] else sentence
