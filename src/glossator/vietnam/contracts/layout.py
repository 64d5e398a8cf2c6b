"""What a contract says of itself: its date, and the clause in which a citation stands."""

import re
from bisect import bisect_right
from collections.abc import Container
from datetime import date

from glossator.checks import Place
from glossator.document import Document
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.dates import DATE, Dated
from glossator.vietnam.contracts.details import ENGLISH_DATE, date_at
from glossator.vietnam.grammar import loose_rule, rule, tokenize
from glossator.vietnam.structure.provisions import Provision

_RECITAL = loose_rule("MARK* (<header.recital> | <english.recital>)")
_MADE_ON = loose_rule("<contracts.made_on> ANY{0,3}")
_DATED = rule("<contracts.dated> ANY{0,3}")
_DATES_ITSELF = rule("MARK* (<contracts.this_text> WORD{1,5})? <contracts.dated> ANY{0,3}")
_PLACE = rule("WORD{1,5} ','")
_OTHER_DATE = loose_rule("(<contracts.other_dates> | NUMBER '/' WORD ('-' WORD)?) ANY{0,2}")
_HEADING = rule(
    "(<units.article> | <english.units.article> | <english.units.clause>) NUMBER &('.' | ':' | '-' | WORD | NEWLINE)"
)
_LABEL = re.compile(r"(\d{1,2}(?:\.\d{1,2})+)\.? |(\d{1,2})[.)] ")
_OPENING_LINES = 40
_LONGEST_DATE_LINE = 16  # tokens


def own_date(tokens: Tokens, cited: Container[int]) -> date | None:
    """The first in its opening with words of signing, or apart from the `cited` tokens."""
    for line, _ in zip(tokens.lines(), range(_OPENING_LINES), strict=False):
        starts = (found.start() for dates in (DATE, ENGLISH_DATE) for found in dates.all(tokens, line.start, line.stop))
        for at in sorted(starts) if not _RECITAL.at(tokens, line.start) else ():
            dated = date_at(tokens, at)
            if not (dated and dated.day) or at in cited or _OTHER_DATE.before(tokens, at, line.start):
                continue
            if _MADE_ON.before(tokens, at, line.start) or _stands_alone(tokens, line, dated, cited):
                return dated.day
    return None


def _stands_alone(tokens: Tokens, line: range, dated: Dated, cited: Container[int]) -> bool:
    """A citation may follow it in another sentence, or after words with which the text dates itself."""
    if any(at in cited for at in range(line.start, dated.start)):
        return False
    if _DATES_ITSELF.fills(tokens, line.start, dated.start):
        return True
    said = range(line.start, dated.stop) if tokens.word(dated.stop) == "." else line
    is_plain = dated.start == line.start or _DATED.before(tokens, dated.start, line.start)
    is_short = len(line) <= _LONGEST_DATE_LINE or (
        len(said) <= _LONGEST_DATE_LINE and _PLACE.fills(tokens, line.start, dated.start)
    )
    return bool(is_plain or is_short) and not any(at in cited for at in said)


class Clauses:
    """A contract numbers its clauses in ways that the outline of a law does not know: "Article 5", "5.1"."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._starts: list[int] = []
        self._labels: list[tuple[str | None, bool]] = []
        """With whether it is surer than the outline."""
        label: tuple[str | None, bool] = None, False
        start, article = 0, None
        for line in document.text.split("\n"):
            opening = tokenize(line[:30])
            if heading := _HEADING.at(opening, 0):
                article = opening.plain(*heading.span()).capitalize()
                label = article, False
            elif numbered := _LABEL.match(line):
                label = numbered[1] or (f"{article}.{numbered[2]}" if article else numbered[2]), bool(numbered[1])
            self._starts.append(start)
            self._labels.append(label)
            start += len(line) + 1

    def place(self, start: int, end: int) -> Place:
        document, line = self._document, bisect_right(self._starts, start)
        label, is_surer = self._labels[line - 1]
        if document.footnotes and start >= document.footnotes[0].start:
            label, is_surer = None, True
        division = document.division_at(start)
        if division and Provision.parse(division).is_located and not is_surer:
            label = division
        return Place(start, end, line, label, document.page_at(start))
