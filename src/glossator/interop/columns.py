"""A record's fields as flat, typed columns. They follow from its class, so a frame has them even with no rows."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from glossator.answers import Instrument, Status
from glossator.document import Opinion, Role, Target

_NAMED_BY: dict[Any, tuple[str, ...]] = {
    Instrument: ("key", "label", "source"),
    Opinion: ("kind", "author"),
    Status: ("status", "document", "provisions"),
    Target: ("key", "number", "name", "provisions"),
}
"""Of such a record within another, only these become columns."""
_CHOICES: dict[str, Any] = {"role": Role}
"""Fields that a record holds as any string, since a model's folder names the labels."""


class Column(NamedTuple):
    name: str
    hint: Any
    """Its type, apart from None."""
    read: Callable[[Any], Any]
    optional: bool = True


def field_names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


def columns_of(kind: Any, names: Iterable[str]) -> Iterator[Column]:
    """For fields or properties. A record within is spread out: `target` gives `target_key` and others."""
    hints = get_type_hints(kind)
    for name in names:
        hint = hints.get(name) or get_type_hints(getattr(kind, name).fget)["return"]
        choices = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
        outer = Column(name, _CHOICES.get(name, choices[0]), attrgetter(name), NoneType in choices)
        if is_dataclass(outer.hint):
            for inner in columns_of(outer.hint, _NAMED_BY.get(outer.hint) or field_names(outer.hint)):
                optional = outer.optional or inner.optional
                yield Column(f"{name}_{inner.name}", inner.hint, through(outer.read, inner.read), optional)
        else:
            yield outer


def through(outer: Callable[[Any], Any], inner: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda record: None if (within := outer(record)) is None else inner(within)
