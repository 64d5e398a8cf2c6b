"""Which stages of a judgment's analysis can be left out, and what cannot be done without them."""

from collections.abc import Iterable
from typing import get_args

from glossator.document import Document, Stage

Stages = str | Iterable[Stage]
STAGES: tuple[Stage, ...] = get_args(Stage)


def left_out(skip: str | Iterable[str]) -> tuple[Stage, ...]:
    """The stages named, in a list or between commas, and those that rest on them."""
    names = {name.strip() for given in ([skip] if isinstance(skip, str) else skip) for name in str(given).split(",")}
    if unknown := sorted(map(repr, names.difference(STAGES))):
        raise ValueError(f"{', '.join(unknown)} cannot be skipped; the stages that can are {', '.join(STAGES)}")
    if "roles" in names:  # without them, a case that counsel relies on would pass for one that the court does
        names.add("treatment")
    return tuple(stage for stage in STAGES if stage in names)


def allows_brief(skipped: Iterable[Stage]) -> bool:
    """Roles fill its sections, and treatment its table of authorities."""
    return {"roles", "treatment"}.isdisjoint(skipped)


def require_document(given: object) -> None:
    """For what takes only an analysis, where a text, a path or a list is an easy slip."""
    if not isinstance(given, Document):
        raise TypeError(f"one Document is needed, as glossator.analyze gives it, and not a {type(given).__name__}")


def require(document: Document, stage: Stage) -> None:
    """Before what a stage found is given out alone, where its absence would pass for "there is none"."""
    if stage in document.skipped:
        raise ValueError(f"{document.source}: was analysed without {stage}; analyse it again without skipping that")
