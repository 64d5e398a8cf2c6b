"""The whole judgment: a BiLSTM over its sentence vectors, under the CRF that Baswani et al. propose (section 5)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from glossator.training.crf import CRF
from glossator.training.encoders import BiLSTM
from glossator.training.roles.settings import Settings


class RoleNetwork(nn.Module):
    """Without its CRF it has one more layer. The two kinds err in different places, so they are averaged.

    A model draws the lines between roles otherwise than a corpus's annotators, so the network is told whose labels
    it is learning. In use it gives the corpus's.
    """

    def __init__(self, features: int, roles: int, settings: Settings, has_crf: bool) -> None:
        super().__init__()
        width, self.has_crf = 2 * settings.hidden, has_crf
        self.sentence = nn.Sequential(nn.Dropout(settings.dropout / 2), nn.Linear(features, width))
        self.model_labelled = nn.Parameter(torch.zeros(width))
        self.context = BiLSTM(width, settings.hidden, settings.layers + (not has_crf), settings.dropout)
        self.emission = nn.Linear(2 * width, roles)
        self.crf = CRF(2 * torch.eye(roles) * has_crf)  # roles come in runs; zeros leave each sentence to itself

    def forward(self, sentences: Tensor, mask: Tensor, labeller: Tensor | float = 0.0) -> Tensor:
        alone = nn.functional.gelu(self.sentence(sentences) + labeller)
        return torch.as_tensor(self.emission(torch.cat([alone, self.context(alone, mask)], dim=-1)))

    def loss(self, sentences: Tensor, roles: Tensor, mask: Tensor, is_model_labelled: Tensor) -> Tensor:
        emissions = self(sentences, mask, is_model_labelled[:, None, None] * self.model_labelled)
        per_sentence = nn.functional.cross_entropy(emissions[mask], roles[mask])
        if not self.has_crf:
            return per_sentence
        # Without the second term the CRF leans on its transitions, and the BiLSTM learns little context.
        return torch.as_tensor(self.crf(emissions, roles, mask).sum() / mask.sum() + 0.5 * per_sentence)


class Ensemble(nn.Module):
    """Each member's emissions for one judgment, and its transitions."""

    def __init__(self, members: Sequence[RoleNetwork]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)
        self.transitions = nn.Buffer(torch.stack([member.crf.transitions.detach() for member in members]))

    def forward(self, sentences: Tensor) -> tuple[Tensor, Tensor]:
        mask = torch.ones_like(sentences[None, :, 0], dtype=torch.bool)
        return torch.cat([member(sentences[None], mask) for member in self.members]), self.transitions.clone()
