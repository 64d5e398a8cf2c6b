"""Which cases a query means: by a citation, a number, an alias or some words of a name."""

from collections.abc import Iterable

from glossator.india import front as india
from glossator.india.front import Case, CaseQuery
from glossator.library import sightings
from glossator.library.cases import ANY_YEAR, Cases
from glossator.library.resolver import Resolver

MOST_SUGGESTIONS = 8
_LEAST_RESEMBLANCE = 0.72


def fitting(resolver: Resolver, reading: CaseQuery, exactly: bool) -> dict[str, str | None]:
    """The key of each case that it looks up, with the part of it that does not fit, if any."""
    cases = resolver.cases
    misfits = {case: reading.misfit(case, cases.aliases_of(case)) for case in _looked_up(resolver, reading)}
    if not (reading.citations or reading.dockets):
        misfits = {case: misfit for case, misfit in misfits.items() if misfit != reading.name}
        named = [case for case, misfit in misfits.items() if not misfit]
        misfits = {case: misfits[case] for case in misfits if not _is_loose_mention(cases, case, named)}
    if exactly:
        misfits = {case: misfit or _inexact(reading, case) for case, misfit in misfits.items()}
    return {case.key: misfits[case] for case in _best_known_first(misfits)}


def suggestions(resolver: Resolver, query: str) -> list[str]:
    """The keys of the cases whose names are most like the query's."""
    *_, reading = india.parse_case_query(query)
    openings = {sign[: len("word:") + 2] for sign in sightings.by_stem(reading.name)}
    seen = [one for sign in openings for one in sightings.under(resolver.connection, sign, f"{sign}~", ANY_YEAR)]
    scores = {one: india.resemblance(one.target.name or "", reading.name) for one in seen}
    likely = [one for one in seen if scores[one] >= _LEAST_RESEMBLANCE]
    likely.sort(key=lambda one: (-scores[one], one.voice != "own", -one.judgments, repr(one.target)))
    cases = resolver.cases.of(likely[: 4 * MOST_SUGGESTIONS])
    keys = dict.fromkeys(case.key for case in cases if not _is_loose_mention(resolver.cases, case, cases))
    return list(keys)[:MOST_SUGGESTIONS]


def _looked_up(resolver: Resolver, reading: CaseQuery) -> list[Case]:
    cases = resolver.cases
    if reading.citations:
        return list(dict.fromkeys(case for citation in reading.citations for case in cases.claimants(citation)))
    if reading.dockets:
        return cases.of(one for docket in reading.dockets for one in cases.signed(docket))
    signs = [sightings.by_name(reading.name), *sightings.by_opening(reading.name)]
    if stems := sightings.by_stem(reading.name):
        signs.append(sightings.rarest(resolver.connection, stems))
    seen = (one for sign in signs for one in cases.signed(sign))
    called = cases.of(one for one in seen if india.is_called(one.target.name or "", reading.name))
    return list(dict.fromkeys([*called, *cases.called(reading.name)]))


def _is_loose_mention(cases: Cases, case: Case, found: list[Case]) -> bool:
    """It is only a name, and most likely that of a better known case which was found too."""
    if not case.key.startswith(india.UNSETTLED):
        return False
    if india.is_full_name(case.name):
        return any(namesake in found for namesake in cases.namesakes(case))
    return any(india.is_full_name(other.name) for other in found)


def _inexact(reading: CaseQuery, case: Case) -> str | None:
    """Only what the judgment says of itself is exact, and a citation that was given with its very name."""
    own = [one.target for one in case.sightings if one.voice != "cited"] or [one.target for one in case.sightings]
    names = {india.plain_name(target.name) for target in own if target.name}
    sure = [*own, *(one.target for one in case.sightings if india.plain_name(one.target.name or "") in names)]
    if reading.citations or reading.dockets:
        known = {mark for target in sure for mark in (*target.citations, *india.dockets(target.number))}
        asked = (*reading.citations, *reading.dockets)
        return None if known.intersection(asked) else asked[0]
    return None if india.is_full_name(reading.name) and india.plain_name(reading.name) in names else reading.name


def _best_known_first(cases: Iterable[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: case.strength, reverse=True)
