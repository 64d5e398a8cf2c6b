"""Labelled texts as arrays, varied anew for each epoch."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from glossator.models.entities import LINE_BREAK, Lexicon
from glossator.models.passage import Indices, batches_by_length, pad
from glossator.training.entities.settings import Settings
from glossator.training.entities.vocabulary import GAP, SHAPE
from glossator.training.label_studio import LabelledText

SHAPE_IN_CAPITALS, TAG = 5, 6
"""The columns that an example has after those of an encoded text."""
_SENTENCE_WORDS, _LONGEST, _PREAMBLE_LINES = 60, 700, 4


def example(labelled: LabelledText, lexicon: Lexicon, labels: Sequence[str]) -> Indices:
    words, tokens = lexicon.encode(labelled.text)
    starts, ends = tokens.T
    tags = np.zeros(len(tokens), dtype=np.int64)
    for (start, end), label in zip(labelled.spans, labelled.labels, strict=True):
        inside = np.flatnonzero((starts < end) & (ends > start))
        if not tags[inside].any():
            tags[inside], tags[inside[0]] = 2 * labels.index(label) + 2, 2 * labels.index(label) + 1
    in_capitals, _ = lexicon.encode(labelled.text.encode(errors="replace").upper().decode())  # ASCII: the same tokens
    return np.column_stack([words, in_capitals[:, SHAPE], tags])


def varied(examples: Sequence[Indices], settings: Settings, generator: random.Random) -> list[Indices]:
    """The examples in a new order. Another name in the same place teaches the network to go by the place."""
    segmented = list(map(_segments, examples))
    by_tag = defaultdict(list)
    for segment in (segment for segments in segmented for segment in segments):
        by_tag[segment[0, TAG]].append(segment)

    def swapped(segment: Indices) -> Indices:
        if not segment[0, TAG] or generator.random() >= settings.swap:
            return segment
        other = generator.choice(by_tag[segment[0, TAG]]).copy()
        other[0, GAP] = segment[0, GAP]
        return other

    def with_capitals(words: Indices) -> Indices:
        lines = np.cumsum(words[:, GAP] == LINE_BREAK)
        if lines[-1] >= _PREAMBLE_LINES and generator.random() < settings.capitals:
            chosen = np.array([generator.random() < 0.7 for _ in range(lines[-1] + 1)])[lines]
            words[chosen, SHAPE] = words[chosen, SHAPE_IN_CAPITALS]
        return words

    shuffled = generator.sample(segmented, len(segmented))
    return [with_capitals(np.concatenate(list(map(swapped, segments)))) for segments in shuffled]


def batched(examples: Iterable[Indices], settings: Settings, generator: random.Random) -> list[Indices]:
    passages: list[Indices] = []
    for words in examples:
        if passages and max(len(passages[-1]), len(words)) < _SENTENCE_WORDS and generator.random() < 0.3:
            passages[-1] = np.concatenate([passages[-1], words])  # in a judgment, sentences are read a few at a time
            continue
        outside = np.flatnonzero(words[:, TAG] == 0)
        cuts = outside[np.searchsorted(outside, range(_LONGEST, outside.max(initial=0) - 50, _LONGEST))]
        passages += np.split(words, np.unique(cuts))
    lengths = [len(passage) * generator.uniform(0.95, 1.05) for passage in passages]
    groups = list(batches_by_length(lengths, settings.batch_words))
    generator.shuffle(groups)
    return [pad([passages[i] for i in group]) for group in groups]


def _segments(words: Indices) -> list[Indices]:
    """The example cut into its entities and the stretches between them."""
    tags = words[:, TAG]
    cuts = np.flatnonzero((tags[1:] % 2 == 1) | ((tags[1:] == 0) & (tags[:-1] != 0))) + 1
    return [words[start:end] for start, end in pairwise([0, *cuts, len(words)])]
