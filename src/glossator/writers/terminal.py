"""A view for people: references grouped by relation, and sentences by role."""

import textwrap
from collections.abc import Iterable
from typing import TextIO

from rich.console import Console
from rich.text import Text

from glossator.document import Document, Reference
from glossator.writers.wording import DOUBTFUL, RELATIONS, ROLES, printable


class Screen:
    """Prints text as text: no markup or escape code in it is obeyed."""

    def __init__(self, stream: TextIO) -> None:
        self._console = Console(file=stream, soft_wrap=True)
        self._console.on_broken_pipe = _raise_broken_pipe  # type: ignore[method-assign]
        self._width = min(self._console.width, 110) if self._console.is_terminal else 110

    def line(self, text: str = "", style: str = "", indent: int = 0, note: str = "", bullet: str = "") -> None:
        """A wrapped paragraph, with a dim `note` in brackets after it."""
        note = f" ({printable(note)})" if note else ""
        margin = " " * indent
        wrapped = textwrap.fill(
            printable(text) + note,
            self._width,
            initial_indent=margin + bullet,
            subsequent_indent=margin + " " * len(bullet),
            break_long_words=False,
            break_on_hyphens=False,
        )
        shown = Text(wrapped, style)
        if note:
            shown.stylize("dim", wrapped.rfind("(", 0, len(wrapped) - len(note) + 3))
        self._console.print(shown)

    def heading(self, text: str, note: str = "") -> None:
        self.line()
        self.line(text, "bold cyan", note=note)

    def item(self, text: str, *notes: str) -> None:
        self.line(text, indent=2, note=", ".join(filter(None, notes)), bullet="- ")


def _raise_broken_pipe() -> None:
    raise BrokenPipeError


def write(documents: Iterable[Document], stream: TextIO) -> None:
    screen = Screen(stream)
    for document in documents:
        screen.line(document.source, "bold", note="Vietnam" if document.jurisdiction == "vn" else "India")
        if document.jurisdiction == "vn":
            _write_references(document, screen)
        else:
            _write_roles(document, screen)
        screen.line()


def _write_references(document: Document, screen: Screen) -> None:
    if not document.references:
        screen.line("No references found.")
    groups: dict[str, dict[tuple[str, bool], list[Reference]]] = {relation: {} for relation in RELATIONS}
    for reference in document.references:
        same = (reference.text.casefold(), reference.partial)
        groups.setdefault(reference.relation, {}).setdefault(same, []).append(reference)
    for relation, group in groups.items():
        if group:
            screen.heading(RELATIONS.get(relation, relation), relation)
        for first, *others in group.values():
            screen.item(
                first.text,
                first.type.replace("_", " "),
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


def _page(document: Document, offset: int) -> str:
    return f"p. {page}" if (page := document.page_at(offset)) else ""


def _doubt(confidence: float) -> str:
    return f"doubtful: {confidence:.0%}" if confidence < DOUBTFUL else ""
