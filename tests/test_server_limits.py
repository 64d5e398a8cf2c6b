"""The server under requests that never end: it stops their work, serves others, and ends when told to."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from select import select

import httpx
import numpy as np
import psutil
import pytest
from builders import DECREE, EXAMPLES, FIXTURES, docx, pdf, word_paragraph

from glossator.web.workshop import LARGE_PLACES, LARGE_WORKERS, SMALL_BYTES

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and a shell script")

SCAN, LARGE_SCAN = (
    pdf("q 595 0 0 842 0 0 cm /Scan Do Q" + " " * padding, image=np.eye(100, dtype=np.uint8) * 255)
    for padding in (0, SMALL_BYTES)
)
CONTRACT = (EXAMPLES / "contract.txt").read_bytes()
ENDLESS_TESSERACT = '#!/bin/sh\ntouch "$NOTES/$$.busy"\nexec sleep 600\n'
# Every Python process under the server runs this as it starts.
SITECUSTOMIZE = """
import ctypes, os, sys

def note_writes(event, arguments):
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) and not isinstance(arguments[0], int):
        if arguments[0] != os.devnull and not str(arguments[0]).endswith(".busy"):
            os.write(writes, f"{arguments[0]}\\n".encode())

writes = os.open(os.environ["NOTES"] + "/writes", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
sys.addaudithook(note_writes)

if name := os.environ.get("ENDLESS"):
    from glossator import Library

    def endless(library, *arguments, original=getattr(Library, name), **options):
        result = original(library, *arguments, **options)
        if "first.txt" in repr(arguments):
            return result
        open(f"{os.environ['NOTES']}/{os.getpid()}.busy", "w").close()
        ctypes.PyDLL(None).sleep(600)  # holds the interpreter's lock, as native code may

    setattr(Library, name, endless)
"""


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def are_gone(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


def answer_on(connection):
    answer = HTTPResponse(connection)
    answer.begin()
    return answer


class Served(ExitStack):
    """A server on which a scan never ends, and neither does the library's method `endless`."""

    def __init__(self, library, *options, endless=""):
        super().__init__()
        self.notes = library.path.parent / "notes"
        self.notes.mkdir()
        (self.notes / "sitecustomize.py").write_text(SITECUSTOMIZE)
        (self.notes / "tesseract").write_text(ENDLESS_TESSERACT)
        (self.notes / "tesseract").chmod(0o755)
        environment = {**os.environ, "NOTES": str(self.notes), "ENDLESS": endless, "PYTHONDONTWRITEBYTECODE": "1"}
        for name in ("PATH", "PYTHONPATH"):
            environment[name] = os.pathsep.join(filter(None, [str(self.notes), os.environ.get(name)]))
        command = [sys.executable, "-m", "glossator", "serve", "--port", "0", "--library", library.path, *options]
        self.process = self.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment))
        self.callback(self.process.kill)
        self.port = int(re.search(r":(\d+)/", self.process.stderr.readline())[1])
        self.http = self.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{self.port}", timeout=60, trust_env=False, follow_redirects=True)
        )

    def begin(self, request, body=b"", missing=0):
        """Send a request, short of `missing` bytes, and leave its connection open."""
        connection = self.enter_context(socket.create_connection(("127.0.0.1", self.port), timeout=60))
        head = f"{request} HTTP/1.1\r\nHost: localhost\r\nAccept: text/html\r\nContent-Length: {len(body) + missing}"
        connection.sendall(f"{head}\r\n\r\n".encode() + body)
        return connection

    def busy(self):
        return [int(note.stem) for note in self.notes.glob("*.busy")]

    def at_work(self, count=1):
        """Once `count` endless tasks have begun, every process that works on them."""
        eventually(lambda: len(self.busy()) >= count)
        groups = set(map(os.getpgid, self.busy()))
        return [process for process in self.descendants() if os.getpgid(process.pid) in groups]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@pytest.mark.parametrize("path", ["/api/analyze", "/upload"])
def test_an_abandoned_upload_is_killed_with_its_reader_and_tesseract(library, path):
    with Served(library) as server:
        connection = server.begin(f"POST {path}", SCAN)
        working = server.at_work()
        assert len(working) >= 3
        connection.close()
        eventually(lambda: are_gone(working))
        assert server.http.post(path, content=DECREE).status_code == 200


def test_an_abandoned_check_is_killed_in_the_api_and_on_its_page(examples):
    with Served(examples, endless="check") as server:
        page = server.http.post("/check", content=CONTRACT, follow_redirects=False).headers["location"]
        connections = [server.begin(f"GET {page}"), server.begin("POST /api/check", CONTRACT)]
        working = server.at_work(2)
        for connection in connections:
            connection.close()
        eventually(lambda: are_gone(working))


def test_a_batch_is_kept_whole_or_not_at_all(library):
    with Served(library, endless="add") as server:
        files = [("file", ("first.txt", DECREE)), ("file", ("second.txt", CONTRACT))]
        connection = server.begin(f"POST {server.http.post('/upload', files=files).url.path}/keep")
        working = server.at_work()
        connection.close()
        eventually(lambda: are_gone(working))
        assert library.sources() == []
        assert server.http.post("/api/documents", files=files[:1]).status_code == 201


def test_overlong_and_stalled_requests_are_stopped_and_told_the_limit(library):
    with Served(library, "--time-limit", "15", endless="results") as server:
        overlong = [server.begin("POST /api/analyze", SCAN), server.begin("GET /?q=xe")]
        stalled = server.begin("POST /api/analyze", b"Theo", missing=100)
        working = server.at_work(2)
        answer = answer_on(stalled)
        assert (answer.status, b"stalled" in answer.read(), stalled.recv(1)) == (408, True, b"")
        for answer in map(answer_on, overlong):
            assert answer.status == 504 and re.search("limit of 15 seconds.*command line", answer.read().decode())
        eventually(lambda: are_gone(working))


def test_others_are_served_while_slow_uploads_fill_their_lane(examples):
    with Served(examples) as server:
        running = [server.begin("POST /api/analyze", scan) for scan in [SCAN] * 2 + [LARGE_SCAN] * LARGE_WORKERS]
        working = server.at_work(len(running))
        queued = [server.begin("POST /upload", LARGE_SCAN) for _ in range(LARGE_PLACES + 1)]
        (refused,), _, _ = select(queued, [], [], 60)
        answer = answer_on(refused)
        assert (answer.status, answer.headers["Retry-After"]) == (503, "10")

        assert server.http.get("/").status_code == 200
        assert server.http.get("/api/status", params={"q": "901/2021/NĐ-CP"}).status_code == 200
        assert "dead" in server.http.post("/check", content=CONTRACT).text

        for connection in queued:
            connection.close()
        server.http.get("/")  # by its answer, the server has seen them close
        for connection in running:
            connection.close()
        eventually(lambda: are_gone(working))
        assert server.http.post("/api/analyze", content=DECREE + " " * SMALL_BYTES).status_code == 200
        assert len(server.busy()) == len(running)  # none that was queued has started


def test_bodies_share_a_bounded_memory(library):
    with Served(library) as server:
        unfinished = [server.begin("POST /api/analyze", bytes(45 * 2**20), missing=1) for _ in range(9)]
        (refused,), _, _ = select(unfinished, [], [], 60)
        assert answer_on(refused).status == 503
        assert server.http.post("/api/analyze", content=DECREE).status_code == 200


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGINT", "SIGKILL"])
def test_the_server_ends_whatever_is_in_flight_and_leaves_no_process(library, ending):
    with Served(library, endless="corrections") as server:
        server.begin("POST /api/analyze", b"Theo", missing=100)
        server.begin("GET /api/events")
        upload = server.begin("POST /api/analyze", SCAN)
        server.at_work(2)
        server.http.get("/check")  # leaves an idle worker
        everyone = server.descendants()
        server.process.send_signal(signal.Signals[ending])
        assert server.process.communicate(timeout=20)[1].strip() == ""
        eventually(lambda: are_gone(everyone))
        assert ending == "SIGKILL" or answer_on(upload).status == 503


def test_a_crashed_worker_costs_one_request(library):
    with Served(library, endless="corrections") as server:
        connection = server.begin("GET /api/events")
        server.at_work()
        os.kill(server.busy()[0], signal.SIGKILL)
        answer = answer_on(connection)
        assert answer.status == 500 and b"crashed" in answer.read()
        assert server.http.get("/check").status_code == 200


def test_an_upload_that_is_not_kept_opens_no_file_for_writing(examples):
    text = DECREE + " " * 2**20  # Starlette would spool a file of this size
    bodies = [
        {"files": {"file": ("a.txt", text)}},
        {"files": {"text": (None, text)}},
        {"json": {"text": text}},
        {"content": text},
        {"files": {"file": ("a.docx", docx("".join(map(word_paragraph, DECREE.splitlines()))))}},
    ]
    with Served(examples) as server:
        for body in bodies:
            assert [server.http.post(path, **body).status_code for path in ("/api/analyze", "/check")] == [200, 200]
        for file in FIXTURES.glob("*.doc"):
            assert server.http.post("/upload", files={"file": (file.name, file.read_bytes())}).status_code in (200, 422)
        for path, refusal in (("/sign-in", 401), ("/event", 422)):  # FastAPI reads these forms itself
            assert server.http.post(path, **bodies[0]).status_code == refusal
        assert (server.notes / "writes").read_text() == ""
