"""An opinion's numbered paragraphs, and the passages that it quotes, which have numbers of their own."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from glossator.document import Division
from glossator.india.structure.marks import enclosed
from glossator.india.structure.numbering import own_numbers, own_paragraphs
from glossator.india.structure.passages import Passage, read_passages
from glossator.india.structure.quotations import find_quoted
from glossator.india.structure.sentences import Span
from glossator.india.structure.signs import read_signs
from glossator.text.tokens import Tokens


class Paragraphs:
    """Reads one opinion, given the tokens and the sentences of the whole judgment."""

    def __init__(self, tokens: Tokens, sentences: Sequence[Span], start: int, end: int) -> None:
        passages, signs = read_opinion(tokens, sentences, start, end)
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
