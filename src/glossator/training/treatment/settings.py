"""Hyper-parameters of the treatment model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    words: int = 10_000
    """The commonest words get a fixed vector, made from the company that they keep."""
    vector_width: int = 64
    learnt_words: int = 1_500
    """The commonest of those also get an embedding that is learnt from the labels."""
    hidden: int = 64
    members: int = 4
    """How many networks are averaged."""
    dropout: float = 0.15
    word_dropout: float = 0.1
    trust: float = 0.5
    """The weight of a model's label, where the editors gave one too."""
    unremarkable: float = 0.35
    """The share that each epoch sees of the cases that only the editors labelled, as followed or referred to."""
    written: float = 1.0
    """How often each epoch sees a written passage alone, and how often within a real discussion."""
    held_out: float = 0.08
    """The share of judgments on which confidences are calibrated."""
    epochs: int = 8
    batch_cases: int = 32
    learning_rate: float = 8e-3
    weight_decay: float = 0.1
    averaging: float = 0.99
    seed: int = 1
