"""Citations that cannot exist, by their year, their volume or their page."""

import re
import tomllib
from datetime import date
from functools import cache
from pathlib import Path

import msgspec

from glossator.india.citations.reports import find_citations
from glossator.language import Translator

# Of a citation in normal form: "(2008) 1 SCC 202", "2023 INSC 1", "AIR 1968 All 246".
_NUMBER = re.compile(r"\d+")
_NOT_THE_NAME = re.compile(r"\(?\d+\)?|Supp")


class _Series(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    first: int
    last: int | None = None
    volumes: tuple[tuple[int, int], ...] = ()
    pages: int | None = None


def series_of(citation: str) -> str:
    """ "SCC", "SCC (Cri)", "AIR SC". A case is reported once in each."""
    return " ".join(_NOT_THE_NAME.sub("", citation).split())


def impossibility(citation: str, on: date, say: Translator) -> str | None:
    """Why no report had this citation on a date."""
    year = next((found.year for found in find_citations(citation)), None)
    if year is None:
        return None
    if year > on.year:
        return say("{citation} is of a year that had not begun on {day}.", citation=citation, day=on)
    name = series_of(citation)
    series = _all_series().get(name) or (_all_series()["AIR"] if name.startswith("AIR ") else None)
    if series is None:
        return None
    _, *volume, page = map(int, _NUMBER.findall(citation))
    most = next(
        (most for until, most in series.volumes if year <= until), series.volumes[-1][1] if series.volumes else 0
    )
    if year < series.first:
        return say("{series} has nothing before {year}.", series=name, year=series.first)
    if series.last and year > series.last:
        return say("{series} has nothing after {year}.", series=name, year=series.last)
    if volume and most and volume[0] > most:
        return say("{series} has no volume {volume} for {year}.", series=name, volume=volume[0], year=year)
    if series.pages and page > series.pages:
        return say("{series} does not run to {page} in any year or volume.", series=name, page=page)
    return None


@cache
def _all_series() -> dict[str, _Series]:
    stored = tomllib.loads(Path(__file__).with_name("series.toml").read_text(encoding="utf-8"))
    return msgspec.convert(stored, dict[str, _Series])
