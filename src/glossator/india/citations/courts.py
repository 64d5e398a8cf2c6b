"""The court and the bench that decided a case, where its citations or the words round its name settle them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from glossator.document import Document
from glossator.india.citations.clues import is_quoted
from glossator.india.citations.coreference import Case, Mention
from glossator.india.grammar import LEXICON, rule, tokenize
from glossator.text.rules import Match
from glossator.text.tokens import Tokens

THIS_COURT = "this court"

_HIGH_COURT = "(<court.places> <court.high> | <court.high> <court.seat> <court.places> (<at> CAPITAL{1,2})?)"
_COURT = f"(<court.this> | <court.named> | {_HIGH_COURT})"
_SIZE = "(<bench.numbers> | NUMBER)"
_BENCH = (
    f"({_SIZE} '-'? <bench.judges> '''? (<bench.kinds> | <bench.bench>)"
    f" | (<bench.kinds> | <bench.bench>) <of> {_SIZE} <bench.judges> | <bench.kinds>)"
)
_THE = "<court.article>? <court.honourable>?"
_FORUM = f"({_BENCH} (<court.ruling>? <of> {_THE} ({_COURT} | <court.high>))? | {_COURT})"
_BEFORE = rule(
    f"{_FORUM} <court.ruling>? <court.speaks>{{0,4}} <court.in_case> (':' | '-' | '\"' | ''' | NEWLINE){{0,3}}"
)
_AFTER = rule(f"(!('.' CAPITAL) !';' MARK | NUMBER){{0,5}}+ (where:<court.where>)? ','? {_THE} {_FORUM}")
_LABEL = rule(f"','? ('(' | '[') {_BENCH} (')' | ']')")
_IN = rule("<court.in_case>")
_OPENS_CLAUSE = rule("NEWLINE | '.' | ',' | ';' | '\"' | ')'")
_IN_LIST = rule("(MARK | NUMBER){0,5} <and>? <court.in_case>? NEWLINE? ('('? (NUMBER | WORD) (')' | '.'))?")
_THIS, _IS_HIGH_COURT = rule("<court.this>"), rule(_HIGH_COURT)
_NAMED, _PLACES = LEXICON.table("court.named"), LEXICON.table("court.places")
_KINDS, _NUMBERS = LEXICON.table("bench.kinds"), LEXICON.table("bench.numbers")
_COUNTED = rule(f"size:{_SIZE} '-'? <bench.judges>")
_CROWN = re.compile(r"(?:R\.?|Regina) v\. ")
_SUPREME_COURT = "Supreme Court of India"
_LONGEST_FORUM = 32  # tokens
_LARGEST_BENCH = 13


class _Bench(NamedTuple):
    judges: int
    is_exact: bool


def court_name(written: str) -> str:
    """One name for each court: "High Court of Delhi at New Delhi" is the "Delhi High Court"."""
    tokens = tokenize(f"the {written}")
    return _named_court(tokens, 0, len(tokens)) or written


def set_courts(document: Document, tokens: Tokens, mentions: Sequence[Mention]) -> None:
    own = court_name(document.identity.court) if document.identity.court else THIS_COURT
    courts: defaultdict[Case, set[str]] = defaultdict(set)
    benches: defaultdict[Case, set[_Bench]] = defaultdict(set)
    stop, inherited = 0, None
    for mention in mentions:
        before = _BEFORE.before(tokens, mention.start, max(stop, mention.start - _LONGEST_FORUM))
        after = None if before else _forum_after(tokens, mention)
        court = inherited if _IN_LIST.fills(tokens, stop, mention.start) else None
        for words in filter(None, [before, after, _LABEL.at(tokens, mention.stop)]):
            court = _named_court(tokens, *words.span()) or court
            # In a quotation, "this Court" is whichever is quoted.
            if _THIS.search(tokens, *words.span()) and not is_quoted(document, tokens.starts[mention.start]):
                court = own
            if bench := _bench(tokens, *words.span()):
                benches[mention.case.root].add(bench)
        if court:
            courts[mention.case.root].add(court)
        stop, inherited = mention.stop, None if after else court
    for case in {mention.case.root for mention in mentions}:
        cited = {citation.court for citation in case.citations.values() if citation.court}
        if _CROWN.match(case.name or ""):
            cited.discard(_SUPREME_COURT)  # Canada has an SCR too
        named = cited or courts[case] - {THIS_COURT} or courts[case]
        case.court = next(iter(named)) if len(named) == 1 else None
        # Where the words name another court than the citation, their bench is that of the court below.
        case.bench = _agreed(benches[case]) if courts[case] <= {case.court, THIS_COURT} else None


def _forum_after(tokens: Tokens, mention: Mention) -> Match | None:
    """ "In Kapoor, a Full Bench held", or "Kapoor, where this Court held"."""
    found = _AFTER.at(tokens, mention.stop)
    if not found or found["where"]:
        return found
    opening = _IN.before(tokens, mention.start)
    return found if opening and (opening.start() == 0 or _OPENS_CLAUSE.before(tokens, opening.start())) else None


def _named_court(tokens: Tokens, start: int, stop: int) -> str | None:
    if (high := _IS_HIGH_COURT.search(tokens, start, stop)) and (place := _PLACES.search(tokens, *high.span())):
        return f"{place.lastgroup} High Court".replace("_", " ")
    named = _NAMED.search(tokens, start, stop)
    return named and str(named.lastgroup).replace("_", " ")


def _bench(tokens: Tokens, start: int, stop: int) -> _Bench | None:
    if counted := _COUNTED.search(tokens, start, stop):
        spelt = _NUMBERS.at(tokens, counted.start())
        digits = str(spelt.lastgroup).removeprefix("of_") if spelt else tokens.word(counted.start())
        return _Bench(int(digits), is_exact=True) if len(digits) <= 2 and 0 < int(digits) <= _LARGEST_BENCH else None
    kind = _KINDS.search(tokens, start, stop)
    return kind and _Bench(int(str(kind.lastgroup).removeprefix("of_")), is_exact=False)


def _agreed(benches: set[_Bench]) -> int | None:
    """ "A Constitution Bench" and "a Bench of seven Judges" agree on seven."""
    sizes = {bench.judges for bench in benches if bench.is_exact} or {bench.judges for bench in benches}
    return max(sizes) if len(sizes) == 1 and max(sizes) >= max(bench.judges for bench in benches) else None
