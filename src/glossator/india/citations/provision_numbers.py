"""A provision's number in its one form: "498-A", "498 a" and "498(A)" are all 498A."""

import re

from glossator.india.grammar import rule
from glossator.text.tokens import Tokens

YEAR = re.compile(r"(?:1[789]|20)\d\d")
# In "Article 21.4 The", 4 calls a footnote.
_DIGITS = re.compile(rf"(?!{YEAR.pattern})[1-9]\d{{0,3}}(?!\d|[./]\d+[./]\d{{4}})(?:\.\d\d?(?=[,(]| [a-z(]|\Z))?")
_LETTERS = re.compile(
    r"(?P<gap> ?[-–‑] ?| ?)(?P<letters>[A-Za-z]{1,4})(?![^\W\d]|\. ?[A-Z](?![a-z])|\.[a-z]| ?& ?[A-Z])"
)
_BRACKET = re.compile(  # "[4]" calls a footnote
    r"[ -]?[(\[](?!\d+\]) ?"
    r"(\d{1,2}-?[A-Za-z]{0,2}|(?!sic|old|new)[a-z]{1,3}|[ivx]{1,5}-?[a-z]?|[A-Z]|[IVX]{2,4}) ?[)\]]"
)
_ORDER = re.compile(r"(?i)(?:(?P<roman>(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3}))|(?P<arabic>[1-9]\d?))(?:-?(A))?\b")
_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_NUMERALS = [tens + ones for tens in _TENS for ones in _ONES]
PARTS = {"1": "I", "I": "I", "2": "II", "II": "II"}
_MOST_BRACKETS = 5

_NOT_LETTERS = rule("<provision.not_letters> | <statute.named> | <statute.kind> | <provision.part>")
_OPENS_NAME = rule("WORD ('/' WORD)? '.'? <statute.kind>")
_AFTER_LETTERS = rule("!WORD | <provision.after_letter> | <statute.named> | <provision.part>")
_SUBDIVISION = rule("<provision.subdivision> &('(' (NUMBER | WORD) ')' !(<statute.of> <provision.unit>))")
_OF = rule("<statute.of>")
_PART = rule("(',' | '-')? open:'('? <provision.part> '-'? part:(WORD | NUMBER) close:')'?")
_QUALIFIED = rule("'(' | '[' | '-' | WORD | ',' <provision.part> | MARK NUMBER")


def read_number(tokens: Tokens, at: int) -> tuple[str, int] | None:
    """The number that starts at a token, and the token after it."""
    if not (digits := tokens.read(_DIGITS, at, len(tokens))):
        return None
    number, at = digits[0][0], digits[1]
    if not _QUALIFIED.at(tokens, at):
        return number, at
    letters, at = _read_letters(tokens, at)
    brackets, at = read_brackets(tokens, _SUBDIVISION.after(tokens, at))
    if not letters and brackets and len(brackets[0]) == 1 and brackets[0].isupper():
        letters = brackets.pop(0)
    number += letters + "".join(f"({bracket})" for bracket in brackets)
    part, at = read_part(tokens, at)
    return number + part, at


def read_brackets(tokens: Tokens, at: int) -> tuple[list[str], int]:
    """What stands in each of "(1)(d)"."""
    brackets: list[str] = []
    while len(brackets) < _MOST_BRACKETS and (found := _BRACKET.match(tokens.text, tokens.ends[at - 1])):
        inner = found[1].replace("-", "")
        brackets.append(inner.upper() if inner[0].isdigit() else inner)
        at = tokens.index(found.end())
    return brackets, at


def read_part(tokens: Tokens, at: int) -> tuple[str, int]:
    found = _PART.at(tokens, at)
    if not found or not (part := PARTS.get(tokens.word(found.start("part")).upper())):
        return "", at
    return f" Part {part}", found.end() if found["open"] else found.end("part")


def read_order(tokens: Tokens, at: int) -> tuple[str, int] | None:
    """The number of an Order, in Roman numerals."""
    if not (read := tokens.read(_ORDER, at, len(tokens))):
        return None
    found, stop = read
    roman = found["roman"] or _TENS[int(found["arabic"] or 0) // 10] + _ONES[int(found["arabic"] or 0) % 10]
    return ((roman + (found[3] or "")).upper(), stop) if roman else None


def section_of(provision: str) -> str:
    """Without its parts: Section 17 for Section 17(2), and Order VII for Order VII Rule 11."""
    return " ".join(provision.partition("(")[0].split()[:2])


def section_order(section: str) -> tuple[str, list[str]]:
    """Sorts as a statute does: 99 before 100, 376 before 376A, and Order V before Order IX."""
    unit, _, number = section.partition(" ")
    if unit == "Order" and (numeral := number.removesuffix("A")) in _NUMERALS:
        number = number.replace(numeral, str(_NUMERALS.index(numeral)))
    return unit, [piece.zfill(4) if piece.isdecimal() else piece for piece in re.findall(r"\d+|[A-Z]+", number)]


def _read_letters(tokens: Tokens, at: int) -> tuple[str, int]:
    """Those of "498 A" and "80-IC", but not of "302 IPC", "138 NI Act" or "Section 5 A person"."""
    if not (found := _LETTERS.match(tokens.text, tokens.ends[at - 1])):
        return "", at
    letters, gap, stop = found["letters"], found["gap"], tokens.index(found.end())
    is_single, ends_number = len(letters) == 1, _AFTER_LETTERS.at(tokens, stop)
    if _NOT_LETTERS.at(tokens, stop - 1) or (" " in gap and _OPENS_NAME.at(tokens, stop - 1) and not is_single):
        fits = False
    elif " " not in gap:
        fits = letters.isupper() or len(letters) <= (3 if ends_number else 1)
    elif is_single:
        fits = bool(ends_number or (letters.isupper() and (letters not in "AI" or tokens.word(stop)[0].isupper())))
    else:
        fits = letters.isupper() and bool(ends_number if len(letters) == 2 else _OF.at(tokens, stop))
    return (letters.upper(), stop) if fits else ("", at)
