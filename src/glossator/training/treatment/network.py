"""A hierarchical BiLSTM for multiple-instance learning: a case has the verdict that one of its remarks gives."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from glossator.models.passage import PADDING, UNKNOWN
from glossator.models.treatment import ZONES
from glossator.training.encoders import BiLSTM
from glossator.training.treatment.settings import Settings

THIS, OTHER = UNKNOWN + 1, UNKNOWN + 2
"""The ids of the words that stand for cases."""
NEVER = -1e4
_RARE = -4.0  # the log-odds, at the start, that a remark gives some treatment


class SentenceEncoder(nn.Module):
    """A sentence's vector has its words' strongest states, and those at the case's name and under attention."""

    def __init__(self, cues: int, width: int, settings: Settings) -> None:
        super().__init__()
        self.forms = nn.Embedding(settings.learnt_words, width)
        self.cues = nn.Embedding(cues + 1, width)
        self.zones = nn.Embedding(ZONES, width)
        nn.init.normal_(self.zones.weight, std=0.2)
        nn.init.normal_(self.forms.weight, std=0.05)
        nn.init.normal_(self.forms.weight.data[THIS : OTHER + 1], std=0.6)
        nn.init.normal_(self.cues.weight, std=0.3)
        self.lstm = BiLSTM(width, settings.hidden, 1, settings.dropout)
        self.attention = nn.Linear(2 * settings.hidden, 1)
        self.projection = nn.Sequential(nn.Dropout(settings.dropout), nn.Linear(4 * settings.hidden, settings.hidden))

    def forward(self, words: Tensor, vectors: Tensor) -> Tensor:
        ids, mask = words[..., 0], words[..., 0] != PADDING
        learnt = self.forms(ids.where(ids < self.forms.num_embeddings, UNKNOWN))
        inputs = nn.functional.embedding(ids, vectors) + learnt + self.cues(words[..., 1]) + self.zones(words[..., 2])
        states = self.lstm(inputs, mask).float()
        is_name = (ids == THIS)[..., None].float()
        strongest = states.masked_fill(~mask[..., None], NEVER).amax(dim=1)
        at_name = (states * is_name).sum(dim=1) / is_name.sum(dim=1).clamp(min=1)
        attended = (self.attention(states).float().masked_fill(~mask[..., None], NEVER).softmax(dim=1) * states).sum(
            dim=1
        )
        return torch.as_tensor(self.projection(torch.cat([strongest, at_name + attended], dim=-1))).float()


class DiscussionReader(nn.Module):
    """Scores each pair of a remark and a treatment, against 0 for no treatment."""

    def __init__(self, traits: int, treatments: int, settings: Settings) -> None:
        super().__init__()
        width = settings.hidden
        self.traits, self.mixing = nn.Linear(traits, width), nn.Linear(width, width)
        self.lstm = BiLSTM(width, width // 2, 1, settings.dropout)
        self.dropout = nn.Dropout(settings.dropout)
        self.scores = nn.Linear(2 * width, treatments)
        nn.init.constant_(self.scores.bias, _RARE)

    def forward(self, sentences: Tensor, traits: Tensor) -> Tensor:
        is_remark, is_courts = traits[..., -2] > 0, traits[..., -1] > 0
        remarks = (sentences + self.traits(traits)).relu()
        remarks = remarks + self.mixing(self.dropout(remarks)).relu()
        scores = self.scores(torch.cat([self.dropout(remarks), self.lstm(remarks, is_remark)], dim=-1))
        return torch.as_tensor(scores).masked_fill(~is_courts[..., None], NEVER)


def case_scores(scores: Tensor) -> Tensor:
    """For no treatment, and then for each treatment by any remark."""
    return nn.functional.pad(scores.logsumexp(dim=1), (1, 0))


class Encoders(nn.Module):
    """The members' vectors of a sentence, side by side. They share the fixed word vectors."""

    def __init__(self, members: Sequence[nn.Module], vectors: Tensor) -> None:
        super().__init__()
        self.members, self.vectors = nn.ModuleList(members), nn.Buffer(vectors)

    def forward(self, words: Tensor) -> Tensor:
        return torch.stack([member(words, self.vectors) for member in self.members], dim=1)


class Readers(nn.Module):
    """The members' mean chance that each remark gives each treatment."""

    def __init__(self, members: Sequence[nn.Module]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, sentences: Tensor, traits: Tensor) -> Tensor:
        scores = [member(sentences[:, :, place], traits) for place, member in enumerate(self.members)]
        chances = [(own - case_scores(own).logsumexp(dim=1)[:, None, None]).exp() for own in scores]
        return torch.stack(chances).mean(dim=0)
