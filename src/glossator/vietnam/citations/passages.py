"""Cut legislation into the passages that the reference model reads, each with the context that sets its relations.

Models are trained on these very passages. So the context comes from the look of each line and not from the provision
tree, whose every improvement would otherwise change what a stored model is shown.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress, count, repeat

from glossator.models.passage import Passage, Segment, Word
from glossator.text.tokens import Tokens, fold_word
from glossator.vietnam.grammar import rule
from glossator.vietnam.structure.quotes import QUOTE

_TYPE_WORD = rule("<model.types> !<this> numbered:&(<number_sign> | NUMBER)?")
_IS_VERB = rule("<types.decision>")
_NOT_A_STATUTE = rule("<model.before_no_statute>")
_TITLE_START = rule("(<model.types> | <types.code> | <types.directive>) !(<number_sign> ':')")
_TITLE_END = rule("<header.recital> | <header.proposal> | <units.article> NUMBER | <units.chapter> ANY")
_HEADING = rule("<model.article> NUMBER <letters>? ('.' | ':')")
_DIVISION = rule("<model.divisions>")
_DIVISION_LABEL = re.compile(r"(?i)[\divxl]+\b")
# The other openings of a paragraph, from the outermost level to the innermost.
_LEVELS = re.compile(
    r"(?i)([ivx]+\s*[./–—-]\s)|(\d+[a-zđ]?\s*[./)–—-](?!\d))|(\d+(?:\.\d+)+)|([a-zđð]\d?\s*[.)/])|([–—‑−•*-])|(\+)"
)
_UNMARKED = 9
_TITLE_LINES, _LONGEST_TITLE = 30, 120
_TITLE_WORDS, _HEADING_WORDS, _LEAD_IN_WORDS = 8, 20, 32
# Legislation repeats a few thousand words, so `map` over this runs hardly any Python.
_word = lru_cache(maxsize=2**15)(Word)


@dataclass(frozen=True, slots=True)
class Window:
    passage: Passage
    body: range
    """The tokens of the passage's body."""
    owned: range
    """The words of the body at which this window reports references. Windows overlap; these ranges do not."""


def windows(tokens: Tokens, size: int) -> Iterator[Window]:
    """Every paragraph that could cite something, in windows of at most `size` words after their context."""
    lines = list(tokens.lines())
    title = _title(tokens, lines)
    title_phrases = set(zip(title, title[1:], title[2:], strict=False))
    opening = [Word(form, form, Segment.TITLE) for form in title[:_TITLE_WORDS]]

    def words(segment: Segment, *spans: range) -> list[Word]:
        written = [word for span in spans for word in tokens.words(span.start, span.stop)]
        forms = list(map(fold_word, written))
        in_title = [False] * len(forms)
        for at in compress(count(), map(title_phrases.__contains__, zip(forms, forms[1:], forms[2:], strict=False))):
            in_title[at : at + 3] = True, True, True
        return list(map(_word, written, forms, repeat(segment), in_title))

    @cache  # the items of a list share their heading and lead-in
    def context(line: range | None, segment: Segment, most: int) -> list[Word]:
        """The verb of a long lead-in stands at its start or at its end."""
        if line and len(line) > most:
            return words(segment, line[: most // 2], line[-most // 2 :])
        return words(segment, line) if line else []

    for line, heading, lead_in in with_parents(tokens, lines):
        if not _may_cite(tokens, line):
            continue
        above = opening + context(heading, Segment.HEADING, _HEADING_WORDS)
        for first, owned in _overlapping(len(line), size):
            body = line[first : first + size]
            if len(line) <= size or _may_cite(tokens, body):
                lead = context(line[: min(first, _LEAD_IN_WORDS)] or lead_in, Segment.LEAD_IN, _LEAD_IN_WORDS)
                yield Window(above + lead + words(Segment.BODY, body), body, owned)


def _may_cite(tokens: Tokens, span: range) -> bool:
    """Most paragraphs name no kind of document, or only "this Decree", and the model need not read them."""
    for found in _TYPE_WORD.all(tokens, span.start, span.stop):
        word = tokens.word(found.start())
        if found["numbered"] is not None or (word[0].isupper() and not word[1].isupper()):
            return True
        is_verb = word[0].islower() and _IS_VERB.at(tokens, found.start())
        if not is_verb and not _NOT_A_STATUTE.before(tokens, found.start()):
            return True
    return False


def _title(tokens: Tokens, lines: Sequence[range]) -> list[str]:
    """The words from the line that names the document's type to the start of its preamble."""
    title: list[str] = []
    for line in lines[:_TITLE_LINES]:
        if _TITLE_END.at(tokens, line.start):
            break
        if title or _TITLE_START.at(tokens, line.start):
            title += map(tokens.folded, line[:_LONGEST_TITLE])
    return title[:_LONGEST_TITLE]


def with_parents(tokens: Tokens, lines: Sequence[range]) -> Iterator[tuple[range, range | None, range | None]]:
    """Each line with the heading of its article and the line that introduces its list."""
    heading = None
    parents: list[tuple[float, range]] = []
    for line in lines:
        level: float = _level(tokens, QUOTE.after(tokens, line.start), line.stop)
        if level == 1:
            heading, parents = line, []
            yield line, None, None
            continue
        if level == _UNMARKED and tokens.word(line.stop - 1) == ":":
            # An unnumbered lead-in governs whatever list comes next inside the current item.
            level = int(parents[-1][0]) + 0.5 if parents else 1.5
        while parents and parents[-1][0] >= level:
            parents.pop()
        yield line, heading, parents[-1][1] if parents else None
        if level < _UNMARKED:
            parents.append((level, line))


def _level(tokens: Tokens, start: int, stop: int) -> int:
    division = _DIVISION.at(tokens, start, stop)
    if _HEADING.at(tokens, start, stop) or (division and tokens.read(_DIVISION_LABEL, division.end(), stop)):
        return 1
    marker = _LEVELS.match(tokens.text, tokens.starts[start], tokens.ends[stop])
    return marker.lastindex if marker and marker.lastindex else _UNMARKED


def _overlapping(length: int, size: int) -> Iterator[tuple[int, range]]:
    """Where each window starts and what it owns: every word has text before it, and room after it for a reference."""
    before, after = size // 4, size * 3 // 8
    first = owned_from = 0
    while first + size < length:
        yield first, range(owned_from, size - after)
        first, owned_from = first + size - after - before, before
    if length:
        yield first, range(owned_from, length - first)
