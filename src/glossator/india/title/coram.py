"""The judges who sat, and whether the text shows them all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from glossator.india.grammar import rule, tokenize
from glossator.india.structure.deliveries import find_deliveries
from glossator.india.structure.judges import OFFICE, PERSON, find_signatures, listed, name_at, once_each
from glossator.india.title.lines import Line, Title
from glossator.text.tokens import Tokens

_COURTESY = "(<judge.courtesy> | <judge.honourable> | <the> | MARK | NEWLINE)*+"
_ENDS = "&('.'? (!('.' | '-' | ''') MARK | '-' | NUMBER | <judge.no_name> | <judge.courtesy> | NEWLINE | $))"
_JUSTICE = rule(
    f"(<judge.justice> | <judge.honourable>) {_COURTESY} name:{PERSON} ({OFFICE} {_ENDS} | {_ENDS})"
    f" | chief:<judge.chief> !({_COURTESY} {PERSON})"
)
_CORAM = rule("MARK* <judge.coram> MARK*")
_PRESIDING = rule(f"{_COURTESY} name:{PERSON} {_ENDS}")
_COURT_OF = rule(
    f"(MARK | NUMBER)* <title.court.of> (<judge.courtesy>+ | !(WORD '.'? <judge.no_name>)) name:{PERSON} {_ENDS}"
)
_OFFICE = rule(f"{OFFICE} !{PERSON}")
_MEMBER = rule(f"<judge.courtesy> name:{PERSON} (',' | '(') WORD? MARK? <judge.member>")
_PRESIDES = rule("<judge.trial> | <judge.presides>")
_NAME_FOLLOWS = rule("<judge.justice> | <judge.courtesy>")
_GOES_ON = rule("',' | '&' | <and>")
_LISTED = rule("<judge.listed>")
_SIGNED = rule(f"('(' | '[' | NEWLINE | <judge.office>) {_COURTESY} name:{PERSON} ',' <judge.office> !<case.prose>")
_SURNAME_FIRST = rule("WORD+ ',' (<case.letter> '.'?)+ ('(' ANY*)?")
_REMARK = re.compile(r"\([^)]*\)?")
_SURNAME_LAST = re.compile(
    r"(?P<surname>[^\W\d][^,]{0,40}?)(?:(?:,| (?=(?:[A-Z]\.)+ ?$))(?P<given>[^,]{0,40}?)(?= [^\s,]+,| ?$)| ?$)"
)
_CORAM_LINES, _CLOSING_LINES, _CLOSING_WIDTH = 5, 5, 200


@dataclass(frozen=True, slots=True)
class Coram:
    judges: tuple[str, ...] = ()
    size: int | None = None


def read_coram(title: Title, text: str, body_start: int, *, may_sit_singly: bool) -> Coram:
    """`text` ends with the signatures. One name alone may be only the author's."""
    sitting, has_unnamed = _sitting(title)
    if blocks := find_signatures(text, body_start, len(text)):
        judges = once_each([*(name for block in blocks for name in block.names), *sitting])
        size = max(len(judges), *(block.lines for block in blocks))
        return Coram(tuple(judges), size if size > 1 or may_sit_singly else None)
    if sitting or has_unnamed:
        judges = once_each([*sitting, *(_signed_below(text) if has_unnamed else ())])
        return Coram(tuple(judges), max(len(judges), len(sitting) + has_unnamed))
    judges = once_each(_signed_below(text) if may_sit_singly else ()) or _reported(title)
    if len(judges) > 1:
        return Coram(tuple(judges), len(judges))
    deliveries = find_deliveries(text, body_start)
    noted = once_each(name for delivery in deliveries for name in (delivery.author, *delivery.joined))
    is_whole = len(noted) > 1 and not any(delivery.of_whole_court for delivery in deliveries)
    return Coram(tuple(noted if len(noted) > len(judges) else judges), len(noted) if is_whole else None)


def _sitting(title: Title) -> tuple[list[str], bool]:
    """Those that the court's own title names, and whether it calls another only "the Chief Justice"."""
    tokens, names, has_unnamed = title.tokens, [], False
    for place, line in enumerate(title.lines):
        lines = title.lines[place : place + _CORAM_LINES]
        if line.kind == "court" and (officer := _COURT_OF.at(tokens, line.start, line.stop)):
            names.append(name_at(tokens, *officer.span("name")))
        elif line.kind == "judge" and not _LISTED.at(tokens, line.start) and not _is_party(lines[1:2]):
            stop = lines[:2][-1].stop if _NAME_FOLLOWS.before(tokens, line.stop, line.start) else line.stop
            justices = [found for found in _JUSTICE.all(tokens, line.start, stop) if found.start() < line.stop]
            names += [name_at(tokens, *found.span("name")) for found in justices if found["name"]]
            has_unnamed |= bool(justices) and not any(found["name"] for found in justices)
            if not justices and (coram := _CORAM.at(tokens, line.start, line.stop)):
                names += _after_coram(tokens, coram.end(), lines)
    return once_each(names), has_unnamed


def _is_party(below: Sequence[Line]) -> bool:
    return any(line.kind in ("petitioner", "respondent") for line in below)


def _after_coram(tokens: Tokens, start: int, lines: Sequence[Line]) -> list[str]:
    """ "CORAM: A. Rao & B. Sen, JJ.", a tribunal's members, or a magistrate's "Present: Sri A. Rao, LL.B."."""
    stop = lines[0].stop
    for line in takewhile(lambda line: line.kind in ("judge", "words", "and"), lines[1:]):
        if start == stop or line.kind == "and" or _GOES_ON.before(tokens, stop):
            stop = line.stop
    if _JUSTICE.search(tokens, start, stop):
        return []
    if offices := list(_OFFICE.all(tokens, start, stop)):
        return [name for _, name in listed(tokens, start, offices[-1].end())]
    if members := list(_MEMBER.all(tokens, start, stop)):
        return [name_at(tokens, *member.span("name")) for member in members]
    # Counsel too are "present".
    officer = _PRESIDING.at(tokens, start, stop)
    is_judge = officer and _PRESIDES.search(tokens, lines[0].start, lines[:3][-1].stop)
    return [name_at(tokens, *officer.span("name"))] if officer and is_judge else []


def _signed_below(text: str) -> Iterator[str]:
    """A High Court's judges sign as "(A. Rao, J.)", with no dotted line."""
    lines = text.rstrip().rsplit("\n", _CLOSING_LINES)[1:]
    tokens = tokenize("".join(f"\n{line[-_CLOSING_WIDTH:]}" for line in lines))
    at = 0
    while found := _SIGNED.search(tokens, at):
        yield name_at(tokens, *found.span("name"))
        at = found.end("name")


def _reported(title: Title) -> list[str]:
    """A reporter's "Bench:". The Supreme Court's archive repeats it, and gives one judge a line, surname first."""
    tokens = title.tokens
    heads = [place for place, line in enumerate(title.lines) if _LISTED.at(tokens, line.start)]
    if not heads:
        return []
    head, *below = title.lines[heads[-1] :]
    start = _LISTED.after(tokens, head.start)
    if start < head.stop:
        return once_each(name for _, name in listed(tokens, start, head.stop))
    lines = list(takewhile(lambda line: line.kind in ("words", "judge", "and"), below))
    if len(heads) == 1 and len(lines) == 1 and not _SURNAME_FIRST.fills(tokens, lines[0].start, lines[0].stop):
        return once_each(name for _, name in listed(tokens, lines[0].start, lines[0].stop))
    return once_each(name for line in lines for name in _turned_round(tokens.plain(line.start, line.stop)))


def _turned_round(line: str) -> Iterator[str]:
    """ "RAO, ASHA (J)" and "RAO A.B." have the given names last. Two such lines may have run together."""
    for name in _SURNAME_LAST.finditer(_REMARK.sub("", line)):
        yield " ".join(f"{name['given'] or ''} {name['surname']}".split())
