"""Sentences that say in so many words that a case is overruled, and by whom."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from glossator.india.grammar import rule
from glossator.india.treatment.statements import Statement
from glossator.text.rules import Match
from glossator.text.tokens import Tokens, bounds

_CASE = "QUOTED++"
CASES = f"{_CASE} (!(',' <and> <the>) (MARK | NUMBER | <overruling.joins>){{1,5}} {_CASE}){{0,60}}"
_GAP = "(<overruling.extent> | <overruling.wrong> | ~(QUOTED | ';' | <overruling.another_subject>)){0,28}?"
ADVERBS, _FORUM = "<overruling.adverb>*+", "<overruling.forum>{0,14}"
_VERB = "(<overruling.done> | reversed:<overruling.reversed>)"
_EARLIER, _IT = f"earlier:({CASES})", "it:<overruling.it>"
_BY_LATER = f"{ADVERBS} (<overruling.in_part> ','?)? <overruling.agent> {_FORUM} later:{_CASE}"
_IS_DONE = f"(past:(<overruling.past> | <overruling.by_statute>) | <overruling.now>) {ADVERBS} {_VERB} ({_BY_LATER})?"
_OVERRULED = f"(<overruling.done> | <overruling.doing>) !(<overruling.agent> | ',') {_FORUM} {_EARLIER}"
_ASIDE = "~(QUOTED | ';'){1,70}?"
_SAME_CLAUSE = "~(QUOTED | ';' | <overruling.past> | <overruling.now> | <overruling.denies>){0,24}?"
_AND_THEN = f"~(';' | <overruling.refuses>){{1,20}}? <and> {ADVERBS}"
_WE_OVERRULE = f"<overruling.we> ({_AND_THEN} <overruling.do> | <overruling.any_form>)"
_FORMS = [
    # "A is overruled", "A was overruled in B"
    rule(f"{_EARLIER} {_GAP} {_IS_DONE}"),
    rule(f"{_IT} {ADVERBS} {_IS_DONE}"),
    # "The view in A that … is overruled", "A, which held that …, has been overruled in B"
    rule(f"<overruling.holding> earlier:{_CASE} {_ASIDE} <overruling.now> {ADVERBS} <overruling.done> MARK* $"),
    rule(f"earlier:{_CASE} {_ASIDE} <overruling.past> {ADVERBS} <overruling.done> {_BY_LATER}"),
    # "A (overruled in B)", "A, despite its overruling in B"
    rule(f"{_EARLIER} MARK{{0,3}} {ADVERBS} {_VERB} {_BY_LATER}"),
    rule(f"it:<overruling.its> <overruling.doing> {_BY_LATER}"),
    # "We overrule A", "B overruled A", "This Court overruled A"
    rule(f"{_WE_OVERRULE} ({_IT} !<overruling.agent> | {_GAP} {_EARLIER})"),
    rule(f"later:{_CASE} {_SAME_CLAUSE} {_OVERRULED}"),
    rule(f"past:<overruling.court> <overruling.has>? {ADVERBS} {_OVERRULED}"),
]
_DECLARES = rule(f"<overruling.now> {ADVERBS} <overruling.done> | {_WE_OVERRULE}")
_NEW_SUBJECT, _OBJECTION = rule("<overruling.new_subject>"), rule("<overruling.objection>")
_SUPPOSED, _GOVERNED = rule("<overruling.supposed>"), rule("<overruling.governed>")
_IN_PART, _OF_OVERRULING = rule("<overruling.in_part>"), rule("<overruling.any_form> | <overruling.reversed>")
_SEMICOLON = rule("';'")
_REACH = 2  # sentences back to the case that "it" means
_LEAD_IN = 3  # sentences above a quotation, among which its source is named


@dataclass(frozen=True, slots=True)
class Overruling:
    case: int
    at: int
    """The place of its statement."""
    by: int | Literal["this court"] | None
    """A later case, or None if the text does not say."""
    partial: bool
    is_reversal: bool


def find_overrulings(statements: Sequence[Statement], tokens: Tokens) -> Iterator[Overruling]:
    sources = list(_sources(statements))
    for at, statement in enumerate(statements):
        if not _OF_OVERRULING.search(tokens, *bounds(statement.span)):
            continue
        if not (statement.is_courts or statement.sentence.quoted):
            continue
        partial = is_in_part(statement, tokens)
        for found in (found for form in _FORMS for found in form.all(tokens, *bounds(statement.span))):
            parts = found.groupdict()
            by: int | Literal["this court"] | None = "this court"
            if parts.get("later"):
                by = cases_in(statement, found, "later")[-1]
            elif parts.get("past"):
                by = None
            elif statement.sentence.quoted or is_in_quotation(tokens, statement, found):
                by = sources[at]
            is_reversal = bool(parts.get("reversed"))
            if is_asserted(tokens, statement, found) and (parts.get("later") or not is_reversal):
                cases = (
                    cases_in(statement, found, "earlier")
                    if parts.get("earlier")
                    else _meant(statements, tokens, at, found)
                )
                yield from (Overruling(case, at, by, partial, is_reversal) for case in cases if case != by)


def may_overrule(statements: Sequence[Statement], tokens: Tokens, at: int, case: int) -> bool:
    """It declares some overruling, as in "the said decisions are overruled", and does not set this case apart."""
    statement = statements[at]
    start, stop = bounds(statement.span)
    found = _DECLARES.search(tokens, start, stop)
    if not found or _is_supposed(tokens, start, found.start()):
        return False
    has_subject = statement.cases or "points" in statement.cues.values()
    if _OBJECTION.search(tokens, start if has_subject else statements[max(0, at - 1)].span.start, found.start()):
        return False
    own = [named.span for named in statement.named if named.case == case]
    is_apart = (
        _GOVERNED.before(tokens, span.start, start) or _NEW_SUBJECT.search(tokens, *sorted([span.stop, found.start()]))
        for span in own
    )
    return not own or not all(is_apart)


def is_in_part(statement: Statement, tokens: Tokens) -> bool:
    return bool(_IN_PART.search(tokens, *bounds(statement.span)))


def cases_in(statement: Statement, found: Match, group: str) -> list[int]:
    start, stop = found.span(group)
    return [named.case for named in statement.named if named.span.start < stop and start < named.span.stop]


def _meant(statements: Sequence[Statement], tokens: Tokens, at: int, found: Match) -> list[int]:
    """What "it" or "that decision" stands for, if only one case is at hand. Objections are overruled too."""
    if _OBJECTION.search(tokens, statements[max(0, at - 1)].span.start, found.start("it")):
        return []
    cases = {named.case for named in statements[at].named if named.span.stop <= found.start("it")}
    for earlier in reversed(statements[max(0, at - _REACH) : at]):
        cases = cases or set(earlier.cases)
    return list(cases) if len(cases) == 1 else []


def is_asserted(tokens: Tokens, statement: Statement, found: Match) -> bool:
    start = statement.span.start
    is_subject = not found.groupdict().get("earlier") or found.start("earlier") == found.start()
    is_governed = is_subject and not found.groupdict().get("later") and _GOVERNED.before(tokens, found.start(), start)
    return not (is_governed or _is_supposed(tokens, start, found.start()))


def _is_supposed(tokens: Tokens, start: int, stop: int) -> bool:
    """A condition or a denial reaches only to the end of its clause."""
    clause = max((mark.end() for mark in _SEMICOLON.all(tokens, start, stop)), default=start)
    return bool(_SUPPOSED.search(tokens, clause, stop))


def is_in_quotation(tokens: Tokens, statement: Statement, found: Match) -> bool:
    before = tokens.written(statement.span.start, found.end())
    return before.count("“") > before.count("”") or before.count('"') % 2 == 1


def _sources(statements: Sequence[Statement]) -> Iterator[int | None]:
    """For each statement, the case from which it would be quoted: the only one that the lead-in names."""
    lead_in: list[list[int]] = []
    for statement in statements:
        if not statement.sentence.quoted:
            lead_in = [*lead_in[1 - _LEAD_IN :], statement.cases]
        named = next((cases for cases in reversed(lead_in) if cases), [])
        yield named[0] if len(named) == 1 else None
