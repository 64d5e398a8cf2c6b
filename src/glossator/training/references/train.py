"""From VNLegalText to an exported reference model."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from torch import Tensor, nn

from glossator.errors import CorpusError
from glossator.models.folder import write_manifest
from glossator.models.passage import PADDING, UNKNOWN, Case, Indices, Passage, Vocabulary, pad
from glossator.models.references import Label, ReferenceModel, collate
from glossator.models.subwords import Subwords
from glossator.training.encoders import CompactEncoder, PretrainedEncoder
from glossator.training.export import as_graph, export
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.references.corpus import TaggedDocument, read_split
from glossator.training.references.enhancer import train_enhancer
from glossator.training.references.evaluation import evaluate
from glossator.training.references.network import JointNetwork, set_loss
from glossator.training.references.settings import Settings
from glossator.vietnam.passages import windows

_FREE_AXES = {"words": 2, "queries": 2, "pieces": 3, "piece_mask": 3, "alignment": 2}


def train(corpus: Path, output: Path, settings: Settings, device: str, console: Console) -> ReferenceModel:
    """Write a model to `output`, and return it as it runs in torch."""
    documents, validation = (read_split(corpus, split, settings.seed) for split in ("train", "validation"))
    run = Run.start(output, settings.seed, device, console, inputs=(settings, documents, validation))
    labels = sorted({Label(*tagged[2:]) for document in documents for tagged in document.references})
    examples, held_out = (list(_examples(split, labels, settings.window)) for split in (documents, validation))
    if not all(any(len(gold) for _, gold in split) for split in (examples, held_out)):
        raise CorpusError(f"{corpus}: training and validation each need references below a document's first line")
    passages = [passage for passage, _ in examples]
    counts = Counter(word.form for passage in passages for word in passage)
    vocabulary = Vocabulary(sorted(form for form, count in counts.items() if count >= 3))
    console.print(f"{len(documents):,} documents, {len(passages):,} passages, {len(labels)} labels, on {run.device}")

    subwords = Subwords.load(settings.encoder, settings.segment_words) if settings.encoder else None
    encoder: nn.Module = (
        PretrainedEncoder(settings.encoder, settings.width)
        if settings.encoder
        else CompactEncoder(len(vocabulary), settings.hidden, settings.encoder_layers, settings.width, settings.dropout)
    )
    network = JointNetwork(encoder, labels, settings)
    labelled = ([(vocabulary.encode(passage), gold) for passage, gold in split] for split in (examples, held_out))
    enhancer = train_enhancer(run, settings, len(vocabulary), *labelled)
    model = ReferenceModel(
        vocabulary, labels, settings.queries, settings.window, as_graph(enhancer), as_graph(network), subwords
    )
    encoded = model.encode(passages)

    def batches(generator: random.Random) -> list[Batch]:
        # Like with like wastes little on padding; the jitter gives each epoch other batches.
        order = sorted(
            range(len(encoded)),
            key=lambda i: (len(encoded[i]["queries"]) // 4, len(passages[i]) * generator.uniform(0.85, 1.15)),
        )
        groups = [order[at : at + settings.batch] for at in range(0, len(order), settings.batch)]
        generator.shuffle(groups)
        return [
            {**collate([encoded[i] for i in group]), "gold": pad([examples[i][1] for i in group])} for group in groups
        ]

    def loss(batch: Mapping[str, Tensor]) -> Tensor:
        words, *others, gold = batch.values()
        with run.mixed_precision():
            start, end, label = network(_with_noise(words, settings), *others)
        return set_loss(start, end, label, batch["queries"], gold)

    schedule = Schedule(
        settings.epochs, settings.learning_rate, settings.weight_decay, settings.averaging, settings.learning_rate_decay
    )
    score = fit(
        run, "joint model", network, schedule, batches, loss, lambda: evaluate(model, validation)["overall"]["joint"].f1
    )

    example = collate(encoded[:2])
    export(enhancer, {"words": example["words"]}, _FREE_AXES, output / "enhancer.onnx")
    export(network, example, _FREE_AXES, output / "network.onnx")
    if subwords:
        subwords.tokenizer.save_pretrained(output / "tokenizer")
    write_manifest(
        output, "references", settings=asdict(settings), validation=score, labels=labels, vocabulary=vocabulary.forms
    )
    return model


def _examples(documents: Sequence[TaggedDocument], labels: list[Label], size: int) -> Iterator[tuple[Passage, Indices]]:
    """Each passage, with a row of (first word, last word, label) for each reference that starts in it."""
    label_ids = {label: i for i, label in enumerate(labels, start=1)}
    for document in documents:
        for window in windows(document.text, size):
            if window.offsets[0][0] < document.title_end:
                continue
            context = len(window.passage) - len(window.offsets)
            starts, ends = ({at: i for i, at in enumerate(side, context)} for side in zip(*window.offsets, strict=True))
            gold = [
                (starts[tagged.start], ends.get(tagged.end, len(window.passage) - 1), label_ids[label])
                for tagged in document.references
                if tagged.start in starts and (label := Label(*tagged[2:])) in label_ids
            ]
            yield window.passage, np.array(gold, dtype=np.int64).reshape(-1, 3)


def _with_noise(words: Tensor, settings: Settings) -> Tensor:
    """Hide some words, as unseen names will be, and put some passages in capitals."""
    form, segment, case, in_title = words.unbind(-1)
    hidden = (torch.rand(form.shape, device=form.device) < settings.word_dropout) & (form != PADDING)
    capitals = torch.rand(len(form), 1, device=form.device) < settings.capitals
    return torch.stack(
        [form.masked_fill(hidden, UNKNOWN), segment, case.masked_fill(capitals, Case.UPPER), in_title], dim=-1
    )
