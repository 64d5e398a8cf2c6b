"""A second instrument in one text, whose articles and repeals would be taken for the first one's."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from glossator.document import TYPE_WORDS, Identity, Source
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.heads import TYPE
from glossator.vietnam.citations.identity import read_header
from glossator.vietnam.grammar import loose_rule, rule, tokenize, tokenize_document

_NATION = loose_rule("<header.nation>")
_NAMES_NATION = loose_rule("NEWLINE !<types> !<header.recital> ANY{0,20}? <header.nation>")
_NUMBERED = loose_rule("<number_sign> ':'")
_IN_THE_GAZETTE = loose_rule("<types> <of> ANY{1,12}? <number_sign> NUMBER")
_OF_A_LETTERHEAD = loose_rule(
    "MARK* (<bodies> | <types>? <number_sign> (':' | NUMBER) | WORD{1,6} ',' <day> NUMBER | ANY* <header.nation>)"
)
_ATTACHES = loose_rule("'('? (<units.annex> | <annex_items> | <attached_to>)")
_RECITES = loose_rule("NEWLINE (<header.recital> WORD? <types> | <header.foreword>)")
_WITH_YEAR = rule("'/' YEAR ('/' | '-')")
# Forms are mostly decisions, so these alone count without a number.
_GENERAL = ("constitution", "code", "law", "ordinance", "decree", "circular", "joint_circular")
_PROMULGATING = ("edict", "order")
_PROMULGATED = ("constitution", "code", "law", "ordinance", "resolution")
_HEADER = 3000  # characters
_LETTERHEAD_LINES, _INTRODUCING_LINES = 14, 4
_LONGEST_LETTERHEAD_LINE, _LETTERHEAD, _TITLE = 60, 150, 400  # tokens


def second_instrument(source: Source) -> tuple[int, str] | None:
    """Where another instrument starts, and its name. What the first attaches, quotes or promulgates is its own."""
    tokens = tokenize_document(text := source.body)
    lines, first = list(tokens.lines()), read_header(tokens)
    own = [first.identity] if first.identity.type else []
    annexed = next((at for at in _ATTACHES.starts(tokens) if _heads_annex(tokens, at)), len(tokens))
    for top in _tops(tokens, lines, first.stop):
        if _is_quoted(tokens, lines, top):
            continue
        start = tokens.starts[lines[top].start]
        other = _identity(text[start : start + _HEADER], before_annexes=lines[top].start < annexed)
        if other is None or any(_is_same(one, other) for one in own):
            continue
        is_annex = any(_heads_annex(tokens, line.start) for line in lines[max(0, top - _INTRODUCING_LINES) : top])
        # A form may be filled in as an example, and a contract may append a law.
        if is_annex and not (own and _WITH_YEAR.search(tokenize(other.number or ""))):
            continue
        if own and not (len(own) == 1 and _belong_together(own[0], other)):
            return start, f"{TYPE_WORDS[other.type or '']} {other.number}" if other.number else other.title or ""
        own.append(other)
    return None


def _identity(opening: str, before_annexes: bool) -> Identity | None:
    """Of the instrument that opens so. A chapter's title may name one too, but has no letterhead or legal bases."""
    tokens = tokenize(opening)
    header = read_header(tokens)
    if not (identity := header.identity).type:
        return None
    recites = _RECITES.at(tokens, header.stop - 1)
    if identity.number:
        return identity if recites or _NATION.search(tokens, 0, header.title_start or header.stop) else None
    return identity if recites and before_annexes and identity.type in _GENERAL else None


def _tops(tokens: Tokens, lines: Sequence[range], start: int) -> Iterator[int]:
    """The first line of each header: from the nation's name or a type's heading, up through its letterhead."""
    last = -1
    for heading in sorted(_headings(tokens, start)):
        top = at = bisect_right(lines, heading, key=lambda line: line.start) - 1
        for above in reversed(range(max(0, at - _LETTERHEAD_LINES), at)):
            words = tokens.written(lines[above].start, lines[above].stop)
            if len(lines[above]) > _LONGEST_LETTERHEAD_LINE or words.rstrip('”"').endswith((";", "/.")):
                break
            if _OF_A_LETTERHEAD.at(tokens, lines[above].start, lines[above].stop):
                top = above
            elif any(map(str.islower, words)):
                break
        if top > last:
            yield (last := top)


def _headings(tokens: Tokens, start: int) -> Iterator[int]:
    for kind in (found for found in TYPE.all(tokens, start) if tokens.opens_line(found.start())):
        is_set_off = tokens.opens_line(kind.end() + 1) or tokens.written(*kind.span()).isupper()
        is_heading = is_set_off or _IN_THE_GAZETTE.at(tokens, kind.start())
        if is_heading and _RECITES.search(tokens, kind.end(), kind.end() + _TITLE):
            yield kind.start()
    for nation in (found.start() + 1 for found in _NAMES_NATION.all(tokens, start)):
        if _NUMBERED.search(tokens, max(0, nation - _LETTERHEAD), nation + _LETTERHEAD):
            yield nation


def _heads_annex(tokens: Tokens, at: int) -> bool:
    return tokens.opens_line(at) and not tokens.word(at).islower() and bool(_ATTACHES.at(tokens, at))


def _is_quoted(tokens: Tokens, lines: Sequence[range], top: int) -> bool:
    """It opens with a quotation mark, or the line above leads to it with a colon."""
    above = tokens.word(lines[top - 1].stop - 1) if top else ""
    return above in (":", "“") or tokens.word(lines[top].start) in ("“", '"')


def _is_same(one: Identity, other: Identity) -> bool:
    """A cover, or the head of each page, repeats the header."""
    if one.number and other.number:
        return one.number == other.number
    return one.type == other.type and (not one.title or not other.title or one.title.lower() == other.title.lower())


def _belong_together(first: Identity, second: Identity) -> bool:
    kinds = (first.type, second.type)
    return any(order in _PROMULGATING and law in _PROMULGATED for order, law in (kinds, kinds[::-1]))
