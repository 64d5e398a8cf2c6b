"""The separate opinions of a judgment: where each starts, who wrote it, and which speaks for the court."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from glossator.document import Opinion
from glossator.india.structure.paragraphs import introduces_quotation, line_spans

_JUDGE = r"(?:(?:Dr|Justice|Mr|Mrs|Ms)\.? )*[A-Z][A-Za-z.'-]*+(?: [A-Z][A-Za-z.'-]*+){0,4}"
_TITLE = r"(?:C\.? ?J\.? ?I?|A\.?C\.?J|J)\b\.?"
AUTHOR = re.compile(
    rf"(?:(?:J ?U ?D ?G ?E? ?M ?E ?N ?T|O ?R ?D ?E ?R):? )?(?:\(?[Pp](?:er|ER):? )?(?P<name>{_JUDGE}),? {_TITLE}"
    r"(?: ?\([^()]{0,90}\))?\)?\s?(?:[.:]?$|[.:]?\s?[-–—]+\s?(?=[A-Z\d]))"
)
# A dotted line matches even if no judge follows it, so that the search does not start again from each of its dots.
_DOTTED_LINE = re.compile(rf"(?:[.…_] ?){{3}}[ .…_,]*+(?:{_TITLE}\s?[(\[]\s?(?P<name>{_JUDGE})\s?[)\]])?")
_COURTS_ORDER = re.compile(
    r"(?:ORDER OF THE COURT|COURT'?S? ORDER|BY THE COURT|PER CURIAM)\b"
    r"|(?:ORDER\W+)?In (?:view of|accordance with) the (?:opinion of the )?majority",
    re.IGNORECASE,
)
_ORDER = re.compile(r"O ?R ?D ?E ?R")
_CAUSE_TITLE = re.compile(r"(?m)^(?:(?:NON.?)?REPORTABLE|Reportable|IN THE (?:SUPREME|HIGH) COURT)")
_DISSENTS = re.compile(
    r"\bI (?:respectfully |must |humbly )?(?:dissent|disagree|differ)\b"
    r"|\bI (?:am|find myself|have been|regret)[^.]{0,60}(?:unable|inability|not able|not in a position)"
    r"[^.]{0,40}(?:agree|concur|subscribe)"
    r"|misfortune to (?:differ|disagree)|\bmy (?:respectful )?dissent|\bdissenting (?:opinion|judgment)\W*$"
)
_COLLEAGUE = re.compile(
    r"brother|brethren|sister|colleague|majority|draft|Chief Justice|CJI|, J\b|dissent", re.IGNORECASE
)
_FEWEST_WORDS = 32


@dataclass(frozen=True, slots=True)
class _Heading:
    start: int
    end: int
    author: str | None = None
    of_whole_court: bool = False


def find_opinions(text: str, body_start: int, body_end: int) -> list[Opinion]:
    """Every opinion. An ordinary judgment is one."""
    headings = _headings(text, body_start, body_end) or [_Heading(body_start, body_start)]
    ends = [*(heading.start for heading in headings[1:]), body_end]
    opinions = [
        Opinion(heading.start, end, heading.author, _kind(text, heading, end))
        for heading, end in zip(headings, ends, strict=True)
    ]
    return _with_majority(text, opinions)


def signatories(text: str, start: int, end: int) -> list[str]:
    return list(filter(None, _DOTTED_LINE.findall(text, start, end)))


def opinion_at(opinions: Sequence[Opinion], offset: int) -> Opinion | None:
    index = bisect_right(opinions, offset, key=lambda opinion: opinion.start)
    return opinions[index - 1] if index and offset < opinions[index - 1].end else None


def _headings(text: str, body_start: int, body_end: int) -> list[_Heading]:
    """Lines that name an author and are followed by an opinion. A signature names a judge too, but ends one."""
    found = list(_candidates(text, body_start, body_end))
    kept: list[_Heading] = []
    for heading, limit in zip(found, [*(later.start for later in found[1:]), body_end], strict=False):
        words = text[heading.end : min(limit, heading.end + 2000)]
        is_long = len(re.findall(r"\b[a-z]{2,}\b", words)) >= _FEWEST_WORDS
        has_text = is_long or "I agree" in words or _DISSENTS.search(words)
        repeats = kept and heading.author and heading.author.lower() == (kept[-1].author or "").lower()
        if heading.of_whole_court or (has_text and not repeats):
            kept.append(heading)
    if kept and kept[0].start > body_start + 3000:  # the first opinion named no author
        kept.insert(0, _Heading(body_start, body_start))
    return kept[:1] + [_from_cause_title(text, heading, earlier) for earlier, heading in pairwise(kept)]


def _candidates(text: str, body_start: int, body_end: int) -> Iterator[_Heading]:
    count = 0
    for before, (start, end) in pairwise([(0, 0), *line_spans(text, 0, body_end)]):
        author = AUTHOR.match(text, start, end)
        # After a divided bench has spoken, it signs one order together.
        order = (count and _COURTS_ORDER.match(text, start, end)) or (count > 1 and _ORDER.fullmatch(text, start, end))
        if (found := author or order) and end >= body_start - 200 and not introduces_quotation(text, before):
            count += 1
            yield _Heading(start, found.end(), author["name"] if author else None, of_whole_court=not author)


def _from_cause_title(text: str, heading: _Heading, earlier: _Heading) -> _Heading:
    """A later opinion repeats the cause title above its author's name."""
    title = _CAUSE_TITLE.search(text, max(earlier.start + 1, heading.start - 2500), heading.start)
    return replace(heading, start=title.start()) if title else heading


def _kind(text: str, heading: _Heading, end: int) -> Literal["court", "dissent", "separate"]:
    if heading.of_whole_court:
        return "court"
    edges = text[heading.start : min(end, heading.end + 6000)] + "\n" + text[max(heading.start, end - 3000) : end]
    heading_line = text[heading.start : heading.end].rpartition("\n")[2]
    # A judge may also disagree with counsel or with the court below.
    differs_from_colleague = any(
        _COLLEAGUE.search(edges, max(0, words.start() - 400), words.end() + 200) for words in _DISSENTS.finditer(edges)
    )
    return "dissent" if "dissent" in heading_line.lower() or differs_from_colleague else "separate"


def _with_majority(text: str, opinions: Sequence[Opinion]) -> list[Opinion]:
    """The opinion with the most signatures leads, and is the court's if more than half the bench joins it."""
    authors = {_surname(opinion.author) for opinion in opinions if opinion.author}
    votes = {opinion: _votes(text, opinion, authors) for opinion in opinions if opinion.kind != "court"}
    agreeing = [opinion for opinion in votes if opinion.kind == "separate"]
    is_split = len(agreeing) == 2 and votes[agreeing[0]] == votes[agreeing[1]] and opinions[-1].kind == "court"
    if not agreeing or is_split:
        return list(opinions)
    lead = max(agreeing, key=votes.__getitem__)
    bare_agreements = sum(o.end - o.start < 500 and "I agree" in text[o.start : o.end] for o in opinions)
    has_majority = 2 * (votes[lead] + bare_agreements) > sum(votes.values())
    return [replace(o, kind="court" if has_majority else "lead") if o is lead else o for o in opinions]


def _votes(text: str, opinion: Opinion, authors: set[str]) -> int:
    """A judge who wrote an opinion has a vote for that one alone."""
    signed = signatories(text, max(opinion.start, opinion.end - 4000), opinion.end)
    joined = len(set(map(_surname, signed)) - authors)
    return 1 + joined if opinion.author else max(1, joined)


def _surname(name: str) -> str:
    return re.split(r"[ .]", name.rstrip("."))[-1].lower()


def speaks_for_court(opinions: Sequence[Opinion], offset: int) -> bool:
    """Where no opinion has a majority, each that does not dissent is a part of the court's voice."""
    opinion = opinion_at(opinions, offset)
    if not opinion or opinion.kind == "court":
        return True
    return opinion.kind != "dissent" and not any(other.kind == "court" and other.author for other in opinions)
