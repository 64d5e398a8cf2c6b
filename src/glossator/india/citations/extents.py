"""How far a party's name runs. The tokens have their citations blanked, so QUOTED in a rule is a citation."""

from glossator.india.grammar import rule
from glossator.text.rules import Match
from glossator.text.tokens import Tokens

_SHORTENED = "((&CAPITAL <case.letter> | <case.abbreviated>) '.' NEWLINE?)"
_BRACKET = "('(' (<case.remark> | !<case.prose> CAPITAL) (WORD | '.' | '&' | ',' | '-' | '/'){0,8}+ ')')"
_FOUNDED = "'(' YEAR ')' &(NEWLINE? ('(' WORD '.'? ')')? (<case.company> | <case.trade>))"  # "Mills (1940) Ltd."
_ASIDE = f"('(' NUMBER ')' &<case.alias> | ',' {_BRACKET} &(<and> <case.others>) | {_FOUNDED})"
_WORD = (
    f"(<case.messrs> | <case.numbered> | {_SHORTENED} | <case.misread_initial> NEWLINE?"
    " | !<case.prose> (CAPITAL | <case.trade>))"
)
_ANY_WORD = "(!<case.prose> !<case.versus> WORD)"
_LINK = "(NEWLINE? <case.joiner> NEWLINE? | ('-' | '/') NEWLINE? | <case.possessive>)"
_COMMA = "(',' NEWLINE? !<case.judge>)"
_OTHERS = "((NUMBER &(<and> | '&'))? ','? NEWLINE? ((<and> | '&') NEWLINE?)? <case.others>)"
_FIRST = f"(!<case.no_start> &(CAPITAL | <case.messrs> | <case.misread_initial>) {_WORD})"


def _party(link: str, word: str = _WORD, first: str = _FIRST) -> str:
    more = f"{link}? {word} | NEWLINE? {_BRACKET} | {_ASIDE} | '-' {_ANY_WORD}"
    return f"{first} ({more}){{0,20}}+ ({_OTHERS} {_BRACKET}?){{0,3}}+"


# A name is read three ways: as far as is sure, on past commas, and as widely as it could go.
_WIDE_LINK = f"({_LINK} | {_COMMA} <case.joiner>? | '.'? NEWLINE | '.')"
_WIDE_WORD = f"({_WORD} | {_ANY_WORD})"
SHORT_NAME = rule(_party(_LINK))
NAMES = rule(_party(f"({_LINK} | {_COMMA} <and>? | NEWLINE)"))
_TO_VERSUS = "NUMBER? ('(' (~('(' | ')' | QUOTED | <case.supra>)){1,14}+ ')'){0,2} ('.' | ',' | '''){0,2} NEWLINE?"
FIRST_PARTY = rule(f"{_party(f'({_LINK} | {_COMMA})')} {_ANY_WORD}? {_TO_VERSUS}")
_UNBROKEN_FIRST_PARTY = rule(f"{_party(f'({_LINK} | {_COMMA})', _WIDE_WORD)} {_TO_VERSUS}")
_WIDEST_FIRST_PARTY = rule(f"{_party(_WIDE_LINK, _WIDE_WORD)} {_TO_VERSUS}")
_OPENS_SECOND = f"(<case.article> ('.' | ','){{0,2}} NEWLINE?)? (NUMBER (WORD | '.' NEWLINE?)? &CAPITAL)? {_WIDE_WORD}"
_SECOND_PARTY = rule(_party(_LINK, first=_OPENS_SECOND))
_PLACED_SECOND_PARTY = rule(_party(f"({_LINK} | {_COMMA})", first=_OPENS_SECOND))
_WIDEST_SECOND_PARTY = rule(_party(_WIDE_LINK, _WIDE_WORD, _OPENS_SECOND))
SUBJECT = rule(f"&(CAPITAL | <the>) ({_SHORTENED} | WORD | NUMBER | ',' | '-' | '&' | ''' | {_BRACKET}){{1,30}}+")

INTRODUCED = rule("<case.introduces> ('\"' | ''')? NEWLINE?")
CITED = rule("('.' | ',' | ':' | '\"' | ''' | '(' | '[' | '-' | <report.reported>){0,5} QUOTED | ','? '(' NUMBER ')'")
SUPRA = rule("(<case.possessive>? <case.case>)? ','? '('? <case.supra>")
ENDS_NAME = rule("<case.others> | <case.company> '.'?")
_ENDS_PHRASE = rule("',' | '.' | ';' | ':' | ')' | ']' | '\"' | NEWLINE")
_NEW_SENTENCE = rule("<case.company> '.' &(NEWLINE? CAPITAL)")
_BEFORE_NAME = rule("<case.before_name>")
_SEAMS = [rule(kind) for kind in ("NEWLINE", "',' <and>", "<and> !(<case.others> | <case.trade>)", "','")]
_TO_NEXT = rule(_TO_VERSUS)
_PROCEEDING = rule("<case.proceeding>")
LONGEST_NAME = 48  # tokens


def first_party(tokens: Tokens, limit: int, stop: int) -> tuple[int, int] | None:
    """Where it surely starts, and where it may."""
    if not (widest := _WIDEST_FIRST_PARTY.before(tokens, stop, limit)):
        return None
    limit = widest.start()
    unbroken, sure = _UNBROKEN_FIRST_PARTY.before(tokens, stop, limit), FIRST_PARTY.before(tokens, stop, limit)
    if unbroken and (not sure or INTRODUCED.before(tokens, unbroken.start())):
        sure = unbroken
    elif sure and (lead := _BEFORE_NAME.search(tokens, sure.start(), stop)):
        sure = FIRST_PARTY.before(tokens, stop, lead.end()) or sure
    return (sure or widest).start(), widest.start()


def second_party(tokens: Tokens, start: int, limit: int, call: int | None) -> tuple[int, int] | None:
    """Where it surely ends, and where it may. `call` is the next call of a footnote."""
    widest = _WIDEST_SECOND_PARTY.after(tokens, start, limit)
    if number := _PROCEEDING.search(tokens, start + 1, min(limit, start + LONGEST_NAME)):
        limit = number.start()
        widest = _WIDEST_SECOND_PARTY.after(tokens, start, limit)
    if widest == start:
        return None
    if call and call <= widest:
        return call, call
    if CITED.at(tokens, widest):
        return widest, widest
    placed = _PLACED_SECOND_PARTY.after(tokens, start, limit)
    is_closed = _ENDS_PHRASE.at(tokens, placed) or ENDS_NAME.before(tokens, placed) or placed == limit
    sure = placed if is_closed else _SECOND_PARTY.after(tokens, start, limit)
    company = _NEW_SENTENCE.search(tokens, start, sure)
    return company.end() if company else sure, widest


def seam(tokens: Tokens, start: int, following: Match | None, tagged: range | None, call: int | None) -> int:
    """Where a second party must end, if it runs into the next name: "A v. B and C v. D"."""
    stop = following.start() if following else len(tokens)
    if not following or not _TO_NEXT.fills(tokens, _WIDEST_SECOND_PARTY.after(tokens, start, stop), stop):
        return stop
    if call and call < stop:
        return call
    if tagged and start < tagged.stop < stop - 1 and any(kind.at(tokens, tagged.stop) for kind in _SEAMS):
        return tagged.stop
    for kind in _SEAMS:
        if found := [found for found in kind.all(tokens, start + 1, stop) if found.end() < stop]:
            return found[-1].start()
    return stop
