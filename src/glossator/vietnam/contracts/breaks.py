"""Line breaks inside a citation, as narrow cells have them. The citation is read as if it stood on one line."""

import re
from collections.abc import Container, Iterator

from glossator.document import Document
from glossator.text.tokens import Tokens
from glossator.vietnam.contracts import english, vietnamese
from glossator.vietnam.contracts.details import ENGLISH_DATE, Cited
from glossator.vietnam.contracts.linking import attach, in_order
from glossator.vietnam.contracts.names import Known, is_known
from glossator.vietnam.contracts.provisions import runs_in
from glossator.vietnam.grammar import loose_rule, rule, tokenize

_BREAK, _LINE_END = rule("NEWLINE"), re.compile("\n")
_ENDS_SENTENCE = rule("('.' | ';' | ':') NEWLINE")
_OPENS_ITEM = re.compile(
    r"(?im)(?:\d{1,3}(?:\.\d{1,2})*[.)]|\d{1,2}(?:\.\d{1,2})+|\d{1,3}$|\(?[a-zđ]\)|[-+•*]|\[\w+\]"
    r"|(?:Điều|Article) \d+[.:])(?:\s|$)"
)
_HEADING = rule("NEWLINE (<units.article> | <english.units>) NUMBER NEWLINE")
_AWAITS_NUMBER = loose_rule("(<units> | <english.units> | <number_sign> ':'? | &WORD <english.number_sign>) NEWLINE")
_AWAITS_NAME = loose_rule("<english.types> <english.on> NEWLINE")
_MOST_BREAKS = 3  # in one citation
_REACH = 200  # the characters of a line that are read beside a break


def unbroken(document: Document, tokens: Tokens, start: int, known: Known) -> Tokens:
    """With a space for each such break after the token `start`, so that every offset stays."""
    text = document.text
    cells = [cell for table in document.tables for row in table.rows for cell in row]
    cell_ends = {cell.end for cell in cells}
    in_cells = {found.start() for cell in cells for found in _LINE_END.finditer(text, cell.start, cell.end)}
    breaks = (at for at in _BREAK.starts(tokens)[:-1] if at >= start and tokens.starts[at] not in cell_ends)
    soft = {tokens.starts[at] for at in breaks if _may_run_on(tokens, at, tokens.starts[at] in in_cells)}
    joined: set[int] = set()
    for first in soft:
        opening = max(text.rfind("\n", 0, first) + 1, first - _REACH)
        for end in _line_ends(text, first, soft):
            joined.update(opening + offset for offset in _inside_citations(text[opening:end], known))
    return tokenize(_LINE_END.sub(lambda found: " " if found.start() in joined else "\n", text)) if joined else tokens


def _may_run_on(tokens: Tokens, at: int, is_in_cell: bool) -> bool:
    is_closed = _ENDS_SENTENCE.before(tokens, at + 1) or (not is_in_cell and _HEADING.before(tokens, at + 1))
    is_parted = is_closed or ENGLISH_DATE.before(tokens, at) or _OPENS_ITEM.match(tokens.text, tokens.ends[at])
    return bool(not is_parted or _AWAITS_NUMBER.before(tokens, at + 1))


def _line_ends(text: str, at: int, soft: Container[int]) -> Iterator[int]:
    """Of each further line that a citation may reach from the break `at`."""
    for _ in range(_MOST_BREAKS):
        if at not in soft:
            return
        at += 1 + len(text[at + 1 : at + _REACH].partition("\n")[0])
        yield at


def _inside_citations(passage: str, known: Known) -> Iterator[int]:
    """The offsets of its breaks that lie in a mention, or in the provisions that lead up to one."""
    whole = tokenize(passage.replace("\n", " "))
    if not (mentions := _mentions(whole, known)):
        return
    broken = tokenize(passage)
    apart = {broken.ends[one.stop - 1]: one for one in _mentions(broken, known) if _is_identified(one, known)}
    # No line loses a citation of its own, nor its year to another law, as in a list with a law on each line.
    own = (one for one in apart.values() if not one.is_bare or broken.starts[one.start] > passage.index("\n"))
    if not all(any(_completes(joined, one) for joined in mentions) for one in own):
        return
    attach(whole, mentions, runs_in(whole))
    for one in mentions:
        start, end = whole.offsets(min([one.start, *(run.start for run in one.runs)]), one.stop)
        if end in apart and apart[end].target == one.target:  # only its provisions are parted from it
            end = whole.starts[one.start]
        breaks = [found.start() for found in _BREAK.all(broken, broken.index(start), broken.index(end))]
        # A name that is not known would take in the words of any line.
        if _is_identified(one, known) or (breaks and _AWAITS_NAME.before(broken, breaks[0] + 1)):
            yield from (broken.starts[at] for at in breaks)


def _completes(joined: Cited, one: Cited) -> bool:
    is_same = joined.number and one.number.serial == joined.number.serial if one.number else one.name == joined.name
    return bool(is_same) and one.year in (None, joined.year)


def _mentions(tokens: Tokens, known: Known) -> list[Cited]:
    return in_order([*vietnamese.mentions(tokens, (), known, 0), *english.mentions(tokens)])


def _is_identified(cited: Cited, known: Known) -> bool:
    return bool(cited.number or (cited.name and is_known(cited.name, known)))
