"""What a page holds besides the document: running headers and footers, and its number."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from glossator.readers.draft import Line

PAGE_NUMBER = re.compile(
    r"[-–:(\[\s]*+(?:page|trang)?\s*+(?:no\.?)?[\s|]*+(\d{1,4})\s*+(?:(?:of|/)\s*\d{1,4}|\|\s*p\s?a\s?g\s?e)?[-–:)\]\s]*",
    re.IGNORECASE,
)
PAGE_OF = re.compile(r"\bPage\s+(\d{1,4})\s+of\s+(\d{1,4})\b|\b(\d{1,4})\s*\|\s*P\s?a\s?g\s?e\b")
_FIRST_NUMBER = re.compile(r"\W*+(\d{1,4})(?!\d)")
_LAST_NUMBER = re.compile(r"(?<!\d)(\d{1,4})\W*+$")
# A long judgment is headed with the part that the page is in, which may last for one page only.
_PART = re.compile(r"(?<=^PART )(?:[A-Z]|[IVX]+)$", re.IGNORECASE)
# These open the provisions, sentences and footnotes of the document itself, however alike they look.
_PROVISION = re.compile(
    r"(?:Điều|Chương|Mục|Phần) [\dIVX]+|\(?(?:\d{1,3}|[a-zđ]{1,3})[.)](?:\s|$)"
    r"|\d+\s*(?i:ibid|id\b|supra)|[(\[](?i:emphasis)|(?:The|On|In|It|As)$"
)
_PROSE = re.compile(r" (?:the|and) [a-z]{3}")
_USUAL_REPEATS = 3
_EDGE = 4  # lines at the top or bottom of a page
_NEAR = 4  # pages before or after

_Shape = tuple[str, int | None]
"""A line's words and, if a number in it may count pages, how far that is ahead of the page's place in the file."""


def find_running(pages: Sequence[Sequence[Line]], numbered: bool = True) -> set[int]:
    """The `id` of each header, footer and page number. A page's lines are given from top to bottom.

    `numbered` is false if the pages' numbers have been taken out already.
    """
    margins = _Margins(pages, numbered)
    return {id(line) for number, page in enumerate(pages) for line in margins.furniture(page, number)}


class _Margins:
    """What stands at the top and bottom of each page."""

    def __init__(self, pages: Sequence[Sequence[Line]], numbered: bool) -> None:
        self._numbered = numbered
        self._enough = max(2, min(_USUAL_REPEATS, len(pages) - 1))
        self._shapes: dict[int, list[_Shape]] = {}
        self._seen_on: defaultdict[tuple[int, _Shape], set[int]] = defaultdict(set)
        for number, page in enumerate(pages):
            for side, edge in enumerate(_edges(page)):
                for line in edge:
                    self._shapes[id(line)] = _shapes(line, number)
                    for shape in self._shapes[id(line)]:
                        self._seen_on[side, shape].add(number)

    def furniture(self, page: Sequence[Line], number: int) -> list[Line]:
        edges = list(enumerate(_edges(page)))
        found = [line for side, edge in edges for line in self._as_far_as_text(edge, side, number)]
        if numbers := [line for line in found if self._is_number(line, number)]:
            # A table's rows may keep step with the pages for a while, but less long than the pages' own numbers.
            steady = min(_NEAR, max(self._repeats(line, number, 0, 1) for line in numbers))
            return [line for line in found if not _counter(line) or self._repeats(line, number, 0, 1) >= steady]
        # A neutral citation that was stamped on the first page, or a header seen once, lies outside the number.
        for side, edge in edges:
            for i, line in enumerate(edge):
                if self._is_number(line, number) and self._repeats(line, number, side) > 1:
                    outwards = self._as_far_as_text(edge[:i][::-1], side, number)
                    return [*found, *outwards, *self._as_far_as_text(edge[i:], side, number)]
        return found

    def _as_far_as_text(self, lines: Sequence[Line], side: int, number: int) -> Iterator[Line]:
        for line in lines:
            # Two pages of a short order may well open with the same sentence.
            enough = _USUAL_REPEATS if _PROSE.search(line.text) else self._enough
            is_header = not _counter(line) and self._repeats(line, number, side) >= enough
            if not (self._is_number(line, number) or (is_header and not _reads_as_text(line.text.strip()))):
                return
            yield line

    def _is_number(self, line: Line, number: int) -> bool:
        text = line.text.strip()
        if (mark := PAGE_OF.search(text)) and not (mark[3] and mark[0] == text):
            # Beside the mark may stand the case's number, or the last words of a page that was set again.
            return self._repeats(line, number, 0, 1) > 1 or not PAGE_OF.sub("", text).strip() or _stands_apart(text)
        if counter := _counter(line):
            # A lone number may be a table's cell or a year; a page number keeps step with the pages.
            repeats = self._repeats(line, number, 0, 1) if self._numbered else 0
            if text.endswith(")"):  # or a clause's
                return repeats >= _USUAL_REPEATS
            return repeats > 1 or (repeats == 1 and int(counter[1]) == number + 1)
        in_step = any(self._count(shape, number, (0, 1)) >= self._enough for shape in self._shapes[id(line)][1:])
        return self._numbered and in_step and not _reads_as_text(text)

    def _repeats(self, line: Line, number: int, *sides: int) -> int:
        return max(self._count(shape, number, sides) for shape in self._shapes[id(line)])

    def _count(self, shape: _Shape, number: int, sides: Sequence[int]) -> int:
        near = range(number - _NEAR, number + _NEAR + 1)
        return len({n for side in sides for n in self._seen_on[side, shape].intersection(near)})


def numbered_ends(text: str) -> Iterator[tuple[str, int]]:
    """The numbers that open and close a line, either of which may count pages, each with the rest of the line."""
    if first := _FIRST_NUMBER.match(text):
        yield "#" + "".join(text[first.end() :].split()), int(first[1])
    if last := _LAST_NUMBER.search(text, max(0, len(text) - 10)):
        yield "".join(text[: last.start()].split()) + "#", int(last[1])


def _edges(page: Sequence[Line]) -> tuple[Sequence[Line], Sequence[Line]]:
    return page[:_EDGE], page[: -_EDGE - 1 : -1]


def _counter(line: Line) -> re.Match[str] | None:
    return PAGE_NUMBER.fullmatch(line.text.strip()[:40])


def _shapes(line: Line, page: int) -> list[_Shape]:
    if counter := _counter(line):
        return [("", int(counter[1]) - page)]
    text = " ".join(line.text[:300].split())
    words = _PART.sub("", PAGE_OF.sub("", text)).replace(" ", "")
    return [(words, None), *((rest, number - page) for rest, number in numbered_ends(text))]


def _stands_apart(text: str) -> bool:
    return any(PAGE_OF.fullmatch(part.strip()) for part in re.split(r"\s{3,}|\t", text))


def _reads_as_text(text: str) -> bool:
    return (
        bool(_PROVISION.match(text)) or text.endswith((";", ":", ",")) or (text[:1].islower() and "." not in text[:-1])
    )
