"""Each mention of a document, with its number, name and date.

The model says where a name ends and how the document is related. Numbers have a grammar, so they are found by it,
and none is lost because the model passed it over.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date

from glossator.document import TYPE_WORDS, Target
from glossator.vietnam.dates import DATE, to_date
from glossator.vietnam.extraction import Extracted
from glossator.vietnam.keys import NAMED_TYPES, Rank, identify, rank
from glossator.vietnam.numbers import CODED_SERIAL, Number, read_number
from glossator.vietnam.provisions import Run
from glossator.vietnam.spelling import Spellings, any_of, bare_pattern, unaccent

_ABBREVIATED_TYPES = {"nd": "decree", "tt": "circular", "ttlt": "joint_circular", "qd": "decision", "nq": "resolution"}
ABBREVIATED_CODES = {
    "blds": "Bộ luật Dân sự",
    "blhs": "Bộ luật Hình sự",
    "blld": "Bộ luật Lao động",
    "blttds": "Bộ luật Tố tụng dân sự",
    "bltths": "Bộ luật Tố tụng hình sự",
}
HEADS = (
    {"thong tu lien bo": "joint_circular"}
    | {unaccent(word): kind for kind, word in TYPE_WORDS.items()}
    | _ABBREVIATED_TYPES
    | dict.fromkeys(ABBREVIATED_CODES, "code")
)
_HEAD = bare_pattern(any_of(HEADS, not_after=("[a-z/-]", "pháp ", "kỷ ")) + r"(?![a-z])(?!\s?này\b)")
_TO_NUMBER = bare_pattern(rf"(?: của (?:(?!{'|'.join(HEADS)})[a-z,-]+ ){{1,12}}?(?=số:? \d))?\s?(?:số\s?:?\s?)?(?=\d)")
_AFTER_PROVISION = bare_pattern(r"\b(?:điều \d+[a-z]?,?(?: của)?|theo|tại) $")
_YEAR = bare_pattern(r"\(?(?:năm )?((?:19|20)\d\d)\b(?![/-]|\.\d)")
_TO_DATE = bare_pattern(r"\s?,?\s?\(?(?:(?:được |đã được )?(?:ban hành|thông qua|ký) )?")
# What ends the name of a law: its number, date or year, or else a mark that no name holds.
_NAME_END = bare_pattern(
    r"(?:\s?\([a-z/]{2,12}\))?\s?[,(]?\s?(?:(?P<number>(?:số\s?:?\s?)?(?=\d{1,3}\s?[/-]\s?(?:\d{4}\s?/|[a-z])))"
    r"|(?P<date>(?=ngày \d|\d+/\d+/\d))"
    r"|(?P<year>(?=(?:năm )?(?:19|20)\d\d\b)))|[;:.()\"\n]|$"
)
_NEVER_IN_A_NAME = re.compile(
    r"\s(?:và (?:điều|khoản|chương|mục) [\divx]+|thì|được|đã|là|có hiệu lực|hết hiệu lực|kể từ|để|phải|mà|này)\b"
)
_NOT_IN_A_NAME = re.compile(
    rf"{_NEVER_IN_A_NAME.pattern}|\s(?:và (?:các|những|pháp luật|quy định|văn bản)|từ|trước|sau|đến|theo|quy định"
    r"|hiện hành|khi|do|của (?:quốc hội|nước))\b"
)
_CREDIT = bare_pattern(r" của (?:quốc hội|ủy ban thường vụ quốc hội|nước cộng hòa)(?! và)")
_ANOTHER_HEAD = bare_pattern(rf"(?:,|\svà|\shoặc)?\s(?<!pháp )(?<!kỷ )(?:{'|'.join(HEADS)})\b")
_NOT_A_NAME = re.compile(r"\s(?:sư|gia|học|lệ|pháp|chơi|định|khác|có liên quan|liên quan|đó|nói trên|nêu trên|trên)\b")
_NEXT_IN_LIST = bare_pattern(r"(?:[,;]|\bvà|\bhoặc)\s?(?:số\s?)?$")
_ISSUING_PLACE = re.compile(
    r"\s?,?\s?của (?:chủ tịch )?(?:ủy ban nhân dân|hội đồng nhân dân|ubnd|hđnd) "
    r"(?:tỉnh|thành phố|tp\.?|huyện|xã|phường) "
)
_ANOTHER_YEAR = bare_pattern(r"(?:,| và| hoặc) ((?:năm )?((?:19|20)\d\d))(?=\s?[.,;)]| và | hoặc |$)")
_DATED_ACRONYM = re.compile(any_of(["BL", "L"], [r"\w"]) + r"(?!UAT)([A-ZĐ]{2,6}) (?:năm )?((?:19|20)\d\d)\b(?![/-])")
_TO_LATE_NUMBER = bare_pattern(r"\s?\(?(?:luật )?số (?=\d)")
_LONGEST_NAME = 300
_SURE = 0.5


@dataclass(slots=True, eq=False)
class Mention:
    start: int
    end: int
    type: str
    number: Number | None = None
    name: str | None = None
    issued: date | None = None
    year: int | None = None
    place: str | None = None
    extracted: Extracted | None = None
    head: "Mention | None" = None
    """The mention whose type word governs this one: "các Nghị định số 52/1999/NĐ-CP, số 12/2000/NĐ-CP"."""
    runs: list[Run] = field(default_factory=list)
    """The provisions of it that are cited."""

    @property
    def target(self) -> Target:
        return identify(self.type, self.number, self.name, self.issued, self.year, self.place)


def find_mentions(spellings: Spellings, extracted: Iterable[Extracted], title_end: int = 0) -> list[Mention]:
    # The model may start "các Nghị quyết: Nghị quyết số …" at the lead-in's word.
    spans = {_past_list_head(spellings, span): span for span in extracted}
    taken: set[int] = set()  # where the numbers and dates start that have an owner
    mentions = []
    for head in _HEAD.finditer(spellings.bare):
        if mention := _read(spellings, head, spans, taken, title_end):
            mentions.append(mention)
    starts = {mention.start for mention in mentions}
    # With no type word to start it, as after a misprint, a span needs a model that is sure of it.
    unheaded = {at: span for at, span in spans.items() if at not in starts and span.confidence >= _SURE}
    mentions += [Mention(at, span.end, span.label.type, extracted=span) for at, span in unheaded.items()]
    mentions += [*_other_years(spellings, mentions), *_acronyms(spellings, starts)]
    mentions.sort(key=lambda mention: mention.start)
    return sorted([*mentions, *_headless(spellings, mentions, taken)], key=lambda mention: mention.start)


def _past_list_head(spellings: Spellings, span: Extracted) -> int:
    head = _HEAD.match(spellings.bare, span.start)
    is_repeated = head and spellings.bare.startswith(f": {head[0]}", head.end(), span.end)
    return head.end() + 2 if head and is_repeated else span.start


def _read(
    spellings: Spellings, head: re.Match[str], spans: dict[int, Extracted], taken: set[int], title_end: int
) -> Mention | None:
    span = spans.get(head.start())
    mention = Mention(head.start(), head.end(), HEADS[head[0]], name=ABBREVIATED_CODES.get(head[0]), extracted=span)
    link = _TO_NUMBER.match(spellings.bare, head.end())
    found = read_number(spellings, link.end()) if link else None
    is_year = found and mention.type in NAMED_TYPES and len(found[0].serial) == 4 and not found[0].codes
    if link and found and not is_year and not DATE.match(spellings.bare, link.end()):
        capitalised = spellings.text[head.start()].isupper() and head[0] not in _ABBREVIATED_TYPES
        after_provision = _AFTER_PROVISION.search(spellings.bare, max(0, head.start() - 20), head.start())
        looks_cited = span or found[0].year or (capitalised and (found[0].codes or "so" in link[0] or after_provision))
        is_clause_label = spellings.bare.startswith(". ", found[1])  # where lines were run together
        looks_cited = looks_cited or (capitalised and mention.type == "decree" and not is_clause_label)
        if "\n" in link[0] and "so" not in link[0] and not found[0].codes:
            return None  # the label of the next paragraph
        if not (looks_cited or (found[0].codes and "so" in link[0]) or found[0].type):
            return None
        taken.add(link.end())
        mention.number, mention.end = found
        _read_date(spellings, mention)
    elif mention.type in NAMED_TYPES:
        if not _read_name(spellings, mention, spans, taken, title_end):
            return None
    elif span:
        _read_date(spellings, mention)
    else:
        return None
    # The model's span may run on into the next item: "Luật A năm 2019 và Luật B".
    runs_on = (mention.number or mention.year) and spellings.bare.startswith(" va ", mention.end) and mention.name
    mention.end = max(mention.end, span.end if span and not runs_on else 0)
    return mention


def _read_date(spellings: Spellings, mention: Mention) -> None:
    link = _TO_DATE.match(spellings.bare, mention.end)
    at = link.end() if link else mention.end
    if day := DATE.match(spellings.bare, at):
        mention.issued, mention.end = to_date(day), day.end()
    elif (year := _YEAR.match(spellings.bare, at)) and "," not in spellings.bare[mention.end : at]:
        mention.year, mention.end = int(year[1]), year.end()
    if issuer := _ISSUING_PLACE.match(spellings.folded, mention.end):
        words = re.findall(r"\w+|\S", spellings.text[issuer.end() : issuer.end() + 40].replace("_", " "))
        count = next((i for i, word in enumerate(words) if not word.istitle() or word in ("Về", "Quy", "Ban")), 0)
        mention.place = " ".join(words[:count]) or None


def _read_name(
    spellings: Spellings, mention: Mention, spans: dict[int, Extracted], taken: set[int], title_end: int
) -> bool:
    """Read a law's name and what follows it. Returns whether this is a mention at all."""
    text, bare, span, after_head = spellings.text, spellings.bare, mention.extracted, mention.end
    ending = _NAME_END.search(bare, after_head, after_head + _LONGEST_NAME)
    assert ending  # the pattern ends with $
    # The name of an amending law holds other names, and the number after them is its own.
    amending = spellings.folded.startswith(" sửa đổi", after_head) or bare.startswith(" sua doi", after_head)
    if mention.start < title_end or bare.endswith("quoc hoi ban hanh ", 0, mention.start):
        amending = False  # but in this law's own name, the numbers are those of the laws that it amends
    known_to = span.end if span and (amending or not bare.startswith(" sua doi", after_head)) else after_head
    stops = [
        (_NEVER_IN_A_NAME if ending.lastgroup == "number" else _NOT_IN_A_NAME).search(
            spellings.folded, known_to, ending.start() + 12
        ),
        None
        if amending and not _inner_owns(spans, mention, ending.end())
        else _ANOTHER_HEAD.search(bare, known_to, ending.start()),
    ]
    name_end = min([ending.start(), *(stop.start() for stop in stops if stop)])
    detailed = ending.lastgroup and name_end == ending.start() and ending.end() not in taken
    if detailed and ending.lastgroup == "number":
        found = read_number(spellings, ending.end())
        detailed = bool(found and found[0].is_parliamentary)
        if found and detailed:
            mention.number, mention.end = found
    elif detailed and span and span.end < name_end:
        detailed = False  # the model ended the name earlier, so this is some other date
    elif detailed:
        mention.end = name_end

    if not span and not mention.number and not mention.name:
        capitals = text[mention.start].isupper() and (text[after_head + 1 : after_head + 2].isupper() or detailed)
        in_capitals = text[mention.start : after_head].isupper()
        words = text[after_head:name_end].split()
        is_named = (0 < len(words) <= 12 or mention.type == "constitution") and not _NOT_A_NAME.match(
            spellings.folded, after_head
        )
        if not is_named or not (detailed or (capitals and not in_capitals)):
            return False
    if detailed:
        taken.add(ending.end())
        _read_date(spellings, mention)
        _read_late_number(spellings, mention, taken)
    elif mention.name:
        name_end = after_head
    else:
        name_end = min(name_end, span.end) if span else name_end
        mention.end = name_end
    if not mention.name and (name_end > after_head or mention.type == "constitution"):
        credit = _CREDIT.search(bare, after_head, name_end)
        mention.name = " ".join(
            text[mention.start : credit.start() if credit else name_end].replace("_", " ").split()
        ).rstrip(",")
    return True


def _inner_owns(spans: dict[int, Extracted], outer: Mention, number_at: int) -> bool:
    """Whether the model ends an amending law's name before a number, and gives the number to a later law."""
    if not outer.extracted or outer.extracted.end > number_at:
        return False
    return any(spans[at].end > number_at for at in range(outer.extracted.end, number_at) if at in spans)


def _read_late_number(spellings: Spellings, mention: Mention, taken: set[int]) -> None:
    """ "Luật Đất đai năm 2013 (số 45/2013/QH13)"."""
    link = _TO_LATE_NUMBER.match(spellings.bare, mention.end)
    found = read_number(spellings, link.end()) if link and not mention.number else None
    if link and found and found[0].is_parliamentary and found[0].year in (None, mention.target.year):
        taken.add(link.end())
        mention.number = found[0]


def _other_years(spellings: Spellings, mentions: list[Mention]) -> Iterator[Mention]:
    """As in "Bộ luật Lao động năm 2019 và năm 2012"."""
    for named in (mention for mention in mentions if mention.name and mention.year and not mention.number):
        at = named.end
        while more := _ANOTHER_YEAR.match(spellings.bare, at):
            at = more.end()
            yield Mention(more.start(1), at, named.type, name=named.name, year=int(more[2]), head=named)


def _acronyms(spellings: Spellings, taken: set[int]) -> Iterator[Mention]:
    """A law's initials with a year, as in "LĐĐ 2013", cite something even where the text does not say what."""
    for found in _DATED_ACRONYM.finditer(spellings.text):
        if found.start() not in taken:
            yield Mention(*found.span(), "law", name=f"Luật {found[1]}", year=int(found[2]))


def _headless(spellings: Spellings, mentions: list[Mention], taken: set[int]) -> Iterator[Mention]:
    """Numbers with no type word of their own. Their codes must show that they are legislation."""
    remaining = iter(mentions)
    last, upcoming, at = None, next(remaining, None), 0
    for serial in CODED_SERIAL.finditer(spellings.bare):
        if serial.start() in taken or serial.start() < at:
            continue
        found = read_number(spellings, serial.start())
        if not found or not found[0].codes:
            continue
        number, at = found
        while upcoming and upcoming.start < serial.start():
            last, upcoming = upcoming, next(remaining, None)
        if last and last.end >= at and not last.number and not last.name:
            last.number = number  # "Nghị định của Chính phủ về … số 15/2020/NĐ-CP"
            continue
        gap = spellings.bare[last.end : serial.start()] if last and serial.start() - last.end < 400 else "\n"
        listed = (
            last and last.number and "\n" not in gap and (last.end > serial.start() or _NEXT_IN_LIST.search(gap[-12:]))
        )
        if listed and last and last.number and (number.codes == last.number.codes or number.type == last.type):
            last = Mention(serial.start(), at, last.type, number, head=last.head or last)
        elif number.type and (number.year or len(number.codes) > 1) and _is_official(number):
            last = Mention(serial.start(), at, number.type, number)
        else:
            continue
        _read_date(spellings, last)
        yield last


def _is_official(number: Number) -> bool:
    return rank(None, str(number)) != Rank.OTHER
