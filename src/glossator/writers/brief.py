"""A brief for the terminal and as Markdown."""

import re
from typing import TextIO

from glossator.briefs import Authority, Brief, Extract, Section
from glossator.language import Translator
from glossator.writers.brief_notes import OUTCOMES, label, remarks
from glossator.writers.terminal import Screen
from glossator.writers.wording import describe, printable, verdict_by

_NONE_FOUND = "None found."
_SAY = Translator()


def write_terminal(brief: Brief, stream: TextIO) -> None:
    screen = Screen(stream)
    screen.line(brief.identity.title or brief.source, "bold")
    screen.line(describe(brief.identity))
    screen.line(f"Outcome: {OUTCOMES[brief.outcome]}", "bold")
    for section in brief.sections:
        screen.heading(section.title, section.author or "")
        if section.caution:
            screen.line(section.caution, "yellow", indent=2)
        for extract in section.extracts:
            opening = label(section, extract, _SAY)
            spans = [
                (opening and f"{opening} ", "bold"),
                (extract.text, ""),
                (f" ({extract.place})", "dim"),
                (f" [{extract.caution}]" if extract.caution else "", "yellow"),
            ]
            screen.passage(spans, indent=2, bullet="- ")
        for remark in remarks(brief, section, _SAY):
            screen.line(remark, "dim", indent=2)
    screen.heading("Authorities", f"and {brief.more_authorities} more" if brief.more_authorities else "")
    for authority in brief.authorities:
        screen.item(f"{verdict_by(authority, _SAY)}: {authority.name}", authority.place or "")
    if not brief.authorities:
        screen.line(_NONE_FOUND, "dim", indent=2)
    screen.line()


def write_markdown(brief: Brief, stream: TextIO) -> None:
    lines = [f"# {_literal(brief.identity.title or brief.source)}", "", _literal(describe(brief.identity))]
    lines += ["", f"**Outcome: {OUTCOMES[brief.outcome]}**"]
    for section in brief.sections:
        lines += ["", f"## {section.title}" + (f" ({_literal(section.author)})" if section.author else "")]
        lines += ["", f"**{section.caution}**"] if section.caution else []
        lines += ["", *(_bullet(section, extract) for extract in section.extracts)] if section.extracts else []
        lines += [line for remark in remarks(brief, section, _SAY) for line in ("", remark)]
    lines += ["", "## Authorities", ""]
    if brief.authorities:
        lines += ["| Authority | Treatment | Where |", "|---|---|---|"]
    lines += list(map(_row, brief.authorities)) or [_NONE_FOUND]
    lines += ["", f"And {brief.more_authorities} more."] if brief.more_authorities else []
    stream.write("\n".join(lines) + "\n\n")


def _row(authority: Authority) -> str:
    return f"| {_literal(authority.name)} | {_literal(verdict_by(authority, _SAY))} | {authority.place} |"


def _bullet(section: Section, extract: Extract) -> str:
    opening = label(section, extract, _SAY)
    parts = [opening and f"**{opening}**", _literal(extract.text), f"({extract.place})"]
    return " ".join(filter(None, ["-", *parts, extract.caution and f"*{extract.caution}*"]))


def _literal(text: str) -> str:
    """Escaped, so that a judgment's text cannot become a link, a picture or HTML."""
    return re.sub(r"[\\`*_\[\]<>|#&~$!]|^[-+=]|(?<=^\d)\.|(?<=^\d\d)\.|(?<=\w):(?=//)", r"\\\g<0>", printable(text))
