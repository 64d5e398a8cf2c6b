"""The opinions of a judgment: who wrote each, who joined it, and which speaks for the court."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from glossator.document import Opinion
from glossator.india.grammar import rule, tokenize
from glossator.india.structure.deliveries import Delivery, find_deliveries
from glossator.india.structure.headings import Heading, find_headings
from glossator.india.structure.judges import find_signatures, is_same, once_each, signatories

_AGREES = rule("<opinion.agrees> rest:(~'.'*)")
_RESERVES = rule("<opinion.reserves>")
_DISSENTS = rule("<opinion.dissents>")
_DISSENTING = rule("<opinion.dissenting>")
_COLLEAGUE = rule("<opinion.colleague>")
# A judge says where he stands at the start or at the end. In characters:
_OPENING, _CLOSING, _FIRST_WORDS = 6000, 3000, 1000
_BEFORE, _AFTER = 80, 40  # tokens round a disagreement, among which its object is named


@dataclass(frozen=True, slots=True)
class _Vote:
    opinion: Opinion
    joined: tuple[str, ...]
    """The other judges who signed it, or for whom the reporter says that it was written."""
    concurs: bool
    """Its author starts by agreeing with a colleague."""


def find_opinions(text: str, body_start: int, body_end: int) -> list[Opinion]:
    """Every opinion. An ordinary judgment is one."""
    signed = signatories(text, body_start, body_end)
    deliveries = [] if signed else find_deliveries(text, body_start)
    headings = find_headings(text, range(body_start, body_end), signed, deliveries)
    if len(headings) == 1 and len(deliveries) <= 1:
        return [Opinion(headings[0].start, body_end, headings[0].author, "court")]
    ends = [*(heading.start for heading in headings[1:]), body_end]
    votes = [_vote(text, heading, end, deliveries) for heading, end in zip(headings, ends, strict=True)]
    return _with_majority(votes, deliveries)


def opinion_at(opinions: Sequence[Opinion], offset: int) -> Opinion | None:
    index = bisect_right(opinions, offset, key=lambda opinion: opinion.start)
    return opinions[index - 1] if index and offset < opinions[index - 1].end else None


def speaks_for_court(opinions: Sequence[Opinion], offset: int) -> bool:
    """Where no opinion has a majority, each that does not dissent is a part of the court's voice."""
    opinion = opinion_at(opinions, offset)
    if not opinion or opinion.kind == "court":
        return True
    return opinion.kind != "dissent" and not any(other.kind == "court" and other.author for other in opinions)


def _vote(text: str, heading: Heading, end: int, deliveries: Sequence[Delivery]) -> _Vote:
    opinion = Opinion(heading.start, end, heading.author, "separate")
    noted = next((delivery for delivery in deliveries if is_same(delivery.author, heading.author or "")), None)
    if heading.of_whole_court or (noted and noted.of_whole_court):
        return _Vote(replace(opinion, kind="court"), (), concurs=False)
    joined = noted.joined if noted else _joined(text, opinion)
    # One who writes for others too may differ from a colleague, and still have the majority.
    if (noted and noted.dissents) or (not joined and _dissents(text, heading, end)):
        return _Vote(replace(opinion, kind="dissent"), joined, concurs=False)
    first_words = tokenize(text[heading.end : min(end, heading.end + _FIRST_WORDS)])
    agreement = _AGREES.search(first_words)
    concurs = agreement and not _RESERVES.search(first_words, *agreement.span("rest"))
    return _Vote(opinion, joined, bool(concurs))


def _joined(text: str, opinion: Opinion) -> tuple[str, ...]:
    """Those who sign together first. An order that the whole bench signs may follow."""
    names = next((block.names for block in find_signatures(text, opinion.start, opinion.end)), ())
    return tuple(name for name in names if not is_same(name, opinion.author or names[0]))


def _dissents(text: str, heading: Heading, end: int) -> bool:
    if _DISSENTING.search(tokenize(text[heading.start : heading.end].rpartition("\n")[2])):
        return True
    opening = text[heading.start : min(end, heading.end + _OPENING)]
    edges = tokenize(f"{opening}\n{text[max(heading.start, end - _CLOSING) : end].rstrip()}")
    # A judge may also disagree with counsel or with the court below.
    return any(
        _COLLEAGUE.search(edges, max(0, words.start() - _BEFORE), words.end() + _AFTER)
        for words in _DISSENTS.all(edges)
    )


def _with_majority(votes: Sequence[_Vote], deliveries: Sequence[Delivery]) -> list[Opinion]:
    """The opinion that most judges join leads, and is the court's if more than half the bench is with it."""
    opinions = [vote.opinion for vote in votes]
    own = [vote for vote in votes if vote.opinion.kind != "court"]
    agreeing = [vote for vote in own if vote.opinion.kind == "separate"]
    is_split = len(own) == 2 and len(own[0].joined) == len(own[1].joined) and opinions[-1].kind == "court"
    if not agreeing or any(opinion.kind == "court" and opinion.author for opinion in opinions):
        return opinions
    lead = max(agreeing, key=lambda vote: (len(vote.joined), not vote.concurs))
    concurring = [vote for vote in agreeing if vote.concurs and vote is not lead]
    if is_split and not concurring:
        return opinions
    dissenters = [vote.opinion.author or "" for vote in own if vote.opinion.kind == "dissent"]
    with_it = [name for name in _judges([lead, *concurring]) if not any(is_same(name, one) for one in dissenters)]
    bench = max(len(_judges(own)), sum(1 + len(delivery.joined) for delivery in deliveries))
    kind: Literal["court", "lead"] = "court" if 2 * len(with_it) > bench else "lead"
    return [replace(opinion, kind=kind) if opinion is lead.opinion else opinion for opinion in opinions]


def _judges(votes: Sequence[_Vote]) -> list[str]:
    return once_each(name for vote in votes for name in (vote.opinion.author or "unnamed", *vote.joined))
