"""The library's file: earlier formats, stale analyses, read-only places, and outputs that must not replace it."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest
from builders import EXAMPLES, FIXTURES
from shelf import CITED, FERRIES, LAW, MARKETS, OLD, bytes_of, repeal, status

import glossator
from glossator import Library, LibraryError

RELEASED = FIXTURES / "library-1-corrected.db"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and permissions")


@pytest.fixture
def released(tmp_path):
    (tmp_path / "shelf").mkdir()
    return shutil.copyfile(RELEASED, tmp_path / "shelf/library.db")


def assert_it_answers_as_the_release_did(library):
    for query, on, state, history in map(json.loads, RELEASED.with_suffix(".jsonl").read_text("utf-8").splitlines()):
        answer = library.status(query, date.fromisoformat(on))
        assert (answer.status, [[e.standing, str(e.date)] for e in answer.history]) == (state, [e[1:] for e in history])
        assert [e.id for e in answer.history] == [event[0] for event in history]


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone(), list(connection.iterdump())


def test_a_released_library_opens_whole_with_every_correction_in_effect(released):
    assert b"wzxkv" in bytes_of(released)  # of a contract that had been removed
    with Library(released) as library:
        assert_it_answers_as_the_release_did(library)
        assert sorted((one.verdict, one.fits, one.events[0].note or "") for one in library.corrections()) == [
            ("added", True, ""),
            ("added", True, "by a decision"),
            ("confirmed", True, ""),
            ("confirmed", True, "a misprint"),
            ("rejected", True, "only quoted"),
        ]
        assert (len(library), len(library.sources()), len(library.copies())) == (6, 8, 2)
        assert [copy.sources for copy in library.copies(MARKETS)] == [("/laws/old.txt", "/moved/old.txt")]
        assert [library.document(key).record for key in (FERRIES, "70/2020/NĐ-CP")] == [
            {"id": "first"},
            {"id": "piped"},
        ]
        assert library.document("60/2020/NĐ-CP").source.endswith("/doubtful.docx")
    assert b"wzxkv" not in bytes_of(released)


def test_its_texts_are_complete_only_after_a_refresh(released, run):
    asked = ["text", f"Điều 1 {FERRIES}", "--on", "2017-01-01", "--library", released]
    assert [run(*asked).returncode, run("refresh", "--library", released).returncode, run(*asked).returncode] == [
        3,
        0,
        0,
    ]


def test_its_corrections_outlast_a_refresh_another_copy_and_a_number(released, run):
    assert run("refresh", "--library", released).returncode == 0
    with Library(released) as library:
        assert library.stale == 0
        assert_it_answers_as_the_release_did(library)
        library.remove("/laws/repeal.txt")
        library.add(glossator.analyze(LAW))
        assert [status(library, MARKETS), status(library, "20/2019/QH14")] == ["in_force", "expired"]


def test_its_documents_can_be_removed_without_a_trace(released):
    with Library(released) as library:
        for source in library.sources():
            library.remove(source) if source in library.sources() else None
        with library.transaction() as connection:
            connection.execute("CREATE VIRTUAL TABLE temp.terms USING fts5vocab(main, words, row)")
            left = [
                connection.execute(f"SELECT * FROM {table}").fetchall() for table in ("terms", "aliases", "effects")
            ]
        assert (len(library), left) == (0, [[], [], []])


def test_a_stale_analysis_never_answers_silently(released, run):
    options = ("--library", released)
    for command in (["status", MARKETS], ["search", "cho"], ["show", MARKETS], ["export", "-o", f"{released}.graphml"]):
        assert "stale" in run(*command, *options).stderr
    answer = json.loads(run("status", MARKETS, "-f", "json", *options).stdout)
    assert (answer["stale"], answer["document"]["stale"], "glossator refresh" in answer["reason"]) == (7, True, True)
    text = f"Hợp đồng theo Điều 1 {CITED}.".encode()
    assert run("check", "-", *options, stdin=text).returncode == 3
    run("refresh", *options)
    checked = run("check", "-", *options, stdin=text)
    assert (checked.returncode, checked.stderr) == (0, "")


def test_a_saved_analysis_of_another_version_is_stale_until_it_is_made_again(library):
    saved = glossator.analyze(OLD).to_dict()
    del saved["analysis_version"]
    library.add(glossator.Document.from_dict(saved))
    assert library.stale == 1
    assert (library.add(glossator.analyze(OLD)), library.stale) == ("unchanged", 0)


KILLED_AT_STATEMENT = """
import os, sqlite3, sys, itertools, glossator
connect, count = sqlite3.connect, itertools.count()
def watched(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # so that the changes reach the disk as they are made
    connection.set_trace_callback(lambda _: next(count) == int(sys.argv[2]) and os.kill(os.getpid(), 9))
    return connection
sqlite3.connect = watched
glossator.Library(sys.argv[1]).close()
print(next(count))
"""


@on_linux
def test_a_migration_that_is_killed_leaves_one_format_or_the_other(released, tmp_path):
    def migrate(statement):
        path = shutil.copyfile(RELEASED, tmp_path / f"{statement}.db")
        return path, subprocess.run(
            [sys.executable, "-c", KILLED_AT_STATEMENT, path, str(statement)], capture_output=True
        )

    before, statements, formats = dump(released), int(migrate(-1)[1].stdout), set()
    for statement in range(statements - 1, 0, -statements // 12):
        path, done = migrate(statement)
        assert done.returncode == -signal.SIGKILL
        formats.add((after := dump(path))[0])
        assert after == before or after[0] == (5,)
        with Library(path) as library, library.transaction(write=True):
            assert_it_answers_as_the_release_did(library)
        assert b"wzxkv" not in bytes_of(path)
    assert formats == {(1,), (5,)}


@on_linux
def test_a_migration_on_a_full_disk_changes_nothing(released, run):
    import resource

    before = dump(released)
    full = run(
        "status",
        MARKETS,
        "--library",
        released,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000,) * 2),
    )
    assert (full.returncode, full.stdout, "could not be upgraded" in full.stderr) == (1, "", True)
    assert dump(released) == before
    with Library(released) as library:
        assert_it_answers_as_the_release_did(library)


@pytest.fixture
def as_user():
    """Run the command under the permissions of files, which do not bind root."""
    prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []

    def run(*arguments):
        command = [*prefix, sys.executable, "-m", "glossator", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, input=LAW)

    return run


@on_linux
@pytest.mark.parametrize("locked", ["folder", "file", "both"])
@pytest.mark.parametrize("upgraded", [False, True])
def test_a_read_only_library_answers_and_is_left_as_it_was(released, as_user, locked, upgraded):
    if upgraded:
        Library(released).close()
    before, options = released.read_bytes(), ("--library", released)
    released.chmod(0o644 if locked == "folder" else 0o444)
    released.parent.chmod(0o755 if locked == "file" else 0o555)
    assert json.loads(as_user("status", FERRIES, "-f", "json", *options).stdout)["status"] == "expired"
    refused = as_user("add", "-", *options)
    assert (refused.returncode, "is read-only" in refused.stderr) == (1, True)
    assert (list(released.parent.iterdir()), released.read_bytes()) == ([released], before)
    released.chmod(0o644)
    released.parent.chmod(0o755)
    assert as_user("add", "-", *options).returncode == 0


@on_linux
@pytest.mark.parametrize("suffixes", [("", "-wal"), ("", "-wal", "-shm")])
def test_a_read_only_copy_answers_with_what_is_in_its_log(library, tmp_path, as_user, suffixes):
    library.add(glossator.analyze(repeal()))
    (folder := tmp_path / "backup").mkdir()
    subprocess.run(["cp", *(f"{library.path}{suffix}" for suffix in suffixes), folder], check=True)
    for file in folder.iterdir():
        file.chmod(0o444)
    before = {file: file.read_bytes() for file in folder.iterdir()}
    assert "EXPIRED" in as_user("status", MARKETS, "--library", folder / library.path.name).stdout
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_a_reader_without_locks_follows_its_owners_changes_and_never_mixes_two_states(tmp_path, monkeypatch):
    def write(text):
        with Library(path) as owner:
            owner.add(replace(glossator.analyze(text), source="/" + text[:90]))

    path = tmp_path / "library.db"
    write(OLD)
    with monkeypatch.context() as patched:
        patched.setattr(os, "access", lambda *_, **__: False)
        reader = Library(path)
    assert status(reader, MARKETS) == "in_force"
    write(repeal())
    assert status(reader, MARKETS) == "expired"
    with pytest.raises(LibraryError, match="changed while"), reader.transaction():
        write(LAW)
    assert len(reader) == 3


@pytest.mark.parametrize("name", ["library.db", "library.db-wal", "renamed.json", "link.json"])
def test_an_output_never_replaces_a_library(examples, tmp_path, run, name):
    shutil.copyfile(RELEASED, tmp_path / "renamed.json")
    (tmp_path / "link.json").symlink_to(examples.path)
    for command in (["analyze", EXAMPLES / "contract.txt"], ["export", "--library", examples.path]):
        done = run(*command, "-o", tmp_path / name)
        assert (done.returncode, "is a library" in done.stderr) == (2, True)
    with pytest.raises(LibraryError, match="is a library"):
        examples.export(tmp_path / name)
    assert (len(examples), (tmp_path / "renamed.json").read_bytes()) == (5, RELEASED.read_bytes())


@pytest.mark.parametrize(
    "arguments",
    [
        ("export", "-o", "my.docx"),
        ("export", "-f", "neo4j", "-o", "my.csv"),
        ("analyze", EXAMPLES / "contract.txt", "-f", "json", "-o", "my.DOCX"),
        ("analyze", EXAMPLES / "contract.txt", "-f", "jsonl", "-o", "my.json"),
        ("analyze", EXAMPLES / "contract.txt", "-o", "my.db"),
        ("brief", EXAMPLES / "judgment.txt", "-o", "my.csv"),
    ],
)
def test_no_format_is_written_under_anothers_suffix(examples, tmp_path, run, monkeypatch, arguments):
    monkeypatch.setenv("GLOSSATOR_LIBRARY", str(examples.path))
    (file := tmp_path / arguments[-1]).write_text("mine")
    done = run(*arguments, cwd=tmp_path)
    assert (done.returncode, "cannot write" in done.stderr, file.read_text()) == (2, True, "mine")
