"""Table 3: the encoder is trained together with a head (section 3.2.2)."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import BertModel

from glossator.errors import ModelError
from glossator.models.passage import Indices, batches_by_length, pad
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.roles.baswani.embeddings import Embeddings, load_encoder, pool
from glossator.training.roles.baswani.heads import HEADS
from glossator.training.roles.baswani.sentences import Sentences
from glossator.training.roles.baswani.settings import Settings

_BATCH_PIECES = 2048


class _AlreadyEmbedded(nn.Module):
    def forward(self, inputs_embeds: Tensor, **_: object) -> Tensor:
        return inputs_embeds


def keep_first_piece(encoder: BertModel) -> None:
    """After the top layer's attention, compute only what CLS pooling reads. That skips three quarters of the layer."""
    after_attention = encoder.get_submodule(f"encoder.layer.{len(encoder.encoder.layer) - 1}.attention.output")
    after_attention.register_forward_pre_hook(lambda _, inputs: tuple(states[:, :1] for states in inputs))


class Classifier(nn.Module):
    """Scores sentences by their rows. With frozen layers it holds only the upper ones, and reads cached states."""

    def __init__(self, embeddings: Embeddings, roles: int, settings: Settings) -> None:
        super().__init__()
        self.pooling, frozen = settings.pooling, settings.frozen_layers
        self.inputs: Sequence[Any] = embeddings.lower_states() if frozen else embeddings.pieces(settings.encoder)
        self.encoder = load_encoder(settings.encoder)
        if frozen >= len(self.encoder.encoder.layer):
            raise ModelError(f"{settings.encoder}: has no layer above the {frozen} that are frozen")
        if frozen:
            self.encoder.embeddings, self.encoder.encoder.layer = (
                _AlreadyEmbedded(),
                self.encoder.encoder.layer[frozen:],
            )
        if self.pooling == "cls" and isinstance(self.encoder, BertModel):
            keep_first_piece(self.encoder)
        self.companion = nn.Buffer(torch.as_tensor(embeddings.companion(), dtype=torch.float32), persistent=False)
        self.head = HEADS[settings.system](self.encoder.config.hidden_size + self.companion.shape[1], roles)

    def forward(self, rows: list[int]) -> Tensor:
        device, given = self.companion.device, [self.inputs[row] for row in rows]
        mask = torch.as_tensor(pad([np.ones(len(one), dtype=bool) for one in given]), device=device)
        padded = torch.as_tensor(pad(given), device=device)
        inputs = {"inputs_embeds": padded.float()} if padded.is_floating_point() else {"input_ids": padded}
        states = self.encoder(**inputs, attention_mask=mask).last_hidden_state
        return torch.as_tensor(self.head(torch.cat([pool(states, mask, self.pooling), self.companion[rows]], dim=1)))


def classify(run: Run, sentences: Sentences, embeddings: Embeddings, settings: Settings) -> Indices:
    """The role of every sentence, from the epoch that was best on validation."""
    network = Classifier(embeddings, len(sentences.names), settings)
    size = settings.batch

    def batches(generator: random.Random) -> list[Batch]:
        if network.head.reads_in_order:
            runs = [np.array(judgment) for judgment in sentences.judgments["train"]]
        else:  # like with like wastes little on padding
            lengths = [len(network.inputs[row]) * generator.uniform(0.5, 1.5) for row in sentences.rows("train")]
            runs = [sentences.rows("train")[np.argsort(lengths)]]
        groups = [rows[at : at + size] for rows in runs for at in range(0, len(rows), size)]
        return [{"rows": rows, "roles": sentences.roles[rows]} for rows in generator.sample(groups, len(groups))]

    def loss(batch: Mapping[str, Tensor]) -> Tensor:
        with run.mixed_precision():
            scores = network(batch["rows"].tolist())
        return network.head.loss(scores, batch["roles"])

    @torch.no_grad()
    def predict(split: str) -> Indices:
        rows = sentences.rows(split)
        scores = torch.zeros(len(sentences.texts), len(sentences.names), device=run.device)
        with run.mixed_precision():
            for batch in batches_by_length([len(network.inputs[row]) for row in rows], _BATCH_PIECES):
                scores[rows[batch]] = network(rows[batch].tolist())
        return np.concatenate([network.head.decode(scores[one.start : one.stop]) for one in sentences.judgments[split]])

    def accuracy() -> float:
        return 100 * float(np.mean(predict("validation") == sentences.roles[sentences.rows("validation")]))

    fit(run, settings.system, network, Schedule(settings.epochs, settings.learning_rate, 0.01), batches, loss, accuracy)
    return np.concatenate([predict(split) for split in sentences.judgments])
