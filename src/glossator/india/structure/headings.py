"""The lines at which opinions start."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from glossator.india.grammar import rule, tokenize
from glossator.india.structure.deliveries import Delivery
from glossator.india.structure.extent import count_small_words, find_heading
from glossator.india.structure.judges import AUTHOR, RUN_IN_AUTHOR, among, find_signatures, is_same

_COURTS_ORDER = re.compile(
    r"(?:ORDER OF THE COURT|COURT'?S? ORDER|BY THE COURT|PER CURIAM)\b"
    r"|(?i:(?:order of the court|court'?s? order|by the court|per curiam)\s?(?:$|[.:—-]))"
)
_ORDER = re.compile(r"O ?R ?D ?E ?R$|(?i:(?:ORDER\W+)?In (?:view of|accordance with) the (?:opinion of the )?majority)")
_CAUSE_TITLE = re.compile(r"(?m)^(?:(?:NON.?)?REPORTABLE|Reportable|IN THE (?:SUPREME|HIGH) COURT)")
_LAST_IN_LINE = re.compile(r"(?<=[a-z\d][.\d] )([A-Z][A-Z. ]{3,40}),? J\.$")  # below a footnote of the report
_LINE = re.compile(r"\S(?:.*\S)?")
_LEAD_IN = re.compile(
    r"(?:under|follows|thus|below|held|observed|that|effect|hereunder|terms|read|reads|herein)\W{0,2}[:-]+\s?$"
)
_STANCE = rule("<opinion.agrees> | <opinion.dissents>")
_COUNSEL = rule("<title.counsel>")
_FEWEST_WORDS = 32
# In characters: the longest line that names an author, an opinion's opening, and a repeated cause title.
_HEADING, _OPENING, _TITLE = 200, 2000, 3000


@dataclass(frozen=True, slots=True)
class Heading:
    start: int
    end: int
    author: str | None = None
    """None for an order of the whole court, and for a first opinion that names no one."""
    of_whole_court: bool = False
    is_certain: bool = False
    """It stands under the word "JUDGMENT", or the reporter's note announces it."""


def find_headings(text: str, body: range, signed: Sequence[str], deliveries: Sequence[Delivery]) -> list[Heading]:
    """Lines that name an author and are followed by an opinion. A signature names a judge too, but ends one."""
    found = list(_candidates(text, body, deliveries))
    kept: list[Heading] = []
    for heading, limit in zip(found, [*(later.start for later in found[1:]), body.stop], strict=False):
        author = heading.author
        repeats = author and any(is_same(author, earlier.author or "") for earlier in kept[-1:])
        # A judge who did not sit is being quoted.
        is_stranger = author and signed and not among(author, signed)
        is_opinion = heading.is_certain or (not is_stranger and _has_text(text, heading.end, limit))
        if heading.of_whole_court or (is_opinion and not repeats):
            kept.append(heading)
    if (
        not kept
        or (kept[0].start > body.start + _TITLE and not kept[0].is_certain)
        or _follows_one(text, body, kept[0])
    ):
        kept.insert(0, Heading(body.start, body.start))
    return kept[:1] + [_from_cause_title(text, heading, earlier) for earlier, heading in pairwise(kept)]


def _follows_one(text: str, body: range, heading: Heading) -> bool:
    """A long list of connected appeals may stand above the first opinion, and so may an opinion with no name."""
    return bool(_CAUSE_TITLE.search(text, body.start + _TITLE, heading.start))


def _candidates(text: str, body: range, deliveries: Sequence[Delivery]) -> Iterator[Heading]:
    found = [_after_note(text, deliveries)] if deliveries else []
    yield from found
    awaited = [one.author for one in deliveries if not is_same(one.author, found[0].author or "")]
    authors = len(found)
    lines = map(re.Match.span, _LINE.finditer(text, found[0].end if found else 0, body.stop))
    for above, (start, end) in pairwise([(0, 0), *lines]):
        if not deliveries and end < body.start - _HEADING:
            continue
        if named := _author_in(text, start, end, awaited):
            name = _name(named)
            is_awaited = any(is_same(name, one) for one in awaited) and (name.isupper() or _is_closed(text, above))
            is_certain = is_awaited or start <= body.start + 1 <= end or _is_heading(text, above)
            is_plain = named.re is AUTHOR and not deliveries
            is_likely = is_plain or (name.isupper() if authors else _names_counsel(text, above))
            if is_certain or (is_likely and _is_closed(text, above) and not _introduces_quotation(text, above)):
                awaited = [one for one in awaited if not is_same(name, one)]
                authors += 1
                yield Heading(named.start(), named.end(), name, is_certain=is_certain)
        elif authors:
            # After a divided bench has spoken, it signs one order together.
            is_divided = max(authors, len(deliveries)) > 1
            order = _COURTS_ORDER.match(text, start, end) or (is_divided and _ORDER.match(text, start, end))
            if order and not _introduces_quotation(text, above):
                yield Heading(start, order.end(), of_whole_court=True)


def _author_in(text: str, start: int, end: int, awaited: Sequence[str]) -> re.Match[str] | None:
    last = _LAST_IN_LINE.search(text, max(start, end - _HEADING), end) if awaited else None
    if last and any(is_same(last[1], author) for author in awaited):
        start = last.start()
    return AUTHOR.match(text, start, end) or RUN_IN_AUTHOR.match(text, start, end)


def _name(named: re.Match[str]) -> str:
    """Some copies of old reports spell out every "S.", even an initial."""
    return named["name"].replace("section ", "S. ")


def _after_note(text: str, deliveries: Sequence[Delivery]) -> Heading:
    """The first opinion follows the reporter's note, and need not name its author again."""
    start = deliveries[-1].end
    rest = text[start : start + _HEADING]
    line = rest.lstrip(" .:\n").partition("\n")[0]
    if named := AUTHOR.match(line) or RUN_IN_AUTHOR.match(line):
        at = start + rest.index(line)
        return Heading(at, at + named.end(), _name(named), is_certain=True)
    return Heading(text.rfind("\n", 0, start) + 1, start, deliveries[0].author, is_certain=True)


def _introduces_quotation(text: str, line: tuple[int, int]) -> bool:
    return bool(_LEAD_IN.search(text, max(line[0], line[1] - _HEADING), line[1]))


def _is_heading(text: str, line: tuple[int, int]) -> bool:
    return line[1] - line[0] < _HEADING and bool(find_heading(text[slice(*line)]))


def _is_closed(text: str, line: tuple[int, int]) -> bool:
    """Otherwise the name below it is a part of its sentence."""
    return not text[slice(*line)][-_HEADING:].rstrip().rpartition(" ")[2].isalpha() or not text[line[1] - 1].islower()


def _names_counsel(text: str, line: tuple[int, int]) -> bool:
    return bool(_COUNSEL.search(tokenize(text[slice(*line)][-_HEADING:])))


def _has_text(text: str, start: int, end: int) -> bool:
    words = text[start : min(end, start + _OPENING)]
    return count_small_words(words) >= _FEWEST_WORDS or bool(_STANCE.search(tokenize(words)))


def _from_cause_title(text: str, heading: Heading, earlier: Heading) -> Heading:
    """A later opinion repeats the cause title above its author's name."""
    start = max(earlier.start + 1, heading.start - _TITLE)
    signed_until = max((block.end for block in find_signatures(text, start, heading.start)), default=start)
    title = _CAUSE_TITLE.search(text, signed_until, heading.start)
    return replace(heading, start=title.start()) if title else heading
