"""Digital signature stamps, and the lines that sites print on every page."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from glossator.readers.draft import Line

AnyLine = TypeVar("AnyLine", bound=Line)

_STAMP_START = re.compile(
    r"Signature (?:Not Verified|valid)$|Digitally [Ss]igned(?: [Bb]y\b.{0,40})?$|(?:Người ký|Ký bởi): .{0,60}$"
)
_STAMP_FIELD = re.compile(
    r"(?:By|Signing Date|Reason|Location|Email|Cơ quan|Thời gian ký|Ngày ký) ?:.{0,70}$|Date: ?\d{4}\.\d\d\.\d\d"
    r"|(?:\d\d:\d\d:\d\d)? ?(?:IST|[+-]\d\d[:']?\d\d'?)?$"
)
_SITE_LINE = re.compile(r"Indian Kanoon - https?://|::: (?:Uploaded|Downloaded) on|.{0,6}CÔNG BÁO/Số \d")
# Each of the patterns above that can start a stamp holds one of these. Most documents hold none.
_STAMP_WORDS = ("Signature", "Digitally", "ký:", "bởi:", "Kanoon", ":::", "BÁO/")

_NAME = r"(?:[A-Z][A-Za-z.]{0,40}+\s++)"
_DATE = r"Date:\s*+\d{4}\.\d\d\.\d\d"
_TIME = r"\d\d:\d\d:\d\d\s++(?:IST|\+05'?30'?)"
_PIECE = re.compile(
    rf"Signature\s++Not\s++Verified|Digitally\s++[Ss]igned\s++[Bb]y(?:\s++{_NAME}{{1,4}}(?={_DATE}))?"
    rf"|{_DATE}(?:\s++{_TIME})?|{_TIME}|Reason:"
)
_OPENING = re.compile(rf"Signature\s++Not\s++Verified|{_DATE}|IST\s++Reason:")
_CAPITALISED = re.compile(r"\b[A-Z][A-Za-z]*+")
_STAMP_LINES = 8  # the lines of text that a stamp can stand beside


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
        if not (in_stamp and text) and not _SITE_LINE.match(text):
            kept.append(line)
    return kept


def find_in_text(text: str) -> Iterator[tuple[int, int]]:
    """The pieces of the stamps that were run into a text, where the words of the lines beside them come between."""
    done = 0
    uses: Counter[str] = Counter()
    for opening in _OPENING.finditer(text):
        if opening.start() < done:
            continue
        uses = uses or Counter(_CAPITALISED.findall(text))
        start, stop = _lines_around(text, opening.start(), done)
        pieces = list(_PIECE.finditer(text, start, stop))
        done = stop
        # One piece alone may be the court's own words, as when it describes a signature.
        if len(pieces) > 1:
            for piece in pieces:
                dated = piece[0].startswith("Date")
                yield _signer(text, start, piece.start(), uses) if dated else piece.start(), piece.end()
                start = piece.end()


def _lines_around(text: str, at: int, floor: int) -> tuple[int, int]:
    start = stop = at
    for _ in range(_STAMP_LINES):
        start = max(floor, text.rfind("\n", floor, start))
        stop = found if (found := text.find("\n", stop + 1)) >= 0 else len(text)
    return start, stop


def _signer(text: str, floor: int, date: int, uses: Counter[str]) -> int:
    """Where the name before a stamp's date starts. The judgment uses its words nowhere else."""
    start = date
    for word in reversed(list(_CAPITALISED.finditer(text, floor, date))[-3:]):
        if text[word.end() : start].strip() or uses[word[0]] > 1:
            break
        start = word.start()
    return start
