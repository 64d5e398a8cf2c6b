"""The tool `check`."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta

from glossator.checks import Check, Finding, Verdict
from glossator.errors import GlossatorError
from glossator.mcp.citing import NOT_GOOD_LAW, evidence_of
from glossator.mcp.desk import ENGLISH, Desk, Quoted
from glossator.mcp.forms import Answer, Evidence, On, Request, Row, Short, Text, day_or_none, day_or_today, listed
from glossator.writers import check_notes, notes


class CheckRequest(Request, frozen=True, kw_only=True):
    text: Text = ""
    on: On = ""
    dated: Annotated[Short, Meta(description="The text's own date. Default: read from it.")] = ""


class Citation(Evidence, frozen=True, kw_only=True):
    cited: str
    where: Annotated[str, Meta(description="In the text that was checked.")]
    verdict: Verdict
    state: str
    reason: str
    id: Annotated[str | None, Meta(description="Of the document that it was taken to mean.")] = None
    may_mean: str | None = None
    dead_provisions: str | None = None
    see_instead: str | None = None
    reworded: Annotated[str | None, Meta(description="Since the text's own date; `diff` gives the words.")] = None
    waived: str | None = None


class Aside(Row, frozen=True, kw_only=True):
    cited: str
    where: str


class CheckAnswer(Answer, frozen=True, kw_only=True):
    on: date
    dated: date | None = None
    verdict: Verdict | Literal["reworded", "nothing_cited"]
    counts: Annotated[dict[str, int], Meta(description="Of provisions and documents; a finding may have several.")]
    summary: str
    findings: tuple[Citation, ...] = ()
    not_checked: Annotated[tuple[Aside, ...], Meta(description="A company's own decisions.")] = ()


def check(desk: Desk, asked: CheckRequest) -> CheckAnswer:
    """Check the citations in a contract (Vietnamese law, in Vietnamese or English) or an Indian draft (cases, and the
    replaced criminal codes). Pass the text itself. The worst findings come first. "unsettled" is not a pass,
    "reworded" passes but cites words that have changed, and "ok" means only that nothing known is against it."""
    on, dated = day_or_today(asked.on), day_or_none(asked.dated)
    if not asked.text.strip():
        raise GlossatorError("give the words to check as `text`")
    found = desk.library.check(desk.office.analysed(asked.text, "vn"), on, dated=dated)
    counts = Counter(map(check_notes.kind, found.findings))
    is_reworded = check_notes.outcome(found) == "reworded"
    return CheckAnswer(
        on=on,
        dated=found.dated,
        verdict="nothing_cited" if not found.findings else "reworded" if is_reworded else found.verdict,
        counts={"dead": 0, "unsettled": 0, "ok": 0, **counts},
        summary=check_notes.summary(found, ENGLISH),
        findings=tuple(_citation(desk, entry) for entry in check_notes.entries(found.findings)),
        not_checked=tuple(
            Aside(cited=aside.text, where=check_notes.where(aside.places, ENGLISH)) for aside in found.not_legislation
        ),
        completeness=desk.completeness(found.jurisdictions, _gaps(found)),
    )


def _gaps(found: Check) -> Iterator[str]:
    if not found.findings:
        yield "No citation was found, so nothing was checked."
    if unsettled := sum(finding.verdict == "unsettled" for finding in found.findings):
        yield f"Citations that were not read or could not be settled: {unsettled}."
    if found.may_be_reworded:
        yield f"Citations whose words may have been amended in a way that is not known: {found.may_be_reworded}."
    documents = (finding.answer.document for finding in found.findings)
    if any(document and document.identity.type in ("judgment", "case") for document in documents):
        yield NOT_GOOD_LAW


def _citation(desk: Desk, entry: check_notes.Entry) -> Citation:
    finding, answer = entry.first, entry.first.answer
    labels = check_notes.state_label(finding, ENGLISH), check_notes.wording_label(entry.findings, ENGLISH)
    is_known = answer.document and desk.library.knows(answer.document)
    return Citation(
        cited=entry.name,
        where=check_notes.where(finding.places, ENGLISH),
        verdict=finding.verdict,
        state=listed(*labels) or "",
        reason=finding.reason,
        id=desk.id_of(answer.document) if answer.document and is_known else None,
        may_mean=listed(*(one.label for one in answer.candidates)),
        dead_provisions=listed(*entry.dead_provisions, separator=", "),
        see_instead=listed(*(one.label for one in finding.instead), *finding.counterparts),
        reworded=listed(*(notes.rewriting_note(one, ENGLISH) for one in entry.rewritings), separator=" "),
        waived=finding.waiver,
        **_evidence(desk, finding),
    )


def _evidence(desk: Desk, finding: Finding) -> Quoted:
    """A case's gravest treatment; or the words that the reason gives as ending a law. `status` has all the others."""
    answer = finding.answer
    if edge := next(iter(answer.treatment), None):
        return evidence_of(desk, edge)
    endings = (event for event in answer.history if event.action in ("ends", "suspends") and event.counts)
    event = next((event for event in endings if event.actor(ENGLISH) in finding.reason), None)
    return desk.quoted(event.quote, event.by, event.acting_provision) if event else Quoted()
