"""Citations of law reports, and their normal form: "2008 (1) S.C.C. 202" is "(2008) 1 SCC 202"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from glossator.india.citations.abbreviations import any_of, load, squeeze

_DATA = load("reporters")
_REPORTERS = {
    squeeze(name): key for key, entry in _DATA["reporters"].items() for name in [key, *entry.get("names", [])]
}
_COURTS = {squeeze(name): key for key, names in _DATA["courts"].items() for name in [key, *names]}
_COURT_NAMES: dict[str, str] = _DATA["court_names"]
_PREFERENCE = {key: place for place, key in enumerate(_DATA["reporters"])}

_YEAR = r"(?:1[7-9]|20)\d\d"
_SUPPLEMENT = r"\(?(?i:Supplement(?:ary)?|Supp?l?)\.?\s?\)?"
_KNOWN = any_of(name for key, entry in _DATA["reporters"].items() for name in [key, *entry.get("names", [])])
_COURT = any_of(name for key, names in _DATA["courts"].items() for name in [key, *names])
_REPORTER = re.compile(rf"(?=[A-Zt])(?<![A-Za-z]){_KNOWN}\.?")
_PAGE_NUMBER = r"(?:\s*\n ?\d{1,4} ?\n\s*)"  # of the judgment, where a page ends inside a citation
# These two read away from the reporter's name.
_BEFORE = re.compile(
    rf"(?<![\w/-])(?<!\d\.)(?:[(\[]?\s?(?P<year>{_YEAR})(?:-\d\d)?\s?[)\]]?[\s,.-]{{0,2}})?"
    rf"(?P<supplement>{_SUPPLEMENT}\s?)?"
    rf"(?:(?:Vol\.?\s?)?[(\[]?\s?(?P<volume>\d{{1,3}}|[IV]{{1,3}})\s?[)\]]?(?:{_PAGE_NUMBER}|[\s.-]{{0,2}}))?"
    rf"(?P<late>{_SUPPLEMENT}\s?)?(?:L\.? ?R\.? ?(?P<law_reports>\d{{1,3}}) )?"
    rf"(?:\((?P<late_year>{_YEAR})\)\s?)?$"
)
_AFTER = re.compile(
    rf"(?:{_PAGE_NUMBER}(?=\d+(?:[,;)\]]| ?:| [a-z]|\.$))|,?\s?)"
    rf"(?:[(\[]?(?P<year>{_YEAR})[)\]]?[\s,]{{0,2}}(?=[(\[A-Z]|\d+\s[A-Z\d]))?(?P<supplement>{_SUPPLEMENT}\s?)?"
    r"(?:\((?P<volume>\d{1,3})\)\s?|(?P<bare_volume>\d{1,2})\s(?=[A-Z]))?"
    r"(?:\(\s?(?P<series>Cri|Crl|Cr|CRI|Criminal|Civ|Civil|L\s?&\s?S|Tax|Trib|Supp)\.?\s?\)\s?|(?P<bare_series>Cri)\s)?"
    rf"(?:\(?(?P<court>{_COURT}"
    r"|(?!Page)[A-Z][A-Za-z&]{1,9})\.?\)?[\s,]{0,2})?(?:(?:at )?(?:[Pp]age|[Pp]g?\.)\s?)?(?P<page>\d{1,6})"
    r"(?!\d|[./]\d+[./]\d|/\d)"
)
_NEUTRAL = re.compile(
    r"(?=[\d(\[MI])(?:"
    rf"(?P<neutral>{_YEAR}\s?:\s?[A-Z]{{2,6}}(?:-[A-Z]{{2,4}})?\s?:\s?\d{{1,6}})(?:-[DF]B)?"
    rf"|(?P<manupatra>MANU/[A-Z]{{2,4}}/\d{{4,5}}/{_YEAR})"
    rf"|I\.? ?L\.? ?R\.? ?(?P<ilr_volume>\d\d?) (?P<ilr_court>{_COURT})\.?\s(?P<ilr_page>\d{{1,4}})\b"
    # A report that the data does not list is still known by its shape.
    rf"|(?:[(\[](?P<year>{_YEAR})[)\]] ?(?P<volume>\d{{1,3}}) |(?P<year2>{_YEAR}) ?(?P<supplement>{_SUPPLEMENT})?"
    r"\((?P<volume2>\d{1,3})\) ?"
    rf"|\[(?P<year3>{_YEAR})\] |\b(?P<year4>{_YEAR}) (?=[A-Za-z. ]{{2,12}}(?:L\.? ?[JRTW]\b|\((?:{_COURT})\))))"
    r"(?!(?i:Act|Art|Sec|Section|Rule|Order|No|Page|Para|Part|Vol|Supp?l?|Rs|On|In|The)\b)"
    r"(?P<reporter>(?:[A-Z][A-Za-z]{0,7}+\.? ?(?:& )?){1,4})(?:\((?P<series>[A-Z][A-Za-z&]{1,11})\.?\))?"
    r"\s?(?P<page>\d{1,5})\b(?![./-]\d))"
)
_DECIDED_BY = re.compile(r"\.?\s?[(\[](?P<court>[A-Z][A-Za-z&. ]{1,15})[)\]]")  # "381 ITR 200 (Del)"
_YEAR_AND_VOLUME = re.compile(rf"^\(({_YEAR})\) \d+ ")
_SERIES = {"crl": "Cri", "cr": "Cri", "cri": "Cri", "criminal": "Cri", "civil": "Civ", "l&s": "L&S"}
_VOLUMES = {"I": "1", "II": "2", "III": "3", "IV": "4", "V": "5"}


@dataclass(frozen=True, slots=True)
class Citation:
    start: int
    end: int
    normal: str
    year: int | None
    preference: int = len(_PREFERENCE)
    court: str | None = None
    """The court that decided the case, where the citation shows it."""

    @property
    def series(self) -> str:
        """The report, without year, volume and page."""
        return re.sub(r"Supp|[^A-Za-z]", "", self.normal)


def find_citations(text: str) -> list[Citation]:
    listed = list(_listed(text))
    taken = {at for citation in listed for at in range(citation.start, citation.end)}
    others = (citation for citation in _unlisted(text) if taken.isdisjoint(range(citation.start, citation.end)))
    return [_with_court(text, citation) for citation in sorted([*listed, *others], key=lambda c: c.start)]


def without_volume(normal: str) -> str:
    """As it reads if its volume is left out: "2011 SCC 537" for "(2011) 3 SCC 537"."""
    return _YEAR_AND_VOLUME.sub(r"\1 ", normal)


def _with_court(text: str, citation: Citation) -> Citation:
    if (found := _DECIDED_BY.match(text, citation.end)) and (court := _court(found["court"])):
        return replace(citation, end=found.end(), court=citation.court or court)
    return citation


def _court(abbreviation: str | None) -> str | None:
    short = squeeze(abbreviation or "")
    return _COURT_NAMES.get(_COURTS.get(short, short))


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
        if before and before["late_year"] and ("[" in before[0] or "courts" in _DATA["reporters"][reporter]):
            before = _BEFORE.search(text, before.start("late_year") - 1, name.start())  # "[6]" is a footnote's label
        leading = before.groupdict() if before else {}
        year = leading.get("year") or leading.get("late_year") or after["year"]
        volume = leading.get("law_reports") or leading.get("volume") or after["volume"] or after["bare_volume"]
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
        decided_by = _court(court or _DATA["reporters"][reporter].get("court"))
        normal = " ".join(filter(None, words))
        yield Citation(start, at, normal, int(year) if year else None, _PREFERENCE[reporter], decided_by)


def _unlisted(text: str) -> Iterator[Citation]:
    for found in _NEUTRAL.finditer(text):
        if found["neutral"]:
            normal = squeeze(found["neutral"])
            court = _court(re.split("[:-]", normal)[1])
            yield Citation(*found.span(), normal.replace(":INSC:", " INSC "), int(normal[:4]), 0, court)
        elif found["manupatra"]:
            yield Citation(*found.span(), found[0], int(found[0][-4:]), court=_court(found[0].split("/")[1]))
        elif found["ilr_volume"]:
            court = _COURTS[squeeze(found["ilr_court"])]
            normal = f"ILR {found['ilr_volume']} {court} {found['ilr_page']}"
            yield Citation(*found.span(), normal, None, _PREFERENCE["ILR"], _court(court))
        else:
            year = found["year"] or found["year2"] or found["year3"] or found["year4"]
            volume, series = found["volume"] or found["volume2"], found["series"]
            volume = f"Supp {volume}" if found["supplement"] else volume
            words = [f"({year}) {volume}" if volume else year, squeeze(found["reporter"]), series and f"({series})"]
            normal = " ".join(filter(None, [*words, found["page"]]))
            yield Citation(*found.span(), normal, int(year), court=_court(series))
