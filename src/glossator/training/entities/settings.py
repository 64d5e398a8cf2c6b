"""Hyper-parameters of the entity model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    words: int = 24_000
    """The commonest words get a fixed vector, made from the company that they keep."""
    vector_width: int = 96
    learnt_words: int = 6_000
    """The commonest of those also get an embedding that is learnt from the labels."""
    hidden: int = 128
    layers: int = 2
    dropout: float = 0.25
    word_dropout: float = 0.06
    swap: float = 0.25
    """The share of entities that are replaced by another of the same label."""
    validation: float = 0.05
    epochs: int = 24
    batch_words: int = 2000
    learning_rate: float = 4e-3
    weight_decay: float = 0.05
    averaging: float = 0.998
    seed: int = 1
