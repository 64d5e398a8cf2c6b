"""From judgments and their headnotes to an exported salience model."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from torch import Tensor

from glossator.errors import CorpusError
from glossator.models.folder import write_manifest
from glossator.models.roles import number_terms
from glossator.models.salience import SalienceModel
from glossator.models.word_pairs import WordPairs, count_pairs
from glossator.training.export import as_graph, export
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.salience.corpus import Reported
from glossator.training.salience.network import Reporter
from glossator.training.salience.settings import Settings

_INPUTS = ("terms", "word_traits", "sentence_at", "sentence_traits")
_VOCABULARY_SAMPLE = 1000
"""Judgments. More would change little, and the pairs of all would not fit in memory."""
_SUMMARY_PAIRS = 600


def train(
    judgments: Sequence[Reported], output: Path, settings: Settings, device: str, console: Console
) -> SalienceModel:
    """Write a model to `output`, and return it as it runs in torch."""
    console.print(f"Reading {len(judgments):,} judgments")
    read = [(sentences, one.headnote) for one in judgments if (sentences := one.sentences())]
    if len(read) < 2:
        raise CorpusError("fewer than two judgments could be read, too few to train and validate on")
    run = Run.start(output, settings.seed, device, console, inputs=(settings, judgments))
    random.Random(settings.seed).shuffle(read)
    terms = _vocabulary([sentences for sentences, _ in read[:_VOCABULARY_SAMPLE]], settings.terms)
    known = number_terms(terms)
    examples = [_example(WordPairs(sentences), headnote, known) for sentences, headnote in read]
    aside = min(max(1, round(settings.held_out * len(examples))), len(examples) - 1)
    held_out, learnt = examples[:aside], examples[aside:]
    console.print(f"{len(learnt):,} judgments to learn from and {len(held_out):,} held out, on {run.device}")

    network = Reporter(len(terms), settings)

    def loss(example: Mapping[str, Tensor]) -> Tensor:
        return _surprise(network(*(example[name] for name in _INPUTS)), example)

    def validate() -> float:
        tensors = ({name: torch.as_tensor(array, device=run.device) for name, array in one.items()} for one in held_out)
        return -100 * sum(loss(example).item() for example in tensors) / len(held_out)

    schedule = Schedule(settings.epochs, settings.learning_rate, settings.weight_decay, settings.averaging)
    fit(run, "salience", network, schedule, lambda generator: generator.sample(learnt, len(learnt)), loss, validate)
    export(network, {name: learnt[0][name] for name in _INPUTS}, dict.fromkeys(_INPUTS, 1), output / "network.onnx")
    write_manifest(output, "salience", settings=asdict(settings), terms=terms)
    return SalienceModel(known, as_graph(network))


def _vocabulary(judgments: Sequence[Sequence[str]], size: int) -> list[str]:
    spread = Counter(term for sentences in judgments for term in set().union(*WordPairs(sentences).terms()))
    return sorted(spread, key=lambda term: (-spread[term], term))[:size]


def _example(words: WordPairs, headnote: str, known: Mapping[str, int]) -> Batch:
    counts = count_pairs(headnote)
    return words.inputs(known) | {
        "pair_at": words.pair_at,
        "counts": np.array([counts[pair] for pair in words.pairs], dtype=np.float32),
        # A headnote's pairs weigh in the loss as they do in the F1 of a summary.
        "weight": np.array(1 / (_SUMMARY_PAIRS + counts.total()), dtype=np.float32),
    }


def _surprise(uses: Tensor, example: Mapping[str, Tensor]) -> Tensor:
    """The negative log-likelihood of how often the headnote has each pair, under a geometric distribution.

    A pair's mean is the sum over its places in the judgment. So no label need say from which of them it was taken.
    """
    counts = example["counts"]
    means = torch.full_like(counts, 1e-6).index_add(0, example["pair_at"], uses)
    return example["weight"] * ((counts + 1) * means.log1p() - counts * means.log()).sum()
