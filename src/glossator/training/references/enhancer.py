"""The input enhancers (sections 3.3 and 5.4). Each gives every word a logit: does a reference start here?"""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from glossator.models.passage import PADDING, UNKNOWN, Indices, Segment
from glossator.training.experiments.outcome import Counts
from glossator.training.export import as_graph
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.references.dataset import Dataset
from glossator.training.references.settings import Settings

Labelled = tuple[Indices, Indices]
"""A passage's encoded words, and a row of (first word, last word, label) for each of its references."""
_WIDTH = 32
_PHRASES_FOR_A_TYPE = 10


class Dictionary(nn.Module):
    """Looks phrases up among the most frequent starts of each type of reference."""

    def __init__(self, phrases: Sequence[Sequence[int]], length: int) -> None:
        super().__init__()
        self.phrases = nn.Buffer(torch.tensor(phrases, dtype=torch.int64).reshape(-1, length))

    def forward(self, words: Tensor) -> Tensor:
        length = self.phrases.shape[1]
        forms = nn.functional.pad(words[..., 0], (0, length - 1))
        candidates = torch.stack([forms[:, i : i + words.shape[1]] for i in range(length)], dim=-1)
        return 2 * (candidates[:, :, None] == self.phrases).all(-1).any(-1).float() - 1


class Classifier(nn.Module):
    """Figure 3: a phrase of m words with q on each side, through an embedding and an MLP or a CNN."""

    def __init__(self, vocabulary: int, settings: Settings) -> None:
        super().__init__()
        self.margins = (settings.phrase_context, settings.phrase + settings.phrase_context - 1)
        self.embedding = nn.Embedding(vocabulary, _WIDTH, padding_idx=PADDING)
        size, filters, is_cnn = settings.filter_size, settings.filters, settings.enhancer == "cnn"
        convolutions = [nn.Conv1d(n, filters, size, padding=size // 2) for n in (_WIDTH, filters) if is_cnn]
        self.convolutions = nn.Sequential(*(layer for one in convolutions for layer in (one, nn.ReLU())))
        features = self.convolutions(torch.zeros(1, _WIDTH, sum(self.margins) + 1)).numel()
        self.hidden, self.output = nn.Linear(features, 2 * _WIDTH), nn.Linear(2 * _WIDTH, 1)

    def forward(self, words: Tensor) -> Tensor:
        forms, length = nn.functional.pad(words[..., 0], self.margins), words.shape[1]
        phrases = torch.stack([forms[:, i : i + length] for i in range(sum(self.margins) + 1)], dim=-1)
        return self.score(phrases.flatten(0, 1)).reshape(-1, length)

    def score(self, phrases: Tensor) -> Tensor:
        features = self.convolutions(self.embedding(phrases).transpose(1, 2)).flatten(1)
        return torch.as_tensor(self.output(self.hidden(features).relu())).squeeze(-1)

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


def train_enhancer(run: Run, data: Dataset) -> nn.Module:
    settings = data.settings
    if settings.enhancer == "none":
        return Dictionary([[-1]], 1)  # it finds nothing, and the decoder has queries of its own
    training, held_out = (
        [(data.vocabulary.encode(passage), gold) for passage, gold in split] for split in (data.examples, data.held_out)
    )
    if settings.enhancer == "dictionary":
        return Dictionary(_frequent_starts(training, data), settings.phrase)
    enhancer = Classifier(len(data.vocabulary), settings)
    known, truth = (torch.as_tensor(array, device=run.device) for array in enhancer.samples(held_out, random.Random(0)))

    def batches(generator: random.Random) -> list[Batch]:
        phrases, targets = enhancer.samples(training, generator)
        order = generator.sample(range(len(targets)), len(targets))
        groups = [order[at : at + settings.enhancer_batch] for at in range(0, len(order), settings.enhancer_batch)]
        return [{"phrases": phrases[group], "targets": targets[group]} for group in groups]

    def loss(batch: Mapping[str, Tensor]) -> Tensor:
        return nn.functional.binary_cross_entropy_with_logits(
            enhancer.score(batch["phrases"]), batch["targets"].float()
        )

    def accuracy() -> float:
        return 100 * ((enhancer.score(known) > 0) == truth).float().mean().item()

    schedule = Schedule(settings.enhancer_epochs, settings.enhancer_learning_rate)
    fit(run, "enhancer", enhancer, schedule, batches, loss, accuracy)
    return enhancer


def start_counts(enhancer: nn.Module, data: Dataset) -> Counts:
    """How well an enhancer finds starts in each validation passage, among all its words."""
    graph, counts = as_graph(enhancer), []
    for passage, gold in data.held_out:
        words = data.vocabulary.encode(passage)
        found = set(np.flatnonzero((graph({"words": words[None]})[0][0] > 0) & (words[:, 1] == Segment.BODY)))
        counts.append((len(found & set(gold[:, 0])), len(found), len(gold)))
    return counts


def _frequent_starts(training: Sequence[Labelled], data: Dataset) -> list[tuple[int, ...]]:
    by_type: defaultdict[str, Counter[tuple[int, ...]]] = defaultdict(Counter)
    for words, references in training:
        for first, _, label in references:
            phrase = tuple(words[first : first + data.settings.phrase, 0].tolist())
            if len(phrase) == data.settings.phrase and UNKNOWN not in phrase:
                by_type[data.labels[label - 1].type][phrase] += 1
    return sorted({phrase for counts in by_type.values() for phrase, _ in counts.most_common(_PHRASES_FOR_A_TYPE)})
