"""The citation graph: one document's relations, or all of them."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import groupby
from operator import itemgetter
from typing import Any

from glossator.answers import INDIAN_TYPES, Edge, Instrument, Relations, Standing
from glossator.document import Document, Identity, Target, from_json
from glossator.india.front import is_within, may_cite, precedence
from glossator.library import case_edges, store
from glossator.library.citator import Citator
from glossator.library.handles import CASE_TYPES, handle
from glossator.library.linking import meant
from glossator.vietnam.front import Provision, Question

_EDGES = "SELECT entry, key, relation, target, detail FROM citations JOIN entries ON entry = id"
_ENDING = ("expires", "supersedes", "suspends")
_STRONGEST_FIRST: tuple[Standing, ...] = ("explicit", "confirmed", "disputed", "possible", "rejected", "void")
_ORDER = "ORDER BY key, preferred DESC, copy, citations.rowid"


def relations(citator: Citator, document: Instrument, provisions: tuple[str, ...] = ()) -> Relations:
    if not provisions:
        outgoing = _outgoing(citator, document.key)
        outgoing = _verdicts(outgoing) if document.identity.type in CASE_TYPES else outgoing
    elif document.identity.type in INDIAN_TYPES:
        outgoing = ()
    else:
        outgoing = _made_in(citator, document, citator.questions(document, provisions))
    return Relations(document, outgoing, incoming(citator, document, provisions), provisions, citator.stale)


def incoming(citator: Citator, document: Instrument, provisions: tuple[str, ...] = ()) -> tuple[Edge, ...]:
    if document.identity.type in CASE_TYPES:
        return () if provisions else _treating(citator, document)
    rows = _filed_under(citator, json.dumps(citator.resolver.handles(document.key)), document.key)
    if document.identity.type == "statute":
        rows = list(_citing_sections(rows, provisions)) if provisions else rows
        return case_edges.in_order(_verdicts(edge for edge in _edges(citator, rows) if edge.target.key == document.key))
    edges = tuple(edge for edge in _edges(citator, rows) if edge.target.key == document.key)
    if not provisions:
        return edges
    questions = citator.questions(document, provisions)
    narrowed = list(filter(None, (_narrowed(edge, questions) for edge in edges)))
    citing = dict.fromkeys([*(edge.source.key for edge in narrowed if edge.provisions), document.key])
    exact = {(e.source.key, e.relation): e for key in citing for e in _citing(citator, key, document, questions)}
    return (*[exact.pop((edge.source.key, edge.relation), edge) for edge in narrowed], *exact.values())


def all_edges(connection: sqlite3.Connection) -> Iterator[tuple[Instrument, tuple[Edge, ...]]]:
    """Each document that the library holds, and then each other case that is reported to have treated one."""
    citator = Citator(connection)
    for count, (key,) in enumerate(connection.execute("SELECT key FROM entries WHERE preferred ORDER BY key")):
        if count % 2000 == 0:
            citator = Citator(connection)  # forget, or the whole library would end up in memory
        yield citator.resolver.instrument(key), _outgoing(citator, key)
    yield from case_edges.reported_of_others(citator.resolver)


def _filed_under(citator: Citator, handles: str, but_for: str) -> list[Any]:
    query = f"{_EDGES} WHERE handle IN (SELECT value FROM json_each(?)) AND key != ? {_ORDER}"
    return citator.connection.execute(query, [handles, but_for]).fetchall()


def _outgoing(citator: Citator, key: str) -> tuple[Edge, ...]:
    resolver, rows = citator.resolver, citator.connection.execute(f"{_EDGES} WHERE key = ? {_ORDER}", [key]).fetchall()
    edges = tuple(edge for edge in _edges(citator, rows) if edge.target.key != key)
    if resolver.instrument(key).identity.type not in CASE_TYPES or not (case := resolver.cases.by_key(key)):
        return edges
    reports = case_edges.reported(resolver, "later", case_edges.handles([case, *resolver.cases.rivals(case)]))
    return case_edges.with_reports(edges, (edge for edge in reports if edge.source.key == key))


def _treating(citator: Citator, document: Instrument) -> tuple[Edge, ...]:
    """A negative treatment that may be of this case or of a namesake is listed too, as unresolved."""
    resolver = citator.resolver
    if not (case := resolver.cases.by_key(document.key)):
        return ()
    rivals = resolver.cases.rivals(case)
    handles, rival_keys = case_edges.handles([case, *rivals]), {rival.key for rival in rivals}

    def of_it(edges: Iterable[Edge]) -> Iterator[Edge]:
        for edge in edges:
            if edge.target.key == case.key:
                yield replace(edge, target=document, resolved=True)
            elif (
                edge.is_negative and edge.target.key in rival_keys and may_cite(edge.quoted_from.identity.issued, case)
            ):
                yield replace(edge, target=document, resolved=False)

    own = of_it(_verdicts(_edges(citator, _filed_under(citator, handles, document.key))))
    return case_edges.in_order(case_edges.with_reports(own, of_it(case_edges.reported(resolver, "earlier", handles))))


def _verdicts(edges: Iterable[Edge]) -> tuple[Edge, ...]:
    """A judgment has one on each authority: the one that its own list gives. Its other mentions go into that."""
    groups: dict[tuple[str, str], list[Edge]] = {}
    for edge in edges:
        groups.setdefault((edge.source.key, edge.target.key), []).append(edge)
    verdicts = []
    for first, *others in (sorted(group, key=_precedence) for group in groups.values()):
        # The places of a report are in another judgment's text.
        beside = (other for other in others if "reported" not in (first.standing, other.standing))
        verdicts.append(reduce(case_edges.joined, beside, first))
    return tuple(verdicts)


def _precedence(edge: Edge) -> tuple[bool, int, int, int]:
    return precedence(edge.relation, edge.treatment, edge.for_court, edge.start)


def _citing_sections(rows: Iterable[Any], asked: Sequence[str]) -> Iterator[dict[str, Any]]:
    for row in rows:
        target = json.loads(row["target"])
        if touched := [cited for cited in target.get("provisions", ()) if any(is_within(cited, one) for one in asked)]:
            yield dict(row) | {"target": json.dumps(target | {"provisions": touched})}


def _narrowed(edge: Edge, questions: Sequence[Question]) -> Edge | None:
    """As far as it touches the provisions in question. What ends the whole document ends them too."""
    touched = _touched(edge.provisions, questions)
    ends_whole = edge.relation in _ENDING and not (edge.partial and edge.provisions)
    return replace(edge, provisions=touched) if touched or ends_whole else None


def _made_in(citator: Citator, document: Instrument, questions: Sequence[Question]) -> tuple[Edge, ...]:
    """The outgoing edges of some provisions, which the index does not keep apart."""
    if not (entry := citator.resolver.entry(document.key)):
        return ()
    stored = store.load(citator.connection, entry)
    places = ((reference, Provision.parse(reference.provision or "")) for reference in stored.references)
    inside = tuple(reference for reference, place in places if any(question.takes_in(place) for question in questions))
    edges = _edges_of(citator, document.key, entry, replace(stored, references=inside))
    return tuple(edge for edge in edges if edge.target.key != document.key)


def _citing(citator: Citator, key: str, document: Instrument, questions: Sequence[Question]) -> Iterator[Edge]:
    """One document's edges to some provisions, each with the place and words of a mention of those very provisions."""
    if not (entry := citator.resolver.entry(key)):
        return
    stored, references = store.load(citator.connection, entry), []
    for reference in stored.references:
        place = Provision.parse(reference.provision or "")
        if key == document.key and any(question.takes_in(place) for question in questions):
            continue  # "khoản 1 Điều này"
        touched = (replace(target, provisions=_touched(target.provisions, questions)) for target in reference.targets)
        if targets := tuple(target for target in touched if target.provisions):
            references.append(replace(reference, type="provision", targets=targets))
    edges = _edges_of(citator, key, entry, replace(stored, references=tuple(references)))
    yield from (edge for edge in edges if edge.target.key == document.key)


def _edges_of(citator: Citator, key: str, entry: int, stored: Document) -> Iterable[Edge]:
    rows = (
        {"entry": entry, "key": key, "relation": relation, "target": target, "detail": detail}
        for _, relation, target, detail in store.citations(stored)
    )
    return _edges(citator, rows)


def _touched(cited: Iterable[str], questions: Sequence[Question]) -> tuple[str, ...]:
    return tuple(one for one in cited if any(question.overlap(Provision.parse(one)) for question in questions))


def _edges(citator: Citator, rows: Iterable[Any]) -> Iterable[Edge]:
    """Each relation once, as the first copy that has it gives it."""
    edges: dict[tuple[str, str, str], Edge] = {}
    for (key, entry), group in groupby(rows, key=itemgetter("key", "entry")):
        if entry in (speaking := citator.resolver.speaking(key)):
            for ends, edge in _merged(_edge(citator, row) for row in group).items():
                is_shown = entry == speaking[0]  # offsets in another copy lead nowhere
                edges.setdefault(ends, edge if is_shown else replace(edge, start=0, verdict_start=None, places=()))
    return edges.values()


def _edge(citator: Citator, row: sqlite3.Row) -> Edge:
    source, cited = citator.resolver.instrument(row["key"]), from_json(Target, json.loads(row["target"]))
    detail = store.edge_fields(row["detail"])
    if cited.type in CASE_TYPES:
        case = case_edges.cited(citator.resolver, cited, source)
        detail["by_name_alone"] = not (cited.citations or cited.year or cited.issued)
        return Edge(source, case, row["relation"], case_edges.is_settled(case), cited.provisions, **detail)
    keys, resolved = meant(citator, cited, source, row["relation"])
    if resolved and (known := citator.resolver.instrument(keys[0])).identity.type:
        target = known
    else:
        key = keys[0] if resolved else f"unresolved:{handle(cited)}"
        target = Instrument(key, Identity(cited.type, cited.number, issued=cited.issued, name=cited.name))
    standing = _standing(citator, source, target) if row["relation"] in _ENDING else None
    return Edge(source, target, row["relation"], resolved, cited.provisions, standing=standing, **detail)


def _standing(citator: Citator, source: Instrument, target: Instrument) -> Standing:
    if not source.identity.enacted:
        return "void"
    events = (event for event in citator.historian.history(target.key) if event.by and event.by.key == source.key)
    standings = {event.standing for event in events if event.action in ("ends", "suspends", "amends")}
    return next((standing for standing in _STRONGEST_FIRST if standing in standings), "possible")


def _merged(edges: Iterator[Edge]) -> dict[tuple[str, str, str], Edge]:
    """Citations that were worded differently may turn out to be of one document."""
    merged: dict[tuple[str, str, str], Edge] = {}
    for edge in edges:
        ends = (edge.source.key, edge.target.key, edge.relation)
        if first := merged.get(ends):
            partial, by_name_alone = first.partial and edge.partial, first.by_name_alone and edge.by_name_alone
            if edge.source.identity.type in CASE_TYPES:
                first, edge = sorted((first, edge), key=_precedence)
                partial = first.partial if first.treatment else partial
            elif edge.relation == "refers" and edge.provisions and not first.provisions:
                first, edge = edge, first  # its quote shows one of the provisions that are listed
            edge = replace(case_edges.joined(first, edge), partial=partial, by_name_alone=by_name_alone)
        merged[ends] = edge
    return merged
