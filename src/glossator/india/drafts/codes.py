"""Which of the criminal codes governs a matter: the IPC, the CrPC and the Evidence Act, or those that replaced them.

An offence is punished under the law of its day (Section 358 BNS, and Article 20(1) of the Constitution). What was
pending on 1 July 2024 goes on under the old procedure (Section 531 BNSS) and evidence (Section 170 BSA).
"""

from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Literal

from glossator.answers import State
from glossator.checks import Flag
from glossator.india.citations.known_statutes import KNOWN
from glossator.india.codes import ends_before, start_of_code, state_of_code
from glossator.india.concordance.table import REPLACED_ON, counterpart, predecessor, successor
from glossator.india.drafts.dates import Event, Happening
from glossator.india.drafts.reading import Cited, Draft
from glossator.india.drafts.uses import pairs_with, section_of
from glossator.language import Translator

Era = Literal["before", "after", "mixed", "unknown"]


_PENAL, _EVIDENCE = "Indian Penal Code, 1860", "Indian Evidence Act, 1872"
_SHORT = {
    _PENAL: "IPC",
    "Code of Criminal Procedure, 1973": "CrPC",
    _EVIDENCE: "Evidence Act",
    "Bharatiya Nyaya Sanhita, 2023": "BNS",
    "Bharatiya Nagarik Suraksha Sanhita, 2023": "BNSS",
    "Bharatiya Sakshya Adhiniyam, 2023": "BSA",
}


@dataclass(frozen=True, slots=True)
class Ruling:
    flag: Flag
    reason: str
    state: State = "unknown"
    counterparts: tuple[str, ...] = ()


class Codes:
    """Rules on the citations of one draft, by its dates."""

    def __init__(self, draft: Draft, on: date, say: Translator) -> None:
        self._happenings, self._on, self._say = draft.happenings, on, say
        targets = (cited.target for cited in draft.citations)
        self._sections = {(target.key, section_of(one)) for target in targets for one in target.provisions}
        self._era = cache(self._era_of)

    @staticmethod
    def name(code: str, provision: str) -> str:
        return f"{provision} {_SHORT[code]}" if provision else code

    def rule_on(self, code: str, provision: str, cited: Cited) -> Ruling:
        """`provision` is empty for the code as a whole."""
        say, new = self._say, successor(code)
        if last := ends_before(code, provision):
            ends = say("The {code} ends at Section {last}.", code=_SHORT[code], last=last)
            return Ruling("impossible", f"{ends} {self._renumbered(code, provision)}".rstrip())
        state = state_of_code(code, provision, self._on)
        if state == "not_yet_in_force":
            return Ruling("not_yet", say("It starts on {day}.", day=start_of_code(code)), state)
        if new and state == "in_force":
            return Ruling("current", say("The {new} replaces it only from {day}.", new=new, day=REPLACED_ON), state)
        if state == "expired":
            opening = say("The {new} replaced it on {day}.", new=new, day=REPLACED_ON)
            flag, why = self._old(code, provision, cited)
        else:
            opening = "" if new else say("The {code} started on {day}.", code=_SHORT[code], day=REPLACED_ON)
            flag, why = self._new(code, provision, cited)
        if flag == "current" and state == "unknown":
            flag, why = "not_verified", say("Glossator does not know whether this provision was in force on that date.")
        counterparts, about = self._counterparts(code, provision)
        renumbered = "" if cited.beside else self._renumbered(code, provision)
        slip = renumbered and self._sign_of_slip(code, provision, cited)
        flag = "may_be_old_number" if slip and flag == "current" else flag
        return Ruling(flag, " ".join(filter(None, [opening, why, about, slip, renumbered])), state, counterparts)

    def _renumbered(self, code: str, provision: str) -> str:
        """What has become of the old code's section of the same number, which may be the one that is meant."""
        old, section = predecessor(code), section_of(provision)
        found = counterpart(old, section) if old and section else None
        if not (old and found and found.provisions) or pairs_with(old, section, [section]):
            return ""
        new = self.name(code, ", ".join(found.provisions))
        return self._say("{old} is now {new}; check which is meant.", old=self.name(old, section), new=new)

    def _sign_of_slip(self, code: str, provision: str, cited: Cited) -> str:
        old, section = predecessor(code) or "", section_of(provision)
        if provision in cited.of_old_subject:
            return self._say("The sentence speaks of the subject of {old}.", old=self.name(old, section))
        # A draft that also cites the section's true forerunner knows the new number for what it is.
        found = counterpart(code, provision)
        is_aware = found and any((old, section_of(one)) in self._sections for one in found.provisions)
        if (old, section) in self._sections and not is_aware:
            return self._say("The draft also cites {old}.", old=self.name(old, section))
        return ""

    def _old(self, code: str, provision: str, cited: Cited) -> tuple[Flag, str]:
        say = self._say
        if cited.beside:
            return self._beside(code, provision, cited) or ("history", say("The draft gives its counterpart."))
        if cited.of_precedent:
            return "history", say("The draft names it in describing a precedent.")
        era, dates = self._era(code)
        new = successor(code) or ""
        saving = self.name(new, _saving(new))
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
        is_charge = predecessor(code) == _PENAL and provision and section_of(provision) != _saving(code)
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
        if found.standing == "none":
            return (), say("It has no counterpart in the {code}.", code=_SHORT[found.statute])
        if found.standing == "unknown":
            return (), say("The concordance has no agreed counterpart for it.")
        about = say(
            "Its counterpart is {provisions}.", provisions=self.name(found.statute, ", ".join(found.provisions))
        )
        return tuple(self.name(found.statute, one) for one in found.provisions), about

    def _era_of(self, code: str) -> tuple[Era, str]:
        """On which side of the day the draft's matter lies, and the words that give its dates."""
        # A step after the day does not show when a matter began, and nor does "FIR No. 12/2024".
        steps: tuple[Event, ...] = ("fir", "prosecution", "suit") if code == _EVIDENCE else ("fir", "prosecution")
        earlier = [one for event in steps for one in self._dated(event) if one.last < REPLACED_ON]
        offences = [one for one in self._dated("offence") if not (earlier and one.first < REPLACED_ON <= one.last)]
        later = [one for one in self._dated("fir") if one.first >= REPLACED_ON]
        telling = [*offences, *earlier, *([] if code == _PENAL and offences else later)]  # it may be reported late
        sides = {day < REPLACED_ON for one in telling for day in (one.first, one.last)}
        if not telling:
            return "unknown", self._say("The draft gives no date of an offence or an FIR that settles it.")
        dates = self._say("The draft dates {events}.", events="; ".join(dict.fromkeys(map(self._describe, telling))))
        if sides == {True} and code != _PENAL and not earlier:
            return "unknown", f"{dates} {self._say('It does not say when the proceedings began.')}"
        return "mixed" if len(sides) > 1 else "before" if sides == {True} else "after", dates

    def _dated(self, event: Event) -> list[Happening]:
        """Without a year or a month for which the draft has a day."""
        found = [one for one in self._happenings if one.event == event]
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


def _saving(code: str) -> str:
    """Each new code ends with the section that repeals the old one, and saves what that still governs."""
    return f"Section {KNOWN[code].sections}"
