"""Each sentence alone again: a Hugging Face encoder, fine-tuned to score the roles."""

import random
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from glossator.models.passage import Indices, batches_by_length
from glossator.models.roles import padded_pieces
from glossator.training.encoders import load_pretrained
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.roles.settings import Settings

_BATCH_PIECES = 1024
_HEAD_GAIN = 10
"""The head starts from nothing, and must learn faster than the encoder at their one learning rate."""


class SentenceClassifier(nn.Module):
    def __init__(self, encoder: str, roles: int) -> None:
        super().__init__()
        self.model = load_pretrained(encoder)
        self.head = nn.Linear(self.model.config.hidden_size, roles, bias=False)
        nn.init.zeros_(self.head.weight)

    def forward(self, pieces: Tensor, piece_mask: Tensor) -> Tensor:
        """The chance of each role."""
        return self.scores(pieces, piece_mask).softmax(dim=-1)

    def scores(self, pieces: Tensor, piece_mask: Tensor) -> Tensor:
        states = self.model(input_ids=pieces, attention_mask=piece_mask).last_hidden_state
        mean = (states * piece_mask[..., None]).sum(1) / piece_mask.sum(1, keepdim=True)
        return torch.as_tensor(_HEAD_GAIN * self.head(mean)).float()


def fine_tune(
    run: Run, name: str, sentences: Sequence[Indices], roles: Indices, role_count: int, settings: Settings
) -> SentenceClassifier:
    assert settings.encoder
    network = SentenceClassifier(settings.encoder, role_count)

    def batches(generator: random.Random) -> list[Batch]:
        lengths = [len(sentence) * generator.uniform(0.9, 1.1) for sentence in sentences]
        groups = list(batches_by_length(lengths, _BATCH_PIECES))
        generator.shuffle(groups)
        return [{**padded_pieces([sentences[i] for i in group]), "roles": roles[np.array(group)]} for group in groups]

    def loss(batch: Mapping[str, Tensor]) -> Tensor:
        with run.mixed_precision():
            scores = network.scores(batch["pieces"], batch["piece_mask"])
        return nn.functional.cross_entropy(scores, batch["roles"])

    schedule = Schedule(settings.encoder_epochs, settings.encoder_learning_rate)
    fit(run, name, network, schedule, batches, loss)
    return network
