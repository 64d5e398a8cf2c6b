import csv
import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from datetime import date

import networkx
import pytest
from builders import DECREE, EXAMPLES, FIXTURES, instrument, judgment

import glossator
from glossator import Library, LibraryError

ON = date(2025, 1, 1)
KEYS = ("901/2021/NĐ-CP", "902/2021/TT-BGTVT", "903/2022/NĐ-CP", "905/2019/QĐ-TTg", "luat gia 2023")


def answers(library):
    return [library.status(key, ON) for key in KEYS], list(library.edges()), library.search("xe dap", on=ON)


def test_order_never_matters_adding_again_changes_nothing_and_remove_undoes(examples, example_documents, tmp_path):
    with Library(tmp_path / "other.db") as other:
        extra = glossator.analyze(
            instrument("950/2024/NĐ-CP", "1/12/2024", "Xe đạp\nBãi bỏ Thông tư số 902/2021/TT-BGTVT.")
        )
        assert {other.add(document) for document in [extra, *reversed(example_documents)]} == {"added"}
        assert answers(other) != answers(examples)
        assert {other.add(document) for document in example_documents} == {"unchanged"}
        other.remove("950/2024/NĐ-CP")
        assert answers(other) == answers(examples)


def test_two_copies_count_once(examples):
    before = examples.status("901/2021/NĐ-CP", ON).history
    examples.add(replace(glossator.analyze(DECREE[:-30]), source="copy.txt"))
    assert (len(examples), examples.status("901/2021/NĐ-CP", ON).history) == (5, before)
    examples.remove(EXAMPLES / "laws/decree-2024.txt")
    assert examples.status("901/2021/NĐ-CP", ON).status == "expired"


def test_a_bulk_file_that_is_saved_over_loses_no_instrument(tmp_path, run):
    file, path = tmp_path / "laws.jsonl", tmp_path / "library.db"
    for numbers in (["01", "02"], ["03"]):
        file.write_text("\n".join(json.dumps({"text": instrument(f"{n}/2020/NĐ-CP", "1/1/2020")}) for n in numbers))
        assert run("add", tmp_path, "--library", path).returncode == 0
    with Library(path) as library:
        assert [hit.document.key for hit in library.search()] == [f"0{n}/2020/NĐ-CP" for n in (1, 2, 3)]
        assert library.remove(file) == [f"{file}#1"] and len(library) == 2


def test_the_text_is_kept_for_analysing_again(examples, example_documents, run):
    examples.add(replace(example_documents[3], effects=(), references=()))
    assert examples.status("901/2021/NĐ-CP", ON).status == "partly_expired"
    assert run("refresh", "--library", examples.path).stdout == "1 changed, 4 unchanged\n"
    assert examples.status("901/2021/NĐ-CP", ON).status == "expired"


@pytest.mark.parametrize(
    ("query", "filters", "numbers"),
    [
        ("dat coc", {"on": date(2022, 1, 1)}, ["901"]),
        ("dat coc", {}, []),
        ("ĐẶT CỌC", {"on": date(2022, 1, 1)}, ["901"]),
        ('"coc dat"', {}, []),
        ("tram xe", {"type": "circular"}, ["902"]),
        ("xe dap", {"since": date(2022, 1, 1), "until": date(2023, 1, 1)}, ["903"]),
        ("xe dap", {"status": "in_force"}, ["904"]),
        ("coc* ) OR NEAR( title:", {}, []),
        ("cooling plant", {"roles": ["FAC"]}, ["RFA"]),
        ("cooling plant", {"roles": ["RATIO", "ANALYSIS"]}, []),
    ],
)
def test_search(examples, query, filters, numbers):
    hits = examples.search(query, **{"on": ON} | filters)
    assert sorted({hit.document.identity.number[:3] for hit in hits}) == numbers


def test_show_gives_both_directions(examples):
    relations = examples.show("903/2022/NĐ-CP")
    assert [(edge.source.key, edge.relation) for edge in relations.incoming] == [("904/2024/NĐ-CP", "expires")]
    assert {(edge.target.key, edge.relation) for edge in relations.outgoing} >= {
        ("901/2021/NĐ-CP", "amends"),
        ("901/2021/NĐ-CP", "expires"),
    }


def test_a_judgment_is_found_by_any_of_its_reports_or_by_its_parties_and_year(examples):
    citing = judgment(
        "In Riverside Cold Storage Pvt. Ltd. v. Northern Orchards Ltd., 2024 SCC OnLine Del 77, which we"
        " follow, it was so held. See also AIR 1998 SC 9901."
    )
    examples.add(glossator.analyze(citing.replace("99001", "99002").replace("RIVERSIDE", "HILLSIDE")))
    assert [(edge.source.key, edge.relation) for edge in examples.show("2024:DHC:99001").incoming] == [
        ("2024:DHC:99002", "relied_on")
    ]
    assert {edge.source.key for edge in examples.show("(1998) 19 SCC 977").incoming} == {
        "2024:DHC:99001",
        "2024:DHC:99002",
    }


def test_the_graph_exports(examples, tmp_path):
    examples.export(tmp_path / "graph.graphml")
    examples.export(tmp_path / "neo4j", "neo4j")
    graph = networkx.read_graphml(tmp_path / "graph.graphml")
    assert {edge["relation"] for edge in graph["904/2024/NĐ-CP"]["903/2022/NĐ-CP"].values()} == {"expires"}
    nodes, edges = (
        list(csv.DictReader((tmp_path / "neo4j" / name).read_text("utf-8").splitlines()))
        for name in ("nodes.csv", "relationships.csv")
    )
    assert sorted(node["key:ID"] for node in nodes) == sorted(graph)
    assert sorted((edge[":START_ID"], edge[":END_ID"]) for edge in edges) == sorted(graph.edges())


def test_a_library_of_format_1_opens_whole(tmp_path):
    with Library(shutil.copy(FIXTURES / "library-1.db", tmp_path)) as library:
        assert len(library) == 5
        assert library.status("901/2021/NĐ-CP", ON).status == "expired"
        assert library.status("902/2021/TT-BGTVT", ON).history[-1].note == "added by a user"
        assert library.document("2024:DHC:99001").sentences[-1].role == "RPC"
        assert [hit.document.key for hit in library.search("dat coc", on=date(2022, 1, 1))] == ["901/2021/NĐ-CP"]
        assert library.remove("904/2024/NĐ-CP") and library.status("901/2021/NĐ-CP", ON).status == "partly_expired"


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (None, "not a Glossator library"),
        ("CREATE TABLE accounts (id)", "not a Glossator library"),
        ("PRAGMA application_id = 0x474C4F53; PRAGMA user_version = 6", "newer Glossator"),
    ],
)
def test_another_file_is_refused_untouched(tmp_path, statement, cause):
    path = tmp_path / "file.db"
    if statement:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(statement)
    else:
        path.write_text("my notes")
    before = path.read_bytes()
    with pytest.raises(LibraryError, match=cause):
        Library(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_asking_makes_no_library(tmp_path, run):
    done = run("status", "45/2019/QH14", "--library", tmp_path / "typo.db")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])


def test_readers_work_during_a_write(examples):
    with examples.transaction(write=True), Library(examples.path) as reader:
        examples.remove("904/2024/NĐ-CP")
        assert reader.status("901/2021/NĐ-CP", ON).status == "expired"


@pytest.fixture
def many(tmp_path):
    (tmp_path / "laws").mkdir()
    for serial in range(100, 250):
        (tmp_path / "laws" / f"{serial}.txt").write_text(DECREE.replace("904/", f"{serial}/"), encoding="utf-8")
    return tmp_path / "laws"


def assert_a_second_run_completes(run, folder, path):
    with Library(path) as library, library.transaction() as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        assert len(library) < 150
    assert run("add", folder, "--library", path).returncode == 0
    with Library(path) as library:
        assert (
            len(library)
            == len(library.search("xe dien", limit=500))
            == len(library.show("903/2022/NĐ-CP").incoming)
            == 150
        )


def test_a_killed_add_leaves_a_sound_library(many, library, run):
    process = subprocess.Popen([sys.executable, "-m", "glossator", "add", many, "--library", library.path])
    while len(library) < 3 and process.poll() is None:
        time.sleep(0.005)
    process.kill()
    process.wait()
    assert_a_second_run_completes(run, many, library.path)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
def test_a_full_disk_leaves_a_sound_library(many, tmp_path, run):
    import resource

    path = tmp_path / "library.db"
    done = run(
        "add", many, "--library", path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert_a_second_run_completes(run, many, path)
