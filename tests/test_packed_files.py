"""Zip, tar and gzip files, which are read as folders and files are."""

import gzip
import io
import json
import struct
import tarfile
import unicodedata
import zipfile
import zlib
from pathlib import Path

import pytest
from builders import DECREE, JUDGMENT, docx, instrument, pdf, pdf_lines, word_paragraph, zipped

import glossator
from glossator import Failure
from glossator.filing import add_archive
from glossator.readers import Reader, find_files, limits

OTHER = instrument("905/2024/NĐ-CP", "1/2/2024", "Phạm vi\nBến phà.")
WORD = docx("".join(map(word_paragraph, DECREE.splitlines())))
ROWS = "\n".join(json.dumps({"text": text}) for text in (DECREE, OTHER)).encode()
READER = Reader()
WANTED = {
    ".dự thảo.docx": WORD,
    "Icon": OTHER.encode(),
    "a/luật.pdf": pdf(pdf_lines("Can cu")),
    "a.txt": b"",
    "page.html": b"<p>Trang</p>",
    "page_files/scan.docx": WORD,
    "rows.jsonl.gz": gzip.compress(ROWS),
    "word/document1.docx": WORD[:-100],
    "z.zip": zipped(**{"in.txt": JUDGMENT}),
}
CLUTTER = [
    "a/~WRL0001.tmp",
    "a/~$luật.docx",
    "Icon\uf00d",
    "__MACOSX/._a.txt",
    "._b.docx",
    ".git/a.pdf",
    "page_files/a.js",
]


def tarred(members):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(f"./{name}")
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return stream.getvalue()


def stored(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, data in members:
            archive.writestr(name, data)
    return stream.getvalue()


def told(unreads):
    return [str(one) if isinstance(one, Failure) else (one.name, one.text) for one in map(READER.read, unreads)]


def names(data):
    return [str(one) if isinstance(one, Failure) else one.name for one in READER.split_bytes("a", data)]


@pytest.mark.parametrize(
    "pack", [lambda members: zipped(**members), lambda members: gzip.compress(tarred(members))], ids=["zip", "tar.gz"]
)
def test_an_archive_gives_what_its_folder_does(tmp_path, monkeypatch, pack):
    monkeypatch.chdir(tmp_path)
    members = dict.fromkeys(CLUTTER, WORD) | dict(reversed(WANTED.items()))
    for name, data in members.items():
        Path("laws", name).parent.mkdir(parents=True, exist_ok=True)
        Path("laws", name).write_bytes(data)
    assert list(find_files("laws")) == [Path("laws", name) for name in WANTED]
    expected = told(one for name, data in WANTED.items() for one in READER.split_bytes(f"laws/{name}", data))
    assert told(READER.split_bytes("laws", pack(members | {"Icon\r": b""}))) == expected
    assert [one[0] if isinstance(one, tuple) else one for one in expected[-4:]] == [
        "laws/rows.jsonl.gz#1",
        "laws/rows.jsonl.gz#2",
        "laws/word/document1.docx: the file is truncated or damaged; download it or save it again",
        "laws/z.zip/in.txt",
    ]


def test_an_archive_that_starts_with_a_pdf_is_not_that_pdf():
    members = {"1.pdf": WANTED["a/luật.pdf"], "2.txt": b"x"}
    assert names(stored(members.items())) == names(tarred(members)) == ["a/1.pdf", "a/2.txt"]


@pytest.mark.parametrize(
    ("written", "true_name", "name"),
    [
        (unicodedata.normalize("NFD", "Nghị định/số 1.txt").encode(), None, "Nghị định/số 1.txt"),
        (b"Ngh\x69\xf2 \xf0\x69\xf2nh\\s\xf4\xec 1.txt", None, "Nghị định/số 1.txt"),
        ("Công báo.txt".encode("cp437"), None, "Công báo.txt"),
        (b"Lu?t.txt", "Luật.txt", "Luật.txt"),
        (b"/../../x.txt", None, "x.txt"),
    ],
    ids=["macOS", "Vietnamese Windows", "English Windows", "WinRAR", "outside"],
)
def test_names_are_read_as_each_system_writes_them(written, true_name, name):
    entry = zipfile.ZipInfo("X" * len(written))
    if true_name:
        field = struct.pack("<BI", 1, zlib.crc32(written)) + true_name.encode()
        entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    assert names(stored([(entry, "x")]).replace(entry.filename.encode(), written)) == [f"a/{name}"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_members_of_one_name_stay_apart():
    assert names(stored([("x.txt", "1"), ("x.txt", "2")])) == ["a/x.txt", "a/x (2).txt"]


def test_a_damaged_or_locked_member_costs_only_itself():
    data = bytearray(
        stored([("1.txt", "locked"), ("2.txt", "spoilt"), ("3.txt", "sound")]).replace(b"spoilt", b"sp0ilt")
    )
    data[data.index(b"PK\x01\x02") + 8] |= 1
    locked, damaged, sound = names(bytes(data))
    assert ("password" in locked, "damaged" in damaged, sound) == (True, True, "a/3.txt")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(a=DECREE)[:-30], "truncated"),
        (gzip.compress(ROWS)[:-30], "truncated"),
        (tarred({"1": b"x", "2": b"y"})[:1024], "truncated"),
        (zipped(**{".DS_Store": "x"}), "holds no documents"),
        (zipped(), "holds no documents"),
        (gzip.compress(b""), "is empty"),
        (gzip.compress(bytes(2_000_000)), "unpacked size is over the limit of 1 MB"),
        (zipped(a=bytes(600_000), b=bytes(600_000)), "unpacked size is over the limit of 1 MB"),
        (zipped(**dict.fromkeys("abcd", "x")), "limit of 3 files"),
        (zipped(a=gzip.compress(zipped(b=gzip.compress(zipped(c="x"))))), "limit of 4 archives inside one another"),
    ],
    ids=range(10),
)
def test_an_archive_that_cannot_be_read_gets_one_cause(monkeypatch, data, cause):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    monkeypatch.setattr(limits, "MEMBERS", 3)
    (refusal,) = names(data)
    assert cause in refusal


def test_packed_rows_are_read_one_at_a_time_whatever_their_size(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    (tmp_path / "rows.jsonl.gz").write_bytes(gzip.compress(b"\n".join([ROWS] * 50)))
    assert [one.kind for one in READER.split_file(tmp_path / "rows.jsonl.gz")] == ["row"] * 100


def test_a_library_follows_an_archive_as_it_changes(library, notices, tmp_path):
    def add(**members):
        archive.write_bytes(zipped(**members))
        return [getattr(one, "outcome", "failed") for one in add_archive(library, archive, workers=1)]

    archive, third = tmp_path / "laws.zip", instrument("906/2024/NĐ-CP", "1/3/2024", "Phạm vi\nChợ.")
    assert add(**{"a/1": DECREE, "a/2": OTHER, "b.jsonl": json.dumps({"text": JUDGMENT})}) == ["added"] * 3
    assert library.remove(archive / "b.jsonl") == [f"{archive / 'b.jsonl'}#1"]
    assert add(**{"a/1": DECREE, "a/2": f"{OTHER}Điều 3. Chợ.", "c": JUDGMENT}) == ["unchanged", "replaced", "added"]
    assert notices == []
    # Another law under an old name takes nothing away, and a bad member does not keep that from being said.
    assert add(**{"a/1": DECREE, "a/2": third, "c": JUDGMENT, "d": ""}) == ["unchanged", "added", "unchanged", "failed"]
    assert "905/2024" in notices[0]
    assert library.remove(archive / "a") == [str(archive / "a/1"), str(archive / "a/2")]
    archive.unlink()
    assert library.remove(archive) == [str(archive / "c")]


def test_piped_archives_do_not_replace_each_other(run, tmp_path):
    for text in (DECREE, OTHER):
        done = run("add", "-", "--library", tmp_path / "my.db", stdin=zipped(**{"a.txt": text}))
        assert (done.returncode, done.stderr) == (0, "")
    with glossator.Library(tmp_path / "my.db") as library:
        assert all(library.instrument(number).source.startswith("text:") for number in ("904/2024", "905/2024"))


def test_an_archive_is_a_list_in_json_with_any_number_of_workers(run, tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped(one=DECREE, two=WORD))
    done = run("analyze", "a.zip", "--format", "json", "--workers", "2", cwd=tmp_path)
    assert [one["source"] for one in json.loads(done.stdout)] == ["a.zip/one", "a.zip/two"]


def test_a_packed_word_file_gets_its_copy_with_comments(run, tmp_path):
    (tmp_path / "one.docx.gz").write_bytes(gzip.compress(WORD))
    (tmp_path / "two.zip").write_bytes(zipped(a=WORD, b=WORD))
    run("check", tmp_path / "one.docx.gz", "-o", tmp_path / "one.docx")
    assert "word/comments.xml" in zipfile.ZipFile(tmp_path / "one.docx").namelist()
    assert "one Word file" in run("check", tmp_path / "two.zip", "-o", tmp_path / "two.docx").stderr


def test_the_contracts_of_an_archive_are_watched_by_name_and_given_up_together(library, tmp_path):
    (archive := tmp_path / "contracts.zip").write_bytes(zipped(a=DECREE, b=OTHER))
    for document in glossator.Analyzer("vn").stream(archive):
        library.watch(document)
    assert [check.source for check in library.watched()] == [str(archive / "a"), str(archive / "b")]
    library.unwatch(str(archive))
    assert not library.watched()
