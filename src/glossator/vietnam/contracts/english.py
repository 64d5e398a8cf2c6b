"""English mentions: "the 2015 Civil Code", "Law No. 59/2020/QH14 on Enterprises", "Decree 13/2023"."""

from collections.abc import Iterator

from glossator.document import TYPE_WORDS
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.keys import NAMED_TYPES
from glossator.vietnam.citations.numbers import read_number
from glossator.vietnam.contracts import names
from glossator.vietnam.contracts.details import Cited, date_at, has_details, read_details
from glossator.vietnam.grammar import LEXICON, rule

TYPE = LEXICON.table("english.types")
_TO_NUMBER = rule("sign:<english.number_sign>? &NUMBER")
_TO_SUBJECT = rule("','? <english.on> <english.the>?")
_ATTRIBUTES = rule("(<english.attributes> | former:<english.former> | year:YEAR){1,3}")
_NEXT_IN_LIST = rule("',' <english.and>? | <english.and>")
_THE = rule("<english.the> | <english.aforesaid>")
_OPENS_SENTENCE = rule("<english.opens_sentence>")
_NO_STATUTE = rule("<english.no_statute>")
_NO_SUBJECT = rule("<english.no_subject>")
_OF_A_COUNTRY = rule("!<english.credits> <english.of> <english.the>? !<english.no_subject> country:WORD")
_CREDIT = rule("<english.credits>")
_JOINS_WORDS = rule("'-' | <english.and> | <english.of>")
_LONGEST_SUBJECT = 8  # tokens


def mentions(tokens: Tokens) -> Iterator[Cited]:
    for head in TYPE.all(tokens):
        kind, span = head.lastgroup or "", range(*head.span())
        if kind == "constitution":
            found = list(_constitution(tokens, span))
        elif kind in NAMED_TYPES:
            found = list(_subject_after(tokens, span, kind)) or list(_subject_before(tokens, span, kind))
            found = found or list(_numbered(tokens, span, kind)) or list(_unknown(tokens, span, kind))
        else:
            found = list(_numbered(tokens, span, kind))
        yield from found


def _is_plural(tokens: Tokens, head: range) -> bool:
    return tokens.folded(head.start).endswith("s")


def _is_capitalised(tokens: Tokens, at: int) -> bool:
    return tokens.word(at)[:1].isupper()


def _completed(tokens: Tokens, cited: Cited) -> Cited:
    if attributes := _ATTRIBUTES.before(tokens, cited.start):
        cited.start = attributes.start()
        cited.year = int(tokens.word(attributes.start("year"))) if attributes["year"] else None
    read_details(tokens, cited)
    cited.is_former |= bool(attributes and attributes["former"]) and cited.is_bare
    return cited


def _constitution(tokens: Tokens, head: range) -> Iterator[Cited]:
    """Without a year or the nation's name it may be a company's."""
    cited = _completed(tokens, Cited(head.start, head.stop, "constitution", name=TYPE_WORDS["constitution"]))
    is_national = cited.start < head.start or not cited.is_bare or _CREDIT.at(tokens, head.stop)
    if _is_capitalised(tokens, head.start) and is_national:
        yield cited


def _numbered(tokens: Tokens, head: range, kind: str) -> Iterator[Cited]:
    """With the further numbers of a list: "Decrees 155/2020 and 156/2020"."""
    start, at = head.start, head.stop
    while (link := _TO_NUMBER.at(tokens, at)) and (found := read_number(tokens, link.end())):
        number, stop = found
        may_be_short = kind in ("decree", "circular") or (link["sign"] and kind not in NAMED_TYPES)
        is_cited = number.year or number.type or (may_be_short and _is_capitalised(tokens, start))
        if not is_cited or date_at(tokens, link.end()) or (kind == "code" and not number.is_parliamentary):
            return
        read_details(tokens, cited := Cited(start, stop, kind, number))
        link = _TO_SUBJECT.at(tokens, cited.stop) if kind in NAMED_TYPES else None
        if link and (named := names.english_at(tokens, link.end(), kind)) and not _is_capitalised(tokens, named[1]):
            cited.name, cited.stop = named
            read_details(tokens, cited)
        yield cited
        start = at = _NEXT_IN_LIST.after(tokens, cited.stop)
        if at == cited.stop or not _is_plural(tokens, head):
            return


def _subject_after(tokens: Tokens, head: range, kind: str) -> Iterator[Cited]:
    link = _TO_SUBJECT.at(tokens, head.stop)
    start, at = head.start, link.end() if link else 0
    while at and (named := names.english_at(tokens, at, kind)):
        name, stop = named
        is_title = _is_capitalised(tokens, head.start) or _THE.before(tokens, head.start) or has_details(tokens, stop)
        runs_on = tokens.word(stop).istitle() and not has_details(tokens, stop)
        if not is_title or runs_on or (_is_plural(tokens, head) and not _is_capitalised(tokens, at)):
            return
        yield (cited := _completed(tokens, Cited(start, stop, kind, name=name)))
        start = _NEXT_IN_LIST.after(tokens, cited.stop)
        at = start if _is_plural(tokens, head) and start > cited.stop else 0


def _subject_before(tokens: Tokens, head: range, kind: str) -> Iterator[Cited]:
    """With the earlier laws of a list: "the Civil and Labour Codes"."""
    end, stop = head.start, head.stop
    while named := names.english_before(tokens, end, kind):
        name, start = named
        cited = _completed(tokens, Cited(start, stop, kind, name=name))
        is_title = _is_capitalised(tokens, start) and _is_capitalised(tokens, head.start)
        if not (is_title or not cited.is_bare or (_THE.before(tokens, cited.start) and not _is_plural(tokens, head))):
            return
        if not cited.number and _is_foreign(tokens, cited):
            return
        yield cited
        joint = _NEXT_IN_LIST.before(tokens, start)
        if not (joint and _is_plural(tokens, head)):
            return
        end = stop = joint.start()


def _is_foreign(tokens: Tokens, cited: Cited) -> bool:
    """As "the German Civil Code" and "the Civil Code of Japan" are, or else some longer name."""
    before, country = cited.start - 1, _OF_A_COUNTRY.at(tokens, cited.stop)
    is_qualified = _is_capitalised(tokens, before) and not _OPENS_SENTENCE.at(tokens, before)
    is_english = tokens.word(before).isascii() and not tokens.word(cited.start).isupper()
    return (is_qualified and is_english) or bool(country and tokens.word(country.start("country")).istitle())


def _unknown(tokens: Tokens, head: range, kind: str) -> Iterator[Cited]:
    """Words in capitals that name a law which is not known."""
    if not _is_capitalised(tokens, head.start) or _is_plural(tokens, head):
        return
    start, stop, link = head.start, head.stop, _TO_SUBJECT.at(tokens, head.stop)
    if link and not _NO_SUBJECT.at(tokens, link.end()):
        stop = _past_capitals(tokens, link.end(), 1) if _is_capitalised(tokens, link.end()) else stop
    if stop == head.stop and _is_capitalised(tokens, start - 1) and not _NO_STATUTE.at(tokens, start - 1):
        start = _past_capitals(tokens, start - 1, -1) + 1
    cited = _completed(tokens, Cited(start, stop, kind))
    is_cited = not cited.is_bare or stop > head.stop or _THE.before(tokens, cited.start)
    if range(start, stop) != head and is_cited and not (tokens.word(head.start).isupper() and cited.is_bare):
        cited.name = None if cited.number else tokens.plain(start, stop)
        yield cited


def _past_capitals(tokens: Tokens, at: int, step: int) -> int:
    """The first token beyond a stretch of capitalised words, going forwards or back."""
    for _ in range(_LONGEST_SUBJECT):
        is_joined = _JOINS_WORDS.at(tokens, at + 1) if step > 0 else tokens.word(at - 1) == "-"
        ahead = at + step * (2 if is_joined else 1)
        if not _is_capitalised(tokens, ahead) or _OPENS_SENTENCE.at(tokens, ahead) or has_details(tokens, ahead):
            break
        at = ahead
    return at + step
