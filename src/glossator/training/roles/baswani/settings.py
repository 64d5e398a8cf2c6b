"""Which of the paper's systems to run, and how (sections 3.2 and 4.1)."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Settings:
    system: Literal["lr", "svm", "mlp", "rf", "xgboost", "linear", "dense", "mbc", "crf", "train", "dev"] = "linear"
    """A classifier on frozen vectors, or a head to fine-tune with; "train" and "dev" only describe that split."""
    embedding: Literal["legalbert", "incaselawbert", "legalbert+lda", "legalbert+roberta"] = "legalbert"
    pooling: Literal["cls", "mean"] = "cls"
    legalbert: str = "nlpaueb/legal-bert-base-uncased"
    incaselawbert: str = "law-ai/InCaseLawBERT"
    roberta: str = "FacebookAI/roberta-base"
    pieces: int = 256
    """A sentence is cut after this many."""
    judgments: int = 0
    """How many training judgments to draw at random; 0 takes all. A tenth of them is for validation."""

    topics: int = 50
    topic_weight: float = 15.0
    """Of LDA's vector against the encoder's. The paper gives neither this nor the number of topics."""
    reduction: Literal["linear", "autoencoder"] = "linear"
    dimension: int = 512
    autoencoder_epochs: int = 20

    frozen_layers: int = 0
    """The lowest layers, whose output is then computed once and cached."""
    epochs: int = 5
    batch: int = 32
    learning_rate: float = 2e-5
    seed: int = 1

    @property
    def encoder(self) -> str:
        return self.incaselawbert if self.embedding == "incaselawbert" else self.legalbert
