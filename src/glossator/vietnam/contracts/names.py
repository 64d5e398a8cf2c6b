"""The names of laws that are known: those of the library and the catalogue, with their short and English forms."""

import re
import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from glossator.document import TYPE_WORDS
from glossator.text.spelling import unaccent
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.keys import name_key
from glossator.vietnam.grammar import loose_rule, rule

Known = Callable[[str], str | None]
"""Gives the name that has this `name_key`, if some law bears it."""
_LONGEST = 30  # tokens
_IN_A_NAME = rule("(WORD | ',' | '&' | '-' | ''' | '\"')*")
_AND = loose_rule("<and>")
_INITIALS = re.compile(r"B?L([A-ZĐƠƯ]{2,7})")
_SMALL_WORDS = {"and", "of", "the", "on", "for", "with", "s"}


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))


@cache
def _abbreviations() -> dict[str, str]:
    return {unaccent(short): words for short, words in _table()["abbreviations"].items()}


@cache
def _listed() -> dict[str | None, str]:
    short = {name_key(short): name for short, name in _table()["short_names"].items()}
    return {name_key(name): name for name in _table()["english"]} | short


@cache
def _english() -> dict[tuple[bool, frozenset[str]], str]:
    return {
        (name.startswith(TYPE_WORDS["ordinance"]), _stems(re.findall(r"\w+", subject))): name
        for name, subjects in _table()["english"].items()
        for subject in subjects
    }


def _stems(words: Iterable[str]) -> frozenset[str]:
    lowered = (word.lower() for word in words if word.isalpha())
    return frozenset(re.sub("ies$", "y", word).removesuffix("s") for word in lowered if word not in _SMALL_WORDS)


def _look_up(kind: str, words: Iterable[str], known: Known) -> str | None:
    key = name_key(" ".join([TYPE_WORDS[kind], *(_abbreviations().get(unaccent(word), word) for word in words)])) or ""
    return next((name for one in (key, f"{key}-viet-nam") if (name := _listed().get(one) or known(one))), None)


def is_known(name: str, known: Known) -> bool:
    key = name_key(name) or ""
    return bool(key in _listed() or known(key))


def _ends(tokens: Tokens, start: int) -> Iterable[int]:
    """Where a name that starts at a token may end, the farthest first."""
    limit = _IN_A_NAME.after(tokens, start, start + _LONGEST)
    return (
        stop for stop in range(limit, start, -1) if _stems([tokens.word(stop - 1)]) and not _AND.at(tokens, stop - 1)
    )


def vietnamese_at(tokens: Tokens, start: int, kind: str, known: Known) -> tuple[str, int] | None:
    """The longest name whose words start at a token, after the word for its type; and its end."""
    named = ((_look_up(kind, tokens.words(start, stop), known), stop) for stop in _ends(tokens, start))
    return next(((name, stop) for name, stop in named if name), None)


def by_initials(word: str, known: Known) -> str | None:
    """As "LTM" and "BLTTDS"."""
    initials = _INITIALS.fullmatch(word)
    return _look_up("law", [initials[1]], known) if initials else None


def _in_english(tokens: Tokens, start: int, stop: int, kind: str) -> str | None:
    words = tokens.words(start, stop)
    is_whole = _IN_A_NAME.fills(tokens, start, stop) and _stems(words[:1])
    return _english().get((kind == "ordinance", _stems(words))) if is_whole else None


def english_before(tokens: Tokens, stop: int, kind: str) -> tuple[str, int] | None:
    """The longest name whose English words end at a token; and their start."""
    named = ((_in_english(tokens, start, stop, kind), start) for start in range(max(0, stop - _LONGEST), stop))
    return next(((name, start) for name, start in named if name), None)


def english_at(tokens: Tokens, start: int, kind: str) -> tuple[str, int] | None:
    named = ((_in_english(tokens, start, stop, kind), stop) for stop in _ends(tokens, start))
    return next(((name, stop) for name, stop in named if name), None)
