"""Many documents: a pool of processes, a real Dask cluster on loopback, Parquet, and resuming."""

import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from datetime import date

import onnxruntime
import pyarrow.parquet
import pytest
from builders import DECREE, EXAMPLES, JUDGMENT, docx, instrument, word_paragraph
from distributed import Client

import glossator
from glossator import Failure, processes
from glossator.archives import archive
from glossator.archives.journal import open_journal
from glossator.archives.recipe import Recipe
from glossator.archives.workers import cores
from glossator.library.parcel import Parcel
from glossator.models.folder import SHIPPED
from glossator.readers import Reader, limits
from glossator.readers.formats import plain

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and named pipes")
COMMAND = [sys.executable, "-m", "glossator"]
ROWS = 60


def decree(number):
    return instrument(f"{number}/2020/NĐ-CP", "1/1/2020", f"Bãi bỏ Nghị định số {number}/2010/NĐ-CP.")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Both jurisdictions, a format that native code reads, a bulk file and a bad file."""
    folder = tmp_path_factory.mktemp("archive")
    (folder / "a.docx").write_bytes(docx("".join(map(word_paragraph, DECREE.splitlines()))))
    (folder / "b.txt").write_bytes(b"")
    rows = [{"id": n, "text": JUDGMENT if n % 2 else decree(n + 10)} for n in range(ROWS)]
    (folder / "c.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (folder / "d.txt").write_text(JUDGMENT, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def expected(folder, run):
    done = run("analyze", folder, "--format", "jsonl", "--workers", 1)
    assert len(done.stdout.splitlines()) == ROWS + 2
    return done


def outcome(done):
    return done.returncode, done.stdout, done.stderr


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("waited in vain")


def test_the_output_does_not_depend_on_the_number_of_workers(folder, expected, run):
    assert outcome(run("analyze", folder, "--format", "jsonl", "--workers", 3)) == outcome(expected)


def test_a_document_does_not_depend_on_those_around_it(folder, expected):
    for line in expected.stdout.splitlines()[::9]:
        document = json.loads(line)
        alone = glossator.Analyzer()(document["text"]).to_dict()
        assert alone | {"source": document["source"], "record": document["record"]} == document


def test_the_api_gives_what_a_stream_does(folder):
    parallel, serial = glossator.analyze_archive(str(folder), workers=2), glossator.Analyzer().stream(folder)
    for ours, theirs in zip(parallel, serial, strict=True):
        assert str(ours) == str(theirs) if isinstance(ours, Failure) else ours == theirs


def test_only_a_bounded_number_of_documents_is_under_way():
    taken = []
    files = (taken.append(n) or EXAMPLES / "contract.txt" for n in range(10_000))
    results = archive.run(files, Recipe.of(None, (), "cpu"), 2, None, archive.KeepsNothing())
    next(results)
    results.close()
    assert len(taken) < 100


def test_a_document_that_kills_its_worker_is_the_only_one_lost(tmp_path, monkeypatch):
    fatal = (
        "import os, glossator.analyzer as a; detect = a._detect; "
        "a._detect = lambda text: os.abort() if '12/2020' in text else detect(text); serve("
    )
    monkeypatch.setattr(processes, "_START", processes._START.replace("serve(", fatal))
    for number in range(10, 16):
        (tmp_path / f"{number}.txt").write_text(decree(number), encoding="utf-8")
    results = list(glossator.analyze_archive(tmp_path, workers=2))
    assert [isinstance(result, Failure) for result in results] == [False, False, True, False, False, False]
    assert "12.txt: the process that analysed it died" in str(results[2])


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 64),
        ({"cpu.max": "max 100000"}, 64),
        ({"cpu.max": "250000 100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
    ],
)
def test_a_containers_quota_limits_the_workers(tmp_path, monkeypatch, files, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(f"{content}\n")
    assert cores(tmp_path) == expected


def test_a_worker_sends_the_library_the_json_that_it_keeps(example_documents):
    document = replace(example_documents[-1], record={"court": "Delhi"})
    sent = Parcel.of(document)
    assert pickle.loads(pickle.dumps(sent)) == sent
    assert len(pickle.dumps(sent)) < len(sent.stored) + 1000


def test_a_process_that_dies_while_idle_is_replaced():
    pool = processes.Processes()
    first = pool.call(os.getpid)
    pool.kill()
    pool._idle[0].process.wait()
    assert pool.call(os.getpid) != first


def test_a_run_never_feeds_on_its_own_output(tmp_path):
    (tmp_path / "a.txt").write_text(DECREE, encoding="utf-8")
    with (tmp_path / "out.jsonl").open("w") as output:
        subprocess.run([*COMMAND, "analyze", tmp_path, "--format", "jsonl"], stdout=output, check=True, timeout=100)
    rows = Reader().split_file(tmp_path / "out.jsonl")
    line = next(rows).data
    assert (tmp_path / "out.jsonl").read_bytes() == line
    with (tmp_path / "out.jsonl").open("ab") as growing:
        growing.write(line * 50)
    assert len(list(rows)) <= 1


def test_other_weights_make_another_recipe(tmp_path):
    model = shutil.copytree(SHIPPED / "references", tmp_path / "model")
    before = Recipe.of(None, model, "cpu")
    shutil.copy(model / "network.onnx", model / "network.int8.onnx")
    assert Recipe.of(None, model, "cpu") != before


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:abc", "http://127.0.0.1:1", "tls://127.0.0.1:1", ""])
def test_a_bad_address_is_refused_before_any_connection(address):
    with pytest.raises(glossator.GlossatorError, match=r"not a scheduler's address|no TLS"):
        next(glossator.analyze_archive(EXAMPLES / "laws", cluster=address))


def test_a_model_that_cannot_load_stops_the_run_with_one_message(tmp_path, run):
    shutil.copy(SHIPPED / "references/model.json", tmp_path)
    done = run("analyze", EXAMPLES / "laws", "--model", tmp_path, "--workers", 2)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "missing or damaged" in done.stderr


def test_parquet_holds_the_json_form(folder, expected, tmp_path, run):
    assert run("analyze", folder, "-o", tmp_path / "out.parquet").returncode == 1  # for the empty file
    rows = pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert rows[0]["identity"]["issued"].year == 2024
    as_json = json.loads(json.dumps(rows, default=date.isoformat))
    for row, document in zip(as_json, map(json.loads, expected.stdout.splitlines()), strict=True):
        # One struct holds every kind of operation, so the keys of the other kinds are null.
        pairs = zip(row["operations"], document["operations"], strict=True)
        document["operations"] = [dict.fromkeys(stored) | operation for stored, operation in pairs]
        assert row | {"record": json.loads(row["record"] or "null")} == document
    assert [file.name for file in tmp_path.iterdir()] == ["out.parquet"]


@linux_only
@pytest.mark.parametrize(("suffix", "interruption"), [("jsonl", signal.SIGKILL), ("parquet", signal.SIGINT)])
def test_an_interrupted_run_resumes_to_the_same_output(folder, tmp_path, run, suffix, interruption):
    last, output = tmp_path / "last.txt", tmp_path / f"out.{suffix}"
    arguments = ["analyze", folder / "c.jsonl", last, "--workers", "1", "-o"]
    os.mkfifo(last)
    process = subprocess.Popen([*COMMAND, *arguments, output])
    with last.open("w"):  # returns once the command has reached it
        process.send_signal(interruption)
        process.wait()
    assert not output.exists()
    last.unlink()
    last.write_text(DECREE, encoding="utf-8")
    resumed = run(*arguments, output)
    assert resumed.returncode == 0 and f"had done {ROWS} documents" in resumed.stderr
    assert {file.name for file in tmp_path.iterdir()} == {"last.txt", output.name}
    assert run(*arguments, tmp_path / f"unbroken.{suffix}").stderr == ""
    assert output.read_bytes() == (tmp_path / f"unbroken.{suffix}").read_bytes()


def test_resuming_analyses_only_what_is_new_or_changed(tmp_path, monkeypatch):
    files = [tmp_path / f"{number}.txt" for number in range(10, 14)]
    for file in files:
        file.write_text(decree(int(file.stem)), encoding="utf-8")
    analysed, analyse = [], Recipe.__call__
    monkeypatch.setattr(
        Recipe, "__call__", lambda self, one, pack: analysed.append(one.name) or analyse(self, one, pack)
    )

    def interrupted_run(files, jurisdiction=None):
        analysed.clear()
        with pytest.raises(KeyboardInterrupt), open_journal(tmp_path / "out") as journal:
            assert len(list(archive.run(files, Recipe.of(jurisdiction, (), "cpu"), 1, None, journal))) == len(files)
            raise KeyboardInterrupt
        return [name[-6:-4] for name in analysed]

    assert interrupted_run(files[:3]) == ["10", "11", "12"]
    files[1].write_text(decree(99), encoding="utf-8")
    assert interrupted_run(files) == ["11", "13"]
    assert interrupted_run(files, "vn") == ["10", "11", "12", "13"]


def test_two_runs_cannot_write_one_output(tmp_path, run):
    with open_journal(tmp_path / "out.jsonl") as journal:
        done = run("analyze", EXAMPLES / "laws", "-o", tmp_path / "out.jsonl")
        assert done.returncode == 1 and "another run is writing it" in done.stderr
        assert journal.folder.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_a_bulk_file_is_read_a_row_at_a_time_whatever_its_size(tmp_path, monkeypatch, encoding, suffix):
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    monkeypatch.setattr(plain, "_OPENING_BYTES", 3001)
    texts = [f"Bãi bỏ Nghị định số {n}/2010/NĐ-CP." for n in range(500)]
    lines = ["text", *texts] if suffix == "csv" else [json.dumps({"text": t}, ensure_ascii=False) for t in texts]
    (tmp_path / f"rows.{suffix}").write_text("\n".join(lines), encoding=encoding, newline="\r\n")
    assert [source.text for source in Reader().read_file(tmp_path / f"rows.{suffix}")] == texts


@pytest.mark.skipif("CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="a GPU build")
@pytest.mark.parametrize("command", ["analyze", "add"])
def test_cuda_fails_clearly_without_its_provider(run, command):
    done = run(command, EXAMPLES / "laws", "--device", "cuda")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "onnxruntime-gpu" in done.stderr


def test_cuda_never_falls_back_to_the_cpu_in_silence(monkeypatch, capsys):
    session = onnxruntime.InferenceSession
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CUDAExecutionProvider"])
    monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: print("Failed to load libcublas"))
    monkeypatch.setattr(onnxruntime, "InferenceSession", lambda path, *_, **__: session(path))
    with pytest.raises(glossator.GlossatorError, match="could not start the GPU"):
        glossator.Analyzer(device="cuda")(DECREE)
    assert capsys.readouterr().out == ""


class Cluster(ExitStack):
    """`dask scheduler` and two of `dask worker`, which run in another folder than the command."""

    def __init__(self, home):
        super().__init__()
        self.home, file = home, home / "scheduler.json"
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file, *loopback)
        self.client = self.enter_context(Client(scheduler_file=file, set_as_default=False, timeout=120))
        self.address = self.client.scheduler.address
        self.workers = [
            self.start("worker", self.address, "--nthreads", "1", "--no-nanny", "--name", name, *loopback)
            for name in "ab"
        ]
        self.client.wait_for_workers(2, timeout=120)

    def start(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments]
        process = self.enter_context(subprocess.Popen(command, cwd=self.home, stderr=subprocess.DEVNULL))
        self.callback(process.kill)
        return process

    def is_busy(self):
        processing = self.client.processing()
        return len(processing) == 2 and all(processing.values())


@linux_only
def test_on_a_cluster_that_loses_a_worker_every_document_comes_out_once(folder, expected, tmp_path, run):
    def start(*arguments):
        command = [*COMMAND, *arguments, "--cluster", cluster.address]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    with Cluster(tmp_path) as cluster:
        process = start("analyze", folder, "-o", tmp_path / "out.jsonl")
        wait_until(cluster.is_busy)
        cluster.workers[0].kill()
        assert (process.communicate(timeout=200)[1], process.returncode) == (expected.stderr, 1)
        assert (tmp_path / "out.jsonl").read_text(encoding="utf-8") == expected.stdout
        assert len(cluster.client.nthreads()) == 1

        added = run("add", EXAMPLES / "laws", "--cluster", cluster.address)
        assert added.stdout.startswith("4 added")
        assert run("add", EXAMPLES / "laws").stdout.startswith("0 added, 0 replaced, 4 unchanged")

        cluster.workers[1].send_signal(signal.SIGSTOP)
        process = start("analyze", folder, "-o", tmp_path / "out.jsonl")
        wait_until(lambda: any(cluster.client.processing().values()))
        cluster.client.close()
        cluster.scheduler.kill()
        errors = process.communicate(timeout=200)[1]
        assert "the connection to the scheduler was lost" in errors and "Traceback" not in errors
        assert (tmp_path / "out.jsonl").read_text(encoding="utf-8") == expected.stdout


def test_a_worker_with_other_models_refuses_the_work():
    ours = Recipe.of(None, (), "cpu")
    with pytest.raises(glossator.GlossatorError, match="another version"):
        Recipe(None, (), "cpu", ours.fingerprint[::-1])(next(Reader().split_bytes("a", DECREE.encode())), repr)


def test_workers_and_a_cluster_exclude_each_other(run):
    assert run("analyze", EXAMPLES / "laws", "--workers", 2, "--cluster", "tcp://127.0.0.1:1").returncode == 2
