"""A citation with a line break in it is read as on one line."""

import io
from datetime import date

import openpyxl
import pytest
from builders import docx, instrument, odt, rtf, word_paragraph

import glossator
from glossator.readers import Reader

ON = date(2026, 4, 1)
OLD_LAND, LAND, OLD_HOUSING = "45/2013/QH13", "31/2024/QH15", "65/2014/QH13"


def word_lines(text):
    return word_paragraph("<w:r><w:t>" + text.replace("\n", "</w:t><w:br/><w:t>") + "</w:t></w:r>")


def word_row(cell):
    return docx(f"<w:tbl><w:tr><w:tc>{word_paragraph('Căn cứ')}</w:tc><w:tc>{cell}</w:tc></w:tr></w:tbl>")


def open_document_row(text):
    cells = (one.replace("\n", "<text:line-break/>") for one in ("Căn cứ", text))
    row = "".join(f"<table:table-cell><text:p>{one}</text:p></table:table-cell>" for one in cells)
    return odt(f"<table:table><table:table-row>{row}</table:table-row></table:table>")


def rich_text_row(text):
    row = rtf(rf"\trowd\cellx2000\cellx4000\intbl Căn cứ\cell {text}\cell\row ")
    return row.replace(rb"\par ", rb"\line ")


def sheet(text):
    book = openpyxl.Workbook()
    for row in (["STT", "Nội dung"], [1, text]):
        book.active.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def tagged(template):
    return lambda text: template.format(text.replace("\n", "<br>")).encode()


FILES = {
    "cell.docx": lambda text: word_row(word_lines(text)),
    "paragraphs in a cell.docx": lambda text: word_row("".join(map(word_paragraph, text.split("\n")))),
    "paragraph.docx": lambda text: docx(word_lines(f"Hai bên theo {text}")),
    "cell.html": tagged("<html><table><tr><td>Căn cứ<td>{}<tr><td>Giá<td>Mười triệu đồng</table></html>"),
    "cell.md": tagged("| Mục | Chi tiết |\n|---|---|\n| Căn cứ | {} |\n"),
    "cell.odt": open_document_row,
    "cell.rtf": rich_text_row,
    "cell.xlsx": sheet,
    "lines.txt": lambda text: f"Hai bên theo {text}".encode(),
}


def check(library, name, text):
    reader = Reader()
    (source,) = map(reader.read, reader.split_bytes(name, FILES[name](text)))
    return library.check(glossator.Document.of(source, "vn"), ON)


def cited(library, text, name="cell.html"):
    answers = (finding.answer for finding in check(library, name, text).findings)
    return [" ".join([*one.provisions, one.document.key if one.document else "?"]) for one in answers]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("text", ["Luật Đất đai\n2013 về thuê đất", "Luật Đất đai\nNăm 2013", "Luật\nĐất đai\n2013"])
def test_a_year_after_a_break_tells_the_edition(library, name, text):
    assert (check(library, name, text).verdict, cited(library, text, name)) == ("dead", [OLD_LAND])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Luật Đất Đai (2013)", OLD_LAND),
        ("Luật Đất đai Số: 45/2013/QH13", OLD_LAND),
        ("Luật Kinh doanh Bất động sản năm 2014", "66/2014/QH13"),
        ("Nghị định số 43/2014/NĐ-CP", "43/2014/NĐ-CP"),
        ("khoản 1 Điều 37 BLLĐ 2012", "khoản 1 Điều 37 10/2012/QH13"),
        ("Article 5 of the Law on Land 2013", f"Điều 5 {OLD_LAND}"),
        ("the 2013 Land Law", OLD_LAND),
        ("Land Law dated 29 November 2013", OLD_LAND),
    ],
)
def test_the_break_may_stand_for_any_space(library, text, meant):
    library.add(glossator.analyze(instrument("43/2014/NĐ-CP", "15/5/2014", "Phạm vi\nĐất đai.")))
    for broken in (f"{text[:at]}\n{text[at + 1 :]}" for at, letter in enumerate(text) if letter == " "):
        assert cited(library, broken) == [meant], broken


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Luật Đất đai\nLuật Nhà ở 2014", [LAND, OLD_HOUSING]),
        ("Housing Law 2014\nLand Law", [OLD_HOUSING, LAND]),
        ("Land Law\n2014 Housing Law", [LAND, OLD_HOUSING]),
        ("Luật Đất đai 2013\nĐiều 5 Luật Nhà ở 2014", [OLD_LAND, f"Điều 5 {OLD_HOUSING}"]),
        ("Dated 15 August 2013\nLand Law", [LAND]),
        ("Luật Đất đai\n2. Giá", [LAND]),
        ("Luật Đất đai\nHà Nội, ngày 1/1/2025", [LAND]),
        ("Luật Đất đai</td><td>2013", [LAND]),
        ("Nguyễn Văn Luật\nGiám đốc", []),
        ("the Law on\nFerries", ["?"]),
    ],
)
def test_a_line_of_its_own_is_not_drawn_in(library, text, meant):
    assert cited(library, text) == meant


@pytest.mark.parametrize("text", ["Luật Đất đai\n- 2013 về thuê đất", "Luật Đất đai:\n2013 về thuê đất"])
def test_a_year_that_may_be_the_laws_does_not_pass(library, text):
    library.add(glossator.analyze(instrument(LAND, "18/1/2024", "Phạm vi\nĐất.", title="ĐẤT ĐAI", issuer="QUỐC HỘI")))
    assert [check(library, "cell.html", one).verdict for one in ("Luật Đất đai", text)] == ["ok", "unsettled"]
