"""Quotation marks: which open and which close, however they were typed."""

from collections.abc import Iterator

from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import rule

QUOTE = rule("'\"'")
_OPENING_GLYPHS, _CLOSING_GLYPHS = "“„‟", "”"


def depths(tokens: Tokens, line: range, depth: int = 0) -> Iterator[tuple[int, int]]:
    """Each quotation mark, with the number of quotations that are open after it. A stray closing mark gives -1."""
    for mark in QUOTE.all(tokens, line.start, line.stop):
        depth = max(depth, 0) + (1 if _opens(tokens, mark.start(), line, depth) else -1)
        yield mark.start(), depth


def depth_after(tokens: Tokens, line: range, depth: int) -> int:
    return [depth, *(after for _, after in depths(tokens, line, depth))][-1]


def phrases(tokens: Tokens, line: range) -> Iterator[range]:
    """What lies between each outermost pair of marks on a line."""
    opened = None
    for at, depth in depths(tokens, line):
        if opened is None and depth == 1:
            opened = at
        elif opened is not None and depth == 0:
            yield range(opened + 1, at)
            opened = None


def _opens(tokens: Tokens, at: int, line: range, depth: int) -> bool:
    """Spacing outranks the glyph, since people and OCR type “ for ”."""
    glyph = tokens.word(at)
    touches_left = tokens.is_glued(at) and tokens.word(at - 1) not in "(:“"
    touches_word = tokens.is_glued(at + 1) and tokens.word(at + 1).isalnum()
    if at + 1 == line.stop and at > line.start:
        return False
    if touches_word and not touches_left:
        return glyph not in _CLOSING_GLYPHS or depth <= 0
    if touches_left and not touches_word and depth > 0:
        return False
    return glyph in _OPENING_GLYPHS or (glyph not in _CLOSING_GLYPHS and depth <= 0 and not touches_left)
