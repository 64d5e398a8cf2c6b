"""The provisions and the dates near a citation that no grammar tied to it. They may yet be its own."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from datetime import date
from functools import cache
from operator import attrgetter, itemgetter

from glossator.document import Table
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.dates import DATE
from glossator.vietnam.citations.numbers import FIRST_YEARS
from glossator.vietnam.citations.runs import Run, cited_in
from glossator.vietnam.contracts.details import ENGLISH_DATE, date_at
from glossator.vietnam.grammar import loose_rule, rule, tokenize
from glossator.vietnam.structure import sentences
from glossator.vietnam.structure.labels import serial
from glossator.vietnam.structure.provisions import WORDS, Unit

Time = date | int
"""A day or a year."""
_YEAR = rule("before:(<contracts.before> <year>?)? year:YEAR | ''' short:NUMBER")
_IN_A_NUMBER = re.compile(r"\d[/-](?:19|20)\d\d[/-][^\W\d]")
_TERM = loose_rule("<contracts.legislature> term:(NUMBER | WORD) | nth:NUMBER <english.ordinals> <english.assembly>")
_TERM_LABEL = re.compile(r"\d{1,2}|[IVX]+")
_ARTICLES = loose_rule("<units.article> | <english.units.article>")
_HEADING = rule("(<units.article> | <english.units.article>) NUMBER ('.' | ':')")
_MOST_NEARBY = 50
_MOST_LINES = 40


class Surroundings:
    """`read` has the tokens of the mentions, and `loose` the runs that belong to none."""

    def __init__(
        self, tokens: Tokens, tables: Iterable[Table], read: Container[int], loose: Sequence[Run], dated: date | None
    ) -> None:
        self._tokens, self._loose = tokens, loose
        self._lines = list(tokens.lines()) or [range(1)]
        self._rows = sorted((row for table in tables for row in self._rows_of(table)), key=lambda row: row[0].start)
        self._times = sorted(((at, time) for at, time in _times(tokens, read) if time != dated), key=itemgetter(0))
        self._breaks = sorted([*sentences.breaks(tokens), *self._ends_of_items()])
        self._passage, self._provisions_in = cache(self._passage_of), cache(self._provisions_of)

    def line(self, at: int) -> range:
        return self._lines[self._index(at)]

    def provisions(self, at: int) -> tuple[str, ...]:
        """Those of its paragraph, its table's row, or the list that it leads in."""
        return self._provisions_in(self._index(at))

    def times(self, at: int) -> tuple[Time, ...]:
        """Those of its sentence or its table's row."""
        span = self._passage(self._index(at))[0]
        index = bisect_right(self._breaks, at)
        start, stop = max([span.start, *self._breaks[index - 1 : index]]), min([span.stop, *self._breaks[index:][:1]])
        first, last = (bisect_left(self._times, edge, key=itemgetter(0)) for edge in (start, stop))
        return tuple(dict.fromkeys(time for _, time in self._times[first : min(last, first + _MOST_NEARBY)]))

    def _index(self, at: int) -> int:
        return max(0, bisect_right(self._lines, at, key=attrgetter("start")) - 1)

    def _ends_of_items(self) -> Iterator[int]:
        """A recital or an item of a list is a sentence of its own, unless a bracket follows it."""
        word = self._tokens.word
        return (line.stop for line in self._lines if word(line.stop - 1) in (";", ".") and word(line.stop + 1) != "(")

    def _provisions_of(self, line: int) -> tuple[str, ...]:
        span, listed = self._passage(line)
        first, last = (bisect_left(self._loose, edge, key=attrgetter("start")) for edge in (span.start, span.stop))
        runs = self._loose[first : min(last, first + _MOST_NEARBY)]
        return tuple(dict.fromkeys([*(str(provision) for run in runs for provision in run.provisions), *listed]))

    def _passage_of(self, line: int) -> tuple[range, tuple[str, ...]]:
        lines, first, last = self._lines, line, line
        index = bisect_right(self._rows, lines[line].start, key=lambda row: row[0].start) - 1
        if index >= 0 and lines[line].start in self._rows[index][0]:
            return self._rows[index]
        while first > max(0, line - _MOST_LINES) and self._runs_on(first - 1):
            first -= 1
        is_list = self._tokens.word(lines[line].stop - 1) == ":"
        while last < min(len(lines) - 1, line + _MOST_LINES) and (
            self._runs_on(last) or (is_list and self._tokens.word(lines[last].stop - 1) in (":", ";"))
        ):
            last += 1
        return range(lines[first].start, lines[last].stop), ()

    def _runs_on(self, line: int) -> bool:
        """It has no closing mark, and neither it nor the next is a heading."""
        tokens, own, following = self._tokens, self._lines[line], self._lines[line + 1]
        if tokens.word(following.start) == "(":
            return True
        is_heading = any(
            _HEADING.at(tokens, one.start) or tokens.plain(one.start, one.stop).isupper() for one in (own, following)
        )
        return tokens.word(own.stop - 1) not in (".", ";", ":") and not is_heading

    def _rows_of(self, table: Table) -> Iterator[tuple[range, tuple[str, ...]]]:
        """Each with the bare numbers of its column of articles. A page's columns, laid out as one row, are no row."""
        text, index = self._tokens.text, self._tokens.index
        heads = [text[cell.start : cell.end] for cell in table.rows[0]] if table.rows else []
        columns = [column for column, head in enumerate(heads) if _ARTICLES.at(tokenize(head[:30]), 0)]
        for row in (row for row in table.rows if row and text.count("\n", row[0].start, row[-1].end) < _MOST_LINES):
            cells = (text[row[column].start : row[column].end] for column in columns if column < len(row))
            listed = (str(one) for cell in cells for one in cited_in(f"{WORDS[Unit.ARTICLE]} {cell[:200]}"))
            yield range(index(row[0].start), index(row[-1].end)), tuple(listed)


def _times(tokens: Tokens, read: Container[int]) -> Iterator[tuple[int, Time]]:
    days = list(filter(None, (date_at(tokens, at) for dates in (DATE, ENGLISH_DATE) for at in dates.starts(tokens))))
    yield from ((dated.start, dated.day) for dated in days if dated.day and dated.stop - 1 not in read)
    in_days = {dated.stop - 1 for dated in days}
    for found in _YEAR.all(tokens):
        at, digits = found.end() - 1, tokens.word(found.end() - 1)
        is_own = at in read or at in in_days or _IN_A_NUMBER.match(tokens.text, max(0, tokens.starts[at] - 2))
        if not is_own and (found["year"] or len(digits) == 2):
            yield at, int(digits) - bool(found["before"]) if found["year"] else 2000 + int(digits)
    for found in _TERM.all(tokens):
        label = tokens.word(found.start("term" if found["term"] else "nth"))
        following = FIRST_YEARS.get(serial(label) + 1) if _TERM_LABEL.fullmatch(label) else None
        if following and found.start() not in read:
            yield found.start(), following  # the last year in which that Assembly sat
