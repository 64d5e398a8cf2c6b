"""Which document a contract's citation means. Where its parts disagree, that is said."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple

from glossator.answers import Instrument
from glossator.document import TYPE_WORDS, Target
from glossator.library.citator import NOT_KNOWN, Citator
from glossator.vietnam.front import Citation, Contract, name_key, parse_number


class Meant(NamedTuple):
    document: Instrument | None
    remark: str = ""
    """How it was read; or, without a document, why it was not."""
    is_doubtful: bool = False
    candidates: tuple[Instrument, ...] = ()


class Identifier:
    def __init__(self, citator: Citator, on: date, contract: Contract) -> None:
        self._citator, self._resolver, self._say = citator, citator.resolver, citator.say
        self._on, self._dated = on, contract.dated
        self._identify = cache(self._without_anothers_slip)
        detailed = (self._identify(one) for one in contract.citations if one.target.number or one.target.year)
        self._named = {meant.document for meant in detailed}

    def __call__(self, citation: Citation) -> Meant:
        return self._with_other_years(citation, self._identify(citation))

    def _without_anothers_slip(self, citation: Citation) -> Meant:
        """Words with a year of their own stand alone if the fuller citation is at fault. A bare name cannot."""
        meant, written = self._meaning_of(citation), citation.written
        if not written or (meant.document and not meant.is_doubtful):
            return meant
        if written.year and (own := self._meaning_of(replace(citation, target=written, year=None))).document:
            return own
        if meant.remark == self._say(NOT_KNOWN):
            return meant
        borrowed = self._say("It is read as {number}, which the text gives elsewhere.", number=citation.target.number)
        return meant._replace(remark=f"{borrowed} {meant.remark}")

    def _meaning_of(self, citation: Citation) -> Meant:
        target, say = replace(citation.target, provisions=()), self._say
        if citation.kind == "other_language":
            return Meant(None, say("This is in neither Vietnamese nor English, and was not read."))
        if citation.kind == "unread":
            return Meant(None, say("It looks like a citation, and no number or known name could be read from it."))
        number = parse_number(target.number or "")
        if not number:
            return self._by_name(citation, target)
        meant = self._by_number(target) if number.codes else self._by_short_number(target)
        return self._verified(citation, meant.document) if meant.document and not meant.remark else meant

    def _known(self, keys: Iterable[str]) -> tuple[Instrument, ...]:
        return tuple(map(self._resolver.instrument, self._resolver.known(list(keys))))

    def _editions(self, name: str | None) -> tuple[Instrument, ...]:
        return self._known(self._resolver.resolve(Target(None, name=name)).keys if name else ())

    def _by_number(self, target: Target) -> Meant:
        say, resolution = self._say, self._resolver.resolve(target)
        if not (found := self._known(resolution.keys)):
            return Meant(None, say(NOT_KNOWN), candidates=self._editions(target.name))
        if resolution.certain or found[0].key == target.key:
            return Meant(found[0])
        if target.key:
            return Meant(None, say("No law of that name has this number; it may be mistyped."), candidates=found)
        reason = say(
            "This number is given anew each year or in each locality, and the text does not say which is meant."
        )
        return Meant(None, reason, candidates=found)

    def _by_short_number(self, target: Target) -> Meant:
        """One body numbers the laws and one the decrees, so with a year their numbers need no codes."""
        found = self._known(dict.fromkeys(self._resolver.by_short_number(replace(target, issued=None))))
        if len(found) == 1 and target.year and target.type in ("law", "code", "ordinance", "decree"):
            return Meant(found[0])
        reason = self._say("The number is cut short, so it may fit other documents than those that are known.")
        return Meant(None, reason if found else self._say(NOT_KNOWN), candidates=found or self._editions(target.name))

    def _verified(self, citation: Citation, document: Instrument) -> Meant:
        """Whether the name, type, date and year that go with it are its own."""
        say, target, own = self._say, citation.target, document.identity
        if not self._resolver.bears_name(document.key, target.name):
            reason = say("The number and the name disagree: that number is {document}.", document=document.label)
            return Meant(None, reason, candidates=(document, *self._editions(target.name)))
        types = {kind for kind in (target.type, own.type) if kind}
        if len({kind.removeprefix("joint_").replace("code", "law") for kind in types}) > 1:
            message = "The text calls it a {type}, and that number is {document}."
            return Meant(document, say(message, type=TYPE_WORDS[target.type or ""], document=document.label), True)
        days, year = self._resolver.days_of_issue(document.key), self._resolver.year(document.key)
        if target.issued and (
            (days and target.issued not in days) or (not days and year not in (None, target.issued.year))
        ):
            message = "The date disagrees: the text gives {given}, and {document} is of {day}."
            remark = say(message, given=target.issued, document=document.short_label, day=own.issued or year)
        elif citation.year and year and citation.year != year:
            message = "The year disagrees: the text gives {given}, and {document} is of {day}."
            remark = say(message, given=citation.year, document=document.short_label, day=year)
        else:
            return Meant(document)
        said = Target(None, name=target.name, year=target.issued.year if target.issued else citation.year)
        others = self._known(self._resolver.resolve(said).keys if target.name else ())
        return Meant(document, remark, True, tuple(other for other in others if other != document))

    def _by_name(self, citation: Citation, target: Target) -> Meant:
        say, editions = self._say, self._editions(target.name)
        if not editions:
            spelt_out = self._resolver.names_with_initials(name_key(target.name) or "")
            candidates = (one for name in spelt_out for one in self._editions(name))
            return Meant(None, say(NOT_KNOWN), candidates=tuple(candidates))
        if citation.is_former:
            return Meant(None, say("It is called a former law, and the text does not say which."), candidates=editions)
        year = target.year or citation.amended_in
        of_year = [one for one in editions if self._resolver.year(one.key) == year]
        of_day = [one for one in of_year if target.issued and one.identity.issued == target.issued] or of_year
        if year and len(of_day) == 1:
            return self._verified(citation, of_day[0])
        if target.year:
            message = (
                "Several laws of this name are of {year}." if of_year else "No law of this name and {year} is known."
            )
            return Meant(None, say(message, year=year), candidates=tuple(of_year) or editions)
        if citation.started or year:
            return self._by_time(citation, editions, citation.started or date(year or 1, 12, 31))
        if exact := [one for one in editions if one.identity.issued in citation.days]:
            message = "The name alone is read as {document}, whose date stands near it."
            return Meant(exact[0], say(message, document=exact[0].short_label), len(exact) > 1, tuple(exact[1:]))
        return self._by_name_alone(citation, editions)

    def _by_time(self, citation: Citation, editions: tuple[Instrument, ...], day: date) -> Meant:
        """The text gives the day on which it started, or a year in which it was amended."""
        earlier = [one for one in editions if self._is_issued(one, day)]
        last = max(earlier, key=lambda one: self._resolver.first_issued(one.key) or date.min, default=None)
        if last and citation.started:
            is_recent = day.year - (self._resolver.year(last.key) or 0) <= 1
            last = last if last.identity.effective == day or (is_recent and not last.identity.effective) else None
        if not last:
            return Meant(None, self._say("No law of this name is known to fit that date."), candidates=editions)
        return Meant(last, self._say("By that date it is read as {document}.", document=last.short_label))

    def _by_name_alone(self, citation: Citation, editions: tuple[Instrument, ...]) -> Meant:
        say, document, dated = self._say, self._citator.edition_on(editions, self._on), self._dated
        key = self._citator.sure_edition([one.key for one in editions], dated) if dated and dated < self._on else None
        then = self._resolver.instrument(key) if key and key != document.key else None
        if then and then in self._named:
            message = "The name alone is read as {document}, which the text names and which bore it on the text's date."
            return Meant(then, say(message, document=then.short_label))
        message = "The name alone is read as {document}, the edition on {day}."
        remark = say(message, document=document.short_label, day=self._on)
        earlier = tuple(one for one in editions if one != document and self._is_issued(one, self._on))
        if earlier and self._has_earlier_time(citation, document):
            doubt = say("But a date, a year or a legislature near it may point to an earlier one.")
            return Meant(document, f"{remark} {doubt}", True, earlier)
        if then:
            remark += " " + say("On the text's own date it was {document}.", document=then.short_label)
        if not (citation.target.provisions and (then or (dated and not self._is_issued(document, dated)))):
            return Meant(document, remark)
        doubt = say("The text is older than this edition, so its article numbers may be those of an earlier one.")
        return Meant(document, f"{remark} {doubt}", True, (then,) if then else earlier)

    def _is_issued(self, document: Instrument, day: date) -> bool:
        return (self._resolver.first_issued(document.key) or date.min) <= day

    def _has_earlier_time(self, citation: Citation, document: Instrument) -> bool:
        """Around the citation is a day or a year by which this edition had not yet started."""
        start = document.identity.effective or self._resolver.first_issued(document.key) or date.min
        issued = self._resolver.year(document.key) or 0
        return any(day <= start for day in citation.telling_days) or any(year < issued for year in citation.years)

    def _with_other_years(self, citation: Citation, meant: Meant) -> Meant:
        """As in "the 2012 and 2019 Labour Codes"."""
        editions = self._editions(meant.document.identity.name) if meant.document and citation.years else ()
        others = tuple(
            one for one in editions if self._resolver.year(one.key) in citation.years and one not in self._named
        )
        if not others or meant.is_doubtful or meant.document in others:
            return meant
        doubt = self._say("The year of {document} stands near it too.", document=others[0].short_label)
        return Meant(meant.document, f"{meant.remark} {doubt}".strip(), True, others)
