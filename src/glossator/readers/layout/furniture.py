"""What a page holds besides the document: running headers, page numbers and signature stamps."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import TypeVar

from glossator.readers.draft import Line

AnyLine = TypeVar("AnyLine", bound=Line)

_PAGE_NUMBER = re.compile(
    r"[-–(\[\s]*+(?:page|trang)?\s*+(?:no\.?)?\s*+(\d{1,4})\s*+(?:(?:of|/)\s*\d{1,4}|\|\s*p\s?a\s?g\s?e)?[-–)\]\s]*",
    re.IGNORECASE,
)
_NUMBERED_HEADER = re.compile(r"(\d{1,4}) ?\|.{8}")
_PAGE_OF = re.compile(r"\bPage (\d{1,4}) of \d{1,4}\b|\b(\d{1,4}) ?\| ?P ?a ?g ?e\b")
_STAMP_START = re.compile(
    r"Signature (?:Not Verified|valid)$|Digitally [Ss]igned(?: [Bb]y\b.{0,40})?$|(?:Người ký|Ký bởi): .{0,60}$"
)
_STAMP_FIELD = re.compile(
    r"(?:By|Signing Date|Reason|Location|Email|Cơ quan|Thời gian ký|Ngày ký) ?:.{0,70}$|Date: ?\d{4}\.\d\d\.\d\d"
    r"|(?:\d\d:\d\d:\d\d)? ?(?:IST|[+-]\d\d[:']?\d\d'?)?$"
)
# Indian Kanoon sets a judgment's text again, and runs the stamp's last fields into it.
_STAMP_IN_TEXT = re.compile(r"(?:(?:[A-Z][A-Za-z]{1,40}+ ){0,3}Date: \d{4}\.\d\d\.\d\d )?\d\d:\d\d:\d\d IST Reason:")
_SITE_LINE = re.compile(r"Indian Kanoon - https?://|::: (?:Uploaded|Downloaded) on|.{0,6}CÔNG BÁO/Số \d")
# Each of the patterns above that can start a stamp holds one of these. Most documents hold none.
_STAMP_WORDS = ("Signature", "Digitally", "ký:", "bởi:", "Reason:", "Kanoon", ":::", "BÁO/")
# These open the provisions and paragraphs of the document itself, however alike they look.
_PROVISION = re.compile(r"(?:Điều|Chương|Mục|Phần) [\dIVX]+|\(?(?:\d{1,3}|[a-zđ]{1,3})[.)]\s")
_EDGE = 4  # lines at the top or bottom of a page


@dataclass(frozen=True, slots=True)
class _Series:
    """Lines with rising numbers, by the last of them. Series that start alike share their start."""

    line: int
    length: int = 1
    earlier: "_Series | None" = None

    def lines(self) -> list[int]:
        lines, series = [self.line], self
        while series.earlier:
            series = series.earlier
            lines.append(series.line)
        return lines[::-1]


def without_stamps(lines: Sequence[AnyLine]) -> list[AnyLine]:
    """Drop digital signature blocks and the lines that sites print on every page."""
    whole = "".join([line.text for line in lines])
    if not any(word in whole for word in _STAMP_WORDS):
        return list(lines)
    kept = []
    texts = [" ".join(line.text.split()) for line in lines]
    in_stamp = False
    for i, (line, text) in enumerate(zip(lines, texts, strict=True)):
        # The signer's name is known by the stamp's next field, a line or two below it.
        is_name = in_stamp and len(text) < 40 and any(t and _STAMP_FIELD.match(t) for t in texts[i + 1 : i + 3])
        in_stamp = bool(_STAMP_START.match(text) or (in_stamp and _STAMP_FIELD.match(text)) or is_name)
        if "IST Reason:" in text:
            line.text = _STAMP_IN_TEXT.sub("", line.text)
        if not (in_stamp and text) and not _SITE_LINE.match(text):
            kept.append(line)
    return kept


def find_running(pages: Sequence[Sequence[Line]]) -> set[int]:
    """The `id` of each header, footer and page number. A page's lines are given from top to bottom."""
    seen_on: defaultdict[tuple[int, str], set[int]] = defaultdict(set)
    offsets: defaultdict[int, set[int]] = defaultdict(set)
    for number, page in enumerate(pages):
        for side, edge in enumerate(_edges(page)):
            for line in edge:
                seen_on[side, _shape(line)].add(number)
                if counter := _PAGE_NUMBER.fullmatch(line.text.strip()[:40]):
                    offsets[int(counter[1]) - number].add(number)

    def is_running(line: Line, side: int, number: int) -> bool:
        if counter := _PAGE_NUMBER.fullmatch(line.text.strip()[:40]):
            # A lone number may be a table's cell or a year; a page number keeps step with the pages.
            return len(offsets[int(counter[1]) - number]) > 1 or int(counter[1]) == number + 1
        if _PAGE_OF.search(line.text):
            return True
        near = seen_on[side, _shape(line)].intersection(range(number - 4, number + 5))
        return len(near) >= max(2, min(3, len(pages) - 1)) and not _reads_as_text(line.text.strip())

    running = set()
    for number, page in enumerate(pages):
        for side, edge in enumerate(_edges(page)):
            for line in edge:  # from the edge of the paper inwards, as far as the first line of text
                if not is_running(line, side, number):
                    break
                running.add(id(line))
    return running


def remove_from_text(lines: list[Line]) -> tuple[list[Line], list[list[Line]]]:
    """Furniture in plain text, whose pages end at form feeds or else at a rising series of page numbers.

    Returns the lines that remain, and those of them that are not blank, by page.
    """
    lines = without_stamps(lines)
    filled = [line for line in lines if line.text.strip()]
    pages = [list(page) for _, page in groupby(filled, key=lambda line: line.page)]
    running = set()
    if len(pages) == 1 and (breaks := _page_numbers(filled)):
        running = {id(filled[i]) for i in breaks}
        pages = [filled[start + 1 : end] for start, end in pairwise([-1, *breaks, len(filled)])]
    if len(pages) > 1:
        running |= find_running(pages)
    pages = [[line for line in page if id(line) not in running] for page in pages]
    return [line for line in lines if id(line) not in running], pages


def _page_numbers(lines: Sequence[Line]) -> list[int]:
    """The lines that count pages: each a page's length after the one before, and one higher."""
    found: list[int] = []
    series: dict[tuple[str, int], _Series] = {}  # by the words beside the number, and its last number
    for i, line in enumerate(lines):
        text = line.text.strip()
        if len(text) < 250 and ("Page" in text or "|" in text) and _PAGE_OF.search(text) and not text.endswith("."):
            found.append(i)
        elif len(text) < 120 and (counter := _PAGE_NUMBER.fullmatch(text) or _NUMBERED_HEADER.match(text)):
            words, number = _shape(line) if counter.re is _NUMBERED_HEADER else "", int(counter[1])
            earlier, rival = series.get((words, number - 1)), series.get((words, number))
            if earlier and 12 <= i - earlier.line <= 250 and (not rival or earlier.length >= rival.length):
                series[words, number] = _Series(i, earlier.length + 1, earlier)
            elif number <= 2:
                series.setdefault((words, number), _Series(i))
    longest = max(series.values(), key=lambda one: one.length).lines() if series else []
    return found if len(found) > 1 else longest if len(longest) >= 3 and _interrupts_sentences(lines, longest) else []


def _interrupts_sentences(lines: Sequence[Line], numbers: list[int]) -> bool:
    """Page numbers fall anywhere, also inside sentences; the row numbers of a table do not."""
    between = lines[numbers[0] : numbers[-1]]
    if sum(not any(map(str.isalpha, line.text)) for line in between) > len(between) / 3:
        return False  # so many lines without a word are cells
    return any(line.text.lstrip()[0].islower() for i in numbers for line in lines[i + 1 : i + 2]) or any(
        lines[i - 1].text.rstrip()[-1].islower() and len(lines[i - 1].text) > 40 for i in numbers
    )


def _edges(page: Sequence[Line]) -> tuple[Sequence[Line], Sequence[Line]]:
    return page[:_EDGE], page[::-1][:_EDGE]


def _shape(line: Line) -> str:
    """The line without its first and last number, either of which may count pages."""
    return re.sub(r"^\W*\d+|\d+\W*$", "", "".join(line.text[:300].split()))


def _reads_as_text(text: str) -> bool:
    return (
        bool(_PROVISION.match(text)) or text.endswith((";", ":", ",")) or (text[:1].islower() and "." not in text[:-1])
    )
