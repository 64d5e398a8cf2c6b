"""What a draft says of itself: its cause title, and the paragraph in which a citation stands."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from glossator.checks import Place
from glossator.document import Document
from glossator.india.citations.case_names import telling_words
from glossator.india.grammar import rule
from glossator.text.tokens import Tokens

_VERSUS = rule("<draft.versus>")
_ONLY_VERSUS = rule("MARK* <draft.versus> MARK*")
_ROLE = rule("<draft.role> ('(' WORD ')')? (<draft.number_sign> NUMBER)? ('/' <draft.role>)? MARK{0,3}")
_LABELLED = rule("<draft.role> ('(' WORD ')')? MARK{0,3} NEWLINE? MARK?")
_OWN_TITLE = rule("MARK* <draft.own_title>")
_ANNOUNCED = rule("<draft.own_title> ':' '-'? NEWLINE? ANY{1,20}? NEWLINE? versus:<draft.versus>")
_REPORTED = rule("NEWLINE? ANY{1,30}? (NUMBER MARK? <draft.indian_reports> | <draft.indian_reports> YEAR)")
_LABEL = rule("NUMBER ('.' NUMBER){1,4} | NUMBER &('.' | ')')")
_TITLE_LINES = 80  # the most that a cause title takes, with the parties' addresses
_PARTY_LINES = 6


def own_versus(tokens: Tokens) -> Iterator[range]:
    """Each "versus" of the draft's cause title, which names the parties by their roles, or as "In the matter of"."""
    lines = list(islice(tokens.lines(), _TITLE_LINES))
    announced = {found.end("versus") for found in _ANNOUNCED.all(tokens, 0, lines[-1].stop if lines else 0)}
    for number, line in enumerate(lines):
        near = lines[max(0, number - _PARTY_LINES) : number + _PARTY_LINES + 1]
        stands_alone = _ONLY_VERSUS.fills(tokens, line.start, line.stop) and any(
            _ROLE.before(tokens, one.stop, one.start) or _OWN_TITLE.at(tokens, one.start) for one in near
        )
        for versus in _VERSUS.all(tokens, line.start, line.stop):
            is_own = stands_alone or versus.end() in announced or _LABELLED.before(tokens, versus.start())
            if is_own and not _REPORTED.at(tokens, versus.end()):
                yield range(*versus.span())


def own_party_words(tokens: Tokens, title: Sequence[range]) -> set[str]:
    """The telling words of the lines about each "versus" of the cause title, down to the other side's role."""
    lines, words = list(islice(tokens.lines(), _TITLE_LINES)), set[str]()
    for number in {bisect_right(lines, versus.start, key=lambda line: line.start) - 1 for versus in title}:
        line, below = lines[number], lines[number + 1 : number + 1 + _PARTY_LINES]
        if _ONLY_VERSUS.fills(tokens, line.start, line.stop):
            last = next((one for one in below if _ROLE.before(tokens, one.stop, one.start)), (below or [line])[0])
            line = range(lines[max(0, number - _PARTY_LINES)].start, last.stop)
        words.update(telling_words(tokens.plain(line.start, line.stop)))
    return words


class Paragraphs:
    def __init__(self, document: Document, tokens: Tokens) -> None:
        self._document, self._tokens = document, tokens
        self._lines = list(tokens.lines())
        self._starts = [tokens.starts[line.start] for line in self._lines]
        self._checksum = cache(self._checksum_of)
        self._labels: list[str | None] = []
        label = None
        for line in self._lines:
            if number := _LABEL.at(tokens, line.start, line.stop):
                written = tokens.plain(*number.span())
                label = f"para {written}" if all(len(part) <= 3 for part in written.split(".")) else label
            elif tokens.written(line.start, line.stop).isupper():  # a heading ends the paragraph before it
                label = None
            self._labels.append(label)
        self._numbered = [index for index, label in enumerate(self._labels) if label]

    def line(self, offset: int) -> range:
        return self._lines[self._index(offset)]

    def place(self, start: int, end: int) -> Place:
        index, notes = self._index(start), self._document.footnotes
        label = self._labels[index] or self._beside_numbered(index)
        if notes and start >= notes[0].start:
            label = f"note {notes[bisect_right(notes, start, key=lambda note: note.start) - 1].label}"
        return Place(start, end, index + 1, label, self._document.page_at(start))

    def checksum(self, offset: int) -> str:
        return self._checksum(self.line(offset))

    def _beside_numbered(self, index: int) -> str | None:
        """In a draft that numbers its paragraphs, a count of our own would be taken for one of its numbers."""
        if (at := bisect_right(self._numbered, index)) < len(self._numbered):
            return f"before {self._labels[self._numbered[at]]}"
        return f"after {self._labels[self._numbered[-1]]}" if self._numbered else None

    def _index(self, offset: int) -> int:
        return max(0, bisect_right(self._starts, offset) - 1)

    def _checksum_of(self, line: range) -> str:
        words = self._tokens.plain(line.start, line.stop).casefold()
        return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:12]
