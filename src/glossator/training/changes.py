"""Change a model's settings by name, as `--set` and an experiment's table do."""

import math
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args, get_origin

from glossator.errors import GlossatorError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

AnySettings = TypeVar("AnySettings", bound="DataclassInstance")


def parse(changes: Iterable[str]) -> dict[str, Any]:
    """Each NAME=VALUE. A value that is no number or truth value is a word."""
    return {name: _value(text) for name, _, text in (change.partition("=") for change in changes)}


def _value(text: str) -> Any:
    try:
        value = tomllib.loads(f"value = {text.lower()}")["value"]
    except tomllib.TOMLDecodeError:
        return text
    return value if isinstance(value, int | float) else text


def changed(settings: AnySettings, values: Mapping[str, Any]) -> AnySettings:
    kinds = {field.name: field.type for field in fields(settings)}
    for name, value in values.items():
        if name not in kinds:
            raise GlossatorError(f"no setting {name!r}; there are {', '.join(kinds)}")
        if get_origin(kinds[name]) is Literal:
            if value not in (choices := get_args(kinds[name])):
                raise GlossatorError(f"{value!r} does not suit {name}, which is one of {', '.join(choices)}")
        elif not _suits(value, kinds[name]):
            raise GlossatorError(f"{value!r} does not suit {name}, which is {getattr(settings, name)!r} by default")
    return replace(settings, **values)


def _suits(value: object, kind: Any) -> bool:
    types = (int, float) if kind is float else get_args(kind) or (kind,)
    return type(value) in types and not (isinstance(value, int | float) and not 0 <= value < math.inf)
