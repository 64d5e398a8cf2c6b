"""Provisions as contracts cite them: "k2 Đ32", "Điều 111.1.d", "Article 36(2)(a)", "Clauses 1 and 3, Article 167".

Each is put into the words of a law, which the grammar of citations then reads.
"""

import re
from collections.abc import Iterator

from glossator.text.rules import Match
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.runs import Run, cited_in, find_runs
from glossator.vietnam.grammar import LEXICON, loose_rule, rule
from glossator.vietnam.structure.labels import UNIT, unit_named
from glossator.vietnam.structure.provisions import WORDS, Unit

_ENGLISH_UNIT = LEXICON.table("english.units")
_SHORT_UNIT = LEXICON.table("contracts.short_units")
_ANY_UNIT = rule("<english.units> | <contracts.short_units> '.'? NUMBER | <units> | MARK NUMBER")
_BEFORE_LABEL = loose_rule("(<ordinal_sign> | <from>)?")
_JOINT = loose_rule(
    "('(' (WORD | ','){2,15} ')')? (range:(<to> | <english.to> | <contracts.range_joints> | '-' MARK?)"
    " | and:(','? (<contracts.list_joints> | <and_or> | <english.and> | '&' | '/')) | comma:',' | <english.of>)"
)
_FORMAL_JOINT = rule("<to> | '-' | ','? <and_or> | ','")
_LABEL = re.compile(
    r"(?P<number>\d{1,4}(?!\d)[a-zđ]?)"
    r"(?:(?:\.| ?\()(?P<clause>\d{1,2}[a-z]?)\)?)?(?:(?:\.| ?\()(?P<point>[a-zđ])\b\)?)?"
    r"(?![\w%]|/\d{4}|/\d\d?/\d{4}|/\D)|\(?(?P<letter>[a-zđ])\b\)?|(?P<roman>[IVXL]{1,7})\b"
)
_MOST_LABELS = 300


def runs_in(tokens: Tokens) -> list[Run]:
    free = list(_free_runs(tokens))
    taken = {at for run in free for at in range(run.start, run.stop)}
    formal = (run for run in find_runs(tokens, 0, len(tokens)) if taken.isdisjoint(range(run.start, run.stop)))
    return sorted([*free, *formal], key=lambda run: run.start)


def _free_runs(tokens: Tokens) -> Iterator[Run]:
    stop = 0
    for start in _ANY_UNIT.starts(tokens):
        if start >= stop and (run := _read(tokens, start)):
            stop = run.stop
            yield run


def _unit_at(tokens: Tokens, at: int) -> tuple[Unit, int, bool] | None:
    """Also its end, and whether a law would write it so."""
    if tokens.word(at) == "§":
        return Unit.ARTICLE, at + 1, False
    if found := UNIT.at(tokens, at):
        label = _BEFORE_LABEL.after(tokens, found.end())
        return unit_named(found.lastgroup), label, label == found.end()
    found = _SHORT_UNIT.at(tokens, at) if not tokens.word(at - 1).isdecimal() or not tokens.is_glued(at) else None
    if found and (tokens.is_glued(found.end()) or tokens.word(at).isupper()):
        return unit_named(found.lastgroup), found.end() + (tokens.word(found.end()) == "."), False
    found = _ENGLISH_UNIT.at(tokens, at)
    return (unit_named(found.lastgroup), found.end(), False) if found else None


def _read(tokens: Tokens, start: int) -> Run | None:
    """None too for a run that is in the words of a law already."""
    words: list[str] = []
    at, stop, unit, joint = start, start, None, ""
    is_formal = is_plain = True
    while len(words) < _MOST_LABELS:
        if named := _unit_at(tokens, at):
            unit, at = named[:2]
        label = tokens.read(_LABEL, at, len(tokens)) if unit is not None and (named or joint) else None
        if unit is None or not label or not (phrase := _phrase(unit, label[0], is_first=bool(named))):
            break
        words += [joint, phrase]
        is_formal &= is_plain and (not named or named[2]) and not (label[0]["clause"] or label[0]["point"])
        at = stop = label[1]
        link = _JOINT.at(tokens, at)
        joint = _in_words(link) if link else ""
        is_plain = not link or bool(_FORMAL_JOINT.fills(tokens, *link.span()))
        at = link.end() if link else at
    return None if is_formal else Run(start, stop, tuple(cited_in(" ".join(words))))


def _in_words(joint: Match) -> str:
    names = {"range": "to", "and": "and"}
    return next(
        (LEXICON.phrases(entry)[0] for group, entry in names.items() if joint[group]), "," * bool(joint["comma"])
    )


def _phrase(unit: Unit, label: re.Match[str], is_first: bool) -> str | None:
    if label["roman"]:
        return f"{WORDS[unit]} {label['roman']}" if unit < Unit.ARTICLE else None
    if label["letter"]:
        is_point = unit == Unit.POINT or (unit == Unit.CLAUSE and is_first)
        return f"{WORDS[Unit.POINT]} {label['letter']}" if is_point else None
    if label["clause"] and unit == Unit.CLAUSE:  # "Clause 7.2"
        unit = Unit.ARTICLE
    parts = {Unit.POINT: label["point"], Unit.CLAUSE: label["clause"], unit: label["number"]}
    return " ".join(f"{WORDS[part]} {value}" for part, value in parts.items() if value)
