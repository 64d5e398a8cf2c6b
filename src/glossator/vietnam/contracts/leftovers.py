"""What looks like a citation and was not read, so that no text passes for want of understanding."""

import re
import unicodedata
from collections.abc import Container, Iterator

from glossator.text.spelling import unaccent
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.heads import find_heads
from glossator.vietnam.contracts.details import has_details
from glossator.vietnam.contracts.vietnamese import NO_STATUTE, NO_STATUTE_AFTER
from glossator.vietnam.grammar import loose_rule, rule

_OF_THE_STATE = ("constitution", "code", "law", "ordinance", "decree", "circular", "joint_circular")
_NAME = loose_rule("'\"'? (!<contracts.ends_a_name> WORD){0,8}")
_UNREAD_NUMBER = loose_rule("<contracts.short_number_sign> (NUMBER | MARK)")
_BY_ITS_TITLE = loose_rule(
    "<of> (<bodies.government> | <bodies.others>) ANY{0,8}? <title_words> | <about> | <day> NUMBER"
)
_PLURAL = loose_rule("<plural> | <and_or> | ','")
# The codes of a state number, whatever stands before them; a type word that has lost letters; a law's initials.
_TELLTALE = re.compile(
    r"(?:\d\S*)?(?:(?<=[/-])(?:ubtv)?qh[\dlixv-]+\b|\bnd ?[-/] ?cp\b|(?<=[/-])(?:tt|ttlt)-[a-z]{2,}|\bqd-ttg\b)"
    r"|\b(?:lu[?\ufffd]{1,3}t|ngh[?\ufffd]{1,3} \S{1,6}nh|th\S{1,2}ng t[?\ufffd]|lu\xb7?[ëe]t(?= [a-z§®])(?<!luet))"
)
_INITIALS = re.compile(r"B?L[A-ZĐ&]{2,7}|[A-Z]{1,4}L")
_AFTER_PROVISION = rule("(<of> | <english.of>)? <english.the>? YEAR? initials:WORD")
_SYLLABLE = re.compile(r"(?:ngh|[cgknpt]h|ng|tr|gi|qu|[bcdghklmnprstvx])?[aeiouy]{1,3}(?:ch|ng|nh|[cmnpt])?")
_ENGLISH = rule("<english.frequent>")
_WORD = rule("WORD")
_USUAL_SYLLABLES, _USUAL_ENGLISH = 0.7, 0.15  # the least share of a text's words, in either language
_FEWEST_FOREIGN_LETTERS = 12


def unread(tokens: Tokens, read: Container[int], after_provisions: list[int]) -> Iterator[range]:
    """`read` has the tokens of the mentions, and `after_provisions` the ends of the provisions that have no owner."""
    after = set(after_provisions)
    for head in find_heads(tokens):
        if (
            head.start in read
            or head.is_short
            or head.type not in _OF_THE_STATE
            or NO_STATUTE_AFTER.before(tokens, head.start)
        ):
            continue
        stop, is_capitalised = _NAME.after(tokens, head.stop), tokens.word(head.start)[0].isupper()
        follows_provision = not after.isdisjoint((head.start, head.start - 1))
        if _UNREAD_NUMBER.at(tokens, head.stop) or (follows_provision and head.type != "law"):
            yield range(head.start, min(max(stop, head.stop + 2), len(tokens) - 1))
        elif head.type in ("decree", "circular", "joint_circular"):
            is_titled = _BY_ITS_TITLE.at(tokens, head.stop) or (
                stop > head.stop and not NO_STATUTE.at(tokens, head.stop)
            )
            if is_titled and is_capitalised and not _PLURAL.before(tokens, head.start):
                yield range(
                    head.start, _NAME.after(tokens, is_titled.end() if isinstance(is_titled, re.Match) else head.stop)
                )
        elif follows_provision or (
            not NO_STATUTE.at(tokens, head.stop) and (is_capitalised or head.type != "law" or has_details(tokens, stop))
        ):
            yield range(head.start, stop)
    for found in _TELLTALE.finditer(unaccent(tokens.text)):
        span = range(tokens.index(found.start() + 1) - 1, tokens.index(found.end()))
        if not any(at in read for at in span):
            yield span
    for owner in filter(None, (_AFTER_PROVISION.at(tokens, at) for at in after_provisions)):
        if owner.start("initials") not in read and _INITIALS.fullmatch(tokens.word(owner.start("initials"))):
            yield range(*owner.span("initials"))


def in_other_scripts(tokens: Tokens) -> Iterator[range]:
    """The lines that are not in Latin letters, as in a contract with a Chinese half."""
    for line in tokens.lines():
        letters = (letter for letter in tokens.written(line.start, line.stop) if letter > "\u024f" and letter.isalpha())
        if sum(not unicodedata.name(letter, "").startswith("LATIN") for letter in letters) >= _FEWEST_FOREIGN_LETTERS:
            yield line


def is_understood(tokens: Tokens) -> bool:
    """It is in Vietnamese, in English or in both."""
    words = [unaccent(tokens.word(at)) for at in _WORD.starts(tokens)]
    syllables, english = sum(bool(_SYLLABLE.fullmatch(word)) for word in words), len(_ENGLISH.starts(tokens))
    return bool(words) and syllables / _USUAL_SYLLABLES + english / _USUAL_ENGLISH >= len(words)
