"""What follows the name of a cited document and tells which it is: its number, date or year, in either language."""

from dataclasses import dataclass
from datetime import date

from glossator.text.tokens import Tokens
from glossator.vietnam.citations.dates import Dated, read_date
from glossator.vietnam.citations.keys import NAMED_TYPES
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.numbers import read_number
from glossator.vietnam.grammar import LEXICON, loose_rule, rule, tokenize

_CREDITS = loose_rule(
    "((',' | '(' | ')' | '\"' | '-')* (<contracts.credits> | <english.credits> | '(' <verbs.amend> ')'))*"
    " (',' | '(' | ')' | '\"' | '-' | ':'){0,2}"
)
_NUMBER = loose_rule(
    "sign:((<types> | <english.types>)? (<contracts.short_number_sign> | <english.number_sign>)?) NEWLINE? &NUMBER"
)
_DATE = rule("NEWLINE? <english.dated>? <english.the>?")
_YEAR = loose_rule("(<year> | <english.dated>)? year:YEAR !('/' | '-' NUMBER | '.' NUMBER)")
_AMENDED = loose_rule(
    "(<contracts.amended> | <english.amended>) ')'? <year>? year:YEAR !'/' ((',' | <and> | <english.and>) YEAR !'/')*"
)
_SERIAL = rule("!YEAR NUMBER (('.' | ',') !NUMBER | ';' | ')' | NEWLINE)")
_STARTS = loose_rule("<contracts.starts> | <english.starts>")
_FORMER = loose_rule("<contracts.former>")
_AMENDING = loose_rule("<types> <about_doing>? <verbs.amend>")
_MONTH = LEXICON.table("english.months")
ENGLISH_DATE = rule(
    "before:(!YEAR NUMBER) <english.ordinals>? (WORD? <english.of>)? &<english.months> month:(WORD '.'?) ','? YEAR"
    " | &<english.months> WORD '.'? after:(!YEAR NUMBER) <english.ordinals>? ','? YEAR"
    " | YEAR '-' NUMBER '-' NUMBER"
)


@dataclass(slots=True, eq=False)
class Cited(Mention):
    """A mention with what else a contract may say to tell one edition of a law from another."""

    started: date | None = None
    amended_in: int | None = None
    is_former: bool = False

    @property
    def is_amending(self) -> bool:
        return bool(self.name and _AMENDING.at(tokenize(self.name), 0))

    @property
    def is_bare(self) -> bool:
        return not (self.number or self.year or self.issued or self.started or self.amended_in or self.is_former)


def date_at(tokens: Tokens, at: int) -> Dated | None:
    if not (found := ENGLISH_DATE.at(tokens, at)):
        return read_date(tokens, at)
    numbers = [int(word) for word in tokens.words(*found.span()) if word.isdecimal()]
    month = _MONTH.search(tokens, *found.span())
    try:
        day = date(numbers[1], int((month.lastgroup or "")[1:]), numbers[0]) if month else date(*numbers)
    except (ValueError, OverflowError):
        day = None
    return Dated(day, *found.span())


def read_details(tokens: Tokens, cited: Cited) -> None:
    """Complete it in place, in whatever order they come."""
    while stop := _read_one(tokens, cited, _CREDITS.after(tokens, cited.stop)):
        is_bracketed = tokens.word(stop) == ")" and "(" in tokens.words(cited.stop, stop)
        cited.stop = stop + is_bracketed


def has_details(tokens: Tokens, at: int) -> bool:
    read_details(tokens, probe := Cited(at, at, "law"))
    return not probe.is_bare


def _read_one(tokens: Tokens, cited: Cited, at: int) -> int | None:
    """Returns the end of what it has read."""
    if dated := date_at(tokens, _DATE.after(tokens, at)):
        if cited.issued or not dated.day:
            return None
        cited.issued = dated.day
        return dated.stop
    link = _NUMBER.at(tokens, at)
    found = read_number(tokens, link.end()) if link and not cited.number and cited.type in NAMED_TYPES else None
    if link and found and (found[0].is_parliamentary or (link["sign"] and found[0].year and not found[0].codes)):
        cited.number = found[0]
        return found[1]
    if (year := _YEAR.at(tokens, at)) and tokens.word(at - 1) != "," and not cited.year:
        cited.year = int(tokens.word(year.start("year")))
        return year.end()
    if not cited.is_bare or not cited.name:
        return None
    if at == cited.stop and _SERIAL.at(tokens, at) and not tokens.is_glued(at) and (found := read_number(tokens, at)):
        cited.number = found[0]  # "Luật Đất đai 45"
        return found[1]
    if amended := _AMENDED.at(tokens, at):
        cited.amended_in = int(tokens.word(amended.start("year")))
        return amended.end()
    if (starts := _STARTS.at(tokens, at)) and (dated := date_at(tokens, starts.end())) and dated.day:
        cited.started = dated.day
        return dated.stop
    former = _FORMER.at(tokens, at) if tokens.word(at - 1) != "," else None
    cited.is_former = bool(former)
    return former.end() if former else None
