import signal
import subprocess
import sys
import tarfile
import zipfile

import pytest
from builders import EXAMPLES, SHARED
from corpora import tagged
from hypothesis import settings

import glossator

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# A background job starts with Ctrl-C ignored. Its commands would inherit that, and hang the tests that interrupt them.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _no_personal_library(monkeypatch, tmp_path):
    monkeypatch.setenv("GLOSSATOR_LIBRARY", str(tmp_path / "default" / "library.db"))


@pytest.fixture(scope="session")
def shared_data(tmp_path_factory):
    """Unpacks one of the corpora that lie beside the checkout, or skips the test."""
    root = tmp_path_factory.mktemp("data")

    def unpack(name):
        archive = SHARED / "data" / f"{name}.tar.xz"
        if not archive.exists():
            pytest.skip("the corpora are not beside the checkout")
        if not (root / name).exists():
            with tarfile.open(archive) as tar:
                tar.extractall(root, filter="data")
        return root / name

    return unpack


@pytest.fixture(scope="session")
def run():
    def run(*arguments, stdin=b"", **options):
        command = [sys.executable, "-m", "glossator", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, timeout=300, **options)
        return subprocess.CompletedProcess(command, done.returncode, done.stdout.decode(), done.stderr.decode())

    return run


@pytest.fixture(scope="session")
def example_documents():
    return [glossator.analyze(file) for file in [*sorted((EXAMPLES / "laws").iterdir()), EXAMPLES / "judgment.txt"]]


@pytest.fixture
def notices():
    return []


@pytest.fixture
def library(tmp_path, notices):
    with glossator.Library(tmp_path / "library.db", notify=notices.append) as opened:
        yield opened


@pytest.fixture
def examples(library, example_documents):
    for document in example_documents:
        library.add(document)
    return library


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """As the authors publish it: one zip file, not split."""
    path = tmp_path_factory.mktemp("corpus") / "xml_data.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for n in range(10, 50):
            archive.writestr(f"xml_data/{n}.xml", tagged(n))
        archive.writestr("xml_data/copy.xml", tagged(10))
    return path
