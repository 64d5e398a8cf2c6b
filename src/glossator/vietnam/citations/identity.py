"""What a document says of itself: its type, number, issuer, title and date."""

import re
from dataclasses import dataclass
from datetime import date

from glossator.document import TYPE_WORDS, Identity
from glossator.text.rules import Match
from glossator.text.spelling import unaccent
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.dates import DATE, day_at, find_date
from glossator.vietnam.citations.heads import TYPE
from glossator.vietnam.citations.keys import NAMED_TYPES, Rank, identify, rank
from glossator.vietnam.citations.numbers import Number, read_number
from glossator.vietnam.grammar import LEXICON, loose_rule, tokenize
from glossator.vietnam.structure.markers import read_marker
from glossator.vietnam.structure.provisions import Unit

_OPENS_PREAMBLE = loose_rule("<header.recital> | <header.proposal> | <header.foreword>")
_AFTER_TYPE = loose_rule("('[' NUMBER ']')?+ !(<number_sign> ':')")
_NUMBER_LABEL = loose_rule("<number_sign> NEWLINE? (colon:':' NEWLINE? | &NUMBER)")
# "NGHỊ ĐỊNH của Chính phủ số 114/2003/NĐ-CP ngày …", the heading of the Gazette.
_NUMBER_AFTER_TYPE = loose_rule(
    "(~(<header.opens_subject> | <types> | ';' | ':') | NEWLINE){0,30}? <number_sign> &NUMBER"
)
_CREDIT_LINE = loose_rule("NEWLINE <header.of_the_assembly> ANY{0,30} NEWLINE")
_GAZETTE_CREDIT = loose_rule(
    "(<header.of_a_body> (~(<verbs.amend> | <about> | ';') | NEWLINE){0,16}?)? <number_sign> NUMBER"
    " (('/' | '-') (NUMBER | WORD NUMBER?)){1,6} NEWLINE? &(<day> NUMBER)"
)
_OF_THE_ASSEMBLY = loose_rule("<header.of_the_assembly>")
_BEFORE_NAME = loose_rule(
    "((<number_sign> (NUMBER | '/' | WORD &NUMBER)+)? <header.of_the_assembly> (~<about> | NEWLINE){0,30} <about>)?"
    " (<about>? <types.law> !<names.never_first>)?"
)
_PLACE_AND_DATE = loose_rule("',' NEWLINE? &(<day> NUMBER)")
_AFTER_NUMBER = loose_rule("(',' | NEWLINE)*")
_ADOPTED = loose_rule(
    "<this> <header.adopted_by> (~('.' | ';') | NEWLINE){0,50}? <adopts> (~('.' | ';' | NUMBER) | NEWLINE){0,5} &<day>"
)
_NATION = loose_rule("<header.nation> | (<types.law> | <types.resolution> | <types.ordinance>)? <number_sign> ':'")
_DRAFT = loose_rule("<header.draft>")
_AROUND_DRAFT = loose_rule("(MARK | NEWLINE)*")
_BODY = loose_rule("<bodies>")
_PRIVATE = loose_rule("<header.private_bodies>")
_SIGNATORY = loose_rule("<header.enacting_bodies>")
_LOWER_TIER = loose_rule("<localities.lower> &ANY")
_PROVINCE = loose_rule("<localities.province> &ANY")
_RUNS_ON = loose_rule("',' | <header.unfinished>")
_ENACTS = loose_rule("<enacts>")
_MARKS = loose_rule("MARK*")
_RULE = re.compile(r"[\W_]{2,}")
_ISSUERS = {
    Rank.CONSTITUTION: "Quốc hội",
    Rank.NATIONAL_ASSEMBLY: "Quốc hội",
    Rank.STANDING_COMMITTEE: "Ủy ban Thường vụ Quốc hội",
    Rank.GOVERNMENT: "Chính phủ",
    Rank.PRIME_MINISTER: "Thủ tướng Chính phủ",
}
_LONGEST_HEADER, _LONGEST_LETTERHEAD = 3000, 200  # characters
_FARTHEST_TYPE = 20  # tokens after the date, where lines were run together


@dataclass(frozen=True)
class Header:
    identity: Identity
    title_start: int
    """Where the title starts, after the type; the header's own words come before it."""
    stop: int


def read_header(tokens: Tokens) -> Header:
    lines = tokens.lines(0, tokens.index(_LONGEST_HEADER))
    boundary = next((line.start for line in lines if _opens_body(tokens, line)), None)
    stop = min(tokens.index(_LONGEST_HEADER // 3), len(tokens) - 1) if boundary is None else boundary
    heading = _type_heading(tokens, stop)
    top, title_start = (heading.start(), _AFTER_TYPE.after(tokens, heading.end())) if heading else (stop, 0)
    number, written, issued, labelled = _number_and_date(tokens, top, title_start, stop)

    kind = heading.lastgroup if heading else None
    if number and (number.type == "consolidated_text" or (not kind and labelled and _NATION.search(tokens, 0, stop))):
        kind = number.type
    if kind in (*NAMED_TYPES, "resolution") and (adopted := _ADOPTED.search(tokens)):
        issued = day_at(tokens, adopted.end()) or issued
    if not kind or not (boundary is not None or labelled):
        # A contract's codes are its own, so they are kept as typed.
        as_typed = (written if unaccent(written) == unaccent(number.written) else number.written) if number else None
        return Header(Identity(issued=issued, number=as_typed), 0, 0)

    title = _title(tokens, heading.lastgroup or "", title_start, stop) if heading else None
    letterhead = _letterhead(tokens, top)
    body = tokenize(letterhead or "")
    is_body = bool(_BODY.at(body, 0))
    place = (_LOWER_TIER.search(body) or _PROVINCE.search(body)) if is_body else None
    name = title if kind in NAMED_TYPES else None
    own = identify(kind, number, name, issued, place=place and body.written(place.end(), len(body)))
    standing = rank(kind, own.number)
    is_public = not _PRIVATE.search(body) and (standing != Rank.OTHER or is_body)
    # A decree numbered "TT-BCA" has had another document's header pasted in.
    is_consistent = not number or number.type in (None, "law", kind) or "joint" in f"{kind} {number.type}"
    is_instrument = bool(heading and is_consistent and is_public and (number or kind == "constitution"))
    is_instrument = is_instrument and not _is_draft(tokens, title_start)
    enacted = is_instrument and bool(issued) and kind != "consolidated_text"
    issuer = (_ISSUERS.get(standing) if enacted else None) or letterhead
    identity = Identity(
        kind, own.number, title, issuer, issued, None, own.key if is_instrument else None, name, own.place, enacted
    )
    return Header(identity, title_start, stop)


def _opens_body(tokens: Tokens, line: range) -> bool:
    marker = read_marker(tokens, line.start, line.stop)
    is_first = marker and marker.label in ("1", "I") and marker.unit in (Unit.PART, Unit.CHAPTER, Unit.ARTICLE)
    return bool(is_first or _OPENS_PREAMBLE.at(tokens, line.start))


def _is_draft(tokens: Tokens, title_start: int) -> bool:
    """It says so anywhere above its title, or just after its type."""
    return bool(_DRAFT.search(tokens, 0, title_start) or _DRAFT.at(tokens, _AROUND_DRAFT.after(tokens, title_start)))


def _type_heading(tokens: Tokens, stop: int) -> Match | None:
    """The word that names the type: at the start of a line, or in capitals where lines were run together."""
    types = [found for found in TYPE.all(tokens, 0, stop) if _AFTER_TYPE.at(tokens, found.end())]
    if lines := [found for found in types if tokens.opens_line(found.start())]:
        # An edict only promulgates the law that it carries.
        return lines[1] if len(lines) > 1 and lines[0].lastgroup == "edict" else lines[0]
    nation = _NATION.search(tokens, 0, stop)
    dated = nation and find_date(tokens, nation.end(), stop)
    near = (found for found in types if dated and 0 <= found.start() - dated.stop < _FARTHEST_TYPE)
    return next((found for found in near if tokens.written(*found.span()).isupper()), None)


def _number_and_date(
    tokens: Tokens, top: int, title_start: int, stop: int
) -> tuple[Number | None, str, date | None, bool]:
    """Also the number as written, and whether "Số:" labels it. One further on in the title is another document's."""
    days = (day_at(tokens, comma.end()) for comma in _PLACE_AND_DATE.all(tokens, 0, top))
    first = find_date(tokens, 0, top) if title_start else None
    issued = next(filter(None, days), first.day if first else None)
    labels = (
        found for found in _NUMBER_LABEL.all(tokens, 0, stop) if found["colon"] or tokens.opens_line(found.start())
    )
    label = next(labels, None)
    if label and label.start() >= top and not label["colon"] and not _CREDIT_LINE.before(tokens, label.start(), top):
        label = None
    sign = label or (_NUMBER_AFTER_TYPE.at(tokens, title_start, stop) if title_start else None)
    found = read_number(tokens, sign.end()) if sign and sign.end() < len(tokens) else None
    if not sign or not found or not found[0].codes:
        return None, "", issued, bool(label)
    issued = issued or day_at(tokens, _AFTER_NUMBER.after(tokens, found[1]))
    return found[0], tokens.written(sign.end(), found[1]), issued, bool(label)


def _title(tokens: Tokens, kind: str, start: int, stop: int) -> str | None:
    lines: list[range] = []
    for line in tokens.lines(start, stop):
        is_rule, words = _MARKS.fills(tokens, line.start, line.stop), tokens.plain(line.start, line.stop)
        if lines and (is_rule or _is_past_title(tokens, lines[-1], line)):
            break
        lines += [] if is_rule else [line]
        if lines and words.endswith("."):
            break
    if not lines:
        return None
    spans = _without_credit(tokens, range(lines[0].start, lines[-1].stop))
    if kind in NAMED_TYPES:
        spans = [_without_assembly(tokens, span) for span in spans]
    title = " ".join([TYPE_WORDS[kind], *(tokens.plain(span.start, span.stop) for span in spans if span)]).strip(" .-")
    # The enacting formula repeats a title in capitals with its proper case.
    for formula in _ENACTS.all(tokens, stop, tokens.index(tokens.starts[stop] + 2 * _LONGEST_HEADER)):
        at = tokens.starts[formula.end()]
        again = tokens.text[at : at + len(title)]
        if unaccent(again) == unaccent(title):
            return again.replace("_", " ")
    return title


def _is_past_title(tokens: Tokens, last: range, line: range) -> bool:
    if _SIGNATORY.fills(tokens, line.start, line.stop) and not _RUNS_ON.before(tokens, last.stop):
        return True
    words = tokens.written(line.start, line.stop)  # a preamble may follow a title in capitals
    return tokens.written(last.start, last.stop).isupper() and sum(map(str.islower, words)) > len(words) / 2


def _without_credit(tokens: Tokens, title: range) -> list[range]:
    """The Gazette's heading puts the issuer, number and date before or after the words of the title."""
    credit = _GAZETTE_CREDIT.search(tokens, title.start, title.stop)
    dated = credit and DATE.at(tokens, credit.end(), title.stop)
    if not credit or not dated or (credit.start() > title.start and dated.end() < title.stop - 1):
        return [title]
    return [range(title.start, credit.start()), range(dated.end(), title.stop)]


def _without_assembly(tokens: Tokens, title: range) -> range:
    """As in "LUẬT của Quốc hội … số 13/2003/QH11 về đất đai", or "LUẬT Đa dạng sinh học của Quốc hội khóa XII …"."""
    start = _BEFORE_NAME.after(tokens, title.start, title.stop)
    credit = _OF_THE_ASSEMBLY.search(tokens, start, title.stop)
    return range(start, credit.start() if credit else title.stop)


def _letterhead(tokens: Tokens, top: int) -> str | None:
    """The left cell of the header table. In a PDF its lines may alternate with those of the nation's name."""
    words: list[str] = []
    for line in tokens.lines(0, top):
        nation = _NATION.search(tokens, line.start, line.stop)
        left = range(line.start, nation.start() if nation else line.stop)
        if not left or DATE.search(tokens, left.start, left.stop):
            break
        words += (word for word in tokens.plain(left.start, left.stop).split() if not _RULE.fullmatch(word))
        words += _stuck_to_nation(tokens, left.stop) if nation else ()
    name = " ".join(words).strip(" -")
    return name if 0 < len(name) < _LONGEST_LETTERHEAD else None


def _stuck_to_nation(tokens: Tokens, at: int) -> list[str]:
    """Where two cells were joined without a space, as in "BỘ TÀI CHÍNHCỘNG HÒA …", the first one's last word."""
    (first,) = LEXICON.phrases("header.republic_starts")
    return tokens.word(at)[: -len(first)].split() if tokens.folded(at).endswith(first) else []
