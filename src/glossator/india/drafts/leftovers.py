"""What looks like a citation and was not read, so that no draft passes for want of understanding."""

from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence

from glossator.india.grammar import rule
from glossator.text.tokens import Tokens

_FIGURES = "(NUMBER | '(' | ')' | '[' | ']')"
_REPORT = rule(
    f"{_FIGURES}{{0,5}} NUMBER (')' | ']')? <draft.indian_reports> (MARK? WORD? {_FIGURES}{{1,4}})?"
    f" | <draft.indian_reports> MARK? !<draft.pinpoint> WORD? MARK? NUMBER (MARK? WORD? {_FIGURES}{{1,4}})?"
    " | <draft.online> | ('(' | '[') YEAR (')' | ']') NUMBER WORD (WORD | '.'){0,6} NUMBER"
)
_REPORTER = rule("<draft.indian_reports> | <draft.online>")
_VERSUS = rule("WORD MARK{0,2} NEWLINE? word:<draft.versus> NEWLINE? WORD")
_SUPRA = rule("WORD MARK{0,2} <draft.supra> ')'?")
_NUMBER = "<draft.number_sign> NUMBER ('-' NUMBER)? ('/' | <draft.of>) YEAR"
_CASE_NUMBER = rule(f"WORD? <draft.case_kinds> ('(' WORD '.'? ')')? {_NUMBER}")
_RELIES = rule("<draft.relies>")
_OWN_HISTORY = rule("<draft.own_history>")
_PAPER = rule("<draft.papers> <draft.number_sign>? (WORD MARK){0,4} NUMBER (('/' | '-') (NUMBER | WORD)){0,8}")


def unread(tokens: Tokens, read: Container[int], sentences: Sequence[range], cases: Sequence[range]) -> list[range]:
    """`read` has the tokens of all that was understood. The spans are in order, and do not overlap."""
    found = [*_reports(tokens, read), *_names(tokens, read), *_case_numbers(tokens, sentences, cases)]
    spans: list[range] = []
    for span in sorted(found, key=lambda span: span.start):
        if spans and span.start <= spans[-1].stop:
            span = range(spans[-1].start, max(span.stop, spans.pop().stop))
        spans.append(span)
    return spans


def papers(tokens: Tokens) -> Iterator[range]:
    """Notifications and circulars, by their numbers."""
    return (range(*found.span()) for found in _PAPER.all(tokens) if tokens.word(found.start())[0].isupper())


def _reports(tokens: Tokens, read: Container[int]) -> Iterator[range]:
    for found in _REPORT.all(tokens):
        name = _REPORTER.search(tokens, *found.span())
        # "Air" and "scale" are words too.
        is_report = not name or tokens.word(name.start())[:3].isupper() or len(name[0]) > 1
        if is_report and (name.start() if name else found.end() - 1) not in read:
            yield range(*found.span())


def _names(tokens: Tokens, read: Container[int]) -> Iterator[range]:
    for found in _SUPRA.all(tokens):
        if (
            found.start() not in read
            and tokens.word(found.start())[0].isupper()
            and not _RELIES.at(tokens, found.start())
        ):
            yield range(*found.span())
    for found in _VERSUS.all(tokens):
        at = found.start("word")
        is_initial_or_item = tokens.word(at) == "V" or (tokens.word(at - 1) == "(" and tokens.folded(at) == "v")
        is_item = tokens.opens_line(at) and not tokens.opens_line(found.end("word") + 1)
        is_prose = len(tokens.word(at)) > len("vrs") and tokens.written(*found.span()).islower()  # "cost versus risk"
        if at not in read and found.start() not in read and not (is_initial_or_item or is_item or is_prose):
            yield range(*found.span())


def _case_numbers(tokens: Tokens, sentences: Sequence[range], cases: Sequence[range]) -> Iterator[range]:
    """A judgment that is relied on by its number alone. Other numbers are the history of the draft's own matter."""
    starts = [case.start for case in cases]
    for sentence in sentences:
        span = sentence.start, sentence.stop
        names_case = bisect_left(starts, sentence.start) < bisect_left(starts, sentence.stop)
        if not names_case and _RELIES.search(tokens, *span) and not _OWN_HISTORY.search(tokens, *span):
            yield from (range(*found.span()) for found in _CASE_NUMBER.all(tokens, *span))
