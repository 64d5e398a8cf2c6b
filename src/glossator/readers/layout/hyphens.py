"""Which hyphens belong to their words, and which only broke them at the end of a line."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from glossator.readers.layout import legacy_fonts

_SOFT = "\xad"
# No word is broken there: "PW-1", "1974-75", "Rs.50/-".
_BREAKS_NO_WORD = re.compile(rf"{_SOFT}(?:(?=[\dA-Z])|(?<=[\d/:]{_SOFT}))")
_WORDS_FOR_EACH_HYPHEN = 10  # a text that marks every place where a word may break has more
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]++)-$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_ALWAYS_HYPHENATED = frozenset(["non", "self", "anti", "quasi", "well"])
_SHORTEST_PART = 3  # letters; "in" and "be" are words, but more often syllables


def with_printed_hyphens(text: str, is_wrapped: bool) -> str:
    """Some fonts give a hyphen as a soft one. Lines that were copied from a page hold only what was printed."""
    if _SOFT not in text or _has_legacy_font(text):
        return text
    is_printed = is_wrapped and text.count(_SOFT) * _WORDS_FOR_EACH_HYPHEN < len(text.split())
    if is_printed or len(_BREAKS_NO_WORD.findall(text)) > text.count("-") / 2:
        return text.replace(_SOFT, "-")
    return _BREAKS_NO_WORD.sub("-", text)


def _has_legacy_font(text: str) -> bool:
    """In TCVN3 the soft hyphen's code is a vowel's."""
    lines = text.splitlines()
    return legacy_fonts.to_unicode(lines) != lines


class Hyphens:
    """Whether a hyphen at the end of a line belongs to the word, judged by the document's other uses of it."""

    def __init__(self, texts: Sequence[str], in_english: bool) -> None:
        self._in_english = in_english
        broken = [halves for a, b in pairwise(texts) if (halves := _halves(a[-80:], b))]
        self._words = Counter(_WORD.findall(" ".join(texts).lower()) if broken else ())
        self._pieces = Counter(half for halves in broken for half in halves)
        verdicts = [self._attested(halves) for halves in broken]
        self._hyphenated_automatically = verdicts.count(True) > verdicts.count(False)

    def only_breaks_word(self, tail: str, head: str) -> bool:
        if not (halves := _halves(tail, head)):
            return False
        if self._in_english and tail.lower().endswith(f"-{halves[0]}-") and self._stands_alone(halves[0]):
            return False  # "day-to-day" has no "today" in it
        verdict = self._attested(halves)
        return self._hyphenated_automatically and not self._is_compound(halves) if verdict is None else verdict

    def _attested(self, halves: tuple[str, str]) -> bool | None:
        if "-".join(halves) in self._words:
            return False
        return True if "".join(halves) in self._words else None

    def _is_compound(self, halves: tuple[str, str]) -> bool:
        are_words = all(len(half) >= _SHORTEST_PART and self._stands_alone(half) for half in halves)
        return self._in_english and (are_words or halves[0] in _ALWAYS_HYPHENATED or "-" in halves[1])

    def _stands_alone(self, half: str) -> bool:
        return self._words[half] > self._pieces[half]


def _halves(tail: str, head: str) -> tuple[str, str] | None:
    first = tail.endswith("-") and _BROKEN_WORD.search(tail)
    second = first and head[:1].islower() and _WORD.match(head)
    return (first[1].lower(), second[0].lower()) if first and second else None
