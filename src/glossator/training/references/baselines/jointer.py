"""JointER (Yu et al., 2020): extract the head, then its tails and their relations, with a hierarchical boundary tagger.

The head is always the current document, so the first step is given: its vector is that of the title's words. The second
tags starts with their label, then tags ends, knowing each word's distance from the last start. It uses no pretrained
encoder, here as in the paper.
"""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

from glossator.models.passage import PADDING, Segment
from glossator.models.references import NO_REFERENCE
from glossator.training.encoders import BiLSTM, CompactEncoder
from glossator.training.references.baselines.base import Baseline, Found, tags
from glossator.training.references.dataset import Dataset

_FURTHEST, _DISTANCE_EMBEDDING = 63, 32


class JointER(Baseline):
    def __init__(self, data: Dataset) -> None:
        hidden, width, dropout = data.settings.hidden, data.settings.width, data.settings.dropout
        super().__init__(data, CompactEncoder(len(data.vocabulary), hidden, 1, width, dropout))
        self.distances = nn.Embedding(_FURTHEST + 1, _DISTANCE_EMBEDDING)
        self.start_lstm = BiLSTM(3 * width, hidden, 1, dropout)
        self.end_lstm = BiLSTM(2 * hidden + 2 * width + _DISTANCE_EMBEDDING, hidden, 1, dropout)
        self.start, self.end = (nn.Linear(2 * hidden, len(data.labels) + 1) for _ in range(2))
        for tagger in (self.start, self.end):
            nn.init.constant_(tagger.bias[1:], -6)  # nearly every word is no boundary

    def _tag(self, inputs: Sequence[Tensor], gold_starts: Tensor | None = None) -> tuple[Tensor, Tensor, Tensor]:
        c, in_body = self.read(inputs[:1])
        is_word, in_title = inputs[0][..., 0] != PADDING, inputs[0][..., 1, None] == Segment.TITLE
        passage = c.masked_fill(~is_word[..., None], -torch.inf).amax(1, keepdim=True)
        head = (c * in_title).sum(1, keepdim=True) / in_title.sum(1, keepdim=True).clamp(min=1)
        given = torch.cat([passage, head], dim=-1).expand(-1, c.shape[1], -1)

        h = self.start_lstm(torch.cat([c, given], dim=-1), is_word)
        start = self.start(h).float()
        is_start = ((start.argmax(-1) if gold_starts is None else gold_starts) != NO_REFERENCE) & in_body
        steps = torch.arange(c.shape[1], device=c.device)
        distance = steps - torch.where(is_start, steps, -_FURTHEST).cummax(1).values
        h = self.end_lstm(torch.cat([h, given, self.distances(distance.clamp(max=_FURTHEST))], dim=-1), is_word)
        return start, self.end(h).float(), in_body

    def loss(self, inputs: Sequence[Tensor], gold: Tensor) -> Tensor:
        starts, ends = (tags(gold, column, inputs[0].shape[1]) for column in (0, 1))
        start, end, in_body = self._tag(inputs, starts)
        logits, truth = torch.cat([start[in_body], end[in_body]]), torch.cat([starts[in_body], ends[in_body]])
        return nn.functional.cross_entropy(logits, truth, reduction="sum") / len(gold)

    def decode(self, inputs: Sequence[Tensor]) -> Iterator[Found]:
        """Multi-span decoding: each start takes the nearest end that has its label."""
        start, end, in_body = self._tag(inputs)
        (chance, starts), ends = start.softmax(-1).max(-1), end.argmax(-1) * in_body
        for row, first in (starts * in_body).nonzero().tolist():
            for distance in (ends[row, first:] == starts[row, first]).nonzero()[:1, 0].tolist():
                yield row, first, first + distance, int(starts[row, first]), float(chance[row, first])
