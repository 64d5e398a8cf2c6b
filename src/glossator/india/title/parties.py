"""Which lines of a cause title give the first petitioner, and which the first respondent."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from glossator.india.grammar import rule
from glossator.india.title.lines import Line, Title
from glossator.india.title.names import first_name
from glossator.text.tokens import Tokens

Names = tuple[str | None, str | None]

_LABELS = ("petitioner", "respondent")
_PARTICULARS = rule("<title.particulars> | <title.represented> <case.article>")
_STATE = rule("<title.state> ('(' WORD ')')?")
_CHARGED = rule("<title.charged>")
_FIRST = rule("NUMBER ('.' | ')' | ']')")
_NO_PARTY = rule("'…'? ('(' | '[') ANY* | (MARK | NUMBER)*+ WORD MARK*+ NUMBER (MARK | NUMBER)*+")
_OF_THE_COURT = rule("<judge.trial> | <title.court.premises>")


def read_parties(title: Title) -> Names:
    """A case "In re" has its subject as the first name, and no second."""
    # A running head, above the court's name, gives the parties only in short.
    below_court = list(dropwhile(lambda line: line.kind != "court", title.lines))
    names = _read(title.tokens, below_court)
    return names if names[0] else _read(title.tokens, title.lines)


def _read(tokens: Tokens, lines: Sequence[Line]) -> Names:
    divide = _divide(tokens, lines)
    if subject := _subject(tokens, lines[:divide], is_contested=bool(divide and _block(lines[divide + 1 :]))):
        return f"In re: {subject}", None
    if divide is None:
        return _by_labels(tokens, lines)
    return first_name(tokens, _petitioners(tokens, lines[:divide])), first_name(tokens, _block(lines[divide + 1 :]))


def kanoon_parties(title: Title) -> Names:
    """It cuts long names short, with "..."."""
    if not (found := title.kanoon):
        return None, None
    first, second = (title.tokens.plain(*found.span(side)).strip(" ,") for side in _LABELS)
    return first, second


def _divide(tokens: Tokens, lines: Sequence[Line]) -> int | None:
    """The line between the sides: "versus", the "AND" that answers "BETWEEN", or "RESPONDENT:"."""
    is_open = False
    for place, line in enumerate(lines):
        heads = line.kind in _LABELS and _heads(tokens, line)
        if line.kind == "versus" or (is_open and (line.kind == "and" or (heads and line.kind == "respondent"))):
            return place
        is_open = is_open or line.kind == "between" or (heads and line.kind == "petitioner")
    return None


def _heads(tokens: Tokens, label: Line) -> bool:
    return ":" in tokens.words(label.start, label.stop)


def _subject(tokens: Tokens, lines: Sequence[Line], is_contested: bool) -> str | None:
    """ "IN RE:" may also stand over two sides. Then no other case comes between it and them."""
    below = list(dropwhile(lambda line: line.kind != "in_re", lines))[1:]
    block = _block(below)
    if is_contested and not any(line.kind == "matter" for line in below[len(block) :]):
        return None
    return first_name(tokens, block, is_subject=True)


def _petitioners(tokens: Tokens, lines: Sequence[Line]) -> list[Line]:
    """They start below the last line about the case. An address, further down, may look like such a line."""
    if state := _prosecuting_state(tokens, lines):
        return [state]
    start = 0
    for place, line in enumerate(lines):
        if line.kind in _LABELS and _heads(tokens, line):
            return _block(list(dropwhile(lambda line: line.kind in ("number", "matter"), lines[place + 1 :])))
        is_party = line.kind == "words" and _PARTICULARS.search(tokens, line.start, line.stop)
        is_first = place == start > 0 and lines[place - 1].kind == "between" and _has_name(tokens, [line])
        if is_party or is_first or (line.kind in _LABELS and _has_name(tokens, lines[start:place])):
            break
        if line.kind in _LABELS and place and lines[place - 1].kind in ("judge", "counsel"):  # they too may sue
            return [Line("words", lines[place - 1].start, lines[place - 1].stop), line]
        if line.kind not in ("words", *_LABELS) and _is_above_names(tokens, lines, place):
            start = place + 1
    block = list(dropwhile(lambda line: not _has_name(tokens, [line]), lines[start:]))
    if start and lines[start - 1].kind in ("court", "judge"):
        block = _below_court(tokens, block)
    numbered = (place for place, line in enumerate(block) if tokens.word(line.start) == "1")
    first = next(numbered, 0)
    is_listed = first and _FIRST.at(tokens, block[first].start) and all(line.kind == "words" for line in block[:first])
    return _block(block[first:] if is_listed else block)


def _prosecuting_state(tokens: Tokens, lines: Sequence[Line]) -> Line | None:
    """A trial court puts "State" below the particulars of the charge, which take any form, or at the end of them."""
    if not lines or not (state := _STATE.before(tokens, lines[-1].stop, lines[-1].start)):
        return None
    is_charge = lines[-1].kind in ("number", "matter", "court")
    is_alone = state.start() == lines[-1].start and _CHARGED.search(tokens, lines[0].start, state.start())
    return Line("words", *state.span()) if is_charge or is_alone else None


def _is_above_names(tokens: Tokens, lines: Sequence[Line], place: int) -> bool:
    """Counsel stand below their clients, and a number may stand between a name and "versus"."""
    return lines[place].kind != "counsel" and (
        place + 1 < len(lines) or not _has_name(tokens, lines[place - 1 : place])
    )


def _has_name(tokens: Tokens, lines: Sequence[Line]) -> bool:
    return any(line.kind == "words" and not _NO_PARTY.fills(tokens, line.start, line.stop) for line in lines)


def _below_court(tokens: Tokens, block: Sequence[Line]) -> list[Line]:
    """A trial court's name runs over several lines."""
    return list(dropwhile(lambda line: _OF_THE_COURT.search(tokens, line.start, line.stop), block)) or list(block)


def _block(lines: Sequence[Line]) -> list[Line]:
    """One side's lines. The first is a name, even if it is that of a court or a judge."""
    lines = list(dropwhile(lambda line: line.kind in _LABELS, lines))
    if not lines or lines[0].kind not in ("words", "court", "judge", "counsel"):
        return []
    return [lines[0], *takewhile(lambda line: line.kind in ("words", *_LABELS), lines[1:])]


def _by_labels(tokens: Tokens, lines: Sequence[Line]) -> Names:
    """Some courts print no "versus": "A ... Appellant", and then "B ... Respondent"."""
    kinds = [line.kind for line in lines]
    if "petitioner" not in kinds or "respondent" not in kinds[(after := kinds.index("petitioner") + 1) :]:
        return None, None
    return first_name(tokens, _petitioners(tokens, lines[:after])), first_name(tokens, _block(lines[after:]))
