"""Inputs for a Hugging Face encoder, which reads pieces of words where the rest of the model reads syllables."""

from itertools import accumulate
from pathlib import Path
from typing import Any, Self

import numpy as np

from glossator.errors import ModelError, needs_extra
from glossator.models.hugging_face import loading
from glossator.models.passage import Indices, Passage

_CHUNK = 254  # PhoBERT reads 256 pieces, two of them special; longer passages are encoded in chunks


class Subwords:
    def __init__(self, tokenizer: Any, segment_words: bool) -> None:
        self.tokenizer = tokenizer
        self.segment_words = segment_words
        """Join syllables into words with Pyvi first, as PhoBERT expects."""

    @classmethod
    def load(cls, name_or_folder: str | Path, segment_words: bool) -> Self:
        return cls(load_tokenizer(name_or_folder), segment_words)

    def encode(self, passage: Passage) -> dict[str, Indices]:
        """`pieces` and `piece_mask` by chunk; `alignment` gives each syllable's chunk, piece and end-of-word flag."""
        syllables = [word.text for word in passage]
        sizes = word_sizes(syllables) if self.segment_words else [1] * len(syllables)
        words = ["_".join(syllables[end - size : end]) for end, size in zip(accumulate(sizes), sizes, strict=True)]
        # The space makes byte-level vocabularies, such as RoBERTa's, see the start of a word.
        encoded = self.tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
        opening, closing = self._special_pieces()
        chunks, alignment = [list(opening)], []
        for size, pieces in zip(sizes, encoded, strict=True):
            pieces = pieces[:32] or [self.tokenizer.unk_token_id or 0]
            if len(chunks[-1]) + len(pieces) > _CHUNK:
                chunks.append(list(opening))
            for syllable in range(size):
                piece = len(chunks[-1]) + min(syllable, len(pieces) - 1)
                alignment.append((len(chunks) - 1, piece, syllable == size - 1))
            chunks[-1] += pieces
        ids = np.zeros((len(chunks), max(map(len, chunks)) + len(closing)), dtype=np.int64)
        mask = np.zeros_like(ids)
        for row, chunk in enumerate(chunks):
            ids[row, : len(chunk) + len(closing)] = chunk + closing
            mask[row, : len(chunk) + len(closing)] = 1
        return {"pieces": ids, "piece_mask": mask, "alignment": np.array(alignment, dtype=np.int64)}

    def _special_pieces(self) -> tuple[list[int], list[int]]:
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        return ([] if first is None else [first]), ([] if last is None else [last])


def load_tokenizer(name_or_folder: str | Path) -> Any:
    with needs_extra("train", "A model with a Hugging Face encoder"):
        from transformers import AutoTokenizer
    with loading(name_or_folder, "tokenizer"):
        tokenizer = AutoTokenizer.from_pretrained(name_or_folder)
    if len(tokenizer) <= len(tokenizer.all_special_tokens):  # it is made up from the model's type, and knows no word
        raise ModelError(f"{name_or_folder}: no tokenizer could be loaded: its vocabulary is missing")
    return tokenizer


def word_sizes(syllables: list[str]) -> list[int]:
    """How many syllables each word has. Pyvi's own tokenizer is skipped, since it would split the text differently."""
    with needs_extra("train", "Word segmentation"):
        from pyvi.ViTokenizer import ViTokenizer
    sizes: list[int] = []
    tags = ViTokenizer.model.predict([ViTokenizer.sent2features(syllables, False)])[0]
    for i, tag in enumerate(tags):
        if i and tag == "I_W" and syllables[i].isalpha() and syllables[i - 1].isalpha():
            sizes[-1] += 1
        else:
            sizes.append(1)
    return sizes
