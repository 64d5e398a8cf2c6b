"""What can be told of a line by itself."""

from typing import NamedTuple

from glossator.document import Table
from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import rule
from glossator.vietnam.structure.markers import BULLET, Marker, read_marker
from glossator.vietnam.structure.quotes import QUOTE

CITES = "<units> <number_sign>? (NUMBER | <letters>) | <units.chapter> | <units.section> | <units.annex>"
_WHAT_CHANGES = f"{CITES} | <parts> | <phrase_kinds> '\"' | <some> | <annexed>"
_INSTRUCTS = rule(
    f"(<at> ({CITES}) (~','){{0,20}} ',')? <change_verbs> ((',' | '/' | <and>)? <change_verbs>)*+"
    f" (~<according_to>){{0,8}}? ({_WHAT_CHANGES})"
    f" | <plural>? ({CITES} | <parts> | <phrase_kinds>) ANY*? <passive> <change_verbs>"
    f" ((',' | <and>)? <change_verbs>)*+ <anew>? (<as_follows> | <into> | ':' | <by> <phrase_kinds>)"
)


class Line(NamedTuple):
    tokens: range
    marker: Marker | None
    """After any opening quotation mark."""
    body: int
    opens_quote: bool
    instructs: bool
    table: Table | None = None
    """The whole of which the line stands for."""


def read_line(tokens: Tokens, line: range) -> Line:
    first = QUOTE.after(tokens, line.start)
    marker = read_marker(tokens, first, line.stop)
    body = marker.body if marker else BULLET.after(tokens, line.start, line.stop)
    return Line(line, marker, body, first > line.start, first == line.start and instructs(tokens, body, line.stop))


def instructs(tokens: Tokens, start: int, stop: int) -> bool:
    """Whether words read like an instruction to change a text."""
    return bool(_INSTRUCTS.at(tokens, start, stop))
