"""OpenDocument text, with automatic numbering, footnotes, and tracked changes as accepted."""

from collections.abc import Iterator

from glossator.errors import ReadError
from glossator.readers.draft import Draft, Note, Piece, without_marks
from glossator.readers.formats.numbering import STYLES, Counters, Level
from glossator.readers.formats.package import Element, Package, local_name
from glossator.readers.grid import End, Grid, GridCell, GridRow, count

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
# Deleted text is kept in tracked-changes, outside the body. `number` is a cached label, which is computed here.
_UNSEEN = {"tracked-changes", "annotation", "number", "binary-data", "title", "desc", "table-of-content-source"}
# The places that a merged cell covers are `covered-table-cell`s, which are no cells here.
_TABLE_ENDS = {"table": End.GRID, "table-row": End.ROW, "table-cell": End.CELL}


def read(package: Package) -> Draft:
    if b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise ReadError("the OpenDocument file is password-protected")
    content = package.xml("content.xml")
    reader = _Reader(package.xml("styles.xml"), content)
    for body in content.iterfind("{*}body/{*}text"):
        reader.draft.add_paragraphs(reader.text(body))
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
        )
    return levels


def _cell(cell: Element) -> GridCell:
    """A repeated cell has its words in the text once, so it is one cell across its repeats."""
    columns, repeats, rows = (
        count(cell.get(f"{_TABLE}number-{name}")) for name in ("columns-spanned", "columns-repeated", "rows-spanned")
    )
    return GridCell(columns * repeats, rows)


class _Reader:
    def __init__(self, *parts: Element) -> None:
        self.draft = Draft()
        self.list_styles = {
            style.get(f"{_STYLE}name", "Outline"): _levels(style)
            for part in parts
            for style in part.iter(f"{_TEXT}list-style", f"{_TEXT}outline-style")
        }
        self.hidden_styles = {
            style.get(f"{_STYLE}name")
            for part in parts
            for style in part.iterfind(f".//{_STYLE}text-properties[@{_TEXT}display='none']/..")
        }
        self.counters: dict[str | None, Counters] = {"Outline": Counters()}  # by list id and by style
        self.open_lists: list[tuple[dict[int, Level], Counters]] = []

    def text(self, parent: Element) -> Iterator[Piece]:
        yield (parent.text or "").replace("\n", " ")
        for node in parent:
            name = local_name(node)
            if name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name == "note":
                body = without_marks(piece for part in node.iterfind("{*}note-body") for piece in self.text(part))
                yield self.draft.anchor(Note(node.findtext("{*}note-citation", ""), body))
            elif name == "list":
                self.open_lists.append(self.open_lists[-1] if self.open_lists else self._start_list(node))
                yield from self.text(node)
                self.open_lists.pop()
            elif name in _TABLE_ENDS:
                yield Grid() if name == "table" else GridRow() if name == "table-row" else _cell(node)
                yield from self.text(node)
                yield _TABLE_ENDS[name]
            elif name and name not in _UNSEEN and node.get(f"{_TEXT}style-name", "") not in self.hidden_styles:
                yield "\n" if name == "text-box" else self._label(node, name)
                yield from self.text(node)
                yield "\n" * (name in ("p", "h"))
            yield (node.tail or "").replace("\n", " ")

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
