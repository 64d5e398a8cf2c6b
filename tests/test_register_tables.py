"""Importing a user's own spreadsheet as a register."""

import os
import unicodedata
from datetime import date, datetime

import openpyxl
import pytest
from listed import CIRCULAR, LAW, NEW, OLD, data_set, keys, listings

from glossator import GlossatorError, import_table, import_vbpl
from glossator.vietnam.front import parse_query

TABLE = [
    ["STT", "Số hiệu", "Trích yếu", "Ngày ban hành", "Ngày hết hiệu lực", "Tình trạng"],
    ["1", OLD, "Bến phà, bến đò", "10/03/2015", "01/07/2020", "Hết hiệu lực"],
    ["2", NEW, "Chợ nổi", "20/05/2020", "", "Còn hiệu lực"],
]
EXPECTED = [(OLD, date(2015, 3, 10), date(2020, 7, 1), "expired"), (NEW, date(2020, 5, 20), None, "in_force")]


def delimited(rows, delimiter=";"):
    return "".join(delimiter.join(cells) + "\r\n" for cells in rows)


def facts(library):
    found = (listing for key in dict.fromkeys(keys(library)) for listing in listings(library, key))
    return [(one.identity.key, one.identity.issued, one.ended, one.state) for one in found]


@pytest.fixture
def table(library, notices, tmp_path):
    def table(contents, **options):
        path = tmp_path / "laws.csv"
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return import_table(library, path, notify=notices.append, **options)

    return table


@pytest.mark.parametrize(
    "contents",
    [
        delimited(TABLE).encode("utf-8-sig"),
        delimited(TABLE, "\t").encode("utf-16"),
        unicodedata.normalize("NFD", delimited(TABLE)),
        delimited([["DANH MỤC VĂN BẢN"], [""] * 6, TABLE[0], ["I", "Giao thông"], *TABLE[1:], ["", "Tổng: 2"]]),
        "so_hieu,ngay ky,NGAY HET HIEU LUC,hieu luc\nND 901/2015/ND-CP,10.3.2015,1-7-2020,het hieu luc\n"
        "902/2020/nd-cp,20/5/2020 00:00,-,con hieu luc\n",
        "No.,Date of issue,Valid until,Status\nDecree No. 901/2015/ND-CP,2015-03-10,30 June 2020,Repealed\n"
        '902/2020/ND-CP,"May 20, 2020",n/a,In force\n',
        f"Văn bản;Hết hiệu lực (dd/mm/yyyy);Trạng thái\nNghị định số {OLD} ngày 10/3/2015 về bến phà;"
        f"ngày 1 tháng 7 năm 2020;Bị thay thế\n{NEW} ngày 20/5/2020;;Đang có hiệu lực\n",
    ],
)
def test_a_table_is_read_however_it_was_saved(library, table, contents):
    assert not table(contents).failures
    assert facts(library) == EXPECTED


def test_a_workbook_has_real_dates_and_several_sheets(library, notices, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Danh mục"])
    book.active.append(TABLE[0])
    book.active.append([1, OLD, "Bến phà", datetime(2015, 3, 10), date(2020, 7, 1), "Hết hiệu lực"])
    book.active.append([2, CIRCULAR, "Phí", "2/2/2021", "#REF!", "Còn hiệu lực"])
    for name, rows in (("2020", TABLE[::2]), ("Notes", [["ask"]]), ("Draft", [TABLE[0], [1, LAW]])):
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append(cells)
    sheet.sheet_state = "hidden"
    book.save(path := tmp_path / "laws.xlsx")
    os.utime(path, (0, datetime(2024, 3, 5, 12).timestamp()))
    imported = import_table(library, path, notify=notices.append)
    assert (imported.register, imported.as_of, facts(library)) == ("laws.xlsx", date(2024, 3, 5), EXPECTED)
    assert ['sheet Sheet, row 4: Ngày hết hiệu lực: "#REF!"' in failure for failure in imported.failures] == [True]
    assert sum("not read, since" in notice for notice in notices) == 2


@pytest.mark.parametrize(
    ("cell", "key"),
    [
        ("Luật Đất đai 2013", "luat-dat-dai@2013"),
        ("Luật Đất đai số 45/2013/QH13", "45/2013/QH13"),
        ("Nghị quyết 43/2013/QH13", "43/2013/NQ-QH13"),
        ("Nghị định 15/2020", "15/2020/NĐ-CP"),
        ("Nghị định 15/2020/NĐ-CP sửa đổi Nghị định 10/2010/NĐ-CP", "15/2020/NĐ-CP"),
        ("Quyết định 7/2020/QĐ-UBND tỉnh Hà Tĩnh", "07/2020/QĐ-UBND@ha-tinh"),
        ("1049/QĐ-TTg ngày 26/6/2014", "1049/QĐ-TTg@2014"),
    ],
)
@pytest.mark.parametrize("heading", ["Số hiệu", "Tên văn bản"])
def test_a_cell_may_be_a_citation(library, table, heading, cell, key):
    table(f"{heading};Tình trạng\n{cell};Hết hiệu lực\n")
    assert keys(library) == [key] == [parse_query(cell).target.key]


def test_a_date_in_a_title_is_not_the_rows_own(library, table):
    assert not table(f"Văn bản;Tình trạng\n{NEW} sửa đổi Điều 5 Nghị định 90/2019/NĐ-CP ngày 5/3/2019;Valid\n").failures
    assert facts(library) == [(NEW, None, None, "in_force")]


def test_a_number_in_a_title_is_not_the_rows_own(library, table):
    table(f"Tên văn bản;Tình trạng\nNghị định sửa đổi Nghị định {OLD};Hết hiệu lực\nLuật sửa đổi Luật {LAW};Expired\n")
    assert all(key.startswith("listed:") for key in keys(library))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"3;{CIRCULAR};;02/02/21;;Còn hiệu lực", 'Ngày ban hành: "02/02/21"'),
        (f"3;{CIRCULAR};;;45123;Còn hiệu lực", '"45123" is not a date'),
        (f"3;{CIRCULAR};;;?;Còn hiệu lực", '"?" is not a date'),
        (f"3;{CIRCULAR};;02/02/2024;;Còn hiệu lực", "cannot have been issued"),
        (f"3;{CIRCULAR};;02/02/2021;01/01/2020;Hết hiệu lực", "before it was issued"),
        (f"3;Điều 5 Thông tư {CIRCULAR};;;;Hết hiệu lực", "names a provision"),
        (f"3;{CIRCULAR}, 904/2021/TT-BTC;;;;Hết hiệu lực", "not one document"),
        (f"3;Phụ lục của Thông tư {CIRCULAR};;;;Hết hiệu lực", "provision|not one document"),
        (f"3;{CIRCULAR} (một phần);;;;Hết hiệu lực", "not one document"),
        ("3;Thông tư 903/2021;;;;Hết hiệu lực", "whole number"),
        ("3;;;;;Hết hiệu lực", "neither a number nor a title"),
        (f"3;{CIRCULAR};Phí;lệ phí;;;Còn hiệu lực", "more cells"),
    ],
)
def test_a_cell_that_cannot_be_read_is_reported_by_its_row(library, table, line, words):
    (failure,) = table(delimited(TABLE) + line).failures
    assert "laws.csv, row 4: " in failure and any(word in failure for word in words.split("|"))
    assert facts(library) == EXPECTED


@pytest.mark.parametrize("wording", ["Còn hiệu lực?", "Còn hiệu lực đến 2025", "not in force yet maybe", "✓"])
def test_a_strange_status_in_a_table_is_reported_and_unknown(library, table, wording):
    (failure,) = table(f"Số hiệu;Tình trạng\n{OLD};{wording}\n").failures
    assert "row 2" in failure
    assert [(one.state, one.wording) for one in listings(library, OLD)] == [("unknown", wording)]


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("", "empty"),
        (f"{OLD};Còn hiệu lực\n", "no header row"),
        ("Số hiệu;Tình trạng\n", "no row could be read"),
        (f"Số hiệu;Tình trạng;Status\n{OLD};Còn hiệu lực;Expired\n", "say the same"),
        (f"Number,Expiry date\n{OLD},07/01/2020\n{NEW},12/31/2024\n", "row 3.*month first"),
        (f'Số hiệu;Tên;Tình trạng\n{OLD};"Bến phà;Hết hiệu lực\n{NEW};Chợ;Còn hiệu lực\n', "quotation"),
        (b"PK\x03\x04 cut short", "not a workbook"),
    ],
)
def test_a_table_that_cannot_be_read_changes_nothing(library, table, contents, words):
    table(delimited(TABLE))
    with pytest.raises(GlossatorError, match=words):
        table(contents)
    assert facts(library) == EXPECTED


def test_a_table_replaces_only_its_own_rows(library, notices, table, tmp_path):
    import_vbpl(library, data_set(tmp_path / "set", pages=(), links=()), workers=1, notify=notices.append)
    table(delimited(TABLE), as_of=date(2022, 1, 1))
    assert table(delimited([TABLE[0], *TABLE[:0:-1]])).rows == {"unchanged": 2}
    imported = table(delimited(TABLE[::2]), as_of=date(2023, 1, 1))
    assert (imported.rows, imported.removed) == ({"unchanged": 1}, 1)
    assert [[one.register for one in listings(library, key)] for key in (OLD, NEW)] == [["vbpl"], ["laws.csv", "vbpl"]]
    with pytest.raises(GlossatorError, match="cannot be called"):
        table(delimited(TABLE), name="vbpl")


def test_the_table_command(run, tmp_path):
    (path := tmp_path / "laws.tsv").write_text(delimited(TABLE, "\t"), encoding="utf-8")
    done = run("import", "table", path, "--as-of", "2024-01-02")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "laws.tsv as of 2024-01-02; rows: 2 added, 0 replaced, 0 unchanged; 0 failed\n"
    assert run("import", "list").stdout.startswith("laws.tsv: 2 rows as of 2024-01-02")
