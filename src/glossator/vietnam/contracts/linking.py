"""Tie a contract's provisions, and words such as "Luật này", to the documents that they mean."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from glossator.document import TYPE_WORDS
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.aliases import DEFINITION
from glossator.vietnam.citations.coreference import family
from glossator.vietnam.citations.heads import TYPE, read_head
from glossator.vietnam.citations.runs import Run
from glossator.vietnam.contracts import english
from glossator.vietnam.contracts.details import Cited
from glossator.vietnam.contracts.papers import OF_ANY_BODY
from glossator.vietnam.grammar import loose_rule, rule

AGAIN = loose_rule(
    "<heads> <contracts.aforesaid> | <english.aforesaid> <english.types> !(<english.on> | NUMBER) | <english.thereof>"
)
_AGAIN_AFTER_PROVISION = rule("<of>? <heads> &(MARK | NEWLINE) | <english.of> <english.the> <english.types>")
_TO_DOCUMENT = loose_rule(
    "('(' (~('(' | ')')){1,30} ')'){0,3} ((',' | '(')? <attached_to>? <citations.within>? <plural>?"
    " <contracts.before_a_type>? | <english.link> <english.issuers>?)"
)
_FROM_DOCUMENT = loose_rule(
    "('(' (~('(' | ')')){1,20} ')')? (',' | ':' | '(' | '-')? (<contracts.notably> | <english.notably>)?"
    " <in>? <plural>?"
)
_OF_OWN_TEXT = loose_rule("','? <citations.within>? <contracts.own_text> | <english.own_text> | <this>")
_BREAK = rule("NEWLINE")
_MOST_LOOKED_BACK = 50  # mentions


def in_order(mentions: Sequence[Cited]) -> list[Cited]:
    """Without one that only repeats the number of a longer one around it, or is a part of an amending law's name."""
    kept: list[Cited] = []
    for one in sorted(mentions, key=lambda one: (one.start, -one.stop)):
        outer = kept[-1] if kept and one.stop <= kept[-1].stop else None
        is_part = outer and (one.number == outer.number if one.number else outer.is_amending)
        if not (is_part or (outer and one.start == outer.start)):
            kept.append(one)
    return kept


def said_again(tokens: Tokens, mentions: Sequence[Cited], runs: Sequence[Run], own_type: str | None) -> Iterator[Cited]:
    """In a text that is no law, "Luật này" means the last law named. So do "the said Law" and "thereof"."""
    ends, starts = {run.stop for run in runs}, [one.start for one in mentions]
    defined = {kind: one for one in mentions if (kind := _called_by_type(tokens, one))}
    for found in [*AGAIN.all(tokens), *filter(None, (_AGAIN_AFTER_PROVISION.at(tokens, stop) for stop in ends))]:
        head = next(filter(None, (read_head(tokens, at) for at in range(*found.span()))), None)
        word = english.TYPE.search(tokens, *found.span())
        kind = head.type if head else word.lastgroup if word else None
        index = bisect_left(starts, found.start())
        if index != bisect_left(starts, found.end()) or kind in OF_ANY_BODY:
            continue
        earlier = mentions[max(0, index - _MOST_LOOKED_BACK) : index]
        if kind:
            earlier = [one for one in earlier if family(one.type) == family(kind) != family(own_type or "")]
            earlier = [one for one in earlier if kind == "code" and _is_a_code(one)] or earlier
        if found.re is _AGAIN_AFTER_PROVISION.pattern and (called := defined.get(kind or "")):
            earlier = [called]
        if earlier and (kind or (found.start() in ends and not _BREAK.search(tokens, earlier[-1].stop, found.start()))):
            yield replace(earlier[-1], start=head.start if head else found.start(), stop=found.end(), runs=[])


def _is_a_code(mention: Cited) -> bool:
    return mention.type == "code" or (mention.name or "").startswith(TYPE_WORDS["code"])


def _called_by_type(tokens: Tokens, mention: Cited) -> str | None:
    """As by (sau đây gọi là “Bộ luật”), or (the “Law”)."""
    if not (found := DEFINITION.at(tokens, mention.stop)):
        return None
    word = TYPE.fills(tokens, *found.span("alias")) or english.TYPE.fills(tokens, *found.span("alias"))
    return word.lastgroup if word else None


def attach(tokens: Tokens, mentions: Sequence[Cited], runs: Sequence[Run]) -> list[Run]:
    """Give each run to its mention. Returns those that have none, and are not plainly the text's own."""
    starts, loose = [one.start for one in mentions], []
    for run in runs:
        index = bisect_left(starts, run.start)
        before, after = mentions[index - 1] if index else None, mentions[index] if index < len(mentions) else None
        if (before and before.stop > run.start) or run.says_this:
            continue
        is_wrapped = tokens.opens_line(run.stop + 1) and not tokens.opens_line(run.start)
        if after and _TO_DOCUMENT.fills(tokens, run.stop + is_wrapped, after.start):
            after.runs.append(run)
        elif _OF_OWN_TEXT.at(tokens, run.stop):
            continue
        elif before and not before.runs and _FROM_DOCUMENT.fills(tokens, before.stop, run.start):
            before.runs.append(run)
        elif not (tokens.opens_line(run.start) and tokens.word(run.stop) in (".", ":")):
            loose.append(run)
    return loose
