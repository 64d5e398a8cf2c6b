"""Word's XML formats, with automatic numbering, footnotes, and tracked changes as accepted."""

from collections.abc import Iterator

from glossator.readers.draft import Draft, Note, Piece, without_marks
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


def _attribute(element: Element | None, name: str = "val") -> str | None:
    """By local name, since Word has had three namespaces for the same vocabulary."""
    items = [] if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)


def _value(element: Element, path: str) -> str | None:
    return _attribute(element.find("/".join(f"{{*}}{step}" for step in path.split("/"))))


def _levels(parent: Element) -> dict[int, Level]:
    return {
        int(_attribute(level, "ilvl") or 0): Level(
            _value(level, "lvlText") or "",
            _STYLES.get(_value(level, "numFmt") or "", "1"),
            int(_value(level, "start") or 0),
        )
        for level in parent.iter("{*}lvl")
    }


def _lists(numbering: Element) -> WordLists:
    definitions = {_attribute(node, "abstractNumId"): node for node in numbering.iter("{*}abstractNum")}
    by_style = {_value(node, "styleLink"): node for node in definitions.values() if _value(node, "styleLink")}
    lists = WordLists()
    for instance in numbering.iter("{*}num"):
        definition = definitions.get(_value(instance, "abstractNumId"))
        if definition is not None:
            definition = by_style.get(_value(definition, "numStyleLink"), definition)
            restarts = {
                int(_attribute(override, "ilvl") or 0): int(start)
                for override in instance.iter("{*}lvlOverride")
                if (start := _value(override, "startOverride"))
            }
            lists.define(_attribute(instance, "numId"), definition, _levels(definition) | _levels(instance), restarts)
    return lists


class _Reader:
    def __init__(self, styles: Element, numbering: Element, *notes: Element) -> None:
        self.draft = Draft()
        self.lists = _lists(numbering)
        self.styles = {_attribute(style, "styleId"): style for style in styles.iter("{*}style")}
        self.notes = {
            (f"{local_name(note)}Reference", _attribute(note, "id")): note
            for part in notes
            for note in part.iter("{*}footnote", "{*}endnote")
        }

    def read(self, document: Element) -> Draft:
        for body in document.iter("{*}body"):
            self.draft.add_paragraphs(self._text(body))
        return self.draft

    def _text(self, parent: Element) -> Iterator[Piece]:
        for node in parent:
            name = local_name(node)
            if name == "t":
                yield (node.text or "").replace("\n", " ")
            elif name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name == "p":
                # A paragraph whose mark was deleted runs on into the next.
                ends = node.find("{*}pPr/{*}rPr/{*}del") is None and node.find("{*}pPr/{*}rPr/{*}moveFrom") is None
                pieces = list(self._text(node))
                yield self._label(node) if ends or any(pieces) else ""
                yield from pieces
                yield "\n" * ends
            elif name in ("footnoteReference", "endnoteReference", "footnote", "endnote"):
                note = self.notes.pop((name, _attribute(node, "id")), node)
                yield self.draft.anchor(Note(str(len(self.draft.notes) + 1), without_marks(self._text(note))))
            elif name in _UNSEEN or _is_hidden(node, name):
                continue
            elif name in _TABLE_ENDS:
                yield Grid() if name == "tbl" else _row(node) if name == "tr" else _cell(node)
                yield from self._text(node)
                yield _TABLE_ENDS[name]
            else:
                yield "\n" * (name == "txbxContent")
                yield from self._text(node)

    def _label(self, paragraph: Element) -> str:
        """A paragraph is numbered directly, by its style, or by a style on which that one is based."""
        instance = depth = None
        source: Element | None = paragraph
        for _ in range(20):  # a damaged file may base a style on itself
            if source is None:
                break
            instance = instance or _value(source, "pPr/numPr/numId")
            depth = depth or _value(source, "pPr/numPr/ilvl")
            source = self.styles.get(_value(source, "pPr/pStyle") or _value(source, "basedOn"))
        return self.lists.label(instance, int(depth or 0))


def _row(row: Element) -> GridRow:
    return GridRow(count(_value(row, "trPr/gridBefore"), default=0))


def _cell(cell: Element) -> GridCell:
    # Word 2003 wrote "vmerge" and "hmerge". A merge with no value continues.
    properties = {local_name(node).lower(): _attribute(node) or "continue" for node in cell.iterfind("{*}tcPr/*")}
    left, above = (properties.get(merge) == "continue" for merge in ("hmerge", "vmerge"))
    return GridCell(count(properties.get("gridspan")), continues="left" if left else "above" if above else None)


def _is_hidden(node: Element, name: str) -> bool:
    if name == "tr":
        return node.find("{*}trPr/{*}del") is not None
    vanish = node.find("{*}rPr/{*}vanish") if name == "r" else None
    return vanish is not None and _attribute(vanish) not in ("0", "false", "off")
