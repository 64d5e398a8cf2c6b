"""Glossator reads legal documents and says what they cite, what they do to it, and what each sentence is for."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from glossator.document import (
    Cell,
    Division,
    Document,
    Effect,
    Entity,
    Failure,
    Footnote,
    Identity,
    Operation,
    Page,
    Reference,
    Sentence,
    Table,
    Target,
)
from glossator.errors import CorpusError, GlossatorError, JurisdictionError, LibraryError, ModelError, ReadError

if TYPE_CHECKING:
    from glossator.analyzer import Analyzer
    from glossator.archives.archive import analyze_archive
    from glossator.filing import add_archive
    from glossator.importing.held import list_registers, remove_register
    from glossator.importing.national import import_vbpl
    from glossator.importing.spreadsheet import import_table
    from glossator.interop.bio import to_bio
    from glossator.interop.frames import to_pandas
    from glossator.interop.spacy_doc import to_spacy
    from glossator.library.library import Library
    from glossator.library.search_filters import Filters
    from glossator.shortcuts import analyze, brief, role_probabilities
    from glossator.training.scoring import evaluate

# ONNX Runtime reports to its maker as soon as it is imported, before its own switch can be called.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# Imported on first use, so that a reader's process and `glossator --help` start without NumPy.
_LAZY = {
    "Analyzer": "analyzer",
    "add_archive": "filing",
    "analyze": "shortcuts",
    "analyze_archive": "archives.archive",
    "brief": "shortcuts",
    "evaluate": "training.scoring",
    "Filters": "library.search_filters",
    "import_table": "importing.spreadsheet",
    "import_vbpl": "importing.national",
    "Library": "library.library",
    "list_registers": "importing.held",
    "remove_register": "importing.held",
    "role_probabilities": "shortcuts",
    "to_bio": "interop.bio",
    "to_pandas": "interop.frames",
    "to_spacy": "interop.spacy_doc",
}

__all__ = [
    "Analyzer",
    "Cell",
    "CorpusError",
    "Division",
    "Document",
    "Effect",
    "Entity",
    "Failure",
    "Filters",
    "Footnote",
    "GlossatorError",
    "Identity",
    "JurisdictionError",
    "Library",
    "LibraryError",
    "ModelError",
    "Operation",
    "Page",
    "ReadError",
    "Reference",
    "Sentence",
    "Table",
    "Target",
    "add_archive",
    "analyze",
    "analyze_archive",
    "brief",
    "evaluate",
    "import_table",
    "import_vbpl",
    "list_registers",
    "remove_register",
    "role_probabilities",
    "to_bio",
    "to_pandas",
    "to_spacy",
]

if not TYPE_CHECKING:

    def _notebook_view(document: Document) -> str | None:
        from glossator.analyzer import Analyzer
        from glossator.stages import allows_brief
        from glossator.writers.html import notebook_view

        return notebook_view(document, Analyzer().overview) if allows_brief(document.skipped) else None

    # Jupyter asks the record for its view. It is joined on here, since the records know of no writer.
    Document._repr_html_ = _notebook_view

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'glossator' has no attribute {name!r}")
        return getattr(import_module(f"glossator.{_LAZY[name]}"), name)
