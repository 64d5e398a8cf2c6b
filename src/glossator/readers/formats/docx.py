"""Word's XML formats, with automatic numbering, footnotes, and tracked changes as accepted."""

from collections.abc import Iterator

from glossator.readers.draft import Draft, Note, Piece, without_marks
from glossator.readers.formats import symbols
from glossator.readers.formats.docx_styles import Styles, attribute, is_on, value
from glossator.readers.formats.numbering import Level, Style, WordLists
from glossator.readers.formats.package import Element, Package, local_name, parse_xml
from glossator.readers.grid import End, Grid, GridCell, GridRow, count

_STYLES: dict[str, Style] = {
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "bullet": "bullet",
    "none": "",
}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\xad"}
# Fallback repeats a text box for old versions of Word.
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sectPr", "Fallback", "hdr", "ftr", "annotation"}
_TABLE_ENDS = {"tbl": End.GRID, "tr": End.ROW, "tc": End.CELL}


def read(package: Package) -> Draft:
    main = min(name for name in package.names if name.startswith("word/document") and name.endswith(".xml"))
    parts = [package.xml(f"word/{name}.xml") for name in ("styles", "numbering", "footnotes", "endnotes")]
    return _Reader(*parts).read(package.xml(main))


def read_flat(data: bytes) -> Draft:
    """A "Word XML document", which holds every part in one tree."""
    root = parse_xml(data)
    return _Reader(root, root, root).read(root)


def _levels(parent: Element) -> dict[int, Level]:
    return {
        int(attribute(level, "ilvl") or 0): Level(
            value(level, "lvlText") or "",
            _STYLES.get(value(level, "numFmt") or "", "1"),
            int(value(level, "start") or 0),
            int(value(level, "lvlRestart") or Level.restarted_by),
            is_on(level.find("{*}isLgl")),
        )
        for level in parent.iter("{*}lvl")
    }


def _lists(numbering: Element) -> WordLists:
    definitions = {attribute(node, "abstractNumId"): node for node in numbering.iter("{*}abstractNum")}
    by_style = {value(node, "styleLink"): node for node in definitions.values() if value(node, "styleLink")}
    lists = WordLists()
    for instance in numbering.iter("{*}num"):
        definition = definitions.get(value(instance, "abstractNumId"))
        if definition is not None:
            definition = by_style.get(value(definition, "numStyleLink"), definition)
            restarts = {
                int(attribute(override, "ilvl") or 0): int(start)
                for override in instance.iter("{*}lvlOverride")
                if (start := value(override, "startOverride"))
            }
            lists.define(attribute(instance, "numId"), definition, _levels(definition) | _levels(instance), restarts)
    return lists


class _Reader:
    def __init__(self, styles: Element, numbering: Element, *notes: Element) -> None:
        self.draft = Draft()
        self.lists = _lists(numbering)
        self.styles = Styles(styles)
        self.table_style: str | None = None
        self.notes = {
            (f"{local_name(note)}Reference", attribute(note, "id")): note
            for part in notes
            for note in part.iter("{*}footnote", "{*}endnote")
        }

    def read(self, document: Element) -> Draft:
        for body in document.iter("{*}body"):
            self.draft.add_paragraphs(self._text(body))
        return self.draft

    def _text(self, parent: Element, style: str | None = None, font: str = "") -> Iterator[Piece]:
        """`style` is that of the paragraph around, and `font` that of the run."""
        for node in parent:
            name = local_name(node)
            if name == "t":
                yield symbols.shown((node.text or "").replace("\n", " "), font)
            elif name == "r":
                look = self.styles.look(node.find("{*}rPr"), style, self.table_style)
                yield from () if look.hidden else self._text(node, style, look.font)
            elif name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name == "sym":
                yield symbols.sign(int(attribute(node, "char") or "0", 16), attribute(node, "font") or font)
            elif name == "p":
                yield from self._paragraph(node)
            elif name in ("footnoteReference", "endnoteReference", "footnote", "endnote"):
                note = self.notes.pop((name, attribute(node, "id")), node)
                yield self.draft.anchor(Note(str(len(self.draft.notes) + 1), without_marks(self._within(note, None))))
            elif name in _UNSEEN or (name == "tr" and node.find("{*}trPr/{*}del") is not None):
                continue
            elif name in _TABLE_ENDS:
                yield Grid() if name == "tbl" else _row(node) if name == "tr" else _cell(node)
                yield from self._within(node, value(node, "tblPr/tblStyle")) if name == "tbl" else self._text(node)
                yield _TABLE_ENDS[name]
            else:
                yield "\n" * (name == "txbxContent")
                yield from self._text(node, style, font)

    def _within(self, parent: Element, table_style: str | None) -> Iterator[Piece]:
        """A table's style does not reach into a table or a note inside it."""
        outer, self.table_style = self.table_style, table_style
        yield from self._text(parent)
        self.table_style = outer

    def _paragraph(self, paragraph: Element) -> Iterator[Piece]:
        style, mark = self.styles.of_paragraph(paragraph), paragraph.find("{*}pPr/{*}rPr")
        # A paragraph whose mark was deleted runs on into the next.
        ends = mark is None or (mark.find("{*}del") is None and mark.find("{*}moveFrom") is None)
        pieces = list(self._text(paragraph, style))
        label = self._label(paragraph, style) if ends or any(pieces) else ""
        # A hidden paragraph is counted, which is how Word skips a number.
        if label and (any(pieces) or not self.styles.look(mark, style, self.table_style).hidden):
            yield label
        yield from pieces
        yield "\n" * ends

    def _label(self, paragraph: Element, style: str | None) -> str:
        """A paragraph is numbered directly, by its style, or by a style on which that one is based."""
        instance = depth = None
        for source in (paragraph, *self.styles.chain(style)):
            if (numbering := source.find("{*}pPr/{*}numPr")) is not None:
                instance, depth = instance or value(numbering, "numId"), depth or value(numbering, "ilvl")
        return self.lists.label(instance, int(depth or 0))


def _row(row: Element) -> GridRow:
    return GridRow(count(value(row, "trPr/gridBefore"), default=0))


def _cell(cell: Element) -> GridCell:
    # Word 2003 wrote "vmerge" and "hmerge". A merge with no value continues.
    properties = {local_name(node).lower(): attribute(node) or "continue" for node in cell.iterfind("{*}tcPr/*")}
    left, above = (properties.get(merge) == "continue" for merge in ("hmerge", "vmerge"))
    return GridCell(count(properties.get("gridspan")), continues="left" if left else "above" if above else None)
