"""The joint model (sections 3.2 to 3.6). Numbers in brackets are the paper's equations."""

from collections.abc import Sequence
from functools import partial

import torch
from scipy.optimize import linear_sum_assignment
from torch import Tensor, nn

from glossator.models.passage import PADDING, Segment
from glossator.models.references import NO_QUERY, NO_REFERENCE, Label
from glossator.training.encoders import take
from glossator.training.references.settings import Settings

NEVER = -1e4
_OWN_START = 10  # outweighs any difference between sums of three probabilities
_MOST_CONTEXT = 64  # words before a passage's body
_REACH = 64  # the furthest distance from a query that attention and pointers tell apart


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query, self.key, self.value, self.output = (nn.Linear(width, width) for _ in range(4))

    def forward(self, queries: Tensor, memory: Tensor, visible: Tensor, bias: Tensor) -> Tensor:
        def by_head(states: Tensor) -> Tensor:
            return states.reshape(states.shape[0], states.shape[1], self.heads, -1).transpose(1, 2)

        q, k, v = by_head(self.query(queries)), by_head(self.key(memory)), by_head(self.value(memory))
        scores = q @ k.transpose(2, 3) * (self.query.out_features / self.heads) ** -0.5 + bias
        attended = scores.masked_fill(~visible[:, None, None], NEVER).softmax(-1) @ v
        return torch.as_tensor(self.output(attended.transpose(1, 2).flatten(2)))


class DecoderLayer(nn.Module):
    """A Transformer decoder layer with no causal mask, so that all references are decoded at once."""

    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.among_queries, self.over_words = Attention(width, heads), Attention(width, heads)
        self.feed_forward = nn.Sequential(nn.Linear(width, 4 * width), nn.ReLU(), nn.Linear(4 * width, width))
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(3))
        self.dropout = nn.Dropout(dropout)

    def forward(self, h: Tensor, c: Tensor, is_query: Tensor, is_word: Tensor, biases: Sequence[Tensor]) -> Tensor:
        normed = self.norms[0](h)
        h = h + self.dropout(self.among_queries(normed, normed, is_query, biases[0]))
        h = h + self.dropout(self.over_words(self.norms[1](h), c, is_word, biases[1]))
        return torch.as_tensor(h + self.dropout(self.feed_forward(self.norms[2](h))))


class Pointer(nn.Module):
    """v tanh(W H + W' C): for each query, a score for each word."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.word, self.v = nn.Linear(width, width), nn.Linear(width, width), nn.Linear(width, 1)

    def forward(self, h: Tensor, c: Tensor) -> Tensor:
        return torch.as_tensor(self.v((self.query(h)[:, :, None] + self.word(c)[:, None]).tanh_())).squeeze(-1)


class DistanceBias(nn.Module):
    """Learnt scores for how far a word lies before or after a query; one channel for each head or pointer."""

    def __init__(self, initial: Tensor) -> None:
        super().__init__()
        self.scores = nn.Parameter(initial.T.contiguous())

    def forward(self, queries: Tensor, positions: Tensor) -> Tensor:
        reach = self.scores.shape[0] // 2
        distances = (positions[:, None] - queries[:, :, None]).clamp(-reach, reach) + reach
        return nn.functional.embedding(distances, self.scores).permute(0, 3, 1, 2)


def position_embeddings(settings: Settings) -> nn.Embedding:
    """They start as waves, since queries that are only positions must be able to tell near from far."""
    positions = nn.Embedding(settings.window + _MOST_CONTEXT, settings.width)
    channels = torch.arange(settings.width)
    rates = positions.num_embeddings ** (-(channels // 2 * 2) / settings.width)
    angles = torch.arange(positions.num_embeddings)[:, None] * rates + channels % 2 * torch.pi / 2
    positions.weight.data = 2**0.5 * angles.sin()
    return positions


class JointNetwork(nn.Module):
    def __init__(self, encoder: nn.Module, labels: Sequence[Label], settings: Settings) -> None:
        super().__init__()
        width, heads = settings.width, settings.heads
        self.anchored = settings.anchored and settings.enhancer != "none"
        # Without an enhancer, every passage gets the same queries.
        self.fixed = nn.Parameter(torch.randn(settings.queries, width)) if settings.enhancer == "none" else None
        self.encoder = encoder
        by_start = settings.match_by_start and settings.enhancer != "none"
        self.set_loss = partial(set_loss, empty_weight=settings.empty_weight, by_start=by_start)
        self.positions = position_embeddings(settings)
        if self.anchored:
            nn.init.normal_(self.positions.weight, std=0.05)
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.decoder = nn.ModuleList(
            DecoderLayer(width, heads, settings.dropout / 2) for _ in range(settings.decoder_layers)
        )
        self.start, self.end = Pointer(width), Pointer(width)

        # A row of W_r is the sum of a row of its own, its type's and its relation's, so that rare pairs can be learnt.
        parts = [{label, label.type, (label.relation,)} for label in labels]
        columns = sorted(set().union(*parts), key=repr)
        membership = torch.tensor([[float(column in row) for column in columns] for row in parts])
        self.membership = nn.Buffer(torch.block_diag(torch.ones(1, 1), membership))  # type: ignore[no-untyped-call]
        self.label = nn.Linear(width, len(columns) + 1)

        # Heads begin by looking near their query, each with its own reach; a reference begins at its query.
        distance = torch.arange(-_REACH, _REACH + 1.0)
        near = -distance.abs() * 0.25 ** torch.linspace(0.5, 4, heads)[:, None]
        pointers = torch.stack([8.0 * (distance == 0), torch.where(distance < 0, -8.0, -distance / 8)])
        self.query_distance, self.word_distance = DistanceBias(near), DistanceBias(torch.cat([near, pointers]))

    def forward(self, words: Tensor, queries: Tensor, *subwords: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Log-probabilities of each query's first word, last word and label."""
        steps = torch.arange(words.shape[1], device=words.device)
        is_query, is_word = queries != NO_QUERY, words[..., 0] != PADDING
        queries = queries.clamp(min=0)
        c = self.encoder_norm(self.encoder(words, *subwords)) + self.positions(steps)  # (1)

        h = take(c, queries) if self.anchored else self.positions(queries)
        if self.fixed is not None:
            h = self.fixed[: queries.shape[1]].expand_as(h)
        if self.anchored:
            to_queries, to_words = self.query_distance(queries, queries), self.word_distance(queries, steps[None])
        else:
            to_queries, to_words = c.new_zeros(1), c.new_zeros(1, self.word_distance.scores.shape[1], 1, 1)
        for layer in self.decoder:
            h = layer(h, c, is_query, is_word, (to_queries, to_words[:, :-2]))  # (2)
        h = self.decoder_norm(h)

        is_context = (words[..., 1] != Segment.BODY.value)[:, None]
        start = (self.start(h, c) + to_words[:, -2]).masked_fill(is_context, NEVER)  # (3)
        end = (self.end(h, c) + to_words[:, -1]).masked_fill(is_context, NEVER)  # (4)
        label = self.label(h) @ self.membership.T  # (5)
        return start.float().log_softmax(-1), end.float().log_softmax(-1), label.float().log_softmax(-1)

    def loss(self, inputs: Sequence[Tensor], gold: Tensor) -> Tensor:
        start, end, label = self(*inputs)
        return self.set_loss(start, end, label, inputs[1], gold)


def set_loss(
    start: Tensor,
    end: Tensor,
    label: Tensor,
    queries: Tensor,
    gold: Tensor,
    empty_weight: float = 1,
    by_start: bool = False,
) -> Tensor:
    """The loss of a batch under the best matching. `gold` has rows of (first, last, label), padded with zeros."""
    at_gold = [
        scores.gather(2, gold[:, None, :, column].expand(-1, scores.shape[1], -1))
        for column, scores in enumerate((start, end, label))
    ]
    log_probabilities = torch.stack(at_gold)  # head, passage, query, gold reference
    costs = -log_probabilities.detach().exp().sum(0).cpu().numpy()  # (9)
    if by_start:
        costs -= _OWN_START * (queries[:, :, None] == gold[:, None, :, 0]).cpu().numpy()
    is_query = queries != NO_QUERY
    counts = zip(is_query.sum(1).tolist(), (gold[..., 2] != NO_REFERENCE).sum(1).tolist(), strict=True)
    matched = torch.zeros(costs.shape, dtype=torch.bool)
    for row, (query_count, gold_count) in enumerate(counts):
        matched[(row, *linear_sum_assignment(costs[row, :query_count, :gold_count]))] = True  # (10)
    matched = matched.to(label.device)
    unmatched = empty_weight * (is_query & ~matched.any(2))
    return -((log_probabilities * matched).sum() + (label[..., NO_REFERENCE] * unmatched).sum()) / len(gold)  # (11)
