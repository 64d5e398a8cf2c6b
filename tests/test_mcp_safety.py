"""What an assistant must not do or learn, and the server as a process."""

import json
import os
import shutil
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from subprocess import PIPE

import ferries
import pytest
import shelf
from assistant import connected
from builders import EXAMPLES, FIXTURES, JUDGMENT
from mcp import StdioServerParameters, stdio_client

import glossator
from glossator.mcp.server import create_server
from glossator.mcp.tools import TOOLS

SECRET = "zxqv"
UNTITLED = "Điều 1. Phạm vi\nViệc giữ xe đạp ở chợ thực hiện theo Luật Đo đạc năm 2019.\nĐiều 2. Phí\nKhông thu phí."


def ask_everything(assistant, *queries):
    more = {"diff": {"start": "1/1/2000"}, "changes": {"since": "1/1/2000"}}
    for query in queries:
        for tool in TOOLS:
            assistant.result(tool, **{"text" if tool == "check" else "query": query}, **more.get(tool, {}))


def test_the_command_serves_a_client_and_changes_nothing(examples):
    examples.close()
    before, lease = shelf.bytes_of(examples.path), (EXAMPLES / "lease.txt").read_text(encoding="utf-8")
    arguments = ["-m", "glossator", "mcp", "--library", str(examples.path)]
    command = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    with connected(stdio_client(command, sys.__stderr__), mode="legacy") as assistant:
        tools = assistant.portal.call(assistant.client.list_tools).tools
        assert [tool.name for tool in tools] == list(TOOLS)
        assert all(tool.annotations.read_only_hint and tool.output_schema["type"] == "object" for tool in tools)
        assert assistant.ask("status", query="901/2021/NĐ-CP", on="1/6/2025")["status"] == "expired"
        assert assistant.ask("check", text=f"<html><body><pre>{lease}</pre></body></html>")["verdict"] == "dead"
        ask_everything(assistant, "901/2021/NĐ-CP", "Harbour Warehousing")
    assert shelf.bytes_of(examples.path) == before


def test_the_command_can_be_stopped_while_its_input_is_open():
    with subprocess.Popen([sys.executable, "-m", "glossator", "mcp"], stdin=PIPE, stdout=PIPE, text=True) as server:
        print('not JSON\n{"jsonrpc": "2.0", "id": 1, "method": "ping"}', file=server.stdin, flush=True)
        assert json.loads(server.stdout.readline())["jsonrpc"] == "2.0"
        server.terminate()
        assert server.wait(60)


def test_the_command_refuses_a_library_that_is_not_there(run, tmp_path):
    done = run("mcp", "--library", tmp_path / "none.db")
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert "none.db: no library here yet" in done.stderr


@pytest.mark.parametrize("name", ["library-1.db", "library-3.db"])
def test_a_library_of_an_earlier_format_is_read_and_not_upgraded(tmp_path, name):
    path = shutil.copy(FIXTURES / name, tmp_path / name)
    with connected(create_server(path)) as assistant:
        hits = assistant.ask("search")["hits"]
        assert assistant.ask("status", query=hits[0]["id"])["document"]["held"]
    assert shelf.bytes_of(path) == (FIXTURES / name).read_bytes()


def test_the_catalogue_answers_until_there_is_a_library(tmp_path):
    with connected(create_server()) as assistant:
        answer = assistant.ask("status", query="Luật Đất đai 2013", on="1/1/2025")
        assert (answer["status"], answer["completeness"]["complete"]) == ("expired", False)
        assert "built-in catalogue" in answer["completeness"]["gaps"][0]
        assert "31/2024/QH15" in str(assistant.ask("search", query="đất đai")["hits"])
        assert "no library" in assistant.refusal("text", query=ferries.KEY)
        assert list(tmp_path.iterdir()) == []
        with glossator.Library() as library:
            ferries.fill(library, ferries.law())
        assert assistant.ask("text", query=ferries.KEY)["completeness"]["complete"]


def test_calls_at_once_see_what_is_added_meanwhile(library):
    ferries.fill(library, shelf.OLD).close()
    with connected(create_server(library.path)) as assistant, ThreadPoolExecutor(8) as threads:

        def status(_=None):
            return assistant.result("status", query=shelf.MARKETS).structured_content["status"]

        assert status() == "in_force"
        meanwhile = threads.map(status, range(40))
        with glossator.Library(library.path) as writer:
            ferries.fill(writer, shelf.repeal())
        assert set(meanwhile) <= {"in_force", "expired"} and status() == "expired"


@pytest.mark.parametrize("is_torn", [False, True])
def test_a_writer_does_not_wait_for_a_call_which_then_starts_again(library, monkeypatch, is_torn):
    ferries.fill(library, shelf.OLD).close()
    status = glossator.Library.status

    def overtaken(*arguments, **options):
        monkeypatch.setattr(glossator.Library, "status", status)
        answer = status(*arguments, **options)
        with glossator.Library(library.path) as writer:
            ferries.fill(writer, shelf.repeal())
        if is_torn:
            raise zlib.error
        return answer

    monkeypatch.setattr(glossator.Library, "status", overtaken)
    with connected(create_server(library.path)) as assistant:
        assert assistant.ask("status", query=shelf.MARKETS)["status"] == "expired"


def test_no_answer_or_refusal_names_a_file(tmp_path):
    (folder := tmp_path / f"{SECRET}-folder").mkdir()
    texts = [shelf.OLD, shelf.repeal(), shelf.EXTRACT, UNTITLED, JUDGMENT, JUDGMENT[JUDGMENT.index("\n1. ") :]]
    register = folder / f"{SECRET}.csv"
    register.write_text(f"Số hiệu;Ngày hiệu lực;Tình trạng\n{shelf.FERRIES};1/3/2016;Còn hiệu lực\n", encoding="utf-8")
    with glossator.Library(path := folder / f"{SECRET}.db", notify=lambda _: None) as library:
        for number, text in enumerate(texts):
            (file := folder / f"{SECRET}-{number}.txt").write_text(text, encoding="utf-8")
            document = glossator.analyze(file, "in" if number > 3 else "vn")
            library.add(replace(document, record={"file": str(file)}))
        glossator.import_table(library, register, as_of=date(2024, 1, 1))
        # The command's own answers do name them.
        assert SECRET in library.status(shelf.FERRIES).reason and SECRET in library.search("xe đạp")[0].document.label
    with connected(create_server(path)) as assistant:
        ids = [hit["id"] for hit in assistant.ask("search")["hits"]]
        found = assistant.ask("text", query=assistant.ask("search", query="xe đạp")["hits"][0]["id"])
        untitled = found["document"]["id"]
        assert "giữ xe đạp" in str(found["passages"])
        assert assistant.ask("text", query=f"Điều 2 {untitled}")["passages"][0]["text"].endswith("Không thu phí.")
        assistant.refusal("text", query=f"bên trong Điều 2 {untitled}")
        assert all(assistant.ask("status", query=one)["document"]["held"] for one in ids)
        assert "disagree" in str(assistant.ask("status", query=shelf.MARKETS)["completeness"]["gaps"])
        assert "The register no. 1," in assistant.ask("status", query=shelf.FERRIES)["reason"]
        ask_everything(assistant, *ids, f"Điều 99 {untitled}", f"Nghị định {shelf.FERRIES}", "Luật Đo đạc 2019", "no")
        assistant.ask("changes", since="1/1/2016", until="31/12/2016")
        path.write_bytes(b"spoilt" * 1000)
        assert assistant.refusal("search") == "the library: not a Glossator library"
        path.unlink()
        assert assistant.refusal("search").startswith("the library: no library here yet")
        assert [said for said in assistant.heard if SECRET in said or tmp_path.name in said] == []


def test_the_name_of_a_file_is_taken_as_any_other_words(examples):
    there, nowhere = (str(EXAMPLES / "laws" / name) for name in ("decree-2021.txt", "decree-2029.txt"))
    with connected(create_server(examples.path)) as assistant:
        for name in (there, nowhere):
            ask_everything(assistant, name)
            assistant.result("brief", text=name)
    half = len(assistant.heard) // 2
    assert [said.replace("decree-2021", "decree-2029") for said in assistant.heard[:half]] == assistant.heard[half:]


def test_a_fault_is_logged_and_not_told(examples, monkeypatch, caplog):
    monkeypatch.setattr(glossator.Library, "status", lambda *_, **__: int(SECRET))
    monkeypatch.setattr("glossator.vietnam.analysis.analyze", lambda *_, **__: int(SECRET))
    with connected(create_server(examples.path)) as assistant:
        assert assistant.refusal("status", query="901/2021").startswith("a fault in Glossator")
        assert assistant.refusal("check", text=UNTITLED) == assistant.heard[0]
    assert SECRET in caplog.text and SECRET not in assistant.heard[0]
