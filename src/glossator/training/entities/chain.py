"""The loss of a linear-chain conditional random field (Lafferty et al., 2001), against tags or against another field.

Its gradient is what the field expects less what the target does, so the sums over paths need no autograd.
"""

from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn

from glossator.models.chain import Paths


class Counts(NamedTuple):
    """How often each word has each tag, and how often each tag follows each in the whole batch."""

    tags: Tensor
    moves: Tensor

    @classmethod
    def of_tags(cls, tags: Tensor, mask: Tensor, size: int) -> Self:
        chosen = nn.functional.one_hot(tags, size).float() * mask[..., None]
        before = nn.functional.one_hot(nn.functional.pad(tags[:, :-1], (1, 0)), size).float()
        return cls(chosen, before.flatten(0, 1).T @ chosen.flatten(0, 1))

    @classmethod
    def expected(cls, emissions: Tensor, transitions: Tensor, mask: Tensor) -> Self:
        paths = Paths.of(emissions.numpy(force=True), transitions.numpy(force=True), mask.sum(1).tolist())
        real = mask.numpy(force=True).T[..., None]
        before, onward = paths.before[:-1], paths.words * paths.after * real
        moves = paths.moves * np.tensordot(before, onward, axes=((0, 1), (0, 1)))
        tags = (paths.before[1:] * paths.after * real).transpose(1, 0, 2)
        return cls(torch.as_tensor(tags, device=mask.device), torch.as_tensor(moves, device=mask.device))


def chain_loss(emissions: Tensor, transitions: Tensor, mask: Tensor, target: Counts) -> Tensor:
    """Has the gradient of the cross-entropy. Its value is how many words' tags are expected to differ."""
    expected = Counts.expected(emissions, transitions, mask)
    surplus = expected.tags - target.tags
    score = (surplus * emissions).sum() + ((expected.moves - target.moves) * transitions).sum()
    return score - score.detach() + surplus.abs().sum() / 2
