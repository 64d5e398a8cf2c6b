"""The library's file format: one SQLite database. docs/library.md describes it."""

import sqlite3

FORMAT = 5
APPLICATION_ID = 0x474C4F53  # "GLOS"
ROLE_COLUMNS = (
    "preamble fac rlc issue arg_petitioner arg_respondent analysis sta pre_relied pre_not_relied ratio rpc none".split()  # noqa: SIM905
)
SEARCH_COLUMNS = ("title", "body", *ROLE_COLUMNS)

# An entry is one text of a document, however many sources hold it. Entries with one key are copies of one document.
ENTRIES = """
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    copy TEXT NOT NULL UNIQUE,
    fingerprint TEXT NOT NULL,
    version TEXT NOT NULL,
    jurisdiction TEXT NOT NULL,
    key TEXT NOT NULL,
    type TEXT,
    issued TEXT,
    enacted INTEGER NOT NULL,
    merit TEXT NOT NULL,
    identity TEXT NOT NULL,
    chosen INTEGER NOT NULL DEFAULT 0,
    preferred INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX entries_by_key ON entries (key);
CREATE INDEX entries_by_date ON entries (enacted, issued);
CREATE INDEX entries_by_version ON entries (version, jurisdiction);
CREATE TABLE sources (
    source TEXT PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES entries,
    file TEXT,
    current INTEGER NOT NULL,
    bytes TEXT,
    recipe TEXT,
    record TEXT
);
CREATE INDEX sources_by_entry ON sources (entry);
CREATE INDEX sources_by_file ON sources (file);
CREATE INDEX sources_by_bytes ON sources (bytes);
CREATE TABLE corrections (
    id TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    alias TEXT,
    detail TEXT NOT NULL
);
CREATE TABLE erasures (id INTEGER PRIMARY KEY AUTOINCREMENT)
"""
# `contents` holds the documents. The other tables here only index it.
CONTENTS = f"""
CREATE TABLE contents (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    outline BLOB NOT NULL,
    document BLOB NOT NULL
);
CREATE TABLE aliases (
    alias TEXT NOT NULL,
    key TEXT NOT NULL,
    own INTEGER NOT NULL,
    target TEXT NOT NULL,
    uses INTEGER NOT NULL,
    PRIMARY KEY (alias, key, own, target)
) WITHOUT ROWID;
CREATE INDEX aliases_by_key ON aliases (key);
CREATE TABLE citations (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    handle TEXT NOT NULL,
    relation TEXT NOT NULL,
    target TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX citations_by_entry ON citations (entry);
CREATE INDEX citations_by_handle ON citations (handle);
CREATE TABLE effects (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    handle TEXT NOT NULL,
    action TEXT NOT NULL,
    effect TEXT NOT NULL,
    quote TEXT NOT NULL
);
CREATE INDEX effects_by_entry ON effects (entry);
CREATE INDEX effects_by_handle ON effects (handle, action);
CREATE VIRTUAL TABLE words USING fts5({", ".join(SEARCH_COLUMNS)}, content='')
"""
# A waiver and a watched contract keep checksums of the citing sentences, and none of their words.
CONTRACTS = """
CREATE TABLE waivers (finding TEXT PRIMARY KEY, note TEXT NOT NULL);
CREATE TABLE watched (source TEXT PRIMARY KEY, citations TEXT NOT NULL, seen TEXT NOT NULL)
"""
# A row has a date of its own, since a limited import leaves the other rows as an earlier one had them.
REGISTERS = """
CREATE TABLE registers (name TEXT PRIMARY KEY, as_of TEXT NOT NULL, origin TEXT NOT NULL);
CREATE TABLE listings (
    register TEXT NOT NULL,
    row TEXT NOT NULL,
    as_of TEXT NOT NULL,
    key TEXT NOT NULL,
    subject TEXT,
    effective TEXT,
    ended TEXT,
    state TEXT NOT NULL,
    wording TEXT NOT NULL,
    identity TEXT NOT NULL,
    ended_by TEXT NOT NULL,
    amended_by TEXT NOT NULL,
    PRIMARY KEY (register, row)
);
CREATE INDEX listings_by_key ON listings (key);
CREATE INDEX listings_by_subject ON listings (subject);
CREATE INDEX listings_by_start ON listings (effective);
CREATE INDEX listings_by_end ON listings (ended)
"""
# The first three index `contents`. `case_aliases` is the user's.
CASES = """
CREATE TABLE sightings (
    id INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    own INTEGER NOT NULL,
    target TEXT NOT NULL,
    latest TEXT
);
CREATE INDEX sightings_by_entry ON sightings (entry);
CREATE TABLE signs (
    sign TEXT NOT NULL,
    year INTEGER NOT NULL,
    sighting INTEGER NOT NULL REFERENCES sightings ON DELETE CASCADE,
    PRIMARY KEY (sign, year, sighting)
) WITHOUT ROWID;
CREATE INDEX signs_by_sighting ON signs (sighting);
CREATE TABLE reports (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    earlier_handle TEXT NOT NULL,
    later_handle TEXT NOT NULL,
    earlier TEXT NOT NULL,
    later TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX reports_by_entry ON reports (entry);
CREATE INDEX reports_by_earlier ON reports (earlier_handle);
CREATE INDEX reports_by_later ON reports (later_handle);
CREATE TABLE case_aliases (written TEXT PRIMARY KEY, target TEXT NOT NULL)
"""
# These index `contents`. A row is an article as enacted, from `start` to `stop`. With a `target` it is instead the
# `new` words that an instruction in `article` would write into that document's `articles`, perhaps for `old` ones.
WORDINGS = """
CREATE TABLE wordings (
    id INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    length INTEGER NOT NULL,
    article TEXT NOT NULL,
    heading TEXT NOT NULL,
    start INTEGER,
    stop INTEGER,
    target TEXT,
    articles TEXT,
    old TEXT,
    new TEXT
);
CREATE INDEX wordings_by_entry ON wordings (entry, length);
CREATE INDEX wordings_of_instructions ON wordings (entry) WHERE target NOT NULL;
CREATE VIRTUAL TABLE wording_words USING fts5(words, content='')
"""


def create(connection: sqlite3.Connection) -> None:
    execute_all(connection, ENTRIES, CONTENTS, CONTRACTS, REGISTERS, CASES, WORDINGS)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def execute_all(connection: sqlite3.Connection, *scripts: str) -> None:
    """Within the open transaction, which `executescript` would commit."""
    for statement in ";".join(scripts).split(";"):
        connection.execute(statement)
