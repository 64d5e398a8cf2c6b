"""The short names that a judgment gives its statutes, in brackets or in a footnote: (hereinafter "the Act")."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from glossator.india.citations.known_statutes import spelling
from glossator.india.citations.provision_numbers import YEAR
from glossator.india.citations.statute_names import ACRONYM, Name
from glossator.india.grammar import rule
from glossator.text.rules import Match
from glossator.text.tokens import Tokens

Alias = tuple[str, int | None]
"""A spelling and a year, so that "the 1989 Act", "the Act of 1989" and "Act, 1989" are one."""

_YEAR_IN_ALIAS = re.compile(rf"(?:\bof )?({YEAR.pattern})")
_ALIAS = """(<statute.around_alias> | NEWLINE | !('(' | ')' | '.') MARK){0,16}+
    alias:(~(')' | '(' | <statute.quote>){0,10}? (<statute.named> | <statute.kind>) '.'? (','? <statute.of>? NUMBER)?
    | acronym:WORD)"""
_CLOSED = "(<statute.around_alias> | '.'){0,8}"
_IN_BRACKETS = rule(
    f"NUMBER? ('(' ~')'{{0,4}} <statute.of> NUMBER ')')? ','? NEWLINE? ('(' | '[') {_ALIAS} {_CLOSED} (')' | ']')"
)
_ANNOUNCED = rule(f"',' &(ANY{{0,4}} <statute.announces_alias>) {_ALIAS} &MARK")
_IN_FOOTNOTE = rule(f"NEWLINE '['? note:NUMBER (']' | '.')? !NEWLINE {_ALIAS} {_CLOSED} &NEWLINE")
_FOOTNOTE = rule("NEWLINE '[' note:NUMBER ']'")
_CALL = rule("(<statute.quote> | ',' | '.')? '['? note:NUMBER")


def alias_of(name: Name) -> Alias:
    return spelling(name.written), name.year


def find_definitions(tokens: Tokens, names: Sequence[Name]) -> Iterator[tuple[Name, Name]]:
    """Each name that is given a short one, with that."""
    notes: defaultdict[str, list[Match]] = defaultdict(list)
    for found in _IN_FOOTNOTE.all(tokens):
        notes[tokens.word(found.start("note"))].append(found)
    # Separate opinions number their footnotes afresh, and then a number does not say which is meant.
    numbered = Counter(tokens.word(found.start("note")) for found in _FOOTNOTE.all(tokens)) if notes else Counter()
    for name in names:
        if name.is_generic:
            continue
        defined = _IN_BRACKETS.at(tokens, name.stop) or _ANNOUNCED.at(tokens, name.stop)
        if not defined and len(notes.get(note := _note_called(tokens, name), ())) == 1 and numbered[note] <= 1:
            [defined] = notes[note]
        if defined and (short := _short_name(tokens, defined)):
            yield name, short


def _note_called(tokens: Tokens, name: Name) -> str:
    call = None if name.note else _CALL.at(tokens, name.stop)
    return tokens.word(call.start("note")) if call else name.note


def _short_name(tokens: Tokens, found: Match) -> Name | None:
    written = tokens.plain(*found.span("alias"))
    if written[0].islower() or (found["acronym"] and not ACRONYM.fullmatch(written)):
        return None
    year = _YEAR_IN_ALIAS.search(written)
    written = _YEAR_IN_ALIAS.sub("", written).strip(" ,")
    return Name(*found.span("alias"), written, int(year[1]) if year else None)
