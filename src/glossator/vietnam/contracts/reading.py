"""Every citation of a contract, with its provisions and its place."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from operator import attrgetter
from typing import Literal

from glossator.checks import Place
from glossator.document import Document, Identity, Target
from glossator.text.spelling import unaccent
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.aliases import DEFINITION, link_aliases
from glossator.vietnam.citations.coreference import adopt, link
from glossator.vietnam.citations.identity import Header, read_header
from glossator.vietnam.citations.keys import NAMED_TYPES
from glossator.vietnam.citations.statements import cites
from glossator.vietnam.contracts import english, leftovers, papers, vietnamese
from glossator.vietnam.contracts.breaks import unbroken
from glossator.vietnam.contracts.details import Cited
from glossator.vietnam.contracts.layout import Clauses, own_date
from glossator.vietnam.contracts.linking import AGAIN, attach, in_order, said_again
from glossator.vietnam.contracts.names import Known
from glossator.vietnam.contracts.provisions import runs_in
from glossator.vietnam.contracts.surroundings import Surroundings
from glossator.vietnam.contracts.times import times_in
from glossator.vietnam.grammar import loose_rule, tokenize

Kind = Literal["legislation", "paper", "unread", "other_language"]
"""A "paper" is a company's own. "unread" words only look like a citation."""
_NOTHING = Target(None)
_CURRENT = loose_rule("<contracts.current>")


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
    days: tuple[date, ...] = ()
    """The provisions and the dates around it that no words tie to a document."""
    telling_days: tuple[date, ...] = ()
    years: tuple[int, ...] = ()
    """The dates and the years around it that seem to be a law's."""
    written: Target | None = None
    """What its own words say, if a fuller citation elsewhere in the text completed them."""


@dataclass(frozen=True, slots=True)
class Contract:
    citations: tuple[Citation, ...]
    dated: date | None = None


def read_contract(document: Document, known: Known) -> Contract:
    return _Reader(document, known).contract()


def _own_heading(tokens: Tokens) -> Header:
    """A memo's paragraph may start with "Luật …" too. A heading is in capitals, or has its line to itself."""
    header = read_header(tokens)
    last = header.title_start - 1
    is_heading = last >= 0 and (tokens.word(last).isupper() or tokens.opens_line(last + 2))
    return header if is_heading else Header(Identity(number=header.identity.number), 0, 0)


class _Reader:
    def __init__(self, document: Document, known: Known) -> None:
        self._document, self._clauses = document, Clauses(document)
        tokens = tokenize(document.text)
        self._checksum = cache(self._checksum_of)
        self._header = header = _own_heading(tokens)
        self._tokens = tokens = unbroken(document, tokens, header.stop if header.identity.key else 0, known)
        self._defining = {at for found in DEFINITION.all(tokens) for at in range(*found.span())}
        self._written: dict[Cited, Target] = {}
        mentions, self._runs = self._find_mentions(known), runs_in(tokens)
        self._mentions = in_order([*mentions, *said_again(tokens, mentions, self._runs, self._header.identity.type)])
        self._loose = attach(tokens, self._mentions, self._runs)
        self._read = {at for mention in self._mentions for at in range(mention.start, mention.stop)}
        self._dated = self._header.identity.issued or own_date(tokens, self._read)
        times = (time for time in times_in(tokens, self._read) if time.value != self._dated or time.is_telling)
        self._around = Surroundings(tokens, document.tables, self._loose, times)

    def contract(self) -> Contract:
        tokens, own = self._tokens, self._header.identity
        itself = [at for again in AGAIN.all(tokens) for at in range(*again.span())] if own.type else []
        understood = self._read.union(self._defining, itself, range(self._header.stop if own.key else 0))
        unread = leftovers.unread(tokens, understood, self._runs, self._loose)
        named = [mention for mention in self._mentions if not papers.names_nothing(tokens, mention)]
        found = [
            *map(self._of, named, [*(mention.start for mention in named[1:]), len(tokens)]),
            *self._under_headings(),
            *(self._citation(span, "unread") for span in {span.start: span for span in unread}.values()),
            *(self._citation(line, "other_language") for line in leftovers.in_other_scripts(tokens)),
        ]
        if not found and not leftovers.is_understood(tokens):
            found.append(self._citation(self._around.line(0), "other_language"))
        return Contract(tuple(sorted(found, key=attrgetter("place.start"))), self._dated)

    def _find_mentions(self, known: Known) -> list[Cited]:
        tokens, header = self._tokens, self._header
        found = vietnamese.mentions(tokens, self._document.references, known, header.title_start)
        found = in_order([*found, *english.mentions(tokens)])
        found = [one for one in found if not header.identity.key or cites(tokens, header, one)]
        for use in list(link_aliases(tokens, found)):  # before names are linked, since the text's definitions prevail
            adopt(cited := Cited(use.start, use.stop, use.type), use)
            found.append(cited)
        found = in_order(found)
        alone = {one: one.target for one in found}
        link(tokens, [one for one in found if not (one.started or one.amended_in or one.is_former)], header.identity)
        self._written = {one: target for one, target in alone.items() if target.number != one.target.number}
        return [one for one in found if one.name or one.number or one.start not in self._defining]

    def _of(self, mention: Cited, following: int) -> Citation:
        kind: Kind = "legislation" if mention.number or mention.type in NAMED_TYPES else "unread"
        kind = "paper" if papers.is_private(self._tokens, mention, self._header.identity) else kind
        provisions = dict.fromkeys(str(provision) for run in mention.runs for provision in run.provisions)
        times = () if _CURRENT.at(self._tokens, mention.stop) else self._around.times(mention.start)
        return replace(
            self._citation(range(mention.start, mention.stop), kind),
            target=replace(mention.target, provisions=tuple(provisions)),
            year=mention.year,
            started=mention.started,
            amended_in=mention.amended_in,
            is_former=mention.is_former,
            nearby=self._around.provisions(mention.start, following),
            days=tuple(time.value for time in times if isinstance(time.value, date)),
            telling_days=tuple(time.value for time in times if isinstance(time.value, date) and time.is_telling),
            years=tuple(time.value for time in times if isinstance(time.value, int) and time.is_telling),
            written=self._written.get(mention),
        )

    def _under_headings(self) -> Iterator[Citation]:
        """In an amending text, a heading names the document whose provisions follow."""
        index, own, loose = self._tokens.index, self._header.identity, {run.start for run in self._loose}
        for one in self._document.references:
            if one.type == "provision" and index(one.start) in loose and (own.enacted or one.relation != "refers"):
                cited = self._citation(range(index(one.start), index(one.end)), "legislation")
                yield replace(cited, target=one.targets[0])

    def _citation(self, span: range, kind: Kind) -> Citation:
        place = self._clauses.place(*self._tokens.offsets(span.start, span.stop))
        return Citation(
            self._tokens.plain(span.start, span.stop), place, self._checksum(self._around.line(span.start)), kind
        )

    def _checksum_of(self, line: range) -> str:
        words = unaccent(self._tokens.plain(line.start, line.stop))
        return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:12]
