"""A dated text as a page shows it: a flat run of lines, so that a browser can lay out only those in view."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup, escape

from glossator.language import Translator
from glossator.texts import DatedText, TextNode
from glossator.writers.amendments import with_missing_articles
from glossator.writers.marking import Mark, MarkedText
from glossator.writers.pieces import HEADED, cells, walk
from glossator.writers.reference_marks import Link, dated_marks, unlinked

_LONGEST_HEADING = 250  # characters; a longer first line is the text of an article that has no heading
_RECITAL = "Căn cứ"
_CHANGED, _DELETED = Markup("<mark>{}</mark>"), Markup('<del class="gap"></del>')


@dataclass(frozen=True, slots=True)
class Line:
    node: TextNode
    element: str
    classes: str
    html: Markup
    provision: str | None
    """The smallest that holds it."""
    changes: tuple[int, ...]
    """The indexes in the text's `changes` of those that wrote it or its words."""
    rows: tuple[tuple[str, tuple[tuple[TextNode, tuple["Line", ...]], ...]], ...] = ()
    """Of a table: each row's id and cells, and each cell's lines."""


@dataclass(frozen=True, slots=True)
class Heading:
    """An entry of the outline."""

    node: TextNode
    amended: bool
    unapplied: bool
    """Both are true of an article or an annex if they are of anything in it."""

    @property
    def title(self) -> str:
        """None of it, if it is the article's text."""
        words = "".join(words.text for words in self.node.words)
        return words if len(words) < _LONGEST_HEADING else ""


@dataclass(frozen=True, slots=True)
class DatedView:
    text: DatedText
    lines: tuple[Line, ...]
    outline: tuple[Heading, ...]
    prefix: str = ""
    """Keeps apart the ids of several texts on one page."""


def dated_view(text: DatedText, say: Translator, link: Link = unlinked, prefix: str = "") -> DatedView:
    nodes = with_missing_articles(text)
    lines = _Writer(dated_marks(text, say, link, prefix)).lines(nodes, None, quoted=False, rewritten=False)
    return DatedView(text, tuple(lines), tuple(_outline(nodes)), prefix)


@dataclass(frozen=True, slots=True)
class _Writer:
    references: Mapping[str, Sequence[Mark]]

    def lines(self, nodes: Iterable[TextNode], outer: str | None, quoted: bool, rewritten: bool) -> Iterator[Line]:
        for node in nodes:
            provision, is_new = node.citation or outer, rewritten or bool(node.changes)
            if node.kind == "document":  # what names the whole text is told above it
                node = replace(node, unapplied=())
            line = self._line(node, provision, quoted, is_new)
            if node.kind == "table":
                rows = ((row.id, tuple(self._cells(row, provision))) for row in node.children)
                yield replace(line, rows=tuple(rows))
                continue
            if line.html or node.citation or node.changes or node.unapplied:
                yield line
            inner = self.lines(node.children, provision, quoted or node.kind == "quotation", is_new)
            yield from _with_letterhead(list(inner)) if node.kind == "front" else inner

    def _cells(self, row: TextNode, provision: str | None) -> Iterator[tuple[TextNode, tuple[Line, ...]]]:
        for cell in cells(row):
            marks = replace(cell, id=f"{cell.id}__notes", children=())
            yield cell, tuple(self.lines([*cell.children, marks], provision, quoted=False, rewritten=False))

    def _line(self, node: TextNode, provision: str | None, quoted: bool, rewritten: bool) -> Line:
        html = self._words(node)
        if node.number:
            html = escape(node.number) + " " + html if html else escape(node.number)
        is_heading = node.kind in HEADED and not quoted and 0 < len(node.line) < _LONGEST_HEADING
        element = ("h3" if node.kind == "article" else "h2") if is_heading else "p" if html else "div"
        classes = node.kind + " quoted" * quoted + " rewritten" * rewritten + " ended" * node.repealed
        changes = dict.fromkeys([*node.changes, *(words.change for words in node.words if words.change is not None)])
        return Line(node, element, classes, html, provision, tuple(changes))

    def _words(self, node: TextNode) -> Markup:
        """With their references, what an amendment wrote, and a sign where it deleted."""
        plain = "".join(words.text for words in node.words)
        if node.id not in self.references and all(words.change is None for words in node.words):
            return escape(plain)
        marked, runs, start = MarkedText(plain, (), self.references.get(node.id, ())), [], 0
        for words in node.words:
            html = marked.html(start, start := start + len(words.text))
            runs.append(html if words.change is None else _CHANGED.format(html) if html else _DELETED)
        return Markup().join(runs)


def _with_letterhead(front: Sequence[Line]) -> Iterator[Line]:
    """The lines above the recitals repeat what the page's heading says, so they are set small."""
    recitals = next((at for at, line in enumerate(front) if line.node.line.startswith(_RECITAL)), 0)
    yield from (replace(line, classes=f"{line.classes} letterhead") for line in front[:recitals])
    yield from front[recitals:]


def _outline(nodes: Iterable[TextNode]) -> Iterator[Heading]:
    for node in nodes:
        if node.kind in HEADED:
            own = [node, *walk(child for child in node.children if child.kind not in HEADED)]
            amended = any(one.changes or any(words.change is not None for words in one.words) for one in own)
            yield Heading(node, amended, any(one.unapplied for one in own))
        if node.kind in (*HEADED, "document"):
            yield from _outline(node.children)
