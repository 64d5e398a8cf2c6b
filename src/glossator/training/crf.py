"""A linear-chain conditional random field (Lafferty et al., 2001)."""

import torch
from torch import Tensor, nn


class CRF(nn.Module):
    def __init__(self, transitions: Tensor) -> None:
        """`transitions[a, b]` is the first guess at the score of label b after label a."""
        super().__init__()
        self.transitions = nn.Parameter(transitions.clone())

    def forward(self, emissions: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
        """The negative log-likelihood of each sequence of labels."""
        emitted = emissions.gather(2, labels[..., None])[..., 0] * mask
        moved = self.transitions[labels[:, :-1], labels[:, 1:]] * mask[:, 1:]
        return self._log_partition(emissions, mask) - emitted.sum(1) - moved.sum(1)

    @torch.no_grad()
    def best_path(self, emissions: Tensor) -> list[int]:
        """Viterbi's algorithm, for one sequence."""
        scores, pointers = emissions[0], []
        for emitted in emissions[1:]:
            reached, came_from = (scores[:, None] + self.transitions).max(dim=0)
            scores = reached + emitted
            pointers.append(came_from.tolist())
        path = [int(scores.argmax())]
        for came_from in reversed(pointers):
            path.append(came_from[path[-1]])
        return path[::-1]

    def _log_partition(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """The sum over all paths is a product of one matrix a step. Multiplying in pairs takes log n rounds, not n."""
        identity = torch.eye(emissions.shape[2], dtype=torch.float64, device=emissions.device)
        scores = emissions.double()
        steps = (self.transitions + scores[:, 1:, None]).exp().where(mask[:, 1:, None, None], identity)
        steps = torch.cat([scores[:, :1, None].exp() * identity, steps], dim=1)
        log_scale = scores.new_zeros(len(scores))
        while steps.shape[1] > 1:
            if steps.shape[1] % 2:
                steps = torch.cat([steps, identity.expand_as(steps[:, :1])], dim=1)
            steps = steps[:, ::2] @ steps[:, 1::2]
            scale = steps.detach().amax((2, 3), keepdim=True)
            steps, log_scale = steps / scale, log_scale + scale.log().sum((1, 2, 3))
        return (steps.sum((1, 2, 3)).log() + log_scale).float()
