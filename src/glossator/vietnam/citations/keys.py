"""Canonical keys, which name a document however it is cited, and the rank of the body that issued it."""

import re
from datetime import date
from enum import IntEnum
from functools import lru_cache

from glossator.document import Target
from glossator.text.spelling import unaccent
from glossator.vietnam.citations.numbers import Number, parse_number, without_typo
from glossator.vietnam.grammar import loose_rule, tokenize

NAMED_TYPES = ("constitution", "code", "law", "ordinance")
"""The types that are cited by name."""
_CENTRAL_BODIES = re.compile(r"B[A-Z&]{1,8}|NHNN\d*|TANDTC|HDTP|VKS(?:ND)?TC|KTNN|TTCP|UBDT|VPCP|LDTBXH")
_BEFORE_SUBJECT = loose_rule("<types>? (<about_doing> | <title_words> | MARK)*")


class Rank(IntEnum):
    """A body cannot end or amend the document of one with a lower value."""

    CONSTITUTION = 0
    NATIONAL_ASSEMBLY = 1
    STANDING_COMMITTEE = 2
    PRESIDENT = 3
    GOVERNMENT = 4
    PRIME_MINISTER = 5
    MINISTRY = 6
    PEOPLES_COUNCIL = 7
    PEOPLES_COMMITTEE = 8
    OTHER = 9


def slug(text: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", unaccent(text)))


@lru_cache(maxsize=4096)
def name_key(name: str | None) -> str | None:
    """One form for "Pháp lệnh về phí và lệ phí" and "pháp lệnh Phí, lệ phí". A code is also called a law."""
    if not name:
        return None
    words = [
        word
        for word in slug(name.partition("(")[0]).removeprefix("bo-").replace("-li-", "-ly-").split("-")
        if word != "va"
    ]
    key = re.sub(r"^(luat|phap-lenh)-ve-", r"\1-", "-".join(words))
    return "hien-phap" if key.startswith("hien-phap") else key


def subject_key(title: str | None) -> str | None:
    """What a title says that its document is about: one form for "Nghị định quy định về chợ" and "Về chợ"."""
    tokens = tokenize(title or "")
    subject = tokens.written(_BEFORE_SUBJECT.after(tokens, 0), len(tokens) - 1)
    return "-".join(word for word in slug(subject).replace("-li-", "-ly-").split("-") if word != "va") or None


@lru_cache(maxsize=4096)
def identify(
    kind: str | None,
    number: Number | None = None,
    name: str | None = None,
    issued: date | None = None,
    year: int | None = None,
    place: str | None = None,
) -> Target:
    """A target from what a text says of it, with a key if that is enough to tell it from every other document."""
    if number and not number.codes:
        number = Number(number.serial, number.year, ("ND", "CP")) if kind == "decree" and number.year else number
    number = number and without_typo(number)
    year = (number and number.year) or (issued.year if issued else year)
    place = slug(place) if place and number and number.is_local else None
    key = None
    if number and number.codes:
        # Numbers start again each year, and in each province.
        qualifiers = [*([] if number.year else [year]), *([place] if number.is_local else [])]
        if all(qualifiers):
            key = "@".join(map(str, [_with_type(number, kind), *qualifiers]))
    if not key and name and year:
        key = f"{name_key(name)}@{year}"
    return Target(key, (), kind, number.written if number else None, name, year, issued, place)


def number_key(number: str | None) -> str | None:
    """The number without the code that parliament's documents carry only sometimes."""
    return number and re.sub(r"/(?:NQ|PL)-(?=(?:UBTV)?QH)", "/", str(parse_number(number)))


def misprints(number: str | None) -> list[str]:
    """A law's serial and legislature identify it, and official texts sometimes give the year before or after."""
    parsed = parse_number(number) if number else None
    if not (parsed and parsed.year and parsed.type == "law"):
        return []
    return [str(Number(parsed.serial, parsed.year + slip, parsed.codes)) for slip in (-1, 1)]


def is_misprint_of(number: str | None, other: str | None) -> bool:
    """Of two numbers under one name: only the year differs."""
    one, two = parse_number(number or ""), parse_number(other or "")
    return bool(one and two and one != two and one.serial == two.serial and one.codes == two.codes)


def _with_type(number: Number, kind: str | None) -> Number:
    """Laws, ordinances and resolutions are counted apart, so 43/2013/QH13 is both a law and a resolution."""
    code = {"resolution": "NQ", "ordinance": "PL"}.get(kind or "")
    if code and len(number.codes) == 1 and "QH" in number.codes[0]:
        return Number(number.serial, number.year, (code, *number.codes))
    return number


def may_change(acting: Rank, acting_type: str | None, target: Rank) -> bool:
    """The National Assembly revises the Constitution by resolution."""
    return acting <= target or (acting, acting_type) == (Rank.NATIONAL_ASSEMBLY, "resolution")


@lru_cache(maxsize=4096)
def rank(kind: str | None, number: str | None) -> Rank:
    parsed = parse_number(number) if number else None
    codes = [code.rstrip("0123456789") for code in parsed.codes] if parsed else []
    if kind == "constitution":
        return Rank.CONSTITUTION
    if kind in ("code", "law") or "QH" in codes:
        return Rank.NATIONAL_ASSEMBLY
    if kind == "ordinance" or "UBTVQH" in codes:
        return Rank.STANDING_COMMITTEE
    if kind in ("order", "edict") or "CTN" in codes:
        return Rank.PRESIDENT
    if "HDND" in codes:
        return Rank.PEOPLES_COUNCIL
    if parsed and parsed.is_local:
        return Rank.PEOPLES_COMMITTEE
    if kind == "decree" or "CP" in codes or "HDBT" in codes:
        return Rank.GOVERNMENT
    if "TTG" in codes:
        return Rank.PRIME_MINISTER
    if kind in ("circular", "joint_circular") or any(map(_CENTRAL_BODIES.fullmatch, codes)):
        return Rank.MINISTRY
    return Rank.OTHER
