"""Teach a tagger: from the labels, and from what other taggers make of unlabelled sentences."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from glossator.models.passage import PADDING, UNKNOWN, Indices
from glossator.training.entities.chain import Counts, chain_loss
from glossator.training.entities.examples import SHAPE_IN_CAPITALS, TAG, batched, varied
from glossator.training.entities.network import Tagger
from glossator.training.entities.settings import Settings
from glossator.training.entities.vocabulary import ID
from glossator.training.loop import Batch, Run, Schedule, fit


@dataclass(frozen=True)
class Teaching:
    """Teachers read each sentence whole, and the student with words hidden (Xie et al., 2020)."""

    teachers: Sequence[Tagger]
    draw: Callable[[random.Random], list[Indices]]
    """The unlabelled sentences of an epoch."""

    @torch.no_grad()
    def opinion(self, words: Tensor, run: Run) -> Counts:
        with run.mixed_precision():
            scores = [teacher(words) for teacher in self.teachers]
        emissions, transitions = (torch.stack(part).mean(dim=0) for part in zip(*scores, strict=True))
        return Counts.expected(emissions, transitions, words[..., ID] != PADDING)


def teach(
    run: Run,
    name: str,
    tagger: Tagger,
    examples: Sequence[Indices],
    validate: Callable[[], float],
    settings: Settings,
    teaching: Teaching | None = None,
) -> float:
    def batches(generator: random.Random) -> list[Batch]:
        epoch: list[Batch] = [
            {"words": batch[..., :SHAPE_IN_CAPITALS], "tags": batch[..., TAG]}
            for batch in batched(varied(examples, settings, generator), settings, generator)
        ]
        if teaching:
            drawn = batched(teaching.draw(generator), settings, generator)
            epoch += ({"words": batch[..., :SHAPE_IN_CAPITALS]} for batch in drawn)
        return generator.sample(epoch, len(epoch))

    def loss(batch: Mapping[str, Tensor]) -> Tensor:
        words = batch["words"]
        mask = words[..., ID] != PADDING
        if teaching and "tags" not in batch:
            target = teaching.opinion(words, run)
        else:
            target = Counts.of_tags(batch["tags"], mask, len(tagger.transitions))
        with run.mixed_precision():
            emissions, transitions = tagger(_with_words_hidden(words, settings))
        return 10 * chain_loss(emissions, transitions, mask, target) / settings.batch_words

    schedule = Schedule(
        settings.epochs, settings.learning_rate, settings.weight_decay, settings.averaging, keep_last=True
    )
    return fit(run, name, tagger, schedule, batches, loss, validate)


def _with_words_hidden(words: Tensor, settings: Settings) -> Tensor:
    ids = words[..., ID]
    rate = torch.where(ids > settings.learnt_words + UNKNOWN, settings.rare_word_dropout, settings.word_dropout)
    hidden = words.clone()
    hidden[..., ID].masked_fill_((torch.rand_like(rate) < rate) & (ids != PADDING), UNKNOWN)
    return hidden
