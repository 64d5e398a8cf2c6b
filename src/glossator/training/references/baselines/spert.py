"""SpERT (Eberts and Ulges, 2020): classify every span, then the relation of those that are kept.

A span is its max-pooled words, an embedding of its width and the passage's first vector, and is learnt against randomly
sampled negative spans. A relation is read from two spans and the words between them. Here one of the two is the current
document, which stands before the passage, so the words between are those that precede the reference.
"""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, one_hot, pad

from glossator.models.references import NO_REFERENCE
from glossator.training.references.baselines.base import Baseline, Found
from glossator.training.references.dataset import Dataset

_WIDEST = 40  # words; 10 in the paper, but a reference with its number and date has about 20
_NEGATIVES = 100
_WIDTH_EMBEDDING = 25


class _MaxPool:
    """The maximum over any span in constant time, from the maxima over spans of 1, 2, 4, … words."""

    def __init__(self, c: Tensor) -> None:
        levels = [c]
        while (step := 2 ** (len(levels) - 1)) * 2 <= min(_WIDEST, c.shape[1]):
            levels.append(torch.maximum(levels[-1], pad(levels[-1][:, step:], (0, 0, 0, step))))
        self.rows, self.length, self.table = len(c), c.shape[1], torch.stack(levels).flatten(0, 2)

    def __call__(self, row: Tensor, first: Tensor, last: Tensor) -> Tensor:
        level = (last - first + 1).float().log2().long()
        origin = (level * self.rows + row) * self.length
        return torch.maximum(*(self.table.index_select(0, origin + at) for at in (first, last + 1 - 2**level)))


class SpERT(Baseline):
    def __init__(self, data: Dataset) -> None:
        super().__init__(data)
        types = sorted({label.type for label in data.labels})
        self.type_of = nn.Buffer(torch.tensor([NO_REFERENCE, *(types.index(label.type) + 1 for label in data.labels)]))
        self.widths = nn.Embedding(_WIDEST, _WIDTH_EMBEDDING)
        self.span_classifier = nn.Linear(2 * data.settings.width + _WIDTH_EMBEDDING, len(types) + 1)
        self.relation_classifier = nn.Linear(3 * data.settings.width + _WIDTH_EMBEDDING, len(data.labels))
        nn.init.constant_(self.relation_classifier.bias, -4)  # nearly every target is 0

    def _spans(self, c: Tensor, pool: _MaxPool, row: Tensor, first: Tensor, last: Tensor) -> Tensor:
        return torch.cat([pool(row, first, last), self.widths(last - first), c[:, 0].index_select(0, row)], dim=-1)

    def _relations(self, spans: Tensor, pool: _MaxPool, row: Tensor, first: Tensor) -> Tensor:
        between = pool(row, (first - _WIDEST).clamp(min=0), (first - 1).clamp(min=0))
        return torch.as_tensor(self.relation_classifier(torch.cat([spans, between], dim=-1))).float()

    def loss(self, inputs: Sequence[Tensor], gold: Tensor) -> Tensor:
        c, in_body = self.read(inputs)
        pool, is_span = _MaxPool(c), _candidates(in_body)
        row, slot = ((gold[..., 2] != NO_REFERENCE) & (gold[..., 1] - gold[..., 0] < _WIDEST)).nonzero().T
        first, last, label = gold[row, slot].T
        labels = torch.zeros_like(is_span, dtype=torch.int64).index_put((row, first, last - first), label)
        sampled = torch.rand(is_span.shape, device=c.device) * is_span.sum((1, 2), keepdim=True) < _NEGATIVES
        row, first, width = (is_span & (sampled | (labels != NO_REFERENCE))).nonzero().T
        spans, label = self._spans(c, pool, row, first, first + width), labels[row, first, width]
        real = label != NO_REFERENCE
        relations = self._relations(spans[real], pool, row[real], first[real])
        truth = one_hot(label[real] - 1, len(self.data.labels)).float()
        span_loss = cross_entropy(self.span_classifier(spans).float(), self.type_of[label], reduction="sum")
        return (span_loss + binary_cross_entropy_with_logits(relations, truth, reduction="sum")) / len(gold)

    def decode(self, inputs: Sequence[Tensor]) -> Iterator[Found]:
        c, in_body = self.read(inputs)
        pool = _MaxPool(c)
        row, first, width = _candidates(in_body).nonzero().T
        spans = self._spans(c, pool, row, first, first + width)
        chance, kind = self.span_classifier(spans).softmax(-1).max(-1)
        row, first, width, spans, chance, kind = (
            x[kind != NO_REFERENCE] for x in (row, first, width, spans, chance, kind)
        )
        of_another_type = self.type_of[1:] != kind[:, None]
        label = self._relations(spans, pool, row, first).masked_fill(of_another_type, -torch.inf).argmax(-1) + 1
        yield from zip(*(x.tolist() for x in (row, first, first + width, label, chance)), strict=True)


def _candidates(in_body: Tensor) -> Tensor:
    """By passage, first word and width less one: whether the span lies in the body."""
    return in_body[..., None] & pad(in_body, (0, _WIDEST - 1)).unfold(1, _WIDEST, 1)
