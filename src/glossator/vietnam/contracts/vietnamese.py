"""Vietnamese mentions. Those that the analysis finds are set right by the names that are known."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import pairwise
from operator import attrgetter
from typing import TYPE_CHECKING

from glossator.document import Reference
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.heads import Head, find_heads, is_code, read_head
from glossator.vietnam.citations.keys import NAMED_TYPES
from glossator.vietnam.citations.mentions import Mention, find_mentions
from glossator.vietnam.citations.numbers import read_number
from glossator.vietnam.contracts import names
from glossator.vietnam.contracts.details import Cited, has_details, read_details
from glossator.vietnam.grammar import loose_rule, rule

if TYPE_CHECKING:
    from glossator.vietnam.citations.extraction import Extracted

NO_STATUTE_AFTER = rule("<contracts.no_statute_after>")
NO_STATUTE = loose_rule("<contracts.no_statute> | !(WORD | NUMBER | '\"') ANY | NEWLINE")
_NAME_ENDS = loose_rule("<contracts.ends_a_name> | <english.common> | !WORD ANY | NEWLINE")
_OPENS_NAME = rule("(':' | '\"')?")
_PLURAL = loose_rule("<plural>")
_NEXT_IN_LIST = loose_rule("',' <and>? | <and>")
_NEXT_CITATION = loose_rule("(',' | ';' | <and_or>){1,3} <heads>? <number_sign>? &(!YEAR NUMBER '/' YEAR)")
_NEXT_NUMBER = loose_rule("(',' | ';' | <and_or>){1,3} <number_sign>? &(!YEAR NUMBER '/' YEAR)")
_YEAR = loose_rule("<year>? YEAR")
_SAME_YEAR = loose_rule("','? <contracts.same_year>")
_BODY_OF_LAW = loose_rule("<contracts.a_body_of_law>")
_SHORT_TYPE = rule("<contracts.short_types>")
_TO_NUMBER = loose_rule("<number_sign>? &NUMBER")
_QUANTITY = loose_rule("<citations.measures> !NUMBER")
_CITES = loose_rule("<according_to> | <in> | <of> | <and_or> | <header.recital> | <units.article> NUMBER")
_WORD = rule("WORD")
_MOST_UNKNOWN_WORDS = 6
_SURE = 0.5
_AHEAD = 3  # the tokens of "15/2020"


def mentions(tokens: Tokens, references: Iterable[Reference], known: names.Known, title_start: int) -> list[Cited]:
    found = {one.start: _cited(tokens, one) for one in find_mentions(tokens, _spans(tokens, references), title_start)}
    for misprinted in [one for one in found.values() if not (one.number or one.name or read_head(tokens, one.start))]:
        del found[misprinted.start]  # the model alone found it, so it counts only with a known name
        if named := names.vietnamese_at(tokens, misprinted.start + 1, "law", known):
            found[misprinted.start] = Cited(misprinted.start, named[1], "law", name=named[0])
    # The name of an amending law holds other names, and only the analysis tells whose the details are.
    amending = {one for one in found.values() if one.is_amending}
    taken = {at for one in amending for at in range(one.start, one.stop)}
    for head in (head for head in find_heads(tokens) if head.start not in taken):
        found |= {one.start: one for one in list(_at(tokens, head, found.pop(head.start, None), known))}
    found |= {one.start: one for one in _by_initials(tokens, known)}
    found |= {one.start: one for one in _by_short_type(tokens, known)}
    for one in found.values():
        if one in amending or one.start not in taken:
            read_details(tokens, one)
    for earlier, one in pairwise(sorted(found.values(), key=attrgetter("start"))):
        if one.is_bare and _SAME_YEAR.at(tokens, one.stop):
            one.year = earlier.target.year
    return [*found.values(), *(more for one in found.values() for more in _further_numbers(tokens, one))]


def _at(tokens: Tokens, head: Head, analysed: Cited | None, known: names.Known) -> Iterable[Cited]:
    named = list(_named(tokens, head, analysed, known))
    if named and _PLURAL.before(tokens, head.start) and all(one.is_bare for one in named[:-1]):
        for one in named[:-1]:  # "các Luật Nhà ở, Đất đai năm 2014"
            one.year = named[-1].year
    if head.type == "law" and NO_STATUTE_AFTER.before(tokens, head.start):  # "Trường Đại học Luật Hà Nội"
        return [one for one in named if not one.is_bare] or ([analysed] if analysed and analysed.number else [])
    if named or not analysed:
        return named or _by_short_number(tokens, head)
    is_generic = head.type in ("law", "code") and not head.name and NO_STATUTE.at(tokens, head.stop)  # "Luật áp dụng"
    are_several = tokens.word(head.start).islower() and _PLURAL.before(tokens, head.start) and not analysed.number
    return [] if (is_generic and analysed.is_bare) or are_several else [analysed]


def _spans(tokens: Tokens, references: Iterable[Reference]) -> Iterator["Extracted"]:
    for one in (one for one in references if one.type not in ("internal", "provision")):
        # Imported here, so that a query does not load the models' code.
        from glossator.models.references import Label
        from glossator.vietnam.citations.extraction import Extracted

        label = Label(one.type, one.relation, one.partial)
        yield Extracted(tokens.index(one.start), tokens.index(one.end), label, one.confidence)


def _cited(tokens: Tokens, mention: Mention) -> Cited:
    cited = Cited(**{field.name: getattr(mention, field.name) for field in fields(Mention)})
    while cited.is_bare and cited.stop > cited.start + 1 and not tokens.word(cited.stop - 1).isalnum():
        cited.stop -= 1  # the model may take in a closing quotation mark
    if cited.number and (following := _NEXT_CITATION.search(tokens, cited.start + 1, cited.stop + _AHEAD)):
        cited.stop = (
            min(cited.stop, following.start()) if not cited.is_amending else cited.stop
        )  # or the next of a list
    return cited


def _named(tokens: Tokens, head: Head, analysed: Cited | None, known: names.Known) -> Iterator[Cited]:
    """With the further laws of a list: "các Luật Đất đai 2024, Nhà ở 2023"."""
    if head.type == "constitution" and analysed:
        yield Cited(head.start, head.stop, head.type, name=tokens.plain(head.start, head.stop))
    if head.type not in NAMED_TYPES or head.type == "constitution" or head.name:
        return
    start, at = head.start, _OPENS_NAME.after(tokens, head.stop)
    while named := names.vietnamese_at(tokens, at, head.type, known):
        name, stop = named
        is_listed = start != head.start
        if is_listed and not (
            has_details(tokens, stop) or (_PLURAL.before(tokens, head.start) and _ends(tokens, stop))
        ):
            return
        if not is_listed and (longer := _longer_name(tokens, stop, analysed)):
            name, stop = tokens.plain(start, longer), longer
        read_details(tokens, cited := Cited(start, stop, head.type, name=name))
        yield cited
        start = at = _NEXT_IN_LIST.after(tokens, cited.stop)
        if at == cited.stop:
            return


def _by_short_number(tokens: Tokens, head: Head) -> Iterator[Cited]:
    """As "NĐ 143" and "thông tư 78". In a table, "TT" heads the numbers of the rows."""
    link = _TO_NUMBER.at(tokens, head.stop) if head.type in ("decree", "circular", "joint_circular") else None
    found = read_number(tokens, link.end()) if link else None
    if not found or _QUANTITY.at(tokens, found[1]):
        return
    is_telling = head.type == "decree" or _CITES.before(tokens, head.start)
    if not head.is_short or (tokens.word(head.start).isupper() and is_telling):
        yield Cited(head.start, found[1], head.type, found[0])


def _further_numbers(tokens: Tokens, last: Cited) -> Iterator[Cited]:
    """Short ones in a list: "các Nghị định 102/2024, 43/2014". The analysis finds those that have codes."""
    while last.number and (link := _NEXT_NUMBER.at(tokens, last.stop)) and (found := read_number(tokens, link.end())):
        if found[0].codes:
            return
        read_details(tokens, last := Cited(link.end(), found[1], last.type, found[0]))
        yield last


def _by_short_type(tokens: Tokens, known: names.Known) -> Iterator[Cited]:
    """As "BL Lao động" and "L. Đất đai"; and "pháp luật đất đai", if it has a year."""
    for found in _BODY_OF_LAW.all(tokens):
        if (named := names.vietnamese_at(tokens, found.end(), "law", known)) and _YEAR.at(tokens, named[1]):
            yield Cited(found.start(), named[1], "law", name=named[0])
    for found in _SHORT_TYPE.all(tokens):
        if tokens.word(found.start()).isupper() and (named := names.vietnamese_at(tokens, found.end(), "law", known)):
            yield Cited(found.start(), named[1], "law", name=named[0])


def _ends(tokens: Tokens, at: int) -> bool:
    return bool(_NAME_ENDS.at(tokens, at)) or has_details(tokens, at)


def _longer_name(tokens: Tokens, stop: int, analysed: Cited | None) -> int | None:
    """The end of an unknown name that only starts like a known one: "Luật Thương mại quốc tế"."""
    end = next((at for at in range(stop, stop + _MOST_UNKNOWN_WORDS + 1) if _ends(tokens, at)), None)
    if end == stop:
        return None
    if end and has_details(tokens, end):
        return end
    if tokens.word(stop).istitle():  # another country's
        return stop + 1
    is_sure = analysed and analysed.extracted and analysed.extracted.confidence > _SURE
    return analysed.stop if analysed and is_sure and analysed.stop > stop else None


def _by_initials(tokens: Tokens, known: names.Known) -> Iterator[Cited]:
    for at in _WORD.starts(tokens):
        word = tokens.word(at)
        if word.isupper() and (name := names.by_initials(word, known)) and not is_code(tokens, at):
            yield Cited(at, at + 1, "law", name=name)
