"""Which of the criminal codes governs a matter: the IPC, the CrPC and the Evidence Act, or those that replaced them.

An offence is punished under the law of its day (Section 358 BNS, and Article 20(1) of the Constitution). What was
pending on 1 July 2024 goes on under the old procedure (Section 531 BNSS) and evidence (Section 170 BSA).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Literal, NamedTuple

from glossator.checks import Flag
from glossator.india.concordance.table import REPLACED_ON, counterpart, predecessor, successor
from glossator.india.drafts.dates import Event, Happening
from glossator.india.drafts.reading import Cited
from glossator.india.drafts.uses import pairs_with, section_of
from glossator.language import Translator

Era = Literal["before", "after", "mixed", "unknown"]


class _Code(NamedTuple):
    short: str
    sections: int
    saving: str = ""
    """The section with which a new code repeals the old one, and saves what it still governs."""


_PENAL, _EVIDENCE = "Indian Penal Code, 1860", "Indian Evidence Act, 1872"
_CODES = {
    _PENAL: _Code("IPC", 511),
    "Code of Criminal Procedure, 1973": _Code("CrPC", 484),
    _EVIDENCE: _Code("Evidence Act", 167),
    "Bharatiya Nyaya Sanhita, 2023": _Code("BNS", 358, "Section 358"),
    "Bharatiya Nagarik Suraksha Sanhita, 2023": _Code("BNSS", 531, "Section 531"),
    "Bharatiya Sakshya Adhiniyam, 2023": _Code("BSA", 170, "Section 170"),
}


@dataclass(frozen=True, slots=True)
class Ruling:
    flag: Flag
    reason: str
    counterparts: tuple[str, ...] = ()
    has_ended: bool = False


def is_code(statute: str | None) -> bool:
    return statute in _CODES


class Codes:
    """Rules on the citations of one draft, by its dates."""

    def __init__(self, happenings: Sequence[Happening], on: date, say: Translator) -> None:
        self._happenings, self._on, self._say = happenings, on, say
        self._era = cache(self._era_of)

    def rule_on(self, code: str, provision: str, cited: Cited) -> Ruling:
        """`provision` is empty for the code as a whole."""
        say, last = self._say, _CODES[code].sections
        number = "".join(filter(str.isdecimal, section_of(provision))) if provision.startswith("Section") else ""
        if number and int(number) > last:
            return Ruling("impossible", say("The {code} ends at Section {last}.", code=_CODES[code].short, last=last))
        new = successor(code)
        if self._on < REPLACED_ON:
            if new:
                return Ruling("current", say("The {new} replaces it only from {day}.", new=new, day=REPLACED_ON))
            return Ruling("not_yet", say("It comes into force only on {day}.", day=REPLACED_ON))
        if new:
            opening = say("The {new} replaced it on {day}.", new=new, day=REPLACED_ON)
            flag, why = self._old(code, provision, cited)
        else:
            opening = say("It came into force on {day}.", day=REPLACED_ON)
            flag, why = self._new(code, provision, cited)
        counterparts, about = self._counterparts(code, provision) if flag != "current" else ((), "")
        return Ruling(flag, " ".join(filter(None, [opening, why, about])), counterparts, has_ended=bool(new))

    def _old(self, code: str, provision: str, cited: Cited) -> tuple[Flag, str]:
        say = self._say
        if cited.beside:
            return self._beside(code, provision, cited) or ("history", say("The draft gives its counterpart."))
        if cited.of_precedent:
            return "history", say("The draft names it in describing a precedent.")
        era, dates = self._era(code)
        new = successor(code) or ""
        saving = f"{_CODES[new].saving} {_CODES[new].short}"
        if code == _PENAL:
            saved = say("It still governs offences committed before then ({saving}).", saving=saving)
        else:
            saved = say("It still governs only what was pending then ({saving}).", saving=saving)
        flags: dict[Era, Flag] = {"before": "saved", "after": "replaced"}
        return flags.get(era, "may_be_saved"), f"{saved} {dates}"

    def _new(self, code: str, provision: str, cited: Cited) -> tuple[Flag, str]:
        """A fresh application in an old matter may be made under the new procedure, so only an offence is too early."""
        say = self._say
        if cited.beside:
            return "current", ""
        era, dates = self._era(_PENAL)
        is_charge = predecessor(code) == _PENAL and provision and section_of(provision) != _CODES[code].saving
        if not is_charge or cited.of_precedent or era in ("after", "unknown"):
            return "current", ""
        reason = f"{say('It does not reach offences committed before then.')} {dates}"
        return "too_early" if era == "before" else "may_be_too_early", reason

    def _beside(self, code: str, provision: str, cited: Cited) -> tuple[Flag, str] | None:
        found, given = counterpart(code, provision), cited.beside.provisions if cited.beside else ()
        if not provision or not found or found.standing == "unknown" or pairs_with(code, provision, given):
            return None
        return "wrong_counterpart", self._say("The draft pairs it with {given}.", given=", ".join(given))

    def _counterparts(self, code: str, provision: str) -> tuple[tuple[str, ...], str]:
        say, found = self._say, counterpart(code, provision)
        if not provision or not found:
            return (), ""
        short = _CODES[found.statute].short
        if found.standing == "none":
            return (), say("It has no counterpart in the {code}.", code=short)
        if found.standing == "unknown":
            return (), say("The concordance has no agreed counterpart for it.")
        about = say("Its counterpart is {provisions}.", provisions=f"{', '.join(found.provisions)} {short}")
        return tuple(f"{one} {short}" for one in found.provisions), about

    def _era_of(self, code: str) -> tuple[Era, str]:
        """On which side of the day the draft's matter lies, and the words that give its dates."""
        offences, firs = self._telling("offence"), self._telling("fir")
        # A step after the day does not show when a matter began.
        steps: tuple[Event, ...] = ("prosecution", "suit") if code == _EVIDENCE else ("prosecution",)
        earlier = [one for event in steps for one in self._telling(event) if one.last < REPLACED_ON]
        if code == _PENAL and offences:  # an old offence may be reported late
            firs = [one for one in firs if one.last < REPLACED_ON]
        telling = [*offences, *firs, *earlier]
        sides = {one.last < REPLACED_ON for one in telling}
        if not telling:
            return "unknown", self._say("The draft gives no date of an offence or an FIR that settles it.")
        dates = self._say("The draft dates {events}.", events="; ".join(dict.fromkeys(map(self._describe, telling))))
        if sides == {True} and code != _PENAL and not (firs or earlier):
            return "unknown", f"{dates} {self._say('It does not say when the proceedings began.')}"
        return "mixed" if len(sides) > 1 else "before" if sides == {True} else "after", dates

    def _telling(self, event: Event) -> list[Happening]:
        """Not a year or a month that lies on both sides of the day, nor one for which the draft has a closer date."""
        found = [one for one in self._happenings if one.event == event and not one.first < REPLACED_ON <= one.last]
        days = {one.first.year for one in found if one.first == one.last}
        return [one for one in found if one.first == one.last or one.first.year not in days]

    def _describe(self, one: Happening) -> str:
        say = self._say
        when = say.day(one.first) if one.first == one.last else f"{one.first:%Y}"
        when = f"{one.first:%m/%Y}" if one.first != one.last and one.first.month == one.last.month else when
        return {
            "offence": say("the offence {when}", when=when),
            "fir": say("the FIR {when}", when=when),
            "prosecution": say("a step in the prosecution {when}", when=when),
            "suit": say("the suit {when}", when=when),
        }[one.event]
