"""A language's vocabulary, read from TOML files of named phrases."""

import tomllib
from collections.abc import Iterator
from functools import cache, cached_property, partial
from itertools import count, groupby
from pathlib import Path
from typing import Any

from glossator.text.notation import ANY, ITEM, Expression, choice, one_of, translate
from glossator.text.rules import Rule
from glossator.text.spelling import fold, unaccent
from glossator.text.tokens import NEWLINE, QUOTED, Tokens

_NUMBER, _YEAR, _OTHER_MARK, _OTHER_WORD = "0", "1", "\x7f", "\x80"
_MARKS = dict(zip("\"'(),-./:;[]|&*+•…%?!@=", map(chr, count(0x60)), strict=False))
_CAPITALS = 0x2000  # added to the symbol of a word that starts with a capital; leaves room for 4,000 words
_WORDS_KEPT = 2**16
_SHAPES = {
    "ANY": ANY,
    "NEWLINE": one_of(NEWLINE),
    "QUOTED": one_of(QUOTED),
    "NUMBER": one_of(f"{_NUMBER}-{_YEAR}"),
    "YEAR": one_of(_YEAR),
    "MARK": one_of(f"{min(_MARKS.values())}-{_OTHER_MARK}"),
    "WORD": one_of(f"{_OTHER_WORD}-\uffff")._replace(regex=f"[^\0-{_OTHER_MARK}]"),
    "CAPITAL": one_of(f"{chr(_CAPITALS)}-{chr(2 * _CAPITALS)}"),
}


class Lexicon:
    """Each entry is a list of phrases in the notation of `notation.py`. Nothing is read until it is first needed."""

    def __init__(self, *paths: Path, capitals: bool = False) -> None:
        """With `capitals`, rules may use the shape CAPITAL. A word of the lexicon still matches in either case."""
        self._paths = paths
        self._capitals = capitals
        self._symbol_of = cache(self._look_up)
        self._entry = cache(self._translate_entry)

    def tokens(self, text: str) -> Tokens:
        if self._symbol_of.cache_info().currsize > _WORDS_KEPT:  # keeping an order of use would cost more than this
            self._symbol_of.cache_clear()
        return Tokens(text, self._symbol_of)

    def rule(self, source: str, *, any_accents: bool = False) -> Rule:
        """With `any_accents`, a word matches however it is accented, as people and OCR write citations."""
        return Rule(partial(translate, source, partial(self._atom, any_accents=any_accents, words_allowed=False)))

    def table(self, name: str, *, any_accents: bool = False) -> Rule:
        """A rule for any phrase of a table. The `lastgroup` of its match is the name of the entry that has it."""

        def translation() -> Expression:
            return _longest_first(self._entry(f"{name}.{key}", any_accents).named(key) for key in self._find(name))

        return Rule(translation)

    def phrases(self, name: str) -> list[str]:
        """Those of an entry or a table, as the file has them."""
        return list(_leaves(self._find(name)))

    def entries(self, name: str) -> dict[str, list[str]]:
        """The phrases of each entry of a table."""
        return {key: self.phrases(f"{name}.{key}") for key in self._find(name)}

    @cached_property
    def _entries(self) -> dict[str, Any]:
        """The files are read as one, so that a table which stands in two of them is an error."""
        return tomllib.loads("\n".join(path.read_text(encoding="utf-8") for path in self._paths))

    def _find(self, name: str) -> Any:
        entry = self._entries
        for key in name.split("."):
            entry = entry[key]
        return entry

    @cached_property
    def _symbols(self) -> dict[str, dict[str | None, str]]:
        """For each word without its accents: neighbouring symbols for its listed spellings, and one for any other."""
        items = set(ITEM.findall(" ".join(_leaves(self._entries))))
        words = sorted({fold(item) for item in items if item.isalpha() and item not in _SHAPES})
        unused = map(chr, range(ord(_OTHER_WORD) + 1, _CAPITALS if self._capitals else 0xFFFF))
        return {
            bare: {spelling: next(unused) for spelling in (None, *spellings)}
            for bare, spellings in groupby(sorted(words, key=unaccent), key=unaccent)
        }

    def _look_up(self, token: str) -> str:
        if token.isdecimal():
            return _YEAR if len(token) == 4 and token.startswith(("19", "20")) else _NUMBER
        if not token.isalnum():
            return NEWLINE if token == "\n" else _MARKS.get(fold(token), _OTHER_MARK)
        spellings = self._symbols.get(unaccent(token))
        symbol = spellings.get(fold(token), spellings[None]) if spellings else _OTHER_WORD
        return _capitalised(symbol) if self._capitals and token[0].isupper() else symbol

    def _translate_entry(self, name: str, any_accents: bool) -> Expression:
        atom = partial(self._atom, any_accents=any_accents, words_allowed=True)
        return _longest_first(translate(phrase, atom) for phrase in self.phrases(name))

    def _atom(self, item: str, any_accents: bool, words_allowed: bool) -> Expression:
        if item in _SHAPES:
            return _SHAPES[item]
        if item.startswith("'"):
            return one_of(_MARKS[item[1]])
        if item.startswith("<"):
            return self._entry(item[1:-1], any_accents)
        if not words_allowed:
            raise ValueError(f"{item!r} belongs in the lexicon")
        spellings = self._symbols[unaccent(item)]
        ends = [spellings[None], max(spellings.values())] if any_accents else [spellings[fold(item)]]
        return one_of("-".join(ends) + ("-".join(map(_capitalised, ends)) if self._capitals else ""))


def _capitalised(symbol: str) -> str:
    return chr(ord(symbol) + _CAPITALS)


def _longest_first(options: Iterator[Expression]) -> Expression:
    return choice(sorted(options, key=lambda option: -option.longest))


def _leaves(entry: dict[str, Any] | list[str]) -> Iterator[str]:
    if isinstance(entry, list):
        yield from entry
    else:
        for inner in entry.values():
            yield from _leaves(inner)
