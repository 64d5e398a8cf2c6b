"""Hyper-parameters of the role model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    folds: int = 8
    """The ensemble has two networks for each fold, which is their validation set."""
    least_judgments: int = 2
    """A term must occur in this many judgments."""
    regularisation: float = 0.2
    """C of the sentence classifier."""
    topics: int = 64
    topic_terms: int = 12_000
    """Topics are made from this many of the most widespread terms."""
    hidden: int = 64
    layers: int = 1
    dropout: float = 0.35
    epochs: int = 24
    batch: int = 8
    learning_rate: float = 5e-3
    weight_decay: float = 0.1
    averaging: float = 0.99
    model_labelled: float = 0.4
    """The share of the model-labelled judgments that each epoch draws."""
    encoder: str | None = None
    """A Hugging Face encoder, which is fine-tuned without each fold and then on all."""
    encoder_epochs: int = 2
    encoder_learning_rate: float = 4e-5
    seed: int = 1


WITH_ENCODER = Settings(folds=4)
