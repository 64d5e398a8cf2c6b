"""What holds inside an RTF file's braces, and the tables that its paragraphs make."""

from dataclasses import dataclass, field

from glossator.readers.formats.word_tables import RowLayout, WordTables

_PARAGRAPH_ENDS = frozenset([b"par", b"cell", b"nestcell", b"sect", b"page", b"\n", b"\r"])


@dataclass
class Group:
    output: list[str]
    font: int | None = None
    unseen: bool = False
    names_fonts: bool = False
    instruction: list[str] | None = None
    """Takes the text, where that is a field's instruction."""
    unseen_in_unicode: bool = True
    """What `unseen` is to be in the second half of an \\upr, whose first has the same text without Unicode."""
    deleted: bool = False
    hidden: bool = False
    fallback: int = 1
    """How many characters follow each \\u for readers that know no Unicode."""
    table_depth: int = 0
    defines_nested_row: bool = False


@dataclass
class Tables:
    found: WordTables = field(default_factory=WordTables)
    layouts: dict[bool, RowLayout] = field(default_factory=lambda: {False: RowLayout(), True: RowLayout()})
    """By whether the row is nested. A layout stands before its row's cells or after them, and holds until the next."""

    def follow(self, group: Group, word: bytes, number: int, place: int) -> None:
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
