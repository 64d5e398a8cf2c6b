"""The heads of Table 3 (section 3.2.2), and the CRF that the conclusion proposes."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from glossator.models.passage import Indices
from glossator.training.crf import CRF

_HIDDEN, _BINARY_HIDDEN, _DROPOUT = 256, 32, 0.1


class Linear(nn.Module):
    """A score for each role from each sentence's vector. The other heads change one part of this."""

    reads_in_order = False

    def __init__(self, width: int, roles: int) -> None:
        super().__init__()
        self.scores: nn.Module = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(width, roles))

    def forward(self, vectors: Tensor) -> Tensor:
        return torch.as_tensor(self.scores(vectors)).float()

    def loss(self, scores: Tensor, roles: Tensor) -> Tensor:
        return nn.functional.cross_entropy(scores, roles)

    def decode(self, scores: Tensor) -> Indices:
        """The roles of one judgment's sentences."""
        return scores.argmax(-1).cpu().numpy()


class Dense(Linear):
    def __init__(self, width: int, roles: int) -> None:
        super().__init__(_HIDDEN, roles)
        self.scores = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(width, _HIDDEN), nn.ReLU(), self.scores)


class MultipleBinary(Linear):
    """One small classifier for each role against the rest; the most confident wins."""

    def __init__(self, width: int, roles: int) -> None:
        super().__init__(width, roles * _BINARY_HIDDEN)
        self.outputs = nn.Conv1d(roles * _BINARY_HIDDEN, roles, 1, groups=roles)  # each sees its own hidden units

    def forward(self, vectors: Tensor) -> Tensor:
        return torch.as_tensor(self.outputs(self.scores(vectors).relu()[..., None])[..., 0]).float()

    def loss(self, scores: Tensor, roles: Tensor) -> Tensor:
        truth = nn.functional.one_hot(roles, scores.shape[1]).float()
        return nn.functional.binary_cross_entropy_with_logits(scores, truth, reduction="sum") / len(roles)


class Chain(Linear):
    """The linear head under a CRF, trained on runs of consecutive sentences."""

    reads_in_order = True

    def __init__(self, width: int, roles: int) -> None:
        super().__init__(width, roles)
        self.crf = CRF(2 * torch.eye(roles))  # roles come in runs

    def loss(self, scores: Tensor, roles: Tensor) -> Tensor:
        return torch.as_tensor(self.crf(scores[None], roles[None], torch.ones_like(roles[None]).bool())[0] / len(roles))

    def decode(self, scores: Tensor) -> Indices:
        return np.array(self.crf.best_path(scores))


HEADS: dict[str, Callable[[int, int], Linear]] = {"linear": Linear, "dense": Dense, "mbc": MultipleBinary, "crf": Chain}
