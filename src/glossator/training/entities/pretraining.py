"""Teach the first layer the language of judgments, by having it guess the kind of each word."""

import random
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from torch import Tensor, nn

from glossator.models.entities import BUCKETS
from glossator.training.entities.network import Cloze, Context
from glossator.training.entities.settings import Settings
from glossator.training.entities.vocabulary import ID, SHAPE, Vocabulary, Words
from glossator.training.loop import Batch, Run, Schedule, fit

_WINDOW, _BATCH = 48, 64
_COMMON_WORDS, _CLUSTERS, _CLASSES = 500, 300, 1024


def pretrain(
    run: Run, context: Context, vocabulary: Vocabulary, labelled: Words, unlabelled: Words, settings: Settings
) -> None:
    """Each epoch reads the labelled words, and a draw of the others that favours stretches with names."""
    words = np.concatenate([labelled, unlabelled])
    words = np.column_stack([words, _classes(words, context.vectors.cpu().numpy(), settings.seed)])
    windows = words[: len(words) // _WINDOW * _WINDOW].reshape(-1, _WINDOW, words.shape[1])
    first_unlabelled = len(labelled) // _WINDOW
    if len(windows) == first_unlabelled:
        return
    weights = (0.5 + vocabulary.names(windows[first_unlabelled:, :, ID]).clip(max=8)).tolist()
    drawn = min(len(weights), settings.pretraining_words // _WINDOW)
    network = Cloze(context, _CLASSES, settings)

    def batches(generator: random.Random) -> list[Batch]:
        rows = [*range(first_unlabelled), *generator.choices(range(first_unlabelled, len(windows)), weights, k=drawn)]
        generator.shuffle(rows)
        return [{"windows": windows[rows[at : at + _BATCH]]} for at in range(0, len(rows), _BATCH)]

    def loss(batch: Mapping[str, Tensor]) -> Tensor:
        inputs, classes = batch["windows"][..., :-1].long(), batch["windows"][:, 1:-1, -1].long()
        with run.mixed_precision():
            guesses = network(inputs).flatten(0, 1)
        return nn.functional.nll_loss(guesses.log_softmax(-1), classes.flatten(), reduction="none").float().mean()

    schedule = Schedule(settings.pretraining_epochs, settings.pretraining_rate, weight_decay=0.02)
    fit(run, "cloze", network, schedule, batches, loss)


def _classes(words: Words, vectors: NDArray[np.int8], seed: int) -> Words:
    """A common word is its own kind, and a rarer one has that of its like. A class is a kind in one shape."""
    kinds = np.arange(len(vectors))
    if len(vectors) > _COMMON_WORDS + _CLUSTERS:
        rare = normalize(vectors[_COMMON_WORDS:].astype(np.float32))
        kinds[_COMMON_WORDS:] = _COMMON_WORDS + KMeans(_CLUSTERS, max_iter=20, random_state=seed).fit_predict(rare)
    shaped = kinds[words[:, ID]] * BUCKETS + words[:, SHAPE]
    counts = np.bincount(shaped, minlength=_CLASSES)
    classes = np.zeros(len(counts), dtype=np.int32)  # the first is for all the rarest
    classes[np.argsort(-counts, kind="stable")[: _CLASSES - 1]] = np.arange(1, _CLASSES)
    return np.asarray(classes[shaped])
