"""The provisions and the dates near a citation that no grammar tied to it. They may yet be its own."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from operator import attrgetter

from glossator.document import Table
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.runs import Run, cited_in
from glossator.vietnam.contracts.times import Time
from glossator.vietnam.grammar import loose_rule, rule, tokenize
from glossator.vietnam.structure.provisions import WORDS, Unit

_ARTICLES = loose_rule("<units.article> | <english.units.article>")
_HEADING = rule("(<units.article> | <english.units.article> | <english.units.clause>) number:NUMBER ('.' | ':' | '-')")
_NUMBERED = rule("number:NUMBER '.'")
_ROW = rule("'|'")
_MOST_NEARBY = 50
_MOST_LINES = 40


class Surroundings:
    """A citation's passage is its table's row; or its paragraph, with a list that it leads in or lies in."""

    def __init__(self, tokens: Tokens, tables: Iterable[Table], loose: Sequence[Run], times: Iterable[Time]) -> None:
        self._tokens, self._loose, self._times = tokens, loose, sorted(times, key=attrgetter("at"))
        self._lines = list(tokens.lines()) or [range(1)]
        self._rows = sorted((row for table in tables for row in self._rows_of(table)), key=lambda row: row[0].start)
        headings = (label.at(tokens, line.start) for line in self._lines for label in (_HEADING, _NUMBERED))
        own = {tokens.word(found.start("number")) for found in headings if found}
        self._foreign = [run for run in loose if any(one.steps[0][1] not in own for one in run.provisions)]
        self._passage = cache(self._passage_of)

    def line(self, at: int) -> range:
        return self._lines[self._index(at)]

    def provisions(self, at: int, following: int) -> tuple[str, ...]:
        """Those of its passage; and up to the `following` citation, those that are not among the text's own."""
        span, listed = self._passage(self._index(at))
        runs = [*_within(self._loose, span), *_within(self._foreign, range(at, following))]
        return tuple(dict.fromkeys([*(str(provision) for run in runs for provision in run.provisions), *listed]))

    def times(self, at: int) -> Sequence[Time]:
        """Those of its passage, or of the lead-in of its list."""
        index = self._index(at)
        spans = [self._passage(index)[0], *self._lead_in(index)]
        edges = ([bisect_left(self._times, edge, key=attrgetter("at")) for edge in (s.start, s.stop)] for s in spans)
        return [time for first, last in edges for time in self._times[first : min(last, first + _MOST_NEARBY)]]

    def _index(self, at: int) -> int:
        return max(0, bisect_right(self._lines, at, key=attrgetter("start")) - 1)

    def _last_word(self, line: int) -> str:
        return self._tokens.word(self._lines[line].stop - 1)

    def _lead_in(self, line: int) -> list[range]:
        earlier = range(line - 1, max(-1, line - _MOST_LINES), -1)
        first = next((other for other in earlier if self._last_word(other) != ";"), None)
        return [self._lines[first]] if first is not None and self._last_word(first) == ":" else []

    def _passage_of(self, line: int) -> tuple[range, tuple[str, ...]]:
        lines, first, last = self._lines, line, line
        index = bisect_right(self._rows, lines[line].start, key=lambda row: row[0].start) - 1
        if index >= 0 and lines[line].start in self._rows[index][0]:
            return self._rows[index]
        while first > max(0, line - _MOST_LINES) and self._runs_on(first - 1):
            first -= 1
        in_list = (":", ";") if self._last_word(line) == ":" else ()
        while last < min(len(lines) - 1, line + _MOST_LINES) and (
            self._runs_on(last) or self._last_word(last) in in_list
        ):
            last += 1
        return range(lines[first].start, lines[last].stop), ()

    def _runs_on(self, line: int) -> bool:
        """It has no closing mark, and neither it nor the next is a heading or a row."""
        tokens, both = self._tokens, self._lines[line : line + 2]
        if tokens.word(both[1].start) == "(":
            return True
        is_heading = any(_HEADING.at(tokens, one.start) or tokens.plain(one.start, one.stop).isupper() for one in both)
        is_row = _ROW.search(tokens, both[0].start, both[1].stop)
        return self._last_word(line) not in (".", ";", ":") and not (is_heading or is_row)

    def _rows_of(self, table: Table) -> Iterator[tuple[range, tuple[str, ...]]]:
        """Each with the bare numbers of its column of articles. A page's columns, laid out as one row, are no row."""
        text, index = self._tokens.text, self._tokens.index
        heads = [text[cell.start : cell.end] for cell in table.rows[0]] if table.rows else []
        columns = [column for column, head in enumerate(heads) if _ARTICLES.at(tokenize(head[:30]), 0)]
        for row in (row for row in table.rows if row and text.count("\n", row[0].start, row[-1].end) < _MOST_LINES):
            cells = (text[row[column].start : row[column].end] for column in columns if column < len(row))
            listed = (str(one) for cell in cells for one in cited_in(f"{WORDS[Unit.ARTICLE]} {cell[:200]}"))
            yield range(index(row[0].start), index(row[-1].end)), tuple(listed)


def _within(runs: Sequence[Run], span: range) -> Sequence[Run]:
    first, last = (bisect_left(runs, edge, key=attrgetter("start")) for edge in (span.start, span.stop))
    return runs[first : min(last, first + _MOST_NEARBY)]
