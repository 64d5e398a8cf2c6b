"""A pattern of tokens. Every position that it takes or gives is the index of a token."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cached_property

from glossator.text.notation import ANY, Expression
from glossator.text.tokens import Tokens

Match = re.Match[str]


class Rule:
    """It is compiled when first used, since most runs need few of the rules."""

    def __init__(self, translation: Callable[[], Expression]) -> None:
        self._translation = translation

    def at(self, tokens: Tokens, start: int, stop: int = sys.maxsize) -> Match | None:
        return self.pattern.match(tokens.symbols, start, stop)

    def after(self, tokens: Tokens, start: int, stop: int = sys.maxsize) -> int:
        """Where its match at `start` ends, or `start` if there is none."""
        found = self.pattern.match(tokens.symbols, start, stop)
        return found.end() if found else start

    def fills(self, tokens: Tokens, start: int, stop: int) -> Match | None:
        return self.pattern.fullmatch(tokens.symbols, start, stop) if start <= stop else None

    def search(self, tokens: Tokens, start: int = 0, stop: int = sys.maxsize) -> Match | None:
        return self.pattern.search(tokens.symbols, start, stop)

    def all(self, tokens: Tokens, start: int = 0, stop: int = sys.maxsize) -> Iterator[Match]:
        return self.pattern.finditer(tokens.symbols, start, stop)

    def starts(self, tokens: Tokens) -> list[int]:
        """Of all its matches. One pass over a text is far quicker than a search in each of its sentences."""
        return list(map(re.Match.start, self.pattern.finditer(tokens.symbols)))

    def before(self, tokens: Tokens, stop: int, start: int = 0) -> Match | None:
        """Its longest match that ends at `stop`. A rule of unbounded length should be given a `start`."""
        return self._anchored.search(tokens.symbols, int(max(start, stop - self._expression.longest)), stop)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        regex, _, first, may_be_empty, _ = self._expression
        # A search then passes over most tokens with one test, and not one for each phrase.
        is_quicker = len(first) > 1 and not may_be_empty and first.isdisjoint(ANY.first)
        return re.compile(f"(?=[{''.join(sorted(first))}]){regex}" if is_quicker else regex)

    @cached_property
    def _expression(self) -> Expression:
        return self._translation()

    @cached_property
    def _anchored(self) -> re.Pattern[str]:
        return re.compile(rf"{self._expression.regex}\Z")
