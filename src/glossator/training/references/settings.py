"""Hyper-parameters of the reference model, and their presets."""

from dataclasses import dataclass
from typing import Literal

from glossator.errors import GlossatorError


@dataclass(frozen=True)
class Settings:
    encoder: str | None = None
    """A Hugging Face name or folder; None is the compact encoder."""
    segment_words: bool = False
    hidden: int = 128
    encoder_layers: int = 2
    window: int = 192

    enhancer: Literal["mlp", "cnn", "dictionary", "none"] = "mlp"
    phrase: int = 2
    """m in section 3.3."""
    phrase_context: int = 3
    """q in section 3.3."""
    filters: int = 64
    filter_size: int = 3
    """Of the CNN enhancer."""
    enhancer_epochs: int = 3
    enhancer_batch: int = 256
    enhancer_learning_rate: float = 3e-3

    queries: int = 6
    """N. A passage in which the enhancer sees more starts gets more queries."""
    width: int = 128
    heads: int = 4
    decoder_layers: int = 2
    anchored: bool = True
    """Queries also carry the encoder's state at their position, and pointers know their distance from it."""
    empty_weight: float = 1.0
    """In the loss, of a query that matches no reference. The paper has 1, and SPN a quarter."""
    match_by_start: bool = False
    """A reference goes to the query that stands at its start, if there is one. The paper lets any query take it."""

    epochs: int = 12
    patience: int = 0
    """If not 0, `epochs` is only the most: see `Schedule.patience`."""
    batch: int = 32
    learning_rate: float = 3e-3
    learning_rate_decay: bool = True
    weight_decay: float = 0.05
    averaging: float = 0.998
    dropout: float = 0.2
    word_dropout: float = 0.05
    capitals: float = 0.08
    """The share of passages that are shown in capital letters."""
    scans: float = 0.0
    """The share of passages in which some words get other accents, as from OCR."""
    distillation: float = 0.6
    """The share of the loss that comes from the teachers, if there are any."""
    seed: int = 1

    def __post_init__(self) -> None:
        if not self.heads or self.width % self.heads:
            raise GlossatorError(f"width ({self.width}) must be a multiple of heads ({self.heads})")


PRESETS = {
    "compact": Settings(scans=0.15),
    # To be taught by compact models, at a third of their cost.
    "student": Settings(hidden=64, width=64, queries=3, dropout=0.1, learning_rate=5e-3, scans=0.15),
    # The compact recipe, at a rate that does not wreck pretrained weights.
    "pretrained": Settings(epochs=5, batch=16, learning_rate=1e-4, weight_decay=0.01, dropout=0.1, width=256),
    # Table 3 and section 5.3.
    "paper": Settings(
        encoder="vinai/phobert-base",
        segment_words=True,
        enhancer_epochs=10,
        enhancer_batch=32,
        enhancer_learning_rate=1e-3,
        queries=15,
        width=768,
        heads=12,
        decoder_layers=3,
        anchored=False,
        epochs=100,
        batch=8,
        learning_rate=2e-4,
        learning_rate_decay=False,
        weight_decay=1e-8,
        averaging=0.0,
        dropout=0.1,
        word_dropout=0.0,
        capitals=0.0,
    ),
}
