"""The references in a replayed text. Each run of words brings those that stood in it where it came from."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from glossator.answers import Instrument
from glossator.document import Reference, Target
from glossator.texts import Mention
from glossator.vietnam.citations.runs import cited_in, find_runs
from glossator.vietnam.grammar import tokenize
from glossator.vietnam.structure.provisions import THIS, Provision
from glossator.vietnam.validity.draft import Draft
from glossator.vietnam.validity.holdings import Holdings
from glossator.vietnam.validity.standing import meaning

_NAMES_NO_DOCUMENT = ("internal", "provision")


def mentions_in(holdings: Holdings, law: Instrument, drafts: Mapping[str, Draft]) -> dict[str, tuple[Mention, ...]]:
    """By the id of each node that has any."""
    stored = cache(holdings.references)

    def of(node: Draft) -> Iterator[Mention]:
        at = 0
        for words, _, origin in node.words:
            if origin:
                by, found = holdings.instrument(origin.key), _inside(stored(origin.key), origin.offset, len(words))
                if by.key != law.key:
                    seen = (_seen_from(holdings, one, by, law, node) for one in _with_unplaced(found, words))
                    found = list(filter(None, seen))
                yield from (Mention(_still_named(_moved(one, at), node), by) for one in found)
            at += len(words)

    return {node_id: found for node_id, node in drafts.items() if (found := tuple(of(node)))}


def _moved(reference: Reference, by: int) -> Reference:
    return replace(reference, start=reference.start + by, end=reference.end + by)


def _inside(references: Sequence[Reference], start: int, length: int) -> list[Reference]:
    """With offsets in the run. One that an amendment cut in two no longer says what it said, and is left out."""
    first, stop = (bisect_left(references, at, key=lambda one: one.start) for at in (start, start + length))
    return [_moved(one, -start) for one in references[first:stop] if one.end <= start + length]


def _with_unplaced(found: Sequence[Reference], words: str) -> list[Reference]:
    """An amendment's analysis has no reference for a "khoản này" that only the amended law can place."""
    if THIS not in words:
        return list(found)
    tokens = tokenize(words)
    spans = (tokens.offsets(run.start, run.stop) for run in find_runs(tokens, 0, len(tokens)) if run.says_this)
    unplaced = (
        Reference(start, end, words[start:end], "internal", "refers", 1.0)
        for start, end in spans
        if not any(one.start < end and start < one.end for one in found)
    )
    return sorted([*found, *unplaced], key=lambda one: one.start)


def _seen_from(
    holdings: Holdings, reference: Reference, by: Instrument, law: Instrument, node: Draft
) -> Reference | None:
    """In an amendment's wording "Luật này" is the amended law, and "Điều này" the article in which it now stands."""
    if reference.type not in _NAMES_NO_DOCUMENT:
        return reference
    if any(outer.kind == "quotation" for outer in node.ancestors()):
        return None  # it is wording for yet another law
    if reference.type == "provision" and law.key not in meaning(holdings, reference.targets[0], by)[0]:
        return reference
    if len(node.words) > 1 and not reference.text.endswith(THIS):
        return None  # the old words after a new phrase may name another law
    located = (provision.seen_from(node.address) for provision in cited_in(reference.text))
    provisions = tuple(str(provision) for provision in located if provision)
    own = Target(law.key, provisions, law.identity.type, law.identity.number)
    return replace(reference, type="internal", relation="refers", partial=False, targets=(own,)) if provisions else None


def _still_named(reference: Reference, node: Draft) -> Reference:
    """A law's provisions stand before its name, where an amendment may have changed them and left the name."""
    if reference.type in _NAMES_NO_DOCUMENT or len(node.words) == 1:
        return reference
    named = set(cited_in(node.line))
    targets = (
        replace(target, provisions=tuple(cited for cited in target.provisions if Provision.parse(cited) in named))
        for target in reference.targets
    )
    return replace(reference, targets=tuple(targets))
