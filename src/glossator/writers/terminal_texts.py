"""A dated text, and the differences between two dates, for people at a terminal. Colour only repeats the signs."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import TextIO

from glossator.answers import State
from glossator.language import Language, Translator
from glossator.texts import Comparison, DatedText, TextNode
from glossator.writers import notes
from glossator.writers.pieces import (
    CELL_RULE,
    DIFFERENCES,
    HEADED,
    Piece,
    by_provision,
    cells,
    note_numbers,
    pieces,
    unseen_changes,
    walk,
    word_differences,
)
from glossator.writers.terminal import Screen, Span, status_style

_SIGNS = {
    "changed": ("{", "}", "yellow"),
    "removed": ("[-", "-]", "red"),
    "inserted": ("{+", "+}", "green"),
    "unapplied": ("[! ", "]", "bold red"),
    "status": ("[", "]", "bold yellow"),
}


def write_texts(texts: Iterable[DatedText], stream: TextIO, language: Language = "en") -> None:
    screen, say = Screen(stream), Translator(language)
    for text in texts:
        numbers = note_numbers(text)
        _write_top(text, [(text.status, text.on)], screen, say)
        screen.line()
        for indent, line, style in _lines(text.nodes, say):
            screen.passage([_span(piece, numbers, style) for piece in line], indent)
        if numbers:
            screen.heading(say("Notes"))
        for index, number in numbers.items():
            screen.passage([(notes.note(text.changes[index], say), "")], bullet=f"[{number}] ")
        _write_unapplied(text, screen, say)


def write_comparison(comparison: Comparison, stream: TextIO, language: Language = "en") -> None:
    screen, say = Screen(stream), Translator(language)
    _write_top(comparison, zip(comparison.statuses, (comparison.start, comparison.end), strict=True), screen, say)
    if not comparison.differences:
        screen.heading(say("No differences found"))
    for provision, differences, changes in by_provision(comparison):
        screen.heading(provision or say("Outside the provisions"))
        for difference in differences:
            spans = map(signed, word_differences(difference.before, difference.after))
            screen.passage([(f"{say(DIFFERENCES[difference.kind])}: ", "bold"), *spans], indent=2)
        for change in changes:
            screen.passage([(notes.note(change, say), "dim")], indent=2, bullet="- ")
    if unseen := unseen_changes(comparison):
        screen.heading(say("Other changes"))
    for change in unseen:
        screen.item(notes.note(change, say))
    _write_unapplied(comparison, screen, say)


def _write_top(
    answer: DatedText | Comparison, statuses: Iterable[tuple[State, date]], screen: Screen, say: Translator
) -> None:
    screen.line(notes.subject(answer), "bold")
    for status, day in statuses:
        screen.line(notes.status_on(status, day, say), status_style(status))
    if answer.reason:
        screen.line(answer.reason)
    screen.line(notes.unofficial(say), "dim")
    if warning := notes.incomplete(answer, say):
        screen.line()
        screen.line(warning, "bold red", bullet="!!! ")


def _write_unapplied(answer: DatedText | Comparison, screen: Screen, say: Translator) -> None:
    if answer.unapplied:
        screen.heading(say("Instructions that were not applied"))
    for number, (about, words) in enumerate(notes.unapplied_notes(answer, say), 1):
        screen.line(about, bullet=f"[! {number}] ")
        if words:
            screen.line(f"“{words}”", "italic", indent=6)
    screen.line()


def _lines(nodes: Iterable[TextNode], say: Translator, indent: int = 0) -> Iterator[tuple[int, list[Piece], str]]:
    """Each with its indent and its style."""
    for place, node in enumerate(nodes):
        if node.kind == "row":
            yield indent, _row(node, say), ""
            continue
        is_headed = node.kind in HEADED
        if place and (is_headed or node.kind == "closing"):
            yield 0, [], ""
        if line := pieces(node, say):
            yield indent, line, "bold" if is_headed else ""
        if node.children:
            yield from _lines(node.children, say, indent + 2 * (node.kind in ("clause", "point", "quotation")))


def _row(row: TextNode, say: Translator) -> list[Piece]:
    line = [Piece(CELL_RULE.lstrip())]
    for cell in cells(row):
        paragraphs = filter(None, (pieces(node, say) for node in walk([cell])))
        line += [piece for paragraph in paragraphs for piece in (Piece(" "), *paragraph)][1:]
        line.append(Piece(CELL_RULE))
    return line


def _span(piece: Piece, numbers: dict[int, int], style: str) -> Span:
    if piece.role == "plain":
        return piece.text, style
    if piece.role == "note":
        return f"[{numbers[piece.target]}]", "cyan"
    return signed(piece)


def signed(piece: Piece) -> Span:
    opening, closing, style = _SIGNS.get(piece.role, ("", "", ""))
    return f"{opening}{piece.text}{closing}", style
