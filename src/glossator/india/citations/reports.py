"""Citations of law reports, and their normal form: "2008 (1) S.C.C. 202" is "(2008) 1 SCC 202"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from glossator.india.citations.abbreviations import any_of, load, squeeze

_DATA = load("reporters")
_REPORTERS = {
    squeeze(name): key for key, entry in _DATA["reporters"].items() for name in [key, *entry.get("names", [])]
}
_COURTS = {squeeze(name): key for key, names in _DATA["courts"].items() for name in [key, *names]}
_PREFERENCE = {key: place for place, key in enumerate(_DATA["reporters"])}

_YEAR = r"(?:1[7-9]|20)\d\d"
_SUPPLEMENT = r"\(?(?:Suppl?|SUPPL?|Sup)\.?\s?\)?"
_KNOWN = any_of(name for key, entry in _DATA["reporters"].items() for name in [key, *entry.get("names", [])])
_REPORTER = re.compile(rf"(?<![A-Za-z]){_KNOWN}\.?")
# These two read away from the reporter's name.
_BEFORE = re.compile(
    rf"(?<![\w/-])(?<!\d\.)(?:[(\[]?\s?(?P<year>{_YEAR})(?:-\d\d)?\s?[)\]]?[\s,.-]{{0,2}})?(?P<supplement>{_SUPPLEMENT}\s?)?"
    rf"(?:(?:Vol\.?\s?)?[(\[]?\s?(?P<volume>\d{{1,3}}|[IV]{{1,3}})\s?[)\]]?[\s.-]{{0,2}})?(?P<late>{_SUPPLEMENT}\s?)?"
    rf"(?:\((?P<late_year>{_YEAR})\)\s?)?$"
)
_AFTER = re.compile(
    rf"[\s,]?(?:[(\[]?(?P<year>{_YEAR})[)\]]?[\s,]{{0,2}}(?=[(\[A-Z]|\d+\s[A-Z\d]))?(?P<supplement>{_SUPPLEMENT}\s?)?"
    r"(?:\((?P<volume>\d{1,3})\)\s?|(?P<bare_volume>\d{1,2})\s(?=[A-Z]))?"
    r"(?:\(\s?(?P<series>Cri|Crl|Cr|CRI|Criminal|Civ|Civil|L\s?&\s?S|Tax|Supp)\.?\s?\)\s?|(?P<bare_series>Cri)\s)?"
    rf"(?:\(?(?P<court>{any_of(name for key, names in _DATA['courts'].items() for name in [key, *names])}"
    r"|(?!Page)[A-Z][A-Za-z&]{1,9})\.?\)?[\s,]{0,2})?(?:(?:at )?(?:[Pp]age|[Pp]g?\.)\s?)?(?P<page>\d{1,6})"
    r"(?!\d|[./]\d+[./]\d|/\d)"
)
_NEUTRAL = re.compile(
    rf"(?P<neutral>{_YEAR}\s?:\s?[A-Z]{{2,6}}(?:-[A-Z]{{2,4}})?\s?:\s?\d{{1,6}})(?:-[DF]B)?"
    rf"|(?P<manupatra>MANU/[A-Z]{{2,4}}/\d{{4,5}}/{_YEAR})"
    # A report that the data does not list is still known by its shape.
    rf"|(?:[(\[](?P<year>{_YEAR})[)\]] ?(?P<volume>\d{{1,3}}) |(?P<year2>{_YEAR}) ?\((?P<volume2>\d{{1,3}})\) ?)"
    r"(?P<reporter>(?:[A-Z][A-Za-z]{0,5}\.? ?){1,3}?[A-Z]{1,4}\.?) ?(?P<page>\d{1,5})\b"
)
_SERIES = {"crl": "Cri", "cr": "Cri", "cri": "Cri", "criminal": "Cri", "civil": "Civ", "l&s": "L&S"}
_VOLUMES = {"I": "1", "II": "2", "III": "3", "IV": "4", "V": "5"}


@dataclass(frozen=True, slots=True)
class Citation:
    start: int
    end: int
    normal: str
    year: int | None
    preference: int = len(_PREFERENCE)


def find_citations(text: str) -> list[Citation]:
    listed = list(_listed(text))
    taken = {at for citation in listed for at in range(citation.start, citation.end)}
    others = (citation for citation in _unlisted(text) if taken.isdisjoint(range(citation.start, citation.end)))
    return sorted([*listed, *others], key=lambda citation: citation.start)


def _listed(text: str) -> Iterator[Citation]:
    at = 0
    for name in _REPORTER.finditer(text):
        after = _AFTER.match(text, name.end()) if name.start() >= at else None
        if not after:
            continue
        reporter = _REPORTERS[squeeze(name[0])]
        form = _DATA["reporters"][reporter].get("form", "year-volume")
        before = _BEFORE.search(text, max(at, name.start() - 32), name.start())
        if after["year"] and form == "name-first":
            before = None
        leading = before.groupdict() if before else {}
        year = leading.get("year") or leading.get("late_year") or after["year"]
        volume = leading.get("volume") or after["volume"] or after["bare_volume"]
        if not (volume if form == "running" else year) or (form == "running" and not year and not volume.isdigit()):
            continue
        if volume and volume.isdigit() and int(volume) > _DATA["reporters"][reporter].get("volumes", 999):
            continue
        supplement = (
            leading.get("supplement") or leading.get("late") or after["supplement"] or after["series"] == "Supp"
        )
        volume = " ".join(
            filter(None, ["Supp" if supplement else "", _VOLUMES.get(volume, (volume or "").lstrip("0"))])
        )
        series = squeeze(after["series"] or after["bare_series"] or "").replace("Supp", "")
        court = _COURTS.get(squeeze(after["court"] or ""), after["court"])
        tail = [f"({_SERIES.get(series.lower(), series)})" if series else "", after["page"].lstrip("0")]
        if _DATA["reporters"][reporter].get("courts"):
            tail.insert(0, court or ("SC" if reporter == "AIR" else ""))
        elif after["court"] and court not in _DATA["courts"]:
            continue
        if form == "name-first":
            words = [reporter, year, f"({volume})" if volume else "", *tail]
        else:
            words = ["" if form == "running" else f"({year})" if volume else year, volume, reporter, *tail]
        start = (
            before.start() + len(before[0]) - len(before[0].lstrip()) if before and before[0].strip() else name.start()
        )
        if text[start] in "([" and not re.search(r"[)\]]", text[start : name.start()][:8]):
            start += 1  # the bracket is round the whole citation
        at = after.end()
        yield Citation(start, at, " ".join(filter(None, words)), int(year) if year else None, _PREFERENCE[reporter])


def _unlisted(text: str) -> Iterator[Citation]:
    for found in _NEUTRAL.finditer(text):
        if found["neutral"]:
            normal = squeeze(found["neutral"])
            yield Citation(*found.span(), normal.replace(":INSC:", " INSC "), int(normal[:4]), 0)
        elif found["manupatra"]:
            yield Citation(*found.span(), found[0], int(found[0][-4:]))
        else:
            year, volume = found["year"] or found["year2"], found["volume"] or found["volume2"]
            yield Citation(*found.span(), f"({year}) {volume} {squeeze(found['reporter'])} {found['page']}", int(year))
