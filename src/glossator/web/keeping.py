"""What keeping an upload would do, or did, to the library."""

from dataclasses import dataclass
from typing import Literal

from glossator.answers import Instrument, Status
from glossator.document import Document
from glossator.library import store
from glossator.library.library import Library
from glossator.web.uploads import for_keeping

Novelty = Literal["new", "copy", "held"]
"""The library has no text of the document, only another text, or this very one."""


@dataclass(frozen=True, slots=True)
class Receipt:
    name: str
    novelty: Novelty
    """As it was before the upload was kept."""
    answer: Status | None
    """None if its text is not in the library now."""
    changes_no_status: bool
    """It amends or ends other documents, but is not an enacted text, so that does not count."""

    @property
    def copies_disagree(self) -> bool:
        document = self.answer and self.answer.document
        return bool(self.answer and document and any(copy.key == document.key for copy in self.answer.disagreeing))


def as_instrument(document: Document) -> Instrument:
    """As the library names it, once it is kept."""
    return Instrument(store.key_of(document), document.identity, document.source)


def novelty(library: Library, document: Document) -> Novelty:
    held = [copy.id for copy in library.copies(as_instrument(document))]
    return "held" if store.copy_id(document) in held else "copy" if held else "new"


def keep(library: Library, document: Document) -> Novelty:
    before = novelty(library, document)
    library.add(for_keeping(document))
    return before


def receipt(library: Library, document: Document, before: Novelty) -> Receipt:
    answer = library.status(store.key_of(document)) if novelty(library, document) == "held" else None
    is_idle = document.jurisdiction == "vn" and bool(document.effects) and not document.identity.enacted
    return Receipt(document.source, before, answer, is_idle)
