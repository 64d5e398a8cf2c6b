"""Give each name the citations that stand with it, or in the footnote that it calls."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from glossator.document import Footnote
from glossator.india.citations.clues import Clues
from glossator.india.citations.coreference import MOST_PARALLEL, Case, Mention, may_be_parallel
from glossator.india.citations.extents import INTRODUCED, LONGEST_NAME, SHORT_NAME
from glossator.india.citations.parties import read_party
from glossator.india.citations.pinpoints import read_pinpoint
from glossator.india.citations.reports import Citation
from glossator.india.citations.short_forms import MARKER
from glossator.india.grammar import rule
from glossator.text.rules import Match
from glossator.text.tokens import Tokens

_CLOSES = "('.' | ')' | ']'){0,2}"
_EQUATED = rule(f"{_CLOSES} ('(' CAPITAL ')')? (':' | '=') NEWLINE? ('(' | '[')?")
_LISTED = rule(f"{_CLOSES} ('(' CAPITAL ')')? (';' | ',' | '/')? (<and> | <report.equivalent>)? ('(' | '[')?")
_MARKS = "(',' | '.' | ':' | '-' | '(' | '[' | ')' | '\"' | ''' | NEWLINE)"
_TO_CITATION = rule(
    f"(','? '(' NUMBER ')')? ({_MARKS} | <case.possessive>? <case.case> | <report.reported> | <report.decided>"
    " | <case.proceeding> | ('(' | '[')? <case.supra> | <in> &$){0,8} (';' ('(' | '[')?)?"
)
_TO_NAME = rule("(')' | ']')? ('(' | '[' | '-' | ','? <case.introduces>)? '\"'?")
_AFTER_SHORT_NAME = rule("(case:(<case.possessive>? <case.case>))? ','? (<report.reported> | '(' | '[')?")
_CALL = rule("'.'? ','? '(' label:NUMBER ')' | ('.' | ',' | NEWLINE)? bare:NUMBER")
_ENDS_CALL = rule("',' | ';' | '(' !NUMBER | !CAPITAL <case.prose>")
_NOTE_LABEL = rule("'(' NUMBER ')' | '[' NUMBER ']' | NUMBER '.'? '('?")
_OPENS_NOTE = rule("'['? ANY ']'? ('.' | '(' | '[' | <report.reported>){0,2}")
_BEFORE_CALL = rule("(MARK | <case.possessive> | <case.decision> | <case.supra> | <case.others>){0,6}")
_AND = rule("<and> !<case.others>")
_PAGE = 900  # tokens: the farthest that a note printed at the foot of a page is from its call


def read_reports(tokens: Tokens, citations: Sequence[tuple[range, Citation]]) -> list[Mention]:
    """Each run of parallel citations, as a mention without a name."""
    reports: list[Mention] = []
    for span, citation in citations:
        if not (reports and _goes_on(tokens, reports[-1], span.start, citation)):
            reports.append(Mention(span.start, span.stop, Case()))
        report = reports[-1]
        report.case.citations[citation.normal] = citation
        pinpoint, report.stop = read_pinpoint(tokens, span.stop, citation)
        report.pinpoint = report.pinpoint or pinpoint
    return reports


def _goes_on(tokens: Tokens, report: Mention, start: int, citation: Citation) -> bool:
    others = report.case.citations.values()
    return len(others) < MOST_PARALLEL and bool(
        _EQUATED.fills(tokens, report.stop, start)
        or (_LISTED.fills(tokens, report.stop, start) and may_be_parallel(others, citation))
    )


def attach(tokens: Tokens, names: Sequence[Mention], reports: Sequence[Mention]) -> Iterator[Mention]:
    """Names with their reports, and the reports that are left. A report follows its name, or else leads it."""
    items = sorted([*names, *reports], key=lambda item: item.start)

    def leads(at: int) -> bool:
        report, name = items[at], items[at + 1] if at + 1 < len(items) else None
        return bool(not report.name and name and name.name and _TO_NAME.fills(tokens, report.stop, name.start))

    def is_cited(at: int) -> bool:
        name, report = items[at], items[at + 1] if at + 1 < len(items) else None
        return bool(name.name and report and not report.name and _TO_CITATION.fills(tokens, name.stop, report.start))

    at = 0
    while at < len(items):
        item = items[at]
        led = leads(at) and (not is_cited(at + 1) or leads(at + 2))
        if led or is_cited(at):
            name, report = (items[at + 1], item) if led else (item, items[at + 1])
            name.case.absorb(report.case)
            item = Mention(item.start, items[at + 1].stop, name.case, name.name, pinpoint=report.pinpoint)
            at += 1
        at += 1
        yield item


def name_reports(tokens: Tokens, mentions: Sequence[Mention], start: int, clues: Clues) -> None:
    """Give a nameless report the short name before it: "in Hanumant's case [AIR 1952 SC 343]"."""
    for mention in mentions:
        gap = None if mention.name else _AFTER_SHORT_NAME.before(tokens, mention.start, start)
        name = gap and _name_before(tokens, gap.start(), start)
        if gap and name:
            written = tokens.plain(*name.span())
            party = read_party(written)
            is_case = gap["case"] or clues.precedent_at(name.start()) or INTRODUCED.before(tokens, name.start())
            if gap["case"] or (is_case and (party.is_distinctive or not party.is_institution)):
                mention.start, mention.short = name.start(), True
                mention.name = mention.case.name = written
        start = mention.stop


def _name_before(tokens: Tokens, stop: int, limit: int) -> Match | None:
    """In "Kapoor and Dinesh Lal", what follows belongs to the second."""
    name = SHORT_NAME.before(tokens, stop, max(limit, stop - LONGEST_NAME))
    seam = name and _AND.search(tokens, *name.span())
    if name and seam and not read_party(tokens.plain(*name.span())).is_institution:
        return SHORT_NAME.before(tokens, stop, seam.end()) or name
    return name


def join_footnotes(tokens: Tokens, mentions: Sequence[Mention], footnotes: Sequence[Footnote]) -> Iterator[Mention]:
    """A case is often named in the body and cited in the note that it calls. Yields the short names that call one."""
    starts = [mention.start for mention in mentions]
    for note in footnotes:
        opening = tokens.index(note.start)
        first = bisect_left(starts, opening)
        if note.anchor is None or first == len(starts) or not _OPENS_NOTE.fills(tokens, opening, starts[first]):
            continue
        cited, call = mentions[first], tokens.index(note.anchor)
        caller = mentions[at] if (at := bisect_right(starts, call - 1) - 1) >= 0 else None
        if cited.name:
            continue
        if caller and (call <= caller.stop or _BEFORE_CALL.fills(tokens, caller.stop, call)):
            if caller.case.admits(cited.case):
                caller.case.absorb(cited.case)
            continue
        limit = max(caller.stop if caller else 0, call - LONGEST_NAME)
        gap = _BEFORE_CALL.before(tokens, call, limit)
        name = gap and _name_before(tokens, gap.start(), limit)
        if name and read_party(written := tokens.plain(*name.span())).is_distinctive:
            cited.case.absorb(Case(written))
            yield Mention(name.start(), MARKER.after(tokens, name.end()), cited.case, written, short=True)


def join_printed_notes(tokens: Tokens, mentions: Sequence[Mention]) -> None:
    """The same for notes left in the text, as in old reports: "Rao v. State(1) … (1) [1959] S.C.R. 63"."""
    callers: dict[str, Mention] = {}
    stop = 0
    for mention in mentions:
        if mention.name:
            call = _CALL.at(tokens, mention.stop)
            if call and (call["label"] or tokens.is_glued(call.start("bare")) or _ENDS_CALL.at(tokens, call.end())):
                callers[tokens.word(max(call.start("label"), call.start("bare")))] = mention
        elif label := _NOTE_LABEL.before(tokens, mention.start, stop):
            number = next(filter(str.isdecimal, tokens.words(*label.span())))
            caller = callers.pop(number, None)
            is_footnote = tokens.word(label.start()) == "[" and tokens.opens_line(label.start())  # moved to the end
            if caller and (is_footnote or mention.start - caller.stop < _PAGE) and not caller.case.root.citations:
                caller.case.absorb(mention.case)
        stop = mention.stop
