"""What looks like a citation and was not read, so that no text passes for want of understanding."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence

from glossator.text.spelling import unaccent
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.heads import Head, find_heads
from glossator.vietnam.citations.keys import NAMED_TYPES
from glossator.vietnam.citations.runs import Run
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
# The codes of a state number, whatever stands before them; a type word that has lost letters or its spaces.
_TELLTALE = re.compile(
    r"(?:\d\S{0,30})?(?:(?<=[/-])(?:ubtv)?qh[\dlixv-]{1,5}\b"
    r"|\bnd ?[-/] ?cp\b|(?<=[/-])(?:tt|ttlt)-[a-z]{2,12}|\bqd-ttg\b)"
    r"|\b(?:lu[?\ufffd]{1,3}t|ngh[?\ufffd]{1,3} \S{1,6}nh|th\S{1,2}ng t[?\ufffd])"
    r"|\bluat(?!su|vietnam)[a-z]{2,12}(?= [a-z\d])|\bluat(?:-[a-z]{1,7}){1,10}-(?:19|20)\d\d\b"
)
_INITIALS = re.compile(r"B?L[A-ZĐ&]{2,7}|[A-Z]{1,4}L")
_AFTER_PROVISION = rule("(<of> | <english.of>)? <english.the>? YEAR? initials:WORD")
# An article whose number is in words, or is joined to another by some sign that is not known.
_ARTICLE_OF_A_LAW = rule(
    "(<units.article> | <english.units.article>) label:(<contracts.numerals>{1,6} | NUMBER MARK{1,2} NUMBER)"
    " (<of> | <english.of> <english.the>?)?"
)
_YEAR_IN_WORDS = rule("<year> <contracts.numerals> WORD{1,8}")
_SYLLABLE = re.compile(r"(?:ngh|[cgknpt]h|ng|tr|gi|qu|[bcdghklmnprstvx])?[aeiouy]{1,3}(?:ch|ng|nh|[cmnpt])?")
_ENGLISH = rule("<english.frequent>")
_WORD = rule("WORD")
_USUAL_SYLLABLES, _USUAL_ENGLISH = 0.7, 0.15  # the least share of a text's words, in either language
_FEWEST_FOREIGN_LETTERS = 12


def unread(tokens: Tokens, read: Container[int], runs: Sequence[Run], loose: Sequence[Run]) -> Iterator[range]:
    """`read` has the tokens of the mentions. The `loose` runs are those that belong to none."""
    after = {run.stop for run in loose}
    for head in find_heads(tokens):
        is_unread = head.start not in read and not head.is_short and head.type in _OF_THE_STATE
        if is_unread and not NO_STATUTE_AFTER.before(tokens, head.start):
            stop = _named_until(tokens, head, follows_provision=not after.isdisjoint((head.start, head.start - 1)))
            yield from [range(head.start, stop)] if stop else []
    for found in _TELLTALE.finditer(unaccent(tokens.text)):
        span = range(tokens.index(found.start() + 1) - 1, tokens.index(found.end()))
        if not any(at in read for at in span):
            yield span
    for owner in filter(None, (_AFTER_PROVISION.at(tokens, at) for at in after)):
        if owner.start("initials") not in read and _INITIALS.fullmatch(tokens.word(owner.start("initials"))):
            yield range(*owner.span("initials"))
    yield from (range(*found.span()) for found in _YEAR_IN_WORDS.all(tokens) if found.start() - 1 in read)
    in_runs = {at for run in runs for at in range(run.start, run.stop)}
    for found in _ARTICLE_OF_A_LAW.all(tokens):
        label = range(*found.span("label"))
        if found.end() in read and not (label.stop - 1 in in_runs or label.stop - 1 in read):
            yield range(found.start(), label.stop)


def _named_until(tokens: Tokens, head: Head, follows_provision: bool) -> int | None:
    """The end of the words with which a type word names some document, if it does."""
    stop, is_capitalised = _NAME.after(tokens, head.stop), tokens.word(head.start)[0].isupper()
    is_named = not NO_STATUTE.at(tokens, head.stop)
    if _UNREAD_NUMBER.at(tokens, head.stop):
        return head.stop + 2
    if follows_provision:
        return stop
    if head.type in NAMED_TYPES:
        return stop if is_named and (is_capitalised or head.type != "law" or has_details(tokens, stop)) else None
    title = _BY_ITS_TITLE.at(tokens, head.stop)
    if not is_capitalised or _PLURAL.before(tokens, head.start):
        return None
    return _NAME.after(tokens, title.end()) if title else stop if is_named and stop > head.stop else None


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
