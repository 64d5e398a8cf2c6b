"""Tagged documents as the passages that every system learns from, and the training that they all share."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

from glossator.errors import CorpusError
from glossator.models.passage import Indices, Passage, Vocabulary
from glossator.models.references import Extractor, Label, collate
from glossator.models.subwords import Subwords
from glossator.training.encoders import CompactEncoder, PretrainedEncoder
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.references.corpus import TaggedDocument
from glossator.training.references.evaluation import evaluate
from glossator.training.references.noise import Noise
from glossator.training.references.settings import Settings
from glossator.vietnam.citations.passages import windows
from glossator.vietnam.grammar import tokenize

Example = tuple[Passage, Indices, *tuple[NDArray[Any], ...]]
"""A passage, a row of (first word, last word, label) for each reference that starts in it, and any other targets."""
Loss = Callable[..., Tensor]
"""Of a batch's inputs, and then of its targets, which are padded with zeros."""


class Trainable(Extractor, Protocol):
    def encode(self, passages: Sequence[Passage]) -> list[dict[str, Indices]]: ...


class Dataset:
    def __init__(
        self, training: Sequence[TaggedDocument], validation: Sequence[TaggedDocument], settings: Settings
    ) -> None:
        self.settings, self.training, self.validation = settings, training, validation
        self.labels = sorted({Label(*tagged[2:]) for document in training for tagged in document.references})
        self._unread = 0
        self.examples = list(self._examples(training))
        unread = self._unread
        self.held_out = list(self._examples(validation))
        if not all(any(len(gold) for _, gold in split) for split in (self.examples, self.held_out)):
            raise CorpusError("training and validation each need references below a document's first line")
        counts = Counter(word.form for passage, _ in self.examples for word in passage)
        self.vocabulary = Vocabulary(sorted(form for form, count in counts.items() if count >= 3))
        self.subwords = Subwords.load(settings.encoder, settings.segment_words) if settings.encoder else None
        self.summary = f"{len(training):,} documents, {len(self.examples):,} passages, {len(self.labels)} labels"
        if unread:
            self.summary += f"; {unread:,} references are not learnt from, being in a title or after no type word"

    def new_encoder(self) -> nn.Module:
        given = self.settings
        if given.encoder:
            return PretrainedEncoder(given.encoder, given.width)
        return CompactEncoder(len(self.vocabulary), given.hidden, given.encoder_layers, given.width, given.dropout)

    def fit(
        self, run: Run, name: str, network: nn.Module, loss: Loss, model: Trainable, examples: Sequence[Example] = ()
    ) -> float:
        """Train the network behind `model`, and return its best joint F1 on validation."""
        settings, examples = self.settings, examples or self.examples
        noise = Noise(self.vocabulary, settings)
        encoded = model.encode([example[0] for example in examples])
        targets = [{f"target {i}": target for i, target in enumerate(example[1:])} for example in examples]

        def batches(generator: random.Random) -> list[Batch]:
            # Like with like wastes little on padding; the jitter gives each epoch other batches.
            sizes = [(len(x.get("queries", ())) // 4, len(x["words"]) * generator.uniform(0.85, 1.15)) for x in encoded]
            order = sorted(range(len(encoded)), key=sizes.__getitem__)
            groups = [order[at : at + settings.batch] for at in range(0, len(order), settings.batch)]
            generator.shuffle(groups)
            return [collate([encoded[i] | targets[i] for i in group]) for group in groups]

        def batch_loss(batch: Mapping[str, Tensor]) -> Tensor:
            words, *others = (batch[name] for name in encoded[0])
            with run.mixed_precision():
                return loss([noise(words), *others], *(batch[name] for name in targets[0]))

        def validate() -> float:
            report, _ = evaluate(model, self.validation)
            return report["overall"]["joint"].f1

        rates = settings.learning_rate, settings.weight_decay, settings.averaging, settings.learning_rate_decay
        schedule = Schedule(settings.epochs, *rates, patience=settings.patience)
        return fit(run, name, network, schedule, batches, batch_loss, validate)

    def _examples(self, documents: Sequence[TaggedDocument]) -> Iterator[tuple[Passage, Indices]]:
        label_ids = {label: i for i, label in enumerate(self.labels, start=1)}
        for document in documents:
            unread = {tagged.start for tagged in document.references}
            tokens = tokenize(document.text)
            for window in windows(tokens, self.settings.window):
                if tokens.starts[window.body.start] < document.title_end:
                    continue
                context = len(window.passage) - len(window.body)
                starts, ends = (
                    {side[at]: i for i, at in enumerate(window.body, context)} for side in (tokens.starts, tokens.ends)
                )
                gold = [
                    (starts[tagged.start], ends.get(tagged.end, len(window.passage) - 1), label_ids[label])
                    for tagged in document.references
                    if tagged.start in starts and (label := Label(*tagged[2:])) in label_ids
                ]
                unread.difference_update(starts)
                yield window.passage, np.array(gold, dtype=np.int64).reshape(-1, 3)
            self._unread += len(unread)
