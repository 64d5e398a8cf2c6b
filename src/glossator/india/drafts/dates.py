"""The dates of a draft: its own, and those of the offence and of the proceedings, which decide what code applies."""

from calendar import monthrange
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Literal, NamedTuple, get_args

from glossator.india.grammar import LEXICON, rule
from glossator.text.rules import Match
from glossator.text.tokens import Tokens

Event = Literal["offence", "fir", "prosecution", "suit"]
"""A "prosecution" is any step that shows one to be under way: an arrest, a charge-sheet, a conviction."""

_MONTH = LEXICON.table("draft.months")
_EVENT = LEXICON.table("draft.events")
_DATE = rule(
    "day:NUMBER ('.' | '/' | '-') month:NUMBER ('.' | '/' | '-') year:NUMBER"
    " | (day_first:NUMBER <draft.ordinal>? <draft.day_of>? MARK?)? name:<draft.months>"
    " (!YEAR day_last:NUMBER <draft.ordinal>?)? MARK? full_year:YEAR"
    " | <draft.during> bare_year:YEAR"
)
_NUMBERED = rule("<draft.number_sign>? NUMBER ('/' | <draft.of>) year:YEAR !(MARK NUMBER)")
_OPENS_CLAUSE = rule("<draft.opens_clause> | ',' | ':' | '.' | ')' | NEWLINE")
_DURING = rule("<draft.during>")
_UNTIL = rule("<draft.until>")
_LODGED = rule("<draft.lodged>")
_OF = rule("<draft.of>")
_TOOK_PLACE = rule("<draft.took_place> <draft.during>? $")
_NEW_CLAUSE = rule("<draft.new_clause> !NUMBER")
_OWN_DATE = rule("<draft.own_date> MARK* (WORD ',')?")
_EDGE_LINES = 12  # at either end of a draft, where it is dated
_CENTURY = 2000


@dataclass(frozen=True, slots=True)
class Happening:
    """It was on some day from `first` to `last`: a draft may give only a month, or the year of an FIR's number."""

    event: Event
    first: date
    last: date


class _Date(NamedTuple):
    span: range
    first: date
    last: date


def happenings(tokens: Tokens, sentences: Iterable[range]) -> Iterator[Happening]:
    for sentence in sentences:
        yield from _numbered(tokens, sentence)
        periods, start = _periods(tokens, sentence), sentence.start
        for period, stop in zip(periods, [*(one[0].span.start for one in periods[1:]), sentence.stop], strict=False):
            span = range(period[0].span.start, period[-1].span.stop)
            if event := _event(tokens, span, range(start, stop), opens=start == sentence.start):
                yield from (Happening(event, dated.first, dated.last) for dated in period)
            start = span.stop


def _periods(tokens: Tokens, sentence: range) -> list[list[_Date]]:
    """Each date, with any that is joined to it: "from May 2024 to August 2024"."""
    periods: list[list[_Date]] = []
    for dated in _dates(tokens, sentence):
        if periods and _UNTIL.fills(tokens, periods[-1][-1].span.stop, dated.span.start):
            periods[-1].append(dated)
        else:
            periods.append([dated])
    return periods


def own_date(tokens: Tokens) -> date | None:
    """A day in its first or last lines that stands alone, or after words such as "Dated:" that name nothing else."""
    lines = list(tokens.lines())
    for line in [*lines[:_EDGE_LINES], *lines[_EDGE_LINES:][-_EDGE_LINES:]]:
        for dated in islice(_dates(tokens, line), 1):
            label = _OWN_DATE.before(tokens, dated.span.start, line.start)
            is_own = label and (label.start() == line.start or len(label[0]) > 1) and not _is_of_event(tokens, label)
            if dated.first == dated.last and (is_own or dated.span == line):
                return dated.first
    return None


def _is_of_event(tokens: Tokens, label: Match) -> bool:
    return not tokens.opens_line(label.start()) and bool(_LODGED.at(tokens, label.start()))


def _numbered(tokens: Tokens, sentence: range) -> Iterator[Happening]:
    """ "FIR No. 45/2016" was registered in that year."""
    for cue in _EVENT.all(tokens, sentence.start, sentence.stop):
        event, number = _as_event(cue), _NUMBERED.at(tokens, cue.end(), sentence.stop)
        if event and event != "offence" and number:
            year = int(tokens.word(number.start("year")))
            yield Happening(event, date(year, 1, 1), date(year, 12, 31))


def _event(tokens: Tokens, dated: range, around: range, opens: bool) -> Event | None:
    """A date that opens its clause is of what follows. Any other is of the last thing named before it."""
    during = _DURING.before(tokens, dated.start, around.start)
    start = during.start() if during else dated.start
    before = list(_EVENT.all(tokens, around.start, start))
    is_fronted = (opens and start == around.start) or _OPENS_CLAUSE.before(tokens, start, around.start)
    if is_fronted and (during or not before) and (after := _EVENT.search(tokens, dated.stop, around.stop)):
        return _as_event(after)
    if not before:
        return None
    event, between = _as_event(before[-1]), (before[-1].end(), dated.start)
    if event in ("fir", "suit"):
        is_its_date = _OF.fills(tokens, *between) or _LODGED.search(tokens, before[-1].start(), dated.start)
        return event if is_its_date else None
    if event == "offence" and _LODGED.search(tokens, *between) and not _TOOK_PLACE.search(tokens, *between):
        return "fir"  # "an offence under Section 420 IPC was registered on"
    is_one_clause = not _NEW_CLAUSE.search(tokens, *between) or _TOOK_PLACE.search(tokens, *between)
    return event if is_one_clause or event == "prosecution" else None


def _as_event(cue: Match) -> Event | None:
    return next((event for event in get_args(Event) if event == cue.lastgroup), None)


def _dates(tokens: Tokens, span: range) -> Iterator[_Date]:
    for found in _DATE.all(tokens, span.start, span.stop):
        try:
            first, last = _days(tokens, found)
        except ValueError:  # a paragraph's number, such as 4.13.2
            continue
        start = found.start("bare_year") if found["bare_year"] else found.start()
        yield _Date(range(start, found.end()), first, last)


def _days(tokens: Tokens, found: Match) -> tuple[date, date]:
    """The first and the last that it may mean. In figures the day comes first, as India writes it."""
    written = {name: tokens.word(found.start(name)) for name, symbols in found.groupdict().items() if symbols}
    if "bare_year" in written:
        return date(year := int(written["bare_year"]), 1, 1), date(year, 12, 31)
    if "year" in written:
        may_be_paragraph = len(written["month"]) == 1 and tokens.word(found.end("day")) == "."
        if len(written["year"]) != 4 and (len(written["year"]) != 2 or may_be_paragraph):
            raise ValueError("not a year")
        year = int(written["year"]) + _CENTURY * (len(written["year"]) == 2)
        day = date(year, int(written["month"][:3]), int(written["day"][:3]))
        return day, day
    named = _MONTH.at(tokens, found.start("name"))
    year, month = int(written["full_year"]), int(((named and named.lastgroup) or "")[1:])
    if number := written.get("day_first") or written.get("day_last"):
        day = date(year, month, int(number[:3]))
        return day, day
    return date(year, month, 1), date(year, month, monthrange(year, month)[1])
