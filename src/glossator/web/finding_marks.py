"""A check's findings as marks in the text."""

from collections.abc import Iterator

from markupsafe import Markup

from glossator.checks import Check, Finding
from glossator.language import Translator
from glossator.web.addresses import Addresses
from glossator.writers import check_notes
from glossator.writers.marking import Mark, tag


def finding_marks(check: Check, say: Translator, addresses: Addresses) -> Iterator[Mark]:
    """Of the findings that share a span, the worst shows. A waived one comes before one that is fine."""
    worst: dict[tuple[int, int], Finding] = {}
    for finding in sorted(check_notes.in_order(check.findings), key=lambda finding: check_notes.kind(finding) == "ok"):
        for span in finding.spans:
            worst.setdefault(span, finding)
    for span, finding in worst.items():
        answer, kind = finding.answer, check_notes.kind(finding)
        provision = answer.provisions[0] if answer.provisions else None
        state = " ".join([*answer.provisions[:1], check_notes.state_label(finding, say)])
        if kind == "waived":
            state = f"{state} · {say('Waived')}"
        attributes = {"class": f"ref {kind}", "data-about": finding.text}
        if answer.document:
            preview = addresses.url("/preview", q=answer.document.key, provision=answer.provisions)
            href = addresses.of(answer.document, provision=provision)
            opening = tag("a", {**attributes, "href": href, "data-preview": preview})
        else:
            opening = tag("a", {**attributes, "data-about": finding.reason, "tabindex": 0})
        prefix = Markup('<b class="tag">{}</b>').format(state) if kind != "ok" else Markup()
        yield Mark(*span, opening, Markup("</a>"), prefix)
