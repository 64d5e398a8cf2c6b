"""Rich Text Format. The libraries for it drop automatic numbers and keep deleted text, so it is read here."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from glossator.readers.draft import Draft, Note, Piece
from glossator.readers.formats import symbols
from glossator.readers.formats.foreign import damaged
from glossator.readers.formats.rtf_groups import Group, Tables
from glossator.readers.formats.word_tables import WordTables

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})|\\(?P<symbol>.)"
    rb"|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_UNSEEN = frozenset(
    b"""fonttbl colortbl stylesheet info pict objdata header headerl headerr headerf footer footerl footerr
    footerf listtable listoverridetable xe tc sp shprslt nonshppict nonesttables""".split()
)
_CHARACTERS = {
    **dict.fromkeys([b"par", b"line", b"cell", b"nestcell", b"row", b"sect", b"page", b"\n", b"\r"], "\n"),
    **dict.fromkeys([b"tab", b"emspace", b"enspace", b"~"], " "),
    **dict(zip(b"emdash endash lquote rquote ldblquote rdblquote bullet".split(), "—–‘’“”•", strict=True)),
    **dict(zip([b"_", b"-", b"\\", b"{", b"}"], "-\xad\\{}", strict=True)),
}
_CODE_PAGES = {0: "cp1252", 163: "cp1258", 161: "cp1253", 162: "cp1254", 186: "cp1257", 204: "cp1251", 238: "cp1250"}
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{1,5})\s.*?\\f\s*"([^"]*)"', re.DOTALL)
_DEEPEST = 1000


@dataclass
class _Font:
    encoding: str | None = None
    name: str = ""


def read(data: bytes) -> Draft:
    return _Reader().read(data)


class _Reader:
    def __init__(self) -> None:
        self.draft, self.tables = Draft(), Tables()
        self.body: list[str] = []
        self.groups = [Group(self.body)]
        self.fonts: defaultdict[int, _Font] = defaultdict(_Font)
        self.encoding, self.default_font = "cp1252", 0
        self.instruction: list[str] = []
        self.to_skip = 0

    def read(self, data: bytes) -> Draft:
        at, optional = 0, False  # after \*, which marks a destination that a reader may ignore
        while (token := _TOKEN.search(data, at)) and len(self.groups) <= _DEEPEST:
            at, control = token.end(), token["word"] or token["symbol"]
            number = int(token["number"]) if token["number"] else None
            if control == b"bin":
                at += max(0, number or 0)
            if token["brace"]:
                self.to_skip = 0
                if token["brace"] == b"{":
                    self.groups.append(replace(self.groups[-1]))
                elif len(self.groups) > 2:
                    self._close()
                else:
                    self.draft.add_paragraphs(_with_marks(self.body, self.tables.found))
                    return self.draft
            elif not control:
                self._write_bytes(token["text"] or bytes.fromhex(token["hex"].decode()))
            elif self.to_skip and control != b"u":
                self.to_skip -= 1  # a control word counts as one character
            else:
                self._obey(control, number, optional)
            optional = control == b"*"
        raise damaged()

    def _close(self) -> None:
        group = self.groups.pop()
        if group.output is not self.groups[-1].output and not (group.unseen or group.deleted):
            note = Note(str(len(self.draft.notes) + 1), _join(group.output))
            self.groups[-1].output.append(self.draft.anchor(note))

    def _obey(self, control: bytes, number: int | None, optional: bool) -> None:
        group = self.groups[-1]
        if control == b"u" and number is not None:
            self._write(symbols.shown(chr(number % 0x10000), self._font().name))
            self.to_skip = group.fallback
        elif control in _CHARACTERS:
            self._write(_CHARACTERS[control])
        elif not self._enter(group, control, optional):
            self._set(group, control, number)
        if group.output is self.body:
            self.tables.follow(group, control, number or 0, len(self.body))

    def _enter(self, group: Group, word: bytes, optional: bool) -> bool:
        """Follow a word that says where the group's text goes, if it is one."""
        if word == b"footnote":
            group.output = []
        elif word == b"nesttableprops" and not group.unseen:
            group.unseen = group.defines_nested_row = True
        elif word == b"upr":
            group.unseen, group.unseen_in_unicode = True, group.unseen
        elif word == b"ud":
            group.unseen = group.unseen and group.unseen_in_unicode
        elif word == b"fldinst":
            self.instruction = []
            group.unseen, group.instruction = True, self.instruction
        elif word == b"fldrslt" and (symbol := _SYMBOL_FIELD.match("".join(self.instruction))):
            self._write(symbols.sign(int(symbol[1]), symbol[2]))  # Word leaves the result of this field empty
            group.unseen, self.instruction = True, []
        elif word in _UNSEEN or (optional and word != b"shpinst"):
            group.unseen, group.instruction, group.names_fonts = True, None, word == b"fonttbl"
        else:
            return False
        return True

    def _set(self, group: Group, word: bytes, number: int | None) -> None:
        if word == b"uc":
            group.fallback = max(0, number or 0)
        elif word == b"deff":
            self.default_font = number or 0
        elif word == b"fcharset":
            self._font().encoding = _CODE_PAGES.get(number or 0)
        elif word == b"ansicpg" and f"cp{number}" in _CODE_PAGES.values():
            self.encoding = f"cp{number}"
        elif word == b"f":
            group.font = number
        elif word == b"plain":
            group.font, group.deleted, group.hidden = None, False, False
        elif word == b"deleted":
            group.deleted = number != 0
        elif word == b"v":
            group.hidden = number != 0

    def _font(self) -> _Font:
        number = self.groups[-1].font
        return self.fonts[self.default_font if number is None else number]

    def _write_bytes(self, raw: bytes) -> None:
        raw, self.to_skip, font = raw[self.to_skip :], max(0, self.to_skip - len(raw)), self._font()
        if self.groups[-1].names_fonts:
            font.name = font.name or raw.decode("latin-1").partition(";")[0].strip()
        elif symbols.is_symbolic(font.name) and not self.groups[-1].unseen:
            self._write(symbols.shown(raw.decode("latin-1"), font.name))
        else:
            self._write(raw.decode(font.encoding or self.encoding, "replace"))

    def _write(self, text: str) -> None:
        group = self.groups[-1]
        if group.instruction is not None:
            group.instruction.append(text)
        elif text and not (group.unseen or group.deleted or group.hidden):
            group.output.append(text)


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
