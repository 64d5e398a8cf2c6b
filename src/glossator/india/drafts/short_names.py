"""Cases that a draft calls only by a short name: "as held in Asian Roads". The words around the name show it."""

from collections.abc import Container, Iterable, Iterator

from glossator.india.citations.case_names import telling_words
from glossator.india.citations.extents import SHORT_NAME
from glossator.india.citations.sides import is_full_name
from glossator.india.grammar import rule
from glossator.text.tokens import Tokens

_INTRODUCES = rule("<draft.introduces> NEWLINE? ('\"' | ''')?")
_IN = rule("<draft.in_case>")
_COURT_HOLDS = rule("<draft.court_holds>")
_CALLED_A_CASE = rule("<draft.called_a_case>")
_AND = rule("')'? <draft.and_case>")
_ENDS_LIST = rule("!ANY | NEWLINE | '.' | ',' | ';' | ')'")
_NO_AUTHORITY = rule("<draft.no_authority> | <case.person> | (WORD | '.'){1,6} <draft.number_sign> NUMBER")
_PLACE_OR_COURT = rule("(<draft.places> | <draft.court> | <case.joiner> | NEWLINE)+")
_LAST_WORD_OF_OTHER = rule(
    "(<case.statute> | <draft.court> | <draft.deciders> | <draft.own_papers> | <draft.indian_initials>) '.'?"
)
_NUMBERED_OR_OWNER = rule("'-'? !YEAR NUMBER | ''' <draft.possessive> !<case.decision> | <case.office>")
_POSSESSIVE = rule("''' <draft.possessive> <case.decision>?")


def short_names(tokens: Tokens, read: Iterable[int], cases: Iterable[range], own: Container[str]) -> list[range]:
    """`read` has the tokens of all that was understood, and `own` the telling words of the draft's own parties."""
    ends = {case.stop for case in cases}
    found = []
    for name in _names(tokens.blanked(range(at, at + 1) for at in sorted(read))):
        if (
            _is_cited(tokens, name, ends)
            and _may_be_case(tokens, name)
            and not is_own_party(tokens.plain(name.start, name.stop), own)
        ):
            found.append(name)
            ends.add(name.stop)
    return found


def is_own_party(name: str, own: Container[str]) -> bool:
    words = telling_words(name)
    return bool(words) and not is_full_name(name) and all(word in own for word in words)


def _names(tokens: Tokens) -> Iterator[range]:
    for run in SHORT_NAME.all(tokens):
        possessive = _POSSESSIVE.search(tokens, *run.span())
        yield range(run.start(), possessive.start() if possessive else run.end())


def _is_cited(tokens: Tokens, name: range, ends_of_cases: Container[int]) -> bool:
    if _INTRODUCES.before(tokens, name.start) or _CALLED_A_CASE.at(tokens, name.stop):
        return True
    if _IN.before(tokens, name.start) and _COURT_HOLDS.at(tokens, name.stop):
        return True
    link = _AND.before(tokens, name.start)
    follows_case = link and (link.start() in ends_of_cases or link.start() + 1 in ends_of_cases)
    return bool(follows_case and _ENDS_LIST.at(tokens, name.stop))


def _may_be_case(tokens: Tokens, name: range) -> bool:
    return not (
        _NO_AUTHORITY.at(tokens, name.start)
        or _PLACE_OR_COURT.fills(tokens, name.start, name.stop)
        or _LAST_WORD_OF_OTHER.before(tokens, name.stop, name.start)
        or _NUMBERED_OR_OWNER.at(tokens, name.stop)
    )
