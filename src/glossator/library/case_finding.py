"""Which cases a query means: by a citation, a number, an alias or some words of a name."""

from collections.abc import Collection, Iterable, Iterator

from glossator.india import front as india
from glossator.india.front import Case, CaseQuery, Sighting
from glossator.library import sightings
from glossator.library.cases import ANY_YEAR, Cases
from glossator.library.resolver import Resolver
from glossator.vietnam import front as vietnam

_MOST_CANDIDATES, _MOST_SUGGESTIONS = 20, 8
_LEAST_RESEMBLANCE = 0.72
_LONGEST_INITIALS = 2
_WELL_KNOWN = 5  # citing judgments


def fitting(resolver: Resolver, reading: CaseQuery, exactly: bool) -> dict[str, str | None]:
    """The key of each case that it looks up, with the part of it that does not fit, if any."""
    cases, misfits, settled = resolver.cases, dict[Case, str | None](), 0
    for case in _looked_up(resolver, reading):
        if case not in misfits:
            misfits[case] = reading.misfit(case, cases.aliases_of(case))
            if (settled := settled + (case.is_settled and not misfits[case])) == _MOST_CANDIDATES:
                break
    if not (reading.citations or reading.dockets):
        named = {case for case, misfit in misfits.items() if not misfit}
        kept = (case for case in misfits if misfits[case] != reading.name and not _is_loose_mention(cases, case, named))
        misfits = {case: misfits[case] for case in kept}
        for case in _spelt_otherwise(cases, reading.name, [case for case in misfits if not misfits[case]]):
            del misfits[case]
    if exactly:
        misfits = {case: misfit or _inexact(reading, case) for case, misfit in misfits.items()}
    return {case.key: misfits[case] for case in sorted(misfits, key=lambda case: case.strength, reverse=True)}


def suggestions(resolver: Resolver, query: str) -> list[str]:
    """The keys of the cases whose names are most like the query's."""
    if vietnam.parse_query(query).target.type:
        return []
    *_, reading = india.parse_case_query(query)
    openings = {sign[: len("word:") + 2] for sign in sightings.by_stem(reading.name)}
    seen = [one for sign in openings for one in sightings.under(resolver.connection, sign, f"{sign}~", ANY_YEAR)]
    scores = {one: india.resemblance(one.target.name or "", reading.name) for one in seen}
    likely = [one for one in seen if scores[one] >= _LEAST_RESEMBLANCE]
    likely.sort(key=lambda one: (-scores[one], _standing(one)))
    cases = resolver.cases.of(likely[: 4 * _MOST_SUGGESTIONS])
    keys = dict.fromkeys(case.key for case in cases if not _is_loose_mention(resolver.cases, case, cases))
    return list(keys)[:_MOST_SUGGESTIONS]


def _looked_up(resolver: Resolver, reading: CaseQuery) -> Iterator[Case]:
    cases = resolver.cases
    if reading.citations:
        yield from (case for citation in reading.citations for case in cases.claimants(citation))
    elif reading.dockets:
        yield from cases.of(one for docket in reading.dockets for one in cases.signed(docket))
    else:
        yield from cases.called(reading.name)
        signs = [sightings.by_name(reading.name), *sightings.by_opening(reading.name)]
        if stems := sightings.by_stem(reading.name):
            signs.append(sightings.rarest(resolver.connection, stems))
        for one in sorted({one for sign in signs for one in cases.signed(sign)}, key=_standing):
            if india.is_called(one.target.name or "", reading.name):
                yield from cases.of([one])


def _standing(sighting: Sighting) -> tuple[bool, int, str]:
    """Least for a judgment that is held, and then for one that many cite."""
    return sighting.voice != "own", -sighting.judgments, repr(sighting.target)


def _is_loose_mention(cases: Cases, case: Case, found: Collection[Case]) -> bool:
    """It is only a name, and most likely that of a better known case which was found too."""
    if case.is_settled:
        return False
    if not india.is_full_name(case.name):
        return any(india.is_full_name(other.name) for other in found)
    famous = (other.name or "" for other in found if case.judgments == 1 and other.judgments >= _WELL_KNOWN)
    is_misnomer = any(india.share_a_party(case.name or "", name) for name in famous)
    return is_misnomer or any(namesake in found for namesake in cases.namesakes(case))


def _spelt_otherwise(cases: Cases, name: str, found: Collection[Case]) -> list[Case]:
    """They give way to a case that is spelt as asked, unless they may be that case."""
    asked = _words([name])
    exact = [case for case in found if asked <= _words([*case.names, *cases.aliases_of(case)])]
    names = [case.name for case in exact if case.name and case.is_settled]
    others = (case for case in found if names and case not in exact)
    return [case for case in others if not any(india.same_parties(case.name or "", one) for one in names)]


def _words(names: Iterable[str]) -> set[str]:
    """Without initials, which may be given in full."""
    return {word for name in names for word in india.plain_name(name).split("-") if len(word) > _LONGEST_INITIALS}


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
