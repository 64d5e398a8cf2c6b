"""When something happens: on a date, on signing, some days after it, or when this document starts."""

from dataclasses import dataclass
from datetime import date, timedelta

from glossator.document import Identity
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.dates import day_at
from glossator.vietnam.grammar import LEXICON, rule

_COUNT_IN_WORDS = "('(' (~')'){0,8} ')')?"
_AFTER_DAYS = rule(
    f"<after> days:(!YEAR NUMBER | <day_counts>) {_COUNT_IN_WORDS} <day> ','? <time.from> signing:<time.signing>?"
)
_DAY_COUNT = LEXICON.table("day_counts")
_DAY_COUNTS = {"ten": 10, "fifteen": 15, "forty_five": 45}
_ON_SIGNING = rule("<at_once>? <time.from> <time.signing>")
_ON_PROMULGATION = rule("<time.from> <day> <time.promulgation>")
_WITH_START = rule(
    "(<time.from> <time.moment>? | <time.when>)"
    " (WORD{1,4} <this> <time.begins>? <in_force> | <in_force> <carried_out>? <of> <this_document>)"
)
_ON_DATE = rule("(<time.from> <time.hour>? | after:(<time.from>? <after>))? (<day> ':'?)? &NUMBER")
_BUDGET_YEAR = rule("<time.from> <time.budget_year> YEAR")
_UNTIL = rule("<time.up_to> &(<day>? NUMBER) | <to> before:<before> &<day> | <time.up_to> <year> year:YEAR")
_PERIOD = rule(f"<time.for> count:(!YEAR NUMBER) {_COUNT_IN_WORDS} (days:<day> | months:<month> | years:<year>)")
PHRASE = rule("<time.from> | <after> (NUMBER | <day_counts> | <time.moment>) | <time.when> | <according_to> | <day>")
"""How any statement of time starts, also one that gives no date."""
_TIME_TO_PROMULGATE = timedelta(15)  # Điều 88 of the Constitution of 2013, and Điều 103 of that of 1992
_LONGEST_COUNT = 3  # digits


@dataclass(frozen=True, slots=True)
class Timing:
    day: date | None = None
    with_start: bool = False
    latest: date | None = None


WITH_START = Timing(with_start=True)


@dataclass(frozen=True, slots=True)
class Length:
    months: int
    days: int

    def last_day(self, first_day: date) -> date:
        years, month = divmod(first_day.month - 1 + self.months, 12)
        return date(first_day.year + years, month + 1, 1) + timedelta(first_day.day - 2 + self.days)


def read_timing(tokens: Tokens, at: int, own: Identity = Identity()) -> Timing:  # noqa: B008 (it is frozen)
    """The time that is stated at a token. One that the text does not fix, such as publication, has no day."""
    if _WITH_START.at(tokens, at):
        return WITH_START
    if delay := _AFTER_DAYS.at(tokens, at):
        in_words = _DAY_COUNT.at(tokens, delay.start("days"))
        days = _DAY_COUNTS[in_words.lastgroup or ""] if in_words else _count(tokens, delay.start("days"))
        origin = own.issued if delay["signing"] else day_at(tokens, delay.end())
        return Timing(origin + timedelta(days) if origin and days else None)
    if _ON_SIGNING.at(tokens, at):
        return Timing(own.issued)
    if own.issued and own.type in ("law", "code") and _ON_PROMULGATION.at(tokens, at):
        return Timing(latest=own.issued + _TIME_TO_PROMULGATE)
    if budget := _BUDGET_YEAR.at(tokens, at):
        return Timing(date(int(tokens.word(budget.end() - 1)), 1, 1))
    on = _ON_DATE.at(tokens, at)
    day = day_at(tokens, on.end()) if on else None
    return Timing(day + timedelta(1) if day and on and on["after"] else day)


def read_eve(tokens: Tokens, at: int) -> date | None:
    """The day before the date at a token: the last day of something that ends from that date."""
    day = read_timing(tokens, at).day
    return day - timedelta(1) if day else None


def read_length(tokens: Tokens, start: int, stop: int) -> Length | None:
    """The length of the first period in a span, unless one is closed there by a date."""
    period = None if _UNTIL.search(tokens, start, stop) else _PERIOD.search(tokens, start, stop)
    if not period or not (count := _count(tokens, period.start("count"))):
        return None
    return Length(0, count) if period["days"] else Length(count * (12 if period["years"] else 1), 0)


def read_until(tokens: Tokens, start: int, stop: int) -> date | None:
    """The last day of the first period that is closed in a span."""
    until = _UNTIL.search(tokens, start, stop)
    if until and until["year"]:
        return date(int(tokens.word(until.start("year"))), 12, 31)
    day = day_at(tokens, until.end()) if until else None
    return day - timedelta(1) if day and until and until["before"] else day


def _count(tokens: Tokens, at: int) -> int | None:
    return int(tokens.word(at)) if len(tokens.word(at)) <= _LONGEST_COUNT else None
