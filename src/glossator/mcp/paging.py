"""Cut an answer into pages of a bounded size, and lose none of its rows' words."""

import hashlib
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import msgspec

from glossator.errors import GlossatorError
from glossator.mcp.forms import Answer, Page, Row

PAGE = 20_000
"""The most characters in the JSON of a page."""
_HEAD, _ROW, _FRAME = 8_000, 11_000, 1_000  # together a page: what each repeats, one row, and the lists' names
_SHORT_FIELD, _LONG_FIELDS = 250, 6_000  # of a row that is cut: a field that each part repeats, and all the others
Json = dict[str, Any]


def encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


def page_of(answer: Answer, cursor: str) -> Json:
    """A cursor holds a digest of the whole answer, so pages of two different answers are never joined."""
    whole: Json = msgspec.json.decode(msgspec.json.encode(answer))
    lists = {name: whole.pop(name) for name in list(whole) if _is_rows(getattr(answer, name))}
    head = _fitted(whole)
    pages = list(_filled(lists, PAGE - _FRAME - len(encoded(head))))
    # The limits count the library's documents, and one that is added need not concern this answer.
    digest = hashlib.sha256(msgspec.json.encode([head | {"completeness": answer.completeness.gaps}, pages])).hexdigest()
    cursors = ["", *(f"{number}-{digest[:12]}" for number in range(2, len(pages) + 1))]
    if cursor not in cursors:
        raise GlossatorError(
            "that cursor is not of this answer: it is mistyped, or the arguments, the day or the library have changed;"
            " ask again without it"
        )
    number = cursors.index(cursor) + 1
    following = cursors[number] if number < len(pages) else None
    total = {name: len(rows) for name, rows in lists.items()}
    page = Page(number=number, pages=len(pages), total=total, more=bool(following), next_cursor=following)
    return {**head, "page": msgspec.to_builtins(page), **pages[number - 1]}


def _is_rows(value: object) -> bool:
    return isinstance(value, list | tuple) and any(isinstance(one, Row) for one in value)


def _filled(lists: dict[str, list[Json]], room: int) -> Iterator[dict[str, list[Json]]]:
    page: dict[str, list[Json]] = {}
    used = 0
    for name, rows in lists.items():
        for part in (part for row in rows for part in _parts(row)):
            if used + (size := len(encoded(part)) + 1) > room:
                yield page
                page, used = {}, 0
            page.setdefault(name, []).append(part)
            used += size
    yield page


def _parts(row: Json) -> Iterator[Json]:
    if len(encoded(row)) < _ROW:
        yield row
        return
    long = [name for name, value in row.items() if len(encoded(value)) > _SHORT_FIELD]
    pieces = (_pieces(row[name], _LONG_FIELDS // len(long)) for name in long)
    for number, values in enumerate(zip_longest(*pieces, fillvalue="")):
        yield row | dict(zip(long, values, strict=True)) | ({"continues": long} if number else {})


def _pieces(text: str, size: int) -> Iterator[str]:
    """Each ends with a line or a word, if one ends in its second half."""
    start = 0
    while start < len(text):
        piece = text[start : start + size]
        while len(encoded(piece)) > size + 2:  # JSON has up to six characters for one
            piece = piece[: len(piece) * 9 // 10]
        if start + len(piece) < len(text):
            half = len(piece) // 2
            piece = piece[: piece.rfind("\n", half) + 1 or piece.rfind(" ", half) + 1 or None]
        yield piece
        start += len(piece)


def _fitted(head: Json) -> Json:
    """A title or a reason can be of any length, and must leave room for the rows."""
    size, fitted = _HEAD, head
    while len(encoded(fitted)) > _HEAD:
        size //= 2
        fitted = _shortened(head, size)
    return fitted


def _shortened(value: Any, size: int) -> Any:
    match value:
        case str():
            return abridged(value, size)
        case list():
            return [_shortened(one, size) for one in value[:size]]
        case dict():
            return {name: _shortened(one, size) for name, one in value.items()}
    return value


def abridged(text: str, size: int) -> str:
    return text if len(text) <= size else f"{next(_pieces(text, size)).rstrip()} […]"
