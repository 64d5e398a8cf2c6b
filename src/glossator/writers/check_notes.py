"""What every format says about a check and its findings."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from glossator.answers import STALE, STATES, Instrument, State
from glossator.checks import VERDICTS, Check, Finding, Place, Rewriting
from glossator.language import Translator


@dataclass(frozen=True, slots=True)
class Entry:
    """A finding, or those for several provisions of one citation that have the same answer, as in a range."""

    findings: tuple[Finding, ...]

    @property
    def first(self) -> Finding:
        return self.findings[0]

    def _title(self) -> str:
        listed, cited = ", ".join(map(provision, self.findings)), _without_provision(self.first)
        if cited != self.first.text:
            return f"{listed} {cited}"
        return cited if listed.casefold() in ("", cited.casefold()) else f"{cited} ({listed})"

    @property
    def name(self) -> str:
        """With the document that it was taken to mean, if its words do not give the number."""
        document = self.first.answer.document
        title, number = self._title(), document.short_label if document else ""
        return title if number in title else f"{title} [{number}]"

    @property
    def dead_provisions(self) -> list[str]:
        return list(dict.fromkeys(dead for finding in self.findings for dead in finding.dead_provisions))

    @property
    def rewritings(self) -> list[Rewriting]:
        return list(dict.fromkeys(rewriting for finding in self.findings for rewriting in finding.rewritings))

    @property
    def brief_reason(self) -> str:
        """Of a law that passes and is not due to end: only how its citation was read, and what is to come."""
        answer = self.first.answer
        endings = (event.date for event in answer.history if event.action in ("ends", "suspends"))
        is_due_to_end = any(day and day > answer.on for day in endings)
        if self.first.verdict != "ok" or is_due_to_end:
            return self.first.reason
        return " ".join(self.first.reason.replace(answer.reason, "").split())

    def ids(self, say: Translator) -> str:
        """What `--waive` takes. A finding that is fine needs none."""
        if self.first.verdict == "ok" or not self.first.id:
            return ""
        if len(self.findings) == 1:
            return say("id {id}", id=self.first.id)
        return "; ".join(f"{provision(finding)}: {say('id {id}', id=finding.id)}" for finding in self.findings)

    def details(self, say: Translator) -> Iterator["Detail"]:
        """What follows its reason, apart from its rewritings."""
        if self.dead_provisions:
            yield Detail(say("Dead provisions:"), ", ".join(self.dead_provisions))
        for document in self.first.instead:
            yield Detail(say("See instead:"), document.label, document)
        for document in self.first.answer.candidates:
            yield Detail(say("It may mean:"), document.label, document)
        if self.first.waiver is not None:
            yield Detail(say("Waived:"), self.first.waiver)


class Detail(NamedTuple):
    label: str
    text: str
    document: Instrument | None = None


class Section(NamedTuple):
    kind: str
    """A verdict, or "waived"."""
    title: str
    entries: list[Entry]


def kind(finding: Finding) -> str:
    return finding.verdict if finding.waiver is None else "waived"


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """The worst first, and the waived last."""
    return sorted(findings, key=lambda finding: (finding.waiver is not None, list(VERDICTS).index(finding.verdict)))


def entries(findings: Iterable[Finding]) -> list[Entry]:
    groups: dict[object, list[Finding]] = {}
    for number, finding in enumerate(in_order(findings)):
        answer = finding.answer
        citation = (finding.spans, _without_provision(finding), answer.document, answer.candidates)
        outcome = (finding.verdict, answer.status, finding.reason, finding.instead, finding.waiver)
        groups.setdefault((citation, outcome) if answer.provisions else number, []).append(finding)
    return [Entry(tuple(group)) for group in groups.values()]


def sections(check: Check, say: Translator) -> Iterator[Section]:
    titles: dict[str, str] = {verdict: say(title) for verdict, title in VERDICTS.items()}
    for name, title in (titles | {"waived": say("Waived")}).items():
        if found := entries(finding for finding in check.findings if kind(finding) == name):
            yield Section(name, title, found)


def provision(finding: Finding) -> str:
    return ", ".join(finding.answer.provisions)


def _without_provision(finding: Finding) -> str:
    """Words such as "Điều 5 đến Điều 7" stay whole: they are the citation's own, not a provision put before it."""
    rest = finding.text.removeprefix(f"{provision(finding)} ")
    return rest if rest[:1].isupper() or rest[:1].isdigit() else finding.text


def state(finding: Finding) -> State:
    """A finding that is not fine never shows as in force."""
    return "unknown" if finding.verdict != "ok" and finding.answer.status == "in_force" else finding.answer.status


def state_label(finding: Finding, say: Translator) -> str:
    shown = state(finding)
    return say(STATES[shown] if shown == finding.answer.status else VERDICTS[finding.verdict])


def where(places: Iterable[Place], say: Translator) -> str:
    return "; ".join(dict.fromkeys(_place(place, say) for place in places))


def _place(place: Place, say: Translator) -> str:
    page = say("p. {page}", page=place.page) if place.page else None
    return ", ".join(filter(None, [place.provision, page])) or say("paragraph {number}", number=place.paragraph)


def summary(check: Check, say: Translator) -> str:
    if not check.findings:
        return say("cites no legislation")
    counts = Counter(map(kind, check.findings))
    tally = say("{dead} dead, {unsettled} unsettled, {ok} in force", **{name: counts[name] for name in VERDICTS})
    dated = say("{status} on {day}", status=tally, day=check.on)
    return f"{dated}; {say('{count} waived', count=counts['waived'])}" if counts["waived"] else dated


def own_date(check: Check, say: Translator) -> str:
    if check.dated:
        return say("The text is dated {day}.", day=check.dated)
    if any(finding.rewritings for finding in check.findings):
        return say("No date was found in the text, so every rewriting is listed.")
    return say("No date was found in the text.")


def basis(check: Check, say: Translator) -> str:
    """What the text was checked against."""
    catalogue = say("the built-in catalogue")
    if check.catalogue_as_of:
        catalogue = say("{source} (up to {day})", source=catalogue, day=check.catalogue_as_of)
    if not check.library_as_of:
        return say(
            "Checked against {catalogue} alone, which cannot confirm that a law is in force.", catalogue=catalogue
        )
    library = say("{source} (up to {day})", source=say("the library"), day=check.library_as_of)
    if not check.catalogue_as_of:
        return say("Checked against {library}.", library=library)
    return say("Checked against {library} and {catalogue}.", library=library, catalogue=catalogue)


def stale_warning(check: Check, say: Translator) -> str:
    return say(STALE, count=check.stale) if check.stale else ""


def asides_title(say: Translator) -> str:
    return say("Not Vietnamese legislation, and not checked")
