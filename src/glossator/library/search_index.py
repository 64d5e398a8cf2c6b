"""The index of wordings: each article as enacted, and the words that each instruction would write into one."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import msgspec

from glossator.document import Document
from glossator.library.search_words import words_of
from glossator.vietnam.front import Contents, Provision, new_words


class _Row(NamedTuple):
    article: str
    heading: str
    start: int | None = None
    stop: int | None = None
    target: str | None = None
    articles: str | None = None
    old: str | None = None
    new: str | None = None


def file(connection: sqlite3.Connection, entry: int, document: Document) -> None:
    insert = f"INSERT INTO wordings (entry, length, {', '.join(_Row._fields)}) VALUES (?, ?{', ?' * len(_Row._fields)})"
    for row in _rows(document) if document.jurisdiction == "vn" else ():
        words = _words(document, row.start, row.stop, row.new)
        filed = connection.execute(insert, [entry, words.count(" ") + 1, *row]).lastrowid
        connection.execute("INSERT INTO wording_words (rowid, words) VALUES (?, ?)", [filed, words])


def withdraw(connection: sqlite3.Connection, entry: int, document: Document) -> None:
    """FTS5 must be told the same words again, so they come from the rows, whatever the parser would say by now."""
    rows = connection.execute("SELECT id, start, stop, new FROM wordings WHERE entry = ?", [entry]).fetchall()
    connection.executemany(
        "INSERT INTO wording_words (wording_words, rowid, words) VALUES ('delete', ?, ?)",
        ((filed, _words(document, start, stop, new)) for filed, start, stop, new in rows),
    )
    connection.execute("DELETE FROM wordings WHERE entry = ?", [entry])


def bare(text: str) -> str:
    """As the index has it."""
    return " ".join(words_of(text))


def _words(document: Document, start: int | None, stop: int | None, new: str | None) -> str:
    return bare(document.text[start:stop]) if new is None else new


def _rows(document: Document) -> Iterator[_Row]:
    for division in document.outline:
        if division.kind == "article":
            yield _Row(division.citation, bare(division.heading or ""), division.start, division.end)
    contents = Contents(document.text, document.footnotes, document.tables)
    for operation in document.operations if document.identity.enacted else ():
        for words in new_words(operation, contents):
            yield _Row(
                str(Provision.parse(operation.provision or "").article),
                bare(words.heading),
                target=msgspec.json.encode(replace(operation.target, provisions=())).decode(),
                articles=json.dumps(sorted(map(str, words.articles)), ensure_ascii=False),
                old=None if words.old is None else bare(words.old),
                new=bare(words.text),
            )
