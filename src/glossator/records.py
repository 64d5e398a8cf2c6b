"""What the records share: their JSON form and, for a span, a view of its document's text."""

from copy import copy
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

Viewing = TypeVar("Viewing", bound="View")


class Serializable:
    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """As its JSON form has it: records as dicts, tuples as lists and dates in ISO form."""
        return msgspec.json.decode(msgspec.json.encode(self), type=dict)


class View(Serializable):
    """A stretch of a document. It shares that document's text, which is no field: JSON and equality do not see it."""

    __slots__ = ()
    if TYPE_CHECKING:  # or whatever lists a record's annotations would take these for its fields
        start: int
        end: int
        _whole: str

    @property
    def text(self) -> str:
        """Its words in the document from which it came."""
        if not hasattr(self, "_whole"):
            raise ValueError(f"this {type(self).__name__} is in no Document, so it has offsets but no text")
        return self._whole[self.start : self.end]

    def to_dict(self) -> dict[str, Any]:
        """As its document's JSON form has it, and its `text`, which is None if it is in no document."""
        return super().to_dict() | {"text": self.text if hasattr(self, "_whole") else None}

    def _view(self, whole: str) -> None:
        """A frozen msgspec struct can be written only through its `__dict__`."""
        vars(self)["_whole"] = whole


class Span(View):
    """A view that is a dataclass."""

    __slots__ = ("_whole",)

    def _view(self, whole: str) -> None:
        object.__setattr__(self, "_whole", whole)

    def __reduce__(self) -> tuple[Any, ...]:
        values = [getattr(self, field.name) for field in fields(self)]  # type: ignore[arg-type]
        return _restored, (type(self), values, getattr(self, "_whole", None))


def _restored(kind: type[Span], values: list[Any], whole: str | None) -> Span:
    span = kind(*values)
    if whole is not None:
        span._view(whole)
    return span


def viewing(whole: str, spans: tuple[Viewing, ...]) -> tuple[Viewing, ...]:
    """The spans as views of a text. One that already views another is copied, so that its own document keeps it."""
    views = []
    for span in spans:
        if (seen := getattr(span, "_whole", None)) is not whole:
            span = span if seen is None else copy(span)
            span._view(whole)
        views.append(span)
    return tuple(views)
