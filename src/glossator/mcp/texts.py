"""The tools `text` and `diff`."""

import datetime
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby
from typing import Annotated, Literal

from msgspec import Meta

from glossator.answers import State, spelt_out
from glossator.dates import parse_day
from glossator.errors import LibraryError
from glossator.mcp.desk import ENGLISH, Desk, jurisdiction_of
from glossator.mcp.forms import (
    Answer,
    Completeness,
    DatedRequest,
    Day,
    Evidence,
    Named,
    On,
    Provision,
    Query,
    Request,
    Row,
    day_or_today,
    listed,
    remarked,
)
from glossator.texts import Change, ChangeKind, Comparison, DatedText, TextNode
from glossator.writers import notes

_HOLDERS = ("document", "part", "chapter", "section", "subsection", "annex")


class DiffRequest(Request, frozen=True, kw_only=True):
    query: Query
    provision: Provision = ""
    start: Day
    end: On = ""


class Passage(Row, frozen=True, kw_only=True):
    provision: str | None = None
    text: str
    caution: str | None = None


class Instruction(Evidence, frozen=True, kw_only=True):
    operation: ChangeKind
    provision: str | None = None
    date: Annotated[datetime.date | None, Meta(description="When it took effect; absent if not known.")] = None
    not_applied_because: str | None = None


class Difference(Row, frozen=True, kw_only=True):
    provision: str | None = None
    kind: Literal["inserted", "removed", "changed"]
    before: str | None = None
    after: str | None = None
    by: str | None = None


class TextAnswer(Answer, frozen=True, kw_only=True):
    document: Named
    provision: str | None = None
    on: date
    status: State
    reason: str
    passages: tuple[Passage, ...] = ()
    unapplied: tuple[Instruction, ...] = ()
    changes: tuple[Instruction, ...] = ()


class DiffAnswer(Answer, frozen=True, kw_only=True):
    document: Named
    provision: str | None = None
    start: date
    end: date
    status_at_start: State
    status_at_end: State
    reason: str
    differences: tuple[Difference, ...] = ()
    unapplied: tuple[Instruction, ...] = ()
    changes: tuple[Instruction, ...] = ()


def text(desk: Desk, asked: DatedRequest) -> TextAnswer:
    """The wording of Vietnamese legislation on a date, with its amendments applied, and the instructions that made it.
    Name a provision ("Điều 35 Bộ luật Lao động 2019"): a whole code takes dozens of pages. Read `status` before you
    quote: an expired law still has a text. For a judgment use `paragraphs`."""
    on = day_or_today(asked.on)
    document = _law(desk, asked, on)
    found = desk.library.text(asked.query, on, provisions=desk.provisions(asked.query, asked.provision))
    return TextAnswer(
        document=document,
        provision=found.provision,
        on=on,
        status=found.status,
        reason=found.reason,
        passages=tuple(_passages(found.nodes)),
        unapplied=_instructions(desk, found.unapplied),
        changes=_instructions(desk, found.changes),
        completeness=_completeness(desk, found, found.text is not None),
    )


def diff(desk: Desk, asked: DiffRequest) -> DiffAnswer:
    """How the wording of one Vietnamese law or provision differs between two dates: each clause before and after, and
    the instruction that changed it. It does not compare a law with the one that replaced it; call `text` for each."""
    start, end = parse_day(asked.start), day_or_today(asked.end)
    document = _law(desk, asked, end)
    found = desk.library.diff(asked.query, start, end, provisions=desk.provisions(asked.query, asked.provision))
    causes = [f"{notes.who(change, ENGLISH)}, from {change.date}" for change in found.changes]
    return DiffAnswer(
        document=document,
        provision=found.provision,
        start=start,
        end=end,
        status_at_start=found.statuses[0],
        status_at_end=found.statuses[1],
        reason=found.reason,
        differences=tuple(
            Difference(
                provision=one.provision,
                kind=one.kind,
                before=one.before,
                after=one.after,
                by=listed(*(causes[index] for index in one.changes)),
            )
            for one in found.differences or ()
        ),
        unapplied=_instructions(desk, found.unapplied),
        changes=_instructions(desk, found.changes),
        completeness=_completeness(desk, found, found.differences is not None),
    )


def _law(desk: Desk, asked: DatedRequest | DiffRequest, on: date) -> Named:
    document, _ = desk.identify(asked.query, asked.provision, on)
    if jurisdiction_of(document) == "in":
        raise LibraryError("only Vietnamese legislation has a text on a date; `paragraphs` gives a judgment's words")
    return desk.named(document)


def _completeness(desk: Desk, found: DatedText | Comparison, has_text: bool) -> Completeness:
    gap = None
    if not has_text:
        is_held = found.document and found.document.source
        gap = "No wording was found; `reason` says why." if is_held else "The library does not hold its text."
    elif found.unapplied:
        gap = (
            f"The law may read otherwise. Instructions that were not applied: {len(found.unapplied)}; see `unapplied`."
        )
    elif not found.complete:
        gap = "The law may read otherwise; `reason` says why."
    doubt = "Its status is not known." if "unknown" in _statuses(found) else None
    return desk.completeness(["vn"], [gap, doubt], [notes.unofficial(ENGLISH)])


def _statuses(found: DatedText | Comparison) -> tuple[State, ...]:
    return found.statuses if isinstance(found, Comparison) else (found.status,)


def _instructions(desk: Desk, changes: Iterable[Change]) -> tuple[Instruction, ...]:
    return tuple(
        Instruction(
            operation=one.operation,
            provision=one.provision,
            date=one.date,
            not_applied_because=one.reason,
            **desk.quoted(one.instruction, one.by, one.acting_provision),
        )
        for one in changes
    )


def _passages(nodes: Iterable[TextNode]) -> Iterator[Passage]:
    """An article each, and what stands between two. Joined by line breaks, they are the whole text."""
    units = (unit for node in nodes for unit in _units(node, None) if unit.text or unit.caution)
    for provision, group in groupby(units, key=lambda unit: unit.provision):
        run = list(group)
        words = "\n".join(unit.text for unit in run if unit.text)
        yield Passage(provision=provision, text=words, caution=remarked(*(unit.caution for unit in run)))


def _units(node: TextNode, within: str | None, above: str | None = None) -> Iterator[Passage]:
    """What is said of a chapter is said on each of its articles, which may be on another page."""
    provision = node.citation or within
    if node.kind not in _HOLDERS:
        caution = remarked(above, *map(_caution, node.walk()))
        yield Passage(provision=provision, text="\n".join(node.lines), caution=caution)
        return
    caution = remarked(above, _caution(node)) if node.citation else above
    yield Passage(provision=provision, text=node.line, caution=caution)
    for child in node.children:
        yield from _units(child, provision, caution)


def _caution(node: TextNode) -> str | None:
    facts = listed(node.status, node.unapplied and "an instruction was not applied", separator=", ")
    return facts and f"{spelt_out(node.citation or 'a part')}: {facts}"
