"""The notation of lexicons and rules, and its translation to regular expressions over symbols.

word  ','           that word or mark; only a lexicon may hold words
<name>              any phrase of that entry of the lexicon, or of that table
WORD NUMBER YEAR    any token of that shape; also CAPITAL, MARK, NEWLINE, QUOTED, and ANY within a line
a b   a | b   (a)   sequence, choice and grouping
a?  a*  a+  a{1,3}  repeats; a further ? makes one lazy, and + possessive
name:a              captures a
&a  !a  ~a  $       a comes next; it does not; any token but a; the end of the span
"""

import math
import re
from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

ITEM = re.compile(r"'.'|<[\w.]+>|\w+:|\w+|(?:[?*+]|\{\d+,\d*\})[?+]?|\S")
_REPEAT = re.compile(r"([?*+])[?+]?|\{\d+,(\d*)\}[?+]?")


class Expression(NamedTuple):
    regex: str
    longest: float
    """The most tokens that it can match."""
    first: frozenset[str] = frozenset()
    """The symbols, or ranges of them, with which it can start."""
    may_be_empty: bool = False
    is_atom: bool = False
    """A repeat may follow it without a group. Needless groups make a pattern slow to compile."""

    def named(self, name: str) -> "Expression":
        return self._replace(regex=f"(?P<{name}>{self.regex})", is_atom=True)


def one_of(symbols: str) -> Expression:
    """A single token. `symbols` is one or more of them, or a range such as "a-c"."""
    return Expression(symbols if len(symbols) == 1 else f"[{symbols}]", 1, frozenset([symbols]), is_atom=True)


ANY = one_of("\0-\t\v-\uffff")._replace(regex=".")


def choice(options: Sequence[Expression]) -> Expression:
    if len(options) == 1:
        return options[0]
    regexes, lengths, firsts, empty, _ = zip(*options, strict=True)
    return Expression(f"(?:{'|'.join(regexes)})", max(lengths), frozenset().union(*firsts), any(empty), is_atom=True)


def _followed(head: Expression, tail: Expression) -> Expression:
    first = head.first | tail.first if head.may_be_empty else head.first
    return Expression(
        head.regex + tail.regex, head.longest + tail.longest, first, head.may_be_empty and tail.may_be_empty
    )


def _nothing(regex: str = "") -> Expression:
    return Expression(regex, 0, may_be_empty=True)


def translate(source: str, atom: Callable[[str], Expression]) -> Expression:
    """`atom` translates a word, a mark, a shape or a name."""
    items = ITEM.findall(source)[::-1]

    def alternatives() -> Expression:
        options = [sequence()]
        while items and items[-1] == "|":
            items.pop()
            options.append(sequence())
        return choice(options)

    def sequence() -> Expression:
        parts = []
        while items and items[-1] not in "|)":
            parts.append(repeated())
        return reduce(_followed, parts) if parts else _nothing()

    def repeated() -> Expression:
        part = single()
        if not (repeat := items and _REPEAT.fullmatch(items[-1])):
            return part
        times = 1 if repeat[1] == "?" else int(repeat[2]) if repeat[2] else math.inf
        may_be_empty = part.may_be_empty or repeat[0].startswith(("?", "*", "{0"))
        regex = part.regex if part.is_atom else f"(?:{part.regex})"
        return Expression(regex + items.pop(), part.longest * times, part.first, may_be_empty)

    def single() -> Expression:
        match item := items.pop():
            case "(":
                inner = alternatives()
                items.pop()
                return inner
            case "$":
                return _nothing(r"\Z")
            case "&" | "!":
                return _nothing(f"(?{'=' if item == '&' else '!'}{single().regex})")
            case "~":
                return ANY._replace(regex=f"(?:(?!{single().regex}).)")
            case _ if item.endswith(":"):
                return single().named(item[:-1])
        return atom(item)

    whole = alternatives()
    if items:
        raise ValueError(f"an unopened bracket in {source!r}")
    return whole
