"""What the library knows of a case that a draft cites: whether it is that case, and how it has been treated."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cache

from glossator.answers import Edge, Instrument, Status
from glossator.checks import FLAGS, Flag
from glossator.document import NEGATIVE, Target
from glossator.india import front as india
from glossator.india.front import Case
from glossator.library import case_finding, graph
from glossator.library.cases import as_instrument
from glossator.library.citator import Citator

Remark = tuple[Flag, str]
_GRAVEST_FIRST = list(FLAGS)
_MOST_CANDIDATES = 5
_LONGEST_DELAY = 5  # years between a judgment and its report


class Precedents:
    def __init__(self, citator: Citator, on: date) -> None:
        self._citator, self._cases, self._say, self._on = citator, citator.resolver.cases, citator.say, on
        self._incoming = cache(self._edges_to)

    def look_up(self, target: Target) -> tuple[Flag, Status]:
        """The flag is the gravest of all that there is to say."""
        faults = {one: why for one in target.citations if (why := india.impossibility(one, self._on, self._say))}
        reported = {one: case for one in target.citations if one not in faults and (case := self._cases.marked(one))}
        remarks: list[Remark] = [("impossible", why) for why in faults.values()]
        remarks += filter(None, (self._misnamed(target.name, one, case) for one, case in reported.items()))
        # A case whose name is only a little off is most likely the one that is meant, so its treatment counts.
        meant = list(dict.fromkeys(case for case in reported.values() if not self._is_another(target.name, case)))
        named = [] if meant else self._named(target)
        doubtful: list[Case] = []
        if meant:
            remarks += (self._unseen(one, meant[0]) for one in target.citations if one not in reported | faults)
        elif not (reported or faults):
            meant = self._by_name(target)
            remarks.append(self._without_citation(target, meant, named))
            if not any(case.is_settled for case in meant):
                doubtful = [case for case in named if case not in meant and self._against(case)]
        negative = self._negative(meant)
        remarks += [*self._treatment(negative), *map(self._standing, meant[:1]), *map(self._if_meant, doubtful)]
        remarks.sort(key=lambda remark: _GRAVEST_FIRST.index(remark[0]))
        answer = Status("", self._on, "unknown", " ".join(dict.fromkeys(words for _, words in remarks)))
        return remarks[0][0], replace(
            answer,
            document=self._instrument(meant[0]) if meant else None,
            treatment=(*filter(self._has_happened, negative), *(e for case in doubtful for e in self._against(case))),
            candidates=tuple(map(self._instrument, doubtful if meant else named)),
        )

    def _instrument(self, case: Case) -> Instrument:
        return self._citator.resolver.instrument(case.key) if case.held else as_instrument(case)

    def _named(self, target: Target) -> list[Case]:
        """What the name may mean, as loosely as `status` reads it. Those with negative treatment come first."""
        if not target.name:
            return []
        misfits = case_finding.fitting(self._citator.resolver, india.CaseQuery(name=target.name), exactly=False)
        loose = (self._cases.by_key(key) for key, misfit in misfits.items() if not misfit)
        close = (
            self._cases.resolve(Target(None, type="case", name=target.name)) if india.is_full_name(target.name) else []
        )
        named = {case.key: case for case in (*close, *filter(None, loose))}
        return sorted(named.values(), key=lambda case: not self._against(case))[:_MOST_CANDIDATES]

    def _by_name(self, target: Target) -> list[Case]:
        """A short name settles nothing, unless it is an alias that the user gave."""
        if target.name and not india.is_full_name(target.name):
            return self._cases.called(target.name)[:1]
        return fitting if len(fitting := self._cases.resolve(target)) == 1 else []

    def _against(self, case: Case) -> list[Edge]:
        return [edge for edge in self._negative([case]) if edge.verdict != "distinguished" and self._has_happened(edge)]

    def _if_meant(self, case: Case) -> Remark:
        label, what = self._instrument(case).label, self._against(case)[0].describe(self._say)
        return "questioned", self._say("If it means {case}: {what}.", case=label, what=what)

    def _bears(self, name: str, case: Case) -> bool:
        """A vaguer name does not vouch for a party that the case's fuller names contradict."""
        own_names = [*case.names, *self._cases.aliases_of(case)]
        least = min(_fullness(name), max(map(_fullness, case.names), default=0))
        return any(
            india.same_parties(name, own) or india.is_called(own, name) or india.is_called(name, own)
            for own in own_names
            if _fullness(own) >= least
        )

    def _is_another(self, name: str | None, case: Case) -> bool:
        if not name or not india.is_full_name(case.name):
            return False
        return not self._bears(name, case) and all(india.are_strangers(name, own) for own in case.names)

    def _misnamed(self, name: str | None, citation: str, case: Case) -> Remark | None:
        say = self._say
        if not name or self._bears(name, case):
            return None
        if not case.name:
            return "not_verified", say("This library has seen {citation} cited, but without a name.", citation=citation)
        values = {"citation": citation, "own": case.name, "written": name}
        # One judgment that cites a case may misprint it too.
        if self._is_another(name, case) and india.is_full_name(name) and (case.held or case.votes[citation] > 1):
            return "wrong_name", say("{citation} is {own}, not {written}.", **values)
        return "name_differs", say("This library knows {citation} as {own}, not as {written}.", **values)

    def _unseen(self, citation: str, case: Case) -> Remark:
        """A parallel citation, of a case that another has identified."""
        say, series = self._say, india.series_of(citation)
        if own := next((one for one in case.citations if india.series_of(one) == series), None):
            return "not_verified", say("This library has it at {own}, not at {citation}.", own=own, citation=citation)
        year = next((found.year for found in india.find_citations(citation)), None)
        is_of_its_time = not (year and case.years) or abs(year - case.years[-1]) <= _LONGEST_DELAY
        reason = say("This library has not seen the parallel citation {citation}.", citation=citation)
        return "cited" if is_of_its_time else "not_verified", reason

    def _without_citation(self, target: Target, meant: Sequence[Case], named: Sequence[Case]) -> Remark:
        """The draft gives none that the library knows. A real name with an invented citation must not pass."""
        say = self._say
        if meant and not target.citations:
            return "cited", say("The draft gives no citation; it was found by name.")
        if not (meant or named):
            return "not_verified", say("This library does not have its text, and has not seen it cited.")
        message = "This library knows the name, but not with this citation."
        if not target.citations:
            message = "The name does not settle which case is meant; give a citation."
        return "not_verified", say(message)

    def _edges_to(self, case: Case) -> tuple[Edge, ...]:
        return graph.incoming(self._citator, self._instrument(case))

    def _negative(self, cases: Iterable[Case]) -> list[Edge]:
        edges = (edge for case in cases for edge in self._incoming(case) if edge.verdict in NEGATIVE)
        return sorted(edges, key=lambda edge: _GRAVEST_FIRST.index(_flag(edge)))

    def _has_happened(self, edge: Edge) -> bool:
        """A judgment whose day is not known may have come before the day of the check."""
        return edge.source.earliest_day <= self._on

    def _treatment(self, negative: Sequence[Edge]) -> Iterator[Remark]:
        say = self._say
        if edge := next(filter(self._has_happened, negative), None):
            yield _flag(edge), edge.tell(say)
        if later := next((edge for edge in negative if not self._has_happened(edge)), None):
            yield "cited", say("After the date of the check: {what}.", what=later.describe(say))

    def _standing(self, case: Case) -> Remark:
        say, citing = self._say, len({edge.quoted_from.key for edge in self._incoming(case)})
        if case.issued and case.issued > self._on:
            return "not_verified", say("It was decided only on {day}.", day=case.issued)
        message = "This library does not have the text of {case}. Judgments here that cite it: {count}."
        if case.held:
            message = "This library has the text of {case}. Judgments here that cite it: {count}."
        return "held" if case.held else "cited", say(message, case=self._instrument(case).label, count=citing)


def _fullness(name: str) -> int:
    """Least for one party alone, and then for a name with a bare "State"."""
    return 0 if not india.is_full_name(name) else 1 if "state" in india.plain_name(name).split("-v-") else 2


def _flag(edge: Edge) -> Flag:
    if (edge.objection or not edge.resolved) and edge.verdict != "distinguished":
        return "questioned"
    names = [f"{edge.verdict}_in_part"] * edge.partial + [edge.verdict]
    return next(flag for name in names for flag in FLAGS if flag == name)
