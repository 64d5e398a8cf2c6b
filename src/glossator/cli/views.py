"""The library's answers, for people at a terminal."""

from collections.abc import Sequence

from glossator.answers import (
    INDIAN_TYPES,
    OBJECTIONS,
    VERBS,
    Copy,
    Correction,
    Development,
    Edge,
    Instrument,
    Relations,
    Status,
    spelt_out,
)
from glossator.checks import Affected, Check
from glossator.cli.case_views import about_candidate, write_citing
from glossator.hits import Hit
from glossator.language import Translator
from glossator.library.copies import summary
from glossator.writers import check_notes, timeline
from glossator.writers.terminal import Screen, status_style
from glossator.writers.wording import RELATIONS, STANDINGS, printable, whose


def _state(status: str) -> str:
    return status.replace("_", " ").upper()


def write_status(answer: Status, screen: Screen) -> None:
    subject = " ".join([", ".join(answer.provisions), answer.document.label]) if answer.document else answer.query
    screen.line(subject, "bold")
    if answer.document and answer.document.identity.type in INDIAN_TYPES:
        if answer.status != "unknown":
            screen.line(f"{_state(answer.status)} on {answer.on}", status_style(answer.status))
        screen.line(answer.reason)
        write_citing(answer, answer.treatment, screen)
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
    for line in timeline.lines(answer.history):
        _write_line(line, screen)
    screen.line()


def _write_line(line: timeline.Line, screen: Screen) -> None:
    event = line.event
    screen.item(
        _describe(line),
        event.standing if event.standing != "explicit" else "",
        event.note or "",
        event.why_that_day or "",
        "from the built-in catalogue" if event.by and event.by.catalogued and not event.quote else "",
        f"only in {', '.join(event.copies)}" if event.copies else "",
        *(f"event {one.id}" for one in line.events),
    )
    for quote in line.quotes if event.standing != "reported" else ():
        screen.line(f"“{quote}”", "italic", indent=6)


def write_correction(correction: Correction, screen: Screen) -> None:
    title = f"{correction.id} {correction.verdict}{'' if correction.fits else ', and NO LONGER FITS'}"
    screen.line(title, "bold" if correction.fits else "bold yellow", note=correction.document.label)
    for line in timeline.lines(correction.events):
        _write_line(line, screen)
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
    write_candidates(answer.candidates, screen, indent)


def write_candidates(candidates: Sequence[Instrument], screen: Screen, indent: int = 0) -> None:
    for candidate in candidates:
        note = about_candidate(candidate) if candidate.identity.type in INDIAN_TYPES else candidate.key
        screen.line(candidate.label, indent=indent + 2, bullet="? ", note=note)


def _describe(line: timeline.Line) -> str:
    say, event = Translator(), line.event
    until, actors = f" until {event.until}" if event.until else "", "; ".join(one.actor(say) for one in line.sources)
    return f"{event.date or 'Date not given'}: {event.extent(say)} {event.verb(say).lower()}{until} by {actors}"


def print_watched(check: Check) -> None:
    say = Translator()
    counts = "; ".join([check_notes.tally(check, say), *check_notes.rewordings(check, say)])
    print(printable(f"watching {check.source}: {counts}"))


def write_affected(affected: Affected, screen: Screen) -> None:
    screen.heading(f"A watched contract is affected: {affected.source}")
    for finding in affected.findings:
        state = _state(finding.flag or ("unsettled" if finding.verdict == "unsettled" else finding.answer.status))
        screen.item(f"{finding.text}: {state}", *dict.fromkeys(place.provision or "" for place in finding.places))
        screen.line(finding.reason, indent=6)


def write_development(one: Development, screen: Screen) -> None:
    extent = spelt_out(", ".join(one.provisions))
    extent = f"some matters{f' in {extent}' if extent else ''}" if one.partial else extent
    verb = VERBS[one.action] + " in part" * one.is_in_part
    screen.line(f"{one.date or 'Date not given'} {verb}: {one.document.label}", "bold")
    details = [
        extent,
        f"by {one.by.short_label}" if one.by and one.by.key != one.document.key else "",
        f"until {one.until}" if one.until else "",
        "doubtful" * one.doubtful,
        f"as the register {one.register} lists it" if one.register else "",
        "from the built-in catalogue" if one.by and one.by.catalogued and not one.register else "",
    ]
    if any(details):
        screen.line("; ".join(filter(None, details)), indent=11)


def write_hit(hit: Hit, screen: Screen) -> None:
    state = _state(hit.status) if hit.status else ""
    notes = [
        str(hit.document.identity.issued or ""),
        (hit.document.identity.outcome or "").replace("_", " "),
        "stale" * hit.document.stale,
        "" if hit.document.source else "its text is not in this library",
    ]
    if hit.title:
        screen.line(hit.title, "bold", note=", ".join(filter(None, [state, "amended" * hit.is_amended])))
        screen.line(hit.document.label, indent=2, note=", ".join(filter(None, notes)))
    else:
        screen.line(hit.document.label, "bold", note=", ".join(filter(None, [notes[0], state, *notes[1:]])))
    for warning in filter(
        None,
        [
            hit.note,
            "" if hit.named else whose(hit.opinion, Translator()),
            hit.caution(Translator()),
            *(edge.tell(Translator()) for edge in hit.negative[:1]),
        ],
    ):
        screen.line(warning, "yellow", indent=2)
    if hit.is_quoted:
        screen.line(f"{spelt_out(hit.place)}: {hit.snippet}" if hit.place else hit.snippet, indent=2)
    screen.line()


def write_relations(relations: Relations, screen: Screen) -> None:
    subject = " ".join([", ".join(relations.provisions), relations.document.label])
    screen.line(subject, "bold", note=relations.document.source or "its text is not in this library")
    if relations.reason:
        screen.line(relations.reason)
        write_citing(relations, relations.incoming, screen)
    _write_edges("Cites", relations.outgoing, screen)
    if not relations.reason:
        _write_edges("Cited by", relations.incoming, screen)


def _write_edges(direction: str, edges: Sequence[Edge], screen: Screen) -> None:
    for relation in dict.fromkeys([*RELATIONS, *(edge.relation for edge in edges)]):
        group = [edge for edge in edges if edge.relation == relation]
        if group:
            screen.heading(f"{direction}: {RELATIONS.get(relation, relation).lower()}", relation)
        for edge in group:
            screen.item(
                (edge.target if direction == "Cites" else edge.source).label,
                STANDINGS.get(edge.standing or "", ""),
                edge.treatment if edge.treatment and edge.treatment != relation else "",
                "in part" if edge.partial else "",
                ", ".join([*map(spelt_out, edge.provisions[:8]), *["…"] * (len(edge.provisions) > 8)]),
                f"by {edge.by}" if edge.by else "",
                f"in {edge.quoted_from.label}" if edge.quoted_from != edge.source else "",
                f"in {spelt_out(edge.provision)}" if edge.provision else "",
                OBJECTIONS[edge.objection] if edge.objection else "",
                "" if edge.resolved else "unresolved",
            )
