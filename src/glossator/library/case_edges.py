"""What judgments have done to cases: each one's own verdict, and what it only reports of another."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

import msgspec

from glossator.answers import TREATED, Edge, Instrument
from glossator.document import Target
from glossator.india import front as india
from glossator.india.front import Bench, Case
from glossator.library import store
from glossator.library.cases import as_instrument
from glossator.library.resolver import Resolver

_REPORTS = "SELECT entry, key, earlier, later, detail FROM reports JOIN entries ON entry = id"
_TELLING_FIRST = list(TREATED)


def cited(resolver: Resolver, target: Target, citing: Instrument) -> Instrument:
    case = resolver.cases.cited(target, citing)
    return resolver.instrument(case.key) if case.held else as_instrument(case)


def is_settled(case: Instrument) -> bool:
    return not case.key.startswith(india.UNSETTLED)


def handles(cases: Iterable[Case]) -> str:
    """All under which their citations are filed, as a JSON list."""
    return json.dumps([store.case_handle(one.target) for case in cases for one in case.sightings])


def reported(resolver: Resolver, side: Literal["earlier", "later"], filed_under: str) -> Iterator[Edge]:
    """What judgments report of some cases, or as done by them. Each edge runs from the case that acted."""
    query = f"{_REPORTS} WHERE {side}_handle IN (SELECT value FROM json_each(?)) ORDER BY issued, key, copy"
    return _reported(resolver, resolver.connection.execute(query, [filed_under]).fetchall())


def reported_of_others(resolver: Resolver) -> Iterator[tuple[Instrument, tuple[Edge, ...]]]:
    """Each case that is not held, with what it is reported to have done."""
    rows = resolver.connection.execute(f"{_REPORTS} ORDER BY issued, key, copy").fetchall()
    by_source: defaultdict[str, list[Edge]] = defaultdict(list)
    for edge in _under_one_name(list(_reported(resolver, rows))):
        by_source[edge.source.key].append(edge)
    for key, edges in sorted(by_source.items()):
        if not resolver.entry(key):
            yield edges[0].source, with_reports((), edges)


def with_reports(own: Iterable[Edge], reports: Iterable[Edge]) -> tuple[Edge, ...]:
    """A reported treatment counts once, however many report it, and the acting judgment's own words come first."""
    edges = {(edge.source.key, edge.target.key, edge.verdict): edge for edge in own}
    for report in _under_one_name(list(reports)):
        first = edges.setdefault(ends := (report.source.key, report.target.key, report.verdict), report)
        edges[ends] = replace(first, reported_in=tuple(dict.fromkeys(first.reported_in + report.reported_in)))
    explained = {(edge.target.key, edge.verdict) for edge in edges.values() if not edge.source.is_unnamed}
    kept = (
        one for one in edges.values() if not one.source.is_unnamed or (one.target.key, one.verdict) not in explained
    )
    return tuple(map(_weighed, kept))


def in_order(edges: Iterable[Edge]) -> tuple[Edge, ...]:
    """The gravest verdict first, then by court, bench and date. A judgment's other mentions go into its verdict."""
    verdicts: dict[str, Edge] = {}
    for edge in sorted(edges, key=_place):
        if edge.source.key not in verdicts:
            verdicts[edge.source.key] = edge
        elif (first := verdicts[edge.source.key]).standing != "reported":
            verdicts[edge.source.key] = joined(first, edge)
    return tuple(verdicts.values())


def joined(first: Edge, other: Edge) -> Edge:
    """The first, with the other's mentions too."""
    provisions = tuple(dict.fromkeys(first.provisions + other.provisions))
    places = tuple(sorted({*first.places, *other.places}, key=lambda place: place.start))
    return replace(first, provisions=provisions, mentions=first.mentions + other.mentions, places=places)


def gravity(edge: Edge) -> tuple[int, bool]:
    """Least for the gravest verdict."""
    place = _TELLING_FIRST.index(edge.verdict) if edge.verdict in TREATED else len(TREATED)
    return place, edge.treatment is None


def _place(edge: Edge) -> tuple[object, ...]:
    source = edge.source
    court = india.rank(source.identity.court)
    return (
        gravity(edge),
        bool(edge.objection) or not edge.resolved,
        1 if court is None else -court,
        -(source.bench or 0),
        -source.earliest_day.toordinal(),
        source.key,
    )


def _weighed(edge: Edge) -> Edge:
    """Of a case that is not held, only the fewest judges are known, which cannot show that its bench was too small."""
    later, earlier = edge.source, edge.target
    benches = (
        Bench(later.identity.court, later.bench if later.source else None, later.year),
        Bench(earlier.identity.court, earlier.bench, earlier.year),
    )
    return replace(edge, objection=india.objection(edge.treatment, *benches)) if edge.treatment else edge


def _reported(resolver: Resolver, rows: Iterable[sqlite3.Row]) -> Iterator[Edge]:
    for row in rows:
        if row["entry"] == resolver.entry(row["key"]):
            reporter = resolver.instrument(row["key"])
            targets = (msgspec.json.decode(row[side], type=Target) for side in ("later", "earlier"))
            later, earlier = (cited(resolver, target, reporter) for target in targets)
            if later.key != earlier.key:
                said = store.edge_fields(row["detail"])
                edge = Edge(later, earlier, resolved=is_settled(earlier), provisions=(), standing="reported", **said)
                yield replace(edge, reported_in=(reporter,))


def _under_one_name(reports: list[Edge]) -> Iterator[Edge]:
    """One judgment says that "Cooper" overruled a case, and another gives Cooper's citation."""
    acting: defaultdict[str, dict[str, Instrument]] = defaultdict(dict)
    for edge in reports:
        acting[edge.target.key][edge.source.key] = edge.source
    for edge in reports:
        short = "" if edge.source.source or edge.source.identity.citations else edge.source.identity.name or ""
        others = (one for one in acting[edge.target.key].values() if one.source or one.identity.citations)
        meant = [one for one in others if short and india.is_called(one.identity.name or "", short)]
        yield replace(edge, source=meant[0]) if len(meant) == 1 else edge
