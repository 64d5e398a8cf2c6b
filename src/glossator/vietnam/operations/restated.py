"""A closing article often repeals the very provisions that its document words anew. It means their old wording."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec

from glossator.document import Operation, Repeal, ReplaceProvision
from glossator.vietnam.structure.provisions import Provision


def without_restated_repeals(operations: Sequence[Operation]) -> Iterator[Operation]:
    """A repeal of more than is worded anew contradicts its document, so it is only possible."""
    anew: defaultdict[object, set[Provision]] = defaultdict(set)
    holding: defaultdict[object, set[Provision]] = defaultdict(set)
    for one in operations:
        for cited in one.target.provisions if isinstance(one, ReplaceProvision) and one.part in (None, "body") else ():
            anew[_occasion(one)].add(provision := Provision.parse(cited))
            holding[_occasion(one)].update(_holders(provision))
    for one in operations:
        if not isinstance(one, Repeal) or one.part or not one.target.provisions or _occasion(one) not in anew:
            yield one
            continue
        kept = [c for c in one.target.provisions if anew[_occasion(one)].isdisjoint(_holders(Provision.parse(c)))]
        for is_certain in (True, False):
            if alike := tuple(c for c in kept if is_certain != (Provision.parse(c) in holding[_occasion(one)])):
                target = replace(one.target, provisions=alike)
                yield msgspec.structs.replace(one, target=target, explicit=one.explicit and is_certain)


def _occasion(operation: Operation) -> object:
    return operation.target.key or operation.target.name, operation.takes_effect, operation.on_behalf_of


def _holders(provision: Provision) -> Iterator[Provision]:
    """Itself too."""
    return (Provision(provision.steps[:depth]) for depth in range(1, len(provision.steps) + 1))
