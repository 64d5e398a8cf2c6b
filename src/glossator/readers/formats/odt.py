"""OpenDocument text, with automatic numbering, footnotes, and tracked changes as accepted."""

from collections.abc import Iterator
from typing import NamedTuple

from glossator.readers.draft import Draft, Note, Piece, without_marks
from glossator.readers.formats import symbols
from glossator.readers.formats.numbering import STYLES, Counters, Level
from glossator.readers.formats.package import Element, Package, local_name
from glossator.readers.grid import End, Grid, GridCell, GridRow, count

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_FONT_FAMILY = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}font-family"
_FACE_FAMILY = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}font-family"
_IS_LEGAL = "{urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0}is-legal"
_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text"}
_LONGEST_CHAIN = 20  # a damaged file may base a style on itself
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
# Deleted text is kept in tracked-changes, outside the body. `number` is a cached label, which is computed here.
_UNSEEN = {"tracked-changes", "annotation", "number", "binary-data", "title", "desc", "table-of-content-source"}
# The places that a merged cell covers are `covered-table-cell`s, which are no cells here.
_TABLE_ENDS = {"table": End.GRID, "table-row": End.ROW, "table-cell": End.CELL}


def read(package: Package) -> Draft:
    content = package.xml("content.xml")
    reader = _Reader(package.xml("styles.xml"), content)
    for body in content.iterfind("{*}body/{*}text"):
        reader.draft.add_paragraphs(reader.text(body, _Look()))
    return reader.draft


def _levels(list_style: Element) -> dict[int, Level]:
    levels = {}
    for level in list_style:
        depth = min(9, int(level.get(f"{_TEXT}level", "1")))
        shown = range(max(1, depth - int(level.get(f"{_TEXT}display-levels", "1")) + 1), depth + 1)
        pattern = ".".join(f"%{place}" for place in shown)
        bullet = level.get(f"{_TEXT}bullet-char")
        levels[depth - 1] = Level(
            bullet or level.get(f"{_STYLE}num-prefix", "") + pattern + level.get(f"{_STYLE}num-suffix", ""),
            "bullet" if bullet else STYLES.get(level.get(f"{_STYLE}num-format", ""), "1"),
            int(level.get(f"{_TEXT}start-value", "1")),
            legal=level.get(_IS_LEGAL) == "true",
        )
    return levels


def _cell(cell: Element) -> GridCell:
    """A repeated cell has its words in the text once, so it is one cell across its repeats."""
    columns, repeats, rows = (
        count(cell.get(f"{_TABLE}number-{name}")) for name in ("columns-spanned", "columns-repeated", "rows-spanned")
    )
    return GridCell(columns * repeats, rows)


class _Look(NamedTuple):
    """What decides the words that a text shows."""

    hidden: bool = False
    font: str = ""

    def shown(self, text: str | None) -> str:
        return "" if self.hidden or not text else symbols.shown(text.replace("\n", " "), self.font)


def _is_unseen(node: Element, name: str) -> bool:
    if name == "section":
        return bool(node.get(f"{_TEXT}display") == "none" or node.get(f"{_TEXT}is-hidden") == "true")
    if name in ("p", "h"):
        return any(field.get(f"{_TEXT}is-hidden") == "true" for field in node.iterchildren(f"{_TEXT}hidden-paragraph"))
    return not name or name in _UNSEEN or (name == "hidden-text" and node.get(f"{_TEXT}is-hidden") == "true")


class _Reader:
    def __init__(self, *parts: Element) -> None:
        self.draft = Draft()
        self.list_styles = {
            style.get(f"{_STYLE}name", "Outline"): _levels(style)
            for part in parts
            for style in part.iter(f"{_TEXT}list-style", f"{_TEXT}outline-style")
        }
        self.styles = {
            (style.get(f"{_STYLE}family"), style.get(f"{_STYLE}name")): style
            for part in parts
            for style in part.iter(f"{_STYLE}style")
        }
        self.faces = {
            face.get(f"{_STYLE}name"): face.get(_FACE_FAMILY)
            for part in parts
            for face in part.iter(f"{_STYLE}font-face")
        }
        self.counters: dict[str | None, Counters] = {"Outline": Counters()}  # by list id and by style
        self.open_lists: list[tuple[dict[int, Level], Counters]] = []

    def text(self, parent: Element, look: _Look) -> Iterator[Piece]:
        yield look.shown(parent.text)
        for node in parent:
            name = local_name(node)
            if name in _CHARACTERS:
                yield "" if look.hidden else _CHARACTERS[name]
            elif _is_unseen(node, name) or (look.hidden and name in ("note", "frame")):
                pass
            elif name == "note":
                body = (piece for part in node.iterfind("{*}note-body") for piece in self.text(part, _Look()))
                yield self.draft.anchor(Note(node.findtext("{*}note-citation", ""), without_marks(body)))
            elif name == "list":
                self.open_lists.append(self.open_lists[-1] if self.open_lists else self._start_list(node))
                yield from self.text(node, look)
                self.open_lists.pop()
            elif name in _TABLE_ENDS:
                yield Grid() if name == "table" else GridRow() if name == "table-row" else _cell(node)
                yield from self.text(node, look)
                yield _TABLE_ENDS[name]
            else:
                label = self._label(node, name)
                if label and self._look(node[0] if name == "list-item" else node, look).hidden:
                    label = ""
                yield "\n" if name == "text-box" else label
                yield from self.text(node, self._look(node, look))
                yield "\n" * (name in ("p", "h"))
            yield look.shown(node.tail)

    def _look(self, node: Element, around: _Look) -> _Look:
        """The nearest style that speaks decides, so a span may show words in a hidden paragraph."""
        family, name = _FAMILIES.get(local_name(node)), node.get(f"{_TEXT}style-name")
        display = font = None
        for _ in range(_LONGEST_CHAIN):
            if (style := self.styles.get((family, name))) is None:
                break
            for own in style.iterchildren(f"{_STYLE}text-properties"):
                display = display or own.get(f"{_TEXT}display")
                font = font or self.faces.get(own.get(f"{_STYLE}font-name")) or own.get(_FONT_FAMILY)
            name = style.get(f"{_STYLE}parent-style-name")
        return _Look(display == "none" if display else around.hidden, font.strip("'") if font else around.font)

    def _start_list(self, node: Element) -> tuple[dict[int, Level], Counters]:
        style = node.get(f"{_TEXT}style-name", "")
        continued = node.get(f"{_TEXT}continue-list") or (node.get(f"{_TEXT}continue-numbering") == "true" and style)
        counters = self.counters.get(continued or "") or Counters()
        self.counters[style or None] = self.counters[node.get(_XML_ID)] = counters
        return self.list_styles.get(style, {}), counters

    def _label(self, node: Element, name: str) -> str:
        if name == "list-item" and self.open_lists and len(node) and local_name(node[0]) != "list":
            (levels, counters), depth = self.open_lists[-1], len(self.open_lists) - 1
        elif name == "h" and not self.open_lists and node.get(f"{_TEXT}is-list-header") != "true":
            levels, counters = self.list_styles.get("Outline", {}), self.counters["Outline"]
            depth = int(node.get(f"{_TEXT}outline-level", "1")) - 1
        else:
            return ""
        if start := node.get(f"{_TEXT}start-value"):
            counters.restart(depth, int(start))
        return counters.label(levels, depth)
