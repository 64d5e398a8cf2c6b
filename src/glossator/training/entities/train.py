"""From InLegalNER to an exported entity model."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from torch import Tensor

from glossator.errors import CorpusError
from glossator.models.entities import TOKEN, EntityModel, Lexicon, form
from glossator.models.folder import write_manifest
from glossator.models.passage import PADDING, UNKNOWN, Indices, batches_by_length, pad
from glossator.training.as_read import as_read
from glossator.training.entities.evaluation import evaluate
from glossator.training.entities.network import Tagger
from glossator.training.entities.settings import Settings
from glossator.training.export import as_graph, export
from glossator.training.label_studio import LabelledText, read_split
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.word_vectors import word_vectors

_TAG, _GAP = -1, -2  # the last two columns of an example
_SENTENCE_WORDS, _LONGEST = 60, 400


def train(
    corpus: Path, output: Path, settings: Settings, device: str, console: Console, unlabelled: Sequence[str] = ()
) -> EntityModel:
    """Write a model to `output`, and return it as it runs in torch. Validation is a part of the training set."""
    texts = list(map(as_read, read_split(corpus, "train")))
    if len(texts) < 2:
        raise CorpusError(f"{corpus}: one text is too few to train and validate on")
    run = Run.start(output, settings.seed, device, console, inputs=(settings, texts, unlabelled))
    random.Random(settings.seed).shuffle(texts)
    held_out = max(1, round(settings.validation * len(texts)))
    validation, texts = texts[:held_out], texts[held_out:]
    labels = sorted({label for text in texts for label in text.labels})
    console.print(f"{len(texts):,} labelled and {len(unlabelled):,} other texts, {len(labels)} labels, on {run.device}")

    forms = [list(map(form, TOKEN.findall(text))) for text in [*(text.text for text in texts), *unlabelled]]
    counts = Counter(word for text in forms for word in text)
    known = [word for word, count in counts.most_common(settings.words) if count > 1]
    lexicon = Lexicon(known)
    ids = [np.array([lexicon.ids.get(word, UNKNOWN) for word in text]) for text in forms]
    vectors = word_vectors(ids, len(known) + UNKNOWN + 1, settings.vector_width, settings.seed)

    network = Tagger(torch.as_tensor(vectors), len(labels), settings)
    model = EntityModel(lexicon, labels, as_graph(network))
    examples = [_example(text, lexicon, labels) for text in texts]

    def loss(batch: Mapping[str, Tensor]) -> Tensor:
        inputs, tags = batch["examples"][..., :_TAG].clone(), batch["examples"][..., _TAG]
        mask = inputs[..., 0] != PADDING
        inputs[..., 0].masked_fill_(
            (torch.rand(mask.shape, device=mask.device) < settings.word_dropout) & mask, UNKNOWN
        )
        with run.mixed_precision():
            emissions, _ = network(inputs)
        return torch.as_tensor(10 * network.crf(emissions, tags, mask).sum() / settings.batch_words)

    score = fit(
        run,
        "tagger",
        network,
        Schedule(settings.epochs, settings.learning_rate, settings.weight_decay, settings.averaging),
        lambda generator: _batches(examples, settings, generator),
        loss,
        lambda: evaluate(model, validation)["overall"]["micro"].f1,
    )
    export(network, {"words": pad(examples[:2])[..., :_TAG]}, {"words": 2}, output / "network.onnx", int8=True)
    write_manifest(output, "entities", settings=asdict(settings), validation=score, labels=labels, words=known)
    return model


def _example(labelled: LabelledText, lexicon: Lexicon, labels: list[str]) -> Indices:
    """The encoded words, with each one's tag as a last column."""
    words, tokens = lexicon.encode(labelled.text)
    starts, ends = tokens.T
    tags = np.zeros(len(tokens), dtype=np.int64)
    for (start, end), label in zip(labelled.spans, labelled.labels, strict=True):
        inside = np.flatnonzero((starts < end) & (ends > start))
        if not tags[inside].any():
            tags[inside], tags[inside[0]] = 2 * labels.index(label) + 2, 2 * labels.index(label) + 1
    return np.column_stack([words, tags])


def _segments(example: Indices) -> list[Indices]:
    """The example cut into its entities and the stretches between them."""
    tags = example[:, _TAG]
    cuts = np.flatnonzero((tags[1:] % 2 == 1) | ((tags[1:] == 0) & (tags[:-1] != 0))) + 1
    return [example[start:end] for start, end in pairwise([0, *cuts, len(example)])]


def _batches(examples: Sequence[Indices], settings: Settings, generator: random.Random) -> list[Batch]:
    segmented = list(map(_segments, examples))
    by_tag = defaultdict(list)
    for segment in (segment for segments in segmented for segment in segments):
        by_tag[segment[0, _TAG]].append(segment)

    def varied(segment: Indices) -> Indices:
        """Another name in the same place teaches the network to go by the place."""
        if not segment[0, _TAG] or generator.random() >= settings.swap:
            return segment
        other = generator.choice(by_tag[segment[0, _TAG]]).copy()
        other[0, _GAP] = segment[0, _GAP]
        return other

    passages: list[Indices] = []
    for segments in generator.sample(segmented, len(segmented)):
        example = np.concatenate(list(map(varied, segments)))
        if passages and max(len(passages[-1]), len(example)) < _SENTENCE_WORDS and generator.random() < 0.3:
            passages[-1] = np.concatenate([passages[-1], example])  # in a judgment, sentences are read a few at a time
            continue
        outside = np.flatnonzero(example[:, _TAG] == 0)
        cuts = outside[np.searchsorted(outside, range(_LONGEST, outside.max(initial=0) - 50, _LONGEST))]
        passages += np.split(example, np.unique(cuts))
    lengths = [len(passage) * generator.uniform(0.95, 1.05) for passage in passages]
    groups = list(batches_by_length(lengths, settings.batch_words))
    generator.shuffle(groups)
    return [{"examples": pad([passages[i] for i in group])} for group in groups]
