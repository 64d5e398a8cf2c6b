import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from builders import DECREE, EXAMPLES, JUDGMENT

import glossator

ROOT = Path(__file__).parents[1]
HOSTILE = JUDGMENT.replace(
    "The cooling plant", '\n=HYPERLINK("x") \x1b[31m [red]<script>alert(1)</script> ![a](http://x)'
)


def test_json_is_the_apis_document(run):
    file = EXAMPLES / "laws/decree-2024.txt"
    one = json.loads(run("analyze", file, "--format", "json").stdout)
    assert one == glossator.analyze(file).to_dict()
    assert {
        "schema",
        "source",
        "jurisdiction",
        "text",
        "identity",
        "sentences",
        "references",
        "entities",
        "outline",
    } <= one.keys()
    assert json.loads(run("analyze", file.parent, "--format", "json").stdout)[-1] == one


def test_standard_input_and_the_terminal_view(run):
    shown = run("analyze", "-", stdin=DECREE.encode()).stdout
    assert re.search(
        r"Ends \(expires\)\n  - Nghị định số 901/2021/NĐ-CP.*\n.*\n.*khoản 4 Điều 7 \(decision, in part\)", shown
    )
    assert (
        "Ruling (RPC)\n  - 10. In the result, the appeal is dismissed."
        in run("analyze", EXAMPLES / "judgment.txt").stdout
    )


def test_a_named_jurisdiction_skips_detection(run):
    assert run("analyze", "-", stdin=b"It is so ordered.").returncode == 1
    assert run("analyze", "-", "--jurisdiction", "in", stdin=b"It is so ordered.").returncode == 0
    assert run("analyze", "-", "--jurisdiction", "us").returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="arguments are always text there")
def test_a_query_that_is_not_text_gets_one_line(run):
    run("add", EXAMPLES / "laws/decree-2024.txt")
    done = run("status", os.fsdecode(b"5/2010/N\xff"))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "not valid UTF-8" in done.stderr


@pytest.mark.parametrize("jurisdiction", [None, "vn", "in"])
@pytest.mark.parametrize("name", [str(EXAMPLES / "contract.txt"), str(EXAMPLES / "laws"), "mistyped/Decree.PDF"])
def test_a_file_name_given_as_text_is_explained(name, jurisdiction):
    for call in (glossator.analyze, glossator.brief):
        with pytest.raises(glossator.JurisdictionError, match="give a file as a Path"):
            call(name, jurisdiction=jurisdiction)
    (failure,) = glossator.Analyzer(jurisdiction).stream([name])
    assert "give a file as a Path" in str(failure)


def test_words_that_end_in_a_file_name_are_text():
    assert glossator.analyze("Theo Điều 5 Luật Đất đai 2013, xem phu-luc.pdf", "vn").references


def test_text_stays_text_in_every_format(tmp_path, run):
    file = tmp_path / "\x1b[2J.txt"
    file.write_text(HOSTILE.replace("\n=", ".\n\n=", 1), encoding="utf-8")
    (tmp_path / "given.json").write_text(
        json.dumps({"data": {"text": "=1+1"}, "annotations": [{"result": [{"value": {"start": 0, "end": 4}}]}]})
    )
    text, page = (run("analyze", file, "--format", form).stdout for form in ("text", "html"))
    assert "\x1b" not in text and "[red]<script>" in text
    assert "&lt;script&gt;alert" in page and page.count("<script>") == 1
    table = run("analyze", tmp_path / "given.json", "--format", "csv", "--jurisdiction", "in").stdout
    assert [row["text"] for row in csv.DictReader(io.StringIO(table.lstrip("\ufeff")))] == ["'=1+1"]
    file.write_text(JUDGMENT.replace("appeal is dismissed", "appeal is dismissed <b>![a](ftp://x)"), encoding="utf-8")
    assert r"\<b\>\!\[a\](ftp\://x)" in run("brief", file, "--format", "markdown").stdout


def test_a_folder_shows_a_progress_bar_on_a_terminal():
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "glossator", "analyze", EXAMPLES / "laws", "--format", "jsonl"]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, env={**os.environ, "TERM": "xterm"})
    assert len(done.stdout.splitlines()) == 4
    assert b"Reading" in os.read(ours, 10_000)


def test_a_document_shows_in_a_notebook():
    frame = glossator.analyze(HOSTILE)._repr_html_()
    assert frame.startswith('<iframe sandbox="allow-scripts"') and frame.count("<") == 2


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_elsewhere_it_runs_without_torch(tmp_path, source):
    def sh(*command, **options):
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)

    if source == "wheel":
        sh(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, check=True)
    elif not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    sh(sys.executable, "-m", "venv", "venv", check=True)
    pip, command = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/glossator"
    sh(
        pip,
        "install",
        "--no-compile",
        next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}",
        check=True,
    )
    assert "torch" not in sh(pip, "list").stdout
    done = sh(command, "analyze", EXAMPLES / "laws/decree-2024.txt", EXAMPLES / "judgment.txt", "--format", "html")
    assert done.returncode == 0 and "ref expires" in done.stdout and "sentence RPC" in done.stdout
    assert "[train] extra" in sh(command, "train", "roles", EXAMPLES, "-o", "model").stderr
    assert "[cluster] extra" in sh(command, "analyze", EXAMPLES, "--cluster", "tcp://127.0.0.1:1").stderr
    assert "[parquet] extra" in sh(command, "analyze", EXAMPLES, "-o", "out.parquet").stderr
    assert "[web] extra" in sh(command, "serve").stderr


def test_analysing_leaves_no_telemetry(run, tmp_path):
    unset = ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME", "CI")
    environment = {name: value for name, value in os.environ.items() if name not in unset} | {"HOME": str(tmp_path)}
    assert run("analyze", EXAMPLES / "contract.txt", env=environment).returncode == 0
    assert list(tmp_path.iterdir()) == []
