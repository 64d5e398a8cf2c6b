"""SPN (Sui et al., 2020): a set of triples from learnt queries, with a bipartite matching loss.

The queries are the same for every passage. The subject is always the current document, so of SPN's four pointers only
the object's two are kept.
"""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

from glossator.models.passage import PADDING
from glossator.models.references import NO_REFERENCE
from glossator.training.references.baselines.base import Baseline, Found
from glossator.training.references.dataset import Dataset
from glossator.training.references.network import NEVER, Pointer, position_embeddings, set_loss

_EMPTY_WEIGHT = 0.25  # most queries match nothing, and would drown the rest


class SPN(Baseline):
    def __init__(self, data: Dataset) -> None:
        super().__init__(data)
        settings, width = data.settings, data.settings.width
        self.queries = nn.Parameter(torch.randn(settings.queries, width))
        # Normalised before each block, as in the joint model: at the compact encoder's rate, the other order collapses.
        self.decoder = nn.ModuleList(
            nn.TransformerDecoderLayer(
                width, settings.heads, 4 * width, settings.dropout / 2, batch_first=True, norm_first=True
            )
            for _ in range(settings.decoder_layers)
        )
        self.positions = position_embeddings(settings)  # as the joint model has
        self.norm = nn.LayerNorm(width)
        self.start, self.end, self.label = Pointer(width), Pointer(width), nn.Linear(width, len(data.labels) + 1)

    def forward(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        c, in_body = self.read(inputs)
        c = c + self.positions.weight[: c.shape[1]]
        h = self.queries.expand(len(c), -1, -1)
        for layer in self.decoder:
            h = layer(h, c, memory_key_padding_mask=inputs[0][..., 0] == PADDING)
        h = self.norm(h)
        pointers = [pointer(h, c).masked_fill(~in_body[:, None], NEVER) for pointer in (self.start, self.end)]
        return [scores.float().log_softmax(-1) for scores in (*pointers, self.label(h))]

    def loss(self, inputs: Sequence[Tensor], gold: Tensor) -> Tensor:
        start, end, label = self(inputs)
        return set_loss(start, end, label, gold.new_zeros(label.shape[:2]), gold, _EMPTY_WEIGHT)

    def decode(self, inputs: Sequence[Tensor]) -> Iterator[Found]:
        start, end, label = self(inputs)
        for row, query in (label.argmax(-1) != NO_REFERENCE).nonzero().tolist():
            first = int(start[row, query].argmax())
            last, kind = first + int(end[row, query, first:].argmax()), int(label[row, query].argmax())
            chance = (start[row, query, first] + end[row, query, last] + label[row, query, kind]).exp()
            yield row, first, last, kind, float(chance)
