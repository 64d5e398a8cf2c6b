"""The passage that shows why a document was found."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from glossator.document import Footnote, Opinion, Reference, Sentence
from glossator.india.front import opinion_holding
from glossator.library.search_likeness import Term, weight_of
from glossator.library.search_statutes import Citing
from glossator.library.search_words import Words, words_of
from glossator.vietnam.front import unaccent

_SURROUNDINGS = 110  # characters on each side
_LONGEST_PASSAGE = 70  # words
_LINE = re.compile(r".+")
_STRETCH = re.compile(r"[^.\n]+")
"""Stands for a sentence, where the analysis has not been read."""


class Snippet(NamedTuple):
    start: int
    text: str


@dataclass(frozen=True, slots=True)
class Text:
    """All that a search for plain words reads, which is much quicker."""

    text: str
    opinions: tuple[Opinion, ...] = ()
    footnotes: tuple[Footnote, ...] = ()

    def opinion_at(self, offset: int) -> Opinion | None:
        return opinion_holding(self.opinions, self.footnotes, offset)


@dataclass(frozen=True, slots=True)
class Stored(Text):
    """As much of a stored document as any search reads."""

    sentences: tuple[Sentence, ...] = ()
    references: tuple[Reference, ...] = ()

    def having(self, roles: Sequence[str]) -> list[Sentence]:
        return [sentence for sentence in self.sentences if not roles or sentence.role in roles]

    def role_at(self, offset: int) -> str | None:
        place = bisect_right(self.sentences, offset, key=attrgetter("start")) - 1
        return self.sentences[place].role if place >= 0 and offset < self.sentences[place].end else None


def in_text(text: str, words: Words | None) -> Snippet:
    """Where the words first stand side by side, or else where most of them meet. Without words, its start."""
    if not (words and words.phrases):
        return _around(text, 0, 0)
    bare = unaccent(text)
    if found := _pattern(words.phrases[0]).search(bare):
        return _around(text, *found.span())
    return _around(text, *_meeting(bare, words, [line.span() for line in _STRETCH.finditer(bare)]))


def below_heading(text: str, heading: str | None, words: Words | None) -> Snippet:
    """A hit gives its heading apart, so the snippet is of the rest wherever that has the words side by side."""
    body = text.find("\n") + 1 if heading else 0
    if not words:
        return _passage(text, body, len(text))
    if words.phrases and (found := _pattern(words.phrases[0]).search(unaccent(text[body:]))):
        return _around(text[body:], *found.span())._replace(start=body + found.start())
    return in_text(text, words)


def of_telling_line(text: str, weights: Mapping[str, float]) -> Snippet:
    """The line of a law that has most of a description's telling words."""

    def fit(line: re.Match[str]) -> float:
        spaced = f" {' '.join(words_of(line[0])[:_LONGEST_PASSAGE])} "
        return sum(weight for term, weight in weights.items() if f" {term} " in spaced)

    best = max(_LINE.finditer(text), key=fit, default=None)
    return _passage(text, *best.span()) if best else _around(text, 0, 0)


def of_words(document: Stored, words: Words, roles: Sequence[str]) -> Snippet:
    bare = unaccent(document.text)
    spans = [(sentence.start, sentence.end) for sentence in document.having(roles)]
    return _around(document.text, *_meeting(bare, words, spans))


def _meeting(bare: str, words: Words, spans: Sequence[tuple[int, int]]) -> tuple[int, int]:
    """In the first of the spans with most of the phrases, the one that is rarest in the text."""
    starts = [start for start, _ in spans]
    occurrences = [[found.span() for found in _pattern(phrase).finditer(bare)] for phrase in words.phrases]
    by_span: dict[int, dict[int, tuple[int, int]]] = {}
    for phrase, places in enumerate(sorted(occurrences, key=len)):
        for start, end in places:
            if (span := bisect_right(starts, start) - 1) >= 0 and start < spans[span][1]:
                by_span.setdefault(span, {}).setdefault(phrase, (start, end))
    fullest = max((by_span[span] for span in sorted(by_span)), key=len, default={})
    return next(iter(fullest.values()), (0, 0))


def _pattern(phrase: str) -> re.Pattern[str]:
    """It opens with a word and looks back, since `re` finds that many times faster than a boundary."""
    first, *rest = phrase.split()
    return re.compile(r"\W+".join([rf"{first}(?<!\w{first})", *rest]) + r"\b")


def of_citation(document: Stored, how: Citing, roles: Sequence[str]) -> Snippet | None:
    """None if no sentence of those roles has the citation."""
    cited = (one for one in document.references if how.is_in(one))
    first = next((one for one in cited if not roles or document.role_at(one.start) in roles), None)
    return _around(document.text, first.start, first.end) if first else None


def of_mention(text: str, start: int) -> Snippet:
    return _around(text, start, start)


def of_likeness(document: Stored, terms: Sequence[Term], roles: Sequence[str]) -> Snippet:
    """The sentence with most of the description's telling words. One that tells the facts is preferred."""

    @cache
    def terms_of(word: str) -> list[Term]:
        return [term for term in terms if term.fits(word)]

    def fit(sentence: Sentence) -> float:
        words = words_of(document.text[sentence.start : sentence.end])[:_LONGEST_PASSAGE]
        shared = dict.fromkeys(term for word in words for term in terms_of(word))
        return sum(term.weight for term in shared) * (1 + weight_of((sentence.role or "body").lower()))

    best = max(document.having(roles), key=fit, default=None)
    return _passage(document.text, best.start, best.end) if best else _around(document.text, 0, 0)


def opening(document: Stored, roles: Sequence[str]) -> Snippet | None:
    """Of the text, or the first sentence that has one of the roles. None if none has."""
    if not roles:
        return _around(document.text, 0, 0)
    return next((_passage(document.text, one.start, one.end) for one in document.having(roles)), None)


def _passage(text: str, start: int, end: int) -> Snippet:
    words = text[start:end].split()
    return Snippet(start, " ".join([*words[:_LONGEST_PASSAGE], *["…"] * (len(words) > _LONGEST_PASSAGE)]))


def _around(text: str, start: int, end: int) -> Snippet:
    words = text[max(0, start - _SURROUNDINGS) : end + _SURROUNDINGS].split()
    cut_before, cut_after = start > _SURROUNDINGS, end + _SURROUNDINGS < len(text)
    whole = words[cut_before : len(words) - cut_after]
    return Snippet(start, " ".join([*["…"] * cut_before, *whole, *["…"] * cut_after]))
