"""A document's text as the paragraphs and tables that it was written in."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from markupsafe import Markup

from glossator.document import Cell, Division, Document, Table
from glossator.writers.marking import LINE, MarkedText


@dataclass(frozen=True, slots=True)
class Paragraph:
    start: int
    end: int
    html: Markup
    divisions: tuple[Division, ...]
    """What it opens, the largest first."""


@dataclass(frozen=True, slots=True)
class Grid:
    start: int
    rows: tuple[tuple[tuple[Cell, tuple[Paragraph, ...]], ...], ...]


class Blocks:
    """A line is a paragraph, unless a division or an opinion starts inside it: each of those opens its own."""

    def __init__(self, document: Document, marked: MarkedText) -> None:
        self._document, self._marked = document, marked
        self._divisions: defaultdict[int, list[Division]] = defaultdict(list)
        for division in document.outline:
            self._divisions[division.start].append(division)
        self._breaks = sorted({*self._divisions, *(opinion.start for opinion in document.opinions)})

    def __iter__(self) -> Iterator[Paragraph | Grid]:
        at = 0
        for table in self._document.tables:
            yield from self._paragraphs(at, table.start)
            yield self._grid(table)
            at = table.end
        yield from self._paragraphs(at, len(self._document.text))

    def _grid(self, table: Table) -> Grid:
        rows = (tuple((cell, tuple(self._paragraphs(cell.start, cell.end))) for cell in row) for row in table.rows)
        return Grid(table.start, tuple(rows))

    def _paragraphs(self, start: int, end: int) -> Iterator[Paragraph]:
        breaks = self._breaks[bisect_right(self._breaks, start) : bisect_left(self._breaks, end)]
        for stretch in pairwise([start, *breaks, end]):
            for line in LINE.finditer(self._document.text, *stretch):
                opened = tuple(self._divisions.get(line.start(), ()))
                yield Paragraph(*line.span(), self._marked.html(*line.span()), opened)
