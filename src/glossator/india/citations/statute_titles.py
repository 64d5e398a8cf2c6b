"""Where the title starts that ends in "Act", "Code" or "Rules"."""

from glossator.india.citations.known_statutes import known_as
from glossator.india.grammar import rule
from glossator.text.tokens import NEWLINE, Tokens

_LONGEST_TITLE = 40  # tokens
_LONGEST_INITIAL = 2  # letters, as in "W.B." and "Cr."
_JOINS = rule("<statute.joins_title>")
_AND = rule("<statute.and>")
_BRACKET = rule("'(' ~('(' | ')'){1,16} ')'")
_BEFORE_TITLE = rule("<statute.before_title>")
_OPENERS = rule("(<statute.opens_sentence> !('.' | '-') | <statute.joins_title> | MARK | NEWLINE)*")
_IN_BRACKET = rule("~('(' | ')')*+ ')'")
_LETTER_OF = rule("WORD <statute.quote>? <statute.of>")  # "Schedule ‘B’ of the"
_ITEM = rule("'(' (WORD | NUMBER) ')'")
_THE = rule("<statute.the>")
_PLAIN_WORDS = rule("(WORD | '&' | '.' | '/' | '-' | '(' | ')')*")


def title_start(tokens: Tokens, kind: int, floor: int) -> int:
    """The first token, at or after `floor`, of the title whose last word is at `kind`. That word, if it has none."""
    start = _capitalised_from(tokens, kind, max(floor, kind - _LONGEST_TITLE))
    if start == kind:
        return kind
    # "Kerala General Clauses Act" is not the known Act, but that in "Scope of General Clauses Act" is.
    for at in range(start, kind):
        may_open = at == start or not tokens.word(at - 1)[0].isupper() or _OPENERS.fills(tokens, start, at)
        if may_open and tokens.word(at)[0].isupper() and is_known_title(tokens, at, kind):
            return _OPENERS.after(tokens, at, kind)
    for stray in _BEFORE_TITLE.all(tokens, start, kind):
        if not _IN_BRACKET.at(tokens, stray.end(), kind):
            start = stray.end()
    if len(tokens.word(start)) == 1:
        start = _LETTER_OF.after(tokens, start, kind)
    last_break = tokens.symbols.rfind(NEWLINE, start, kind)
    if last_break >= 0 and not _THE.before(tokens, _OPENERS.after(tokens, start, kind)):
        start = last_break + 1  # what stands above may be a heading
    return _OPENERS.after(tokens, start, kind)


def typed_title_start(tokens: Tokens, kind: int, floor: int) -> int:
    """In a query capitals say nothing, and the title is all the words before its last."""
    words = _PLAIN_WORDS.before(tokens, kind, max(floor, kind - _LONGEST_TITLE))
    return _OPENERS.after(tokens, words.start() if words else kind, kind)


def is_known_title(tokens: Tokens, start: int, kind: int) -> bool:
    return kind - start <= _LONGEST_TITLE and known_as(tokens.written(start, kind + 1)) is not None


def _capitalised_from(tokens: Tokens, kind: int, floor: int) -> int:
    """Go left over capitalised words, and the small words and marks that a title has between them."""
    start = at = kind
    while at > floor:
        at -= 1
        word = tokens.word(at)
        if word[0].isupper():
            start = at
            if word == "The" and not _JOINS.at(tokens, max(at - 1, 0), at):
                break
        elif word == ")" and (bracket := _BRACKET.before(tokens, at + 1, floor)):
            at = bracket.start()
            if _ITEM.at(tokens, at) and not tokens.word(at + 1)[0].isupper():
                break  # "(ii) Prisons Act"
        elif not _is_inside_title(tokens, at, kind):
            break
    return start


def _is_inside_title(tokens: Tokens, at: int, kind: int) -> bool:
    match tokens.folded(at):
        case "\n":
            return True
        case ".":
            return len(tokens.word(at - 1)) <= _LONGEST_INITIAL and tokens.word(at - 1).istitle()
        case ",":  # only in a list: "Rents, Hotel and Lodging House Rates"
            return bool(_AND.search(tokens, at, kind))
        case "-" | "/" | "'":
            return tokens.is_glued(at)
    ends_word = tokens.is_glued(at) and tokens.is_glued(at - 1) and tokens.folded(at - 1) in ("-", "'")
    return ends_word or bool(at + 1 < kind and _JOINS.at(tokens, at))
