"""A check, for people at a terminal."""

from collections.abc import Sequence
from typing import TextIO

from glossator.checks import Check
from glossator.language import Language, Translator
from glossator.writers import check_notes, notes
from glossator.writers.check_notes import Entry
from glossator.writers.pieces import abridged, word_differences
from glossator.writers.terminal import Screen
from glossator.writers.terminal_texts import signed

_STYLES = {"dead": "bold red", "unsettled": "bold yellow", "ok": "green", "waived": ""}
_INDENT = 6


def write(checks: Sequence[Check], stream: TextIO, language: Language = "en") -> None:
    screen, say = Screen(stream), Translator(language)
    for number, check in enumerate(checks):
        if number:
            screen.line()
        screen.line(f"{check.source}: {check_notes.summary(check, say)}", "bold")
        if check.findings:
            screen.line(check_notes.grounds(check, say), "dim")
        if warning := check_notes.stale_warning(check, say):
            screen.line(warning, "yellow")
        for section in check_notes.sections(check, say):
            screen.heading(section.title)
            for entry in section.entries:
                _write_entry(entry, _STYLES[section.kind], screen, say)
        if check.not_legislation:
            screen.heading(check_notes.asides_title(say))
        for aside in check.not_legislation:
            screen.item(aside.text, check_notes.where(aside.places, say))


def _write_entry(entry: Entry, style: str, screen: Screen, say: Translator) -> None:
    finding, ids = entry.first, entry.ids(say)
    wording = check_notes.wording_label(entry.findings, say)
    is_single = len(entry.findings) == 1
    asides = "; ".join(filter(None, [check_notes.where(finding.places, say), ids if is_single else ""]))
    heading = [
        (f"{entry.name}: ", ""),
        (check_notes.state_label(finding, say).upper(), style),
        (f", {wording.upper()}" if wording else "", "yellow"),
        (f" ({asides})" if asides else "", "dim"),
    ]
    screen.passage(heading, indent=2, bullet="- ")
    if ids and not is_single:
        screen.line(ids, "dim", _INDENT)
    if entry.brief_reason:
        screen.line(entry.brief_reason, indent=_INDENT)
    for detail in entry.details(say):
        screen.line(f"{detail.label} {detail.text}", indent=_INDENT)
    for rewriting in entry.rewritings:
        screen.line(notes.rewriting_note(rewriting, say), "yellow", _INDENT)
        if line := abridged(word_differences(rewriting.before, rewriting.after)):
            screen.passage(map(signed, line), _INDENT + 2)
