"""Which document a row is about. Its key must be the one that analysis gives the text, and citations of it."""

import re
from datetime import date
from functools import lru_cache

from glossator.document import TYPE_WORDS, Identity
from glossator.registers import vocabulary
from glossator.vietnam.citations.heads import TYPE, read_head
from glossator.vietnam.citations.keys import NAMED_TYPES, identify, number_key
from glossator.vietnam.citations.numbers import Number, read_number
from glossator.vietnam.grammar import loose_rule, tokenize

_BEFORE_NUMBER = loose_rule("MARK*+ <heads>? (<number_sign> WORD?)? MARK*+ &NUMBER")
_LOWER_TIER = loose_rule("<localities.lower> &(WORD | NUMBER)")
_PROVINCE = loose_rule("<localities.province> &(WORD | NUMBER)")
_UNNAMED_PROVINCE = loose_rule("<localities.province>")
_NUMBER_IN_TITLE = loose_rule("(<number_sign> ':'?)? number:NUMBER ('/' | '-')")
_STARTS_NO_NAME = loose_rule("<names.never_first>")
_YEAR_AT_END = loose_rule("'('? <year>? year:YEAR ')'?")
_NOT_INSTRUMENTS = (None, "consolidated_text", "official_letter")
_UNPARTED_CODE = re.compile(r"^(\d+) ?(?=[A-ZĐ]{2,}[/-])")  # the old "48 TC/ĐT", which is cited as "48/TC-ĐT"
_MARKS = " .,:;-–"


@lru_cache(maxsize=256)
def type_of(word: str) -> str | None:
    """For "Nghị định", "NĐ" or "decree"."""
    tokens = tokenize(word)
    head = read_head(tokens, 0)
    return head.type if head and head.stop == len(tokens) - 1 else vocabulary.meaning("types", word)


def number_in(cell: str) -> Number | None:
    """The national register has "Số: 09/2021/QĐ-UBND", "'02/2025/NQ-HĐND" and "Luật số 51/2024/QH15"."""
    tokens = tokenize(_UNPARTED_CODE.sub(r"\1/", cell))
    found = read_number(tokens, _BEFORE_NUMBER.after(tokens, 0))
    return found[0] if found else None


@lru_cache(maxsize=4096)
def place_of(issuer: str, scope: str = "") -> str | None:
    """As a letterhead gives it. An issuer such as "UBND tỉnh" leaves the name to the row's scope."""
    tokens = tokenize(issuer)
    end = len(tokens) - 1
    if found := _LOWER_TIER.search(tokens) or _PROVINCE.search(tokens):
        return tokens.written(found.end(), end)
    return place_of(scope) if scope and _UNNAMED_PROVINCE.before(tokens, end) else None


def is_whole(kind: str | None, number: Number | None) -> bool:
    """A serial alone tells no document from another. Only the Government issues decrees, so theirs need no code."""
    return bool(number and (number.codes or (kind == "decree" and number.year)))


def identity_of(
    kind: str | None,
    number: Number | None,
    title: str,
    issuer: str,
    issued: date | None,
    effective: date | None,
    *,
    place: str | None,
    year: int | None = None,
) -> Identity:
    kind = _settled_type(kind, number)
    number = number if is_whole(kind, number) else None
    title = _without_number(title, number)
    name = None
    if kind in NAMED_TYPES:
        kind, name = _named(kind, title, issued.year if issued else year or (number.year if number else None))
    own = identify(kind, number, name, issued, year, place)
    if kind and title and not name and not TYPE.at(tokenize(title[:30]), 0):
        title = f"{TYPE_WORDS[kind]} {title}"
    described = (own.number, name or title or None, issuer or None, issued, effective)
    return Identity(kind, *described, own.key, name, own.place, enacted=kind not in _NOT_INSTRUMENTS)


def _settled_type(listed: str | None, number: Number | None) -> str | None:
    """A number with a year outweighs the listed type. In older ones "CT" may be the Chairman, and not a directive."""
    if not (number and (shown := number.type)) or listed == "consolidated_text":
        return listed
    if shown == "law":  # the Assembly numbers its resolutions alike
        return listed if listed in (*NAMED_TYPES, "resolution") else shown
    is_plain = number.year or shown == "consolidated_text"
    return shown if not listed or (is_plain and listed != f"joint_{shown}") else listed


def _without_number(title: str, number: Number | None) -> str:
    """ "Nghị định số 249/2025/NĐ-CP Quy định …" and "Luật Báo chí số 126/2025/QH15" repeat their own."""
    if not number or number.serial.lstrip("0") not in title:
        return title
    tokens = tokenize(title)
    for found in _NUMBER_IN_TITLE.all(tokens):
        written = read_number(tokens, found.start("number"))
        is_placed = written and (TYPE.fills(tokens, 0, found.start()) or number.is_parliamentary or not found.start())
        if written and is_placed and number_key(str(written[0])) == number_key(str(number)):
            before, after = tokens.written(0, found.start()), tokens.written(written[1], len(tokens) - 1)
            if TYPE.fills(tokens, 0, found.start()) and TYPE.at(tokenize(after.lstrip(_MARKS)), 0):
                before = ""  # "Luật số 59/2020/QH14: Luật Doanh nghiệp"
            return re.sub(r"\( ?\)", "", f"{before.strip(_MARKS)} {after.strip(_MARKS)}").strip()
    return title


def _named(kind: str, title: str, year: int | None) -> tuple[str, str | None]:
    """The type and the name of a law, an ordinance or a constitution: "Luật Đất đai" for "Đất đai năm 2013"."""
    tokens = tokenize(title.strip(_MARKS))
    start, end = 0, len(tokens) - 1
    head = TYPE.at(tokens, 0)
    # The law on lawyers is listed as "Luật sư".
    if head and head.lastgroup in NAMED_TYPES and not (end == 2 and _STARTS_NO_NAME.at(tokens, head.end())):
        start, kind = head.end(), "code" if (kind, head.lastgroup) == ("law", "code") else kind
    if (dated := _YEAR_AT_END.before(tokens, end, start)) and tokens.word(dated.start("year")) == str(year):
        end = dated.start()
    subject = tokens.written(start, end).strip(_MARKS)
    return kind, f"{TYPE_WORDS[kind]} {subject}".strip() if subject or kind == "constitution" else None
