"""The lines of a dated text or a comparison, cut into the pieces that each format shows in its own way."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal, NamedTuple

from glossator.answers import STATES
from glossator.language import N_, Translator
from glossator.texts import Change, Comparison, DatedText, Difference, TextNode

HEADED = ("annex", "part", "chapter", "section", "subsection", "article")
"""The kinds of node whose words are a heading."""
DIFFERENCES = {"inserted": N_("Inserted"), "removed": N_("Removed"), "changed": N_("Amended")}
CELL_RULE = " | "
_WORD = re.compile(r"\s?(?:\w+(?:[.,/-]\w+)*|\S)")  # with the space before it; "1.000" and "15/2020" are one
_LONG_LINE = 1000  # words; beyond that, matching even the commonest of them takes seconds
_CONTEXT = 15  # words shown on either side of a change


class Piece(NamedTuple):
    text: str
    role: Literal["plain", "changed", "removed", "inserted", "note", "unapplied", "status"] = "plain"
    target: int = 0
    """The index in `changes` of a note, which has no text, or in `unapplied` of an instruction."""


def walk(nodes: Iterable[TextNode]) -> Iterator[TextNode]:
    return (inner for node in nodes for inner in node.walk())


def places(text: DatedText) -> dict[int, list[str]]:
    """The ids of the nodes in which each change shows, by its index in `changes` and in reading order."""
    ids: dict[int, list[str]] = {}
    for node in walk(text.nodes):
        for index in dict.fromkeys([*node.changes, *(words.change for words in node.words)]):
            if index is not None:
                ids.setdefault(index, []).append(node.id)
    return ids


def note_numbers(text: DatedText) -> dict[int, int]:
    """By index in `changes`. The changes that no passage shows, such as those overwritten since, come last."""
    order = dict.fromkeys([*places(text), *range(len(text.changes))])
    return {index: number for number, index in enumerate(order, 1)}


def unplaced_changes(text: DatedText) -> list[Change]:
    """Those that no passage shows."""
    shown = places(text)
    return [change for index, change in enumerate(text.changes) if index not in shown]


def pieces(node: TextNode, say: Translator) -> list[Piece]:
    """A node's own line. It is empty if the node has neither words nor marks."""
    line = [Piece(node.number)] if node.number else []
    line += [Piece("", "note", index) for index in node.changes]
    if line and node.words:
        line.append(Piece(" "))
    for words in node.words:
        if words.text:
            line.append(Piece(words.text, "plain" if words.change is None else "changed"))
        if words.change is not None:
            line.append(Piece("", "note", words.change))
    flags = [Piece(say("Not applied: no. {number}", number=index + 1), "unapplied", index) for index in node.unapplied]
    if node.status:
        flags.append(Piece(say(STATES[node.status]), "status"))
    for flag in flags:
        line += [Piece(" "), flag] if line else [flag]
    return line


def cells(row: TextNode) -> Sequence[TextNode]:
    """A row has no line, so its first cell carries its marks. There is always a first."""
    first, *others = row.children or [TextNode(f"{row.id}__cell", "cell")]
    changes, unapplied = (*row.changes, *first.changes), (*row.unapplied, *first.unapplied)
    return [replace(first, changes=changes, unapplied=unapplied, status=row.status or first.status), *others]


def word_differences(before: str | None, after: str | None) -> list[Piece]:
    """Both wordings in one line."""
    return _spaced(
        run for old, new in _matched(before, after) for run in ([new] if new.role == "plain" else [old, new])
    )


def sides(before: str | None, after: str | None) -> tuple[list[Piece], list[Piece]]:
    """Each wording by itself, with the words marked that the other lacks."""
    pairs = list(_matched(before, after))
    return _spaced(old for old, _ in pairs), _spaced(new for _, new in pairs)


def _matched(before: str | None, after: str | None) -> Iterator[tuple[Piece, Piece]]:
    old, new = (_WORD.findall((line or "").replace("\t", CELL_RULE)) for line in (before, after))
    matcher = SequenceMatcher(None, [*map(str.strip, old)], [*map(str.strip, new)], autojunk=len(new) > _LONG_LINE)
    for verdict, i, j, k, m in matcher.get_opcodes():
        was, now = "".join(old[i:j]), "".join(new[k:m])
        yield (Piece(was), Piece(now)) if verdict == "equal" else (Piece(was, "removed"), Piece(now, "inserted"))


def _spaced(runs: Iterable[Piece]) -> list[Piece]:
    """The space or line break before a run is no part of what it marks."""
    line: list[Piece] = []
    for run in runs:
        if run.text[:1].isspace():
            line.append(Piece("\n" if run.text[0] == "\n" else " "))
        if run.text:
            line.append(run._replace(text=run.text.strip()))
    return line


def abridged(line: Iterable[Piece]) -> list[Piece]:
    """Without the middle of each long stretch that did not change."""
    return [
        Piece(" ".join([*words[:_CONTEXT], "[…]", *words[-_CONTEXT:]]))
        if piece.role == "plain" and len(words := piece.text.split()) > 3 * _CONTEXT
        else piece
        for piece in line
    ]


def by_provision(comparison: Comparison) -> Iterator[tuple[str | None, list[Difference], list[Change]]]:
    """Each provision with its differences, and the changes that made them."""
    for provision, group in groupby(comparison.differences or (), lambda difference: difference.provision):
        differences = list(group)
        indexes = sorted({index for difference in differences for index in difference.changes})
        yield provision, differences, [comparison.changes[index] for index in indexes]


def unseen_changes(comparison: Comparison) -> list[Change]:
    """Those that no difference names, such as one that was undone before the second date."""
    named = {index for difference in comparison.differences or () for index in difference.changes}
    return [change for index, change in enumerate(comparison.changes) if index not in named]
