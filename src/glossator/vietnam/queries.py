"""A citation as people type it: "Điều 46 Luật 80/2015/QH13", "luat dat dai 2024", "74/2024/nd-cp"."""

import re
import unicodedata
from dataclasses import dataclass, replace

from glossator.document import TYPE_WORDS, Identity, Target
from glossator.vietnam.dates import DATE, to_date
from glossator.vietnam.keys import NAMED_TYPES, Rank, identify, rank
from glossator.vietnam.mentions import ABBREVIATED_CODES, HEADS
from glossator.vietnam.numbers import SERIAL, Number, parse_number, read_number
from glossator.vietnam.provisions import Provision, Run, Unit, cited_in, find_runs
from glossator.vietnam.spelling import Spellings, bare_pattern, fold, unaccent

_HEAD = re.compile(rf"\b(?:{'|'.join(HEADS)})(?![a-z])")
_YEAR = bare_pattern(r"\(?\b(?:năm )?((?:19|20)\d\d)\b\)?")
_PLACE = bare_pattern(r"\b(?:tỉnh|thành phố|tp\.?) (.+)")
_NAME_KEY = re.compile(r"(?:luat|phap-lenh|hien-phap)[a-z0-9-]*(?:@\d{4})?")
_FILLER = bare_pattern(r"(?P<opening>^(?:[\s,]|của\b)++)|(?:[\s,.(]|\bsố|\bcủa quốc hội)++")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_SAYS_NOTHING = frozenset(
    unaccent(
        "căn cứ vào số no của năm ngày tháng và về việc tại theo do được ban hành thông qua quy định văn bản tỉnh thành"
        " phố tp nước cộng hòa xã hội chủ nghĩa việt nam chxhcn trưởng tịch the of on dated"
    ).split()
)
# What people add to a citation without changing which document it is: "(sửa đổi, bổ sung năm 2017)", "khóa XIII".
_REMARK = bare_pattern(
    r"(?<=[\d)a-z])[ ,(]++(?:(?:đã |được ){1,2}sửa đổi"
    r"|sửa đổi[ ,]*+(?:và )?(?:bổ sung )?(?:bởi|theo|(?:các )?(?:năm )?\d{4}\b)"
    r"|có hiệu lực (?:thi hành )?(?:kể )?(?:từ|ngày)\b).*|(?<=quốc hội) khóa [ivx\d]+\b|,? kỳ họp thứ \w+"
)
_DIVISION = re.compile(r"\b(?:tiểu mục|mục|chương|phần|muc|chuong) ")
_OPENS_TITLE = bare_pattern(r"\W*+(?:của|do|về|quy định|hướng dẫn|sửa đổi|ban hành|bãi bỏ)\b")
_OF_A_MINISTRY = bare_pattern(r"\W*+(?:của|do) bộ (?!luật)")
_ANOTHER_DOCUMENT = bare_pattern(rf"\W*+(?:(?:và|hoặc|and|or) )?(?:(?:{'|'.join(HEADS)}) )?(?:số )?\d+ ?/ ?\d+")
_ALSO_CALLED = {"code": "law", "law": "code", "joint_circular": "circular", "joint_resolution": "resolution"}


@dataclass(frozen=True, slots=True)
class Query:
    target: Target
    """It has a type only if the query shows one, since a bare number may be a law's or a resolution's."""
    before: str = ""
    after: str = ""
    """The words on each side that did not go into finding the document."""
    within: tuple[Provision, ...] = ()
    """The chapters and sections in which it says that its articles lie."""

    def misfit(self, own: Identity, exactly: bool = False, headings: str = "") -> str | None:
        """The part of the query that is not true of a document which its number or name has found.

        Unless it must fit `exactly`, a title may be paraphrased.
        """
        target, number = self.target, parse_number(own.number or "")
        types = {own.type, _ALSO_CALLED.get(own.type or ""), number and number.type} - {None}
        if target.type and types and target.type not in types:
            return TYPE_WORDS[target.type]
        days = (own.issued, *map(to_date, DATE.finditer(unaccent(own.title or ""))))
        if target.issued and own.issued and target.issued not in days:
            return f"{target.issued:%d/%m/%Y}"
        after = unaccent(self.after)
        is_ministerial = rank(own.type, own.number) in (Rank.MINISTRY, Rank.OTHER)
        if _ANOTHER_DOCUMENT.match(after) or (_OF_A_MINISTRY.match(after) and not is_ministerial):
            return self.after.strip(" ,")

        known = _said_of(own) | set(_words(headings))
        called = (target.name or "").partition("(")[0] if target.number else ""
        if own.title:
            paraphrases = not exactly and _OPENS_TITLE.match(after) and _mostly(after, known)
            said = [self.before, called, "" if paraphrases else self.after]
        else:  # it is only cited, so its title is not known, and its name only as others write it
            said = [words for words in (self.before, self.after) if not _OPENS_TITLE.match(unaccent(words))]
            said += [called] if own.name and not _mostly(called, known) else []
        return " ".join(word for word in " ".join(said).split() if not known.issuperset(_words(word))) or None


def _said_of(own: Identity) -> set[str]:
    """The words with which a document may be cited."""
    number, name = parse_number(own.number or ""), _words(own.name or "")
    facts = (own.title, own.issuer, own.number, own.place, own.type, own.issued, own.effective)
    words = {*name, *_words(" ".join(str(fact) for fact in facts if fact)), *_SAYS_NOTHING}
    if own.type in NAMED_TYPES or (number and number.is_parliamentary):
        telling = name[name.index("luat") + 1 :] if "luat" in name else []
        initials = ("".join(word[0] for word in telling if word != skipped) for skipped in ("", "va"))  # Luật BHXH
        words |= {"bo", "luat", "law", "code", "quoc", *initials}
    for code in number.codes if number else ():
        words |= {"bo", code[1:].lower()} if code.startswith("B") else set()  # BLĐTBXH is Bộ LĐTBXH
    return words


def _mostly(text: str, known: set[str]) -> bool:
    """Most of its telling words are known, and all of its numbers."""
    telling = set(_words(text)) - _SAYS_NOTHING - {"bo", "luat"}
    strange = telling - known
    return not strange or (2 * len(strange) < len(telling) and not any(map(str.isdecimal, strange)))


def _words(text: str) -> list[str]:
    return ["ly" if word == "li" else word.lstrip("0") or "0" for word in _WORD.findall(unaccent(text))]


def parse_query(query: str) -> Query:
    text = " ".join(unicodedata.normalize("NFC", query).split())
    text = re.sub("[-@]", " ", text) if _NAME_KEY.fullmatch(text) else text
    runs = list(find_runs(Spellings(text).folded, 0, len(text)))
    provisions = tuple(str(provision) for run in runs for provision in run.provisions)
    within = tuple(division for run in runs for division in _divisions_around(text, run))
    for run in runs:
        text = _blank(text, run.start, run.end)
    for remark in _REMARK.finditer(unaccent(text)):
        text = _blank(text, *remark.span())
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
    before = text[: head.start() if head else name_end if number else 0]
    if head and (not name or head[0] in ABBREVIATED_CODES or kind == "constitution"):
        before += f" {text[head.end() : name_end]}"
    after = text[len(text) - len(rest) :] if number else text[year.end() :] if year else ""
    return Query(replace(target, provisions=provisions), before, after, within)


def _divisions_around(text: str, run: Run) -> list[Provision]:
    """The "Mục 3 Chương III" of "Điều 35 Mục 3 Chương III", which is no part of the article's address."""
    first = _DIVISION.search(fold(text), run.start, run.end)
    cited = cited_in(text[first.start() : run.end]) if first else []
    named = (one for one in cited if one.unit < Unit.ARTICLE)
    return [one for one in named if not any(provision in one for provision in run.provisions)]


def _blank(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def _trimmed(bare: str) -> tuple[int, int]:
    start, end = 0, len(bare)
    for filler in _FILLER.finditer(bare):
        start = filler.end() if filler["opening"] else start
        end = filler.start() if filler.end() == len(bare) else end
    return start, end
