"""Hyper-parameters of the salience model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    terms: int = 30_000
    """How many of the most widespread words and pairs have a vector."""
    width: int = 24
    """Of those vectors."""
    word_hidden: int = 48
    hidden: int = 64
    dropout: float = 0.1
    held_out: float = 0.02
    """The share of the judgments on which the best epoch is chosen."""
    epochs: int = 3
    learning_rate: float = 3e-3
    weight_decay: float = 0.1
    averaging: float = 0.998
    seed: int = 1
