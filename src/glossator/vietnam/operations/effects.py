"""What operations do to validity, without their wording."""

from collections.abc import Iterable
from dataclasses import replace

from glossator.document import (
    Action,
    Commence,
    Continue,
    Effect,
    InsertProvision,
    Operation,
    Postpone,
    Repeal,
    Report,
    Suspend,
    Unparsed,
)


def action_of(operation: Operation) -> Action:
    match operation:
        case Commence() | Postpone():
            return "starts"
        case Suspend():
            return "suspends"
        case Continue():
            return "continues"
        case Unparsed():
            return operation.action
        case Repeal(part=None | "annex"):
            return "ends"
        case InsertProvision(part=None | "annex"):
            return "inserts"
    return "amends"


def effects_of(operations: Iterable[Operation]) -> tuple[Effect, ...]:
    """What one sentence does alike to several provisions of a document is one effect."""
    merged: dict[tuple[Effect, bool], dict[str, None]] = {}
    for operation in operations:
        effect = Effect(
            operation.start,
            operation.end,
            action_of(operation),
            replace(operation.target, provisions=()),
            operation.provision,
            operation.explicit,
            operation.partial,
            isinstance(operation, Repeal) and operation.replaces,
            operation.takes_effect,
            operation.with_start,
            operation.until if isinstance(operation, Suspend | Continue) else None,
            operation.exception,
            operation.lead_in,
            operation.on_behalf_of,
            operation.by if isinstance(operation, Report) else None,
            operation.latest,
        )
        provisions = operation.target.provisions
        merged.setdefault((effect, bool(provisions)), {}).update(dict.fromkeys(provisions))
    return tuple(
        replace(effect, target=replace(effect.target, provisions=tuple(provisions)))
        for (effect, _), provisions in merged.items()
    )
