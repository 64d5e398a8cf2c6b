"""The pages of plain text that was copied out of a PDF, and their furniture."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from glossator.readers.draft import Line
from glossator.readers.layout.furniture import PAGE_NUMBER, PAGE_OF, find_running, numbered_ends
from glossator.readers.layout.note_forms import reads_as_note
from glossator.readers.layout.paragraphs import is_unfinished
from glossator.readers.layout.series import Count, find_series

_SHORTEST_PAGE, _USUAL_PAGE, _LONGEST_PAGE = 4, 12, 250  # lines
_LONGEST_HEADER = 250
_WRAPPED = 0.1  # of the lines of wrapped prose start inside a sentence, even after a long list of cases


def find_pages(lines: Sequence[Line]) -> list[list[Line]]:
    """The lines that are not blank, by page and without furniture.

    Pages end at form feeds; or at empty lines, if those fall as the ends of pages do; or else at their numbers.
    """
    filled = [line for line in lines if line.text.strip()]
    pages = [list(page) for _, page in groupby(filled, key=lambda line: line.page)]
    if len(pages) > 1:
        return _without_furniture(pages)
    if sheets := _between_empty_lines(lines):
        return sheets
    numbers = _page_numbers(lines)
    runs = groupby(enumerate(lines), key=lambda item: item[0] in numbers)
    pages = [[line for _, line in run if line.text.strip()] for is_number, run in runs if not is_number]
    return _without_furniture(pages, numbered=False) if numbers else pages


def _without_furniture(pages: Sequence[Sequence[Line]], numbered: bool = True) -> list[list[Line]]:
    running = find_running(pages, numbered)
    return [[line for line in page if id(line) not in running] for page in pages]


def _between_empty_lines(lines: Sequence[Line]) -> list[list[Line]]:
    """Many programs put an empty line between pages, while the blank lines on a page hold a space."""
    runs = groupby(lines, key=lambda line: bool(line.text))
    sheets = [sheet for _, run in runs if (sheet := [line for line in run if line.text.strip()])]
    if len(sheets) < 2 or median(map(len, sheets)) < _USUAL_PAGE or max(map(len, sheets)) > 4 * _LONGEST_PAGE:
        return []
    if sum(_runs_on(line) for sheet in sheets for line in sheet) < _WRAPPED * sum(map(len, sheets)):
        return []
    pages = _without_furniture(sheets)
    headed = sum(len(page) < len(sheet) for page, sheet in zip(pages, sheets, strict=True))
    interrupted = sum(_runs_on(line) for page in pages[1:] for line in page[:1])
    return pages if headed >= len(pages) / 2 or interrupted >= len(pages) / 5 else []


def _runs_on(line: Line) -> bool:
    """The line starts inside a sentence, and not with the letter of an item."""
    text = line.text.lstrip()
    return text[:1].islower() and text[1:2] not in ".)"


def _page_numbers(lines: Sequence[Line]) -> set[int]:
    """The lines that count pages. Each opinion of a judgment may count its own, in its own way."""
    indices = [i for i, line in enumerate(lines) if line.text.strip()]
    filled = [lines[i] for i in indices]
    counts = [
        # A page's number often has a blank line beside it.
        Count(
            place,
            number,
            form,
            _weight(filled, place) + 0.5 * any(not one.text.strip() for one in lines[i - 1 : i + 2]),
        )
        for place, i in enumerate(indices)
        for form, number in _counts(lines[i].text.strip())
    ]
    found: set[int] = set()
    covered = bytearray(len(filled))
    for series in find_series(counts, _SHORTEST_PAGE, _LONGEST_PAGE):
        first, last = series[0].place, series[-1].place
        if len(series) > 1 and covered.find(1, first, last) < 0 and _counts_pages(series, filled):
            covered[first:last] = b"\1" * (last - first)
            found.update(indices[count.place] for count in series)
    return found


def _counts(text: str) -> Iterator[tuple[str, int]]:
    if len(text) > _LONGEST_HEADER:
        return
    if ("Page" in text or "|" in text) and (mark := PAGE_OF.search(text)):
        yield "Page" + "".join(PAGE_OF.sub("", text).split()), int(mark[1] or mark[3])
    elif len(text) < 40 and (counter := PAGE_NUMBER.fullmatch(text)):
        yield "Page" if "page" in text.lower() else "", int(counter[1])
    elif text[0].isdigit() or text[-1].isdigit():
        # A header holds the case's number too, which a numbered heading does not.
        yield from ((rest, n) for rest, n in numbered_ends(text) if "|" in rest or sum(map(str.isdigit, rest)) > 4)


def _counts_pages(series: Sequence[Count], lines: Sequence[Line]) -> bool:
    """Page numbers fall anywhere, also inside sentences; the numbers of paragraphs and of a table's rows do not."""
    if series[0].form.startswith("Page"):
        return True
    places = [count.place for count in series]
    if (
        len(series) < (3 if series[0].number <= 2 or series[0].form else 5)
        or median(b - a for a, b in pairwise(places)) < _USUAL_PAGE
    ):
        return False
    between = lines[places[0] : places[-1]]
    if sum(not any(map(str.isalpha, line.text)) for line in between) > len(between) / 3:
        return False  # so many lines without a word are cells
    if sum(map(_runs_on, between)) < _WRAPPED * len(between):
        return False
    return bool(series[0].form) or sum(_interrupts(lines, place) for place in places) >= len(places) / 6


def _weight(lines: Sequence[Line], place: int) -> float:
    """How much a number is like a page's, and unlike a footnote's, a paragraph's or a cell's."""
    following = lines[place + 1].text.strip() if place + 1 < len(lines) else ""
    if lines[place].text.strip().isdecimal() and (reads_as_note(following) or following.isdecimal()):
        return 0.25
    return 1.25 if _interrupts(lines, place) else 0.75


def _interrupts(lines: Sequence[Line], place: int) -> bool:
    return any(map(_runs_on, lines[place + 1 : place + 2])) or (place > 0 and is_unfinished(lines[place - 1].text))
