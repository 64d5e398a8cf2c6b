"""Each mention of a document, with its number, name and date.

The model says where a name ends. Numbers have a grammar, so they are found by it, and none is lost because the model
passed it over.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import takewhile
from typing import TYPE_CHECKING

from glossator.document import TYPE_WORDS, Target
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.dates import DATE, read_date
from glossator.vietnam.citations.heads import Head, find_heads, read_head
from glossator.vietnam.citations.keys import NAMED_TYPES, Rank, identify, rank
from glossator.vietnam.citations.names import Name, NameReader
from glossator.vietnam.citations.numbers import Number, read_number
from glossator.vietnam.citations.runs import Run
from glossator.vietnam.grammar import loose_rule, rule

if TYPE_CHECKING:
    from glossator.vietnam.citations.extraction import Extracted

_TO_NUMBER = loose_rule(
    "(<of> (!<heads> (WORD | ',' | '-')){1,14}? &(<number_sign> ':'? NUMBER))? wrapped:NEWLINE?"
    " (sign:<number_sign> ':'? NEWLINE?)? &NUMBER"
)
_AFTER_PROVISION = loose_rule("<units.article> NUMBER <letters>? ','? <of>? | <according_to> | <in>")
_TO_DATE = loose_rule("NEWLINE? comma:','? '('? <citations.adopted>?")
_YEAR = loose_rule("'('? <year>? year:YEAR !('/' | '-' | '.' NUMBER)")
_ISSUING_PLACE = rule("','? <citations.of_a_locality>")
_OPENS_TITLE = rule("<citations.opens_title>")
_ANOTHER_YEAR = loose_rule("(',' | <and_or>) start:(<year>? year:YEAR) &('.' | ',' | ';' | ')' | <and_or>)")
_TO_LATE_NUMBER = loose_rule("'('? <types.law>? <number_sign> &NUMBER")
_NEXT_IN_LIST = loose_rule("(',' | ';' | <and_or>) <number_sign>?")
_OF_A_FORM = rule("<citations.forms> (<number_sign> ':'?)?")
_THIS = loose_rule("<this>")
_AND = loose_rule("<and>")
_BREAK = rule("NEWLINE")
_CODED = rule("NUMBER &(('.' NUMBER)? <letters>? (('/' | '-') NUMBER)? ('/' | '-') WORD)")
_DATED = loose_rule("YEAR !('/' | '-')")
_YEAR_WORD = loose_rule("<year>")
_ACRONYM = re.compile(r"(?:BL|L)(?!UAT)([A-ZĐ]{2,6})")
_LONGEST_PLACE, _LONGEST_TITLE = 8, 90  # tokens
_SURE = 0.5


@dataclass(slots=True, eq=False)
class Mention:
    start: int
    stop: int
    type: str
    number: Number | None = None
    name: str | None = None
    issued: date | None = None
    year: int | None = None
    place: str | None = None
    extracted: "Extracted | None" = None
    head: "Mention | None" = None
    """The mention whose type word governs this one: "các Nghị định số 52/1999/NĐ-CP, số 12/2000/NĐ-CP"."""
    runs: list[Run] = field(default_factory=list)
    """The provisions of it that are cited."""

    @property
    def target(self) -> Target:
        return identify(self.type, self.number, self.name, self.issued, self.year, self.place)

    @property
    def rank(self) -> Rank:
        return rank(self.type, self.target.number)


def find_mentions(tokens: Tokens, extracted: Iterable["Extracted"], title_start: int = 0) -> list[Mention]:
    finder = _Finder(tokens, extracted, title_start)
    heads = (head for head in find_heads(tokens) if not _THIS.at(tokens, head.stop))
    mentions = list(filter(None, map(finder.headed, heads)))
    starts = {mention.start for mention in mentions}
    # With no type word to start it, as after a misprint, a span needs a model that is sure of it.
    # One that starts a word before a type word, as in "toàn bộ Thông tư số …", would swallow that mention.
    unheaded = {
        at: span for at, span in finder.spans.items() if starts.isdisjoint((at, at + 1)) and span.confidence >= _SURE
    }
    mentions += [Mention(at, span.stop, span.label.type, extracted=span) for at, span in unheaded.items()]
    mentions += [*_other_years(tokens, mentions), *_acronyms(tokens, starts)]
    mentions.sort(key=lambda mention: mention.start)
    return sorted([*mentions, *finder.headless(mentions)], key=lambda mention: mention.start)


class _Finder:
    def __init__(self, tokens: Tokens, extracted: Iterable["Extracted"], title_start: int) -> None:
        self._tokens = tokens
        self.spans = {self._past_list_head(span): span for span in extracted}
        self._taken: set[int] = set()  # the numbers, and the starts of the dates, that have an owner
        model_ends = {start: span.stop for start, span in self.spans.items()}
        self._names = NameReader(tokens, model_ends, self._taken, title_start)

    def _past_list_head(self, span: "Extracted") -> int:
        """The model may start "các Nghị quyết: Nghị quyết số …" at the lead-in's word."""
        head = read_head(self._tokens, span.start)
        again = head and self._tokens.word(head.stop) == ":" and read_head(self._tokens, head.stop + 1)
        return again.start if head and again and again.type == head.type and again.stop <= span.stop else span.start

    def headed(self, head: Head) -> Mention | None:
        tokens, span = self._tokens, self.spans.get(head.start)
        mention = Mention(head.start, head.stop, head.type, name=head.name, extracted=span)
        link = _TO_NUMBER.at(tokens, head.stop)
        found = read_number(tokens, link.end()) if link else None
        is_year = found and head.type in NAMED_TYPES and len(found[0].serial) == 4 and not found[0].codes
        if link and found and not is_year and not DATE.at(tokens, link.end()):
            if link["wrapped"] and not link["sign"] and not found[0].codes:
                return None  # the label of the next paragraph
            if not (span or self._looks_cited(head, *found, has_sign=bool(link["sign"]))):
                return None
            self._taken.update(range(link.end(), found[1]))
            mention.number, mention.stop = found
            self._read_date(mention)
        elif head.type in NAMED_TYPES:
            if not (name := self._names.read(head)):
                return None
            self._take_name(mention, name)
        elif span:
            self._read_date(mention)
        else:
            return None
        # The model's span may run on into the next item: "Luật A năm 2019 và Luật B".
        runs_on = (mention.number or mention.year) and mention.name and _AND.at(tokens, mention.stop)
        mention.stop = max(mention.stop, span.stop if span and not runs_on else 0)
        return mention

    def _looks_cited(self, head: Head, number: Number, stop: int, has_sign: bool) -> bool:
        tokens = self._tokens
        if number.year or number.type or (number.codes and has_sign):
            return True
        is_clause_label = tokens.word(stop) == "." and not tokens.is_glued(stop + 1) and tokens.word(stop + 1).strip()
        is_telling = number.codes or has_sign or _AFTER_PROVISION.before(tokens, head.start)
        is_capitalised = tokens.word(head.start)[0].isupper() and not head.is_short
        return is_capitalised and bool(is_telling or (head.type == "decree" and not is_clause_label))

    def _take_name(self, mention: Mention, name: Name) -> None:
        mention.name, mention.number, mention.stop = name.words, name.number, name.stop
        if not name.is_detailed:
            return
        self._read_date(mention)
        # "Luật Đất đai năm 2013 (số 45/2013/QH13)"
        link = _TO_LATE_NUMBER.at(self._tokens, mention.stop)
        found = read_number(self._tokens, link.end()) if link and not mention.number else None
        if link and found and found[0].is_parliamentary and found[0].year in (None, mention.target.year):
            self._taken.update(range(link.end(), found[1]))
            mention.number = found[0]

    def _read_date(self, mention: Mention) -> None:
        tokens = self._tokens
        link = _TO_DATE.at(tokens, mention.stop)
        assert link  # the rule may match nothing
        if dated := read_date(tokens, link.end()):
            mention.issued, mention.stop = dated.day, dated.stop
        elif not link["comma"] and (year := _YEAR.at(tokens, link.end())):
            mention.year, mention.stop = int(tokens.word(year.start("year"))), year.end()
        if issuer := _ISSUING_PLACE.at(tokens, mention.stop):
            following = range(issuer.end(), issuer.end() + _LONGEST_PLACE)
            place = takewhile(lambda at: tokens.word(at).istitle() and not _OPENS_TITLE.at(tokens, at), following)
            mention.place = " ".join(map(tokens.word, place)) or None

    def headless(self, mentions: list[Mention]) -> Iterator[Mention]:
        """Numbers with no type word of their own. Their codes must show that they are legislation."""
        tokens, remaining = self._tokens, iter(mentions)
        last, upcoming, stop = None, next(remaining, None), 0
        for start in (serial.start() for serial in _CODED.all(tokens)):
            found = read_number(tokens, start) if start >= stop and start not in self._taken else None
            if not found or not found[0].codes:
                continue
            number, stop = found
            if not number.year and _OF_A_FORM.before(tokens, start):
                continue  # "Mẫu số 03/QĐ-XPHC"
            while upcoming and upcoming.start < start:
                last, upcoming = upcoming, next(remaining, None)
            if last and last.stop >= stop and not last.number and not last.name:
                span_stop = last.stop  # "Nghị định của Chính phủ về … số 15/2020/NĐ-CP", "các Thông tư: số …"
                last.number, last.stop = found
                self._read_date(last)
                last.stop = max(last.stop, span_stop)
                continue
            if last and self._continues_list(last, start, number):
                # The model gives a list one span, in which the later items would pass for words of the first's name.
                separator = _NEXT_IN_LIST.before(tokens, start, last.start)
                last.stop = min(last.stop, separator.start() if separator else start)
                last = Mention(start, stop, last.type, number, head=last.head or last)
            elif number.type and (number.year or len(number.codes) > 1) and rank(None, str(number)) != Rank.OTHER:
                last = Mention(start, stop, number.type, number)
            else:
                continue
            self._read_date(last)
            yield last

    def _continues_list(self, last: Mention, start: int, number: Number) -> bool:
        if not last.number or (number.codes != last.number.codes and number.type != last.type):
            return False
        is_near = start - last.stop < _LONGEST_TITLE and not _BREAK.search(self._tokens, last.stop, start)
        span = (last.head or last).extracted
        return is_near and bool((span and span.stop > start) or _NEXT_IN_LIST.before(self._tokens, start, last.stop))


def _other_years(tokens: Tokens, mentions: list[Mention]) -> Iterator[Mention]:
    """As in "Bộ luật Lao động năm 2019 và năm 2012"."""
    for named in (mention for mention in mentions if mention.name and mention.year and not mention.number):
        at = named.stop
        while more := _ANOTHER_YEAR.at(tokens, at):
            at, year = more.end(), int(tokens.word(more.start("year")))
            yield Mention(more.start("start"), at, named.type, name=named.name, year=year, head=named)


def _acronyms(tokens: Tokens, taken: set[int]) -> Iterator[Mention]:
    """A law's initials with a year, as in "LĐĐ 2013", cite something even where the text does not say what."""
    for year in (found.start() for found in _DATED.all(tokens)):
        start = year - 1 - bool(_YEAR_WORD.before(tokens, year))
        if start not in taken and (initials := _ACRONYM.fullmatch(tokens.word(start))):
            name = f"{TYPE_WORDS['law']} {initials[1]}"
            yield Mention(start, year + 1, "law", name=name, year=int(tokens.word(year)))
