"""An opinion's numbered paragraphs, and the passages that it quotes, which have numbers of their own."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from glossator.document import Division
from glossator.india.grammar import tokenize
from glossator.india.structure.marks import enclosed
from glossator.india.structure.numbering import own_numbers, own_paragraphs
from glossator.india.structure.passages import Passage, read_passages
from glossator.india.structure.quotations import find_quoted
from glossator.india.structure.sentences import Span, split
from glossator.india.structure.signs import read_signs
from glossator.text.tokens import Tokens

_LINE = re.compile(r"\S(?:.*\S)?")
_LEAD_IN = re.compile(
    r"(?:under|follows|thus|below|held|observed|that|effect|hereunder|terms|read|reads|herein)\W{0,2}[:-]+\s?$"
)


def line_spans(text: str, start: int, end: int) -> list[Span]:
    return [line.span() for line in _LINE.finditer(text, start, end)]


def introduces_quotation(text: str, line: Span) -> bool:
    return bool(_LEAD_IN.search(text, max(line[0], line[1] - 30), line[1]))


class Paragraphs:
    """Reads one opinion. The text's tokens and sentences are worked out unless they are given."""

    def __init__(
        self, text: str, start: int, end: int, tokens: Tokens | None = None, sentences: Sequence[Span] | None = None
    ) -> None:
        passages, signs = read_opinion(tokens or tokenize(text), sentences or split(text), start, end)
        quoted = find_quoted(signs)
        runs = (list(run) for is_quoted, run in groupby(range(len(passages)), quoted.__getitem__) if is_quoted)
        self.quotations: list[Span] = [(passages[run[0]].start, passages[run[-1]].end) for run in runs]
        self.numbered = [
            Division(passages[run.start].start, passages[run.stop - 1].end, "paragraph", number, f"para {number}")
            for number, run in own_paragraphs(passages, quoted)
        ]


def read_opinion(
    tokens: Tokens, sentences: Sequence[Span], start: int, end: int
) -> tuple[list[Passage], list[set[str]]]:
    """Its passages and their signs. The marks alone give a first view of which numbers are its own."""
    its_own = sentences[bisect_right(sentences, start, key=itemgetter(1)) : bisect_left(sentences, (end, 0))]
    within = [(max(start, first), min(end, last)) for first, last in its_own]
    passages = list(read_passages(tokens, within))
    own = own_numbers(passages, enclosed([passage.marks for passage in passages]))
    return passages, read_signs(tokens, passages, own)
