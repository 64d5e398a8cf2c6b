"""What every format says about a check and its findings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from glossator.answers import STALE, STATES, Edge, Instrument, State
from glossator.checks import DRAFT_VERDICTS, FLAGS, VERDICTS, Check, Finding, Place, Rewriting
from glossator.language import N_, Translator
from glossator.writers.wording import place_in

OUTCOMES = {
    "dead": N_("Cites dead law"),
    "unsettled": N_("Not settled"),
    "none": N_("No citation found"),
    "reworded": N_("Passes, but check the wording"),
    "ok": N_("Passes"),
}
_MOST_NAMED = 5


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
        document = None if self.first.flag else self.first.answer.document
        title, number = self._title(), document.short_label if document else ""
        return title if number in title else f"{title} [{number}]"

    @property
    def provisions(self) -> list[str]:
        return list(dict.fromkeys(cited for finding in self.findings for cited in finding.answer.provisions))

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
        if self.first.verdict != "ok" or is_due_to_end or self.first.flag:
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
            yield Detail(say("Dead provisions:"), ", ".join(self.dead_provisions), provisions=self.dead_provisions)
        for edge in self.first.answer.treatment:
            yield from treatment(edge, say)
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
    provisions: Sequence[str] = ()
    """If it lists some of the cited document's."""


class Section(NamedTuple):
    kind: str
    """A verdict, or "waived"."""
    title: str
    entries: list[Entry]

    @property
    def is_reworded(self) -> bool:
        """Or may be."""
        return any(entry.rewritings or entry.first.may_be_amended_by for entry in self.entries)

    @property
    def style(self) -> str:
        return "reworded" if self.kind == "ok" and self.is_reworded else self.kind


def treatment(edge: Edge, say: Translator) -> Iterator[Detail]:
    yield Detail(f"{edge.describe(say)}:", f"“{' '.join(edge.quote.split())}”")
    yield Detail(say("Quoted from:"), edge.quoted_from.label, edge.quoted_from)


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
        fate = (finding.verdict, answer.status, finding.reason, finding.instead, finding.waiver)
        groups.setdefault((citation, fate) if answer.provisions else number, []).append(finding)
    return [Entry(tuple(group)) for group in groups.values()]


def sections(check: Check, say: Translator) -> Iterator[Section]:
    verdicts = DRAFT_VERDICTS if "in" in check.jurisdictions else VERDICTS
    titles: dict[str, str] = {verdict: say(title) for verdict, title in verdicts.items()}
    for name, heading in (titles | {"waived": say("Waived")}).items():
        if found := entries(finding for finding in check.findings if kind(finding) == name):
            yield Section(name, heading, found)


def provision(finding: Finding) -> str:
    return ", ".join(finding.answer.provisions)


def _without_provision(finding: Finding) -> str:
    """Words such as "Điều 5 đến Điều 7" stay whole: they are the citation's own, not a provision put before it."""
    rest = finding.text.removeprefix(f"{provision(finding)} ")
    return rest if rest[:1].isupper() or rest[:1].isdigit() else finding.text


def state(finding: Finding) -> State:
    """A finding that is not fine never shows as in force."""
    return "unknown" if finding.verdict != "ok" and finding.answer.status == "in_force" else finding.answer.status


def state_style(finding: Finding) -> str:
    """A code that is saved does not have the colour of a dead one, nor a case the mark of a law in force."""
    return f"flag {finding.verdict}" if finding.flag else state(finding)


def state_label(finding: Finding, say: Translator) -> str:
    if finding.flag:
        return say(FLAGS[finding.flag][1])
    shown = state(finding)
    return say(STATES[shown] if shown == finding.answer.status else VERDICTS[finding.verdict])


def wording_label(findings: Sequence[Finding], say: Translator) -> str:
    """It stands beside the status, which alone would read as if nothing had changed."""
    if any(finding.rewritings for finding in findings):
        return say("Reworded")
    return say("May have been amended") if any(finding.may_be_amended_by for finding in findings) else ""


def where(places: Iterable[Place], say: Translator) -> str:
    return "; ".join(dict.fromkeys(_place(place, say) for place in places))


def _place(place: Place, say: Translator) -> str:
    page = say("p. {page}", page=place.page) if place.page else None
    named = ", ".join(filter(None, [place_in(place.provision, say), page]))
    return named or say("paragraph {number}", number=place.paragraph)


def title(check: Check, say: Translator) -> str:
    return say("Check of cited authorities" if "in" in check.jurisdictions else "Check of cited legislation")


def outcome(check: Check) -> str:
    """Its verdict. But to cite nothing is not to pass, nor is it a plain pass to cite words that may have changed."""
    if not check.findings:
        return "none"
    return "reworded" if check.verdict == "ok" and (check.reworded or check.may_be_reworded) else check.verdict


def gravity(check: Check) -> tuple[int, int, int]:
    """Sorts the worst first."""
    counts = Counter(map(kind, check.findings))
    return list(OUTCOMES).index(outcome(check)), -counts["dead"], -counts["unsettled"]


def outcome_label(check: Check, say: Translator) -> str:
    is_waived = outcome(check) == "ok" and any(finding.waiver is not None for finding in check.findings)
    return say("Passes with waivers") if is_waived else say(OUTCOMES[outcome(check)])


def tally(check: Check, say: Translator) -> str:
    counts = Counter(map(kind, check.findings))
    message = "{dead} dead, {unsettled} unsettled, {ok} in force"
    if "in" in check.jurisdictions:
        message = "{dead} dead, {unsettled} unsettled, {ok} not flagged"
    return say(message, **{name: counts[name] for name in VERDICTS})


def summary(check: Check, say: Translator) -> str:
    if not check.findings:
        return say("cites no case or statute" if "in" in check.jurisdictions else "cites no legislation")
    counts = Counter(map(kind, check.findings))
    dated = say("{status} on {day}", status=tally(check, say), day=check.on)
    waived = [say("{count} waived", count=counts["waived"])] * bool(counts["waived"])
    return "; ".join([dated, *waived, *rewordings(check, say)])


def rewordings(check: Check, say: Translator) -> Iterator[str]:
    if check.reworded and check.dated:
        yield say("{count} reworded since {day}", count=check.reworded, day=check.dated)
    elif check.reworded:
        yield say("{count} reworded since enactment", count=check.reworded)
    if check.may_be_reworded:
        names = list(dict.fromkeys(one.short_label for each in check.findings for one in each.may_be_amended_by))
        listed = ", ".join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED))
        yield say("{count} may have been amended by {documents}", count=check.may_be_reworded, documents=listed)


def grounds(check: Check, say: Translator) -> str:
    """The text's own date matters only to Vietnamese rewritings, so an Indian draft is not said to lack one."""
    is_date_told = check.dated or "vn" in check.jurisdictions
    return f"{_own_date(check, say)} {basis(check, say)}" if is_date_told else basis(check, say)


def _own_date(check: Check, say: Translator) -> str:
    if check.dated:
        return say("The text is dated {day}.", day=check.dated)
    if any(finding.rewritings for finding in check.findings):
        return say("No date was found in the text, so rewritings of any date are listed.")
    return say("No date was found in the text.")


def basis(check: Check, say: Translator) -> str:
    """What the text was checked against."""
    bases = {"vn": _legislation, "in": _judgments}
    return " ".join(bases[jurisdiction](check, say) for jurisdiction in check.jurisdictions)


def _judgments(check: Check, say: Translator) -> str:
    if not check.judgments:
        return say("The library holds no Indian judgments, so no case can be verified.")
    held = say("the library's judgments ({count})", count=check.judgments)
    if check.judgments_as_of:
        held = say("the library's judgments ({count}, up to {day})", count=check.judgments, day=check.judgments_as_of)
    return say("Indian cases were checked against {held}; what any other judgment did is not seen.", held=held)


def _legislation(check: Check, say: Translator) -> str:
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
