"""Write texts with their analysis, and read them back. Validity is not stored, so order never matters."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

import msgspec

from glossator.answers import Mention
from glossator.document import Document, Opinion, Record, Reference, Target, as_json
from glossator.errors import LibraryError
from glossator.india import front as india
from glossator.library import quotes, search_index, sightings
from glossator.library.handles import CASE_TYPES, aliases, as_target, handle
from glossator.library.parcel import Parcel
from glossator.library.schema import SEARCH_COLUMNS
from glossator.library.statements import statements
from glossator.version import analysis_version
from glossator.vietnam.front import unaccent

Outcome = Literal["added", "replaced", "unchanged"]


def put(connection: sqlite3.Connection, parcel: Parcel, copy: str) -> tuple[int, Outcome]:
    """The entry of the text with this `copy_id`. If the library has it, this analysis takes the earlier's place."""
    document, fingerprint = parcel.document, hashlib.sha256(parcel.stored).hexdigest()
    if document.skipped:  # its silence would be read as an answer, and could replace a whole analysis
        raise LibraryError("{file}: a library takes only a whole analysis, so skip no stage", file=document.source)
    query = "SELECT id, key, fingerprint, version FROM entries WHERE copy = ?"
    earlier = connection.execute(query, [copy]).fetchone()
    if earlier and earlier["fingerprint"] == fingerprint:
        if earlier["version"] != document.analysis_version == analysis_version():
            connection.execute("UPDATE entries SET version = ? WHERE id = ?", [analysis_version(), earlier["id"]])
            file_citations(connection, earlier["id"], document)  # this version may compare names in another way
            _file_effects(connection, earlier["id"], document)  # or quote in another
        return earlier["id"], "unchanged"
    if earlier:
        unindex(connection, earlier["id"])
        connection.execute("UPDATE sources SET recipe = NULL WHERE entry = ?", [earlier["id"]])

    entry = describe(connection, earlier["id"] if earlier else None, document, copy, fingerprint)
    outline = _dumps([(division.citation, division.start, division.end) for division in document.outline])
    connection.execute(
        "INSERT INTO contents VALUES (?, ?, ?)", (entry, zlib.compress(outline.encode()), zlib.compress(parcel.stored))
    )
    file_citations(connection, entry, document)
    _file_effects(connection, entry, document)
    _index(connection, entry, document, 1)
    search_index.file(connection, entry, document)
    if earlier:
        prefer(connection, earlier["key"])
    return entry, "replaced" if earlier else "added"


def file_citations(connection: sqlite3.Connection, entry: int, document: Document) -> None:
    """In place of those that the entry had."""
    for table in ("citations", "reports"):
        connection.execute(f"DELETE FROM {table} WHERE entry = ?", [entry])
    connection.executemany(
        "INSERT INTO citations VALUES (?, ?, ?, ?, ?)", ((entry, *row) for row in citations(document))
    )
    if document.jurisdiction == "in":
        rows = ((entry, *row) for row in _reports(document))
        connection.executemany("INSERT INTO reports VALUES (?, ?, ?, ?, ?, ?)", rows)
        sightings.file(connection, entry, key_of(document), document)


def _file_effects(connection: sqlite3.Connection, entry: int, document: Document) -> None:
    connection.execute("DELETE FROM effects WHERE entry = ?", [entry])
    connection.executemany(
        "INSERT INTO effects VALUES (?, ?, ?, ?, ?)",
        (
            (entry, handle(effect.target), effect.action, compact(effect), quotes.of_effect(document, effect))
            for effect in document.effects
            if document.identity.enacted and handle(effect.target)
        ),
    )


def describe(connection: sqlite3.Connection, entry: int | None, document: Document, copy: str, fingerprint: str) -> int:
    """Write a document's row of `entries`."""
    identity, key = document.identity, key_of(document)
    row = {
        "id": entry,
        "copy": copy,
        "fingerprint": fingerprint,
        "version": document.analysis_version or "",
        "jurisdiction": document.jurisdiction,
        "key": key,
        "type": identity.type,
        "issued": identity.issued and identity.issued.isoformat(),
        "enacted": identity.enacted,
        "merit": _merit(document),
        "identity": compact(identity),
    }
    changes = ", ".join(f"{column} = :{column}" for column in row if column != "id")
    inserted = connection.execute(
        f"INSERT INTO entries ({', '.join(row)}) VALUES ({', '.join(f':{column}' for column in row)})"
        f" ON CONFLICT (id) DO UPDATE SET {changes}, chosen = chosen AND key = :key",
        row,
    ).lastrowid
    prefer(connection, key)
    return entry or inserted or 0


def delete(connection: sqlite3.Connection, entry: int) -> None:
    (key,) = connection.execute("SELECT key FROM entries WHERE id = ?", [entry]).fetchone()
    unindex(connection, entry)
    connection.execute("DELETE FROM sources WHERE entry = ?", [entry])
    connection.execute("DELETE FROM entries WHERE id = ?", [entry])
    connection.execute("INSERT INTO erasures DEFAULT VALUES")
    prefer(connection, key)


def load(connection: sqlite3.Connection, entry: int) -> Document:
    """Without its source and its record."""
    return load_as(connection, entry, Document)


def load_as(connection: sqlite3.Connection, entry: int, kind: type[Record]) -> Record:
    """Only the fields that a smaller record has too, which is quicker."""
    return msgspec.json.decode(_unpacked(connection, entry), type=kind)


def load_outline(connection: sqlite3.Connection, entry: int) -> list[tuple[str, int, int]]:
    (packed,) = connection.execute("SELECT outline FROM contents WHERE entry = ?", [entry]).fetchone()
    return list(map(tuple, json.loads(zlib.decompress(packed))))


def count_stale(connection: sqlite3.Connection, jurisdiction: str = "%") -> int:
    """The texts that another version of Glossator analysed."""
    query = "SELECT count(*) FROM entries WHERE version {} ?1 AND jurisdiction LIKE ?2"
    both = f"SELECT ({query.format('<')}) + ({query.format('>')})"  # != would not use the index
    return int(connection.execute(both, [analysis_version(), jurisdiction]).fetchone()[0])


def key_of(document: Document) -> str:
    return document.identity.key or f"text:{text_digest(document)}"


def text_digest(document: Document) -> str:
    return hashlib.sha256(document.text.encode(errors="replace")).hexdigest()[:12]


def copy_id(document: Document) -> str:
    """Stands for all that the analysis starts from, and so is the same in every library."""
    source = document.as_read()
    given = [(sentence.start, sentence.end, sentence.id) for sentence in source.sentences]
    spans: list[object] = [[(span.start, span.end) for span in spans] for spans in (source.pages, source.footnotes)]
    spans += [source.tables] if source.tables else []  # a text without any keeps the id that it had before them
    return f"copy:{hashlib.sha256(msgspec.json.encode([source.text, given, *spans])).hexdigest()[:14]}"


def prefer(connection: sqlite3.Connection, key: str) -> None:
    """Mark the copy whose text is shown. It has no more say in a status than the others."""
    best = "SELECT id FROM entries WHERE key = ?1 ORDER BY chosen DESC, enacted DESC, merit DESC, copy LIMIT 1"
    connection.execute(f"UPDATE entries SET preferred = id = ({best}) WHERE key = ?1", [key])


def _merit(document: Document) -> str:
    """Sorts copies by how much was found in them. Length counts only among those that say the same."""
    said = sorted(map(str, statements(document.identity, document.effects)))
    same = zlib.crc32("".join(said).encode())
    return f"{len(said) + len(document.outline):08} {same:08x} {len(document.text):08}"


def _unpacked(connection: sqlite3.Connection, entry: int) -> bytes:
    (packed,) = connection.execute("SELECT document FROM contents WHERE entry = ?", [entry]).fetchone()
    return zlib.decompress(packed)


def unindex(connection: sqlite3.Connection, entry: int) -> None:
    _index(connection, entry, document := load(connection, entry), -1)
    search_index.withdraw(connection, entry, document)
    for table in ("contents", "citations", "effects", "reports", "sightings"):
        connection.execute(f"DELETE FROM {table} WHERE entry = ?", [entry])


def _index(connection: sqlite3.Connection, entry: int, document: Document, sign: int) -> None:
    """Add a document's words and the names that it gives documents, or with sign -1 take them away."""
    places = ", ".join("?" * len(SEARCH_COLUMNS))
    connection.execute(
        f"INSERT INTO words (words, rowid, {', '.join(SEARCH_COLUMNS)}) VALUES (?, ?, {places})",
        ("delete" if sign < 0 else None, entry, *_words(document)),
    )
    file_names(connection, names_in(document), sign)


def names_in(document: Document) -> set[tuple[bool, Target]]:
    named = {(True, as_target(document.identity))}
    if document.identity.enacted or document.jurisdiction == "in":  # a contract's slips must not name laws
        cited = [
            target for reference in document.references if reference.type != "internal" for target in reference.targets
        ]
        named |= {(False, replace(target, provisions=())) for target in cited}
    return named


def file_names(connection: sqlite3.Connection, named: Iterable[tuple[bool, Target]], sign: int) -> None:
    """Each target comes with whether it is a document's own word for itself. Sign -1 takes its names away."""
    rows = [
        (alias, target.key, own, compact(target)) for own, target in named if target.key for alias in aliases(target)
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


def citations(document: Document) -> Iterator[tuple[str | None, str, str, str]]:
    """One row for each document cited and each relation to it. A judgment's sections are kept apart."""
    groups: dict[tuple[str | None, object, str], list[tuple[Reference, Target]]] = {}
    for reference in document.references:
        if reference.by_case:  # what it only reports is that other case's doing
            reference = replace(reference, relation="refers", treatment=None, by=None, partial=False)
        for target in reference.targets:
            is_case = target.type in CASE_TYPES
            if reference.type != "internal" and (filed_under := case_handle(target) if is_case else handle(target)):
                which = target if is_case else (target.key, document.jurisdiction == "in" and target.provisions)
                groups.setdefault((filed_under, which, reference.relation), []).append((reference, target))
    excerpter = india.Excerpter(document) if document.jurisdiction == "in" else None
    for (filed_under, _, relation), group in groups.items():
        first = india.deciding(document, (one for one, _ in group)) if excerpter else _most_telling(group)
        target = next(cited for one, cited in group if one is first)
        provisions = tuple(dict.fromkeys(provision for _, cited in group for provision in cited.provisions))
        partial = first.partial if first.treatment else all(reference.partial for reference, _ in group)
        detail = _detail(document, first) | {"mentions": len(group), "partial": partial}
        if excerpter:
            starts = dict.fromkeys(one.start for one, _ in group)
            detail["places"] = as_json([india.mention_of(document, start, excerpter) for start in starts])
        yield filed_under, relation, compact(replace(target, provisions=provisions)), _dumps(detail)


def _most_telling(group: Sequence[tuple[Reference, Target]]) -> Reference:
    """A law's first mention; but if it only refers, the first that shows one of the provisions that are listed."""
    return next((one for one, cited in group if one.relation == "refers" and cited.provisions), group[0][0])


def edge_fields(detail: str) -> dict[str, Any]:
    """Of a stored citation or report."""
    fields: dict[str, Any] = json.loads(detail)
    places = msgspec.convert(fields.get("places", ()), tuple[Mention, ...])
    return fields | {"places": places, "opinion": msgspec.convert(fields.get("opinion"), Opinion | None)}


def case_handle(target: Target) -> str:
    """Which case is meant is settled only when asked, so each way of naming one is filed apart."""
    return f"case:{zlib.crc32(compact(replace(target, provisions=())).encode()):08x}"


def _reports(document: Document) -> Iterator[tuple[str, str, str, str, str]]:
    for reference in document.references:
        if later := reference.by_case:
            detail = _detail(document, reference) | {"relation": reference.relation}
            for earlier in reference.targets:
                yield case_handle(earlier), case_handle(later), compact(earlier), compact(later), _dumps(detail)


def _detail(document: Document, reference: Reference) -> dict[str, object]:
    """Fields of an `Edge`."""
    evidence = reference.evidence if reference.treatment else None
    detail: dict[str, object] = {
        "mentions": 1,
        "provision": reference.provision,
        "start": reference.start,
        "quote": document.text[slice(*evidence)] if evidence else quotes.of_reference(document, reference),
        "treatment": reference.treatment,
        "by": reference.by,
        "partial": reference.partial,
    }
    detail |= {"verdict_start": evidence[0]} if evidence else {}
    if document.opinions:
        opinion = india.opinion_holding(document.opinions, document.footnotes, (evidence or [reference.start])[0])
        detail |= {"opinion": as_json(opinion), "for_court": india.is_courts(document, reference)}
    return detail | ({"confidence": reference.confidence} if document.jurisdiction == "in" else {})


def compact(record: object) -> str:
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
