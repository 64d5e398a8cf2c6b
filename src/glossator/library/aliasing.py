"""Give a case another name or citation, unless that would take it from another case."""

from collections.abc import Iterator

from glossator.answers import Alias, Instrument
from glossator.errors import LibraryError, NotFoundError
from glossator.india import front as india
from glossator.india.front import Case
from glossator.library import case_aliases, finding
from glossator.library.cases import as_instrument
from glossator.library.handles import CASE_TYPES
from glossator.library.resolver import Resolver


def add(resolver: Resolver, document: Instrument, alias: str) -> Alias:
    written, cases = " ".join(alias.split()), resolver.cases
    if not (case := cases.by_key(document.key)):
        raise LibraryError("{document}: is not a case, and only a case can have an alias", document=document.label)
    forms = case_aliases.forms(written) if len(written) <= finding.LONGEST_QUERY and written.isprintable() else []
    if len(forms) != 1:
        raise LibraryError("{written}: an alias is one name, one citation or one case number", written=written[:80])
    if earlier := next((one for one in cases.aliases if one.form == forms[0]), None):
        if (named := cases.of_alias(earlier)) and named.key == case.key:
            return Alias(earlier.written, document, fits=True)
        owner = _listed(resolver, earlier).document.label
        raise LibraryError(
            "{written}: is already your alias for {owner}; remove it first", written=written, owner=owner
        )
    if other := next(_owners(resolver, written, case), None):
        raise LibraryError("{written}: already names {other}", written=written, other=other.label)
    case_aliases.save(resolver.connection, written, case)
    return Alias(written, document, fits=True)


def listed(resolver: Resolver, key: str | None) -> list[Alias]:
    every = (_listed(resolver, one) for one in resolver.cases.aliases)
    return [alias for alias in every if key in (None, alias.document.key)]


def remove(resolver: Resolver, alias: str) -> Alias:
    forms = case_aliases.forms(alias[: finding.LONGEST_QUERY])
    if not (stored := next((one for one in resolver.cases.aliases if one.form in (alias, *forms)), None)):
        raise NotFoundError("{alias}: is not one of your aliases; `glossator alias list` gives them", alias=alias)
    removed = _listed(resolver, stored)
    case_aliases.delete(resolver.connection, stored)
    return removed


def _listed(resolver: Resolver, alias: case_aliases.Stored) -> Alias:
    if case := resolver.cases.of_alias(alias):
        return Alias(alias.written, resolver.instrument(case.key), not alias.sighting or alias.form in case.votes)
    return Alias(alias.written, as_instrument(Case(frozenset([india.Sighting(alias.case)]))), fits=False)


def _owners(resolver: Resolver, alias: str, case: Case) -> Iterator[Instrument]:
    """A short name may fit several cases, since an alias is how the user settles it."""
    is_citation = bool(next(india.parse_case_query(alias)).citations)
    for document in finding.find(resolver, alias, exactly=not is_citation).documents:
        other = resolver.cases.by_key(document.key) if document.identity.type in CASE_TYPES else None
        is_same = other and (other.key == case.key or not other.is_settled)
        if not is_same and not (other and is_citation and india.may_be_told_same(case, other)):
            yield document
