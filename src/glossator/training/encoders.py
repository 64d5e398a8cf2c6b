"""Sentence encoders (Nguyen et al., equation 1): one vector for each word of a passage."""

from typing import Any

import torch
from torch import Tensor, nn

from glossator.models.hugging_face import loading
from glossator.models.passage import PADDING, Case, Segment


class BiLSTM(nn.Module):
    """A bidirectional LSTM whose result does not depend on padding.

    Packed sequences would do the same, but they miss the CPU's fast kernels and do not export.
    """

    def __init__(self, inputs: int, hidden: int, layers: int, dropout: float) -> None:
        super().__init__()
        sizes = [inputs] + [2 * hidden] * (layers - 1)
        self.forwards = nn.ModuleList(nn.LSTM(size, hidden, batch_first=True) for size in sizes)
        self.backwards = nn.ModuleList(nn.LSTM(size, hidden, batch_first=True) for size in sizes)
        self.dropout = dropout

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        steps = torch.arange(states.shape[1], device=states.device)
        mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - steps, steps)

        for ahead, back in zip(self.forwards, self.backwards, strict=True):
            states = drop_channels(states, self.dropout, self.training)
            states = torch.cat([ahead(states)[0], take(back(take(states, mirror))[0], mirror)], dim=-1)
        return drop_channels(states, self.dropout, self.training)


def take(states: Tensor, positions: Tensor) -> Tensor:
    """`states[row, positions[row]]` for each row of a batch."""
    starts = torch.arange(states.shape[0], device=states.device)[:, None] * states.shape[1]
    return nn.functional.embedding(positions + starts, states.flatten(0, 1))


def drop_channels(states: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout with one mask for a whole sequence (Gal and Ghahramani, 2016), which is also far cheaper to draw."""
    return states * nn.functional.dropout(torch.ones_like(states[:, :1]), rate) if training else states


class WordTraits(nn.Module):
    """The sum of the embeddings of a word's segment, its case and its presence in the title."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.parts = nn.ModuleList(nn.Embedding(size, width) for size in (len(Segment) + 1, len(Case), 2))
        for weight in self.parameters():
            nn.init.normal_(weight, std=0.2)

    def forward(self, words: Tensor) -> Tensor:
        segment, case, in_title = (part(words[..., column]) for column, part in enumerate(self.parts, start=1))
        return torch.as_tensor(segment + case + in_title)


class CompactEncoder(nn.Module):
    """Syllable embeddings and a BiLSTM, trained from scratch."""

    def __init__(self, vocabulary: int, hidden: int, layers: int, width: int, dropout: float) -> None:
        super().__init__()
        self.forms = nn.Embedding(vocabulary, hidden, padding_idx=PADDING)
        nn.init.normal_(self.forms.weight, std=0.3)
        self.traits = WordTraits(hidden)
        self.lstm = BiLSTM(hidden, hidden, layers, dropout)
        self.projection = nn.Linear(2 * hidden, width)

    def forward(self, words: Tensor) -> Tensor:
        states = self.lstm(self.forms(words[..., 0]) + self.traits(words), words[..., 0] != PADDING)
        return torch.as_tensor(self.projection(states))


def load_pretrained(name_or_folder: str) -> Any:
    from transformers import AutoModel

    with loading(name_or_folder, "encoder"):
        return AutoModel.from_pretrained(name_or_folder, attn_implementation="eager", dtype=torch.float32)


class PretrainedEncoder(nn.Module):
    """Any Hugging Face encoder. A syllable takes the vector of its piece."""

    def __init__(self, name_or_folder: str, width: int) -> None:
        super().__init__()
        self.model = load_pretrained(name_or_folder)
        hidden = self.model.config.hidden_size
        self.projection = nn.Identity() if hidden == width else nn.Linear(hidden, width)
        self.traits = WordTraits(width)
        self.ends_word = nn.Embedding(2, width)

    def forward(self, words: Tensor, pieces: Tensor, piece_mask: Tensor, alignment: Tensor) -> Tensor:
        states = self.model(input_ids=pieces.flatten(0, 1), attention_mask=piece_mask.flatten(0, 1)).last_hidden_state
        states = states.reshape(pieces.shape[0], -1, states.shape[-1])
        syllables = take(states, alignment[..., 0] * pieces.shape[2] + alignment[..., 1])
        return torch.as_tensor(self.projection(syllables) + self.traits(words) + self.ends_word(alignment[..., 2]))
