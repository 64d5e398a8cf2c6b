"""Checks as CSV: a row for each finding, for each paper that is not legislation, and for a text that cites no law."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from glossator.checks import Check, Finding
from glossator.document import Failure
from glossator.language import Language, Translator
from glossator.writers import check_notes, notes
from glossator.writers.csv import row_writer

COLUMNS = (
    "source", "kind", "verdict", "citation", "places", "document", "provision", "status", "reason", "dead_provisions",
    "instead", "candidates", "rewritings", "old_wording", "new_wording", "id", "waiver", "on", "dated", "basis",
    "summary",
)  # fmt: skip
ENCODING = "utf-8-sig"
"""Excel takes a file without a byte order mark for its own code page."""


def write(checks: Sequence[Check], stream: TextIO, language: Language = "en", failures: Sequence[Failure] = ()) -> None:
    write_row, say = row_writer(stream), Translator(language)
    write_row(COLUMNS)
    for failure in failures:
        unread = {"source": failure.source, "kind": "not_checked", "reason": say.of(failure.error)}
        write_row(map(unread.get, COLUMNS))
    for check in checks:
        basis = f"{check_notes.basis(check, say)} {check_notes.stale_warning(check, say)}"
        shared = {"source": check.source, "on": check.on, "dated": check.dated, "basis": basis}
        shared["summary"] = check_notes.summary(check, say)
        for row in _rows(check, say):
            write_row(map((shared | row).get, COLUMNS))


def _rows(check: Check, say: Translator) -> Iterator[dict[str, object]]:
    if not check.findings:
        yield {"kind": "nothing_cited", "reason": check_notes.summary(check, say)}
    for finding in check_notes.in_order(check.findings):
        yield _finding_row(finding, say)
    for aside in check.not_legislation:
        places, reason = check_notes.where(aside.places, say), check_notes.asides_title(say)
        yield {"kind": "not_legislation", "citation": aside.text, "places": places, "reason": reason}


def _finding_row(finding: Finding, say: Translator) -> dict[str, object]:
    answer, rewritings = finding.answer, finding.rewritings
    treated = (detail for edge in answer.treatment for detail in check_notes.treatment(edge, say))
    return {
        "kind": "finding" if finding.waiver is None else "waived",
        "verdict": finding.verdict,
        "citation": finding.text,
        "places": check_notes.where(finding.places, say),
        "document": answer.document and answer.document.label,
        "provision": check_notes.provision(finding),
        "status": finding.flag or check_notes.state(finding),
        "reason": " ".join([finding.reason, *(f"{detail.label} {detail.text}" for detail in treated)]),
        "dead_provisions": "; ".join(finding.dead_provisions),
        "instead": "; ".join([*(document.label for document in finding.instead), *finding.counterparts]),
        "candidates": "; ".join(document.label for document in answer.candidates),
        "rewritings": _numbered(notes.rewriting_note(rewriting, say) for rewriting in rewritings),
        "old_wording": _numbered(rewriting.before for rewriting in rewritings),
        "new_wording": _numbered(rewriting.after for rewriting in rewritings),
        "id": finding.id,
        "waiver": finding.waiver,
    }


def _numbered(values: Iterable[str | None]) -> str:
    """The numbers tie each rewriting to its wordings in the next columns."""
    return " ".join(f"[{number}] {value}" for number, value in enumerate(values, 1) if value)
