"""The main job of the base install and of each extra. scripts/oldest.py runs each test with its extra alone."""

import csv
import json
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager

import httpx
import openpyxl
import pytest
from builders import DECREE, EXAMPLES, JUDGMENT, docx, word_paragraph

import glossator

LAW = "901/2021/NĐ-CP"


@contextmanager
def serving(library):
    command = [sys.executable, "-m", "glossator", "serve", "--port", "0", "--library", library.path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://\S+", process.stderr.readline())[0]
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as http:
                yield http
        finally:
            process.terminate()


def test_the_readmes_commands(run):
    lease = run("check", EXAMPLES / "lease.txt", "--on", "2026-01-01", "--language", "vi")
    assert lease.returncode == 1 and "31/2024/QH15" in lease.stdout and "hết hiệu lực" in lease.stdout.lower()
    assert run("add", EXAMPLES / "laws", EXAMPLES / "judgment.txt", "-j", 2).stdout.startswith("5 added")
    status = run("status", "Điều 3 Nghị định 901/2021", "--on", "2025-06-01", "--format", "json")
    assert json.loads(status.stdout)["status"] == "expired"
    assert "Điều 2." in run("text", "Điều 2 Nghị định 901/2021", "--on", "2023-01-01").stdout
    assert LAW in run("search", "dat coc", "--on", "2021-06-01").stdout
    assert "the appeal is dismissed" in run("brief", EXAMPLES / "judgment.txt", "--format", "html").stdout
    assert "--format" in run("analyze", "--help").stdout
    assert run("analyze", EXAMPLES, "--format", "pdf").returncode == 2


def test_the_vietnamese_quick_starts_commands(run):
    page = (EXAMPLES.parent / "docs" / "vi.md").read_text(encoding="utf-8")
    commands = [shlex.split(line) for line in re.findall(r"^glossator (?!serve)(.+)", page, re.MULTILINE)]
    done = {command[0]: run(*command, cwd=EXAMPLES.parent) for command in commands}
    assert {name: each.returncode for name, each in done.items()} == {"check": 1, "add": 0, "text": 0, "remove": 0}
    assert "Hết hiệu lực từ ngày 01/08/2024" in done["check"].stdout
    assert "(được bãi bỏ)" in done["text"].stdout


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("page.html", "".join(f"<p>{line}</p>" for line in ["", *DECREE.splitlines()]).encode()),
        ("notes.md", DECREE.replace("\nĐiều", "\n## Điều").replace("\n", "\n\n").encode()),
        ("notepad.txt", DECREE.encode("utf-16")),
        ("rows.jsonl", json.dumps({"text": DECREE}).encode()),
    ],
    ids=["html", "markdown", "utf-16", "jsonl"],
)
def test_a_decree_is_the_same_in_each_format(name, data):
    (document,) = glossator.Analyzer().stream_bytes(name, data)
    assert document.identity == glossator.analyze(DECREE).identity and document.effects


def test_a_spreadsheet_is_imported(library, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Số hiệu", "Ngày ban hành", "Tình trạng"], [LAW, "15/3/2021", "Hết hiệu lực toàn bộ"]):
        book.active.append(row)
    book.save(tmp_path / "register.xlsx")
    glossator.import_table(library, tmp_path / "register.xlsx")
    assert library.status(LAW).status == "expired"


def test_the_server(examples):
    word = docx("".join(map(word_paragraph, DECREE.splitlines())))
    with serving(examples) as http:
        uploaded = http.post("/api/analyze", files={"file": ("nghị định.docx", word)}).json()
        assert uploaded["identity"] == glossator.analyze(DECREE).to_dict()["identity"]
        assert http.get("/api/status", params={"q": LAW, "on": "2025-01-01"}).json()["status"] == "expired"
        assert http.post("/api/check", data={"text": f"Căn cứ Nghị định số {LAW}."}).json()["verdict"] == "dead"
        assert "Điều 2" in http.get("/document", params={"q": LAW}).text
        assert LAW in http.get("/").text
        assert http.get("/api/status").status_code == 422
        assert "/api/analyze" in http.get("/openapi.json").json()["paths"]


def test_parquet_is_written_and_read(run, examples, tmp_path):
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.table({"text": [DECREE, JUDGMENT]}), tmp_path / "in.parquet")
    assert run("analyze", tmp_path / "in.parquet", "-o", tmp_path / "out.parquet").returncode == 0
    decree, judgment = pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert decree["identity"]["issued"].year == 2024 and "RPC" in {one["role"] for one in judgment["sentences"]}
    run("export", "--format", "provisions", "-o", tmp_path / "rows.parquet", "--library", examples.path)
    assert LAW in pyarrow.parquet.read_table(tmp_path / "rows.parquet")["key"].to_pylist()


def test_a_cluster(run, tmp_path):
    import distributed

    assert issubclass(distributed.client.ClosedClientError, Exception)  # which is only named when a scheduler is lost
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with distributed.LocalCluster(n_workers=1, **options) as cluster:
        done = run("analyze", EXAMPLES / "laws", "--format", "csv", "--cluster", cluster.scheduler_address)
    assert done.returncode == 0 and "expires" in {row["relation"] for row in csv.DictReader(done.stdout.splitlines())}


def test_pandas(example_documents):
    table = glossator.to_pandas(example_documents, "references")
    assert list(table["text"]) == [one.text for document in example_documents for one in document.references]


def test_spacy():
    decree = glossator.analyze(DECREE)
    doc = glossator.to_spacy(decree)
    assert [span.text for span in doc.spans["references"]] == [reference.text for reference in decree.references]
