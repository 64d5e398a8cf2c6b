"""What the neural baselines share: each gives a loss and decodes a batch, and this makes an extractor of it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

from glossator.models.passage import Indices, Passage, Segment, batches_by_length
from glossator.models.references import NO_REFERENCE, Prediction, collate
from glossator.training.references.dataset import Dataset

Found = tuple[int, int, int, int, float]
"""The passage's row in its batch, the first and last word, the label and a confidence."""
_BATCH_WORDS = 2048


class Baseline(nn.Module, ABC):
    def __init__(self, data: Dataset, encoder: nn.Module | None = None) -> None:
        super().__init__()
        self.data, self.window = data, data.settings.window
        self.encoder = nn.ModuleList([encoder or data.new_encoder(), nn.LayerNorm(data.settings.width)])

    @abstractmethod
    def loss(self, inputs: Sequence[Tensor], gold: Tensor) -> Tensor: ...

    @abstractmethod
    def decode(self, inputs: Sequence[Tensor]) -> Iterator[Found]: ...

    def read(self, inputs: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """A vector for each word, and whether the word is in the body, where references are."""
        encoder, norm = self.encoder
        return norm(encoder(*inputs)).float(), inputs[0][..., 1] == Segment.BODY

    def encode(self, passages: Sequence[Passage]) -> list[dict[str, Indices]]:
        vocabulary, subwords = self.data.vocabulary, self.data.subwords
        return [{"words": vocabulary.encode(one), **(subwords.encode(one) if subwords else {})} for one in passages]

    @torch.no_grad()
    def predict(self, passages: Sequence[Passage]) -> list[list[Prediction]]:
        """As in the joint model, only the most confident reference at each start is kept."""
        encoded, device = self.encode(passages), next(self.parameters()).device
        by_start: list[dict[int, Prediction]] = [{} for _ in passages]
        for batch in batches_by_length(list(map(len, passages)), _BATCH_WORDS):
            inputs = [torch.as_tensor(array, device=device) for array in collate([encoded[i] for i in batch]).values()]
            for row, first, last, label, confidence in sorted(self.decode(inputs), key=lambda found: found[-1]):
                context = sum(word.segment != Segment.BODY for word in passages[batch[row]])
                prediction = Prediction(first - context, last - context, self.data.labels[label - 1], confidence)
                by_start[batch[row]][first] = prediction
        return [sorted(found.values()) for found in by_start]


def tags(gold: Tensor, column: int, length: int) -> Tensor:
    """For each word, the label of the reference that starts (column 0) or ends (column 1) there."""
    empty = gold.new_full((len(gold), length), NO_REFERENCE)
    return empty.scatter_reduce(1, gold[..., column], gold[..., 2], "amax")
