"""Document numbers, such as 100/2019/NĐ-CP: the ways they are typed, and the one way they are kept."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from glossator.text.spelling import fold, unaccent
from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import tokenize

_SEPARATOR = r"\s?[/–—‑−-]\s?"
_SERIAL = re.compile(
    rf"(?i)(?<![\d/])(?<!\d\.)(\d{{1,5}}(?!\d)(?:\.\d{{1,2}})?(?:[a-dđ](?![^\W\d]))?)"
    rf"(?:{_SEPARATOR}((?:19|20)\d\d|9\d(?=/[^\W\d]))(?!\d))?"
)
_CODE = re.compile(rf"({_SEPARATOR})([^\W\d_](?:[^\W\d_]|&){{0,15}}(?:\d{{1,2}}(?!\d))?)")
_TERM = re.compile(r" (\d{1,2})\b(?![/.,]\d)")
# The next word, run into the number where a table's cells were joined: "TT-BNVHà Nội".
_RUN_ON = re.compile(r"(?<=[A-ZĐ\dg])(?!Tg|Tr\b)[A-ZĐ][a-zà-ÿăĩũơưạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ]")
_TYPE_CODES = {
    "ND": "decree",
    "TT": "circular",
    "TTLT": "joint_circular",
    "TTLB": "joint_circular",
    "QD": "decision",
    "NQ": "resolution",
    "NQLT": "joint_resolution",
    "CT": "directive",
    "PL": "ordinance",
    "VBHN": "consolidated_text",
    "SL": "edict",
}
_WITH_D_BAR = "NĐ QĐ HĐND HĐBT HĐNN HĐTP HĐBCQG BLĐTBXH LĐTBXH BGDĐT BGD&ĐT BKHĐT TLĐ TLĐLĐVN TCĐC ĐCT"
_SPELLING = {code.replace("Đ", "D"): code for code in _WITH_D_BAR.split()} | {"TTG": "TTg", "NDCP": "NĐ-CP"}
_MOST_CODES = 12
_FEWEST_OF_A_TERM = 20  # laws that a legislature has passed before its last year
_LEGISLATURE = re.compile(r"((?:UBTV)?QH)(\d+)")
FIRST_YEARS = {9: 1992, 10: 1997, 11: 2002, 12: 2007, 13: 2011, 14: 2016, 15: 2021, 16: 2026, 17: 2031}


@dataclass(frozen=True, slots=True)
class Number:
    serial: str
    year: int | None
    codes: tuple[str, ...]
    """In capitals, with D for Đ."""

    separators: str = field(default="", compare=False)
    """As written, for the old numbers that had their own: 23-HĐBT, 32-L/CTN."""

    @property
    def written(self) -> str:
        if self.year or len(self.separators) != len(self.codes):
            return str(self)
        marks = iter(self.separators)
        return re.sub("[/-]", lambda mark: next(marks, mark[0]), str(self))

    def __str__(self) -> str:
        return "/".join(str(part) for part in (self.serial, self.year, "-".join(map(_spelt, self.codes))) if part)

    @property
    def type(self) -> str | None:
        """The type of document that the number itself shows."""
        if named := next((_TYPE_CODES[code] for code in self.codes[:2] if code in _TYPE_CODES), None):
            return named
        return "law" if self.codes and re.fullmatch(r"QH\d+", self.codes[0]) else None

    @property
    def is_parliamentary(self) -> bool:
        return any(code.startswith(("QH", "UBTVQH", "PL", "CTN", "HDNN", "LCT", "SL")) for code in self.codes)

    @property
    def is_local(self) -> bool:
        return not {"UBND", "HDND", "UB", "CTUBND"}.isdisjoint(self.codes)


@lru_cache(maxsize=1024)
def _spelt(code: str) -> str:
    return re.sub(r"\D+", lambda letters: _SPELLING.get(letters[0], letters[0]), code)


def read_number(tokens: Tokens, at: int) -> tuple[Number, int] | None:
    """The number that starts at a token, and the token after it. A short form, such as "136", has no codes."""
    text = tokens.text
    if not (start := _SERIAL.match(text, tokens.starts[at])):
        return None
    codes: list[str] = []
    end, separators = start.end(), ""
    while len(codes) < _MOST_CODES and (code := _CODE.match(text, end)):
        run_on = _RUN_ON.search(text, code.start(2), code.end() + 1)
        stop = run_on.start() if run_on else code.end()
        written = text[code.start(2) : stop]
        word = unaccent(written).upper()
        # A spaced dash may instead lead to a title: "số 12/2020/TT-BTC - Hướng dẫn".
        expected = not codes or codes[-1] in _TYPE_CODES or (codes[0].endswith("LT") and written.isupper())
        is_word = written.istitle() and len(written) > 1 and word not in _SPELLING and word.isalpha()
        if not word or not word.isascii() or is_word or (" " in code[1] and not expected):
            break
        codes += ["ND", "CP"] if word == "NDCP" else [word]
        end, separators = stop, separators + fold(code[1].strip())
    if codes and codes[-1] in ("QH", "UBTVQH") and (term := _TERM.match(text, end)):
        codes[-1], end = codes[-1] + term[1], term.end()
    year = int(start[2]) if start[2] else None
    serial = re.sub(r"^\d+", lambda digits: f"{int(digits[0]):02}", unaccent(start[1]))
    return Number(serial, year + 1900 if year and year < 100 else year, tuple(codes), separators), tokens.index(end)


@lru_cache(maxsize=4096)
def parse_number(text: str) -> Number | None:
    found = read_number(tokenize(text), 0)
    return found[0] if found else None


def without_typo(number: Number) -> Number:
    """Official texts miscount the legislature: 67/2014/QH14 can only be QH13, the one that sat in 2014."""
    written = _LEGISLATURE.fullmatch(number.codes[-1]) if number.codes else None
    if written and number.year:
        # In an election year two sat, and the new one numbers from 1.
        is_first = written[1] == "QH" and number.serial.isdecimal() and int(number.serial) < _FEWEST_OF_A_TERM
        if is_first and FIRST_YEARS.get(int(written[2]) + 1) == number.year:
            return Number(number.serial, number.year, (*number.codes[:-1], f"QH{int(written[2]) + 1}"))
        for term in (int(written[2]) - 1, int(written[2]) + 1):
            if FIRST_YEARS.get(term, 9999) < number.year < FIRST_YEARS.get(term + 1, 0):
                return Number(number.serial, number.year, (*number.codes[:-1], f"{written[1]}{term}"))
    return number
