"""A text cut once into words, numbers, marks and line breaks."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import lru_cache
from itertools import accumulate
from typing import Self

from glossator.text.spelling import fold

# Letters, digits, a mark or a line break. Passing over spaces and Latin letters first only halves the time.
_TOKEN = re.compile(r"((?! )(?:[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]++[^\W\d_]*+|[^\W\d_]+|\d+|[^\w\s]|\n))")
_BATCH = re.compile(r"(?s).{1,65536}\w*")  # so that a long text's words are never all in memory as strings
NEWLINE, QUOTED = "\n", "\0"
"""The symbols of a line break, and of a token that `Tokens.blanked` hides."""
fold_word = lru_cache(maxsize=2**15)(fold)


class Tokens:
    """Each token has its offsets, and one character in `symbols` that says which word of a lexicon it is.

    A rule is a regular expression over `symbols`, so the positions of its match are indexes of tokens.
    The last token is always a line break. An underscore counts as a space, as word segmenters use it.
    """

    def __init__(self, text: str, symbol_of: Callable[[str], str]) -> None:
        self.text = text
        self.starts, self.ends = array("I"), array("I")
        symbols: list[str] = []
        for batch in _BATCH.finditer(text):
            gaps_and_words = _TOKEN.split(batch[0])
            edges = array("I", accumulate(map(len, gaps_and_words), initial=batch.start()))
            self.starts += edges[1:-1:2]
            self.ends += edges[2::2]
            symbols.append("".join(map(symbol_of, gaps_and_words[1::2])))
        self.starts.append(len(text))
        self.ends.append(len(text))
        self.symbols = "".join([*symbols, NEWLINE])

    def __len__(self) -> int:
        return len(self.symbols)

    def word(self, at: int) -> str:
        """As written. There is "" before the first token and after the last."""
        return self.text[self.starts[at] : self.ends[at]] if 0 <= at < len(self.symbols) else ""

    def words(self, start: int, stop: int) -> list[str]:
        return list(map(self.text.__getitem__, map(slice, self.starts[start:stop], self.ends[start:stop])))

    def folded(self, at: int) -> str:
        return fold_word(self.word(at))

    def is_glued(self, at: int) -> bool:
        """No space parts it from the token before."""
        return 0 < at < len(self.symbols) and self.starts[at] == self.ends[at - 1] and not self.opens_line(at)

    def opens_line(self, at: int) -> bool:
        return at == 0 or self.symbols[at - 1] == NEWLINE

    def offsets(self, start: int, stop: int) -> tuple[int, int]:
        return self.starts[start], self.ends[stop - 1] if stop > start else self.starts[start]

    def written(self, start: int, stop: int) -> str:
        return self.text[slice(*self.offsets(start, stop))]

    def plain(self, start: int, stop: int) -> str:
        """As written, with single spaces."""
        return " ".join(self.written(start, stop).replace("_", " ").split())

    def index(self, offset: int) -> int:
        """The first token that starts at or after a character."""
        return bisect_left(self.starts, offset)

    def read(self, shape: re.Pattern[str], at: int, stop: int) -> tuple[re.Match[str], int] | None:
        """Match characters, for what is known by its shape and spacing, such as "24b". Also gives the next token."""
        found = shape.match(self.text, self.starts[at], self.ends[stop - 1]) if at < stop else None
        return found and (found, bisect_left(self.starts, found.end(), at, stop))

    def lines(self, start: int = 0, stop: int | None = None) -> Iterator[range]:
        """Those that have any token, without their breaks."""
        for line in self.symbols[start:stop].split(NEWLINE):
            if line:
                yield range(start, start + len(line))
            start += len(line) + 1

    def blanked(self, spans: Iterable[range], symbol: str = QUOTED) -> Self:
        """The same tokens, with those in the spans, which are in order, hidden from every phrase of the lexicon."""
        pieces, at = [], 0
        for span in spans:
            pieces += [self.symbols[at : span.start], symbol * len(span)]
            at = span.stop
        twin = copy(self)
        twin.symbols = "".join([*pieces, self.symbols[at:]])
        return twin


def bounds(span: range) -> tuple[int, int]:
    return span.start, span.stop
