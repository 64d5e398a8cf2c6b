"""The input enhancer (section 3.3): how likely each phrase is to start a reference."""

import random
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from glossator.models.passage import PADDING, Indices, Segment
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.references.settings import Settings

Labelled = tuple[Indices, Indices]
"""A passage's encoded words, and a row of (first word, last word, label) for each of its references."""


class InputEnhancer(nn.Module):
    """Figure 3: a phrase of m words with q on each side, through an embedding and fully connected layers."""

    def __init__(self, vocabulary: int, phrase: int, context: int, width: int = 32) -> None:
        super().__init__()
        self.margins = (context, phrase + context - 1)
        self.embedding = nn.Embedding(vocabulary, width, padding_idx=PADDING)
        # One fully connected layer, slid along the passage.
        self.hidden = nn.Conv1d(width, 2 * width, kernel_size=phrase + 2 * context)
        self.output = nn.Linear(2 * width, 1)

    def forward(self, words: Tensor) -> Tensor:
        """The logit of the phrase that starts at each word."""
        return self.score(nn.functional.pad(words[..., 0], self.margins))

    def score(self, forms: Tensor) -> Tensor:
        hidden = self.hidden(self.embedding(forms).transpose(1, 2)).transpose(1, 2)
        return torch.as_tensor(self.output(hidden.relu())).squeeze(-1)

    def samples(self, passages: Sequence[Labelled], generator: random.Random) -> tuple[Indices, Indices]:
        """Each starting phrase, with one negative from inside its reference and one from outside every reference."""
        phrases, targets = [], []
        for words, references in passages:
            if not len(references):
                continue
            forms = np.pad(words[:, 0], self.margins)
            is_outside = words[:, 1] == Segment.BODY
            for first, last, _ in references:
                is_outside[first : last + 1] = False
            outside = np.flatnonzero(is_outside).tolist()
            starts = set(references[:, 0])
            for first, last, _ in references:
                inside = [at for at in range(first, last + 1) if at not in starts]
                for at in [first, *(generator.choice(pool) for pool in (inside, outside) if pool)]:
                    phrases.append(forms[at : at + sum(self.margins) + 1])
                    targets.append(at == first)
        return np.array(phrases), np.array(targets, dtype=np.int64)


def train_enhancer(
    run: Run, settings: Settings, vocabulary: int, train: Sequence[Labelled], validation: Sequence[Labelled]
) -> InputEnhancer:
    enhancer = InputEnhancer(vocabulary, settings.phrase, settings.phrase_context)
    held_out = [torch.as_tensor(array, device=run.device) for array in enhancer.samples(validation, random.Random(0))]

    def batches(generator: random.Random) -> list[Batch]:
        phrases, targets = enhancer.samples(train, generator)
        order = generator.sample(range(len(targets)), len(targets))
        groups = [order[at : at + settings.enhancer_batch] for at in range(0, len(order), settings.enhancer_batch)]
        return [{"phrases": phrases[group], "targets": targets[group]} for group in groups]

    def loss(batch: Mapping[str, Tensor]) -> Tensor:
        logits = enhancer.score(batch["phrases"])[:, 0]
        return nn.functional.binary_cross_entropy_with_logits(logits, batch["targets"].float())

    def accuracy() -> float:
        return 100 * ((enhancer.score(held_out[0])[:, 0] > 0) == held_out[1]).float().mean().item()

    schedule = Schedule(settings.enhancer_epochs, settings.enhancer_learning_rate)
    fit(run, "enhancer", enhancer, schedule, batches, loss, accuracy)
    return enhancer
