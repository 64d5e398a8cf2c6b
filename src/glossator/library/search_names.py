"""The documents that a search's words name, as opposed to those that only contain them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum

from glossator.answers import INDIAN_TYPES, Instrument, State
from glossator.india.front import start_of_code
from glossator.library import finding
from glossator.library.citator import Citator
from glossator.library.resolver import Resolver
from glossator.library.search_words import Words
from glossator.vietnam.front import in_formal_words

_Rank = IntEnum("_Rank", ["IN_FORCE", "NOT_ENDED", "TO_COME", "HEARSAY", "ENDED"])
_MOST_CITED_CASES = 5
"""A name that more of the cases without a text bear, such as "Singh", says little of which is meant."""


@dataclass(frozen=True, slots=True)
class Names:
    documents: tuple[Instrument, ...] = ()
    """The one in force comes first."""
    provisions: tuple[str, ...] = ()
    meant: finding.Named | None = None
    """If provisions are cited, and it is beyond doubt whose."""


def named(citator: Citator, query: str, on: date, notify: Callable[[str], None]) -> Names:
    documents, provisions = _found(citator.resolver, query)
    if sum(one.identity.type == "case" for one in documents) > _MOST_CITED_CASES:
        documents = [one for one in documents if one.source]
    ranks = {one: _rank(citator, one, on) for one in _newest_first(citator, documents)}
    ordered = sorted(ranks, key=lambda one: (ranks[one], one.identity.type == "case"))
    are_editions = all(one.identity.name for one in ordered)  # and not decrees that share a short number
    likely = [one for one in ordered if not are_editions or ranks[one] == ranks[ordered[0]]]
    lacking = {one: citator.lacking(one, provisions) for one in ordered}
    for one in filter(lacking.get, likely):
        notify(citator.say("{document} has no {provision}.", document=one.label, provision=lacking[one]))
    is_sure = provisions and len(likely) == 1 and not lacking[likely[0]]
    meant = finding.Named(likely[0], provisions) if is_sure else None
    return Names(tuple(one for one in ordered if not lacking[one]), provisions, meant)


def catalogued(citator: Citator, words: Words | None) -> list[Instrument]:
    """The laws of the built-in catalogue whose name and number have the words. A bare name may be a slip."""
    laws = [citator.resolver.instrument(key) for key, law in citator.resolver.catalogue.laws.items() if law.number]
    return _newest_first(citator, [law for law in laws if not words or words.are_in(law.label)])


def state_of(citator: Citator, document: Instrument, provisions: tuple[str, ...], on: date) -> State | None:
    """None for a case, and for an Indian statute other than the criminal codes."""
    if document.identity.type in INDIAN_TYPES and not start_of_code(document.key):
        return None
    return citator.status_of(document, provisions, on, document.key).status


def _rank(citator: Citator, document: Instrument, on: date) -> _Rank:
    """The catalogue never confirms that a law is in force, so one that nothing ends is next best."""
    state = state_of(citator, document, (), on)
    if state in (None, "in_force"):
        return _Rank.IN_FORCE
    if state in ("expired", "suspended"):
        return _Rank.ENDED
    if state == "not_yet_in_force" or (citator.resolver.first_issued(document.key) or on) > on:
        return _Rank.TO_COME
    is_read = document.source or document.identity.enacted or citator.resolver.listings(document.key)
    return _Rank.NOT_ENDED if is_read else _Rank.HEARSAY


def _found(resolver: Resolver, query: str) -> tuple[list[Instrument], tuple[str, ...]]:
    """A loose citation in some text, such as "Luật BHXH", is no document, and must not hide the law that it means."""
    documents, provisions, *_ = finding.find(resolver, query)
    if documents and not any(map(_is_identified, documents)):
        formal = in_formal_words(query, resolver.law_called)
        documents = finding.find(resolver, formal).documents if formal else []
    return list(filter(_is_identified, documents)), provisions


def _is_identified(document: Instrument) -> bool:
    return bool(document.source or document.identity.type)


def _newest_first(citator: Citator, documents: Sequence[Instrument]) -> list[Instrument]:
    return sorted(documents, key=lambda one: citator.resolver.first_issued(one.key) or one.earliest_day, reverse=True)
