"""What Windows does differently, as far as it can be imitated on any system."""

import errno
import mimetypes
import shutil
import subprocess
import sys

import pytest
from builders import EXAMPLES

from glossator.readers import faults

# As on a WebDAV drive, and as Windows says of a pipe or a console.
WITHOUT_INODES = """
import os

def without_inode(stat):
    def changed(*arguments, **options):
        kind, (fields, named) = stat(*arguments, **options).__reduce__()
        return kind((fields[0], 0, 0, *fields[3:]), named)
    return changed

os.stat, os.fstat = without_inode(os.stat), without_inode(os.fstat)
from glossator.cli import main
main()
"""


@pytest.fixture
def lease(tmp_path):
    (tmp_path / "drive").mkdir()
    return shutil.copy(EXAMPLES / "lease.txt", tmp_path / "drive" / "lease.txt")


def on_webdav(*arguments, stdout=subprocess.PIPE):
    command = [sys.executable, "-c", WITHOUT_INODES, *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, encoding="utf-8", timeout=300)


def test_without_inodes_only_the_output_itself_is_left_out(lease, tmp_path):
    assert "1 dead" in on_webdav("check", lease).stdout
    report = tmp_path / "drive" / "report.txt"
    with report.open("w") as output:
        done = on_webdav("check", report.parent, stdout=output)
    assert "report.txt" not in done.stderr and "1 dead" in report.read_text(encoding="utf-8")


def test_without_inodes_only_an_input_is_refused_as_the_output(lease, tmp_path):
    assert "is one of the inputs" in on_webdav("check", lease, "-o", tmp_path / "drive/../drive/lease.txt").stderr
    other = tmp_path / "drive" / "other.txt"
    shutil.copy2(lease, other)
    on_webdav("check", lease, "-o", other)
    assert "1 dead" in other.read_text(encoding="utf-8")


def test_a_named_input_is_never_left_out_in_silence(lease):
    with lease.open("a") as output:
        done = on_webdav("check", EXAMPLES / "contract.txt", lease, stdout=output)
    assert done.returncode == 2 and "is also standard output" in done.stderr


@pytest.mark.parametrize("command", ["analyze", "add", "check", "brief", "watch add"])
def test_a_run_that_read_no_document_fails(tmp_path, command):
    (tmp_path / "drive").mkdir()
    with (tmp_path / "drive" / "out.txt").open("w") as output:
        done = on_webdav(*command.split(), tmp_path / "drive", stdout=output)
    assert done.returncode == 1 and "no document to read" in done.stderr


def test_a_wildcard_that_matches_nothing_is_a_missing_file():
    refused, missing = (OSError(number, "words", "*.docx") for number in (errno.EINVAL, errno.ENOENT))
    assert str(faults.failure("*.docx", refused)) == str(faults.failure("*.docx", missing))


def test_the_registry_cannot_change_the_type_of_what_is_served(monkeypatch, tmp_path):
    from fastapi.testclient import TestClient

    from glossator.web.app import create_app

    mimetypes.init()
    for suffix in (".js", ".css"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("reader.js")[0] == "text/plain"
    with TestClient(create_app(tmp_path / "library.db"), "http://127.0.0.1") as http:
        types = [http.get(f"/static/reader.{suffix}").headers["content-type"] for suffix in ("js", "css")]
    assert types == ["text/javascript; charset=utf-8", "text/css; charset=utf-8"]
