"""The headings of a table, and which of its columns holds the documents."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from glossator.errors import ReadError
from glossator.language import Message
from glossator.text.spelling import unaccent

Cells = Sequence[str]
ROWS_ABOVE_HEADER = 30
LONGEST_HEADING = 80
SHORTEST_DOCUMENT = 200
"""A cell this long shows that a table holds documents, and not names or figures."""
_TEXT = {"text", "content", "body", "fulltext", "noidung", "noidungvanban", "toanvan"}
_PRICES = {"dongia", "thanhtien", "unitprice"}
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060\ufeff\xad]")
_REMARK = re.compile(r"\([^()]*\)|\[[^][]*\]")
_LONGEST_CAPTION, _MOST_LISTED = 500, 12


def words(cell: str) -> str:
    """In NFC, on one line."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def without_remarks(heading: str) -> str:
    """A heading may carry a hint, as in "Ngày ban hành (dd/mm/yyyy)"."""
    return _REMARK.sub("", words(heading)[:200])


def filled(row: Cells) -> list[str]:
    return [cell for cell in row if cell.strip()]


def is_text(heading: str) -> bool:
    return len(heading) <= LONGEST_HEADING and _letters(heading) in _TEXT


@lru_cache(maxsize=1024)
def _letters(heading: str) -> str:
    """Without its figures too, since a text may run on from "Nội dung 1" to "Nội dung 2"."""
    return "".join(filter(str.isalpha, unaccent(without_remarks(heading))))


def header_in(rows: Sequence[Cells]) -> int | None:
    """The first row with a text column. A lone cell is one only if no other is, since it may be a title."""
    found = [at for at, row in enumerate(rows[:ROWS_ABOVE_HEADER]) if any(map(is_text, row))]
    return min(found, key=lambda at: len(filled(rows[at])) == 1, default=None)


def holds_documents(rows: Sequence[Cells]) -> bool:
    return any(len(cell) >= SHORTEST_DOCUMENT for row in rows for cell in row)


def is_price_list(header: Cells, rows: Sequence[Cells]) -> bool:
    """Its goods are commonly headed "Nội dung" too."""
    return any(_letters(heading[:LONGEST_HEADING]) in _PRICES for heading in header) and not holds_documents(rows)


def likeliest_header(rows: Sequence[Cells]) -> list[str]:
    """Of a table without a text column: the first of its fullest rows."""
    return max(map(filled, rows[:ROWS_ABOVE_HEADER]), key=len, default=[])


def no_text_column(headings: Cells) -> ReadError:
    if not headings:
        return ReadError("holds no text")
    return ReadError(
        'a table with no column named "text" or "Nội dung", only {columns};'
        " if one holds whole documents, give it that name",
        columns=_listed(headings),
    )


def text_field(row: Mapping[str, object]) -> str:
    """Of several that are named as texts, the longest, if the others are only captions such as a title."""
    texts = {name: value for name, value in row.items() if is_text(name) and isinstance(value, str)}
    if not texts:
        if any(map(is_text, row)) or not row:
            raise ReadError('no "text" field that holds text')
        raise ReadError('no field named "text" or "Nội dung", only {fields}', fields=_listed(row))
    longest = max(texts, key=lambda name: len(texts[name].strip()))
    rivals = [name for name, text in texts.items() if name == longest or _is_rival(text, texts[longest])]
    if len(rivals) > 1:
        raise ReadError("each of {columns} may be the document; rename all but one", columns=_listed(rivals))
    return longest


def _is_rival(other: str, longest: str) -> bool:
    text = other.strip()
    is_caption = "\n" not in text and len(text) <= min(_LONGEST_CAPTION, len(longest) // 2)
    return other != longest and not is_caption


def _listed(headings: Iterable[str]) -> Message:
    shown = [f'"{words(heading[:LONGEST_HEADING]).encode(errors="replace").decode()}"' for heading in headings]
    more = [Message("and {count:,} more", count=len(shown) - _MOST_LISTED)] * (len(shown) > _MOST_LISTED)
    return Message.joined(", ", [*shown[:_MOST_LISTED], *more])
