"""A document's text as HTML paragraphs, with its sentences and references marked. All text is escaped here."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from markupsafe import Markup, escape

from glossator.document import Division, Document

_LINE = re.compile(r"\S(?:.*\S)?")


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    opening: Markup
    closing: Markup
    prefix: Markup = Markup()  # noqa: RUF009 (immutable)
    """Shown once, where the mark starts."""


@dataclass(frozen=True, slots=True)
class Block:
    start: int
    end: int
    html: Markup
    division: Division | None
    """What it opens."""


def tag(name: str, attributes: dict[str, object]) -> Markup:
    pairs = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items() if value is not None)
    return Markup(f"<{name}{pairs}>")


def blocks(document: Document, outer: Sequence[Mark], inner: Iterable[Mark]) -> Iterator[Block]:
    """`outer` marks do not overlap. Where `inner` ones nest, the innermost shows, since links cannot nest."""
    text, divisions = document.text, {division.start: division for division in document.outline}
    flat = _flatten(inner)
    for line in _LINE.finditer(text):
        pieces = [
            _wrap(mark, start, "".join(_wrap(m, a, escape(text[a:b])) for a, b, m in _cut(flat, start, end)))
            for start, end, mark in _cut(outer, *line.span())
        ]
        yield Block(*line.span(), Markup("".join(pieces)), divisions.get(line.start()))


def _wrap(mark: Mark | None, start: int, html: str) -> str:
    return f"{mark.opening}{mark.prefix if start == mark.start else ''}{html}{mark.closing}" if mark else html


def _cut(marks: Sequence[Mark], start: int, end: int) -> Iterator[tuple[int, int, Mark | None]]:
    for index in range(max(0, bisect_right(marks, start, key=lambda mark: mark.start) - 1), len(marks)):
        mark = marks[index]
        if mark.start >= end:
            break
        if mark.start > start:
            yield start, mark.start, None
            start = mark.start
        if min(end, mark.end) > start:
            yield start, min(end, mark.end), mark
            start = min(end, mark.end)
    if start < end:
        yield start, end, None


def _flatten(marks: Iterable[Mark]) -> list[Mark]:
    ordered = sorted(marks, key=lambda mark: (mark.start, -mark.end))
    flat: list[Mark] = []
    active: list[Mark] = []
    upcoming = 0
    for start, end in pairwise(sorted({edge for mark in ordered for edge in (mark.start, mark.end)})):
        while upcoming < len(ordered) and ordered[upcoming].start <= start:
            active.append(ordered[upcoming])
            upcoming += 1
        active = [mark for mark in active if mark.end > start]
        if active:
            top = active[-1]
            flat.append(Mark(start, end, top.opening, top.closing, top.prefix if start == top.start else Markup()))
    return flat
