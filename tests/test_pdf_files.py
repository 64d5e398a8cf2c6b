import math
import textwrap

import numpy as np
import pypdfium2
import pytest
from builders import pdf, pdf_lines, pdf_text, read

from glossator import Document, ReadError
from glossator.readers.formats import tesseract
from glossator.readers.layout.legibility import is_garbled

needs_tesseract = pytest.mark.skipif(not tesseract.find(), reason="Tesseract is not installed")
STAMP = pdf_lines(
    "Signature Not Verified", "Digitally signed by", "Registry Office", "Date: 2024.03.18", "17:52:51 IST", top=700
)
SCAN = "q 595 0 0 842 0 0 cm /Scan Do Q\n"
PROSE = (
    "The appeal against the order of the High Court is dismissed,",
    "and the parties are to bear the costs of this case by halves.",
)


def judgment_pdf():
    def page(number, content):
        return pdf_text(72, 40, "Civil Appeal No. 12 of 2020") + content + pdf_text(290, 800, str(number))

    first = pdf_lines(
        "1. The appellant kept the goods in a warehouse under an agree-",
        "ment which the respondent now disowns. That agreement is non-",
        "negotiable, as was held in Mill Owners v. State of Rajasthan",
    )
    first += (
        pdf_text(468, 124, "1", size=7) + pdf_text(72, 740, "1 (1999) 2 SCC 10", size=8) + STAMP.replace("F 11", "F 5")
    )
    second = pdf_lines("and in many a non-negotiable case since then.", "2. The appeal fails.")
    return pdf(page(1, first), page(2, second), page(3, pdf_lines("3. No costs.")))


def scanned(*lines):
    return pypdfium2.PdfDocument(pdf(pdf_lines(*lines)))[0].render(scale=3, grayscale=True).to_numpy().copy()


def test_lines_words_and_pages_are_rejoined_without_furniture():
    assert read(judgment_pdf()).text == (
        "1. The appellant kept the goods in a warehouse under an agreement which the respondent now disowns. "
        "That agreement is non-negotiable, as was held in Mill Owners v. State of Rajasthan "
        "and in many a non-negotiable case since then.\n2. The appeal fails.\n3. No costs.\n[1] (1999) 2 SCC 10"
    )


def test_pages_and_footnotes_are_kept_as_data():
    document = Document.of(read(judgment_pdf()), "in")
    pages = [document.page_at(document.text.index(words)) for words in ("Mill", "in many", "No costs", "(1999)")]
    assert pages == [1, 2, 3, 1]
    assert document.text[: document.footnotes[0].anchor].endswith("Rajasthan")


def test_letters_from_a_fallback_font_return_to_their_words():
    pieces = [(0, "Ngh"), (4, " s"), (7, " 12"), (3, "í"), (6, "ô")]
    assert read(pdf("".join(pdf_text(72 + 6.6 * column, 100, text) for column, text in pieces))).text == "Nghí sô 12"


def turned(degrees, x, y, text):
    """Text at `x` and `y` from the top left of a square that is turned about the page's middle."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = x - 210, 210 - y
    matrix = (cos, sin, -sin, cos, 297 + x * cos - y * sin, 421 + x * sin + y * cos)
    return f"BT /F 11 Tf {' '.join(f'{n:.4f}' for n in matrix)} Tm ({text}) Tj ET\n"


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270, -2, 182])
def test_text_is_read_in_order_however_it_and_its_page_are_turned(degrees, rotate):
    halves = [(6.6 * at, 14 * i, line[at : at + 30]) for i, line in enumerate(PROSE) for at in (0, 30, 60) if line[at:]]
    content = "".join(turned(degrees, *half) for half in halves)
    assert read(pdf(content, page_keys=f"/Rotate {rotate}")).text == " ".join(PROSE)


def test_a_sideways_table_and_its_upright_heading_are_both_read():
    content = pdf_text(72, 60, "SCHEDULE OF FEES") + "".join(
        turned(90, 0, 14 * i, text) for i, text in enumerate(PROSE)
    )
    assert read(pdf(content)).text == "SCHEDULE OF FEES\n" + " ".join(PROSE)


def side_by_side(*columns, size=8):
    """Drawn row by row."""
    rows = enumerate(zip(*columns, strict=True))
    cells = ((40 + 540 * j / len(columns), 100 + 11 * i, text) for i, row in rows for j, text in enumerate(row) if text)
    return pdf("".join(pdf_text(*cell, size=size) for cell in cells))


@pytest.mark.parametrize("count", [2, 3])
def test_a_paragraph_runs_on_through_columns_that_were_drawn_row_by_row(count):
    text = " ".join(f"The order of the High Court in appeal {number} was set aside with costs;" for number in range(14))
    lines = textwrap.wrap(text, 96 // count)
    lines += [""] * (-len(lines) % count)
    assert read(side_by_side(*np.array(lines).reshape(count, -1))).text == text


def test_each_clause_of_a_contract_in_two_languages_is_read_with_its_twin():
    clauses = [
        "1. Le vendeur livre les marchandises au magasin de son client selon le decret 901/2021/ND-CP.",
        "1. The seller delivers the goods at the warehouse of the buyer under Decree No. 901/2021/ND-CP.",
        "2. Le client paie dans les trente jours de la date de remise des marchandises et de la facture.",
        "2. The buyer pays within thirty days of the day on which it has both the goods and the invoice.",
    ]
    cells = [[*textwrap.wrap(clause, 40), ""][:4] for clause in clauses]
    assert read(side_by_side(cells[0] + cells[2], cells[1] + cells[3])).text == "\n".join(clauses)


@pytest.mark.parametrize(
    "rows",
    [
        [("MINISTRY OF FINANCE", "SOCIALIST REPUBLIC OF VIET NAM"), ("No. 901/2021/TT-BTC", "Hanoi, 1 March 2021")],
        [("For the Appellant:", "Mr. Ravi Menon, Senior Advocate"), ("For the Respondent:", "Ms. Mina Tandi, Advocate")]
        * 3,
        [("fee for the first entry in the register", "200,000"), ("fee for each copy of such an entry", "50,000")] * 3,
        [("a) to keep the goods in a dry place", "a) to pay the price on the day")] * 4,
    ],
)
def test_letterheads_and_tables_are_still_read_across(rows):
    assert read(side_by_side(*zip(*rows, strict=True))).text.split() == " ".join(map(" ".join, rows)).split()


def form(content, *annotations, listed=True, image=None):
    """Each annotation is its left, its right, the baseline on which it stands, and its keys."""
    more = [f"<< /Rect [{left} {838 - y} {right} {854 - y}] {keys} >>" for left, right, y, keys in annotations]
    names = " ".join(f"{7 + i} 0 R" for i in range(len(more)))
    catalog = f"/AcroForm << /Fields [{names}] >>" * listed
    return pdf(content, page_keys=f"/Annots [{names}]", catalog=catalog, more=more, image=image)


def field(name, keys):
    return f"/Subtype /Widget /T ({name}) {keys}"


def in_unicode(text):
    return f"<feff{text.encode('utf-16-be').hex()}>"


@pytest.mark.parametrize("listed", [True, False])
def test_filled_fields_are_read_in_their_places(listed):
    content = pdf_lines(
        "Under Decree No. ................, as amended.", "Court:", "    Urgent", "Code:", "", "Signed."
    )
    file = form(
        content,
        (72, 400, 156, f"/Subtype /FreeText /Contents {in_unicode('Đã nộp.')}"),
        (183, 290, 100, field("number", f"/FT /Tx /V {in_unicode('901/2021/NĐ-CP')}")),
        (120, 300, 114, field("court", "/FT /Ch /Ff 131072 /Opt [[(b) (Bombay)] [(d) (Delhi)]] /V (d)")),
        (72, 84, 128, field("urgent", "/FT /Btn /V /Yes /AS /Yes /AP << /N << /Yes 6 0 R >> >>")),
        (120, 200, 142, field("password", "/FT /Tx /Ff 8192 /V (SECRET)")),
        (220, 300, 142, field("hidden", "/FT /Tx /F 2 /V (HIDDEN)")),
        listed=listed,
    )
    words = "Under Decree No. 901/2021/NĐ-CP, as amended. Court: Delhi ☒ Urgent Code: Đã nộp. Signed."
    assert read(file).text.split() == words.split()


@needs_tesseract
def test_a_field_over_a_scan_is_read_in_its_place():
    image = scanned("The appeal against Decree No.                is dismissed,", *PROSE[1:])
    file = form(SCAN, (268, 365, 100, field("number", "/FT /Tx /V (901/2021/ND-CP)")), image=image)
    assert "Decree No. 901/2021/ND-CP is dismissed" in read(file).text


@pytest.mark.parametrize("catalog", ["", "/NeedsRendering true"])
def test_a_form_that_is_only_xfa_is_refused(catalog):
    content = pdf_lines("Please wait while the latest version of Adobe Reader shows this form.")
    with pytest.raises(ReadError, match=r"^an XFA form"):
        read(pdf(content, catalog=f"/AcroForm << /Fields [] /XFA 6 0 R >> {catalog}"))


@needs_tesseract
def test_a_scan_that_lies_on_its_side_is_read():
    assert " ".join(PROSE) in read(pdf(SCAN, image=scanned(*PROSE), page_keys="/Rotate 90")).text


@needs_tesseract
@pytest.mark.parametrize(
    "text_layer",
    ["", STAMP, "BT 3 Tr ET " + pdf_lines(*["Wkh dsshdo djdlqvw wkh rughu ri wkh Kljk Frxuw lv glvplvvhg"] * 6)],
)
def test_a_scan_is_read_whatever_its_text_layer_holds(text_layer):
    source = read(pdf(text_layer + SCAN, image=scanned(*PROSE)))
    assert "The appeal against the order of the High Court is dismissed" in source.text


def test_without_tesseract_a_scan_fails_with_the_command_that_installs_it(monkeypatch):
    monkeypatch.setattr(tesseract, "find", lambda: None)
    with pytest.raises(ReadError, match=r"page 2 is a scan, and Tesseract is needed.*install"):
        read(pdf(pdf_lines(*PROSE), SCAN + STAMP, image=scanned(*PROSE)))


def test_blank_pages_and_watermarks_need_no_tesseract(monkeypatch):
    monkeypatch.setattr(tesseract, "find", lambda: None)
    pale = np.full((100, 100), 225, dtype=np.uint8)
    assert read(pdf("", SCAN, SCAN + pdf_lines(*PROSE), image=pale)).text == " ".join(PROSE)


@pytest.mark.parametrize(
    ("text", "garbled"),
    [
        ("Căn cứ Luật Tổ chức Chính phủ ngày 19 tháng 6 năm 2015; ", False),
        ("C¨n cø LuËt Tæ chøc ChÝnh phñ ngµy 19 th¸ng 6 n¨m 2015; ", False),
        ("The learned counsel for the appellant submitted otherwise. ", False),
        ("1.200.000 | 35% | 2,5 | 17 ", False),
        ("Can cu Lu~t T6 chuc Chinh phu ngay 19 thang 6 nam 2015; ", True),
        ("\ue021\ue022\ue023 \ue024\ue025 ", True),
        ("7KH OHDUQHG FRXQVHO IRU WKH DSSHOODQW VXEPLWWHG ", True),
    ],
)
def test_garbled_text_is_told_from_text(text, garbled):
    assert is_garbled(text * 12) == garbled
