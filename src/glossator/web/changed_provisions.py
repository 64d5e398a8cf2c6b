"""The provisions of a text that events have changed."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from glossator.answers import COUNTING, Event, Status
from glossator.document import Division, Document
from glossator.vietnam.front import POINTS, Provision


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
