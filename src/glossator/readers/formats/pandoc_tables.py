"""The tables that pandoc draws with characters, as it does every letterhead. CommonMark has no such tables."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from textwrap import dedent

Row = list[str]
_BORDER = re.compile(r"\+(?:[-=:]+\+)+")
_PART_OF_A_BORDER = re.compile(r"[-=:]{3,}")
_COLUMNS = re.compile(r" {0,3}-{3,}(?: -{3,})+")
_RULE = re.compile(r" {0,3}-{7,}")
_DASHES = re.compile("-+")


def as_html(text: str) -> str:
    """Each table becomes one of HTML, with Markdown in its cells."""
    lines = [line.rstrip() for line in text.split("\n")]
    return "\n".join(_dashed_tables(list(_grid_tables(lines))))


def _grid_tables(lines: Sequence[str]) -> Iterator[str]:
    for is_drawn, group in groupby(lines, key=lambda line: line[:1] in ("+", "|") and line[-1] in "+|"):
        block = list(group)
        if is_drawn and _BORDER.fullmatch(block[0]) and _BORDER.fullmatch(block[-1]):
            yield _html(_grid_row(list(row)) for is_border, row in groupby(block, key=_has_border) if not is_border)
        else:
            yield from block


def _has_border(line: str) -> bool:
    """It may run under only some cells, but then has no words beside it."""
    return bool(_PART_OF_A_BORDER.search(line)) and "+" in line and not line.strip("+|-=: ")


def _grid_row(lines: Sequence[str]) -> Row:
    split = [re.split(r"(?<!\\)\|", line[1:-1]) for line in lines]
    if len(set(map(len, split))) > 1:  # a cell holds a bar, a table, or the words of a merged cell
        return ["\n\n".join(cell.strip() for line in split for cell in line)]
    return [dedent("\n".join(column)) for column in zip(*split, strict=True)]


def _dashed_tables(lines: Sequence[str]) -> Iterator[str]:
    """A row of dashes gives the columns. With a rule at its end a table's rows may have several lines."""
    done = 0
    for at, line in enumerate(lines):
        if at < done or not line.startswith("  ") or not _COLUMNS.fullmatch(line):
            continue
        top = at
        while top > done and lines[top - 1].startswith("  "):
            top -= 1
        is_simple = top < at and not _is_rule(lines[top])  # under its header, and ended by a blank line
        end = at + 1
        while (
            end < len(lines) and not _is_rule(lines[end]) and (lines[end][:2] == "  " if lines[end] else not is_simple)
        ):
            end += 1
        header, body = [one for one in lines[top:at] if not _is_rule(one)], lines[at + 1 : end]
        rows = (
            [[one] for one in body] if all(body) else [list(row) for filled, row in groupby(body, key=bool) if filled]
        )
        edges = [dashes.start() for dashes in _DASHES.finditer(line)][1:]
        yield from lines[done:top]
        yield _html(_dashed_row(row, edges) for row in (header, *rows) if row)
        done = end + (end < len(lines) and _is_rule(lines[end]))
    yield from lines[done:]


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) or _COLUMNS.fullmatch(line))


def _dashed_row(lines: Sequence[str], edges: Sequence[int]) -> Row:
    if any(line[edge - 1 : edge].strip() for line in lines for edge in edges):  # no word is cut
        return ["\n".join(lines)]
    return ["\n".join(line[start:end].strip() for line in lines).strip() for start, end in pairwise([0, *edges, None])]


def _html(rows: Iterator[Row]) -> str:
    cells = ("".join(f"<td>\n\n{cell}\n\n</td>" for cell in row) for row in rows)
    return "\n<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>\n"
