"""A dated text as a Word file, in the manner of a văn bản hợp nhất: in Vietnamese, with a footnote for each change."""

import io
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from glossator.language import Translator
from glossator.texts import DatedText, TextNode
from glossator.writers import notes
from glossator.writers.elements import XML_SPACE, Element, Vocabulary, serialized
from glossator.writers.files import WORD_MAKER, word_seal
from glossator.writers.pieces import Piece, cells, pieces, places

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN, _RELATIONS = f"{_SCHEMAS}/wordprocessingml/2006/main", f"{_SCHEMAS}/officeDocument/2006/relationships"
_PROPERTIES = "docProps/app.xml"
_STYLES = Path(__file__).parent / "templates" / "word-styles.xml"
_HEADINGS = {"annex": 1, "part": 1, "chapter": 2, "section": 3, "subsection": 4, "article": 5}
_TEXT_WIDTH = 9071  # in twentieths of a point: A4, less the margins

w = Vocabulary(_MAIN, {"w": _MAIN, "r": _RELATIONS}, qualified=True)
say = Translator("vi")


def render(texts: Sequence[DatedText]) -> bytes:
    footnotes = [_rule(-1, "separator"), _rule(0, "continuationSeparator")]
    body = [block for text in texts for block in _Body(text, footnotes).blocks()]
    section = w(
        "sectPr",
        w("headerReference", type="default", **{f"{{{_RELATIONS}}}id": "header"}),
        w("pgSz", w=11906, h=16838),
        w("pgMar", top=1304, right=1134, bottom=1134, left=1701, header=567, footer=567, gutter=0),
    )
    word_2013 = w("compatSetting", name="compatibilityMode", uri="http://schemas.microsoft.com/office/word", val=15)
    settings = w("settings", w("footnotePr", w("footnote", id=-1), w("footnote", id=0)), w("compat", word_2013))
    parts = {
        "styles": _STYLES.read_bytes(),
        "settings": serialized(settings),
        "footnotes": serialized(w("footnotes", *footnotes)),
        "header": serialized(_header(all(text.complete for text in texts))),
    }
    return _package(serialized(w("document", w("body", *body, section))), parts)


class _Body:
    """One text. Its footnotes are added to `footnotes`, whose first two are the rules above the others."""

    def __init__(self, text: DatedText, footnotes: list[Element]) -> None:
        self._text, self._footnotes = text, footnotes

    def blocks(self) -> Iterator[Element]:
        text = self._text
        yield _paragraph("Title", _run(notes.subject(text)))
        yield _paragraph("Notice", _run(notes.unofficial(say), "Strong"))
        yield _paragraph("Notice", _run(f"{notes.status_on(text.status, text.on, say)}. {text.reason}"))
        if warning := notes.incomplete(text, say):
            yield _paragraph("Notice", _run(warning, "Warning"))
        yield from self._nodes(text.nodes, "Normal")
        if unmarked := sorted(set(range(len(text.changes))).difference(places(text))):
            calls = self._runs([Piece("", "note", index) for index in unmarked])
            yield _paragraph("Normal", _run(say("Other changes"), "Strong"), *calls)
        if text.unapplied:
            yield _paragraph("Heading1", _run(say("Instructions that were not applied")))
        for number, (about, words) in enumerate(notes.unapplied_notes(text, say), 1):
            yield _paragraph("Normal", _run(f"[{number}] ", "Warning"), _run(about))
            if words:
                yield _paragraph("Quote", _run(words))

    def _nodes(self, nodes: Iterable[TextNode], style: str) -> Iterator[Element]:
        for node in nodes:
            if line := pieces(node, say):
                is_heading = node.kind in _HEADINGS and style == "Normal"
                yield _paragraph(f"Heading{_HEADINGS[node.kind]}" if is_heading else style, *self._runs(line))
            if node.kind == "front":
                for child in node.children:
                    is_recital = child.line.endswith((".", ";", ",", ":"))
                    yield from self._nodes([child], style if is_recital else "Letterhead")
            elif node.kind != "table":
                yield from self._nodes(node.children, "Quote" if node.kind == "quotation" else style)
            elif node.children:
                yield self._table(node.children)
                yield _paragraph("Cell")  # Word joins tables that touch, and a cell may not end with one

    def _runs(self, line: Sequence[Piece]) -> Iterator[Element]:
        for previous, piece in pairwise([Piece(""), *line]):
            if piece.role == "note":
                if previous.role == "note":
                    yield _run(" ", "FootnoteReference")  # or notes 1 and 2 would read as 12
                yield self._footnote(piece.target)
            elif piece.role in ("unapplied", "status"):
                yield _run(f"[{piece.text}]", "Warning")
            else:
                yield _run(piece.text)

    def _footnote(self, change: int) -> Element:
        """Word calls a footnote only once, so a change that shows in several places has one in each."""
        number, words = len(self._footnotes) - 1, notes.note(self._text.changes[change], say)
        paragraph = _paragraph("FootnoteText", _raised(w("footnoteRef")), _run(f" {words}"))
        self._footnotes.append(w("footnote", paragraph, id=number))
        return _raised(w("footnoteReference", id=number))

    def _table(self, rows: Sequence[TextNode]) -> Element:
        grid = list(_grid(rows))
        columns = max(sum(cell.columns for cell, _ in row) for row in grid)
        return w(
            "tbl",
            w("tblPr", w("tblStyle", val="TableGrid"), w("tblW", w=5000, type="pct")),
            w("tblGrid", *(w("gridCol", w=_TEXT_WIDTH // columns) for _ in range(columns))),
            *(w("tr", *(self._cell(cell, continued) for cell, continued in row)) for row in grid),
        )

    def _cell(self, cell: TextNode, continued: bool) -> Element:
        spans = w(
            "tcPr",
            w("gridSpan", val=cell.columns) if cell.columns > 1 else None,
            w("vMerge", val="continue" if continued else "restart") if cell.rows > 1 else None,
        )
        blocks = [] if continued else list(self._nodes([cell], "Cell"))
        return w("tc", spans, *(blocks or [_paragraph("Cell")]))


def _grid(rows: Iterable[TextNode]) -> Iterator[list[tuple[TextNode, bool]]]:
    """Word repeats a cell in every row that it spans. Each comes with whether it continues from above."""
    above: dict[int, tuple[TextNode, int]] = {}
    for row in rows:
        waiting, below, placed, column = deque(cells(row)), {}, [], 0
        while waiting or column <= max(above, default=-1):
            if column in above:
                cell, rows_left = above[column]
            else:
                cell = waiting.popleft() if waiting else TextNode("", "cell")
                rows_left = cell.rows
            if rows_left > 1:
                below[column] = (cell, rows_left - 1)
            placed.append((cell, column in above))
            column += cell.columns
        above = below
        yield placed


def _paragraph(style: str, *runs: Element | None) -> Element:
    return w("p", w("pPr", w("pStyle", val=style)), *runs)


def _run(text: str, style: str | None = None) -> Element:
    return w("r", w("rPr", w("rStyle", val=style)) if style else None, w("t", text, **{XML_SPACE: "preserve"}))


def _raised(mark: Element) -> Element:
    return w("r", w("rPr", w("rStyle", val="FootnoteReference")), mark)


def _rule(number: int, kind: str) -> Element:
    return w("footnote", w("p", w("r", w(kind))), type=kind, id=number)


def _header(complete: bool) -> Element:
    warning = None if complete else _run(f"{say('Incomplete')} · ", "Warning")
    page = w("fldSimple", _run("1"), instr="PAGE")
    return w("hdr", _paragraph("Header", _run(f"{say('Unofficial consolidated text')} · "), warning, page))


def _package(document: bytes, parts: dict[str, bytes]) -> bytes:
    """Each of the `parts` has one word for its file, its content type and its relation to the document."""
    office = "application/vnd.openxmlformats-officedocument"
    content_types = {
        "word/document.xml": f"{MEDIA_TYPE}.main+xml",
        _PROPERTIES: f"{office}.extended-properties+xml",
        **{f"word/{name}.xml": f"{office}.wordprocessingml.{name}+xml" for name in parts},
    }
    types, properties = _plain("package/2006/content-types"), _plain("officeDocument/2006/extended-properties")
    listing = types(
        "Types",
        types("Default", Extension="rels", ContentType="application/vnd.openxmlformats-package.relationships+xml"),
        *(types("Override", PartName=f"/{name}", ContentType=kind) for name, kind in content_types.items()),
    )
    members = {
        "[Content_Types].xml": serialized(listing),
        "_rels/.rels": _relations({"officeDocument": "word/document.xml", "extended-properties": _PROPERTIES}),
        _PROPERTIES: serialized(properties("Properties", properties("Application", WORD_MAKER))),
        "word/document.xml": document,
        "word/_rels/document.xml.rels": _relations({name: f"{name}.xml" for name in parts}),
        **{f"word/{name}.xml": content for name, content in parts.items()},
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        for name, content in members.items():
            package.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # undated, so that it repeats
        package.comment = word_seal(package)
    return file.getvalue()


def _relations(targets: dict[str, str]) -> bytes:
    make = _plain("package/2006/relationships")
    each = (make("Relationship", Id=kind, Type=f"{_RELATIONS}/{kind}", Target=name) for kind, name in targets.items())
    return serialized(make("Relationships", *each))


def _plain(schema: str) -> Vocabulary:
    return Vocabulary(f"{_SCHEMAS}/{schema}", {None: f"{_SCHEMAS}/{schema}"})
