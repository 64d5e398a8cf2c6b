"""Each mention of a case in a judgment: by its parties, by its citations or by a short name."""

from collections.abc import Iterable, Iterator, Sequence

from glossator.document import Document
from glossator.india.citations.aliases import find_aliases, find_back_references
from glossator.india.citations.citing import attach, join_footnotes, join_printed_notes, name_reports, read_reports
from glossator.india.citations.clues import Clues, is_quoted
from glossator.india.citations.coreference import Case, CaseMention, Mention, join_by_citation, join_by_name
from glossator.india.citations.courts import set_courts
from glossator.india.citations.parties import are_same_parties, read_parties
from glossator.india.citations.pinpoints import pinpoint_before, read_pinpoint
from glossator.india.citations.register import Register, join_short_names
from glossator.india.citations.reports import find_citations
from glossator.india.citations.run_ins import cut_run_ins
from glossator.india.citations.short_forms import MARKER, find_short_forms
from glossator.india.citations.titles import find_titles
from glossator.text.tokens import Tokens


def find_cases(document: Document, tokens: Tokens, body_start: int) -> list[CaseMention]:
    """In order, and not overlapping. `body_start` ends the cause title; the judgment's own name is left out."""
    start, clues = tokens.index(body_start), Clues.of(document, tokens)
    own = read_parties(document.identity.title) if document.identity.title else ()
    found = _full_mentions(document, tokens, start, clues)
    # Each separate opinion repeats the cause title, and so may the head of each page.
    mentions = [
        mention
        for mention in found
        if mention.case.root.citations
        or MARKER.before(tokens, mention.stop)
        or not are_same_parties(mention.parties, own)
    ]
    join_by_citation(mentions)
    join_by_name(mentions)
    register = Register([mention for mention in mentions if not mention.short])
    join_short_names(mentions, register)

    aliases = list(find_aliases(_without(tokens, found), mentions))
    for alias in aliases:
        register.add(alias)
    short = find_short_forms(_without(tokens, _in_order(found, aliases)), start, register, own, clues)
    mentions = _in_order(mentions, aliases, short)
    mentions = _in_order(mentions, find_back_references(_without(tokens, mentions), mentions, document.footnotes))
    join_printed_notes(tokens, mentions)
    join_by_citation(mentions)
    set_courts(document, tokens, mentions)
    own_citations = set(document.identity.citations)
    return [_finished(tokens, mention) for mention in mentions if own_citations.isdisjoint(mention.case.root.citations)]


def _full_mentions(document: Document, tokens: Tokens, start: int, clues: Clues) -> list[Mention]:
    """Those that have a full name or a citation."""
    cited = find_citations(document.text)
    spans = ((range(tokens.index(citation.start), tokens.index(citation.end)), citation) for citation in cited)
    citations = [(span, citation) for span, citation in spans if span and span.start >= start]
    tokens = tokens.blanked(span for span, _ in citations)
    reports = read_reports(tokens, citations)
    for report in reports:
        counted = report.case.quotes if is_quoted(document, tokens.starts[report.start]) else report.case.uses
        counted.update(report.case.citations.keys())
    tokens = _without(tokens, reports)
    names = [
        Mention(title.start, MARKER.after(tokens, title.stop), Case(title.name, titled=True), title.name)
        for title in find_titles(tokens, start, clues)
    ]
    mentions = list(attach(tokens, _in_order(names), reports))
    name_reports(tokens, mentions, start, clues)
    mentions = _in_order(mentions, join_footnotes(tokens, mentions, document.footnotes))
    join_printed_notes(tokens, mentions)
    cut_run_ins(tokens, mentions)
    return mentions


def _without(tokens: Tokens, mentions: Sequence[Mention]) -> Tokens:
    return tokens.blanked(range(mention.start, mention.stop) for mention in mentions)


def _in_order(*groups: Iterable[Mention]) -> list[Mention]:
    """Of two that overlap, the first is kept."""

    def apart(mentions: Iterable[Mention]) -> Iterator[Mention]:
        stop = 0
        for mention in mentions:
            if mention.start >= stop:
                stop = mention.stop
                yield mention

    return list(apart(sorted((mention for group in groups for mention in group), key=lambda mention: mention.start)))


def _finished(tokens: Tokens, mention: Mention) -> CaseMention:
    pinpoint = mention.pinpoint or read_pinpoint(tokens, mention.stop)[0] or pinpoint_before(tokens, mention.start)
    start, end = tokens.offsets(mention.start, mention.stop)
    written = tokens.text[start:end]
    for opening, closing in "()", "[]":
        if written.count(opening) > written.count(closing) and tokens.text.startswith(closing, end):
            end += 1
    return CaseMention(start, end, mention.case, mention.short, pinpoint)
