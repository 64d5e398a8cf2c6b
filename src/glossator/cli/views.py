"""The library's answers, for people at a terminal."""

from collections import Counter
from collections.abc import Sequence

from glossator.answers import (
    INDIAN_TYPES,
    STALE,
    Copy,
    Correction,
    Edge,
    Event,
    Hit,
    Relations,
    Status,
)
from glossator.checks import VERDICTS, Check
from glossator.language import Translator
from glossator.library.copies import summary
from glossator.writers.terminal import Screen, status_style
from glossator.writers.wording import RELATIONS, STANDINGS


def _state(status: str) -> str:
    return status.replace("_", " ").upper()


def write_status(answer: Status, screen: Screen) -> None:
    subject = " ".join([", ".join(answer.provisions), answer.document.label]) if answer.document else answer.query
    screen.line(subject, "bold")
    if answer.document and answer.document.identity.type in INDIAN_TYPES:
        screen.line(answer.reason)
        _write_edges("Cited by", answer.treatment, screen, quoted=True)
        screen.line()
        return
    screen.line(f"{_state(answer.status)} on {answer.on}", status_style(answer.status))
    _write_reason(answer, screen, indent=0)
    if answer.disagreeing:
        screen.heading("Copies that disagree (see `glossator copies`)")
    for copy in answer.disagreeing:
        screen.item(f"{copy.key}: {summary(copy)}")
    if answer.history:
        screen.heading("History")
    for event in answer.history:
        _write_event(event, screen)
    screen.line()


def _write_event(event: Event, screen: Screen) -> None:
    screen.item(
        _describe(event),
        event.standing if event.standing != "explicit" else "",
        event.note or "",
        f"only in {', '.join(event.copies)}" if event.copies else "",
        f"event {event.id}",
    )
    if event.quote and event.standing != "reported":
        screen.line(f"“{event.quote}”", "italic", indent=6)


def write_correction(correction: Correction, screen: Screen) -> None:
    title = f"{correction.id} {correction.verdict}{'' if correction.fits else ', and NO LONGER FITS'}"
    screen.line(title, "bold" if correction.fits else "bold yellow", note=correction.document.label)
    for event in correction.events:
        _write_event(event, screen)
    screen.line()


def write_copy(copy: Copy, screen: Screen) -> None:
    marks = {"chosen": copy.chosen, "its text is shown": copy.shown, "stale": copy.stale}
    screen.line(f"{copy.key} {copy.id}", "bold", note=", ".join(mark for mark, applies in marks.items() if applies))
    for source in copy.sources:
        screen.line(source, indent=2)
    for difference in copy.differences:
        screen.item(difference, "not in every copy")
    screen.line()


def _write_reason(answer: Status, screen: Screen, indent: int) -> None:
    screen.line(answer.reason, indent=indent)
    for replacement in answer.replaced_by:
        screen.line(f"See instead: {replacement.label}", indent=indent)
    for candidate in answer.candidates:
        screen.line(candidate.label, indent=indent + 2, bullet="? ", note=candidate.key)


def _describe(event: Event) -> str:
    say, until = Translator(), f" until {event.until}" if event.until else ""
    return (
        f"{event.date or 'Date not given'}: {event.extent(say)} {event.verb(say).lower()}{until} by {event.actor(say)}"
    )


def write_check(check: Check, screen: Screen) -> None:
    counts = Counter(finding.verdict for finding in check.findings)
    summary = f"{counts['dead']} dead, {counts['unsettled']} unsettled, {counts['ok']} in force on {check.on}"
    screen.line(check.source, "bold", note=summary if check.findings else "cites no legislation")
    if check.stale:
        screen.line(Translator()(STALE, count=check.stale), "yellow")
    for verdict, title in VERDICTS.items():
        if counts[verdict]:
            screen.heading(title)
        for finding in (finding for finding in check.findings if finding.verdict == verdict):
            answer = finding.answer
            known_as = answer.document.identity.number if answer.document else None
            screen.item(
                f"{finding.text}: {_state(answer.status)}",
                known_as if known_as and known_as not in finding.text else "",
            )
            _write_reason(answer, screen, indent=6)
    screen.line()


def write_hit(hit: Hit, screen: Screen) -> None:
    notes = [
        str(hit.document.identity.issued or ""),
        _state(hit.status) if hit.status else "",
        "stale" * hit.document.stale,
    ]
    screen.line(hit.document.label, "bold", note=", ".join(filter(None, notes)))
    screen.line(hit.snippet, indent=2)
    screen.line()


def write_relations(relations: Relations, screen: Screen) -> None:
    subject = " ".join([", ".join(relations.provisions), relations.document.label])
    screen.line(subject, "bold", note=relations.document.source or "its text is not in this library")
    _write_edges("Cites", relations.outgoing, screen)
    _write_edges("Cited by", relations.incoming, screen)


def _write_edges(direction: str, edges: Sequence[Edge], screen: Screen, quoted: bool = False) -> None:
    for relation in dict.fromkeys([*RELATIONS, *(edge.relation for edge in edges)]):
        group = [edge for edge in edges if edge.relation == relation]
        if group:
            screen.heading(f"{direction}: {RELATIONS.get(relation, relation).lower()}", relation)
        for edge in group:
            screen.item(
                (edge.target if direction == "Cites" else edge.source).label,
                STANDINGS.get(edge.standing or "", ""),
                "in part" if edge.partial else "",
                ", ".join([*edge.provisions[:8], *["…"] * (len(edge.provisions) > 8)]),
                f"by {edge.by}" if edge.by else "",
                f"in {edge.provision}" if edge.provision else "",
                "" if edge.resolved else "unresolved",
            )
            if quoted:
                screen.line(f"“{edge.quote}”", "italic", indent=6)
