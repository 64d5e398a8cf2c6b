"""Where the name of a law ends: at its number or date, at a word that no name holds, or where the model says."""

from collections.abc import Mapping
from typing import NamedTuple

from glossator.text.tokens import Tokens
from glossator.vietnam.citations.heads import Head, find_heads
from glossator.vietnam.citations.numbers import Number, read_number
from glossator.vietnam.grammar import loose_rule, rule

_END = loose_rule(
    "('(' WORD ('/' WORD)? ')')? (',' | '(')? NEWLINE? ("
    " number:((<number_sign> ':'?)? &(!YEAR NUMBER ('/' | '-') (YEAR '/' | WORD)))"
    " | date:&(<day> NUMBER | NUMBER '/' NUMBER '/' NUMBER) | year:&(<year>? YEAR)"
    ") | ';' | ':' | '.' | '(' | ')' | '\"' | NEWLINE | $"
)
_NEVER_IN_A_NAME = rule("<names.never_inside>")
_NOT_IN_A_NAME = rule("<names.never_inside> | <names.seldom_inside>")
_NOT_A_NAME = rule("<names.never_first>")
_CREDIT = loose_rule("<names.credit> !<and>")
_AMENDING = loose_rule("<verbs.amend>")
_ENACTS = loose_rule("<bodies.assembly> <enacts>")
_JOINS = rule("',' | <and_or>")
_LONGEST, _LONGEST_UNNUMBERED = 70, 12  # tokens


class Name(NamedTuple):
    words: str | None
    stop: int
    """After its number, if it has one."""
    number: Number | None = None
    is_detailed: bool = False
    """Its own number, date or year follows it."""


class NameReader:
    """`model_ends` has the end of each span that the model found, by its start.

    `taken` has the numbers, and the starts of the dates, that have an owner, and is added to.
    """

    def __init__(self, tokens: Tokens, model_ends: Mapping[int, int], taken: set[int], title_start: int) -> None:
        self._tokens, self._model_ends, self._taken, self._title_start = tokens, model_ends, taken, title_start

    def read(self, head: Head) -> Name | None:
        """None if the head starts no mention at all."""
        tokens, model_end = self._tokens, self._model_ends.get(head.start)
        ending = _END.search(tokens, head.stop, head.stop + _LONGEST)
        assert ending  # the rule ends with $
        end = self._last_word(head, ending.start(), ending.end(), is_numbered=ending.lastgroup == "number")
        is_detailed = bool(ending.lastgroup) and end == ending.start() and ending.end() not in self._taken
        number, stop = None, end
        if is_detailed and ending.lastgroup == "number":
            found = read_number(tokens, ending.end())
            number, stop = found if found and found[0].is_parliamentary else (None, end)
            is_detailed = bool(number)
        elif model_end and model_end < end:
            is_detailed = False  # the model ended the name earlier, so this is some other date

        if not (model_end or number or head.name or self._looks_named(head, end, is_detailed)):
            return None
        if is_detailed:
            self._taken.update([ending.end(), *range(ending.end(), stop)])
        else:
            stop = end = head.stop if head.name else min(end, model_end or end)
        if head.name or (end == head.stop and head.type != "constitution"):
            return Name(head.name, stop, number, is_detailed)
        credit = _CREDIT.search(tokens, head.stop, end)
        return Name(tokens.plain(head.start, credit.start() if credit else end).rstrip(","), stop, number, is_detailed)

    def _last_word(self, head: Head, limit: int, detail: int, is_numbered: bool) -> int:
        tokens, model_end = self._tokens, self._model_ends.get(head.start)
        says_amending = bool(_AMENDING.at(tokens, head.stop))
        # The name of an amending law holds other names, and the number after them is its own. But where this law
        # names itself, the numbers are those of the laws that it amends.
        amending = says_amending and head.start >= self._title_start and not _ENACTS.before(tokens, head.start)
        known_to = model_end if model_end and (amending or not says_amending) else head.stop
        stranger = (_NEVER_IN_A_NAME if is_numbered else _NOT_IN_A_NAME).search(tokens, known_to, head.stop + _LONGEST)
        ends = [limit, stranger.start() if stranger else limit]
        is_alone = not amending or self._inner_owns(model_end, detail)
        if is_alone and (other := next(find_heads(tokens, known_to, limit), None)):
            ends.append(other.start - bool(_JOINS.before(tokens, other.start, known_to)))
        return min(ends)

    def _inner_owns(self, model_end: int | None, detail: int) -> bool:
        """Whether the model ends an amending law's name before a number, and gives the number to a later law."""
        return any(self._model_ends.get(at, 0) > detail for at in range(model_end or detail, detail))

    def _looks_named(self, head: Head, end: int, is_detailed: bool) -> bool:
        tokens = self._tokens
        has_name = 0 < end - head.stop <= _LONGEST_UNNUMBERED or head.type == "constitution"
        word = tokens.written(head.start, head.stop)
        has_capitals = word[0].isupper() and not word.isupper() and tokens.word(head.stop)[:1].isupper()
        return has_name and not _NOT_A_NAME.at(tokens, head.stop) and (is_detailed or has_capitals)
