"""The references in a replayed text. Each run of words brings those that stood in it where it came from."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from glossator.answers import Instrument
from glossator.document import Reference, Target
from glossator.texts import Mention
from glossator.vietnam.citations.runs import cited_in
from glossator.vietnam.structure.provisions import Provision
from glossator.vietnam.validity.draft import Draft, Run
from glossator.vietnam.validity.holdings import Holdings
from glossator.vietnam.validity.standing import meaning

_NAMES_NO_DOCUMENT = ("internal", "provision")


def mentions_in(holdings: Holdings, law: Instrument, drafts: Mapping[str, Draft]) -> dict[str, tuple[Mention, ...]]:
    """By the id of each node that has any."""
    references = cache(holdings.references)

    def of(node: Draft) -> Iterator[Mention]:
        at = 0
        for run in node.words:
            for stored in _inside(references(run.origin.key), run) if run.origin else ():
                assert run.origin
                by = holdings.instrument(run.origin.key)
                reference = replace(stored, start=stored.start + at, end=stored.end + at)
                if reference.type not in _NAMES_NO_DOCUMENT:
                    yield Mention(_still_named(reference, node), by)
                elif by.key == law.key:
                    yield Mention(reference, by)
                elif own := _as_internal(holdings, reference, by, law, node):
                    yield Mention(own, by)
            at += len(run.text)

    return {node_id: found for node_id, node in drafts.items() if (found := tuple(of(node)))}


def _inside(references: Sequence[Reference], run: Run) -> Iterator[Reference]:
    """With offsets in the run. One that an amendment cut in two no longer says what it said, and is left out."""
    assert run.origin
    start = run.origin.offset
    first, stop = (bisect_left(references, at, key=lambda one: one.start) for at in (start, start + len(run.text)))
    for reference in references[first:stop]:
        if reference.end <= start + len(run.text):
            yield replace(reference, start=reference.start - start, end=reference.end - start)


def _still_named(reference: Reference, node: Draft) -> Reference:
    """A law's provisions stand before its name, where an amendment may have changed them and left the name."""
    if all(run.change is None for run in node.words):
        return reference
    named = cited_in(node.line)

    def stands(cited: str) -> bool:
        return Provision.parse(cited) in named

    targets = (replace(target, provisions=tuple(filter(stands, target.provisions))) for target in reference.targets)
    return replace(reference, targets=tuple(targets))


def _as_internal(
    holdings: Holdings, reference: Reference, by: Instrument, law: Instrument, node: Draft
) -> Reference | None:
    """In an amendment's wording "Luật này" is the amended law, and "Điều này" the article in which it now stands."""
    if any(outer.kind == "quotation" for outer in node.ancestors()):
        return None  # it is wording for yet another law
    (target,) = reference.targets
    if reference.type == "provision" and law.key not in meaning(holdings, target, by)[0]:
        return reference
    located = (provision.seen_from(node.address) for provision in cited_in(reference.text))
    provisions = tuple(str(provision) for provision in located if provision)
    own = Target(law.key, provisions, law.identity.type, law.identity.number)
    return replace(reference, type="internal", relation="refers", partial=False, targets=(own,)) if provisions else None
