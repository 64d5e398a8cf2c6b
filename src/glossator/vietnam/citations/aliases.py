"""Names that a text gives to the documents that it cites: "(sau đây gọi là Nghị định 15)"."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from glossator.text.spelling import unaccent
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.coreference import adopt, family
from glossator.vietnam.citations.heads import TYPE, is_code, read_head
from glossator.vietnam.citations.keys import slug
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.grammar import LEXICON, loose_rule, rule

DEFINITION = loose_rule(
    "'(' (<aliases.called> '\"'? | <english.called> '\"'? | '\"') alias:((~('(' | ')' | '\"')){1,20}?) '\"'? ')'"
)
_TERM = rule("'\"' alias:((~'\"'){1,12}) '\"' ':'? <aliases.means>")  # “Luật Đầu tư” là Luật số …
_ENGLISH_TYPE = LEXICON.table("english.types")
_ENDS_CLAUSE = rule("';' | NEWLINE")
_GOES_ON = loose_rule("('/' | '-') (WORD | NUMBER) | <this>")
_AS_AMENDED = loose_rule("<passive> <verbs.amend> | <english.amended>")
_ACRONYM = re.compile(r"(?:\d{4} )?(?:(?:BL|L|NĐ|TT|PL)[A-ZĐ&]{1,8}|[A-Z]{1,4}[LC])(?: \d{4})?")
_MOST_ALIASES, _MOST_CANDIDATES = 200, 20
_FARTHEST_ACRONYM = 7  # tokens from the end of the mention for which it stands


class _Alias(NamedTuple):
    words: range
    owner: Mention


def link_aliases(tokens: Tokens, mentions: Sequence[Mention]) -> Iterator[Mention]:
    """Give each later use of an alias its document, and yield the uses that were not yet mentions."""
    aliases: dict[str, _Alias] = {}
    for found in DEFINITION.all(tokens):
        start, stop = found.span("alias")
        if len(aliases) < _MOST_ALIASES and (owner := _owner(tokens, mentions, found.start(), range(start, stop))):
            aliases.setdefault(unaccent(tokens.plain(start, stop)), _Alias(range(start, stop), owner))
    by_start, used = {mention.start: mention for mention in mentions}, set()
    for found in _TERM.all(tokens):
        term, meant = range(*found.span("alias")), by_start.get(found.end())
        is_bare = any(types.fills(tokens, term.start, term.stop) for types in (TYPE, _ENGLISH_TYPE))
        if len(aliases) < _MOST_ALIASES and meant and meant.target.key and not is_bare:
            aliases.setdefault(unaccent(tokens.plain(term.start, term.stop)), _Alias(term, meant))
    for words, owner in sorted(aliases.values(), key=lambda alias: -len(alias.words)):
        for use in _uses(tokens, words):
            existing = by_start.get(use.start)
            if use.start in used or (existing and (existing.stop > use.stop or existing.target.key)):
                continue
            used.add(use.start)
            adopt(mention := existing or Mention(use.start, use.stop, owner.type), owner)
            if not existing and use != words and not tokens.word(use.start)[0].islower():
                yield mention


def _owner(tokens: Tokens, mentions: Sequence[Mention], bracket: int, alias: range) -> Mention | None:
    index = bisect_left(mentions, bracket, key=lambda mention: mention.start)
    earlier = reversed(mentions[max(0, index - _MOST_CANDIDATES) : index])
    before = list(takewhile(lambda other: not _ENDS_CLAUSE.search(tokens, other.start, bracket), earlier))[::-1]
    written = tokens.plain(alias.start, alias.stop)
    if head := read_head(tokens, alias.start):
        is_bare = head.stop == alias.stop
        before = [other for other in before if family(other.type) == family(head.type) and not is_bare]
    elif word := _ENGLISH_TYPE.search(tokens, alias.start, alias.stop):
        before = [other for other in before if family(other.type) == family(word.lastgroup or "") and len(alias) > 1]
    elif not (_ACRONYM.fullmatch(written) and before and bracket - before[-1].stop <= _FARTHEST_ACRONYM):
        return None
    before = [other for other in before if other.target.key] or [other for other in before[-1:] if other.name]
    if named := [other for other in before if _fits(written, other)]:
        return ([other for other in named if other.name and slug(written).startswith(slug(other.name))] or named)[-1]
    if not before or any(map(str.isdecimal, written)):
        return None
    # "Luật A, as amended by Luật B (hereinafter …)" names A.
    return before[0 if len(before) > 1 and _AS_AMENDED.search(tokens, before[0].stop, before[1].start) else -1]


def _fits(alias: str, mention: Mention) -> bool:
    numbers = {int(digits) for digits in re.findall(r"\d{1,5}", alias)}
    if not numbers:
        return bool(mention.name) and slug(mention.name or "").startswith(slug(alias))
    return numbers <= {int(digits) for digits in re.findall(r"\d+", f"{mention.number} {mention.target.year}")}


def _uses(tokens: Tokens, alias: range) -> Iterator[range]:
    """From its definition on. Symbols find the candidates quickly, since they only tell the lexicon's words apart."""
    symbols, words = tokens.symbols[alias.start : alias.stop], unaccent(tokens.plain(alias.start, alias.stop))
    at, first_letter = alias.start, tokens.folded(alias.start)[0]
    while at >= 0:
        stop = at + len(alias)
        is_same = tokens.folded(at)[0] == first_letter and unaccent(tokens.plain(at, stop)) == words
        if is_same and not is_code(tokens, at) and not _GOES_ON.at(tokens, stop):
            yield range(at, stop)
        at = tokens.symbols.find(symbols, at + 1)
