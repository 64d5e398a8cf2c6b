"""Write documents to the library and read them back. Validity is not stored, so order never matters."""

import hashlib
import json
import sqlite3
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from typing import Any, Literal

from glossator.document import Document, Effect, Reference, Target, as_json
from glossator.library.handles import aliases, as_target, handle
from glossator.library.schema import SEARCH_COLUMNS
from glossator.vietnam.spelling import unaccent

Outcome = Literal["added", "replaced", "unchanged"]
_LONGEST_QUOTE = 1200


def put(connection: sqlite3.Connection, document: Document) -> Outcome:
    values = document.to_dict()
    serialised = _dumps(values).encode(errors="replace")
    fingerprint = hashlib.sha256(serialised).hexdigest()
    earlier = connection.execute("SELECT id, fingerprint FROM entries WHERE source = ?", [document.source]).fetchone()
    if earlier and earlier["fingerprint"] == fingerprint:
        return "unchanged"
    if earlier:
        delete(connection, earlier["id"])

    identity = document.identity
    key = identity.key or f"text:{text_digest(document)}"
    facts = (
        document.jurisdiction,
        key,
        identity.type,
        values["identity"]["issued"],
        identity.enacted,
        len(document.text),
    )
    entry = connection.execute(
        "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?)",
        (document.source, fingerprint, *facts, _compact(identity)),
    ).lastrowid
    outline = _dumps([(division.citation, division.start, division.end) for division in document.outline])
    connection.execute(
        "INSERT INTO contents VALUES (?, ?, ?)", (entry, zlib.compress(outline.encode()), zlib.compress(serialised))
    )
    connection.executemany(
        "INSERT INTO citations VALUES (?, ?, ?, ?, ?)", ((entry, *row) for row in _citations(document))
    )
    connection.executemany(
        "INSERT INTO effects VALUES (?, ?, ?, ?, ?)",
        (
            (entry, handle(effect.target), effect.action, _compact(effect), _quote(document, effect))
            for effect in document.effects
            if identity.enacted and handle(effect.target)
        ),
    )
    _index(connection, entry, document, 1)
    _prefer(connection, key)
    return "replaced" if earlier else "added"


def delete(connection: sqlite3.Connection, entry: int) -> None:
    _index(connection, entry, load(connection, entry), -1)
    (key,) = connection.execute("SELECT key FROM entries WHERE id = ?", [entry]).fetchone()
    connection.execute("DELETE FROM entries WHERE id = ?", [entry])
    _prefer(connection, key)


def load(connection: sqlite3.Connection, entry: int) -> Document:
    return Document.from_dict(load_values(connection, entry))


def load_values(connection: sqlite3.Connection, entry: int) -> dict[str, Any]:
    (packed,) = connection.execute("SELECT document FROM contents WHERE entry = ?", [entry]).fetchone()
    return dict(json.loads(zlib.decompress(packed)))


def load_outline(connection: sqlite3.Connection, entry: int) -> list[tuple[str, int, int]]:
    (packed,) = connection.execute("SELECT outline FROM contents WHERE entry = ?", [entry]).fetchone()
    return list(map(tuple, json.loads(zlib.decompress(packed))))


def text_digest(document: Document) -> str:
    return hashlib.sha256(document.text.encode(errors="replace")).hexdigest()[:12]


def _prefer(connection: sqlite3.Connection, key: str) -> None:
    """Of the copies of a document, the fullest speaks for it, so that they count once."""
    best = "SELECT id FROM entries WHERE key = ?1 ORDER BY enacted DESC, length DESC, fingerprint LIMIT 1"
    connection.execute(f"UPDATE entries SET preferred = id = ({best}) WHERE key = ?1", [key])


def _index(connection: sqlite3.Connection, entry: int | None, document: Document, sign: int) -> None:
    """Add a document's words and the names that it gives documents, or with sign -1 take them away."""
    places = ", ".join("?" * len(SEARCH_COLUMNS))
    connection.execute(
        f"INSERT INTO words (words, rowid, {', '.join(SEARCH_COLUMNS)}) VALUES (?, ?, {places})",
        ("delete" if sign < 0 else None, entry, *_words(document)),
    )
    named = {(True, as_target(document.identity))}
    if document.identity.enacted or document.jurisdiction == "in":  # a contract's slips must not name laws
        cited = [
            target for reference in document.references if reference.type != "internal" for target in reference.targets
        ]
        named |= {(False, replace(target, provisions=())) for target in cited}
    rows = [
        (alias, target.key, own, _compact(target)) for own, target in named if target.key for alias in aliases(target)
    ]
    connection.executemany(
        f"INSERT INTO aliases VALUES (?, ?, ?, ?, {sign}) ON CONFLICT DO UPDATE SET uses = uses + {sign}", rows
    )
    if sign < 0:
        connection.executemany("DELETE FROM aliases WHERE (alias, key, own, target) = (?, ?, ?, ?) AND uses <= 0", rows)


def _words(document: Document) -> list[str]:
    columns: dict[str, list[str]] = {column: [] for column in SEARCH_COLUMNS}
    columns["title"] = [document.identity.title or "", document.identity.number or ""]
    if document.jurisdiction == "vn":
        columns["body"] = [document.text]
    else:
        for sentence in document.sentences:
            columns.get((sentence.role or "").lower(), columns["body"]).append(
                document.text[sentence.start : sentence.end]
            )
        columns["body"] += [document.text[note.start : note.end] for note in document.footnotes]
    return [unaccent("\n".join(texts)) for texts in columns.values()]


def _citations(document: Document) -> Iterator[tuple[str | None, str, str, str]]:
    """One row for each document cited and each relation to it."""
    groups: dict[tuple[str | None, str | None, str], list[tuple[Reference, Target]]] = {}
    for reference in document.references:
        for target in reference.targets:
            if reference.type != "internal" and handle(target):
                groups.setdefault((handle(target), target.key, reference.relation), []).append((reference, target))
    for (filed_under, _, relation), group in groups.items():
        first, target = group[0]
        provisions = tuple(dict.fromkeys(provision for _, cited in group for provision in cited.provisions))
        detail = {
            "mentions": len(group),
            "provision": first.provision,
            "start": first.start,
            "quote": _surroundings(document, first),
            "by": first.by,
            "partial": all(reference.partial for reference, _ in group),
        }
        yield filed_under, relation, _compact(replace(target, provisions=provisions)), _dumps(detail)


def _surroundings(document: Document, reference: Reference) -> str:
    """A reference with the nearest words of its footnote or sentence."""
    for spans in (document.footnotes, document.sentences):
        index = bisect_right(spans, reference.start, key=attrgetter("start")) - 1
        if index >= 0 and reference.start < (span := spans[index]).end:
            return document.text[max(span.start, reference.start - 200) : min(span.end, reference.end + 200)]
    return reference.text


def _quote(document: Document, effect: Effect) -> str:
    spans = [*([effect.lead_in] if effect.lead_in else []), (effect.start, effect.end)]
    half = _LONGEST_QUOTE // 2
    return " … ".join(
        document.text[start:end]
        if end - start <= _LONGEST_QUOTE
        else f"{document.text[start : start + half]} … {document.text[end - half : end]}"
        for start, end in spans
    )


def _compact(record: object) -> str:
    """JSON without the fields that are null or empty, which are most."""

    def prune(value: Any) -> Any:
        return (
            {k: prune(v) for k, v in value.items() if v not in (None, []) or k == "key"}
            if isinstance(value, dict)
            else value
        )

    return _dumps(prune(as_json(record)))


def _dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
