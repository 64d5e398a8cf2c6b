"""Tables of documents, as people and spreadsheets save them."""

import csv
import io
import json
import unicodedata
from datetime import date, datetime

import openpyxl
import pytest
from builders import DECREE, JUDGMENT, instrument

from glossator import Analyzer, Failure
from glossator.readers import Reader, read_text

OTHER = instrument("905/2024/NĐ-CP", "1/2/2024", 'Tên gọi\nBến phà gọi là "bến".')
TEXTS = [read_text(text).text for text in (DECREE, OTHER)]
ROWS = [[1, DECREE], [2, OTHER]]
READER = Reader()


def table(rows, delimiter=",", encoding="utf-8-sig"):
    stream = io.StringIO(newline="")
    csv.writer(stream, delimiter=delimiter).writerows(rows)
    return stream.getvalue().encode(encoding)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def read(name, data):
    return list(map(READER.read, READER.split_bytes(name, data)))


def outcomes(name, data):
    return [str(one) if isinstance(one, Failure) else one.text for one in read(name, data)]


@pytest.mark.parametrize("name", ["laws.csv", "laws.txt", "-"])
@pytest.mark.parametrize(
    ("top", "delimiter", "encoding"),
    [
        ([["STT", "Nội dung"]], "\t", "utf-16"),
        ([["STT", unicodedata.normalize("NFD", "NỘI DUNG")]], ",", "utf-8-sig"),
        ([["", "noi_dung"]], ";", "utf-8"),
        ([["DANH MỤC VĂN BẢN", ""], [], ["Số\nthứ tự", "Toàn văn (đầy đủ)\xa0"]], "\t", "utf-16"),
        ([["Nội dung"], ["Lập ngày 1/7/2025, tại Hà Nội"], ["id", "FullText"]], "|", "utf-8"),
    ],
)
def test_a_header_is_found_however_it_is_written(name, top, delimiter, encoding):
    assert outcomes(name, table([*top, *ROWS], delimiter, encoding)) == TEXTS


@pytest.mark.parametrize(
    ("rows", "listed"),
    [
        ([["STT", "Văn bản"], *ROWS], '"STT", "Văn bản"'),
        ([["Danh mục"], ["STT", "Văn bản"], *ROWS, ["Tổng cộng: 2"]], '"STT", "Văn bản"'),
        ([["Văn bản"], [DECREE], [OTHER]], '"Văn bản"'),
        ([["STT", "Văn bản"], *([n, " ".join(text.replace('"', "").split())] for n, text in ROWS)], '"Văn bản"'),
        ([["Văn bản", "STT"], [DECREE * 200, 1], [OTHER, 2]], '"Văn bản", "STT"'),
        (ROWS, '"1", "CHÍNH PHỦ'),
    ],
    ids=["plain", "title and total", "one column", "one line each", "a long first row", "no header"],
)
def test_a_table_without_a_text_column_is_never_one_law(rows, listed):
    (refusal,) = outcomes("laws.txt", table(rows, "\t", "utf-16"))
    assert refusal.startswith('laws.txt: a table with no column named "text"') and listed in refusal


@pytest.mark.parametrize(
    "text",
    [
        "HỢP ĐỒNG\nCăn cứ Luật Giá 2023;\nSTT\tNội dung\tĐơn giá\n1\tVận chuyển\t100\n2\tBốc xếp\t50\n",
        f'Sửa đổi, bổ sung Điều 5 như sau:\n"{OTHER.replace(chr(34), "")}"\n',
        f'Điều 1. Sửa đổi, bổ sung\n"{DECREE * 20}”\n',
        f'JUDGMENT\nSANJAY RAO, J.\n{"The appellant borrowed money." * 20}\nof “Sreyes," {DECREE * 9}',
        "JUDGMENT\n1.\tLeave granted.\n" + "".join(f"{n}.\t{'The appeal fails. ' * 20}\n" for n in range(2, 9)),
        f"| STT | Nội dung |\n|---|---|\n| 1 | Giá |\n{DECREE}",
    ],
    ids=["price list", "quotation", "unclosed quotation", "stray quotation mark", "numbered paragraphs", "Markdown"],
)
def test_a_text_with_tabs_or_quotations_is_no_table(text):
    assert [one.name for one in READER.split_bytes("one.txt", text.encode())] == ["one.txt"]


def test_of_two_text_columns_only_a_caption_gives_way():
    rows = [["Nội dung", "Toàn văn"], ["Về bến phà", DECREE], [OTHER, ""], [OTHER, DECREE]]
    doubt = 'a.csv#3: row 4: each of "Nội dung", "Toàn văn" may be the document; rename all but one'
    assert outcomes("a.csv", table(rows)) == [*TEXTS, doubt]
    assert '"text", "text (2)"' in outcomes("a.csv", table([["text", "text"], [DECREE, JUDGMENT]]))[0]
    assert outcomes("a.jsonl", json.dumps({"body": "Chính phủ", "Noi_Dung": DECREE}).encode()) == TEXTS[:1]


def test_a_header_that_lost_its_letters_says_so():
    data = table([["STT", "Nội dung"], *ROWS]).decode("utf-8-sig").encode("cp1252", "replace")
    assert "letters were lost in saving" in outcomes("a.csv", data)[0]


def test_a_workbooks_cells_come_back_as_they_were_shown():
    header = ["STT", "Ngày", "Lúc", "Phí", "Mã", "Mật", "Nội dung"]
    row = [1, date(2024, 2, 1), datetime(2024, 2, 1, 8, 30), 0.1 + 0.2, "007", True, DECREE]
    (source,) = read("a.xlsx", workbook(Bìa=[["Danh mục"]], Luật=[["Danh mục"], [], header, row]))
    assert (source.name, source.text) == ("a.xlsx#1", TEXTS[0])
    assert list(source.record.values()) == ["1", "2024-02-01", "2024-02-01 08:30:00", "0.3", "007", "TRUE"]


def test_every_sheet_of_documents_is_read_or_named():
    data = workbook(Một=[["text"], [DECREE]], Hai=[["Văn bản"], [OTHER]], Ba=[["text"], ["#REF!"], [OTHER]])
    first, unheaded, formula, last = read("a.xlsx", data)
    assert (first.name, last.name, last.text) == ("a.xlsx/Một#1", "a.xlsx/Ba#2", TEXTS[1])
    assert str(unheaded).startswith("a.xlsx/Hai: a table with no column") and "gives #REF!" in str(formula)


@pytest.mark.parametrize(
    ("footer", "cause"),
    [(["Người lập", " "], "holds no text"), (["", "#REF!"], "the formula"), (["Cộng", "Hết"], "neither Vietnamese")],
)
def test_a_row_that_fails_is_named_as_a_spreadsheet_shows_it(footer, cause):
    rows = [["Danh mục"], [], ["STT", "Nội dung"], [], footer]
    (in_workbook,) = Analyzer().stream_bytes("a.xlsx", workbook(Luật=rows))
    (in_text,) = Analyzer().stream_bytes("a.csv", table(rows))
    assert str(in_workbook).startswith(f'a.xlsx#1: sheet "Luật", row 5: {cause}')
    assert str(in_text).startswith(f"a.csv#1: row 5: {cause}")


def test_a_price_list_is_refused_as_a_whole():
    (refusal,) = outcomes("a.xlsx", workbook(Giá=[["BẢNG GIÁ"], ["Hàng", "Đơn giá"], ["Gạo", 20_000]]))
    assert 'only "Hàng", "Đơn giá"' in refusal
    goods = [["Nội dung", "Đơn giá (đồng)"], ["Gạo", 20_000], ["Muối", 5_000]]
    assert outcomes("a.xlsx", workbook(Giá=goods)) == ["a.xlsx: a price list, not a table of documents"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_text_cut_by_excel_is_not_taken_for_the_whole(line_end):
    long = (DECREE * 40).replace("\n", line_end)
    rows = [["text"], [long[:32_767]], [long[:30_000]]]
    for name, data in [("a.xlsx", workbook(Luật=rows)), ("a.csv", table(rows))]:
        cut, whole = read(name, data)
        assert "cut at the 32,767 characters" in str(cut) and not isinstance(whole, Failure)
