"""How judgments treated a case or a section, for people at a terminal."""

from collections.abc import Sequence

from glossator.answers import Alias, Edge, Instrument, Relations, Status
from glossator.language import Translator
from glossator.writers.terminal import Screen
from glossator.writers.wording import particulars, whose


def write_citing(answer: Status | Relations, edges: Sequence[Edge], screen: Screen) -> None:
    if len(answer.known_as) > 1:
        screen.line(f"Known as: {'; '.join(answer.known_as)}")
    if answer.sections:
        screen.heading("Sections cited", "by how many judgments")
        screen.line(", ".join(f"{one.provision} ({one.judgments})" for one in answer.sections), indent=2)
    _write_group("Negative treatment", [edge for edge in edges if edge.is_negative], screen)
    _write_group("Cited by", [edge for edge in edges if not edge.is_negative], screen)
    if not edges:
        screen.line("No judgment in this library cites it.")
    for other in answer.counterparts:
        _write_group(
            f"Citing its counterpart, {', '.join(other.provisions)} {other.statute.label}", other.citing, screen
        )


def about_candidate(candidate: Instrument) -> str:
    """What tells it from its namesakes."""
    own = candidate.identity
    if own.type == "statute":
        return ""
    number = own.number if own.name and not own.citations else None
    facts = [own.court, number, own.issued or candidate.year or "year not known"]
    return ", ".join(str(fact) for fact in facts if fact)


def write_alias(alias: Alias, screen: Screen) -> None:
    screen.line(f"{alias.alias}: {alias.document.label}", note="" if alias.fits else "NO LONGER FITS")


def _write_group(heading: str, edges: Sequence[Edge], screen: Screen) -> None:
    say = Translator()
    if edges:
        screen.heading(heading)
    for edge in edges:
        screen.item(edge.describe(say), "; ".join(particulars(edge, say)))
        if caution := whose(edge.opinion, say):
            screen.line(f"{caution}:", "yellow", indent=6)
        screen.line(f"“{edge.quote}”", "italic", indent=6)
