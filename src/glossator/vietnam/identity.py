"""What a document says of itself: its type, number, issuer, title and date."""

import re
from dataclasses import dataclass
from datetime import date

from glossator.document import TYPE_WORDS, Identity
from glossator.vietnam.dates import DATE, to_date
from glossator.vietnam.keys import NAMED_TYPES, Rank, identify, rank
from glossator.vietnam.numbers import Number, read_number
from glossator.vietnam.spelling import Spellings, bare_pattern, unaccent

_TYPES = {unaccent(word): kind for kind, word in TYPE_WORDS.items()}
_TYPE = rf"(?P<type>{'|'.join(_TYPES)})"
_HEADER_END = bare_pattern(r"(?m)^(?:că[mn] cứ\b|điều 1\b|chương (?:i|1)\b|lời nói đầu|phần thứ nhất|theo đề nghị)")
_TYPE_LINE = bare_pattern(rf"(?m)^{_TYPE}(?:\s?\[\d+\])?(?![ ]?số\s?:)")
_TYPE_IN_CAPITALS = re.compile(rf"{_TYPE}(?! so\s?:)")
_LABELLED_NUMBER = bare_pattern(rf"(?:{_TYPE}\s*)?số\s*:\s*|(?m:^)số\s+(?=\d)")
# "NGHỊ ĐỊNH của Chính phủ số 114/2003/NĐ-CP ngày …", the heading of the Gazette.
_NUMBER_AFTER_TYPE = bare_pattern(
    rf"(?:(?!sửa đổi|bãi bỏ|hướng dẫn|về việc|{'|'.join(_TYPES)})[^;:]){{0,120}}?\bsố\s+(?=\d)"
)
_CREDIT_LINE = bare_pattern(r"\ncủa quốc hội khóa .*\n\Z")
_PLACE_AND_DATE = bare_pattern(r",\s*(?=ngày\s*\d)")
_ADOPTED = bare_pattern(r"này (?:đã )?được (?:quốc hội|ủy ban thường vụ)[^.;]{0,200}?thông qua[^.;\d]{0,20}(?=ngày)")
_NATION = bare_pattern(r"cộng\s+hòa\s+xã\s+hội|việt nam dân chủ|độc lập\s*-|(?:luật |nghị quyết |pháp lệnh )?số\s*:")
_DRAFT = bare_pattern(r"(?m)^[^\w\n]*+(?:bản )?dự thảo\b|\(dự thảo|dự thảo(?: lần)?(?:\W*+\d++)?\W*$")
_BODY = bare_pattern(
    r"(?:quốc hội|chính phủ|thủ tướng|chủ tịch nước|ủy ban|hội đồng|bộ |ngân hàng nhà nước|thanh tra chính phủ|tòa án"
    r"|viện kiểm sát|kiểm toán|văn phòng|tổng cục|cục |sở |bảo hiểm xã hội|ubnd|hđnd|ban chấp hành|tổng liên đoàn)"
)
_PRIVATE = bare_pattern(r"công ty|tập đoàn|hội đồng (?:quản trị|thành viên)|ngân hàng (?:tmcp|thương mại)|hợp tác xã")
_SIGNATORY = bare_pattern(
    r"(?:quốc hội|chính phủ|thủ tướng chính phủ|ủy ban thường vụ quốc hội|(?:bộ trưởng|thống đốc|chủ tịch|hội đồng nhân"
    r" dân|ủy ban nhân dân|nước cộng hòa|khóa \w+, kỳ họp)\b.{0,60})$"
)
_RULE = re.compile(r"[\W_]*")
_PLACE = bare_pattern(r"\b(?:tỉnh|thành phố|tp\.?)\s+(.+)")
_LOWER_TIER = bare_pattern(r"\b(?:huyện|quận|thị xã|xã|phường)\s+(.+)")
_ISSUERS = {
    Rank.CONSTITUTION: "Quốc hội",
    Rank.NATIONAL_ASSEMBLY: "Quốc hội",
    Rank.STANDING_COMMITTEE: "Ủy ban Thường vụ Quốc hội",
    Rank.GOVERNMENT: "Chính phủ",
    Rank.PRIME_MINISTER: "Thủ tướng Chính phủ",
}
_LONGEST_HEADER = 3000


@dataclass(frozen=True)
class Header:
    identity: Identity
    title_start: int
    """Where the title starts, after the type; the header's own words come before it."""
    end: int


def read_header(spellings: Spellings) -> Header:
    bare = spellings.bare
    boundary = _HEADER_END.search(bare, 0, _LONGEST_HEADER)
    end = boundary.start() if boundary else min(len(bare), _LONGEST_HEADER // 3)
    heading = _type_heading(spellings, end)
    top = heading.start() if heading else end
    number, issued, labelled = _number_and_date(spellings, heading, top, end)

    kind = _TYPES[heading["type"]] if heading else None
    if number and (number.type == "consolidated_text" or (not kind and labelled and _NATION.search(bare, 0, end))):
        kind = number.type
    if kind in (*NAMED_TYPES, "resolution") and (adopted := _ADOPTED.search(bare)):
        issued = to_date(DATE.match(bare, adopted.end())) or issued
    if not kind or not (boundary or labelled):
        # A contract's codes are its own, so they are kept as typed.
        at = bare.find(unaccent(number.written), 0, end) if number else -1
        written = (spellings.text[at : at + len(number.written)] if at >= 0 else number.written) if number else None
        return Header(Identity(issued=issued, number=written), 0, 0)

    title = _title(spellings, heading, end) if heading else None
    letterhead = _letterhead(spellings, top)
    issuer = letterhead if letterhead and _BODY.match(unaccent(letterhead)) else None
    place = (_LOWER_TIER.search(unaccent(issuer)) or _PLACE.search(unaccent(issuer))) if issuer else None
    name = title if kind in NAMED_TYPES else None
    own = identify(kind, number, name, issued, place=place[1] if place else None)
    standing = rank(kind, own.number)
    is_draft = bool(_DRAFT.search(bare, 0, heading.end() + 15 if heading else end))
    is_public = not _PRIVATE.search(unaccent(letterhead or "")) and (standing != Rank.OTHER or issuer is not None)
    # A decree numbered "TT-BCA" has had another document's header pasted in.
    is_consistent = not number or number.type in (None, "law", kind) or "joint" in f"{kind} {number.type}"
    is_instrument = bool(
        heading and is_consistent and is_public and not is_draft and (number or kind == "constitution")
    )
    enacted = is_instrument and bool(issued) and kind != "consolidated_text"
    issuer = (_ISSUERS.get(standing) if enacted else None) or letterhead
    identity = Identity(
        kind, own.number, title, issuer, issued, None, own.key if is_instrument else None, name, own.place, enacted
    )
    return Header(identity, heading.end() if heading else 0, end)


def _type_heading(spellings: Spellings, end: int) -> re.Match[str] | None:
    """The word that names the type: at the start of a line, or in capitals where lines were run together."""
    bare = spellings.bare
    lines = [
        line for line in _TYPE_LINE.finditer(bare, 0, end) if not spellings.text[line.end() : line.end() + 1].islower()
    ]
    if lines:
        # An edict only promulgates the law that it carries.
        return lines[1] if len(lines) > 1 and lines[0]["type"] == "sac lenh" else lines[0]
    nation = _NATION.search(bare, 0, end)
    after_date = DATE.search(bare, nation.end(), end) if nation else None
    words = _TYPE_IN_CAPITALS.finditer(bare, after_date.end(), min(end, after_date.end() + 80)) if after_date else ()
    return next((word for word in words if spellings.text[word.start() : word.end()].isupper()), None)


def _number_and_date(
    spellings: Spellings, heading: re.Match[str] | None, top: int, end: int
) -> tuple[Number | None, date | None, bool]:
    """Also whether "Số:" labels the number. A number further on in the title is that of another document."""
    bare = spellings.bare
    dates = (to_date(DATE.match(bare, comma.end())) for comma in _PLACE_AND_DATE.finditer(bare, 0, top))
    issued = next(filter(None, dates), None) or to_date(DATE.search(bare, 0, top) if heading else None)
    label = _LABELLED_NUMBER.search(bare, 0, top) or _LABELLED_NUMBER.search(bare, top, end)
    if label and label.start() >= top and ":" not in label[0] and not _CREDIT_LINE.search(bare, top, label.start()):
        label = None
    unlabelled = _NUMBER_AFTER_TYPE.match(bare, heading.end(), end) if heading and not label else None
    found = read_number(spellings, at.end()) if (at := label or unlabelled) else None
    if not found or not found[0].codes:
        return None, issued, bool(label)
    following = re.compile(r"[\s,]*").match(bare, found[1])
    return found[0], issued or to_date(DATE.match(bare, following.end() if following else 0)), bool(label)


def _title(spellings: Spellings, heading: re.Match[str], end: int) -> str | None:
    words = [TYPE_WORDS[_TYPES[heading["type"]]]]
    for line in re.compile(r".+").finditer(spellings.bare, heading.end(), end):
        text = " ".join(spellings.text[line.start() : line.end()].replace("_", " ").split())
        if _RULE.fullmatch(text) and len(words) == 1:
            continue
        if _RULE.fullmatch(text) or (len(words) > 1 and _SIGNATORY.match(line[0]) and not _runs_on(words[-1])):
            break
        if len(words) > 1 and words[-1].isupper() and sum(map(str.islower, text)) > len(text) / 2:
            break  # a title in capitals is over, and a preamble has begun
        words.append(text)
        if text.endswith("."):
            break
    title = " ".join(words)
    # The Gazette's heading puts the issuer, number and date among the words of the title.
    credit = bare_pattern(
        r" (?:của (?:quốc hội|chính phủ|thủ tướng|bộ )(?:(?!sửa đổi|về )[^;]){0,60}?)?số \d\S+ ngày [^a-z]*"
        r"(?:tháng \d+ năm \d+)?"
    ).search(unaccent(title))
    if credit and (credit.start() == len(words[0]) or credit.end() >= len(title) - 1):
        title = f"{title[: credit.start()]} {title[credit.end() :]}"
    title = " ".join(title.split()).strip(" .-")
    # The enacting formula repeats a title in capitals with its proper case.
    again = spellings.bare.find(f"ban hanh {unaccent(title)}", end, end + 2 * _LONGEST_HEADER)
    if again >= 0:
        title = spellings.text[again + len("ban hanh ") :][: len(title)].replace("_", " ")
    return title if len(words) > 1 else None


def _runs_on(line: str) -> bool:
    return unaccent(line).endswith((" cua", " va", ",", " thuoc", " chuc", " cu", " voi", " do"))


def _letterhead(spellings: Spellings, top: int) -> str | None:
    """The left cell of the header table. In a PDF its lines may alternate with those of the nation's name."""
    words: list[str] = []
    for line in re.compile(r".+").finditer(spellings.bare, 0, top):
        nation = _NATION.search(spellings.bare, *line.span())
        left = spellings.text[line.start() : nation.start() if nation else line.end()].replace("_", " ")
        if DATE.search(line[0], 0, len(left)) or (nation and not left.strip()):
            break
        words += (word for word in left.split() if not re.fullmatch(r"[\W_]{2,}", word))
    name = " ".join(words).strip(" -")
    return name if 0 < len(name) < 200 else None
