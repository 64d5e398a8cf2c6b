"""A citation as people type it: "Điều 46 Luật 80/2015/QH13", "luat dat dai 2024", "74/2024/nd-cp"."""

import re
import unicodedata
from dataclasses import dataclass, replace

from glossator.document import Identity, Target
from glossator.vietnam.dates import DATE, to_date
from glossator.vietnam.keys import NAMED_TYPES, TYPE_WORDS, identify
from glossator.vietnam.mentions import ABBREVIATED_CODES, HEADS
from glossator.vietnam.numbers import SERIAL, Number, parse_number, read_number
from glossator.vietnam.provisions import find_runs
from glossator.vietnam.spelling import Spellings, bare_pattern, unaccent

_HEAD = re.compile(rf"\b(?:{'|'.join(HEADS)})(?![a-z])")
_YEAR = bare_pattern(r"\(?\b(?:năm )?((?:19|20)\d\d)\b\)?")
_PLACE = bare_pattern(r"\b(?:tỉnh|thành phố|tp\.?) (.+)")
_NAME_KEY = re.compile(r"(?:luat|phap-lenh|hien-phap)[a-z0-9-]*(?:@\d{4})?")
_FILLER = bare_pattern(r"^(?:[\s,]|của\b)+|(?:[\s,.(]|\bsố|\bcủa quốc hội)+$")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_SAYS_NOTHING = frozenset(
    unaccent(
        "số no của năm ngày tháng và về việc tại theo do được ban hành thông qua quy định văn bản tỉnh thành phố tp"
        " nước cộng hòa xã hội chủ nghĩa việt nam chxhcn the of on dated"
    ).split()
)
_OPENS_TITLE = bare_pattern(r"\W*+(?:của|do|về|quy định|hướng dẫn|sửa đổi|ban hành|bãi bỏ)\b")
_ANOTHER_DOCUMENT = bare_pattern(rf"\W*+(?:(?:và|hoặc|and|or) )?(?:(?:{'|'.join(HEADS)}) )?(?:số )?\d+ ?/ ?\d+")
_ALSO_CALLED = {"code": "law", "law": "code", "joint_circular": "circular", "joint_resolution": "resolution"}


@dataclass(frozen=True, slots=True)
class Query:
    target: Target
    """It has a type only if the query shows one, since a bare number may be a law's or a resolution's."""
    before: str = ""
    after: str = ""
    """The words on each side that did not go into finding the document, without accents."""

    def fits(self, own: Identity) -> bool:
        """Whether all that the query says is true of a document that its number or name has found."""
        target, number = self.target, parse_number(own.number or "")
        types = {own.type, _ALSO_CALLED.get(own.type or ""), number and number.type} - {None}
        if target.type and types and target.type not in types:
            return False
        title = unaccent(own.title or "")
        if target.issued and own.issued and target.issued not in (own.issued, *map(to_date, DATE.finditer(title))):
            return False
        if _ANOTHER_DOCUMENT.match(self.after):
            return False
        name = _words(own.name or "")
        facts = (title, own.issuer, own.number, own.place, own.type, *types, own.issued, own.effective)
        known = {*name, *_words(" ".join(str(fact) for fact in facts if fact)), *_SAYS_NOTHING}
        known |= {"bo", "luat", "quoc"} if own.type in NAMED_TYPES or (number and number.is_parliamentary) else set()
        telling = name[name.index("luat") + 1 :] if "luat" in name else []
        known |= {"".join(word[0] for word in telling if word != skipped) for skipped in ("", "va")}  # Luật BHXH
        called = set(_words((target.name or "").partition("(")[0]) if target.number else ())
        if own.title:
            return known >= called | {*_words(self.before), *_words(self.after)}
        # It is only cited, so its title is not known, and its name only as others write it.
        others = (_words(words) for words in (self.before, self.after) if not _OPENS_TITLE.match(words))
        called -= {*_SAYS_NOTHING, "bo", "luat"}
        return all(map(known.issuperset, others)) and (not (name and called) or 2 * len(called & known) > len(called))


def _words(text: str) -> list[str]:
    return ["ly" if word == "li" else word.lstrip("0") or "0" for word in _WORD.findall(unaccent(text))]


def parse_query(query: str) -> Query:
    text = " ".join(unicodedata.normalize("NFC", query).split())
    text = re.sub("[-@]", " ", text) if _NAME_KEY.fullmatch(text) else text
    runs = list(find_runs(Spellings(text).folded, 0, len(text)))
    provisions = tuple(str(provision) for run in runs for provision in run.provisions)
    for run in runs:
        text = _blank(text, run.start, run.end)
    if day := DATE.search(Spellings(text).bare):
        text = _blank(text, *day.span())
    spellings = Spellings(text)
    head = _HEAD.search(spellings.bare)

    number, name_end, rest = None, len(text), ""
    for serial in SERIAL.finditer(spellings.bare):
        found = read_number(spellings, serial.start())
        follows_head = head and spellings.bare[head.end() : serial.start()].strip() in ("", "so")
        if found and (found[0].codes or found[0].year or (follows_head and not _YEAR.fullmatch(serial[0]))):
            number, name_end, rest = found[0], serial.start(), spellings.bare[found[1] :]
            head = head if head and head.start() < serial.start() else None
            break
    year = _YEAR.search(rest) if number else _YEAR.search(spellings.bare)
    name_end = year.start() if year and not number else name_end
    kind = HEADS[head[0]] if head else None
    if number and year and not number.codes and not number.year:  # "nghị định 38 năm 2022"
        number = Number(number.serial, int(year[1]), ())

    name = None
    if kind in (None, *NAMED_TYPES):
        start = head.end() if head else 0
        bare = spellings.bare[start:name_end]
        words = [text[start + a : start + b] for a, b in [_trimmed(bare)] if a < b]
        if head and head[0] in ABBREVIATED_CODES:
            name = ABBREVIATED_CODES[head[0]]
        elif (words and (head or not number)) or kind == "constitution":
            name = " ".join([TYPE_WORDS[kind or "law"], *words])
    place = _PLACE.search(rest)
    place_name = (
        place[1] if place else (_YEAR.sub("", rest).strip(" ,") or None) if number and number.is_local else None
    )
    target = identify(
        kind or (number.type if number else None),
        number,
        name,
        to_date(day),
        int(year[1]) if year else None,
        place_name,
    )
    ambiguous = number and not kind and number.is_parliamentary and len(number.codes) == 1
    target = replace(target, key=None, type=None) if ambiguous else target
    before = spellings.bare[: head.start() if head else name_end if number else 0]
    if head and (not name or head[0] in ABBREVIATED_CODES or kind == "constitution"):
        before += f" {spellings.bare[head.end() : name_end]}"
    after = rest if number else spellings.bare[year.end() :] if year else ""
    return Query(replace(target, provisions=provisions), before, after)


def _blank(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def _trimmed(bare: str) -> tuple[int, int]:
    start, end = 0, len(bare)
    for filler in _FILLER.finditer(bare):
        start, end = (filler.end(), end) if filler.start() == 0 else (start, filler.start())
    return start, end
