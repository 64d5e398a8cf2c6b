"""Full-text search that ignores accents."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Any

from glossator.answers import Hit, State
from glossator.document import TYPE_WORDS
from glossator.errors import LibraryError
from glossator.library import store
from glossator.library.citator import Citator
from glossator.library.schema import ROLE_COLUMNS
from glossator.vietnam.front import slug, unaccent

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 64
_TITLE_WEIGHT = 8
_SNIPPET = 110  # characters on each side


@dataclass(frozen=True)
class Filters:
    type: str | None = None
    since: date | None = None
    until: date | None = None
    status: State | None = None
    roles: Sequence[str] = ()


def search(citator: Citator, query: str, filters: Filters, on: date, limit: int) -> list[Hit]:
    folded = unaccent(unicodedata.normalize("NFC", query))
    # Only letters and digits reach SQLite, each term in quotes, so nothing in a query is read as its syntax.
    terms = [
        " ".join(words)
        for i, part in enumerate(folded.split('"'))
        for words in map(_WORD.findall, [part] if i % 2 else part.split())
        if words
    ]
    if len(terms) > _MOST_WORDS:
        raise LibraryError(f"a search may have {_MOST_WORDS} words or phrases; put a long passage in double quotes")
    if query.strip() and not terms:
        return []
    return list(islice(_hits(citator, terms, filters, on), limit))


def _hits(citator: Citator, terms: list[str], filters: Filters, on: date) -> Iterator[Hit]:
    seen = set()
    for entry, key, jurisdiction in _matches(citator, terms, filters):
        if key in seen:
            continue
        seen.add(key)
        document = citator.resolver.instrument(key)
        status = citator.status_of(document, (), on, key).status if jurisdiction == "vn" else None
        if filters.status in (None, status):
            yield Hit(document, status, *_snippet(store.load_values(citator.connection, entry), terms, filters.roles))


def _matches(citator: Citator, terms: list[str], filters: Filters) -> Iterator[tuple[int, str, str]]:
    if unknown := {role.lower() for role in filters.roles} - set(ROLE_COLUMNS):
        raise LibraryError(f"no role is called {min(unknown).upper()}; there are {', '.join(ROLE_COLUMNS).upper()}")
    conditions = {
        "type = ?": filters.type and _type_called(filters.type),
        "issued >= ?": filters.since,
        "issued <= ?": filters.until,
    }
    where = " AND ".join(["preferred", *(condition for condition, value in conditions.items() if value)])
    values = [str(value) for value in conditions.values() if value]
    if not terms:
        newest = f"SELECT id, key, jurisdiction FROM entries WHERE {where} ORDER BY issued DESC, key"
        yield from citator.connection.execute(newest, values)
        return
    columns = f"{{{' '.join(role.lower() for role in filters.roles)}}} : " if filters.roles else ""
    ranked = (
        "SELECT id, key, jurisdiction FROM words CROSS JOIN entries ON id = words.rowid"
        f" WHERE words MATCH ? AND {where} ORDER BY bm25(words, {_TITLE_WEIGHT}), key"
    )
    # A Vietnamese word is several syllables, so the terms side by side come before the terms anywhere.
    for match in dict.fromkeys([f'"{" ".join(terms)}"', " ".join(f'"{term}"' for term in terms)]):
        yield from citator.connection.execute(ranked, [f"{columns}({match})", *values])


def _type_called(name: str) -> str:
    known = {slug(word): kind for kind, vietnamese in TYPE_WORDS.items() for word in (kind, vietnamese)}
    if kind := (known | {"judgment": "judgment"}).get(slug(unicodedata.normalize("NFC", name))):
        return kind
    raise LibraryError(f"no type is called {name}; there are {', '.join(TYPE_WORDS)} and judgment")


def _snippet(document: dict[str, Any], terms: list[str], roles: Sequence[str]) -> tuple[int, str]:
    text = str(document["text"])
    bare, sentences = unaccent(text), document["sentences"]
    wanted = {role.upper() for role in roles}
    spans = [(s["start"], s["end"]) for s in sentences if s["role"] in wanted] if roles else [(0, len(text))]
    patterns = (re.compile(r"\b" + r"\W+".join(term.split()) + r"\b") for term in [" ".join(terms), *terms] if term)
    found = next((match for pattern in patterns for span in spans if (match := pattern.search(bare, *span))), None)
    start, end = found.span() if found else (0, 0)
    words = text[max(0, start - _SNIPPET) : end + _SNIPPET].split()
    cut_before, cut_after = start > _SNIPPET, end + _SNIPPET < len(text)
    return start, " ".join([*["…"] * cut_before, *words[cut_before : len(words) - cut_after], *["…"] * cut_after])
