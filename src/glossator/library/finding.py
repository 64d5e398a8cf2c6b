"""Which documents a query means. Every part of it must fit; none is dropped."""

import os
from dataclasses import replace
from typing import NamedTuple

from glossator.answers import Instrument
from glossator.document import Identity
from glossator.errors import AmbiguousError, LibraryError, NotFoundError
from glossator.india import front as india
from glossator.library import case_finding, sources, statute_namesakes, store
from glossator.library.handles import CASE_TYPES
from glossator.library.resolver import Resolver
from glossator.vietnam import front as vietnam
from glossator.vietnam.front import Provision, Unit

Query = str | os.PathLike[str] | Instrument
"""A key, a number, a name or a citation; a copy's id or its file; or an earlier answer's document."""
LONGEST_QUERY = 500


class Name(str):
    """A query that is never taken for a path, as one from the server's clients must not be."""


class Found(NamedTuple):
    documents: list[Instrument]
    provisions: tuple[str, ...] = ()
    near: tuple[Instrument, ...] = ()
    """If none fits: those that only a part of the query fits."""
    misfit: str = ""
    """The part that the first of them does not fit."""


class Named(NamedTuple):
    document: Instrument
    provisions: tuple[str, ...] = ()
    entry: int | None = None
    """If the query named one copy."""
    source: str | None = None

    def whole(self) -> Instrument:
        if self.provisions:
            raise LibraryError(
                "{provision}: is a provision, and only a whole document can be named here", provision=self.provisions[0]
            )
        return self.document


def one(resolver: Resolver, query: Query, exactly: bool = False) -> Named:
    """The one document that a query must name."""
    if isinstance(query, Instrument):
        return Named(query)
    text = str(os.fspath(query))  # a `Name` must not become a key
    source = None if isinstance(query, Name) else sources.absolute(text)
    held = "SELECT id, key FROM entries WHERE copy = ? OR id = (SELECT entry FROM sources WHERE source = ?)"
    if row := resolver.connection.execute(held, [text, source]).fetchone():
        return Named(resolver.instrument(row["key"]), (), row["id"], source)
    documents, provisions, near, misfit = find(resolver, text, exactly) if isinstance(query, str) else Found([])
    if len(documents) == 1:
        return Named(documents[0], provisions)
    if documents:
        raise AmbiguousError(
            "{query}: fits several documents: {documents}", query=text, documents=_listed(documents[:20])
        )
    if exactly and near and near[0].identity.type in CASE_TYPES and (meant := find(resolver, text).documents):
        raise NotFoundError(
            "{query}: removing a judgment needs its exact name, or a citation or number of its own;"
            " did you mean {documents}?",
            query=text,
            documents=_listed(meant),
        )
    if near:
        raise NotFoundError(
            "{query}: not found, since “{misfit}” does not fit {document}",
            query=text,
            misfit=misfit,
            document=near[0].label,
        )
    if like := _listed(list(map(resolver.instrument, suggestions(resolver, text)))):
        raise NotFoundError(
            "{query}: no document in the library is or names it; did you mean {documents}?", query=text, documents=like
        )
    raise NotFoundError("{query}: no document in the library is or names it", query=text)


def suggestions(resolver: Resolver, query: str) -> list[str]:
    """The keys of the Indian statutes or cases that a query which fits nothing may mean."""
    query = query[:LONGEST_QUERY]
    return statute_namesakes.suggestions(resolver.connection, query) or case_finding.suggestions(resolver, query)


def _listed(documents: list[Instrument]) -> str:
    return "; ".join(one.label if one.identity.type in CASE_TYPES else one.key for one in documents)


def find(resolver: Resolver, query: str, exactly: bool = False) -> Found:
    """Unless it must fit `exactly`, a title may be paraphrased."""
    if len(query) > LONGEST_QUERY:
        return Found([])
    # The key of a document that the library holds fits exactly, even if a resolution has the same number.
    if resolver.entry(query) or ("@" in query and "/" in query and resolver.known((query,))):
        return Found([resolver.instrument(query)])
    part, _, last = query.rpartition(" ")
    if last.startswith("text:") and resolver.entry(last) and part and str(Provision.parse(part)) == part:
        return Found([resolver.instrument(last)], (part,))  # no grammar reads the key of a text without a number
    if case := resolver.cases.by_key(query):
        return Found([resolver.instrument(case.key)])
    if aliased := resolver.cases.called(query):
        return Found([resolver.instrument(aliased[0].key)])
    # A citation or a case number is surer than anything else, and a name less sure.
    readings = list(india.parse_case_query(query))
    sure = [reading for reading in readings if reading.citations or reading.dockets]
    if (cited := _find_cases(resolver, sure, exactly)).documents:
        return cited
    found = _find(resolver, query, exactly)
    if not found.documents and "@" in query and resolver.known((query,)):  # a key that does not read as a name
        return Found([resolver.instrument(query)])
    formal = None if found.documents else vietnam.in_formal_words(query, resolver.law_called)
    if formal and (again := _find(resolver, formal, exactly)).documents:
        return again
    if found.documents:
        return found
    named = _find_cases(resolver, readings[len(sure) :], exactly)
    return named if named.documents else next((one for one in (cited, found, named) if one.near), found)


def _find_cases(resolver: Resolver, readings: list[india.CaseQuery], exactly: bool) -> Found:
    near: dict[str, str] = {}
    for reading in readings:
        misfits = case_finding.fitting(resolver, reading, exactly)
        if fitting := [resolver.instrument(key) for key, misfit in misfits.items() if not misfit]:
            return Found(fitting)
        near |= {key: misfit for key, misfit in misfits.items() if misfit}
    return Found([], (), tuple(map(resolver.instrument, list(near)[:20])), next(iter(near.values()), ""))


def _find(resolver: Resolver, query: str, exactly: bool) -> Found:
    near: dict[Instrument, str] = {}
    readings: list[india.Query | vietnam.Query] = [*india.parse_query(query), vietnam.parse_query(query)]
    for reading in readings:
        target = reading.target
        keys = resolver.known(resolver.resolve(target).keys)
        if target.number and not target.key and not keys:
            keys = resolver.by_short_number(target)
        if not target.type and target.number in keys and resolver.entry(target.number):
            keys = [target.number]  # as above, after a provision
        documents = map(resolver.instrument, keys)
        misfits = {one: one.key != query and _misfit(resolver, reading, one, exactly) for one in documents}
        if fitting := [one for one, misfit in misfits.items() if not misfit]:
            own = [one for one in fitting if resolver.is_in_library(one.key)]  # the catalogue adds no rivals to these
            keyed = [one for one in fitting if "@" in one.key and one.key in query.split()]  # and a key has no rivals
            return Found(keyed or own or fitting, target.provisions)
        near |= {one: misfit for one, misfit in misfits.items() if misfit}
    if keyless := resolver.keyless_numbered(query.strip()):
        return Found(list(map(resolver.instrument, keyless)))
    return Found([], target.provisions, tuple(near), next(iter(near.values()), ""))


def _misfit(resolver: Resolver, reading: india.Query | vietnam.Query, one: Instrument, exactly: bool) -> str | None:
    if isinstance(reading, india.Query):
        return reading.misfit(one.identity)
    misfit, entry = reading.misfit(_called(one), exactly), resolver.entry(one.key)
    if not (entry and reading.target.provisions):
        return misfit
    if misfit:  # an article may come with its heading
        outline = store.load(resolver.connection, entry).outline
        headings = (division.heading or "" for division in outline if division.citation in reading.target.provisions)
        misfit = reading.misfit(_called(one), exactly, " ".join(headings))
    articles = [cited for cited in map(Provision.parse, reading.target.provisions) if cited.unit >= Unit.ARTICLE]
    wrong = (outer for outer in reading.within if not any(resolver.outline(one.key).holds(outer, a) for a in articles))
    return misfit or next(map(str, wrong), None)


def _called(document: Instrument) -> Identity:
    """Of a document that is cited too loosely to have a key, such as "Luật Nhà ở", only those words are known."""
    if document.identity.type:
        return document.identity
    loose = vietnam.parse_query(document.key).target if not document.source else None
    return replace(document.identity, type=loose.type, number=loose.number) if loose else document.identity
