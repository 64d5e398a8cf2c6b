"""Sentence vectors that do not change in training (section 3.2), cached on disk."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer
from torch import Tensor
from transformers import AutoModel, logging

from glossator.errors import ModelError
from glossator.models.hugging_face import loading
from glossator.models.passage import Indices, batches_by_length, pad
from glossator.models.subwords import load_tokenizer
from glossator.training.loop import Run
from glossator.training.roles.baswani.settings import Settings

Floats = NDArray[np.floating]
_BATCH_PIECES = 2048


def load_encoder(name: str) -> Any:
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]  # it would list the unused pooler for every row
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    with loading(name, "BERT-like encoder"):
        return AutoModel.from_pretrained(name, dtype=torch.float32, add_pooling_layer=False)


def pool(states: Tensor, mask: Tensor, pooling: str) -> Tensor:
    return states[:, 0] if pooling == "cls" else (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


class Embeddings:
    """Of a list of sentences, of which the first `known` are for training."""

    def __init__(self, sentences: Sequence[str], known: int, settings: Settings, run: Run, cache: Path) -> None:
        self._sentences, self.known, self._settings, self._run, self._cache = sentences, known, settings, run, cache

    def frozen(self) -> Floats:
        """The encoder's pooled vector, joined with LDA's or RoBERTa's if the embedding has one."""
        return np.hstack([self._pooled(self._settings.encoder, self._settings.pooling), self.companion()])

    def companion(self) -> Floats:
        settings = self._settings
        if settings.embedding == "legalbert+lda":
            return settings.topic_weight * self._cached(self._topics, settings.topics, settings.seed, self.known)
        if settings.embedding == "legalbert+roberta":
            return self._pooled(settings.roberta, "mean")
        return np.zeros((len(self._sentences), 0), dtype=np.float32)

    def pieces(self, encoder: str) -> list[Indices]:
        try:
            tokenizer = load_tokenizer(encoder)
        except ModelError as error:
            raise ModelError(f"{error}; name another with --set") from error
        encoded = tokenizer(list(self._sentences), truncation=True, max_length=self._settings.pieces)
        return [np.array(ids, dtype=np.int64) for ids in encoded["input_ids"]]

    def lower_states(self) -> list[Floats]:
        """For each sentence, the output of the frozen layers at each piece."""
        encoder, layers = self._settings.encoder, self._settings.frozen_layers

        def compute() -> Floats:
            return np.concatenate(self._encode(encoder, layers, lambda states: states.half()))

        ends = np.cumsum([len(ids) for ids in self.pieces(encoder)])
        return np.split(self._cached(compute, encoder, layers, self._settings.pieces), ends[:-1])

    def _pooled(self, encoder: str, pooling: str) -> Floats:
        def compute() -> Floats:
            return np.stack(self._encode(encoder, None, lambda states: torch.stack([states[0], states.mean(0)])))

        return self._cached(compute, encoder, "cls and mean", self._settings.pieces)[:, int(pooling == "mean")]

    @torch.no_grad()
    def _encode(self, encoder: str, layers: int | None, keep: Callable[[Tensor], Tensor]) -> list[Floats]:
        pieces, run = self.pieces(encoder), self._run
        model = load_encoder(encoder).to(run.device).eval()
        model.encoder.layer = model.encoder.layer[:layers]
        run.console.print(f"{encoder}: encoding {len(pieces):,} sentences")
        kept: dict[int, Floats] = {}
        with run.mixed_precision():
            for batch in batches_by_length(list(map(len, pieces)), _BATCH_PIECES):
                ids = torch.as_tensor(pad([pieces[i] for i in batch], -1), device=run.device)
                filled = ids.masked_fill(ids < 0, model.config.pad_token_id)
                states = model(input_ids=filled, attention_mask=ids >= 0).last_hidden_state.float()
                kept |= {i: keep(row[: len(pieces[i])]).cpu().numpy() for i, row in zip(batch, states, strict=True)}
        return [kept[i] for i in range(len(pieces))]

    def _topics(self) -> Floats:
        words = CountVectorizer(stop_words="english", max_features=10_000).fit(self._sentences[: self.known])
        counts = words.transform(self._sentences)
        lda = LatentDirichletAllocation(self._settings.topics, random_state=self._settings.seed)
        return np.asarray(lda.fit(counts[: self.known]).transform(counts), dtype=np.float32)

    def _cached(self, compute: Callable[[], Floats], *inputs: object) -> Floats:
        path = self._cache / f"{hashlib.sha256(repr((inputs, self._sentences)).encode()).hexdigest()[:16]}.npy"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix(".partial.npy")
            np.save(partial, compute())
            partial.replace(path)
        return np.asarray(np.load(path))
