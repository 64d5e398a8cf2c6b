import os
import re
import signal
import subprocess
import sys
import zipfile

import pytest
from builders import DECREE, EXAMPLES, FIXTURES, docx, pdf, pdf_lines, read, rtf, word_paragraph, zipped

import glossator
from glossator import Document, Failure, processes
from glossator.readers import limits

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and resource limits")
GOOD_PDF = pdf(pdf_lines("Can cu"))
GOOD_DOCX = docx("".join(map(word_paragraph, DECREE.splitlines())))
ENCRYPT = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"


def encrypted_doc():
    data = bytearray((FIXTURES / "numbered.doc").read_bytes())
    data[data.index(b"\xec\xa5") + 11] |= 1
    return bytes(data)


def with_stream(name):
    """Office's container, with another stream in the place of Word's."""
    data, entry = (FIXTURES / "numbered.doc").read_bytes(), f"{name}\0".encode("utf-16-le")
    at = data.index("WordDocument".encode("utf-16-le"))
    return data[:at] + entry.ljust(64, b"\0") + len(entry).to_bytes(2, "little") + data[at + 66 :]


BAD_FILES = {
    "empty.txt": (b"", "is empty"),
    "blank.docx": (docx(word_paragraph(" ")), "holds no text"),
    "program.txt": (bytes(range(256)) * 20, "format that Glossator reads"),
    "photo.pdf": (b"\x89PNG\r\n\x1a\n" + bytes(50), "the picture is truncated or damaged"),
    "cut.pdf": (GOOD_PDF[:-200], "truncated or damaged"),
    "cut.docx": (GOOD_DOCX[:-200], "truncated or damaged"),
    "cut.doc": ((FIXTURES / "numbered.doc").read_bytes()[:3000], "truncated or damaged"),
    "cut.rtf": (rtf(DECREE)[:-200], "truncated or damaged"),
    "cut.json": (b'[{"text": "a', "damaged JSON"),
    "locked.pdf": (pdf(pdf_lines("secret"), trailer=ENCRYPT), "password-protected"),
    "locked.doc": (encrypted_doc(), "password-protected"),
    "locked.odt": (
        zipped(
            **{"mimetype": "application/vnd.oasis.opendocument.text", "META-INF/manifest.xml": "<encryption-data/>"}
        ),
        "password-protected",
    ),
    "slides.docx": (zipped(**{"ppt/presentation.xml": "<a/>"}), "a slide presentation"),
    "laws.rar": (b"Rar!\x1a\x07\x01\0%PDF-1.4", "a RAR archive"),
    "laws.7z": (b"7z\xbc\xaf\x27\x1c\0\4", "a 7-Zip archive"),
    "law.pages": (zipped(**{"Index/Document.iwa": "x"}), "Apple's Pages"),
    "law.docx.lnk": (b"L\0\0\0\x01\x14\x02\0" + bytes(70), "a shortcut"),
    "setup.doc": (b"MZ\x90\0\3\0\0\0" + bytes(70), "a program"),
    "page.jpg": (b"\0\0\0\x18ftypheic" + bytes(70), "HEIC"),
    ".law.pdf.icloud": (b"bplist00\xd3\1\2\\NSURLNameKey", "only in iCloud"),
    "mail.doc": (with_stream("__properties_version1.0"), "an Outlook message"),
    "locked.xlsx": (with_stream("EncryptedPackage"), "password-protected"),
    "export.xls": (f"<table><tr><td>{DECREE}<tr><td>{DECREE}</table>".encode(), "saved as a web page"),
    "hollow.docx": (zipped(**{"[Content_Types].xml": "<a/>", "word/styles.xml": "<a/>"}), "truncated or damaged"),
    "table.csv": (b"id,name\n1,x\n", 'column named "text"'),
    "recipe.txt": (
        "Rửa sạch rau, đun sôi nước rồi thả thịt bò đã thái mỏng vào nồi.".encode(),
        "neither Vietnamese legislation",
    ),
    "foreign.txt": (
        b"SUPREME COURT OF THE UNITED STATES\n"
        b"Petitioner v. Respondent. We hold that the judgment on India is set aside.",
        "neither",
    ),
}


def test_each_bad_file_gets_one_line_and_the_others_are_still_done(tmp_path, run):
    for name, (data, _) in BAD_FILES.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "zz.docx").write_bytes(GOOD_DOCX)
    (tmp_path / "~$zz.docx").write_bytes(b"Word's lock file")
    done = run("analyze", tmp_path, tmp_path / "missing.pdf", "--format", "jsonl")
    causes = dict(
        line.removeprefix(f"glossator: {tmp_path}{os.sep}").split(": ", 1) for line in done.stderr.splitlines()
    )
    assert causes.keys() == {*BAD_FILES, "missing.pdf"}
    assert {name: causes[name] for name, (_, cause) in BAD_FILES.items() if cause not in causes[name]} == {}
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 1)


@linux_only
def test_files_past_a_limit_are_refused_by_name_under_a_cap_on_memory_and_time(tmp_path, run):
    import resource

    with (
        zipfile.ZipFile(tmp_path / "bomb.docx", "w", zipfile.ZIP_DEFLATED) as bomb,
        bomb.open("word/document.xml", "w") as part,
    ):
        for _ in range(400):
            part.write(bytes(2**20))
    with (tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(5 * 2**30)
    (tmp_path / "long.pdf").write_bytes(pdf(*[""] * (limits.PAGES + 1)))
    (tmp_path / "wordy.txt").write_text("a " * limits.CHARACTERS)

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    done = run("analyze", tmp_path, preexec_fn=cap, env={**os.environ, "OPENBLAS_NUM_THREADS": "1"})
    assert [line.split(": ", 2)[2] for line in done.stderr.splitlines()] == [
        "its unpacked size is over the limit of 300 MB",
        "the file is over the limit of 200 MB",
        "over the limit of 3,000 pages",
        "over the limit of 10,000,000 characters",
    ]


@linux_only
@pytest.mark.parametrize(("fault", "cause"), [("os.abort()", "crashed"), ("time.sleep(600)", "limit of 5 seconds")])
def test_a_reader_that_crashes_or_hangs_costs_one_file(tmp_path, monkeypatch, fault, cause):
    faulty = f"import os, time, glossator.readers.formats.pdf as pdf; pdf.read = lambda *_: {fault}; serve("
    monkeypatch.setattr(processes, "_START", processes._START.replace("serve(", faulty))
    monkeypatch.setattr(limits, "READER_SECONDS", 5)
    (tmp_path / "a.pdf").write_bytes(GOOD_PDF)
    (tmp_path / "b.docx").write_bytes(GOOD_DOCX)
    failure, document = glossator.Analyzer().stream(tmp_path)
    assert isinstance(failure, Failure) and cause in str(failure)
    assert isinstance(document, Document) and document.identity.number == "904/2024/NĐ-CP"


def test_a_fault_of_ours_is_not_blamed_on_the_file_and_keeps_its_cause(monkeypatch):
    faulty = "import glossator.readers.formats.pdf as pdf; pdf.read = lambda *_: {}['lost']; serve("
    monkeypatch.setattr(processes, "_START", processes._START.replace("serve(", faulty))
    (failure,) = glossator.Analyzer().stream_bytes("a.pdf", GOOD_PDF)
    assert "report the fault" in str(failure) and not re.search("damaged|KeyError|lost", str(failure))
    assert "KeyError: 'lost'" in failure.error.__notes__[0]


def start(*arguments):
    command = [sys.executable, "-m", "glossator", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


@linux_only
@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_the_earlier_output(tmp_path, interruption):
    os.mkfifo(tmp_path / "slow")
    (tmp_path / "out.jsonl").write_text("earlier")
    process = start("analyze", EXAMPLES / "judgment.txt", tmp_path / "slow", "-o", tmp_path / "out.jsonl")
    with (tmp_path / "slow").open("w"):  # returns once the command has reached its second input
        process.send_signal(interruption)
        _, errors = process.communicate()
    assert (process.returncode, errors.strip()) == (128 + interruption, b"")
    assert {file.name for file in tmp_path.iterdir()} == {"slow", "out.jsonl"}
    assert (tmp_path / "out.jsonl").read_text() == "earlier"


@pytest.mark.parametrize("form", ["text", "jsonl", "csv"])
def test_a_closed_pipe_ends_quietly(form):
    process = start("analyze", *[EXAMPLES / "judgment.txt"] * 40, "--format", form)
    process.stdout.read(10)
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() != 0


def test_output_never_replaces_an_input_or_a_result_with_nothing(tmp_path, run):
    file = tmp_path / "decree.txt"
    file.write_text(DECREE, encoding="utf-8")
    assert run("analyze", file, "-o", file).returncode == 2
    assert run("analyze", tmp_path / "missing", "-o", file).returncode == 1
    assert file.read_text(encoding="utf-8") == DECREE


@pytest.mark.parametrize("extra", [1, 2])
def test_utf_8_with_a_stray_byte_is_never_read_as_another_encoding(extra):
    with pytest.raises(glossator.ReadError, match="UTF-8"):
        read(DECREE.encode() + b"\xa0" * extra)


@pytest.mark.parametrize(("name", "data"), [("a.csv", b"id,text\n"), ("a.json", b"[]")])
def test_a_bulk_file_without_rows_says_so(name, data):
    assert list(map(str, glossator.Analyzer().stream_bytes(name, data))) == [f"{name}: the file has no rows"]
