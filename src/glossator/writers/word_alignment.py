"""Find where the words of a cleaned text stand in the Word file that it was read from.

The text has the file's lines in the same order, with labels added between them, and its letters may have been
converted. Words are therefore compared by what no conversion changes, and a whole line at a time.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from glossator.writers.elements import Element

_WORD = re.compile(r"[^\s!-/:-@\[-`{-~“”‘’–—…]+|\S")
# The legacy fonts and NFD write vowels and "đ" in other ways, and leave the rest alone.
_CONVERTIBLE = re.compile(r"[^!-~]|[aeiouy]")
# These follow the reader of Word files, which sees tracked changes as accepted.
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\xad"}
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sectPr", "Fallback"}
_CALLS = {"footnoteReference": "footnote", "endnoteReference": "endnote"}


class Character(NamedTuple):
    text: str
    element: Element
    offset: int = 0
    """In the text of its element."""


Stretch = tuple[Character, Character]
"""The first and the last."""


class _Line(NamedTuple):
    key: str
    words: list[Stretch]


class Alignment:
    def __init__(self, text: str, body: Element, note_parts: Iterable[Element]) -> None:
        self._words = list(_words(text))
        self._lines = list(_lines(_Walk(note_parts).characters(body)))
        self._found: dict[int, Stretch] = {}
        keys = [_key(word[0]) for word in self._words]
        index_at = {at: index for index, at in enumerate(accumulate((len(key) + 1 for key in keys), initial=0))}
        for line, at in zip(self._lines, _settled(_joined(keys), [line.key for line in self._lines]), strict=True):
            if at is not None:
                self._found.update(enumerate(line.words, index_at[at]))

    def lines(self) -> Iterator[Stretch]:
        return ((line.words[0][0], line.words[-1][1]) for line in self._lines)

    def find(self, start: int, end: int) -> Stretch | None:
        """The whole words that a span touches, if the file is known to have the last. It may start with a label."""
        first = bisect_right(self._words, start, key=lambda word: word.end())
        last = bisect_left(self._words, end, key=lambda word: word.start()) - 1
        if first > last or last not in self._found:
            return None
        opening = next(self._found[index][0] for index in range(first, last + 1) if index in self._found)
        closing = self._found[last][1]
        runs_into_a_note = _name(closing.element) in _CALLS and closing.element is not opening.element
        return None if runs_into_a_note else (opening, closing)


def _settled(text: str, lines: Sequence[str]) -> list[int | None]:
    """Where each line starts, if its earliest and its latest possible place are the same: nothing is guessed."""
    earliest = _earliest(text, lines)
    from_the_end = reversed(_earliest(text[::-1], [line[::-1] for line in reversed(lines)]))
    return [
        at if at is not None and back == len(text) - at - len(line) else None
        for line, at, back in zip(lines, earliest, from_the_end, strict=True)
    ]


def _earliest(text: str, lines: Iterable[str]) -> list[int | None]:
    starts: list[int | None] = []
    cursor = 0
    for line in lines:
        at = text.find(line, cursor)
        starts.append(at if at >= 0 else None)
        cursor = at + len(line) - 1 if at >= 0 else cursor  # two lines share the space between them
    return starts


def _words(text: str) -> Iterator[re.Match[str]]:
    """Cleaning removes those that are invisible."""
    return (word for word in _WORD.finditer(text) if any(unicodedata.category(c) not in ("Cc", "Cf") for c in word[0]))


@lru_cache(maxsize=2**14)
def _key(word: str) -> str:
    # Each letter is composed with one mark at most, which is enough, and takes linear time for any number of marks.
    return _CONVERTIBLE.sub("", re.sub("[a-z][\u0300-\u036f]", _composed, word.lower()))


def _composed(letter: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", letter[0])


def _joined(keys: Iterable[str]) -> str:
    return f" {' '.join(keys)} "


def _lines(characters: Iterable[Character]) -> Iterator[_Line]:
    for _, group in groupby(characters, lambda character: character.text == "\n"):
        line = list(group)
        if words := list(_words("".join(character.text for character in line))):
            stretches = [(line[word.start()], line[word.end() - 1]) for word in words]
            yield _Line(_joined(_key(word[0]) for word in words), stretches)


class _Walk:
    """The characters that a reader sees: the body's, then those of each note, in the order of their calls.

    A note's stand at its call, since LibreOffice 7 cannot open a file that has a comment inside a note.
    """

    def __init__(self, note_parts: Iterable[Element]) -> None:
        self._uncalled = {(_name(note), _value(note, "id")): note for part in note_parts for note in part}
        self._called: list[tuple[Element, Element]] = []
        self._seen: list[Character] = []

    def characters(self, body: Element) -> list[Character]:
        self._visit(body)
        for call, note in list(self._called):
            start = len(self._seen)
            self._visit(note)
            self._seen[start:] = [Character(character.text, call) for character in self._seen[start:]]
        return self._seen

    def _visit(self, parent: Element) -> None:
        for node in parent:
            name = _name(node)
            if name == "t":
                text = (node.text or "").replace("\n", " ")
                self._seen += (Character(letter, node, offset) for offset, letter in enumerate(text))
            elif name in _CHARACTERS:
                self._seen.append(Character(_CHARACTERS[name], node))
            elif name in _CALLS:
                self._call(node)
            elif name not in _UNSEEN and not _is_hidden(node, name):
                self._seen += [Character("\n", node)] * (name == "txbxContent")
                self._visit(node)
                self._seen += [Character("\n", node)] * (name == "p" and not _runs_on(node))

    def _call(self, call: Element) -> None:
        while self._seen and self._seen[-1].text in " \xa0":  # a call holds on to the word before it
            self._seen.pop()
        if (note := self._uncalled.pop((_CALLS[_name(call)], _value(call, "id")), None)) is not None:
            self._called.append((call, note))


def _name(node: Element) -> str:
    return node.tag.rpartition("}")[2] if isinstance(node.tag, str) else ""


def _value(node: Element, attribute: str) -> str | None:
    return next((str(value) for key, value in node.items() if key.endswith(f"}}{attribute}")), None)


def _runs_on(paragraph: Element) -> bool:
    return any(_name(change) in ("del", "moveFrom") for change in paragraph.iterfind("{*}pPr/{*}rPr/*"))


def _is_hidden(node: Element, name: str) -> bool:
    if name == "r":
        return any(_value(flag, "val") not in ("0", "false", "off") for flag in node.iterfind("{*}rPr/{*}vanish"))
    return name == "tr" and node.find("{*}trPr/{*}del") is not None
