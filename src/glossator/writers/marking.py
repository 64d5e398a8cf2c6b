"""A stretch of text as HTML, with its sentences and references marked. All text is escaped here."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from markupsafe import Markup, escape

LINE = re.compile(r"\S(?:.*\S)?")


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    opening: Markup
    closing: Markup
    prefix: Markup = Markup()  # noqa: RUF009 (immutable)
    """Shown once, where the mark starts."""


@dataclass(frozen=True, slots=True)
class Pin:
    """What stands beside a character without being part of the text: a page's number, a footnote's call."""

    character: int
    follows: bool
    html: Markup


def tag(name: str, attributes: dict[str, object]) -> Markup:
    pairs = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items() if value is not None)
    return Markup(f"<{name}{pairs}>")


class MarkedText:
    """`outer` marks do not overlap. Where `inner` ones nest, the innermost shows, since links cannot nest."""

    def __init__(self, text: str, outer: Sequence[Mark], inner: Iterable[Mark], pins: Iterable[Pin] = ()) -> None:
        self._text, self._outer, self._inner = text, outer, _flatten(inner)
        self._pins = sorted(pins, key=attrgetter("character", "follows"))

    def html(self, start: int, end: int) -> Markup:
        pieces = (_wrap(mark, a, "".join(self._pinned(a, b))) for a, b, mark in _cut(self._outer, start, end))
        return Markup("".join(pieces))

    def _pinned(self, start: int, end: int) -> Iterator[str]:
        first, last = (bisect_left(self._pins, edge, key=attrgetter("character")) for edge in (start, end))
        for pin in self._pins[first:last]:
            at = pin.character + pin.follows
            yield from self._marked(start, at)
            yield pin.html
            start = at
        yield from self._marked(start, end)

    def _marked(self, start: int, end: int) -> Iterator[str]:
        return (_wrap(mark, a, escape(self._text[a:b])) for a, b, mark in _cut(self._inner, start, end))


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
