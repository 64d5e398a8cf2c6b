"""Every citation of a contract, with its provisions and its place."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from glossator.checks import Place
from glossator.document import Document, Identity, Target
from glossator.text.spelling import unaccent
from glossator.text.tokens import NEWLINE, Tokens
from glossator.vietnam.citations.aliases import DEFINITION, link_aliases
from glossator.vietnam.citations.coreference import adopt, family, link
from glossator.vietnam.citations.heads import read_head
from glossator.vietnam.citations.identity import Header, read_header
from glossator.vietnam.citations.keys import NAMED_TYPES, Rank
from glossator.vietnam.citations.numbers import parse_number
from glossator.vietnam.citations.runs import Run
from glossator.vietnam.citations.statements import cites
from glossator.vietnam.contracts import english, leftovers, vietnamese
from glossator.vietnam.contracts.details import Cited
from glossator.vietnam.contracts.layout import Clauses, own_date
from glossator.vietnam.contracts.names import Known
from glossator.vietnam.contracts.provisions import runs_in
from glossator.vietnam.grammar import loose_rule, rule, tokenize

Kind = Literal["legislation", "paper", "unread", "other_language"]
"""A "paper" is a company's own. "unread" words only look like a citation."""
_AGAIN = loose_rule(
    "<heads> <contracts.aforesaid> | <english.aforesaid> <english.types> !(<english.on> | NUMBER) | <english.thereof>"
)
_AGAIN_AFTER_PROVISION = rule("<of>? <heads> &(MARK | NEWLINE) | <english.of> <english.the> <english.types>")
_TO_DOCUMENT = loose_rule(
    "('(' (~('(' | ')')){1,30} ')')* ((',' | '(')? <attached_to>? <citations.within>? <plural>?"
    " <contracts.before_a_type>? | <english.link> <english.issuers>?)"
)
_FROM_DOCUMENT = loose_rule(
    "('(' (~('(' | ')')){1,20} ')')? (',' | ':' | '(' | '-')?"
    " (<contracts.notably> | <english.notably>)? <in>? <plural>?"
)
_OF_OWN_TEXT = loose_rule("','? <citations.within>? <contracts.own_text> | <english.own_text> | <this>")
_BY_A_COMPANY = loose_rule("(<of> | <english.of> <english.the>?) (WORD{0,3}?) <contracts.own_papers>")
_A_COMPANYS = rule("<contracts.own_papers> (''' WORD?)?")
_BY_THE_STATE = loose_rule("<of> (<bodies.assembly> | <bodies.government>)")
_COMPANY_CODES = {"HDQT", "DHDCD", "DHCD", "HDTV", "TGD", "GD", "BGD", "BKS", "CTY", "CSH", "BOD", "GMS", "AGM"}
_OF_ANY_BODY = ("decision", "resolution", "directive", "official_letter", "order")
_NOTHING = Target(None)


@dataclass(frozen=True, slots=True)
class Citation:
    text: str
    place: Place
    paragraph: str
    """A checksum of the one in which it stands."""
    kind: Kind = "legislation"
    target: Target = _NOTHING
    year: int | None = None
    """As the text gives it, whatever the number says."""
    started: date | None = None
    amended_in: int | None = None
    is_former: bool = False
    nearby: tuple[str, ...] = ()
    """Provisions in its paragraph, or in the list below it, that no words tie to a document."""


@dataclass(frozen=True, slots=True)
class Contract:
    citations: tuple[Citation, ...]
    dated: date | None = None


def read_contract(document: Document, known: Known) -> Contract:
    tokens, clauses = tokenize(document.text), Clauses(document)
    header = read_header(tokens)
    defining = {at for found in DEFINITION.all(tokens) for at in range(*found.span())}
    mentions = [
        one for one in _mentions(tokens, document, header, known) if one.start not in defining or one.name or one.number
    ]
    runs = runs_in(tokens)
    mentions = in_order([*mentions, *_said_again(tokens, mentions, runs, document.identity)])
    loose = _attach(tokens, mentions, runs)
    read = {at for mention in mentions for at in range(mention.start, mention.stop)}

    def citation(span: range, kind: Kind) -> Citation:
        line = _paragraph(tokens, span.start)
        checksum = hashlib.sha256(unaccent(tokens.plain(line.start, line.stop)).encode(errors="replace")).hexdigest()
        return Citation(
            tokens.plain(span.start, span.stop),
            clauses.place(*tokens.offsets(span.start, span.stop)),
            checksum[:12],
            kind,
        )

    found = [
        replace(
            citation(range(one.start, one.stop), kind),
            target=replace(
                one.target, provisions=tuple(dict.fromkeys(str(p) for run in one.runs for p in run.provisions))
            ),
            year=one.year,
            started=one.started,
            amended_in=one.amended_in,
            is_former=one.is_former,
            nearby=_nearby(tokens, one, loose),
        )
        for one in mentions
        if (kind := _kind(tokens, one, document.identity))
    ]
    loose_starts = {run.start for run in loose}
    found += (  # in an amending text, a heading names the document whose provisions follow
        replace(citation(range(tokens.index(one.start), tokens.index(one.end)), "legislation"), target=one.targets[0])
        for one in document.references
        if one.type == "provision" and tokens.index(one.start) in loose_starts
    )
    own = range(header.stop if document.identity.type else 0)
    itself = {at for again in _AGAIN.all(tokens) for at in range(*again.span())} if document.identity.type else set()
    unread = leftovers.unread(tokens, read.union(own, itself, defining), [run.stop for run in loose])
    found += (citation(span, "unread") for span in {span.start: span for span in unread}.values())
    found += (citation(line, "other_language") for line in leftovers.in_other_scripts(tokens))
    if not found and not leftovers.is_understood(tokens):
        found.append(citation(next(tokens.lines(), range(1)), "other_language"))
    dated = document.identity.issued if document.identity.type else None
    return Contract(tuple(sorted(found, key=lambda one: one.place.start)), dated or own_date(tokens, read))


def _mentions(tokens: Tokens, document: Document, header: Header, known: Known) -> list[Cited]:
    found = [*vietnamese.mentions(tokens, document.references, known, header.title_start), *english.mentions(tokens)]
    found = [one for one in in_order(found) if cites(tokens, header, one)]
    for use in list(link_aliases(tokens, found)):  # before names are linked, since the text's own definitions prevail
        adopt(cited := Cited(use.start, use.stop, use.type), use)
        found.append(cited)
    found = in_order(found)
    link(tokens, [one for one in found if not (one.started or one.amended_in or one.is_former)], header.identity)
    return found


def in_order(mentions: Sequence[Cited]) -> list[Cited]:
    """Without one that only repeats the number or the name of a longer one around it."""
    kept: list[Cited] = []
    for one in sorted(mentions, key=lambda one: (one.start, -one.stop)):
        outer = kept[-1] if kept and one.stop <= kept[-1].stop else None
        if not outer or (one.number and one.number != outer.number):
            kept.append(one)
    return kept


def _said_again(tokens: Tokens, mentions: Sequence[Cited], runs: Sequence[Run], own: Identity) -> Iterator[Cited]:
    """ "Luật này" in a text that is no law means the last law named, and so do "the said Law" and "thereof"."""
    ends = {run.stop for run in runs}
    after_runs = filter(None, (_AGAIN_AFTER_PROVISION.at(tokens, stop) for stop in ends))
    starts = [one.start for one in mentions]
    for found in [*_AGAIN.all(tokens), *after_runs]:
        head = next(filter(None, (read_head(tokens, at) for at in range(*found.span()))), None)
        word = english.TYPE.search(tokens, *found.span())
        kind = head.type if head else word and word.lastgroup
        index = bisect_left(starts, found.start())
        if index < len(starts) and starts[index] < found.end():
            continue
        if kind and (kind in _OF_ANY_BODY or family(kind) == family(own.type or "")):
            continue
        if not kind and found.start() not in ends:
            continue
        line = _paragraph(tokens, found.start())
        earlier = (one for one in reversed(mentions[max(0, index - 50) : index]))
        fitting = (one for one in earlier if (family(one.type) == family(kind) if kind else one.start in line))
        if meant := next(fitting, None):
            yield replace(meant, start=head.start if head else found.start(), stop=found.end(), runs=[])


def _attach(tokens: Tokens, mentions: Sequence[Cited], runs: Sequence[Run]) -> list[Run]:
    """Give each run to its mention. Returns those that have none, and are not the text's own."""
    starts, loose = [one.start for one in mentions], []
    for run in runs:
        index = bisect_left(starts, run.start)
        before, after = mentions[index - 1] if index else None, mentions[index] if index < len(mentions) else None
        if (before and before.stop > run.start) or run.says_this:
            continue
        if after and _TO_DOCUMENT.fills(tokens, run.stop, after.start):
            after.runs.append(run)
        elif _OF_OWN_TEXT.at(tokens, run.stop):
            continue
        elif before and not before.runs and _FROM_DOCUMENT.fills(tokens, before.stop, run.start):
            before.runs.append(run)
        elif not (tokens.opens_line(run.start) and tokens.word(run.stop) in (".", ":")):
            loose.append(run)
    return loose


def _paragraph(tokens: Tokens, at: int) -> range:
    return range(tokens.symbols.rfind(NEWLINE, 0, at) + 1, tokens.symbols.find(NEWLINE, at))


def _nearby(tokens: Tokens, mention: Cited, loose: Sequence[Run]) -> tuple[str, ...]:
    start, stop = (line := _paragraph(tokens, mention.start)).start, line.stop
    while stop + 1 < len(tokens) and tokens.word(stop - 1) in (":", ";") and tokens.word(line.stop - 1) == ":":
        stop = _paragraph(tokens, stop + 1).stop
    first, last = (bisect_left(loose, at, key=lambda run: run.start) for at in (start, stop))
    return tuple(dict.fromkeys(str(provision) for run in loose[first:last][:50] for provision in run.provisions))


def _kind(tokens: Tokens, mention: Cited, own: Identity) -> Kind | None:
    """None for words such as "quyết định của Tòa án", which name no document."""
    if mention.type not in _OF_ANY_BODY:
        return "legislation" if mention.number or mention.name or mention.type in NAMED_TYPES else "unread"
    if not mention.number:
        return "unread" if _BY_THE_STATE.search(tokens, mention.start, mention.stop + 4) else None
    codes, issuer = mention.number.codes, parse_number(own.number or "")
    if _COMPANY_CODES.intersection(codes[1:]) and not mention.number.is_local:
        return "paper"
    is_same_body = bool(codes and issuer and not own.enacted and issuer.codes[-1:] == codes[-1:])
    is_said = _BY_A_COMPANY.at(tokens, mention.stop) or _A_COMPANYS.before(tokens, mention.start)
    return "paper" if mention.rank == Rank.OTHER and (is_said or is_same_body) else "legislation"
