"""Watched contracts. The library keeps what each cites and how that last stood, and none of its other words."""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import msgspec

from glossator.answers import event_id
from glossator.checks import Affected, Check, Finding
from glossator.errors import NotFoundError
from glossator.library import checking
from glossator.library.citator import Citator
from glossator.library.contracts import Reading


def add(citator: Citator, source: str, contract: Reading, on: date) -> Check:
    """In place of what was kept of the same file."""
    public = (one for one in contract.citations if one.kind != "paper")
    kept = replace(
        contract, citations=tuple(replace(one, text="…") if one.kind == "other_language" else one for one in public)
    )
    check = checking.check(citator, source, source, kept, on)
    row = [source, msgspec.json.encode(kept).decode(), _seen(check)]
    citator.connection.execute("INSERT OR REPLACE INTO watched VALUES (?, ?, ?)", row)
    return check


def remove(connection: sqlite3.Connection, source: str) -> None:
    if not connection.execute("DELETE FROM watched WHERE source = ?", [source]).rowcount:
        raise NotFoundError("{source}: is not watched; `glossator watch list` names those that are", source=source)


def checks(citator: Citator, on: date) -> Iterator[Check]:
    for source, citations in citator.connection.execute(
        "SELECT source, citations FROM watched ORDER BY source"
    ).fetchall():
        yield checking.check(citator, source, source, msgspec.json.decode(citations, type=Reading), on)


def affected(citator: Citator, on: date) -> Iterator[Affected]:
    """Each change is given once."""
    for check in checks(citator, on):
        (before,) = citator.connection.execute("SELECT seen FROM watched WHERE source = ?", [check.source]).fetchone()
        if changed := tuple(finding for finding in check.findings if _standing(finding) not in before.split()):
            citator.connection.execute("UPDATE watched SET seen = ? WHERE source = ?", [_seen(check), check.source])
            yield Affected(check.source, changed)


def _seen(check: Check) -> str:
    return " ".join(map(_standing, check.findings))


def _standing(finding: Finding) -> str:
    """It changes with the verdict, with any event, also one that is still to come, and with any negative treatment."""
    events = sorted(f"{event.id} {event.date}" for event in finding.answer.history if event.action != "starts")
    events += sorted(f"{edge.source.key} {edge.verdict}" for edge in finding.answer.treatment)
    return event_id(finding.id, events, [candidate.key for candidate in finding.answer.candidates])
