"""Each mention of a case in a judgment: by its parties, by its citations or by a short name."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from glossator.document import Footnote
from glossator.india.citations.case_names import VERSUS, find_names, party_before, telling_words
from glossator.india.citations.coreference import Case, CaseMention, link, may_be_parallel
from glossator.india.citations.reports import Citation, find_citations

_TO_CITATION = re.compile(
    r"[\s,.:;\[({–-]*"
    r"(?:(?:case|\(?[Ss]upra\)?|etc\.?|(?:as |which is |since )?[Rr]eported(?: in| at| as)?)[\s,:\[(]*){0,2}"
)
_PARALLEL = re.compile(r"(?:\s?\((?:[A-Z][A-Za-z.&]{0,8})\))?[\s)\]]*(?:[:=]|[;,/]|and)?[\s(\[]*")
_SHORT_FORM = re.compile(r"(?:['’]s?)?(?: case)?,?\s?[(\[]\s?[Ss]upra\.?\s?[)\]]|,? supra\b|['’]s? case\b")
_PARTY_IN_THIS_CASE = re.compile(
    r"appellant|respondent|petitioner|plaintiff|defendant|prosecution|assessee|accused|revenue", re.I
)
_IN_RE = re.compile(r"\bIn [Rr]e[:,]? [A-Z][^\n;:()]{3,90}?(?=[,;(\[]|\s(?:AIR|\d{4}))|,? In [Rr]e\b")
_BEGINS_SHORT_NAME = re.compile(r"\b(?:[Ii]n|case of|[Ff]ollowing|on) (?=[A-Z])")
_NAME_GOES_ON = re.compile(r"\w|\.? [A-Z]|['’]s (?!case)")


def find_cases(text: str, body_start: int, footnotes: Sequence[Footnote]) -> list[CaseMention]:
    """`body_start` is where the cause title ends; it names the case itself."""
    citations = [citation for citation in find_citations(text) if citation.start >= body_start]
    full = list(_full_mentions(text, body_start, citations))
    short = list(_short_mentions(text, body_start, full))
    mentions = sorted(full + short, key=lambda mention: mention.start)
    link(text, mentions, footnotes)
    return sorted([*mentions, *_bare_names(text, body_start, mentions)], key=lambda mention: mention.start)


def _full_mentions(text: str, body_start: int, citations: list[Citation]) -> Iterator[CaseMention]:
    starts = [citation.start for citation in citations]
    named: list[CaseMention] = []
    for start, versus, end in find_names(text):
        if start < body_start:
            continue
        if named and start < named[-1].end:  # "A v. B and C v. D": the last "and" or comma parts them
            seam = list(re.compile(r",? and |, ").finditer(text, start, versus))
            if not seam:
                continue
            named[-1].end, start = min(named[-1].end, seam[-1].start()), seam[-1].end()
        following = bisect_left(starts, versus)
        end = min(end, starts[following]) if following < len(starts) else end
        start = max(start, citations[following - 1].end) if following else start
        named.append(CaseMention(start, start + len(text[start:end].rstrip(" ,([")), Case()))
    for mention in named:
        mention.case.name = " v. ".join(
            " ".join(party.split()).rstrip(",") for party in VERSUS.split(text[mention.start : mention.end], maxsplit=1)
        )
        if supra := _SHORT_FORM.match(text, mention.end):
            mention.end = supra.end()

    remaining = iter(named)
    last, upcoming = None, next(remaining, None)
    for citation in citations:
        while upcoming and upcoming.start < citation.start:
            yield upcoming
            last, upcoming = upcoming, next(remaining, None)
        gap = _PARALLEL if last and last.case.citations else _TO_CITATION
        joins = last and citation.start - last.end < 40 and gap.fullmatch(text, last.end, max(last.end, citation.start))
        if not (last and joins and may_be_parallel(last.case, citation, text[last.end : citation.start])):
            last = _named_only_by_citation(text, citation, last.end if last else body_start)
            yield last
        last.end = citation.end
        last.case.citations[citation.normal] = citation
    yield from filter(None, [upcoming, *remaining])


def _named_only_by_citation(text: str, citation: Citation, limit: int) -> CaseMention:
    in_re = next(
        (
            found
            for found in _IN_RE.finditer(text, max(limit, citation.start - 110), citation.end)
            if _TO_CITATION.fullmatch(text, found.end(), citation.start)
        ),
        None,
    )
    if not in_re:
        return CaseMention(citation.start, citation.end, Case())
    start = in_re.start() if in_re[0].startswith("In") else party_before(text, in_re.start(), limit)
    return CaseMention(start, citation.end, Case(text[start : in_re.end()].strip(", ")))


def _short_mentions(text: str, body_start: int, full: Sequence[CaseMention]) -> Iterator[CaseMention]:
    starts = [mention.start for mention in full]
    for marker in _SHORT_FORM.finditer(text, body_start):
        before = full[bisect_left(starts, marker.start()) - 1] if starts and starts[0] < marker.start() else None
        limit = max(body_start, before.end if before else 0)
        start = party_before(text, marker.start(), limit) if limit < marker.start() else marker.start()
        name = text[start : marker.start()].strip(" ,")
        # "Section 5 (supra)", "PW-1 (supra)" and "the Appellant's case" are not cases.
        if telling_words(name) and not _PARTY_IN_THIS_CASE.search(name) and not re.search(r"\d|\bAct\b", name):
            yield CaseMention(start, marker.end(), Case(name), short=True)


def _bare_names(text: str, body_start: int, mentions: Sequence[CaseMention]) -> Iterator[CaseMention]:
    """ "In Azeez Basha, the Court held": a name that the judgment has already used for a case, without "supra"."""
    names: defaultdict[str, set[Case]] = defaultdict(set)
    for mention in mentions:
        name = mention.case.name if mention.short else VERSUS.split(mention.case.name or "")[0].strip()
        if (
            name
            and (mention.short or len(telling_words(name)) > 1)
            and not re.search(r"State|Union|Commissioner|Court", name)
        ):
            names[name].add(mention.case.root)
    by_first_word = defaultdict(list)
    for name in sorted(names, key=len, reverse=True):
        by_first_word[name[:3]].append(name)
    starts = [mention.start for mention in mentions]
    for opening in _BEGINS_SHORT_NAME.finditer(text, body_start):
        at = opening.end()
        name = next((name for name in by_first_word[text[at : at + 3]][:50] if text.startswith(name, at)), None)
        nearest = bisect_left(starts, at + len(name or "")) - 1
        if (
            not name
            or len(names[name]) != 1
            or _NAME_GOES_ON.match(text, at + len(name))
            or (nearest >= 0 and mentions[nearest].end > at)
        ):
            continue
        case = next(iter(names[name]))
        if case.citations:  # a party to this very case is also named so, and has no citation
            yield CaseMention(at, at + len(name), case, short=True)
