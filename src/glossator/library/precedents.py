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
from glossator.library import graph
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
        if meant:
            remarks += (self._unseen(one, meant[0]) for one in target.citations if one not in reported | faults)
        elif not (reported or faults):
            meant = fitting if len(fitting := self._cases.resolve(target)) == 1 else []
            remarks.append(self._without_citation(target, meant, named))
        negative = self._negative(meant)
        remarks += [*self._treatment(negative), *map(self._standing, meant[:1])]
        remarks.sort(key=lambda remark: _GRAVEST_FIRST.index(remark[0]))
        answer = Status("", self._on, "unknown", " ".join(dict.fromkeys(words for _, words in remarks)))
        return remarks[0][0], replace(
            answer,
            document=self._instrument(meant[0]) if meant else None,
            treatment=tuple(filter(self._has_happened, negative)),
            candidates=() if meant else tuple(map(self._instrument, named)),
        )

    def _instrument(self, case: Case) -> Instrument:
        return self._citator.resolver.instrument(case.key) if case.held else as_instrument(case)

    def _named(self, target: Target) -> list[Case]:
        named = self._cases.resolve(Target(None, type="case", name=target.name)) if target.name else []
        return named[:_MOST_CANDIDATES]

    def _bears(self, name: str, case: Case) -> bool:
        own_names = [*case.names, *self._cases.aliases_of(case)]
        return any(
            india.same_parties(name, own) or india.is_called(own, name) or india.is_called(name, own)
            for own in own_names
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
            return "not_verified", say("This library neither holds it nor has seen it cited.")
        message = "This library knows the name, but not with this citation."
        if not target.citations:
            message = "The name does not settle which case is meant; give a citation."
        reason = say(message)
        if not meant and any(edge.verdict != "distinguished" for edge in self._negative(named)):
            reason += " " + say("A case of this name has negative treatment.")
        return "not_verified", reason

    def _edges_to(self, case: Case) -> tuple[Edge, ...]:
        return graph.incoming(self._citator, self._instrument(case))

    def _negative(self, cases: Iterable[Case]) -> list[Edge]:
        edges = (edge for case in cases for edge in self._incoming(case) if edge.verdict in NEGATIVE)
        return sorted(edges, key=lambda edge: _GRAVEST_FIRST.index(_flag(edge)))

    def _has_happened(self, edge: Edge) -> bool:
        """A judgment whose day is not known may have come before the day of the check."""
        return (edge.source.identity.issued or date(edge.source.year or 1, 1, 1)) <= self._on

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
        message = "This library does not hold {case}. Judgments here that cite it: {count}."
        if case.held:
            message = "This library holds {case}. Judgments here that cite it: {count}."
        return "held" if case.held else "cited", say(message, case=self._instrument(case).label, count=citing)


def _flag(edge: Edge) -> Flag:
    if (edge.objection or not edge.resolved) and edge.verdict != "distinguished":
        return "questioned"
    names = [f"{edge.verdict}_in_part"] * edge.partial + [edge.verdict]
    return next(flag for name in names for flag in FLAGS if flag == name)
