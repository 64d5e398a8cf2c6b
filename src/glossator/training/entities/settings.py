"""Hyper-parameters of the entity model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    words: int = 36_000
    """The commonest words get a fixed vector, made from the company that they keep."""
    vector_width: int = 110
    learnt_words: int = 6_000
    """The commonest of those also get an embedding that is learnt."""
    context_hidden: int = 192
    """The width of the first BiLSTM, which is the one that is pre-trained."""
    hidden: int = 96
    layers: int = 1
    """Of the BiLSTM above it."""
    dropout: float = 0.25
    word_dropout: float = 0.05
    rare_word_dropout: float = 0.15
    """For the words without a learnt embedding, since most names in a new judgment are unknown."""
    swap: float = 0.25
    """The share of entities that are replaced by another of the same label."""
    capitals: float = 0.2
    """The share of preambles that have most lines set in capitals, as courts set them and the corpus does not."""
    validation: float = 0.15
    epochs: int = 10
    batch_words: int = 2000
    learning_rate: float = 4e-3
    weight_decay: float = 0.05
    averaging: float = 0.998
    least_chance: float = 0.45
    """An entity that is less likely than this is left out."""
    seed: int = 1

    # The rest apply only with unlabelled judgments.
    pretraining_epochs: int = 7
    pretraining_words: int = 3_000_000
    """Unlabelled words in an epoch, at most."""
    pretraining_rate: float = 6e-3
    fresh_epochs: int = 14
    """For the teacher that is not pre-trained."""
    taught_sentences: int = 9000
    """Unlabelled sentences in an epoch of a student."""
    student_rate: float = 3e-3
    learn_validation: bool = False
    """The last student learns from the validation texts too. The manifest then has the score of the one before it."""
