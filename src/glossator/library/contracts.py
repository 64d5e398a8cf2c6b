"""Read a text that is to be checked or watched."""

import os
from dataclasses import replace
from datetime import date

from glossator.document import Document
from glossator.errors import LibraryError, NotVietnameseError
from glossator.india.front import is_judgment
from glossator.library import sources
from glossator.library.citator import Citator
from glossator.vietnam.front import Contract, read_contract

Checked = Document | str | os.PathLike[str]
"""An analysed document, a text, or the path of a file."""


def analysed(document: Checked) -> Document:
    """A contract need not look like legislation, nor be in Vietnamese."""
    if isinstance(document, Document):
        return document
    from glossator.analyzer import analyze

    if isinstance(document, str) and "\n" not in document and os.path.isfile(document):  # noqa: PTH113 (never raises)
        raise LibraryError(f"{document}: a str is read as text, so give a file as a Path")
    return analyze(document, "vn")


def read(citator: Citator, document: Document, dated: date | None) -> Contract:
    contract = read_contract(document, citator.resolver.law_called)
    is_vietnamese = any(citation.target.number for citation in contract.citations if citation.kind == "legislation")
    if document.jurisdiction != "vn" or (not is_vietnamese and is_judgment(document.text)):
        raise NotVietnameseError(f"{document.source}: only Vietnamese texts can be checked")
    return replace(contract, dated=dated or contract.dated)


def source_of(document: Document) -> str:
    return (sources.locate(document.source, document.record is not None) or sources.nameless(document)).source
