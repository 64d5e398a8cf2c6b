"""An opinion's sentences, each with what its own characters show: its number, its marks and how it ends."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from glossator.india.grammar import rule
from glossator.india.structure.marks import Marks, read_marks
from glossator.india.structure.sentences import Span
from glossator.text.tokens import Tokens

_NUMBER = re.compile(
    r"""(?P<mark>["“‘'] ?)?(?P<before>[(\[]?)(?P<whole>\d{1,3})"""
    r"(?:(?P<part>(?:\.\d{1,2}){1,4})[.)]?(?=\s+\W?[A-Z])|(?P<after>[.)\]])(?!\d)|(?=\s[A-Z][a-z]*,? [a-zA-Z]|\n[A-Z]))"
)
_NUMBERED_LINE = re.compile(r"\n(?=\d{1,3}\.(?!\d))")
_INK = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_PROSE = re.compile(r" [a-z]++,? [a-z]")
_CHECKLIST = rule("<numbering.checklist>")
_COLON = (":", "-", "–", "—")


@dataclass(frozen=True, slots=True)
class Number:
    whole: int
    part: str
    """The ".1" of "5.1"."""
    style: str
    """The marks round it, which tell a paragraph from a sub-section or a footnote."""
    is_marked: bool
    """A quotation mark stands before it."""


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence, or a numbered line within one."""

    start: int
    end: int
    opens_line: bool
    number: Number | None
    marks: Marks
    leads_in: bool
    is_prose: bool
    """And not a heading, a cell of a table or an entry in a list of cases."""


def read_passages(tokens: Tokens, sentences: Sequence[Span]) -> Iterator[Passage]:
    text, previous = tokens.text, None
    for sentence in sentences:
        for start, end in _cut(text, *sentence):
            words = text[start:end]
            opens_line = previous is None or "\n" in text[previous:start]
            number, is_prose = _number(tokens, start, end), bool(_PROSE.search(words))
            yield Passage(start, end, opens_line, number, read_marks(words), words.endswith(_COLON), is_prose)
            previous = end


def _number(tokens: Tokens, start: int, end: int) -> Number | None:
    found = _NUMBER.match(tokens.text, start, end)
    if not found or _CHECKLIST.search(tokens, tokens.index(start), tokens.index(end)):
        return None
    style = found["before"] + (found["after"] or "")
    return Number(int(found["whole"]), found["part"] or "", style, bool(found["mark"]))


def _cut(text: str, start: int, end: int) -> Iterator[Span]:
    """Sentences that the user gave may be empty, or have white space at their ends."""
    cuts = (line.end() for line in _NUMBERED_LINE.finditer(text, start, end))
    pieces = (_INK.search(text, *piece) for piece in pairwise([start, *cuts, end]))
    return (piece.span() for piece in pieces if piece)
