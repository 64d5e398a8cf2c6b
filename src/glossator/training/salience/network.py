"""Words in their context make sentences, and sentences in theirs say how much the reporter takes from each."""

import torch
from torch import Tensor, nn

from glossator.models.sentence_features import TRAITS
from glossator.models.word_pairs import WORD_TRAITS
from glossator.training.salience.settings import Settings

_RARELY = -3.0
"""The logit from which training starts, since a headnote takes little."""


class Reporter(nn.Module):
    """Reads one judgment. Gives, for each word, the chance that the headnote takes from there the pair that it ends."""

    def __init__(self, terms: int, settings: Settings) -> None:
        super().__init__()
        self.vectors = nn.Embedding(terms + 1, settings.width)
        nn.init.normal_(self.vectors.weight, std=0.02)
        self.phrase = nn.Linear(3 * settings.width + WORD_TRAITS, settings.word_hidden)
        self.sentence = nn.Linear(settings.word_hidden + TRAITS, settings.hidden)
        self.context = nn.LSTM(settings.hidden, settings.hidden // 2, bidirectional=True)
        self.dropout = nn.Dropout(settings.dropout)
        self.of_sentence = nn.Sequential(
            nn.Linear(2 * settings.hidden, settings.hidden), nn.ReLU(), nn.Linear(settings.hidden, 1)
        )
        self.of_word = nn.Linear(settings.word_hidden, 1)

    def forward(self, terms: Tensor, word_traits: Tensor, sentence_at: Tensor, sentence_traits: Tensor) -> Tensor:
        vectors = self.vectors(terms).sum(dim=1)
        window = [vectors.roll(1, 0), vectors, vectors.roll(-1, 0), word_traits.float()]
        words = self.phrase(torch.cat(window, dim=1)).relu()

        sums = words.new_zeros(sentence_traits.shape[0], words.shape[1])
        sums = sums.scatter_add(0, sentence_at[:, None].expand_as(words), words)
        lengths = torch.zeros_like(sums[:, 0]).scatter_add(0, sentence_at, torch.ones_like(words[:, 0]))
        alone = self.sentence(torch.cat([self.dropout(sums / lengths[:, None].sqrt()), sentence_traits], dim=1)).relu()
        in_context = self.context(alone[:, None])[0][:, 0]
        sentences = self.of_sentence(torch.cat([alone, in_context], dim=1))
        return torch.sigmoid(sentences[sentence_at] + self.of_word(words) + _RARELY)[:, 0]
