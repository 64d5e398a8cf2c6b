import json

import pyarrow
import pyarrow.parquet
import pytest
from builders import DECREE, JUDGMENT, read

import glossator
from glossator.readers import Reader, read_text

BODY = "<p>NGHỊ ĐỊNH</p><p>Điều 1.\n Phạm <b>vi</b></p>"


@pytest.mark.parametrize(
    "page",
    [
        f'<div>Trang chủ</div><main><div class="document-detail-page"><h1>Tiêu đề</h1>'
        f'<div class="a preview-content">{BODY}</div></div></main><div>Mục lục Điều 1</div>',
        '<form><ul><li>Liên hệ</li></ul><div><p>NGHỊ ĐỊNH</p><div id="toanvancontent">Điều 1. Phạm vi</div></div>'
        "</form>",
        f'<div>Đăng nhập</div><div id="divContentDoc"><div class="content1">{BODY}</div><div>Văn bản liên quan</div>'
        f"</div>",
        f'<div>Search</div><div class="judgments"><div class="ad_doc">Try premium</div>{BODY}</div>',
        f'<header>Báo</header><nav>Menu</nav><script>x()</script>{BODY}<p style="display: none">Ẩn</p>'
        f"<footer>©</footer>",
    ],
    ids=["vbpl", "old vbpl", "thuvienphapluat", "Indian Kanoon", "any other"],
)
def test_a_saved_page_gives_the_document_alone(page):
    assert read(f"<!doctype html><title>Trang</title>{page}".encode(), "page.doc").text == "NGHỊ ĐỊNH\nĐiều 1. Phạm vi"


def test_a_web_archive_is_read():
    archive = (
        f'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
        f'\n{BODY}<ol type="a"><li>Một</ol>\n--b--\n'
    )
    assert read(archive.encode()).text == "NGHỊ ĐỊNH\nĐiều 1. Phạm vi\na. Một"


@pytest.mark.parametrize(
    "legacy",
    [
        "C¨n cø NghÞ ®Þnh sè 86/2002/N§-CP cña ChÝnh phñ cã hiÖu lùc tr\xadíc ngµy",
        "Caên cöù Nghò ñònh soá 86/2002/NÑ-CP cuûa Chính phuû coù hieäu löïc tröôùc ngaøy",
    ],
    ids=["TCVN3", "VNI"],
)
def test_legacy_fonts_become_unicode_and_unicode_beside_them_stays(legacy):
    expected, modern = (
        "Căn cứ Nghị định số 86/2002/NĐ-CP của Chính phủ có hiệu lực trước ngày",
        "Ông Bộ trưởng có ý kiến là đã xong.",
    )
    assert read_text(f"{legacy}\n{modern}").text == f"{expected}\n{modern}"
    assert read(legacy.encode("cp1252")).text == expected


@pytest.mark.parametrize("text", ["có cô bé là ca sĩ ở xã và tòa", "§ 5 © café Müller ® ½ Þór ñandú"])
def test_unicode_is_never_taken_for_a_legacy_font(text):
    assert read_text(text).text == text


def test_a_number_in_unicode_stays_whole_beside_a_legacy_font():
    modern = "Theo Nghị định số 89/2013/NĐ-CP ngày 06/8/2013."
    legacy = "C¨n cø NghÞ ®Þnh cña ChÝnh phñ".encode("cp1252").decode("cp1258")
    assert read_text(f"{legacy}.\n{modern}").text.endswith(modern)


def test_the_row_numbers_of_a_table_of_formulas_are_no_page_numbers():
    cells = [f"{cell}.000" for cell in range(21, 35)]
    text = "\n".join(line for row in "1234" for line in (row, "x", *cells))
    assert read_text(text).text.split() == text.split()


def test_valid_utf_8_is_never_taken_for_a_code_page():
    text = "plaintiffs’ ……………… §§ ¶¶ ■■■ claim " * 30
    assert read(text.encode()).text == text.strip()


def test_a_cross_reference_at_the_start_of_a_wrapped_line_is_no_heading():
    wrapped = (
        "1. Hồ sơ đề nghị cấp phép được lập theo quy định tại khoản 2\n"
        "Điều 5. Trường hợp thiếu giấy tờ thì cơ quan cấp phép phải\n"
        "thông báo ngay cho người nộp.\nĐiều 7. Thời hạn"
    )
    assert [line[:7] for line in read_text(wrapped).text.splitlines()] == ["1. Hồ s", "Điều 7."]


def test_text_copied_from_a_pdf_loses_its_page_numbers_and_keeps_its_footnotes_apart():
    filler = "the goods were kept in the store for many weeks and\n" * 12
    pages = [
        f"{filler}as held in Mill v. State{n} it is so and\n{n} ({1990 + n}) 2 SCC 10\n\n{n + 1}\n" for n in (1, 2, 3)
    ]
    source = read_text(f"1\n{''.join(pages)}{filler}so ends it.")
    assert not any(map(str.isdigit, source.body))
    assert [source.text[note.start : note.end] for note in source.footnotes] == [
        f"[{n}] ({1990 + n}) 2 SCC 10" for n in (1, 2, 3)
    ]


def test_the_row_numbers_of_a_table_are_not_page_numbers():
    table = "".join(f"{row}\n" + "Ô của bảng.\n" * 15 for row in range(1, 6))
    assert read_text(table).text == table.strip()


def parquet(rows):
    sink = pyarrow.BufferOutputStream()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), sink)
    return sink.getvalue().to_pybytes()


ROWS = [{"id": "a", "text": DECREE}, {"id": "b", "text": ""}, {"id": "c", "text": JUDGMENT}]
QUOTED = [f'{row["id"]};"{row["text"].replace(chr(34), chr(34) * 2)}"' for row in ROWS]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("rows.jsonl", "\n".join(map(json.dumps, ROWS)).encode()),
        ("rows.json", json.dumps(ROWS).encode("utf-16")),
        ("rows.csv", "\r\n".join(["sep=;", "id;Text", *QUOTED, ";"]).encode("utf-8-sig")),
        ("rows.txt", "\r\n".join(["id\ttext", *(row.replace(";", "\t", 1) for row in QUOTED)]).encode("utf-16")),
        ("rows.parquet", parquet(ROWS)),
    ],
    ids=["jsonl", "json", "csv", "unicode text", "parquet"],
)
def test_each_row_of_a_bulk_file_is_a_document_and_a_bad_row_stops_none(name, data):
    reader = Reader()
    first, failure, last = map(reader.read, reader.split_bytes(name, data))
    assert (first.text, first.record, last.name) == (read_text(DECREE).text, {"id": "a"}, f"{name}#3")
    row = "row 3: " if name.endswith((".csv", ".txt")) else ""
    assert str(failure) == f"{name}#2: {row}holds no text"


@pytest.mark.parametrize(
    ("row", "record"),
    [
        (
            {"text": "x", "data": {"court": "HN"}, "annotations": "seen"},
            {"data": {"court": "HN"}, "annotations": "seen"},
        ),
        ({"id": 1, "data": {"text": "x", "court": "HN"}}, {"id": 1, "data": {"court": "HN"}}),
        ({"text": "x", "note": "\ud800", "score": float("nan")}, {"note": "?", "score": None}),
    ],
)
def test_a_rows_other_fields_come_back(row, record):
    (document,) = glossator.Analyzer("vn").stream_bytes("rows.jsonl", json.dumps(row).encode())
    assert document.to_dict()["record"] == record


def test_parquet_times_finer_than_pythons_come_back_as_text():
    sink = pyarrow.BufferOutputStream()
    pyarrow.parquet.write_table(pyarrow.table({"text": ["x"], "at": pyarrow.array([1], pyarrow.timestamp("ns"))}), sink)
    (document,) = glossator.Analyzer("vn").stream_bytes("rows.parquet", sink.getvalue().to_pybytes())
    assert document.record == {"at": "1970-01-01 00:00:00.000000001"}


def test_given_sentences_are_kept_and_written_back_as_a_submission(tmp_path, run):
    cuts = [0, 40, 300, 900, len(JUDGMENT)]
    results = [{"id": f"s{i}", "value": {"start": cuts[i], "end": cuts[i + 1], "labels": []}} for i in range(4)]
    task = {"id": 7, "annotations": [{"result": results}], "data": {"text": JUDGMENT}, "meta": {"group": "Tax"}}
    (tmp_path / "test.json").write_text(json.dumps([task]))
    (written,) = json.loads(run("analyze", tmp_path / "test.json", "--format", "build").stdout)
    assert (written["id"], written["data"], written["meta"]) == (7, task["data"], task["meta"])
    spans = written["annotations"][0]["result"]
    assert [(s["id"], s["value"]["start"], len(s["value"]["labels"])) for s in spans] == [
        (f"s{i}", cuts[i], 1) for i in range(4)
    ]


def test_label_studio_entities_are_not_taken_for_sentences(tmp_path):
    task = {
        "annotations": [{"result": [{"value": {"start": 7, "end": 26, "labels": ["COURT"]}}]}],
        "data": {"text": JUDGMENT},
    }
    (tmp_path / "ner.json").write_text(json.dumps([task]))
    assert glossator.analyze(tmp_path / "ner.json").sentences == glossator.analyze(JUDGMENT).sentences
