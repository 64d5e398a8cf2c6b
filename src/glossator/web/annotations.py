"""What the library adds to a text on the page: changed provisions, dead citations and the words that were sought."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from markupsafe import Markup

from glossator.answers import COUNTING, Event, Instrument, Status
from glossator.checks import Check, Finding
from glossator.document import Division, Document
from glossator.language import Translator
from glossator.vietnam.front import POINTS, Provision, unaccent
from glossator.writers import check_notes
from glossator.writers.marking import Mark, anchor, tag

_WORD = re.compile(r"([^\W_]+)")


@dataclass
class Changes:
    by_paragraph: defaultdict[int, list[Event]] = field(default_factory=lambda: defaultdict(list))
    ended: set[int] = field(default_factory=set)
    """Offsets in the provisions that have ended, where a paragraph starts."""


def changes(document: Document, answer: Status) -> Changes:
    divisions = {division.citation: division for division in reversed(document.outline)}
    found = Changes()
    for event in answer.history:
        if event.standing in ("void", "rejected", "reported") or (
            event.standing == "unmatched" and not event.is_doubtful
        ):
            continue
        for cited in event.provisions:
            division = find_division(divisions, cited)
            if not division:
                if before := divisions.get(cited.rstrip(POINTS)):  # "Điều 3a" follows "Điều 3"
                    last_paragraph = document.text.rfind("\n", before.start, before.end) + 1
                    found.by_paragraph[max(before.start, last_paragraph)].append(replace(event, provisions=(cited,)))
                continue
            found.by_paragraph[division.start].append(replace(event, provisions=(cited,)))
            has_ended = event.action == "ends" and event.standing in COUNTING and event.date and event.date <= answer.on
            if has_ended and not event.partial and division.citation.startswith(cited):
                breaks = (at + 1 for at in range(division.start, division.end) if document.text[at] == "\n")
                found.ended.update([division.start, *breaks])
    return found


def find_division(divisions: dict[str, Division], cited: str) -> Division | None:
    """The provision itself or, for one that an amendment inserts, the nearest that holds it."""
    steps = Provision.parse(cited).steps
    candidates = (str(Provision(steps[:depth])) for depth in range(len(steps), 0, -1))
    exact = next((divisions[citation] for citation in candidates if citation in divisions), None)
    # A chapter is cited without the part that holds it.
    return exact or next((d for citation, d in divisions.items() if citation.startswith(f"{cited} Phần")), None)


def finding_marks(check: Check, say: Translator, address: Callable[[Instrument], str | None]) -> Iterator[Mark]:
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
        attributes = {"class": f"ref {kind}", "data-about": finding.text, "data-provision": provision}
        if answer.document:
            opening = tag("a", {**attributes, "href": f"{address(answer.document)}#{anchor(provision or '')}"})
        else:
            opening = tag("a", {**attributes, "data-about": finding.reason, "tabindex": 0})
        prefix = Markup('<b class="tag">{}</b>').format(state) if kind != "ok" else Markup()
        yield Mark(*span, opening, Markup("</a>"), prefix)


def highlighted(snippet: str, query: str) -> Markup:
    """A search's snippet with the words of its query marked, whatever their accents."""
    wanted = set(_WORD.findall(unaccent(unicodedata.normalize("NFC", query))))
    pieces = (
        Markup("<mark>{}</mark>").format(piece) if unaccent(piece) in wanted else piece
        for piece in _WORD.split(snippet)
    )
    return Markup().join(pieces)
