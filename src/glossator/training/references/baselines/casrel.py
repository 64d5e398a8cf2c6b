"""CasRel (Wei et al., 2020): a cascade of binary taggers.

The first level tags the starts and ends of one argument. Given each such span, the second has a tagger for each
relation, which marks the other argument. The current document is no span of the text, so the triple is read backwards:
the first level finds the reference, and the second tags the passage's first word, which stands for the document.
"""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, one_hot

from glossator.models.references import NO_REFERENCE
from glossator.training.references.baselines.base import Baseline, Found, tags
from glossator.training.references.dataset import Dataset


class CasRel(Baseline):
    def __init__(self, data: Dataset) -> None:
        super().__init__(data)
        self.boundaries = nn.Linear(data.settings.width, 2)
        self.relations = nn.Linear(data.settings.width, len(data.labels))
        for tagger in (self.boundaries, self.relations):
            nn.init.constant_(tagger.bias, -4)  # nearly every tag is 0

    def _second_level(self, c: Tensor, row: Tensor, first: Tensor, last: Tensor) -> Tensor:
        return torch.as_tensor(self.relations(c[row, 0] + (c[row, first] + c[row, last]) / 2)).float()

    def loss(self, inputs: Sequence[Tensor], gold: Tensor) -> Tensor:
        c, in_body = self.read(inputs)
        is_boundary = torch.stack([tags(gold, column, c.shape[1]) != NO_REFERENCE for column in (0, 1)], dim=-1)
        row, slot = (gold[..., 2] != NO_REFERENCE).nonzero().T
        first, last, label = gold[row, slot].T
        levels = [
            (self.boundaries(c)[in_body].float(), is_boundary[in_body]),
            (self._second_level(c, row, first, last), one_hot(label - 1, len(self.data.labels))),
        ]
        losses = [binary_cross_entropy_with_logits(logits, truth.float(), reduction="sum") for logits, truth in levels]
        return (losses[0] + losses[1]) / len(gold)

    def decode(self, inputs: Sequence[Tensor]) -> Iterator[Found]:
        c, in_body = self.read(inputs)
        starts, ends = ((self.boundaries(c) > 0) & in_body[..., None]).unbind(-1)
        for row, first in starts.nonzero():
            for distance in ends[row, first:].nonzero()[:1, 0]:  # the nearest end
                chance, label = self._second_level(c, row, first, first + distance).sigmoid().max(-1)
                if chance > 0.5:
                    yield int(row), int(first), int(first + distance), int(label) + 1, float(chance)
