"""A view for people: references grouped by relation, and sentences by role."""

from collections.abc import Iterable
from typing import TextIO

from rich.console import Console
from rich.text import Text

from glossator.document import Document, Identity, Reference
from glossator.writers.wording import DOUBTFUL, RELATIONS, ROLES, describe, printable, printable_part, verdict

Span = tuple[str, str]
"""A text and its style."""
_COLOURS = {"in_force": "green", "expired": "red", "suspended": "red"}


def status_style(status: str) -> str:
    return f"bold {_COLOURS.get(status, 'yellow')}"


class Screen:
    """Prints text as text: no markup or escape code in it is obeyed.

    Rich only says what the terminal can show. Printing through it would take seconds for a long law.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._console = stream, Console(file=stream)
        self._width = min(self._console.width, 110) if self._console.is_terminal else 110
        self._codes: dict[str, list[str]] = {}

    def line(self, text: str = "", style: str = "", indent: int = 0, note: str = "", bullet: str = "") -> None:
        """A wrapped paragraph, with a dim `note` in brackets after it."""
        self.passage(
            [(printable(text), style), (f" ({printable(note)})" if note else "", f"{style} dim")], indent, bullet
        )
        self._stream.flush()

    def passage(self, spans: Iterable[Span], indent: int = 0, bullet: str = "") -> None:
        """A wrapped paragraph in several styles."""
        spans = [(printable_part(text), style) for text, style in spans if text]
        margin = " " * (indent + len(bullet))
        wrapped = _wrapped("".join(text for text, _ in spans).rstrip(), max(1, self._width - len(margin)))
        shown, start = [], 0
        for text, style in spans:
            shown.append(self._styled(wrapped[start : start + len(text)], style))
            start += len(text)
        lines = "".join(shown).replace("\n", f"\n{margin}")
        self._stream.write(f"{' ' * indent}{bullet}{lines}\n" if wrapped else "\n")

    def _styled(self, text: str, style: str) -> str:
        if not style or self._console.legacy_windows:  # whose console prints escape codes
            return text
        if style not in self._codes:
            with self._console.capture() as sample:
                self._console.print(Text("|", style), end="")
            self._codes[style] = sample.get().split("|")
        opening, closing = self._codes[style]
        return f"{opening}{text}{closing}"

    def heading(self, text: str, note: str = "") -> None:
        self.line()
        self.line(text, "bold cyan", note=note)

    def item(self, text: str, *notes: str) -> None:
        self.line(text, indent=2, note=", ".join(filter(None, notes)), bullet="- ")


def _wrapped(text: str, width: int) -> str:
    """Spaces become line breaks, so that every character keeps its offset. A long word is not broken."""
    lines, start = [], 0
    while len(text) - start > width:
        end = text.rfind(" ", start, start + width + 1)
        if end < 0 and (end := text.find(" ", start)) < 0:
            break
        lines.append(text[start:end])
        start = end + 1
    return "\n".join([*lines, text[start:]])


def write(documents: Iterable[Document], stream: TextIO) -> None:
    screen = Screen(stream)
    for document in documents:
        screen.line(document.source, "bold", note="Vietnam" if document.jurisdiction == "vn" else "India")
        _write_identity(document.identity, screen)
        if document.skipped:
            screen.line(f"Skipped, and so not known: {', '.join(document.skipped)}", "yellow")
        if document.jurisdiction == "vn":
            _write_references(document, screen)
        else:
            _write_roles(document, screen)
            _write_authorities(document, screen)
        screen.line()


def _write_identity(identity: Identity, screen: Screen) -> None:
    if identity.title:
        screen.line(identity.title)
    if facts := describe(identity):
        screen.line(facts)


def _write_references(document: Document, screen: Screen) -> None:
    references = [reference for reference in document.references if reference.type != "internal"]
    if not references:
        screen.line("No references to other documents found.")
    groups: dict[str, dict[tuple[str, bool], list[Reference]]] = {relation: {} for relation in RELATIONS}
    for reference in references:
        same = (reference.targets[0].key or reference.text.casefold(), reference.partial)
        groups.setdefault(reference.relation, {}).setdefault(same, []).append(reference)
    for relation, group in groups.items():
        if group:
            screen.heading(RELATIONS.get(relation, relation), relation)
        for first, *others in group.values():
            cited = list(dict.fromkeys(p for r in (first, *others) for target in r.targets for p in target.provisions))
            named = next((r for r in (first, *others) if r.type != "provision"), first)
            also = [target.number or "" for target in named.targets[1:]]
            name = named.text if named.type != "provision" else named.targets[0].number or named.targets[0].name
            screen.item(
                ", ".join([name or named.text, *also])
                + (f": {', '.join(cited[:12])}" if cited else "")
                + ", …" * (len(cited) > 12),
                (named.targets[0].type or named.type).replace("_", " "),
                "in part" if first.partial else "",
                f"{len(others) + 1} times" if others else "",
                _page(document, first.start),
                _doubt(max(reference.confidence for reference in (first, *others))),
            )


def _write_roles(document: Document, screen: Screen) -> None:
    for role in dict.fromkeys([*ROLES, *(sentence.role or "NONE" for sentence in document.sentences)]):
        sentences = [sentence for sentence in document.sentences if sentence.role == role]
        if sentences:
            screen.heading(ROLES.get(role, role), role)
        for sentence in sentences:
            text = document.text[sentence.start : sentence.end]
            screen.item(text, _page(document, sentence.start), _doubt(sentence.confidence or 0))


def _write_authorities(document: Document, screen: Screen) -> None:
    groups: dict[str, dict[str, Reference]] = {relation: {} for relation in RELATIONS}
    treated = {reference.targets[0] for reference in document.references if reference.treatment}
    for reference in document.references:
        target = reference.targets[0]
        if reference.type == "case" or target.key:
            name = ", ".join(dict.fromkeys(filter(None, [target.name, target.key])))
            if reference.relation != "refers" or target not in treated:
                groups[reference.relation].setdefault(name, reference)
    for relation, group in groups.items():
        if group:
            screen.heading(f"Authorities: {RELATIONS[relation].lower()}", relation)
        for name, first in group.items():
            told = " by ".join(filter(None, [first.treatment and verdict(first).lower(), first.by]))
            screen.item(name, told, first.provision or _page(document, first.start))


def _page(document: Document, offset: int) -> str:
    return f"p. {page}" if (page := document.page_at(offset)) else ""


def _doubt(confidence: float) -> str:
    return f"doubtful: {confidence:.0%}" if confidence < DOUBTFUL else ""
