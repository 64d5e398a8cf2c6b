"""A BiLSTM-CRF tagger (Lample et al., 2016), with hashed affixes and shapes in place of a character network."""

import torch
from torch import Tensor, nn

from glossator.models.entities import BUCKETS, GAPS
from glossator.models.passage import PADDING, UNKNOWN
from glossator.training.encoders import BiLSTM, drop_channels
from glossator.training.entities.settings import Settings

_FORBIDDEN = -12.0
_STEP = 1 / 40  # of the fixed vectors, which are most of the model's size and so are kept in a byte each


class Context(nn.Module):
    """Embeddings and one BiLSTM: for each word, the text up to it and the text from it on."""

    def __init__(self, vectors: Tensor, settings: Settings) -> None:
        super().__init__()
        self.vectors = nn.Buffer((vectors / _STEP).round().clamp(-127, 127).to(torch.int8))
        self.forms = nn.Embedding(settings.learnt_words + UNKNOWN + 1, 32)
        sizes = ((BUCKETS, 16), (BUCKETS, 24), (BUCKETS, 16), (GAPS, 8))
        self.traits = nn.ModuleList(nn.Embedding(*size) for size in sizes)
        for weight in self.parameters():
            nn.init.normal_(weight, std=0.2)
        inputs = vectors.shape[1] + 32 + sum(width for _, width in sizes)
        self.lstm = BiLSTM(inputs, settings.context_hidden, layers=1, dropout=0)

    def forward(self, words: Tensor, dropout: float = 0) -> Tensor:
        ids = words[..., 0]
        parts = [
            nn.functional.embedding(ids, self.vectors).float() * _STEP,
            self.forms(ids.where(ids < self.forms.num_embeddings, UNKNOWN)),
        ]
        parts += [trait(words[..., column]) for column, trait in enumerate(self.traits, start=1)]
        inputs = drop_channels(torch.cat(parts, dim=-1), dropout, self.training)
        return torch.as_tensor(self.lstm(inputs, ids != PADDING))


class Cloze(nn.Module):
    """Guesses each word but the first and last from the text on both sides, as context2vec (Melamud et al., 2016)."""

    def __init__(self, context: Context, classes: int, settings: Settings) -> None:
        super().__init__()
        self.context = context
        self.guess = nn.Sequential(nn.Linear(2 * settings.context_hidden, 160), nn.ReLU(), nn.Linear(160, classes))

    def forward(self, words: Tensor) -> Tensor:
        up_to, from_on = self.context(words, dropout=0.05).chunk(2, dim=-1)
        return torch.as_tensor(self.guess(torch.cat([up_to[:, :-2], from_on[:, 2:]], dim=-1)))


class Tagger(nn.Module):
    def __init__(self, context: Context, labels: int, settings: Settings) -> None:
        super().__init__()
        self.context, self.dropout = context, settings.dropout
        self.lstm = BiLSTM(2 * settings.context_hidden, settings.hidden, settings.layers, settings.dropout)
        self.emission = nn.Linear(2 * settings.hidden, 2 * labels + 1)
        before, after = torch.meshgrid(*[torch.arange(2 * labels + 1)] * 2, indexing="ij")
        enters_midway = (after > 0) & (after % 2 == 0) & (before != after) & (before != after - 1)
        self.transitions = nn.Parameter(_FORBIDDEN * enters_midway)

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """The emissions of each word, and the transitions."""
        states = self.lstm(self.context(words, self.dropout), words[..., 0] != PADDING)
        return self.emission(states).float(), self.transitions.clone()
