"""The first party's name among one side's lines, without the parentage, address and agent that follow it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from glossator.india.grammar import rule, tokenize
from glossator.india.title.lines import Line
from glossator.text.tokens import Tokens

_SERIAL = rule(
    "(!'(' MARK)* (<case.letter> '-' &NUMBER)?"
    " ('('? NUMBER ('.' | ')' | ']' | ',' | '-')+ | NUMBER &CAPITAL)? (!'(' MARK)*"
)
_NEXT_PARTY = rule("'('? NUMBER ('.' | ')' | ']') !NUMBER | <case.letter> '-' NUMBER")
_PARTICULARS = rule("'('? (<title.particulars> | <title.appearance> &':') | '…'")
_HAS_PARTICULARS = rule("<title.particulars>")
_ADDRESS = rule("<title.address> | <title.number_sign> NUMBER")
_STARTS_ADDRESS = rule("~','* (<title.address> | NUMBER)")
_NEXT_IN_LINE = rule("'('? NUMBER ('.' | ')' | ']') CAPITAL")
_HOUSE_NUMBER = rule("(<title.address> MARK?)? <title.number_sign> MARK? NUMBER | NUMBER ('/' | ',')")
_POSTCODE = re.compile(r"(?<!\d)\d{3} ?\d{3}(?!\d)")
_AGENT = rule("('(' | '[')? <title.represented> (heirs:('.'? <title.heirs>))?")
_OTHERS = rule("('&' | <and>) <case.others> (MARK? <case.others>)*")
_COMMA = rule("',' !(MARK* (<title.continuation> | <case.company> | <title.represented> | <and> <case.others>))")
_UNFINISHED = rule("<title.unfinished>")
_CONTINUES = rule("<title.continuation>")
_ENDS_A_BODY = rule("(WORD | '.' | '&' | '(' | ')'){0,6}? <title.body> MARK* (<title.continuation> | $)")
_COMPLETE = rule("(<case.company> | <case.others>) '.'? | ','")
_OFFICE = rule("<title.office>")
_STATE = rule("<title.state> MARK*")
_VERB = rule("<title.verb> | <title.appearing>")
_ASIDE = rule("'(' | '['")
_ABBREVIATED = rule("(<case.abbreviated> | <case.letter>) '.' | <case.others>")
_MOST_LINES, _LONGEST_NAME = 6, 250


def first_name(tokens: Tokens, block: Sequence[Line], *, is_subject: bool = False) -> str | None:
    """Where the court gives no address it has styled the name itself, and all its lines are kept."""
    if not block:
        return None
    lines = [block[0], *takewhile(lambda line: not _NEXT_PARTY.at(tokens, line.start), block[1:])]
    is_styled = is_subject or not _has_address(tokens, lines)
    name = tokenize(" ".join(tokens.plain(*span) for span in _spans(tokens, lines, is_styled)))
    end = len(name) - 1
    start = _SERIAL.after(name, 0, end)
    stop = end if is_subject else _end_of_name(name, start, end, is_styled)
    written = _trimmed(name.plain(start, stop))
    if not _OTHERS.search(name, start, stop) and (others := _OTHERS.search(tokens, lines[0].start, lines[-1].stop)):
        written += f" {tokens.plain(*others.span())}"
    is_name = any(map(str.isalpha, written)) and len(written) < _LONGEST_NAME and not _VERB.search(name, start, stop)
    return written if is_name else None


def _has_address(tokens: Tokens, lines: Sequence[Line]) -> bool:
    words = [line for line in lines if line.kind == "words"]
    start, stop = lines[0].start, (words or lines)[-1].stop
    return bool(
        len(words) > _MOST_LINES
        or _HAS_PARTICULARS.search(tokens, start, stop)
        or _POSTCODE.search(tokens.written(start, stop))
        or _ADDRESS.search(tokens, lines[0].stop, stop)
        or _HOUSE_NUMBER.search(tokens, start + 1, stop)
    )


def _spans(tokens: Tokens, lines: Sequence[Line], is_styled: bool) -> list[tuple[int, int]]:
    """A label in the margin may fall in the middle of a name."""
    spans = [_without_leader(tokens, lines[0])]
    for line in lines[1:]:
        if line.kind != "words":
            is_styled = False
        elif _VERB.search(tokens, line.start, line.stop):
            break
        elif (is_styled and not _is_remark(tokens, line, spans[-1])) or _runs_on(tokens, spans[-1], line):
            spans.append(_without_leader(tokens, line))
        else:
            break
    return spans


def _without_leader(tokens: Tokens, line: Line) -> tuple[int, int]:
    stop = line.stop
    while tokens.word(stop - 1) == "…":
        stop -= 1
    return line.start, stop


def _is_remark(tokens: Tokens, line: Line, above: tuple[int, int]) -> bool:
    return bool(_ASIDE.at(tokens, line.start) and _COMPLETE.before(tokens, above[1], above[0]))


def _runs_on(tokens: Tokens, above: tuple[int, int], line: Line) -> bool:
    start, stop = above
    if _UNFINISHED.before(tokens, stop, start) or _CONTINUES.at(tokens, line.start, line.stop):
        return True
    if _STARTS_ADDRESS.at(tokens, line.start, line.stop) or _HAS_PARTICULARS.at(tokens, line.start):
        return False
    if _OFFICE.before(tokens, stop - (tokens.word(stop - 1) == ","), start):
        return True
    return not _COMPLETE.before(tokens, stop, start) and bool(_ENDS_A_BODY.at(tokens, line.start, line.stop))


def _end_of_name(name: Tokens, start: int, stop: int, is_styled: bool) -> int:
    if others := _OTHERS.search(name, start, stop):
        stop = others.end()
    for end in (_PARTICULARS, _HOUSE_NUMBER, _NEXT_IN_LINE):
        if found := end.search(name, start + 1, stop):
            stop = found.start()
    # The heirs of a dead party are a part of the name, and so is the officer through whom "the State" acts.
    agents = (agent.start() for agent in _AGENT.all(name, start + 1, stop) if not agent["heirs"])
    stop = next((at for at in agents if not _STATE.fills(name, start, at)), stop)
    if is_styled and not _AGENT.search(name, start + 1, stop):
        return stop
    commas = (comma.start() for comma in _COMMA.all(name, start, stop))
    ends = (at for at in commas if not _OFFICE.before(name, at, start) or _STARTS_ADDRESS.at(name, at + 1, stop))
    return next(ends, stop)


def _trimmed(name: str) -> str:
    """A stop stays only after an abbreviation, and a bracket only with its fellow."""
    if name.count("(") > name.count(")"):
        name = name[: name.rindex("(")]
    if name.count(")") > name.count("("):
        name = name[: name.rindex(")")]
    name = name.rstrip(" ,;:-–—/[&")
    tokens = tokenize(name)
    return name.removesuffix(".").rstrip() if not _ABBREVIATED.before(tokens, len(tokens) - 1) else name
