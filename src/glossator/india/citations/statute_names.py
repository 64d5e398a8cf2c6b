"""The names of statutes as a judgment writes them: "the Arms Act, 1959", "Cr.P.C.", "the 1996 Act", "the Act"."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from glossator.document import Target
from glossator.india.citations.known_statutes import KNOWN, KnownStatute, known_as, split_year
from glossator.india.citations.provision_numbers import YEAR
from glossator.india.citations.provisions import ProvisionList
from glossator.india.citations.statute_titles import is_known_title, title_start, typed_title_start
from glossator.india.grammar import LEXICON, rule
from glossator.text.tokens import Tokens

_LONGEST_QUERY = 40  # tokens
_YEAR_AND_NOTE = re.compile(rf"({YEAR.pattern})(\d{{0,3}})")  # "18603" is 1860, with a call to footnote 3
ACRONYM = re.compile(r"[A-Z]{3,8}")

_KINDS = frozenset(LEXICON.phrases("statute.kind"))
_NAMED = LEXICON.table("statute.named")
_ANCHOR = rule("named:<statute.named> | <statute.kind>")
_DEFINED = rule("'(' <statute.quote>? letters:<statute.named> <statute.quote>? ')'")
_NOT_NAMED = rule("<statute.not_named>")
_OF = rule("<statute.of>")
_YEAR = rule("(',' | '-')? NEWLINE? (open:'(' | <statute.of>)? year:NUMBER !'/' close:')'?")
_ENDS_DATE = rule("NUMBER (<statute.of> | '.' | '/' | '-')")  # "FIR 12 of 2020 IPC"
_DEFINITE = rule("(<statute.the> | <statute.said>) <provision.gap> <statute.quote>?")
_OPENS_SENTENCE = rule("<statute.opens_sentence>")
_ENDS_QUERY = rule("(','? <statute.of>? NUMBER)? (MARK? NEWLINE $ | ','? (<provision.unit> | <provision.order>))")
LINK = rule("<statute.link> <provision.gap> <statute.quote>?")


@dataclass(frozen=True, slots=True)
class Name:
    """`start` and `stop` count tokens."""

    start: int
    stop: int
    written: str
    """Without its year."""
    year: int | None = None
    known: KnownStatute | None = None
    note: str = ""
    """The number of a footnote that it calls."""
    is_definite: bool = False
    """It follows "the" or a provision, as capitalised words that merely end in "Act" seldom do."""

    @property
    def title(self) -> str:
        return self.known.title if self.known else self.written

    @property
    def is_generic(self) -> bool:
        """Only "the Act", "the Rules" or the like."""
        return is_kind(self.written)


@dataclass(frozen=True, slots=True)
class StatuteMention:
    start: int
    end: int
    written: str = ""
    """The name as the text has it, without its year; empty for a bare provision."""
    year: int | None = None
    statute: str | None = None
    """Its title and year; the title alone where the text does not settle the year."""
    provisions: tuple[str, ...] = ()

    @property
    def is_generic(self) -> bool:
        """Only "the Act", "the Rules" or the like."""
        return is_kind(self.written)

    @property
    def known(self) -> KnownStatute | None:
        return KNOWN.get(self.statute or "")

    @property
    def target(self) -> Target:
        year = split_year(self.statute)[1] if self.statute else None
        return Target(self.statute, self.provisions, "statute", name=self.statute or self.written or None, year=year)


def is_kind(word: str) -> bool:
    return word.lower() in _KINDS


def statute_key(name: str) -> str:
    """One form for "The Indian Income-tax Act" and "Income Tax Act"."""
    words = re.findall(r"[a-z]+|\d+", name.lower().replace("&", " and "))
    return "-".join(word for word in words if word not in ("the", "indian"))


def find_names(tokens: Tokens, at: int, lists: Sequence[ProvisionList]) -> Iterator[Name]:
    """No name overlaps a list of provisions, so "Order XXXIX Rules 1 and 2" has none."""
    list_starts = [found.start for found in lists]
    is_query = len(tokens) <= _LONGEST_QUERY and "\n" not in tokens.text.strip()
    taken = set(_initials_of_others(tokens))
    for anchor in _ANCHOR.all(tokens, at):
        previous = bisect_right(list_starts, anchor.start())
        list_stop = lists[previous - 1].stop if previous else 0
        if anchor.start() < (floor := max(at, list_stop)):
            continue
        linked = LINK.after(tokens, list_stop) if previous else -1
        if tokens.word(anchor.start()) in taken and linked != anchor.start():
            continue
        if anchor["named"]:
            name = _read_named(tokens, anchor.start(), floor, is_cited=is_query or linked == anchor.start())
        else:
            name = _read_titled(tokens, anchor.start(), floor, linked, is_query=is_query)
        if name:
            at = name.stop
            yield name


def _initials_of_others(tokens: Tokens) -> Iterator[str]:
    """After "Central Pay Commission (CPC)", those letters alone are no statute."""
    for found in _DEFINED.all(tokens):
        letters = tokens.word(found.start("letters"))
        start = max(0, found.start() - len(letters))
        spelt = "".join(word[0] for word in tokens.words(start, found.start()))
        if spelt == letters and not _ANCHOR.search(tokens, start, found.start()):
            yield letters


def _read_named(tokens: Tokens, start: int, floor: int, *, is_cited: bool) -> Name | None:
    found = _NAMED.at(tokens, start)
    if not found or _NOT_NAMED.at(tokens, stop := found.end()):
        return None
    if found.lastgroup == "constitution" and stop == start + 1:
        # "the constitution of a bench", "the Constitution of Kenya" and "the Irish Constitution" are not India's.
        is_qualified = (
            start > floor and tokens.word(start - 1)[0].isupper() and not _OPENS_SENTENCE.at(tokens, start - 1)
        )
        if _OF.at(tokens, stop) or is_qualified or not (is_cited or tokens.word(start)[0].isupper()):
            return None
    if len(tokens.word(stop - 1)) == 1 and tokens.word(stop) == ".":
        stop += 1
    return _dated(tokens, Name(start, stop, tokens.plain(start, stop), known=known_as(str(found.lastgroup))), floor)


def _read_titled(tokens: Tokens, kind: int, floor: int, linked: int, *, is_query: bool) -> Name | None:
    """`linked` is where a name would start that the last list of provisions belongs to."""
    has_capital = tokens.word(kind)[0].isupper()
    start = title_start(tokens, kind, floor) if has_capital else kind
    if start == kind and is_query and _ENDS_QUERY.at(tokens, kind + 1) and not _DEFINITE.before(tokens, kind):
        start = typed_title_start(tokens, kind, floor)
    if start == kind and floor <= linked < kind and is_known_title(tokens, linked, kind):
        start = linked  # "Section 27 of the Evidence act"
    if start == kind and not has_capital:
        return None
    is_definite = start in (0, linked) or bool(_DEFINITE.before(tokens, start))
    known = known_as(tokens.written(start, kind + 1)) if start < kind else None
    name = _dated(
        tokens, Name(start, kind + 1, tokens.plain(start, kind + 1), known=known, is_definite=is_definite), floor
    )
    return name if start < kind or name.year or is_definite else None


def _dated(tokens: Tokens, name: Name, floor: int) -> Name:
    """The name with the year that follows it or, as in "the 1996 Act", comes before."""
    start, stop, year, note = name.start, name.stop, None, ""
    after = _YEAR.at(tokens, stop)
    if after and (digits := _YEAR_AND_NOTE.fullmatch(tokens.word(after.start("year")))):
        year, note = int(digits[1]), digits[2]
        stop = after.end() if after["open"] else after.end("year")
    elif start > floor and YEAR.fullmatch(tokens.word(start - 1)) and not _ENDS_DATE.before(tokens, start - 1, floor):
        start -= 1
        year = int(tokens.word(start))
    if not note and tokens.word(stop).isdecimal() and tokens.is_glued(stop):
        note = tokens.word(stop)
    return Name(start, stop, name.written, year, name.known, note, name.is_definite)
