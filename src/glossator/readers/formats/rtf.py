"""Rich Text Format. The libraries for it drop automatic numbers and keep deleted text, so it is read here."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from glossator.errors import ReadError
from glossator.readers.draft import Draft, Note, Piece
from glossator.readers.formats.word_tables import RowLayout, WordTables

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})|\\(?P<symbol>.)"
    rb"|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_UNSEEN = frozenset(
    b"""fonttbl colortbl stylesheet info pict objdata fldinst header headerl headerr headerf footer footerl footerr
    footerf listtable listoverridetable xe tc sp shprslt nonshppict nonesttables""".split()
)
_CHARACTERS = {
    **dict.fromkeys([b"par", b"line", b"cell", b"nestcell", b"row", b"sect", b"page", b"\n", b"\r"], "\n"),
    **dict.fromkeys([b"tab", b"emspace", b"enspace", b"~"], " "),
    **dict(zip(b"emdash endash lquote rquote ldblquote rdblquote bullet".split(), "—–‘’“”•", strict=True)),
    **dict(zip([b"_", b"-", b"\\", b"{", b"}"], "-\xad\\{}", strict=True)),
}
_PARAGRAPH_ENDS = frozenset([b"par", b"cell", b"nestcell", b"sect", b"page", b"\n", b"\r"])
_CODE_PAGES = {0: "cp1252", 163: "cp1258", 161: "cp1253", 162: "cp1254", 186: "cp1257", 204: "cp1251", 238: "cp1250"}
_DEEPEST = 1000


@dataclass
class _Group:
    output: list[str]
    encoding: str = "cp1252"
    unseen: bool = False
    deleted: bool = False
    hidden: bool = False
    fallback: int = 1
    """How many characters follow each \\u for readers that know no Unicode."""
    table_depth: int = 0
    defines_nested_row: bool = False


@dataclass
class _Tables:
    found: WordTables = field(default_factory=WordTables)
    layouts: dict[bool, RowLayout] = field(default_factory=lambda: {False: RowLayout(), True: RowLayout()})
    """By whether the row is nested. A layout stands before its row's cells or after them, and holds until the next."""

    def follow(self, group: _Group, word: bytes, number: int, place: int) -> None:
        if group.unseen and not group.defines_nested_row:
            return
        layout = self.layouts[group.defines_nested_row]
        if word in (b"pard", b"itap"):
            group.table_depth = number
        elif word == b"intbl":
            group.table_depth = max(1, group.table_depth)
        elif word == b"trowd":
            self.layouts[group.defines_nested_row] = RowLayout()
        elif word == b"trleft":
            layout.left = number
        elif word == b"clmrg":
            layout.continues[len(layout.rights)] = "left"
        elif word == b"clvmrg":
            layout.continues.setdefault(len(layout.rights), "above")
        elif word == b"cellx":
            layout.rights.append(number)
        elif word in (b"row", b"nestrow"):
            self.found.end_row(place, layout)
        elif word in _PARAGRAPH_ENDS and not group.deleted:
            depth = {b"cell": 1, b"nestcell": max(2, group.table_depth)}.get(word, group.table_depth)
            self.found.end_paragraph(place, depth, ends_cell=word in (b"cell", b"nestcell"))


def read(data: bytes) -> Draft:
    draft = Draft()
    body: list[str] = []
    groups, tables = [_Group(body)], _Tables()
    fonts: dict[int, str] = {}
    font = default_font = to_skip = at = 0
    optional = False  # after \*, which marks a destination that a reader may ignore

    while token := _TOKEN.search(data, at):
        at, group, word, text = token.end(), groups[-1], token["word"], ""
        number = int(token["number"]) if token["number"] else None
        if token["brace"] == b"{":
            if len(groups) > _DEEPEST:
                break
            groups.append(replace(group))
        elif token["brace"]:
            groups.pop()
            to_skip = 0
            if len(groups) <= 1:
                draft.add_paragraphs(_with_marks(body, tables.found))
                return draft
            if group.output is not groups[-1].output and not group.unseen and not group.deleted:
                groups[-1].output.append(draft.anchor(Note(str(len(draft.notes) + 1), _join(group.output))))
        elif token["text"] or token["hex"]:
            raw = token["text"] or bytes.fromhex(token["hex"].decode())
            text, to_skip = codecs.decode(raw[to_skip:], group.encoding, "replace"), max(0, to_skip - len(raw))
        elif word == b"footnote":
            group.output = []
        elif word == b"bin":
            at += max(0, number or 0)
        elif word == b"nesttableprops" and not group.unseen:
            group.unseen = group.defines_nested_row = True
        elif word in _UNSEEN or (optional and word not in (b"shpinst", b"ud")):
            group.unseen = True
        elif word == b"u" and number is not None:
            text, to_skip = chr(number % 0x10000), group.fallback
        elif word == b"uc":
            group.fallback = max(0, number or 0)
        elif word == b"deff":
            default_font = number or 0
        elif word == b"fcharset":
            fonts[font] = _CODE_PAGES.get(number or 0, groups[0].encoding)
        elif word == b"ansicpg" and f"cp{number}" in _CODE_PAGES.values():
            groups[0].encoding = group.encoding = f"cp{number}"
        elif word in (b"f", b"plain"):
            font = default_font if number is None else number
            group.encoding = fonts.get(font, groups[0].encoding)
            if word == b"plain":
                group.deleted = group.hidden = False
        elif word == b"deleted":
            group.deleted = number != 0
        elif word == b"v":
            group.hidden = number != 0
        else:
            text = _CHARACTERS.get(word or token["symbol"], "")
        optional = token["symbol"] == b"*"
        if text and not (group.unseen or group.deleted or group.hidden):
            group.output.append(text)
        if group.output is body and (control := word or token["symbol"]):
            tables.follow(group, control, number or 0, len(body))
    raise ReadError("the RTF file is truncated or damaged")


def _with_marks(body: list[str], tables: WordTables) -> Iterator[Piece]:
    start = 0
    for place, mark in tables.finish():
        yield _join(body[start:place])
        yield mark
        start = place
    yield _join(body[start:])


def _join(pieces: list[str]) -> str:
    """\\u gives UTF-16 units, so a character beyond them arrives in two halves."""
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
