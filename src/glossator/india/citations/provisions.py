"""Cited provisions: "Sections 302/34", "sub-section (2) of Section 17A", "Order 7 Rule 11"."""

import re
from collections.abc import Iterator

YEAR = r"(?:1[789]|20)\d\d"
# "498-A" and "304 B", but not "302 IPC" or "5 A person".
_LETTERS = (
    r"[- ]?(?!IPC|CPC|BNS|IEA|OF\b|IT\b|NI\b|(?<= )[AI] [a-z])[A-Z]{1,3}(?![A-Za-z.]|\.[A-Z])"
    r"|-?[A-Z]{1,3}(?=\.(?: |$))"
)
_BRACKETED = r" ?\((?:\d{1,2}-?[A-Z]?|[a-z]{1,5}|[A-Z])\)"
_NUMBER = rf"\d{{1,4}}(?:\.\d{{1,2}}(?![\d.]))?(?:{_LETTERS})?(?:{_BRACKETED}){{0,4}}"
_UNIT = (
    r"[Ss]ections?|SECTIONS?|[Ss]ecs?\.?|[Uu]/[Ss]s?\.?|(?<![A-Za-z.])[Ss]s?\."
    r"|[Aa]rticles?|Arts?\.|Rules?|Regulations?"
)
_PART_OF = r"(?:[Ss]ub-? ?(?:[Ss]ection|s\.|[Rr]ule|[Cc]lause)|[Cc]lause) ?\(\w{1,4}\) (?:of|to) "
_ORDER = rf"Order (?P<order>[IVXL]{{1,7}}(?:-?A)?|\d{{1,2}}(?=,? ?Rule))\b(?:,? ?Rules? (?P<rule>{_NUMBER}))?"
_PROVISION = re.compile(
    rf"(?<![A-Za-z])(?:{_ORDER}|(?P<parts>(?:{_PART_OF}){{0,3}})(?P<unit>{_UNIT})[ -]?(?P<number>{_NUMBER})(?![\d%]))"
)
_NEXT_NUMBER = re.compile(
    rf"(?:\s?[,/&]\s?|,? (?:and|or|to|read with|r/w\.?) )(?!{YEAR})(?P<number>{_NUMBER})"
    r"(?![\d%]|[./]\d+[./]| (?:years|months|days))"
)
_NEXT_PROVISION = re.compile(r",? ?(?:and |or |read with |r/w\.? |& )?")
_UNITS = {"ar": "Article", "ru": "Rule", "re": "Regulation"}
_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_LONGEST_LIST, _LONGEST_RANGE = 100, 50


def find_provision_lists(text: str, at: int) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """The span and the provisions of each list. Those of one list share whatever statute follows."""
    while found := _PROVISION.search(text, at):
        start = found.start()
        provisions: list[str] = []
        while found and len(provisions) < _LONGEST_LIST:
            unit, number = _read(found)
            provisions.append(f"{unit} {number}".strip())
            at = found.end()
            while len(provisions) < _LONGEST_LIST and (more := _NEXT_NUMBER.match(text, at)):
                skipped = _between(number, more["number"]) if " to " in more[0] else ()
                number, at = _normal(more["number"]), more.end()
                provisions += (f"{unit} {listed}" for listed in (*skipped, number))
            link = _NEXT_PROVISION.match(text, at)
            found = _PROVISION.match(text, link.end() if link else at)
        yield start, at, tuple(dict.fromkeys(provisions))


def _read(found: re.Match[str]) -> tuple[str, str]:
    if order := found["order"]:
        roman = _TENS[int(order) // 10] + _ONES[int(order) % 10] if order.isdigit() else order
        return (f"Order {roman} Rule", _normal(found["rule"])) if found["rule"] else (f"Order {roman}", "")
    parts = "".join(reversed(re.findall(r"\(\w+\)", found["parts"])))
    return _UNITS.get(found["unit"][:2].lower(), "Section"), _normal(found["number"]) + parts


def _between(first: str, last: str) -> range:
    is_range = first.isdecimal() and last.isdecimal() and int(last) - int(first) < _LONGEST_RANGE
    return range(int(first) + 1, int(last)) if is_range else range(0)


def _normal(number: str) -> str:
    return re.sub(r"[ -]", "", number)
