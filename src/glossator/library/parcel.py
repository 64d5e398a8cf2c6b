"""A document on its way to the store."""

from dataclasses import dataclass, replace
from typing import Any, Self

import msgspec

from glossator.document import Document


@dataclass(frozen=True, slots=True)
class Parcel:
    """It is encoded once: a worker sends the same JSON that the store then keeps."""

    document: Document
    stored: bytes
    """Without what belongs to one source or one run, so that equal analyses have equal bytes."""

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(document, msgspec.json.encode(replace(document, source="", record=None, analysis_version=None)))

    def __reduce__(self) -> tuple[Any, ...]:
        left_out = {name: getattr(self.document, name) for name in ("source", "record", "analysis_version")}
        return _received, (self.stored, left_out)


def _received(stored: bytes, left_out: dict[str, Any]) -> Parcel:
    return Parcel(replace(msgspec.json.decode(stored, type=Document), **left_out), stored)
