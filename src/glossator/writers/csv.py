"""CSV: a row for each reference, and for each sentence that has a role."""

import csv
from collections.abc import Callable, Iterable, Iterator
from typing import TextIO

from glossator.document import Document
from glossator.writers.wording import printable

COLUMNS = ("source", "kind", "page", "start", "end", "type", "relation", "partial", "role", "confidence", "text")


def write(documents: Iterable[Document], stream: TextIO) -> None:
    write_row = row_writer(stream)
    write_row(COLUMNS)
    for document in documents:
        for row in _rows(document):
            write_row(row)


def row_writer(stream: TextIO) -> Callable[[Iterable[object]], object]:
    writer = csv.writer(stream, lineterminator="\n")
    return lambda row: writer.writerow(map(_inert, row))


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return "'" + text if text.startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else text


def _rows(document: Document) -> Iterator[tuple[object, ...]]:
    for r in document.references:
        place = (document.page_at(r.start), r.start, r.end)
        yield document.source, "reference", *place, r.type, r.relation, str(r.partial).lower(), "", r.confidence, r.text
    for s in document.sentences:
        if s.role:
            place = (document.page_at(s.start), s.start, s.end)
            yield document.source, "sentence", *place, "", "", "", s.role, s.confidence, document.text[s.start : s.end]
