"""Watched contracts. The library keeps what each cites and how that last stood, and none of its other words."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from pathlib import PurePath

import msgspec

from glossator.answers import event_id
from glossator.checks import Affected, Check, Finding, Review, Watch
from glossator.errors import AmbiguousError, LibraryError, NotFoundError
from glossator.language import Translator
from glossator.library import checking, sources
from glossator.library.citator import Citator
from glossator.library.contracts import Reading

_UPLOAD = "upload:"


@dataclass(frozen=True, slots=True)
class _Kept(Reading):
    text: str | None = None
    """For one that is watched under a name: the source of its text, to which its waivers belong."""
    acknowledged: date | None = None
    known: str | None = None
    """How its findings stood then. The column `seen` has how they stood when a command last told of them."""


def add(citator: Citator, source: str, contract: Reading, on: date, name: str | None, overwrite: bool) -> Check:
    """In place of what was kept of the same file, or of the same text under another name."""
    public = (one for one in contract.citations if one.kind != "paper")
    citations = tuple(replace(one, text="…") if one.kind == "other_language" else one for one in public)
    kept = _Kept(citations, contract.dated, contract.draft, acknowledged=on)
    if name is not None:
        kept, source = replace(kept, text=source), _claim(citator.connection, name.strip(), source, overwrite)
    check = _check(citator, source, kept, on)
    _save(citator.connection, source, replace(kept, known=_seen(check)), _seen(check))
    return check


def _claim(connection: sqlite3.Connection, name: str, text: str, overwrite: bool) -> str:
    """A name, unlike a path, does not show that two texts are versions of one contract."""
    if not name:
        raise LibraryError("a watched contract needs a name")
    if not overwrite and any(kept.text != text for _, kept, _ in _rows(connection, _UPLOAD + name)):
        raise AmbiguousError("another text is already watched as {name}", name=name)
    connection.execute("DELETE FROM watched WHERE json_extract(citations, '$.text') = ?", [text])
    return _UPLOAD + name


def remove(connection: sqlite3.Connection, named: str) -> None:
    """By a file's path, or by the name of an upload. An archive's path stands for all that it held."""
    meant = [sources.absolute(named), _UPLOAD + named]
    found = connection.execute("SELECT source FROM watched WHERE source IN (?, ?)", meant).fetchall()
    within = "DELETE FROM watched WHERE source BETWEEN ?1 AND ?1 || char(0x10FFFF)"
    if not found and named and not os.path.isdir(named) and connection.execute(within, [meant[0] + os.sep]).rowcount:  # noqa: PTH112
        return
    if not found:
        raise NotFoundError("{source}: is not watched; `glossator watch list` names those that are", source=meant[0])
    if len(found) > 1:
        raise AmbiguousError("{name}: is a watched file and an upload; give ./{name} or upload:{name}", name=named)
    connection.execute("DELETE FROM watched WHERE source = ?", [found[0]["source"]])


def listed(connection: sqlite3.Connection, say: Translator) -> list[Watch]:
    """An upload keeps the name that it was given, so those come first."""
    watches, taken = [], Counter[str]()
    for source, kept, _ in sorted(_rows(connection), key=lambda row: not row[1].text):
        is_nameless = source.startswith("text:")
        name = source.removeprefix(_UPLOAD) if kept.text else say("Text") if is_nameless else PurePath(source).name
        taken[name] += 1
        watches.append(
            Watch(source, f"{name} ({taken[name]})" if taken[name] > 1 else name, kept.text, kept.acknowledged)
        )
    return watches


def checks(citator: Citator, on: date) -> Iterator[Check]:
    return (_check(citator, source, kept, on) for source, kept, _ in _rows(citator.connection))


def affected(citator: Citator, on: date) -> Iterator[Affected]:
    """Each change is given once. That is not an acknowledgement, as no one may read what a nightly import prints."""
    for source, kept, seen in _rows(citator.connection):
        check = _check(citator, source, kept, on)
        if changed := _changed(check, seen):
            _save(citator.connection, source, kept, _seen(check))
            yield Affected(check.source, changed)


def review(citator: Citator, watch: Watch, on: date, today: date) -> Review:
    kept = _one(citator.connection, watch.source)
    now = _check(citator, watch.source, kept, today)
    check = now if on == today else _check(citator, watch.source, kept, on)
    return Review(watch, replace(check, source=watch.name), _changed(now, kept.known or ""), event_id(_seen(now)))


def acknowledge(citator: Citator, source: str, standing: str, today: date) -> None:
    kept = _one(citator.connection, source)
    seen = _seen(_check(citator, source, kept, today))
    if event_id(seen) != standing:
        raise LibraryError("more has changed for this contract since it was shown; look at it again")
    _save(citator.connection, source, replace(kept, acknowledged=today, known=seen), seen)


def _rows(connection: sqlite3.Connection, source: str | None = None) -> Iterable[tuple[str, _Kept, str]]:
    query = "SELECT source, citations, seen FROM watched WHERE source = coalesce(?, source) ORDER BY source"
    for found, citations, seen in connection.execute(query, [source]).fetchall():
        kept = msgspec.json.decode(citations, type=_Kept)
        yield found, kept if kept.known is not None else replace(kept, known=seen), seen


def _one(connection: sqlite3.Connection, source: str) -> _Kept:
    for _, kept, _ in _rows(connection, source):
        return kept
    raise NotFoundError("this contract is no longer watched")


def _save(connection: sqlite3.Connection, source: str, kept: _Kept, seen: str) -> None:
    connection.execute(
        "INSERT OR REPLACE INTO watched VALUES (?, ?, ?)", [source, msgspec.json.encode(kept).decode(), seen]
    )


def _check(citator: Citator, source: str, kept: _Kept, on: date) -> Check:
    return checking.check(citator, source.removeprefix(_UPLOAD) if kept.text else source, kept.text or source, kept, on)


def _changed(check: Check, seen: str) -> tuple[Finding, ...]:
    before = set(seen.split())
    return tuple(finding for finding in check.findings if _standing(finding) not in before)


def _seen(check: Check) -> str:
    return " ".join(map(_standing, check.findings))


def _standing(finding: Finding) -> str:
    """It changes with the verdict, with any event, also one that is still to come, and with any negative treatment."""
    events = sorted(f"{event.id} {event.date}" for event in finding.answer.history if event.action != "starts")
    events += sorted(f"{edge.source.key} {edge.verdict}" for edge in finding.answer.treatment)
    return event_id(finding.id, events, [candidate.key for candidate in finding.answer.candidates])
