"""The strings under which a document is filed and looked up."""

from glossator.document import Identity, Target
from glossator.india.front import statute_key
from glossator.vietnam.front import name_key, number_key

CASE_TYPES = ("judgment", "case")


def as_target(identity: Identity) -> Target:
    year = identity.issued.year if identity.issued else None
    facts = (identity.number, identity.name, year, identity.issued, identity.place, identity.citations)
    return Target(identity.key, (), identity.type, *facts)


def aliases(target: Target) -> list[str]:
    """What a target is called: its number, then its name. Either may fit several. Cases have an index of their own."""
    if target.type in CASE_TYPES:
        return []
    if target.type == "statute":
        called = [target.key and statute_key(target.key)]
    else:
        called = [number_key(target.number), name_key(target.name)]
    return [alias for alias in called if alias]


def handle(target: Target) -> str | None:
    """Where a citation is filed. Every document that it could mean has this among its aliases, or as its key."""
    return next(iter(aliases(target)), target.key)
