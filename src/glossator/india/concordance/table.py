"""A provision's counterpart in the code that replaced its own, or that its own replaced."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Literal

REPLACED_ON = date(2024, 7, 1)

_CODES = {
    "penal": ("Indian Penal Code, 1860", "Bharatiya Nyaya Sanhita, 2023"),
    "procedure": ("Code of Criminal Procedure, 1973", "Bharatiya Nagarik Suraksha Sanhita, 2023"),
    "evidence": ("Indian Evidence Act, 1872", "Bharatiya Sakshya Adhiniyam, 2023"),
}
_SUCCESSORS = dict(_CODES.values())
_PREDECESSORS = {new: old for old, new in _CODES.values()}
_FILES = {statute: name for name, statutes in _CODES.items() for statute in statutes}
_SECTION = re.compile(r"Section (?P<number>\d+[A-Z]*(?:\(\w+\))*)(?:,? (?:Part|Exception|Explanation|[Pp]roviso)\b.*)?")

_Number = tuple[str, ...]
"""A section and the parts within it: ("376", "2", "n")."""


@dataclass(frozen=True, slots=True)
class Counterpart:
    """The provisions of `statute` on the same matter. They need not have the same words, or the same punishment.

    `standing` is "none" where there is known to be no counterpart, and "unknown" where the table has no agreed pair.
    """

    statute: str
    provisions: tuple[str, ...]
    standing: Literal["paired", "none", "unknown"]


def successor(statute: str) -> str | None:
    return _SUCCESSORS.get(statute)


def predecessor(statute: str) -> str | None:
    return _PREDECESSORS.get(statute)


def counterpart(statute: str, provision: str) -> Counterpart | None:
    """In either direction. None if the statute is not one of the six codes."""
    other = successor(statute) or predecessor(statute)
    if other is None:
        return None
    cited = _SECTION.fullmatch(provision)
    entries = _entries_for(_parse(cited["number"]), _table(statute)) if cited else []
    provisions = tuple(map(_write, sorted({number for entry in entries for number in entry}, key=_in_order)))
    return Counterpart(other, provisions, "paired" if provisions else "none" if entries else "unknown")


def _entries_for(cited: _Number, table: Mapping[_Number, list[_Number]]) -> list[list[_Number]]:
    """Those of the provision and of its parts; failing that, the entry of the nearest provision that holds it."""
    if within := [entry for number, entry in table.items() if number[: len(cited)] == cited]:
        return within
    holders = [number for number in table if cited[: len(number)] == number]
    return [table[max(holders, key=len)]] if holders else []


@cache
def _table(statute: str) -> Mapping[_Number, list[_Number]]:
    """From each provision of the statute to its counterparts. An empty list means that it is known to have none."""
    stored = tomllib.loads((Path(__file__).parent / f"{_FILES[statute]}.toml").read_text(encoding="utf-8"))
    is_old = statute in _SUCCESSORS
    table: dict[_Number, list[_Number]] = {number: [] for number in _parse_all(stored["dropped" if is_old else "new"])}
    for written, counterparts in stored["pairs"].items():
        for new in _parse_all(counterparts):
            ours, theirs = (_parse(written), new) if is_old else (new, _parse(written))
            table.setdefault(ours, []).append(theirs)
    return table


def _parse(written: str) -> _Number:
    return tuple(re.findall(r"\w+", written))


def _parse_all(written: str) -> list[_Number]:
    return [_parse(number) for number in written.split()]


def _write(number: _Number) -> str:
    return f"Section {number[0]}" + "".join(f"({part})" for part in number[1:])


def _in_order(number: _Number) -> list[str]:
    """So that 99 comes before 100, and 376 before 376A."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(3), part) for part in number]
