"""Glossator reads legal documents and says what they cite, what they do to it, and what each sentence is for."""

from importlib import import_module
from typing import TYPE_CHECKING

from glossator.document import Document, Failure, Footnote, Identity, Page, Reference, Sentence, Target
from glossator.errors import CorpusError, GlossatorError, JurisdictionError, ModelError, ReadError

if TYPE_CHECKING:
    from glossator.analyzer import Analyzer, analyze

# Imported on first use, so that a reader's process and `glossator --help` start without NumPy.
_LAZY = {"Analyzer": "analyzer", "analyze": "analyzer"}

__all__ = [
    "Analyzer",
    "CorpusError",
    "Document",
    "Failure",
    "Footnote",
    "GlossatorError",
    "Identity",
    "JurisdictionError",
    "ModelError",
    "Page",
    "ReadError",
    "Reference",
    "Sentence",
    "Target",
    "analyze",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'glossator' has no attribute {name!r}")
        return getattr(import_module(f"glossator.{_LAZY[name]}"), name)
