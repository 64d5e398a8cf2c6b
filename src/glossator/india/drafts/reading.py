"""Every citation of a draft, with its place, and the dates that decide which criminal code applies."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from operator import attrgetter
from typing import Literal

from glossator.checks import Place
from glossator.document import Document, Identity, Target
from glossator.india.citations.statute_names import StatuteMention
from glossator.india.citations.statutes import statutes_in
from glossator.india.drafts import dates, leftovers
from glossator.india.drafts.cases import cited_cases
from glossator.india.drafts.dates import Happening
from glossator.india.drafts.layout import Paragraphs, own_party_words, own_versus
from glossator.india.drafts.short_names import is_own_party, short_names
from glossator.india.drafts.uses import Precedents, Subjects, section_of, side_by_side
from glossator.india.grammar import rule, tokenize
from glossator.india.structure.sentences import split
from glossator.text.tokens import bounds

Kind = Literal["case", "statute", "unread"]
"""A "statute" may also be a rule, a notification or a circular. "unread" words only look like a citation."""
_NOTHING = Target(None)
_BARRIER = "•"
_FIRST_CLAUSES = ("Article 1", "Section 1")
_INDIA = rule("<draft.india>")
_INDIAN_LAW = rule("<draft.indian_statute> | NUMBER ANY* <draft.indian_initials>")
_INDIAN_REPORT = rule("<draft.indian_reports> | YEAR ':' WORD")
_TITLED = rule("WORD NUMBER ('-' | ':' | '.') WORD")
_OWN_TEXT = rule("('(' WORD{1,6} ')')? <draft.own_text> | '.' NUMBER")


@dataclass(frozen=True, slots=True)
class Cited:
    text: str
    place: Place
    paragraph: str
    """A checksum of the one in which it stands."""
    kind: Kind
    target: Target = _NOTHING
    is_surely_indian: bool = False
    """Its own words show it, where "the Penal Code" may be any country's."""
    of_precedent: bool = False
    """A statute is named in telling what some other case was about."""
    beside: Target | None = None
    """What is given as its counterpart: "Section 482 CrPC (now Section 528 BNSS)"."""
    of_old_subject: tuple[str, ...] = ()
    """Sections of a new code whose sentence speaks of what their number stood for in the old one."""


@dataclass(frozen=True, slots=True)
class Draft:
    citations: tuple[Cited, ...]
    happenings: tuple[Happening, ...] = ()
    dated: date | None = None
    speaks_of_india: bool = False


def read_draft(document: Document) -> Draft:
    return _Reader(document).draft()


class _Reader:
    def __init__(self, document: Document) -> None:
        self._tokens = tokens = tokenize(document.text)
        self._paragraphs = Paragraphs(document, tokens)
        self._title = list(own_versus(tokens))
        self._document = replace(document, text=self._with_barriers(document), identity=Identity())
        self._barred = tokenize(self._document.text)
        self._sentences = [self._span(*offsets) for offsets in split(document.text)]

    def draft(self) -> Draft:
        tokens, own = self._tokens, own_party_words(self._tokens, self._title)
        cases = [
            (span, target)
            for span, target in cited_cases(self._document, tokens, self._barred)
            if target.citations or not is_own_party(target.name or "", own)
        ]
        case_spans = [span for span, _ in cases]
        precedents = Precedents(tokens, self._sentences, case_spans)
        statutes = list(self._statutes())
        beside = side_by_side(tokens, self._sentences, statutes)
        read = {at for span in (*self._title, *case_spans, *(span for span, _ in statutes)) for at in span}
        named = short_names(tokens, read, case_spans, own)
        cases += [(span, Target(None, type="case", name=tokens.plain(span.start, span.stop))) for span in named]
        read.update(*named)
        subjects = Subjects(tokens, self._sentences)
        found = [
            *(self._cited(span, "case", target) for span, target in cases),
            *(
                replace(
                    self._statute(span, target),
                    of_precedent=precedents.tell_of(span),
                    beside=beside.get(span),
                    of_old_subject=subjects.of_old_code(span, target),
                )
                for span, target in statutes
            ),
            *(self._statute(span, self._paper(span)) for span in leftovers.papers(tokens) if span.start not in read),
            *(self._cited(span, "unread") for span in leftovers.unread(tokens, read, self._sentences, case_spans)),
        ]
        return Draft(
            tuple(sorted(found, key=attrgetter("place.start"))),
            tuple(dict.fromkeys(dates.happenings(tokens, precedents.own_words()))),
            dates.own_date(tokens),
            bool(_INDIA.search(tokens)),
        )

    def _with_barriers(self, document: Document) -> str:
        """So that the draft's own parties name no case, and no name runs on into a table's next row."""
        text = list(document.text)
        for start, end in (self._tokens.offsets(span.start, span.stop) for span in self._title):
            text[start:end] = _BARRIER * (end - start)
        for row in (row for table in document.tables for row in table.rows if row):
            if document.text.startswith("\n", row[-1].end):
                text[row[-1].end] = _BARRIER
        return "".join(text)

    def _statutes(self) -> Iterator[tuple[range, Target]]:
        mentions = statutes_in(self._barred, 0, None)
        spans = [(self._span(mention.start, mention.end), mention) for mention in mentions]
        # A contract heads its own clauses "Article 5" or "Section 5", and then refers to them.
        headings = {span: mention for span, mention in spans if self._is_heading(span, mention)}
        own = {provision for mention in headings.values() for provision in mention.provisions}
        if own.isdisjoint(_FIRST_CLAUSES):  # a pleading may head a part with the section that it is about
            headings, own = {}, set()
        for span, mention in spans:
            is_own = all("." in one or section_of(one) in own for one in mention.provisions)
            if span not in headings and (mention.written or not (is_own or _OWN_TEXT.at(self._tokens, span.stop))):
                yield span, mention.target

    def _is_heading(self, span: range, mention: StatuteMention) -> bool:
        """As "ARTICLE 5 - PRICE" is, but not "Section 5 FEMA", nor a sentence: "Section 302 does not apply"."""
        tokens = self._tokens
        if mention.written:
            return not mention.statute and tokens.opens_line(span.start) and bool(_TITLED.fills(tokens, *bounds(span)))
        return tokens.opens_line(span.start) and not tokens.word(span.stop).islower()

    def _paper(self, span: range) -> Target:
        return Target(None, type="statute", name=self._tokens.plain(span.start, span.stop))

    def _statute(self, span: range, target: Target) -> Cited:
        return self._cited(span, "statute" if target.name else "unread", target)

    def _cited(self, span: range, kind: Kind, target: Target = _NOTHING) -> Cited:
        tokens = self._tokens
        start, end = tokens.offsets(span.start, span.stop)
        sign = _INDIAN_LAW if kind == "statute" else _INDIAN_REPORT
        is_sure = kind != "unread" and bool(sign.search(tokens, span.start, span.stop))
        place, checksum = self._paragraphs.place(start, end), self._paragraphs.checksum(start)
        return Cited(tokens.plain(span.start, span.stop), place, checksum, kind, target, is_sure)

    def _span(self, start: int, end: int) -> range:
        return range(self._tokens.index(start), self._tokens.index(end))
