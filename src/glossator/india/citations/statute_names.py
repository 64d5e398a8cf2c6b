"""The names of statutes as a judgment writes them: "the Arms Act, 1959", "Cr.P.C.", "the 1996 Act", "the Act"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from glossator.document import Target
from glossator.india.citations.abbreviations import any_of, load, squeeze
from glossator.india.citations.provisions import YEAR

KNOWN: dict[str, list[str]] = load("statutes")
KINDS = ("Act", "Code", "Rules", "Regulations", "Ordinance", "Sanhita", "Adhiniyam")
KIND = rf"(?:{'|'.join(KINDS)})"
_ABBREVIATIONS = {squeeze(short): full for full, shorts in KNOWN.items() for short in shorts}
_ABBREVIATION = any_of(short for shorts in KNOWN.values() for short in shorts)
_END_OF_NAME = re.compile(
    r"(?<![A-Za-z])(?:(?P<code>Code of (?:Criminal|Civil) Procedure|Constitution of India)"
    rf"|(?P<known>{_ABBREVIATION})(?:(?<=\.[A-Z])\.)?(?! Bench| \(\w+(?:[- ]\w+)? Amend)"
    rf"|(?P<kind>{KIND})\b)"
    rf"(?:,? ?\(?(?:of )?(?P<year>{YEAR})\b(?:(?<=\(\d{{4}})\))?)?"
)
_TITLE_WORD = rf"[A-Z][\w’'&.-]*+,?|\([A-Z][^()\n]{{0,70}}\)|{YEAR}(?= $)"
_TITLE = re.compile(rf"(?<!\w)(?:(?:{_TITLE_WORD})(?: (?:of|and|&|the|from|for|to|in|on|against|with|by))* ){{1,14}}$")
# Capitalised words that run into a title from the left: "Chapter IV of the", "the Arms Act and the".
_BEFORE_TITLE = re.compile(
    r".*(?:\b(?:Sections?|Articles?|Rules?|Clauses?|Chapter|Part|Schedule|Order|Preamble|Objects and Reasons|Court"
    r"|[IVX]+[A-Z]?)\b\S* (?:of|to|in|under|and|on)(?: the)? "
    rf"|{KIND},? (?:and |of |to )?(?:the )?"
    r"|[a-z]{4}\. |\b(?:in|by|to|for|on|with|from|and) the (?!People)|, the )"
)
_SENTENCE_OPENERS = re.compile(
    r"(?:(?:The|This|That|Under|By|On|For|From|With|In|As|But|However|Thus|Further|If|Since|Whether|Such|An?|These"
    r"|Said|And|Therefore),? )+(?:the )?"
)
_DEFINITE = re.compile(r"(?:[Tt]he|said|aforesaid)\s[“\"‘']?$")


@dataclass(slots=True)
class StatuteMention:
    start: int
    end: int
    written: str = ""
    """The name as the text has it, without its year; empty for a bare provision."""
    year: int | None = None
    statute: str | None = None
    provisions: tuple[str, ...] = ()

    @property
    def is_generic(self) -> bool:
        """Only "the Act", "the Rules" or the like."""
        return self.written in KINDS

    @property
    def title(self) -> str | None:
        """The name without its year, and spelt out if it is a known abbreviation."""
        for written in (self.written, self.written.removeprefix("Indian ")):
            if full := _ABBREVIATIONS.get(squeeze(written)):
                return split_year(full)[0]
        return None if self.is_generic else self.written

    @property
    def target(self) -> Target:
        year = split_year(self.statute)[1] if self.statute else None
        return Target(self.statute, self.provisions, "statute", name=self.statute or self.written or None, year=year)


def split_year(statute: str) -> tuple[str, int | None]:
    title, _, year = statute.rpartition(", ")
    return (title, int(year)) if year.isdecimal() else (statute, None)


def statute_key(name: str) -> str:
    """One form for "The Indian Income-tax Act" and "Income Tax Act"."""
    words = re.findall(r"[a-z]+|\d+", name.lower().replace("&", " and "))
    return "-".join(word for word in words if word not in ("the", "indian"))


def find_names(text: str, at: int) -> Iterator[StatuteMention]:
    for found in _END_OF_NAME.finditer(text, at):
        written = found["code"] or found["known"] or found["kind"]
        year = int(found["year"]) if found["year"] else None
        title = _title_before(text, at, found.start()) if found["kind"] or written.endswith("Code") else ""
        start = found.start() - len(title)
        if title[:4].isdigit():  # "the 1996 Act"
            year = int(title[:4])
        else:
            written = title + written
        if written not in KINDS or year or _DEFINITE.search(text[max(0, start - 12) : start]):
            at = found.end()
            yield StatuteMention(start, at, " ".join(written.split()), year)


def _title_before(text: str, limit: int, end: int) -> str:
    found = _TITLE.search(text, max(limit, end - 200), end)
    words = found[0] if found else ""
    for not_title in (_BEFORE_TITLE, _SENTENCE_OPENERS):
        if stray := not_title.match(words):
            words = words[stray.end() :]
    return words if words[:1].isupper() or words[:1].isdigit() else ""
