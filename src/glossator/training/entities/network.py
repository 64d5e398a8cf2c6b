"""A BiLSTM-CRF tagger (Lample et al., 2016), with hashed affixes and shapes in place of a character network."""

import torch
from torch import Tensor, nn

from glossator.models.entities import BUCKETS, GAPS
from glossator.models.passage import PADDING, UNKNOWN
from glossator.training.crf import CRF
from glossator.training.encoders import BiLSTM
from glossator.training.entities.settings import Settings

_FORBIDDEN = -12.0


class Tagger(nn.Module):
    def __init__(self, vectors: Tensor, labels: int, settings: Settings) -> None:
        super().__init__()
        self.vectors = nn.Buffer(vectors)
        self.forms = nn.Embedding(settings.learnt_words + UNKNOWN + 1, 32)
        sizes = ((BUCKETS, 16), (BUCKETS, 16), (BUCKETS, 24), (GAPS, 8))
        self.traits = nn.ModuleList(nn.Embedding(*size) for size in sizes)
        for weight in self.parameters():
            nn.init.normal_(weight, std=0.2)
        inputs = vectors.shape[1] + 32 + sum(width for _, width in sizes)
        self.lstm = BiLSTM(inputs, settings.hidden, settings.layers, settings.dropout)
        self.emission = nn.Linear(2 * settings.hidden, 2 * labels + 1)
        before, after = torch.meshgrid(*[torch.arange(2 * labels + 1)] * 2, indexing="ij")
        enters_midway = (after > 0) & (after % 2 == 0) & (before != after) & (before != after - 1)
        self.crf = CRF(_FORBIDDEN * enters_midway)

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """The emissions of each word, and the transitions."""
        ids = words[..., 0]
        parts = [
            nn.functional.embedding(ids, self.vectors),
            self.forms(ids.where(ids < self.forms.num_embeddings, UNKNOWN)),
        ]
        parts += [trait(words[..., column]) for column, trait in enumerate(self.traits, start=1)]
        return self.emission(self.lstm(torch.cat(parts, dim=-1), ids != PADDING)).float(), self.crf.transitions.clone()
