"""Every citation of a contract, with its provisions and its place."""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from operator import attrgetter
from typing import Literal

from glossator.checks import Place
from glossator.document import Document, Identity, Target
from glossator.text.spelling import unaccent
from glossator.vietnam.citations.aliases import DEFINITION, link_aliases
from glossator.vietnam.citations.coreference import adopt, link
from glossator.vietnam.citations.identity import Header, read_header
from glossator.vietnam.citations.keys import NAMED_TYPES
from glossator.vietnam.citations.statements import cites
from glossator.vietnam.contracts import english, leftovers, papers, vietnamese
from glossator.vietnam.contracts.details import Cited
from glossator.vietnam.contracts.layout import Clauses, own_date
from glossator.vietnam.contracts.linking import AGAIN, attach, in_order, said_again
from glossator.vietnam.contracts.names import Known
from glossator.vietnam.contracts.provisions import runs_in
from glossator.vietnam.grammar import tokenize

Kind = Literal["legislation", "paper", "unread", "other_language"]
"""A "paper" is a company's own. "unread" words only look like a citation."""
_NOTHING = Target(None)
_MOST_NEARBY = 50  # runs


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
    return _Reader(document, known).contract()


class _Reader:
    def __init__(self, document: Document, known: Known) -> None:
        self._document, self._clauses = document, Clauses(document)
        self._tokens = tokens = tokenize(document.text)
        self._lines = list(tokens.lines()) or [range(1)]
        self._checksum, self._nearby = cache(self._checksum_of), cache(self._loose_around)
        self._header = self._own_heading(read_header(tokens))
        self._defining = {at for found in DEFINITION.all(tokens) for at in range(*found.span())}
        mentions, runs = self._find_mentions(known), runs_in(tokens)
        self._mentions = in_order([*mentions, *said_again(tokens, mentions, runs, self._header.identity.type)])
        self._loose = attach(tokens, self._mentions, runs)

    def contract(self) -> Contract:
        tokens, own = self._tokens, self._header.identity
        read = {at for mention in self._mentions for at in range(mention.start, mention.stop)}
        itself = [at for again in AGAIN.all(tokens) for at in range(*again.span())] if own.type else []
        understood = read.union(self._defining, itself, range(self._header.stop if own.key else 0))
        unread = leftovers.unread(tokens, understood, [run.stop for run in self._loose])
        found = [
            *(self._of(mention) for mention in self._mentions if not papers.names_nothing(tokens, mention)),
            *self._under_headings(),
            *(self._citation(span, "unread") for span in {span.start: span for span in unread}.values()),
            *(self._citation(line, "other_language") for line in leftovers.in_other_scripts(tokens)),
        ]
        if not found and not leftovers.is_understood(tokens):
            found.append(self._citation(self._lines[0], "other_language"))
        return Contract(tuple(sorted(found, key=attrgetter("place.start"))), own.issued or own_date(tokens, read))

    def _own_heading(self, header: Header) -> Header:
        """A memo's paragraph may start with "Luật …" too. A heading is in capitals, or has its line to itself."""
        last = header.title_start - 1
        is_heading = last >= 0 and (self._tokens.word(last).isupper() or self._tokens.opens_line(last + 2))
        return header if is_heading else Header(Identity(number=header.identity.number), 0, 0)

    def _find_mentions(self, known: Known) -> list[Cited]:
        tokens, header = self._tokens, self._header
        found = vietnamese.mentions(tokens, self._document.references, known, header.title_start)
        found = in_order([*found, *english.mentions(tokens)])
        found = [one for one in found if not header.identity.key or cites(tokens, header, one)]
        for use in list(link_aliases(tokens, found)):  # before names are linked, since the text's definitions prevail
            adopt(cited := Cited(use.start, use.stop, use.type), use)
            found.append(cited)
        found = in_order(found)
        link(tokens, [one for one in found if not (one.started or one.amended_in or one.is_former)], header.identity)
        return [one for one in found if one.name or one.number or one.start not in self._defining]

    def _of(self, mention: Cited) -> Citation:
        kind: Kind = "legislation" if mention.number or mention.type in NAMED_TYPES else "unread"
        kind = "paper" if papers.is_private(self._tokens, mention, self._header.identity) else kind
        provisions = dict.fromkeys(str(provision) for run in mention.runs for provision in run.provisions)
        return replace(
            self._citation(range(mention.start, mention.stop), kind),
            target=replace(mention.target, provisions=tuple(provisions)),
            year=mention.year,
            started=mention.started,
            amended_in=mention.amended_in,
            is_former=mention.is_former,
            nearby=self._nearby(self._line_of(mention.start)),
        )

    def _under_headings(self) -> Iterator[Citation]:
        """In an amending text, a heading names the document whose provisions follow."""
        index, loose = self._tokens.index, {run.start for run in self._loose}
        for one in self._document.references:
            if one.type == "provision" and index(one.start) in loose and self._header.identity.type:
                cited = self._citation(range(index(one.start), index(one.end)), "legislation")
                yield replace(cited, target=one.targets[0])

    def _citation(self, span: range, kind: Kind) -> Citation:
        place = self._clauses.place(*self._tokens.offsets(span.start, span.stop))
        return Citation(
            self._tokens.plain(span.start, span.stop), place, self._checksum(self._line_of(span.start)), kind
        )

    def _line_of(self, at: int) -> int:
        return bisect_right(self._lines, at, key=attrgetter("start")) - 1

    def _checksum_of(self, line: int) -> str:
        words = unaccent(self._tokens.plain(self._lines[line].start, self._lines[line].stop))
        return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:12]

    def _loose_around(self, line: int) -> tuple[str, ...]:
        lines, last, goes_on = self._lines, line, ":"
        while last + 1 < len(lines) and self._tokens.word(lines[last].stop - 1) == goes_on:
            last, goes_on = last + 1, ";"
        start, stop = (
            bisect_left(self._loose, at, key=attrgetter("start")) for at in (lines[line].start, lines[last].stop)
        )
        runs = self._loose[start : min(stop, start + _MOST_NEARBY)]
        return tuple(dict.fromkeys(str(provision) for run in runs for provision in run.provisions))
