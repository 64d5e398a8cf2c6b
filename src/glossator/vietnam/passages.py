"""Cut legislation into the passages that the reference model reads, each with the context that sets its relations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress, count, repeat

from glossator.models.passage import Passage, Segment, Word
from glossator.vietnam.spelling import Spellings, fold

_TOKEN = re.compile(r"[^\W\d_]+|\d+|[^\w\s]")
_LINE = re.compile(r"\S.*")
_TYPE_WORD = re.compile(
    r"(?:hiến\s*pháp|luật|nghị\s*định|thông\s*tư|pháp\s*lệnh|nghị\s*quyết|quyết\s*định)(?!\s*này\b)"
)
_NOT_A_STATUTE = ("pháp ", "kỷ ", "quy ")
_NUMBER_FOLLOWS = re.compile(r"\s*(?:số|\d)")
_TITLE_START = re.compile(
    r"(?:bộ luật|luật|nghị định|thông tư|pháp lệnh|nghị quyết|quyết định|chỉ thị|hiến pháp)\b(?!\s*số\s*:)"
)
_TITLE_END = re.compile(r"căn cứ|điều \d|chương |theo đề nghị")
# The openings of a paragraph, from the outermost level to the innermost.
_LEVELS = re.compile(
    r"(điều\s*\d+[a-zđ]?\s*[.:]|(?:chương|mục|phần)\s+[\divxl]+\b|[ivx]+\s*[./-]\s)"
    r"|(\d+[a-zđ]?\s*[./)-](?!\d))|(\d+(?:\.\d+)+)|([a-zđ]\d?\s*[.)/])|([-•*])|(\+)"
)
_UNMARKED = 9
_TITLE_WORDS, _HEADING_WORDS, _LEAD_IN_WORDS = 8, 20, 32
_Line = tuple[int, int]
# Legislation repeats a few thousand words, so `map` over these runs hardly any Python.
_fold_word, _word = lru_cache(maxsize=2**15)(fold), lru_cache(maxsize=2**15)(Word)


@dataclass(frozen=True, slots=True)
class Window:
    """A passage, with the place in the text of each word of its body."""

    passage: Passage
    offsets: list[tuple[int, int]]
    owned: range
    """The words at which this window reports references. Windows overlap; these ranges do not."""


def windows(spellings: Spellings, size: int) -> Iterator[Window]:
    """Every paragraph that could cite something, in windows of at most `size` words after their context."""
    text, folded = spellings.text, spellings.folded
    lines = [(line.start(), line.start() + len(line[0].rstrip())) for line in _LINE.finditer(folded)]
    title = _title(folded, lines)
    title_phrases = set(zip(title, title[1:], title[2:], strict=False))
    opening = [Word(form, form, Segment.TITLE) for form in title[:_TITLE_WORDS]]

    def words(tokens: list[re.Match[str]], segment: Segment) -> list[Word]:
        written = list(map(re.Match.group, tokens))
        forms = list(map(_fold_word, written))
        in_title = [False] * len(forms)
        for at in compress(count(), map(title_phrases.__contains__, zip(forms, forms[1:], forms[2:], strict=False))):
            in_title[at : at + 3] = True, True, True
        return list(map(_word, written, forms, repeat(segment), in_title))

    @cache  # the items of a list share their heading and lead-in
    def context(line: _Line | None, segment: Segment, most: int) -> list[Word]:
        return words(_ends_of(text, line, most), segment) if line else []

    for line, heading, lead_in in _with_parents(folded, lines):
        if not _may_cite(text, folded, *line):
            continue
        body = list(_TOKEN.finditer(text, *line))
        above = opening + context(heading, Segment.HEADING, _HEADING_WORDS)
        own_lead = words(body[:_LEAD_IN_WORDS], Segment.LEAD_IN) if len(body) > size else []
        for first, owned in _overlapping(len(body), size):
            tokens = body[first : first + size]
            if len(body) > size and not _may_cite(text, folded, tokens[0].start(), tokens[-1].end()):
                continue
            if first >= _LEAD_IN_WORDS:
                lead = own_lead
            elif first:
                lead = words(body[:first], Segment.LEAD_IN)
            else:
                lead = context(lead_in, Segment.LEAD_IN, _LEAD_IN_WORDS)
            yield Window(above + lead + words(tokens, Segment.BODY), list(map(re.Match.span, tokens)), owned)


def _ends_of(text: str, line: _Line, most: int) -> list[re.Match[str]]:
    """The verb of a long lead-in stands at its start or at its end."""
    start, end = line
    reach = 12 * most  # characters enough for that many words
    parts = [(start, start + reach), (end - reach, end)] if end - start > 2 * reach else [line]
    found = [token for part in parts for token in _TOKEN.finditer(text, *part)]
    return found if len(found) <= most else found[: most // 2] + found[-most // 2 :]


def _may_cite(text: str, folded: str, start: int, end: int) -> bool:
    """Most paragraphs name no kind of document, or only "this Decree", and the model need not read them."""
    for word in _TYPE_WORD.finditer(folded, start, end):
        at = word.start()
        if _NUMBER_FOLLOWS.match(folded, word.end()):
            return True
        if text[at].isupper() and not text[at + 1].isupper():
            return True
        is_verb = word[0].startswith("quyết") and text[at].islower()
        if not is_verb and not folded.endswith(_NOT_A_STATUTE, 0, at):
            return True
    return False


def _title(folded: str, lines: list[_Line]) -> list[str]:
    """The words from the line that names the document's type to the start of its preamble."""
    title: list[str] = []
    for start, end in lines[:30]:
        if _TITLE_END.match(folded, start):
            break
        if title or _TITLE_START.match(folded, start):
            title += _TOKEN.findall(folded, start, min(end, start + 1000))
    return title[:120]


def _with_parents(folded: str, lines: list[_Line]) -> Iterator[tuple[_Line, _Line | None, _Line | None]]:
    """Each line with the heading of its article and the line that introduces its list."""
    heading = None
    parents: list[tuple[float, _Line]] = []
    for line in lines:
        marker = _LEVELS.match(folded, line[0] + (folded[line[0]] == '"'))
        level: float = marker.lastindex if marker and marker.lastindex else _UNMARKED
        if level == 1:
            heading, parents = line, []
            yield line, None, None
            continue
        if level == _UNMARKED and folded[line[1] - 1] == ":":
            # An unnumbered lead-in governs whatever list comes next inside the current item.
            level = int(parents[-1][0]) + 0.5 if parents else 1.5
        while parents and parents[-1][0] >= level:
            parents.pop()
        yield line, heading, parents[-1][1] if parents else None
        if level < _UNMARKED:
            parents.append((level, line))


def _overlapping(length: int, size: int) -> Iterator[tuple[int, range]]:
    """Where each window starts and what it owns: every word has text before it, and room after it for a reference."""
    before, after = size // 4, size * 3 // 8
    first = owned_from = 0
    while first + size < length:
        yield first, range(owned_from, size - after)
        first, owned_from = first + size - after - before, before
    if length:
        yield first, range(owned_from, length - first)
