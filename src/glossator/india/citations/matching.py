"""Which sightings are of one case. The result does not depend on their order."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations, product

from glossator.document import Identity, Target
from glossator.india.citations.namesakes import are_strangers, same_parties
from glossator.india.citations.reports import without_volume
from glossator.india.citations.sides import is_full_name
from glossator.india.citations.sightings import Case, Sighting, marks, preference

MOST_NAMESAKES = 300
"""Among more cases than this a name settles nothing, and none are compared."""
_MOST_RIVALS = 30
_LATEST_REPORT = 2  # years


def gather(sightings: Iterable[Sighting]) -> list[Case]:
    """Citations join first, since they are surer than names and numbers."""
    cases = _by_citation(list(sightings))
    if 1 < len(cases) <= MOST_NAMESAKES:
        cases = _by_name(_without_misprints(cases))
    return sorted(cases, key=lambda case: case.strength, reverse=True)


def fits(one: Case, other: Case) -> bool:
    """They have no citation in common, and yet all that is known of them says that they are one case."""
    if _are_two_judgments(one, other) or _clashes(one, other) or not one.may_be_of_court_of(other):
        return False
    if one.issued and other.issued and one.issued != other.issued:
        return False
    if one.years and other.years and not set(one.years) & set(other.years):
        return False
    if not (may_cite(one.latest, other) and may_cite(other.latest, one)):
        return False
    has_day = bool(one.issued and other.issued)
    if one.dockets & other.dockets:  # a number alone is given again by every court, and to every order in a case
        return not _are_strangers(one, other) and (has_day or have_same_parties(one, other))
    if one.dockets and other.dockets and not has_day:
        return False  # though a day's judgment may decide several appeals
    return bool(one.years) == bool(other.years) and have_same_parties(one, other)


def may_be_one(case: Case, other: Case) -> bool:
    """They were not joined, and yet a lawyer would look: the report is late, or the citation or name may be a slip."""
    if not case.votes.keys().isdisjoint(other.disowned):
        return True
    if not other.is_settled:
        return may_mean(other, case)
    gap = max(other.years, default=0) - max(case.years, default=0)
    are_slips = all(_is_slip(*clash) for clash in _clashes(case, other))
    return (
        abs(gap) <= _LATEST_REPORT and are_slips and case.may_be_of_court_of(other) and have_same_parties(case, other)
    )


def last_day(cited: Target, citing: Identity) -> date | None:
    """On which a cited case can have been decided. One that bears the judgment's own name is an earlier round."""
    is_namesake = bool(cited.name and citing.name and same_parties(cited.name, citing.name))
    return citing.issued and citing.issued - timedelta(days=is_namesake)


def may_cite(day: date | None, case: Case) -> bool:
    """A judgment of that day cannot cite a later one."""
    if day and case.issued:
        return case.issued <= day
    return not (day and case.years) or case.years[0] <= day.year


def have_same_parties(one: Case, other: Case) -> bool:
    """By a full name. A short one serves only for a case that has a year and no other name."""
    ours, theirs = (list(filter(is_full_name, case.names)) for case in (one, other))
    pairs = product(ours or one.names, theirs or other.names) if ours or theirs else ()
    may_be_short = (ours or one.years) and (theirs or other.years)
    return bool(may_be_short) and any(same_parties(*pair) for pair in pairs)


def may_mean(undated: Case, case: Case) -> bool:
    """Whether a citation that gives the parties, and no year, may be of a case."""
    if undated.dockets and case.years and min(int(docket[-4:]) for docket in undated.dockets) > case.years[-1]:
        return False  # it had not been filed
    has_other_number = bool(undated.dockets and case.dockets and not undated.dockets & case.dockets)
    return not has_other_number and undated.may_be_of_court_of(case) and have_same_parties(undated, case)


def may_be_told_same(one: Case, other: Case) -> bool:
    """A user's word prevails over years, courts and reports, but not over the parties or a judgment's own heading."""
    return not _are_two_judgments(one, other) and not _are_strangers(one, other)


def _may_share_citation(one: Case, other: Case) -> bool:
    """Otherwise the citation that they share is a misprint in one of them."""
    if _are_two_judgments(one, other):
        return False
    if any(sighting.voice == "user" for case in (one, other) for sighting in case.sightings):
        return may_be_told_same(one, other)
    if _are_strangers(one, other):
        return False
    clashes = _clashes(one, other)
    is_near = not (one.years and other.years) or abs(one.years[-1] - other.years[-1]) <= _LATEST_REPORT
    return all(_is_slip(*clash) for clash in clashes) or (is_near and have_same_parties(one, other))


def _by_citation(sightings: Sequence[Sighting]) -> list[Case]:
    case_of = {one: Case(frozenset([one])) for one in sightings}
    giving: defaultdict[str, list[Sighting]] = defaultdict(list)
    for one in sightings:
        for mark in marks(one.target):
            giving[mark].append(one)
    # The best attested citations join first, so that a misprint meets two cases that are already whole.
    attested = {mark: sum(one.judgments for one in givers) for mark, givers in giving.items()}
    in_order = sorted(giving, key=lambda mark: (-attested[mark], preference(mark)))
    for mark in in_order:
        first, *others = _claimed(_claimants(mark, giving[mark], case_of))
        kept = [first, *(replace(case, disowned=case.disowned | {mark}) for case in others)]
        case_of.update((one, case) for case in kept for one in case.sightings)
    return list(dict.fromkeys(case_of.values()))


def _claimed(claimants: Sequence[Case]) -> list[Case]:
    """Each joins the first that it can. Most only repeat its citations, and need not be compared with later ones."""
    groups: list[list[Case]] = []
    for case in claimants:
        if not (group := next((one for one in groups[:_MOST_RIVALS] if _may_share_citation(one[0], case)), None)):
            groups.append([case])
        elif case.held or (case.votes.keys() - group[0].votes.keys() and len(group[0].votes) < _MOST_RIVALS):
            group[0] = joined(group[0], case)
        else:
            group.append(case)
    return [joined(*group) for group in groups]


def _claimants(mark: str, givers: Sequence[Sighting], case_of: dict[Sighting, Case]) -> list[Case]:
    """The cases that are given a citation, the one with the best claim first."""
    cases = dict.fromkeys(case_of[one] for one in givers)
    return sorted(cases, key=lambda case: (case.claim(mark), case.strength), reverse=True)


def _without_misprints(cases: list[Case]) -> list[Case]:
    """One judgment's citation gives way to that of several, if it has the same parties and differs by a slip."""

    def is_meant(case: Case, misprinted: Case) -> bool:
        clashes = _clashes(case, misprinted)
        are_slips = all(_is_slip(a, b) and (case.votes[a] > 1 or a in case.held) for a, b in clashes)
        is_in_time = may_cite(misprinted.latest, case)
        return bool(clashes) and are_slips and is_in_time and have_same_parties(case, misprinted)

    lone = [case for case in cases if not case.held and max(case.votes.values(), default=0) == 1]
    sure = {case: case for case in cases if case not in lone}
    left = []
    for misprinted in lone:
        if len(meant := [case for case in sure if is_meant(case, misprinted)]) == 1:
            sure[meant[0]] = joined(sure[meant[0]], misprinted)
        else:
            left.append(misprinted)
    return [*sure.values(), *left]


def _by_name(cases: list[Case]) -> list[Case]:
    """The same parties may come to court twice, so what fits two different cases joins neither."""
    fitting: dict[Case, set[Case]] = {case: {case} for case in cases}
    for one, other in combinations(cases, 2):
        if fits(one, other):
            fitting[one].add(other)
            fitting[other].add(one)
    clear = {case for case in cases if not any(_differ(*pair) for pair in combinations(fitting[case], 2))}
    kept, waiting = [case for case in cases if case not in clear], set(clear)
    while waiting:
        group = [waiting.pop()]
        for case in group:
            group += (more := fitting[case] & waiting)
            waiting -= more
        kept += group if any(_differ(*pair) for pair in combinations(group, 2)) else [joined(*group)]
    return kept


def _differ(one: Case, other: Case) -> bool:
    days = {one.issued, other.issued} - {None}
    are_apart = bool(one.years and other.years and not set(one.years) & set(other.years))
    are_of_one_court = one.may_be_of_court_of(other)
    return (
        len(days) > 1
        or are_apart
        or not are_of_one_court
        or _are_two_judgments(one, other)
        or bool(_clashes(one, other))
    )


def joined(*cases: Case) -> Case:
    sightings = frozenset[Sighting]().union(*(case.sightings for case in cases))
    disowned = frozenset[str]().union(*(case.disowned for case in cases))
    return Case(sightings, disowned.difference(*(case.votes for case in cases)))


def _are_two_judgments(one: Case, other: Case) -> bool:
    if not (one.held and other.held) or set(one.held) & set(other.held):
        return False
    return not one.issued or one.issued != other.issued or bool(_clashes(one, other))


def _are_strangers(one: Case, other: Case) -> bool:
    if set(one.held) & set(other.held) or not (is_full_name(one.name) and is_full_name(other.name)):
        return False
    return are_strangers(one.name or "", other.name or "")


def _clashes(one: Case, other: Case) -> list[tuple[str, str]]:
    """A case is reported once in each series."""
    pairs = ((citation, other.series.get(series)) for series, citation in one.series.items())
    unshared = ((a, b) for a, b in pairs if b and a not in other.votes and b not in one.votes)
    return [(a, b) for a, b in unshared if a != without_volume(b) and b != without_volume(a)]


def _is_slip(one: str, other: str) -> bool:
    """One digit is wrong, lost or out of place."""
    from rapidfuzz.distance import OSA

    return OSA.distance(*("".join(filter(str.isdecimal, citation)) for citation in (one, other))) <= 1
