"""Page marks that were run into the sentences, as when a site sets a court's pages again."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from math import inf
from statistics import median

from glossator.readers.draft import PAGE_END
from glossator.readers.layout.calls import NEIGHBOUR, takes_number
from glossator.readers.layout.furniture import PAGE_OF
from glossator.readers.layout.series import Count, find_series

Span = tuple[int, int]

_DASHED = re.compile(r"(?<!\S)(?:-\s?(\d{1,3})\s?-|:\s?(\d{1,3})\s?:)(?!\S)")
_BARE = re.compile(r"(?<!\S)\d{1,4}(?!\S)")
# After these too, a number may be the writer's: "Order 41", "S.C.R. 63", "302 and 34".
_CITES = re.compile(r"\b(?:(?i:orders?|exhibits?|items?|entries|act)|[A-Z][A-Z.]*|\d+,?(?: and| or| to| &)?)\W{0,3}\Z")
_COUNTED = re.compile(
    r"\s++(?:\d|\(\w{1,3}\)|of\s+(?:\d|the\s+[A-Z])|(?:day|month|year|acre|bigha|rupee|lakh|per)s?\b)"
)
_IN_SENTENCE = re.compile(r"\s*+[a-z]")
_SHORTEST_PAGE, _LONGEST_PAGE = 400, 5000  # characters
_SHORTEST_REPORT_PAGE = 1000
_FEWEST_BARE = 4
_MOST_PARAGRAPHS = 60
_MOST_SERIES = 10
_HEADER_WORDS = 30


def find_page_marks(text: str, bare: bool) -> list[Span]:
    """In order, each with the running header beside it. `bare` allows numbers that have nothing to mark them."""
    marks = [*_labelled(text), *_dashed(text)]
    marks = _with_headers(text, sorted(marks))
    marks += [found.span() for found in re.finditer(PAGE_END, text)]
    return sorted(marks or (_bare(text) if bare else ()))


def _labelled(text: str) -> Iterator[Span]:
    """A writer may cite "Page 3 of 20", but does not go on to cite each page of it in turn."""
    found = list(PAGE_OF.finditer(text)) if "Page" in text or "|" in text else []
    yield from (mark.span() for mark in found if mark[3])
    ends = {mark.start(): mark.end() for mark in found}
    counts = [Count(mark.start(), int(mark[1]), mark[2]) for mark in found if mark[1]]
    for series in find_series(counts, _SHORTEST_PAGE // 4, _LONGEST_PAGE):
        if len(series) > max(1, min(3, int(series[0].form) / 2)):  # most of the pages, or four
            yield from ((count.place, ends[count.place]) for count in series)


def _dashed(text: str) -> Iterator[Span]:
    found = {mark.start(): mark for mark in _DASHED.finditer(text)}
    counts = [Count(start, int(mark[1] or mark[2]), mark[0][0]) for start, mark in found.items()]
    for series in find_series(counts, _SHORTEST_PAGE, _LONGEST_PAGE):
        if len(series) > 2:
            yield from (found[count.place].span() for count in series)


def _bare(text: str) -> list[Span]:
    """A law report's pages are all of one length, and their numbers run from its start to its end."""
    counts = [
        Count(number.start(), int(number[0]))
        for number in _BARE.finditer(text)
        if number[0][0] != "0" and not _is_writers_own(text, number)
    ]
    spans: list[Span] = []
    best: list[Count] = []
    for series in islice(find_series(counts, _SHORTEST_REPORT_PAGE, _LONGEST_PAGE), _MOST_SERIES):
        if not _counts_pages(series, text) or (best and not _goes_on(best, series)):
            continue
        best = best or series
        # Where the writer's own number may be the one that was found, both stay.
        places = {count.number: count.place for count in series}
        rivals = Counter(
            one.number for one in counts if abs(one.place - places.get(one.number, inf)) < _SHORTEST_REPORT_PAGE
        )
        spans += [(one.place, one.place + len(str(one.number))) for one in series if rivals[one.number] == 1]
    return spans


def _is_writers_own(text: str, number: re.Match[str]) -> bool:
    before = text[max(0, number.start() - NEIGHBOUR) : number.start()]
    return takes_number(before) or bool(_CITES.search(before) or _COUNTED.match(text, number.end()))


def _goes_on(best: Sequence[Count], other: Sequence[Count]) -> bool:
    """A series breaks where pages have lost their numbers. Its other parts are where their numbers would put them."""
    earlier, later = (best, other) if best[0] < other[0] else (other, best)
    pages = later[0].number - earlier[-1].number
    return pages > 0 and _SHORTEST_REPORT_PAGE <= (later[0].place - earlier[-1].place) / pages <= _LONGEST_PAGE


def _counts_pages(series: Sequence[Count], text: str) -> bool:
    paces = [(b.place - a.place) / (b.number - a.number) for a, b in pairwise(series)]
    if len(paces) < 2:
        return False
    pace = median(paces)
    is_even = sum(abs(one - pace) < pace / 5 for one in paces) >= 0.7 * len(paces)
    ends = (count.place + len(str(count.number)) for count in series)
    interrupted = sum(bool(_IN_SENTENCE.match(text, end)) for end in ends)
    if series[0].number > _MOST_PARAGRAPHS:  # such numbers seldom count up by chance
        return interrupted > 0 and (is_even or len(series) > _FEWEST_BARE)
    is_whole = len(series) >= _FEWEST_BARE and series[-1].place - series[0].place >= len(text) / 2
    return is_even and is_whole and interrupted >= len(series) / 4


def _with_headers(text: str, marks: Sequence[Span]) -> list[Span]:
    """Widen each mark over the words that stand beside most of them."""
    if len(marks) < 3:
        return list(marks)
    bounds = [0, *(edge for mark in marks for edge in mark), len(text)]
    gaps = [text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
    before = _shared([gap[::-1] for gap in gaps[:-1]])
    after = _shared(gaps[1:])
    return [(start - left, end + right) for (start, end), left, right in zip(marks, before, after, strict=True)]


def _shared(texts: Sequence[str]) -> list[int]:
    """The length of the opening that most of the texts share, in each that has it. It holds a number, as a case's."""
    openings = [tuple(text.split(maxsplit=_HEADER_WORDS)[:_HEADER_WORDS]) for text in texts]
    for size in range(_HEADER_WORDS, 0, -1):
        ((words, count),) = Counter(opening[:size] for opening in openings).most_common(1)
        if count >= max(3, 0.6 * len(texts)) and any(map(str.isdigit, "".join(words))) and not words[-1].islower():
            header = re.compile("".join(rf"\s*+{re.escape(word)}" for word in words))
            return [found.end() if (found := header.match(text)) else 0 for text in texts]
    return [0] * len(texts)
