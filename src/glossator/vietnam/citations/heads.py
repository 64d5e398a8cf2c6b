"""The word with which a citation of a document starts: "Nghị định", "NĐ", "BLDS"."""

import sys
from collections.abc import Iterator
from typing import NamedTuple

from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import LEXICON, loose_rule

TYPE = LEXICON.table("types", any_accents=True)
_SHORT_TYPE = LEXICON.table("short_types", any_accents=True)
_SHORT_CODE = LEXICON.table("short_codes", any_accents=True)
_HEAD = loose_rule("<heads>")
_OTHER_WORD = loose_rule("<citations.before_no_type>")


class Head(NamedTuple):
    start: int
    stop: int
    type: str
    is_short: bool = False
    name: str | None = None
    """Of a code that is known by its initials."""


def read_head(tokens: Tokens, at: int) -> Head | None:
    if found := TYPE.at(tokens, at):
        return Head(at, found.end(), found.lastgroup or "")
    if found := _SHORT_TYPE.at(tokens, at):
        return Head(at, found.end(), found.lastgroup or "", is_short=True)
    found = _SHORT_CODE.at(tokens, at)
    return found and Head(at, found.end(), "code", name=LEXICON.phrases(f"code_names.{found.lastgroup}")[0])


def is_code(tokens: Tokens, at: int) -> bool:
    """As "TT" is in "12/2020/TT-BTC"."""
    return tokens.is_glued(at) and tokens.folded(at - 1) in "/-"


def find_heads(tokens: Tokens, start: int = 0, stop: int = sys.maxsize) -> Iterator[Head]:
    """Not those of "pháp luật", or among the codes of a number."""
    for found in _HEAD.all(tokens, start, stop):
        at = found.start()
        if not is_code(tokens, at) and not _OTHER_WORD.before(tokens, at) and (head := read_head(tokens, at)):
            yield head
